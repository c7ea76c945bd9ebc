//! Each build of the inner loop, against a breadth-first search over single positions.

use std::collections::VecDeque;

use fastrand::Rng;
use itertools::iproduct;

use super::block::{Block, pair_index};
use super::large_moves::LargeMoves;
use super::*;
use crate::budget::Budget;

const EIGHT: usize = 8;

fn all_routes() -> Routes {
    Routes::new(4, |_, _| true)
}

/// On a processor without AVX2 both are the portable one.
fn both_builds(routes: &Routes) -> [Four; 2] {
    [Instructions::Portable, Instructions::fastest()]
        .map(|instructions| Four { routes: routes.clone(), instructions })
}

fn number(position: &[Peg]) -> usize {
    position.iter().rev().fold(0, |high, &peg| 4 * high + usize::from(peg))
}

fn peg_of(number: usize, disc: usize) -> Peg {
    (number >> (2 * disc) & 3) as Peg
}

/// The distance to each position, by its number.
fn plain_distances(routes: &Routes, start: &[Peg]) -> Vec<Option<u64>> {
    let mut distances = vec![None; 1 << (2 * start.len())];
    distances[number(start)] = Some(0);
    let mut queue = VecDeque::from([(number(start), 0)]);
    while let Some((position, distance)) = queue.pop_front() {
        let tops = [0, 1, 2, 3].map(|peg| (0..start.len()).find(|&d| peg_of(position, d) == peg));
        for [from, to] in routes.hops() {
            let Some(disc) = tops[usize::from(from)] else { continue };
            let next = position ^ usize::from(from ^ to) << (2 * disc);
            if tops[usize::from(to)].is_none_or(|top| top > disc) && distances[next].is_none() {
                distances[next] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

fn layer_sizes(distances: &[Option<u64>]) -> Vec<u64> {
    let mut sizes = Vec::new();
    for &distance in distances.iter().flatten() {
        sizes.resize(sizes.len().max(distance as usize + 1), 0);
        sizes[distance as usize] += 1;
    }
    sizes
}

#[test]
fn the_worked_example_holds() {
    let (key, index) = wave::encode(&[2, 3, 3, 2, 2, 2, 0, 1]);
    assert_eq!((key, index, index / 64, index % 64), (4, 2750, 42, 62));
    assert_eq!(Block::only(index).borders(), [0, 0, 0, 0, 0, 1 << 6]);

    let large_moves = LargeMoves::new(&all_routes(), 2, Symmetry::None);
    assert_eq!(large_moves.key_after_move(key, pair_index(2, 3)), Some(5));
}

#[test]
fn both_builds_agree_with_plain_search_under_any_routes() {
    let random = &mut Rng::with_seed(1);
    let meter = &Budget::default().meter();
    for round in 0..8 {
        let open = if round == 0 { u64::MAX } else { random.u64(..) | random.u64(..) };
        let routes = Routes::new(4, |from, to| open >> (4 * from + to) & 1 == 1);
        let [start, goal] = [(); 2].map(|()| [(); EIGHT].map(|()| random.u8(..4)));
        let distances = plain_distances(&routes, &start);

        for four in both_builds(&routes) {
            assert_eq!(four.layers(&start, Symmetry::None, meter), Ok(layer_sizes(&distances)));
            let target = Target::Position(goal.to_vec());
            let meeting = four.meet(&start, target, Symmetry::None, meter).unwrap();
            assert_eq!(meeting.as_ref().map(Meeting::distance), distances[number(&goal)]);
            if let Some(meeting) = meeting {
                assert_eq!(distances[number(&meeting.position)], Some(meeting.from_start));
            }
        }
    }
}

#[test]
fn both_builds_clear_a_tower_with_and_without_symmetry() {
    let meter = &Budget::default().meter();
    let tower = [0; EIGHT];
    let distances = plain_distances(&all_routes(), &tower);
    let is_cleared = |&position: &usize| {
        let is_empty = |peg| (0..EIGHT).all(|disc| peg_of(position, disc) != peg);
        is_empty(0) && (1..4).any(is_empty)
    };
    let nearest = (0..distances.len()).filter(is_cleared).filter_map(|at| distances[at]).min();

    let builds = both_builds(&all_routes());
    for (four, symmetry) in iproduct!(&builds, [Symmetry::None, Symmetry::OtherPegs]) {
        assert_eq!(four.layers(&tower, symmetry, meter), Ok(layer_sizes(&distances)));
        let meeting = four.meet(&tower, Target::Cleared, symmetry, meter).unwrap().unwrap();
        assert_eq!(Some(meeting.distance()), nearest);
    }
}

/// `shards_lose_no_position`, among the tests of all pegs, does this for the fastest build.
#[test]
fn the_portable_build_loses_no_position_among_shards() {
    let four = Four { routes: all_routes(), instructions: Instructions::Portable };
    let sizes = four.layers(&[0; 14], Symmetry::OtherPegs, &Budget::default().meter()).unwrap();
    assert_eq!((sizes.len() - 1, sizes.iter().sum::<u64>()), (113, 1 << 28));
}
