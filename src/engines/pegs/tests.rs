//! Every formula and engine against a breadth-first search over whole positions.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use dashu_int::UBig;
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::space::PegSpace;
use super::*;
use crate::budget::{Budget, Meter};
use crate::engines::search;
use crate::engines::shards::tests::Trial;

fn meter() -> Meter {
    Budget::default().meter()
}

fn rules(routes: Routes) -> Rules {
    let names = (0..routes.pegs()).map(peg_name).collect();
    let colours = ["", "n", "s"].map(String::from).into();
    Rules { names, colours, routes, stacking: Stacking::Size, capacity: None }
}

fn plain(routes: Routes, start: Vec<Peg>, goal: Vec<Peg>) -> Pegs {
    let discs = (1..=start.len() as u64).map(|size| Disc { size, colour: 0 }).collect();
    Plain { rules: Rc::new(rules(routes)), discs, start, goal }.pegs()
}

fn tower(pegs: usize, discs: usize) -> Pegs {
    plain(Routes::new(pegs, |_, _| true), vec![0; discs], vec![pegs as Peg - 1; discs])
}

fn random_routes(pegs: usize, random: &mut Rng) -> Routes {
    let open = if random.bool() { u64::MAX } else { random.u64(..) | random.u64(..) };
    Routes::new(pegs, |from, to| open >> (from * pegs + to) & 1 == 1)
}

fn random_plain(pegs: usize, discs: usize, random: &mut Rng) -> Pegs {
    let [start, goal] = [(); 2].map(|()| match random.u8(..3) {
        0 => vec![random.u8(..pegs as Peg); discs],
        _ => (0..discs).map(|_| random.u8(..pegs as Peg)).collect(),
    });
    plain(random_routes(pegs, random), start, goal)
}

/// The layers, and the goal's distance with its number of shortest plans.
fn explore(start: &Pegs) -> (Vec<u64>, Option<(usize, UBig)>) {
    let mut known = HashMap::from([(start.stacks.clone(), (0, UBig::ONE))]);
    let mut layers = Vec::new();
    let mut layer = vec![start.clone()];
    while !layer.is_empty() {
        layers.push(layer.len() as u64);
        for position in std::mem::take(&mut layer) {
            let ways = known[&position.stacks].1.clone();
            for step in position.moves() {
                let mut next = position.clone();
                next.make([step.from, step.to]);
                let entry = known.entry(next.stacks.clone()).or_insert_with(|| {
                    layer.push(next);
                    (layers.len(), UBig::ZERO)
                });
                if entry.0 == layers.len() {
                    entry.1 += &ways;
                }
            }
        }
    }
    (layers, known.remove(&*start.goal))
}

/// Checks that the plan solves the puzzle, and that reading it from the middle gives the same.
fn replay(pegs: &Pegs, plan: &Plan) -> Vec<Move> {
    let mut position = pegs.clone();
    let meter = &mut meter();
    let moves = plan.moves_from(&UBig::ZERO, meter).unwrap().collect_vec();
    for (index, &step) in moves.iter().enumerate() {
        if index % (moves.len() / 20 + 1) == 0 {
            assert_eq!(plan.after(&index.into(), meter).unwrap(), position);
            assert!(
                plan.moves_from(&index.into(), meter).unwrap().eq(moves[index..].iter().copied())
            );
        }
        assert_eq!(position.legal_move([step.from, step.to]), Ok(step));
        position.make([step.from, step.to]);
    }
    assert!(
        position.is_solved()
            && plan.length == moves.len().into()
            && plan.after(&plan.length, meter).unwrap() == position
    );
    assert!(plan.moves_from(&(&plan.length + 5u8), meter).unwrap().next().is_none());
    moves
}

fn check(pegs: &Pegs) {
    let (sizes, goal) = explore(pegs);
    let meter = &mut meter();
    let (length, count) = goal.map_or((None, UBig::ZERO), |(length, count)| (Some(length), count));
    assert_eq!(layers(pegs, meter).unwrap(), sizes, "{pegs:?}");
    assert!(length.is_some() || !is_always_solvable(pegs));
    for method in [Method::Auto, Method::Search] {
        assert_eq!(distance(pegs, method, meter).unwrap(), length.map(UBig::from), "{pegs:?}");
        assert_eq!(
            solve(pegs, method, meter).unwrap().plan().map(|plan| replay(pegs, &plan).len()),
            length,
            "{pegs:?}"
        );
        let plans = Plans::of(pegs, method, meter).unwrap();
        assert!(plans.count() == count && plans.nth(&count).is_none(), "{pegs:?}");
        let listed = (0..6u8)
            .map_while(|index| plans.nth(&index.into()))
            .map(|plan| replay(pegs, &plan))
            .collect_vec();
        assert!(
            listed.iter().all_unique() && listed.iter().all(|moves| Some(moves.len()) == length)
        );
        assert_eq!(UBig::from(listed.len()), count.clone().min(6u8.into()));
    }
}

