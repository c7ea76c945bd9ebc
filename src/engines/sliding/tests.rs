//! The engine against plain twins: a breadth-first search of whole positions, and one of placements.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use super::database::{Builder, Database, Layout};
use super::estimate::{Estimate, Patterns, Slide};
use super::frame::Frame;
use super::*;
use crate::budget::{Budget, Limits, Meter, Stop};
use crate::common::random::Draw;
use crate::host::MemoryHost;

fn solved(rows: u32, columns: u32, gap_home: Cell) -> Position {
    Position::new(Shape { rows, columns }, (0..rows * columns).collect(), gap_home)
}

fn shuffled(goal: &Position, random: &mut Rng) -> Position {
    let mut tiles = goal.tiles().to_vec();
    random.mix(&mut tiles);
    Position::new(goal.shape(), tiles, goal.gap_home())
}

fn after(position: &Position, tile: Tile) -> Position {
    let mut next = position.clone();
    assert!(next.slide(tile));
    next
}

/// No move takes back the one before.
fn scrambled(goal: &Position, moves: usize, random: &mut Rng) -> Position {
    let mut position = goal.clone();
    let mut last = None;
    for _ in 0..moves {
        last = random.pick(position.moves().filter(|&tile| Some(tile) != last).collect_vec());
        position = after(&position, last.unwrap());
    }
    position
}

