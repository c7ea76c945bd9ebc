//! A tour along which a text with many repeats is unlikely to have a second reading.
//!
//! A *false lead* is a move from one step to a cell that has the next step's label, but is not the
//! next step. A random tour has so many that a refrain can be read in several ways. This is a beam
//! search: all walks grow by one step, and only the cheapest go on. A walk pays for its false leads
//! and, as in Warnsdorff's rule, for the free cells that it leaves with few ways in.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::budget::{Meter, Stop};
use crate::common::order::Order;
use crate::engines::board::fold_case;
use crate::engines::board::graph::{Graph, Vertex};

/// The most walks that go on. Each is copied at each step, so a large board has fewer.
const WIDEST: usize = 200;
const MOST_COPIED_CELLS: usize = 400_000_000;

/// What a false lead costs, and a free cell by its ways in. Both were found by trial.
const LEAD_COST: i32 = 30;
const CELL_COSTS: [i32; 9] = [0, 60, 28, 21, 15, 10, 6, 3, 0];

#[derive(Clone)]
struct Walk {
    /// The step of each vertex, unless it is free.
    steps: Vec<Option<u16>>,
    /// For each free vertex, its neighbours that are free or the head.
    ways: Vec<u8>,
    state: State,
}

#[derive(Clone, Copy)]
struct State {
    head: Vertex,
    cost: i32,
    /// The free vertices with one way in, which can only be the last step.
    dead_ends: u8,
}

struct Beam<'a> {
    graph: &'a Graph,
    /// For each step, the first that has the same label.
    labels: Vec<usize>,
}

/// `None` if all walks get stuck. The graph is that of a knight.
pub fn avoiding(
    graph: &Graph,
    start: Vertex,
    labels: &[String],
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<Vertex>>, Stop> {
    let mut firsts = FxHashMap::default();
    let first = |(step, label): (usize, &String)| *firsts.entry(fold_case(label)).or_insert(step);
    let beam = Beam { graph, labels: labels.iter().enumerate().map(first).collect() };
    let width = (MOST_COPIED_CELLS / graph.len().pow(2)).clamp(1, WIDEST);

    let mut walks = vec![beam.start(start)];
    for step in 1..graph.len() {
        let mut offers = Vec::new();
        for walk in &walks {
            meter.poll()?;
            let moves = graph.neighbours(walk.state.head).iter();
            let states = moves.filter_map(|&next| beam.after(walk, next, step));
            offers.extend(states.map(|state| (walk, state, random.u8(..))));
        }

        offers.order_by_key(|&(_, state, lot)| (state.cost, lot));
        let best = offers.into_iter().take(width);
        walks = best.map(|(walk, state, _)| beam.grown(walk, state, step)).collect();
    }

    Ok(walks.first().map(|walk| {
        let mut tour: Vec<Vertex> = graph.vertices().collect();
        tour.order_by_key(|&vertex| walk.steps[vertex as usize]);
        tour
    }))
}

impl Beam<'_> {
    fn start(&self, head: Vertex) -> Walk {
        let graph = self.graph;
        let is_dead_end = |&vertex: &Vertex| vertex != head && graph.degree(vertex) == 1;
        let dead_ends = graph.vertices().filter(is_dead_end).count() as u8;
        Walk {
            steps: graph.vertices().map(|vertex| (vertex == head).then_some(0)).collect(),
            ways: graph.vertices().map(|vertex| graph.degree(vertex) as u8).collect(),
            state: State { head, cost: 0, dead_ends },
        }
    }

    /// `None` unless the walk can take this step and still become a tour.
    fn after(&self, walk: &Walk, next: Vertex, step: usize) -> Option<State> {
        let is_free = |vertex: Vertex| walk.steps[vertex as usize].is_none();
        let ways = |vertex: Vertex| usize::from(walk.ways[vertex as usize]);
        if !is_free(next) || (ways(next) == 1 && step + 1 < self.labels.len()) {
            return None;
        }

        let State { head, mut cost, mut dead_ends } = walk.state;
        cost += LEAD_COST * self.false_leads(walk, next, step) - CELL_COSTS[ways(next)];
        for &passed in self.graph.neighbours(head).iter().filter(|&&at| at != next && is_free(at)) {
            let left = ways(passed) - 1;
            if left == 0 {
                return None;
            }
            dead_ends += u8::from(left == 1);
            cost += CELL_COSTS[left] - CELL_COSTS[left + 1];
        }
        (dead_ends <= 1).then_some(State { head: next, cost, dead_ends })
    }

    /// Those between the walk and its next step, in either direction.
    fn false_leads(&self, walk: &Walk, next: Vertex, step: usize) -> i32 {
        let labels = &self.labels;
        let beside = self.graph.neighbours(next).iter().filter_map(|&at| walk.steps[at as usize]);
        let leads = beside.map(usize::from).map(|earlier| {
            let leads_here = earlier + 1 < step && labels[earlier + 1] == labels[step];
            let leads_back = labels.get(step + 1) == Some(&labels[earlier]);
            i32::from(leads_here) + i32::from(leads_back)
        });
        leads.sum()
    }

    fn grown(&self, walk: &Walk, state: State, step: usize) -> Walk {
        let mut grown = Walk { state, ..walk.clone() };
        grown.steps[state.head as usize] = Some(step as u16);
        for &vertex in self.graph.neighbours(walk.state.head) {
            grown.ways[vertex as usize] -= 1;
        }
        grown
    }
}