#[test]
fn different_discs_agree_with_plain_search_under_any_routes() {
    let random = &mut Rng::with_seed(1);
    for (pegs, most, rounds) in [(1, 2, 3), (2, 3, 20), (3, 5, 600), (4, 4, 100), (5, 4, 30)] {
        (0..rounds).for_each(|_| check(&random_plain(pegs, random.usize(..=most), random)));
    }
}

#[test]
fn colours_and_capacities_agree_with_plain_search() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..300 {
        let count = random.usize(3..5);
        let stacking = [Stacking::Size, Stacking::Colour, Stacking::Magnetic, Stacking::Free]
            [random.usize(..4)];
        let capacity = random.bool().then(|| (0..count).map(|_| random.usize(1..4)).collect());
        let rules = Rc::new(Rules { stacking, capacity, ..rules(random_routes(count, random)) });
        let discs = (0..4)
            .map(|_| Disc { size: random.u64(1..4), colour: random.u8(1..3) })
            .sorted()
            .rev()
            .collect_vec();
        let [stacks, goal] = [(); 2].map(|()| {
            let mut stacks = vec![Vec::new(); count];
            discs.iter().for_each(|&disc| stacks[random.usize(..count)].push(disc));
            stacks
        });
        let is_legal = |(stack, peg): (&Vec<Disc>, Peg)| {
            stack.len() <= rules.room(peg)
                && stack.windows(2).all(|pair| rules.clash(pair[1], pair[0]).is_none())
        };
        if [&stacks, &goal].iter().all(|stacks| stacks.iter().zip(0..).all(is_legal)) {
            check(&Pegs { rules, stacks, goal: Rc::new(goal) });
        }
    }
}

#[test]
fn the_classic_methods_give_one_plan() {
    for (discs, from, to) in iproduct!(0..7, 0..3, 0..3) {
        let pegs = plain(Routes::new(3, |_, _| true), vec![from; discs], vec![to; discs]);
        let methods = [
            Method::Recursive,
            Method::Iterative,
            Method::Binary,
            Method::FrameStewart,
            Method::Search,
        ];
        assert!(
            methods
                .iter()
                .map(|&method| replay(
                    &pegs,
                    &solve(&pegs, method, &mut meter()).unwrap().plan().unwrap()
                ))
                .all_equal()
        );
    }
}

#[test]
fn frame_stewart_takes_the_best_split_and_search_finds_no_better() {
    let mut best = HashMap::new();
    for (pegs, discs) in iproduct!(3..8, 0..40) {
        let split = |top: usize| 2 * best[&(pegs, top)] + best[&(pegs - 1, discs - top)];
        let length: u64 = if pegs == 3 || discs < 2 {
            (1 << discs) - 1
        } else {
            (1..discs).map(split).min().unwrap()
        };
        best.insert((pegs, discs), length);
        assert_eq!(frame_stewart(discs, pegs), length.into());
        let puzzle = tower(pegs, discs);
        for (method, applies) in [
            (Method::FrameStewart, length < 500),
            (Method::Search, discs < if pegs == 4 { 15 } else { 10 }),
        ] {
            if applies {
                assert_eq!(
                    replay(&puzzle, &solve(&puzzle, method, &mut meter()).unwrap().plan().unwrap())
                        .len() as u64,
                    length
                );
            }
        }
        if discs < 11 {
            assert_eq!(distance(&puzzle, Method::Search, &mut meter()), Ok(Some(length.into())));
        }
    }
}

fn star_tower(pegs: usize, centre: usize, discs: usize, [from, to]: Hop) -> Pegs {
    plain(Routes::new(pegs, |a, b| a == centre || b == centre), vec![from; discs], vec![to; discs])
}

#[test]
fn a_tower_on_a_star_agrees_with_plain_search_between_any_two_pegs() {
    for (pegs, most) in [(4, 4), (5, 3)] {
        for (centre, from, to, discs) in
            iproduct!(0..pegs, 0..pegs as Peg, 0..pegs as Peg, 1..=most)
        {
            check(&star_tower(pegs, centre, discs, [from, to]));
        }
    }
}

#[test]
fn a_star_takes_the_best_split_and_search_finds_no_better() {
    let mut best = HashMap::new();
    for (pegs, discs) in iproduct!(3..8, 0..40) {
        let split = |top: usize| 2 * best[&(pegs, top)] + best[&(pegs - 1, discs - top)];
        let length: u128 = if pegs == 3 || discs < 2 {
            3_u128.pow(discs as u32) - 1
        } else {
            (1..discs).map(split).min().unwrap()
        };
        best.insert((pegs, discs), length);
        if pegs == 3 || discs == 0 {
            continue;
        }

        let puzzle = star_tower(pegs, 1, discs, [2, 0]);
        let plan = solve(&puzzle, Method::FrameStewart, &mut meter()).unwrap().plan().unwrap();
        assert_eq!(plan.length, length.into());
        assert_eq!(plan.basis == Basis::Conjecture, pegs > 4 && discs > pegs - 2);
        if length < 1000 {
            replay(&puzzle, &plan);
        }
        if discs <= if pegs == 4 { 12 } else { 11 - pegs.min(6) } {
            assert_eq!(distance(&puzzle, Method::Search, &mut meter()), Ok(Some(length.into())));
        }
    }
}

