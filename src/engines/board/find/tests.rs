//! Each method of the portfolio alone against trying every walk, and all on hard families.

use std::rc::Rc;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use super::instance::Instance;
use super::kernel::Kernel;
use super::links::{Links, follow};
use super::narrow::{Edges, Sweep, Swept};
use super::portfolio::{Methods, Portfolio, Settled};
use super::race::{Balance, Race, Share, Turn};
use super::rotate::Rotations;
use super::separators::{Separation, Separators};
use super::subtours::Subtours;
use crate::budget::{Budget, Limits, Meter, Stop};
use crate::engines::board::case::Goal;
use crate::engines::board::problem::Problem;
use crate::engines::board::tests::graphs::*;
use crate::engines::board::tests::{cycles, is_tour, meter};
use crate::engines::board::{Board, Cell, Demand, Graph, Method, solve};
use crate::host::default_host;

fn instance_of(board: &Rc<Board>) -> Instance {
    let problem = Problem::new(board, &cycles(), &mut meter()).unwrap();
    Instance::new(&problem, &problem.whole(Goal::Ring), &mut meter()).unwrap()
}

/// Small graphs, each with whether it has a Hamiltonian cycle.
fn samples(seed: u64) -> Vec<(Instance, bool)> {
    let mut random = Rng::with_seed(seed);
    let sample = |_| {
        let instance = instance_of(&renumbered(&small(&mut random), &mut random));
        let has_cycle = has_cycle(&instance.graph);
        (instance, has_cycle)
    };
    let all = (0..1500).map(sample).collect_vec();
    let with_cycle = all.iter().filter(|(_, has_cycle)| *has_cycle).count();
    assert!((200..1300).contains(&with_cycle), "{with_cycle}");
    all
}

fn assert_cycle(graph: &Graph, links: &[Links]) {
    let ring = follow(links, 0, links[0][1]).collect_vec();
    assert_eq!(ring.len(), graph.len());
    assert!(ring.iter().zip(ring.iter().cycle().skip(1)).all(|(&a, &b)| graph.has_edge(a, b)));
}

/// What a method finds by itself, in about a second at most.
fn alone<T: Send>(
    method: impl FnMut(&mut Balance, &mut Meter) -> Result<Turn<T>, Stop> + Send + 'static,
) -> Option<T> {
    let mut race = Race::new();
    race.enter("", Share::Whole, method);
    (0..45).find_map(|_| race.round(&meter()).unwrap())
}

/// The samples that forced edges do not refute, which they may do only rightly.
fn kernels(seed: u64) -> impl Iterator<Item = (Instance, Arc<Kernel>, bool)> {
    samples(seed).into_iter().filter_map(|(mut instance, has_cycle)| {
        let kernel = Kernel::of(&instance.graph, &mut meter()).unwrap();
        assert!(kernel.is_some() || !has_cycle);
        let kernel = kernel?;
        instance.graph = Arc::new(kernel.remaining(&instance.graph, &mut meter()).unwrap());
        Some((instance, Arc::new(kernel), has_cycle))
    })
}

#[test]
fn the_sweep_agrees_with_trying_every_walk() {
    for (instance, kernel, has_cycle) in kernels(1) {
        let graph = kernel.contracted(&mut meter()).unwrap();
        let edges = Edges::new(graph, kernel.open, |[a, b]| kernel.mates[a as usize] == b);
        let mut sweep = Sweep::new(edges, 0);
        match alone(move |balance, meter| sweep.run(balance, meter)).unwrap() {
            Swept::Cycle(edges) => assert_cycle(&instance.graph, &kernel.links_with(edges)),
            Swept::NoCycle => assert!(!has_cycle),
        }
    }
}

#[test]
fn the_sat_solver_agrees_with_trying_every_walk() {
    for ((instance, kernel, has_cycle), seed) in kernels(2).zip(0..) {
        let graph = instance.graph.clone();
        let mut subtours = Subtours::new(Arc::new(instance), kernel, seed % 3);
        match alone(move |balance, meter| subtours.run(balance, meter)).unwrap() {
            Some(links) => assert_cycle(&graph, &links),
            None => assert!(!has_cycle),
        }
    }
}

#[test]
fn rotations_find_the_cycles_of_small_graphs_and_of_a_large_random_one() {
    let large = instance_of(&board_of(2000, &ring_with_chords(2000, &mut Rng::with_seed(1))));
    let kernel = Arc::new(Kernel::of(&large.graph, &mut meter()).unwrap().unwrap());
    let all = kernels(3).filter(|&(.., has_cycle)| has_cycle).chain([(large, kernel, true)]);
    for (instance, kernel, _) in all {
        let mut rotations = Rotations::new(kernel, 1);
        let links = alone(move |balance, meter| rotations.run(balance, meter)).unwrap();
        assert_cycle(&instance.graph, &links);
    }
}

