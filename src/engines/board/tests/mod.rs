//! The solvers against trying every move.

pub(super) mod graphs;
mod shared;

use std::collections::BTreeSet;
use std::rc::Rc;

use dashu_int::UBig;
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::symmetry::Motion;
use super::*;
use crate::budget::{Budget, Limits, Meter, Stop};

pub(super) fn meter() -> Meter {
    Budget::default().meter()
}

pub(super) fn is_tour(
    board: &Board,
    demand: &Demand,
    cells: impl ExactSizeIterator<Item = Cell>,
) -> bool {
    flaw(board, demand, (cells.len() as u64, cells.map(Some)), &mut meter()).unwrap().is_none()
}

fn solves(board: &Board, demand: &Demand, route: &Route) -> bool {
    is_tour(board, demand, route.cells_from(0).collect_vec().into_iter())
}

fn auto(board: &Rc<Board>, demand: &Demand) -> Result<Route, Reason> {
    solve(board, demand, Method::Auto, &mut meter()).unwrap()
}

pub(super) fn cycles() -> Demand {
    Demand { closed: Some(true), as_cycles: true, ..Demand::default() }
}

/// Every numbered tour, or `None` if there are too many to be quick.
pub(super) fn all_tours(board: &Board) -> Option<Vec<Vec<Cell>>> {
    let moves = (0..board.area())
        .map(|from| board.cells().filter(|&to| board.is_move(from, to)).collect_vec())
        .collect_vec();
    let (mut walks, mut tours) = (board.cells().map(|cell| vec![cell]).collect_vec(), Vec::new());
    for _ in 0..150_000 {
        let Some(walk) = walks.pop() else { return Some(tours).filter(|tours| tours.len() < 4000) };
        let onward =
            moves[walk[walk.len() - 1] as usize].iter().filter(|next| !walk.contains(next));
        walks.extend(onward.map(|&next| [&walk[..], &[next]].concat()));
        tours.extend((walk.len() as u64 == board.cell_count()).then_some(walk));
    }
    None
}

pub(super) fn random_board(random: &mut Rng) -> Board {
    if random.u8(..6) == 0 {
        let len = random.u32(1..12);
        let edges = (0..random.u32(len..3 * len))
            .map(|_| [random.u32(..len), random.u32(..len)])
            .collect_vec();
        let (names, graph) = (
            (0..len).map(|name| name.to_string()).collect(),
            Graph::from_edges(len as usize, &edges, &mut meter()).unwrap(),
        );
        return Board {
            size: vec![len.into()],
            network: Some(Network { names, graph }),
            ..Board::default()
        };
    }
    let pieces: [&[Leap]; 6] =
        [&[[1, 2]], &[[1, 2]], &[[0, 1]], &[[0, 1]], &[[0, 1], [1, 1]], &[[1, 2], [0, 2]]];
    let side = random.u64(1..=5);
    let size = match random.u8(..6) {
        0 if side == 1 => vec![1, 1, random.u64(1..=5)],
        0 => vec![2, 2, random.u64(1..=3)],
        1 | 2 => vec![side, side],
        _ => vec![side, random.u64(2..=6)],
    };
    let wrap = [Wrap::Flat, Wrap::Flat, Wrap::Flat, Wrap::Cylinder, Wrap::Torus][random.usize(..5)];
    let mut board = Board {
        size,
        wrap,
        leaps: pieces[random.usize(..6)].iter().copied().collect(),
        ..Board::default()
    };
    for _ in 0..random.u64(..=board.area() / 6) {
        let (hole, turn) = (
            random.u64(..board.area()),
            Motion::turn(&Board { holes: BTreeSet::new(), ..board.clone() }, Turn::Half),
        );
        let image = turn.filter(|_| random.bool()).map(|turn| turn.apply(&board, hole));
        board.holes.extend([hole].into_iter().chain(image));
    }
    board
}