#[test]
fn blocks_agree_with_the_generic_search() {
    let random = &mut Rng::with_seed(3);
    let meter = &mut meter();
    for pegs in (0..12).map(|round| random_plain(4, 8 + round / 10, random)).chain([tower(4, 9)]) {
        let space = PegSpace::new(&pegs, meter).unwrap();
        assert_eq!(layers(&pegs, meter), search::layers(&mut space.clone(), &space.start, meter));
        let expected = searches::any_rules(&pegs, meter).unwrap().map(|hops| hops.len());
        assert_eq!(distance(&pegs, Method::Search, meter).unwrap(), expected.map(UBig::from));
        assert_eq!(
            solve(&pegs, Method::Search, meter)
                .unwrap()
                .plan()
                .map(|plan| replay(&pegs, &plan).len()),
            expected
        );
    }
}

#[test]
fn shards_lose_no_position() {
    let sizes = layers(&tower(4, 14), &mut meter()).unwrap();
    assert_eq!((sizes.len() - 1, sizes.iter().sum::<u64>()), (113, 1 << 28));
}

#[test]
fn a_long_plan_can_be_entered_anywhere() {
    let random = &mut Rng::with_seed(4);
    let meter = &mut meter();
    let towers = [
        tower(4, 300),
        tower(6, 300),
        star_tower(4, 2, 300, [3, 0]),
        star_tower(7, 0, 300, [1, 4]),
    ];
    for pegs in (0..20).map(|_| random_plain(3, 300, random)).chain(towers) {
        let Answer::Plan(plan) = solve(&pegs, Method::Auto, meter).unwrap() else { continue };
        for index in (1..8u8)
            .map(|eighths| &plan.length * eighths / 8u8)
            .filter(|index| *index < plan.length)
        {
            let mut position = plan.after(&index, meter).unwrap();
            if pegs.stacks.len() == 3 {
                assert_eq!(
                    distance(&position, Method::Auto, meter).unwrap(),
                    Some(&plan.length - &index)
                );
            }
            let step = plan.moves_from(&index, meter).unwrap().next().unwrap();
            assert_eq!(position.legal_move([step.from, step.to]), Ok(step));
            position.make([step.from, step.to]);
            assert_eq!(position, plan.after(&(index + 1u8), meter).unwrap());
        }
    }
}

#[test]
fn the_bound_on_clearing_is_never_too_high() {
    use crate::engines::search::Weighted;
    let random = &mut Rng::with_seed(5);
    let meter = &mut meter();
    for _ in 0..200 {
        let pegs = random.usize(3..7);
        let discs = random.usize(1..7);
        let start = (0..discs)
            .map(|disc| if random.usize(..discs) < disc { 0 } else { random.u8(..pegs as Peg) })
            .collect();
        let space =
            PegSpace::new(&plain(Routes::new(pegs, |_, _| true), start, vec![0; discs]), meter)
                .unwrap();
        let clearing = &mut clearing::Clearing::new(space.clone(), usize::MAX);
        let moves = search::shortest(clearing, &space.start, meter).unwrap().unwrap().len() - 1;
        assert!(clearing.bound(&0, &space.start).unwrap() as usize <= moves);
    }
}

#[test]
fn any_team_searches_what_one_process_does() {
    let random = &mut Rng::with_seed(18);
    let sizes = [(4, 5), (5, 4), (6, 3), (5, 7), (4, 8), (4, 9), (4, 10)];
    let mut cases = vec![tower(4, 14), tower(5, 9), tower(6, 8)];
    for (pegs, discs) in sizes.repeat(3) {
        cases.push(random_plain(pegs, discs, random));
    }

    let (mut shared, mut resumed) = (0, 0);
    for pegs in cases {
        let trial = Trial::random(SERVICES, 300, random);
        let team = &mut trial.budget.meter();
        let search = |meter: &mut Meter| distance(&pegs, Method::Search, meter).unwrap();
        assert_eq!(search(team), search(&mut meter()), "{:?}", pegs.stacks);
        if (pegs.stacks.len() as f64).powi(pegs.discs() as i32) < 2e6 {
            assert_eq!(layers(&pegs, team), layers(&pegs, &mut meter()));
        }

        shared += usize::from(trial.nodes_of_workers() > 0);
        resumed += usize::from(trial.store.pieces_read.load(Relaxed) > 0);
    }
    assert!(shared >= 15 && resumed >= 8, "{shared} were shared, and {resumed} resumed");
}

#[test]
fn distances_without_a_plan_are_those_of_the_plans() {
    let random = &mut Rng::with_seed(19);
    let towers = iproduct!(4..=7, 1..=8).map(|(pegs, discs)| tower(pegs, discs));
    let others = (0..60).map(|round| random_plain(4 + round % 3, 1 + round % 7, random));
    for pegs in towers.chain(others) {
        let plan = solve(&pegs, Method::Search, &mut meter()).unwrap().plan();
        let moves = distance(&pegs, Method::Search, &mut meter()).unwrap();
        assert_eq!(moves, plan.map(|plan| plan.length), "{:?}", pegs.stacks);
    }
}