/// The distance of each position within so many moves of the goal.
fn plain_distances(goal: &Position, most: usize) -> HashMap<Position, usize> {
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((position, distance)) = queue.pop_front().filter(|entry| entry.1 < most) {
        for next in position.moves().map(|tile| after(&position, tile)) {
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

fn plain_plans(position: &Position, distances: &HashMap<Position, usize>) -> Vec<Vec<Tile>> {
    let Some(&distance) = distances.get(position) else { return Vec::new() };
    let mut plans = if distance == 0 { vec![Vec::new()] } else { Vec::new() };
    for tile in position.moves() {
        let next = after(position, tile);
        if distances.get(&next).is_some_and(|&left| left < distance) {
            let rests = plain_plans(&next, distances).into_iter();
            plans.extend(rests.map(|rest| [vec![tile], rest].concat()));
        }
    }
    plans
}

fn all_plans(position: &Position, store: &mut Store, meter: &mut Meter) -> Vec<Vec<Tile>> {
    let Some(mut plans) = Plans::of(position, meter).unwrap() else { return Vec::new() };
    std::iter::from_fn(|| plans.next(store, meter).unwrap()).collect()
}

/// In small steps, as between the stretches of a search.
fn database(frame: Frame, group_size: usize) -> Database {
    let meter = &mut Budget::default().meter();
    let mut builder = Builder::new(Layout::new(frame, group_size));
    while !builder.advance(7, meter).unwrap() {}
    builder.finish()
}

/// For each placement of a group, the fewest moves of its own tiles. Moves of others cost nothing.
fn plain_table(frame: Frame, group: &[Tile]) -> HashMap<Vec<Cell>, u8> {
    let mut done = HashMap::new();
    let mut table = HashMap::new();
    let mut queue = VecDeque::from([(group.to_vec(), frame.gap_home, 0)]);
    while let Some((cells, gap, cost)) = queue.pop_front() {
        if done.insert((cells.clone(), gap), ()).is_some() {
            continue;
        }
        table.entry(cells.clone()).or_insert(cost);
        for from in frame.shape.neighbours(gap) {
            let moved = cells.iter().map(|&cell| if cell == from { gap } else { cell }).collect();
            if cells.contains(&from) {
                queue.push_back((moved, from, cost + 1));
            } else {
                queue.push_front((moved, from, cost));
            }
        }
    }
    table
}

#[test]
fn small_boards_have_the_plans_and_layers_of_a_plain_search() {
    let random = &mut Rng::with_seed(1);
    let meter = &mut Budget::default().meter();
    let store = &mut Store::default();
    for (rows, columns) in [(1, 1), (1, 2), (1, 4), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)]
    {
        let cells = rows * columns;
        for gap_home in (0..cells).filter(|gap_home| cells < 8 || gap_home % 5 == 0) {
            let goal = solved(rows, columns, gap_home);
            let distances = plain_distances(&goal, usize::MAX);
            let sizes = distances.values().counts().into_iter().sorted().map(|it| it.1 as u64);
            assert_eq!(layers(&goal, meter).unwrap(), sizes.collect_vec());

            for _ in 0..30 {
                let position = shuffled(&goal, random);
                let is_blocked = obstacle(&position, meter).unwrap().is_some();
                assert_eq!(is_blocked, !distances.contains_key(&position));
                assert_eq!(all_plans(&position, store, meter), plain_plans(&position, &distances));
            }
        }
    }
    let frame = Frame::of(&solved(2, 4, 0)).unwrap().0;
    assert!(store.database(frame).is_some(), "the searches should have earned tables");
}

#[test]
fn large_boards_have_those_plans_too_near_the_goal() {
    let random = &mut Rng::with_seed(2);
    let meter = &mut Budget::default().meter();
    for (rows, columns) in [(3, 3), (3, 4), (4, 4), (2, 9), (5, 5), (9, 8)] {
        let goal = solved(rows, columns, random.u32(..rows * columns));
        let distances = plain_distances(&goal, 8);
        for _ in 0..20 {
            let position = scrambled(&goal, 8, random);
            let plans = all_plans(&position, &mut Store::default(), meter);
            assert_eq!(plans, plain_plans(&position, &distances));
        }
    }
}

#[test]
fn tables_hold_what_a_plain_search_of_placements_finds() {
    for (rows, columns, gap_home, size) in
        [(3, 3, 4, 4), (2, 5, 3, 3), (4, 4, 15, 2), (3, 6, 7, 2), (8, 8, 0, 1), (2, 17, 9, 1)]
    {
        let frame = Frame::of(&solved(rows, columns, gap_home)).unwrap().0;
        let Database { layout, distances } = database(frame, size);
        let tiles = layout.groups.concat().into_iter().chain([frame.gap_home]);
        assert!(tiles.sorted().eq(0..rows * columns));

        for (index, group) in layout.groups.iter().enumerate() {
            for (cells, cost) in plain_table(frame, group) {
                let entry = cells.iter().rfold(0, |entry, cell| entry * rows * columns + cell);
                assert_eq!(distances[layout.offset(index) as usize + entry as usize], cost);
            }
        }
    }
}

#[test]
fn look_ups_never_overestimate_wherever_the_gap_belongs() {
    let boards = (0..9).map(|gap_home| (3, 3, gap_home));
    for (rows, columns, gap_home) in boards.chain([(3, 4, 4), (4, 3, 11), (4, 4, 3), (2, 5, 7)]) {
        let goal = solved(rows, columns, gap_home);
        let (frame, ways) = Frame::of(&goal).unwrap();
        let database = database(frame, 3);
        for (position, distance) in plain_distances(&goal, 10) {
            // The move that leads to the position, from a neighbour of it.
            let tile = position.moves().next().unwrap();
            let before = after(&position, tile);
            let slide = Slide { tile, from: position.gap(), to: before.gap() };

            let estimate = Patterns::new(&database, &ways, before.tiles(), before.gap());
            assert!(estimate.allows(slide, distance as u32));
            assert_eq!(estimate.allows(slide, 0), distance == 0);
        }
    }
}

#[test]
fn a_search_that_is_stopped_again_and_again_finds_the_same_plans() {
    let position = scrambled(&solved(3, 4, 0), 200, &mut Rng::with_seed(3));
    let calm = &mut Budget::default().meter();
    let expected = all_plans(&position, &mut Store::default(), calm);

    let host = MemoryHost::default();
    host.set_interrupted(true);
    let interrupted = Budget::new(Arc::new(host), Limits::default());

    let store = &mut Store::default();
    let mut plans = Plans::of(&position, calm).unwrap().unwrap();
    let mut found = Vec::new();
    let mut stops = 0;
    loop {
        // A new meter of this host looks at the limits after a few polls.
        match plans.next(store, &mut interrupted.meter()) {
            Ok(Some(plan)) => found.push(plan),
            Ok(None) => break,
            Err(stop) => {
                assert_eq!(stop, Stop::Interrupted);
                stops += 1;
                let frame = Frame::of(&position).unwrap().0;
                store.invest(frame, 20, &mut interrupted.meter()).ok();
            }
        }
    }
    assert!(stops > 1000 && found == expected);
    assert!(store.database(Frame::of(&position).unwrap().0).is_some());
}

#[test]
fn tables_stay_within_half_of_the_spare_memory() {
    let frame = Frame::of(&solved(4, 4, 0)).unwrap().0;
    let largest_group = |bytes| {
        let limits = Limits { bytes: Some(bytes), ..Limits::default() };
        let meter = &mut Budget::new(Arc::new(MemoryHost::default()), limits).meter();
        let mut store = Store::default();
        for _ in 0..8 {
            store.invest(frame, 1 << 30, meter).unwrap();
        }
        store.database(frame).map(|database| database.layout.group_size())
    };
    assert_eq!([10_000, 100_000, 1_000_000].map(largest_group), [None, Some(3), Some(4)]);
}