/// Mostly one that some tour meets.
pub(super) fn random_demand(board: &Board, tours: &[Vec<Cell>], random: &mut Rng) -> Demand {
    let (mut model, len) = (board.cells().collect_vec(), board.cell_count());
    random.shuffle(&mut model);
    let model = random.choice(tours).filter(|_| random.u8(..5) > 0).unwrap_or(&model);
    let steps = match random.u8(..10) {
        0 | 1 => vec![0],
        2 => vec![len - 1],
        3 => vec![0, len - 1],
        4 => (0..random.u64(..=len)).chain(random.bool().then_some(len - 1)).collect(),
        5 => (0..random.u8(1..4)).map(|_| random.u64(..len)).collect(),
        _ => Vec::new(),
    };
    let closed = [None, Some(true), Some(false)][random.usize(..3)];
    let is_square =
        board.size.len() > 1 && board.size[0] == board.size[1] && board.wrap != Wrap::Cylinder;
    Demand {
        closed,
        as_cycles: closed == Some(true) && (steps.is_empty() || (steps == [0] && random.bool())),
        pins: steps.into_iter().map(|step| (step, model[step as usize])).collect(),
        symmetry: (board.network.is_none() && random.u8(..3) == 0)
            .then(|| if is_square && random.bool() { Turn::Quarter } else { Turn::Half }),
        distinct: random.u8(..4) == 0,
        texts: Vec::new(),
    }
}

/// What makes two tours the same under the demand.
fn class(board: &Board, demand: &Demand, tour: &[Cell]) -> Vec<[Cell; 2]> {
    let line = |tour: Vec<Cell>| {
        let closing = demand.as_cycles.then(|| (tour[0], tour[tour.len() - 1]));
        tour.iter()
            .copied()
            .tuple_windows()
            .chain(closing)
            .map(|(a, b)| [a.min(b), a.max(b)])
            .sorted()
            .collect_vec()
    };
    let image =
        |motion: &Motion| line(tour.iter().map(|&cell| motion.apply(board, cell)).collect());
    match (demand.distinct, demand.as_cycles) {
        (true, _) => Motion::all(board).unwrap().iter().map(image).min().unwrap(),
        (false, true) => line(tour.to_vec()),
        (false, false) => tour.iter().map(|&cell| [cell; 2]).collect(),
    }
}

#[test]
fn every_complete_method_agrees_with_trying_every_move() {
    let (mut random, meter) = (Rng::with_seed(1), &mut meter());
    let rounds = std::env::var("PUZ_TEST_BOARDS").map_or(400, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let board = Rc::new(random_board(&mut random));
        let Some(tours) = all_tours(&board).filter(|_| board.cell_count() > 0) else { continue };
        for _ in 0..if tours.is_empty() { 2 } else { 8 } {
            let demand = random_demand(&board, &tours, &mut random);
            let matching =
                tours.iter().filter(|tour| is_tour(&board, &demand, tour.iter().copied()));
            let expected: BTreeSet<_> = matching.map(|tour| class(&board, &demand, tour)).collect();
            for method in
                [Method::Auto, Method::Sat, Method::Backtrack, Method::WarnsdorffBacktrack]
            {
                let context = format!("{method:?} {board:?} {demand:?}");
                match solve(&board, &demand, method, meter).unwrap() {
                    Ok(route) => assert!(solves(&board, &demand, &route), "{context}"),
                    Err(reason) => {
                        assert!(
                            expected.is_empty() && !reason.words(&board, true).is_empty(),
                            "{reason:?} {context}"
                        )
                    }
                }
            }
            match random_tour(&board, &demand, tours.len() as u64, meter).unwrap() {
                Ok(route) => assert!(solves(&board, &demand, &route), "{board:?} {demand:?}"),
                Err(_) => assert!(expected.is_empty(), "{board:?} {demand:?}"),
            }
            for method in [Method::Auto, Method::Backtrack] {
                let context = format!("{method:?} {board:?} {demand:?}");
                assert_eq!(
                    count_up_to(&board, &demand, method, &3u8.into(), meter),
                    Ok(expected.len().min(3).into()),
                    "{context}"
                );
                assert_eq!(
                    count(&board, &demand, method, meter),
                    Ok(expected.len().into()),
                    "{context}"
                );
                let mut listing = Tours::new(&board, &demand, method, meter).unwrap();
                let listed = std::iter::from_fn(|| listing.next(meter).unwrap()).collect_vec();
                assert!(
                    listed.iter().all(|tour| is_tour(&board, &demand, tour.iter().copied())),
                    "{context}"
                );
                assert!(
                    listed
                        .iter()
                        .map(|tour| class(&board, &demand, tour))
                        .sorted()
                        .eq(expected.iter().cloned()),
                    "{context}"
                );
            }
        }
    }
}