#[test]
fn separators_refute_only_graphs_without_a_cycle() {
    let mut refuted = 0;
    for (Instance { graph, .. }, has_cycle) in samples(4) {
        let mut separators = Separators::new(graph.clone(), graph.vertices().collect(), 0, 1);
        let found = alone(move |balance, meter| separators.run(balance, meter));
        if let Some(Separation::TooManyPieces(_)) = found {
            assert!(!has_cycle);
            refuted += 1;
        }
    }
    assert!(refuted > 50, "{refuted}");
}

#[test]
fn the_portfolio_agrees_with_trying_every_walk() {
    for (instance, has_cycle) in samples(5) {
        let graph = instance.graph.clone();
        let mut portfolio = Portfolio::new(instance, Methods::All, 0, &mut meter()).unwrap();
        match portfolio.run(u64::MAX, &mut meter()).unwrap().unwrap() {
            Settled::Cycle(links) => assert_cycle(&graph, &links),
            Settled::NoCycle => assert!(!has_cycle),
        }
    }
}

fn tour_on_threads(board: &Rc<Board>, threads: usize) -> Option<Vec<Cell>> {
    let budget =
        Budget::new(default_host(), Limits { threads: Some(threads), ..Limits::default() });
    let route = solve(board, &cycles(), Method::Auto, &mut budget.meter()).unwrap().ok()?;
    assert!(is_tour(board, &cycles(), route.cells_from(0).collect_vec().into_iter()));
    Some(route.cells_from(0).collect())
}

#[test]
fn hard_families_are_settled_alike_on_any_threads_and_in_any_numbering() {
    let mut random = Rng::with_seed(6);
    let wide = ring_with_chords(400, &mut random);
    let cases = [
        (petersen(201), true),
        (petersen(203), false),
        (flower_snark(101), false),
        (spliced(&wide, &petersen(99)), true),
        (spliced(&wide, &petersen(101)), false),
        (spliced(&flower_snark(51), &spliced(&wide, &wide)), false),
        (rooms(4, 4), true),
        (rooms(5, 4), false),
    ];
    for ((edges, has_cycle), _) in cases.iter().cartesian_product(0..2) {
        let board = renumbered(edges, &mut random);
        let tour = tour_on_threads(&board, 1);
        assert_eq!(tour.is_some(), *has_cycle);
        assert_eq!(tour, tour_on_threads(&board, 2));
    }
}

#[test]
fn no_method_gets_far_ahead_of_another() {
    let spent: [Arc<std::sync::atomic::AtomicU64>; 2] = Default::default();
    let mut race: Race<()> = Race::new();
    // One works in small steps, and the other runs into debt with large ones.
    for (total, step) in spent.iter().cloned().zip([1_000, 3_000_000]) {
        race.enter("", Share::Whole, move |balance, _| {
            while balance.left() > 0 {
                balance.spend(step);
                total.fetch_add(step, std::sync::atomic::Ordering::Relaxed);
            }
            Ok(Turn::Paused)
        });
    }
    for _ in 0..50 {
        race.round(&meter()).unwrap();
        let [small, large] = [0, 1].map(|at| spent[at].load(std::sync::atomic::Ordering::Relaxed));
        assert!(small.abs_diff(large) <= 3_000_000);
    }
}

#[test]
fn a_race_goes_on_without_a_method_that_lacks_memory_and_loses_no_finding() {
    let mut race = Race::new();
    race.enter("", Share::Whole, |_, meter| Err(meter.budget().out_of_memory("its tables")));
    race.enter("", Share::Whole, |_, _| Ok(Turn::Noted("noted")));
    race.enter("", Share::Whole, |_, _| Ok(Turn::Found("found")));
    assert_eq!([(); 2].map(|()| race.round(&meter())), [Ok(Some("found")), Ok(Some("noted"))]);
    assert!(race.shortages().map(|shortage| shortage.is_some()).eq([true, false, false]));
}

#[test]
fn huge_boards_with_holes_get_their_tours_from_tiles() {
    let mut random = Rng::with_seed(7);
    let [knight, king] = [vec![[1, 2]], vec![[0, 1], [1, 1]]];
    let cases = [
        (vec![240, 240], &knight, Some(true)),
        (vec![241, 239], &knight, None),
        (vec![40, 1500], &knight, Some(true)),
        (vec![40, 40, 40], &knight, Some(true)),
        (vec![239, 239], &king, Some(true)),
    ];
    for (size, leaps, closed) in cases {
        let mut board = Board { size, leaps: leaps.iter().copied().collect(), ..Board::default() };
        while board.holes.len() < 600 {
            let point = board.size.iter().map(|&side| random.u64(4..side - 4)).collect_vec();
            if point.iter().sum::<u64>() as usize % 2 == board.holes.len() % 2 {
                board.holes.extend(board.cell_at(&point));
            }
        }
        let (board, demand) = (Rc::new(board), Demand { closed, ..Demand::default() });
        let route = solve(&board, &demand, Method::Auto, &mut meter()).unwrap();
        let route = route.unwrap_or_else(|reason| panic!("{:?}: {reason:?}", board.size));
        assert!(is_tour(&board, &demand, route.cells_from(0).collect_vec().into_iter()));
    }
}