/// These are too large for the twin above, and reach the sweep's meeting, the reductions and the
/// SAT solver.
#[test]
fn sweeps_and_covers_agree_with_backtracking_on_larger_boards() {
    let (mut random, meter) = (Rng::with_seed(2), &mut meter());
    for _ in 0..120 {
        let mut board = Board::rectangle(random.u64(3..=6), 0);
        board.size[1] = random.u64(24..=34) / board.size[0];
        board.holes = (0..random.u8(..5)).map(|_| random.u64(..board.area())).collect();
        let (board, any) = (Rc::new(board), Demand::default());
        let model =
            auto(&board, &any).map(|route| route.cells_from(0).collect()).into_iter().collect_vec();
        let demand = random_demand(&board, &model, &mut random);
        let expected = count(&board, &demand, Method::WarnsdorffBacktrack, meter).unwrap();
        assert_eq!(
            count(&board, &demand, Method::Frontier, meter).as_ref(),
            Ok(&expected),
            "{board:?} {demand:?}"
        );
        let answer = auto(&board, &demand);
        assert!(
            answer.map_or(expected.is_zero(), |route| solves(&board, &demand, &route)),
            "{board:?} {demand:?}"
        );
    }
}

/// Here backtracking stalls between tours, so that the SAT solver lists some of them.
#[test]
fn clue_puzzles_are_listed_as_by_backtracking_alone() {
    let (mut random, meter) = (Rng::with_seed(5), &mut meter());
    let kinds: [(u64, &[Leap]); 3] = [(8, &[[0, 1]]), (6, &[[0, 1], [1, 1]]), (7, &[[1, 2]])];
    let mut helped = 0;
    for (side, leaps) in kinds.into_iter().cycle().take(30) {
        let board = Rc::new(Board {
            leaps: leaps.iter().copied().collect(),
            ..Board::rectangle(side, side)
        });
        let problem = problem::Problem::new(&board, &Demand::default(), meter).unwrap();
        let model = find::find(&problem, random.u64(1..), meter).unwrap().into_result().unwrap();
        let clues = if leaps == [[0, 1]] { 7 } else { 13 };
        let pins = random.choose_multiple((0..).zip(model), clues).into_iter().collect();
        let demand =
            Demand { pins, closed: [None, Some(false)][random.usize(..2)], ..Demand::default() };

        let list = |method: Method, meter: &mut Meter| {
            let mut tours = Tours::new(&board, &demand, method, meter).unwrap();
            std::iter::from_fn(|| tours.next(meter).unwrap()).sorted().collect_vec()
        };
        let expected = list(Method::WarnsdorffBacktrack, meter);
        assert_eq!(list(Method::Auto, meter), expected, "{board:?} {demand:?}");

        let task = Budget::default().for_task(None);
        assert_eq!(
            count(&board, &demand, Method::Auto, &mut task.meter()),
            Ok(expected.len().into())
        );
        helped += usize::from(task.report().unwrap().method == "sat");
    }
    assert!(helped >= 5, "the SAT solver had a turn in only {helped} puzzles");
}

#[test]
fn published_counts_come_out() {
    let counted = |rows, columns, demand: &Demand| {
        count(&Rc::new(Board::rectangle(rows, columns)), demand, Method::Auto, &mut meter())
            .unwrap()
            .to_string()
    };
    assert_eq!(counted(6, 6, &Demand::default()), "6637920");
    assert_eq!(counted(6, 8, &cycles()), "55488142");
    assert_eq!(counted(3, 46, &cycles()), "10145938076107491328");
    assert_eq!(counted(24, 4, &Demand::default()), "24540946112970792");
    assert_eq!(counted(5, 30, &cycles()), "202407848349722353779265745190616");
    assert_eq!(counted(6, 6, &Demand { distinct: true, ..cycles() }), "1245");
    assert_eq!(counted(6, 6, &Demand { symmetry: Some(Turn::Quarter), ..cycles() }), "10");
    assert_eq!(counted(8, 8, &Demand { symmetry: Some(Turn::Half), ..cycles() }), "2432932");
}

#[test]
fn a_complete_graph_has_all_its_orders() {
    let edges = iproduct!(0..14, 0..14).map(Into::into).collect_vec();
    let network = Network {
        names: vec![String::new(); 14].into(),
        graph: Graph::from_edges(14, &edges, &mut meter()).unwrap(),
    };
    let board = Rc::new(Board { size: vec![14], network: Some(network), ..Board::default() });
    assert_eq!(
        count(&board, &cycles(), Method::Auto, &mut meter()),
        Ok((1..14u8).map(UBig::from).product::<UBig>() / 2u8)
    );
}

#[test]
fn the_construction_joins_any_fitting_ends() {
    let mut random = Rng::with_seed(3);
    for round in 0..400 {
        let (rows, columns) = if round % 2 == 0 {
            (random.u64(6..40), random.u64(6..40))
        } else {
            (random.u64(3..6), random.u64(50..120))
        };
        let board = Rc::new(if random.bool() {
            Board::rectangle(rows, columns)
        } else {
            Board::rectangle(columns, rows)
        });
        let steps = [0, board.area() - 1].into_iter().filter(|_| random.u8(..4) > 0).collect_vec();
        let pins = steps.into_iter().zip(random.choose_multiple(board.cells(), 2)).collect();
        let demand = Demand {
            pins,
            closed: [None, None, Some(false), Some(true)][random.usize(..4)],
            ..Demand::default()
        };
        let is_possible = theorems::refute(&board, &demand).is_none();
        match divide::construct(&board, &demand, &mut meter()).unwrap() {
            Some(construction) => {
                assert!(
                    solves(&board, &demand, &Route::Constructed(Rc::new(construction))),
                    "{board:?} {demand:?}"
                )
            }
            None => assert!(
                !is_possible || (rows == 3 && auto(&board, &demand).is_err()),
                "{board:?} {demand:?}"
            ),
        }
    }
}

#[test]
fn any_step_of_a_huge_tour_is_a_move() {
    let mut random = Rng::with_seed(4);
    for (size, closed) in [
        ([1_000_000, 1_000_000], true),
        ([999_999, 1_000_001], false),
        ([3, 1 << 40], true),
        ([1 << 40, 4], false),
        ([5, 1_000_000_007], false),
    ] {
        let board = Rc::new(Board::rectangle(size[0], size[1]));
        let route = auto(&board, &Demand { closed: Some(closed), ..Demand::default() }).unwrap();
        assert_eq!(
            (route.len(), route.ends().map(|[a, b]| board.is_move(a, b))),
            (board.area(), Some(closed))
        );
        for _ in 0..50 {
            let stretch = route.cells_from(random.u64(..route.len())).take(300).collect_vec();
            assert!(
                stretch.iter().all_unique()
                    && stretch.windows(2).all(|step| board.is_move(step[0], step[1]))
            );
        }
    }
}

#[test]
fn search_alone_bears_out_schwenk() {
    for (rows, columns) in iproduct!(1..=6, 1..=12) {
        let problem = problem::Problem::new(
            &Rc::new(Board::rectangle(rows, columns)),
            &cycles(),
            &mut meter(),
        )
        .unwrap();
        assert_eq!(
            find::find(&problem, 0, &mut meter()).unwrap().into_result().is_ok(),
            theorems::schwenk([rows, columns]).is_none(),
            "{rows}x{columns}"
        );
    }
}

#[test]
fn squirrel_and_cull_fail_only_on_74() {
    let fails = |&side: &u64| {
        let outcome = solve(
            &Rc::new(Board::rectangle(side, side)),
            &Demand::default(),
            Method::Squirrel,
            &mut meter(),
        );
        matches!(outcome, Err(Stop::GaveUp(_)))
    };
    assert_eq!((5..=130).filter(fails).collect_vec(), [74]);
}

#[test]
fn uncrossed_walks_have_the_published_lengths() {
    let budget =
        Budget::new(crate::host::default_host(), Limits { threads: Some(2), ..Limits::default() });
    for (rows, columns, open, closed) in
        [(3, 3, 2, 0), (3, 8, 9, 6), (4, 7, 11, 10), (5, 5, 10, 8), (6, 6, 17, 12), (6, 7, 21, 18)]
    {
        let board = Board::rectangle(rows, columns);
        let [line, ring] =
            [false, true].map(|closed| longest_uncrossed(&board, closed, &budget).unwrap());
        assert_eq!((line.len() - 1, ring.len()), (open, closed), "{rows}x{columns}");
        let mut checker = Checker::new(&board);
        assert!(line.iter().all(|&cell| checker.step(Some(cell)).is_ok()));
    }
}
