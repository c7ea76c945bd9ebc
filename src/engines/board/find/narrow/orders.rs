//! Orders in which to take the vertices of a region, so that the frontiers stay small.
//!
//! Both are greedy, and break ties by chance. They give `None` as soon as a frontier gets too wide.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::frontier::MOST_WIDTH;
use crate::budget::{Meter, Stop};
use crate::common::random::Draw;
use crate::engines::board::graph::{Graph, Vertex};

/// Joins of two large tables are costly, so an order that branches must be narrower.
const MOST_BRANCHING_WIDTH: usize = 16;

/// Always the vertex with the fewest neighbours, which then become neighbours of each other. That
/// suits a graph which branches like a tree.
pub fn by_degree(
    graph: &Graph,
    region: &[Vertex],
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<Vertex>>, Stop> {
    let mut neighbours: Vec<FxHashSet<Vertex>> =
        graph.vertices().map(|vertex| graph.neighbours(vertex).iter().copied().collect()).collect();
    let mut is_waiting = membership(graph, region);
    let mut entry = |vertex: Vertex, degree: usize| Reverse((degree, random.u32(..), vertex));
    let mut queue: BinaryHeap<_> = region.iter().map(|&at| entry(at, graph.degree(at))).collect();
    let mut order = Vec::new();

    while let Some(Reverse((degree, _, vertex))) = queue.pop() {
        meter.poll()?;
        if !is_waiting[vertex as usize] || degree != neighbours[vertex as usize].len() {
            continue;
        }
        if degree > MOST_BRANCHING_WIDTH {
            return Ok(None);
        }
        is_waiting[vertex as usize] = false;
        order.push(vertex);

        let around = neighbours[vertex as usize].drain().sorted_unstable().collect_vec();
        for &next in &around {
            let own = &mut neighbours[next as usize];
            own.remove(&vertex);
            own.extend(around.iter().filter(|&&other| other != next));
            queue.push(entry(next, own.len()));
        }
    }
    Ok(Some(order))
}

/// One frontier, from the far end of the graph on. Always its vertex that brings in the fewest new
/// ones, and of those the oldest. That suits a strip or a ring.
pub fn by_growth(
    graph: &Graph,
    region: &[Vertex],
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<Vertex>>, Stop> {
    let Some(&anywhere) = random.pick(region) else { return Ok(None) };
    let distances = graph.distances(anywhere, meter)?;
    let rank = |&vertex: &Vertex| (distances[vertex as usize], random.u32(..));
    let start = region.iter().copied().max_by_key(rank).unwrap_or(anywhere);

    let is_in_region = membership(graph, region);
    let mut is_met = vec![false; graph.len()];
    let mut unmet: Vec<usize> = graph.vertices().map(|vertex| graph.degree(vertex)).collect();
    let mut frontier = Vec::new();
    let mut order = Vec::new();
    let mut arrivals = vec![start];

    loop {
        meter.poll()?;
        random.mix(&mut arrivals);
        for &vertex in &arrivals {
            is_met[vertex as usize] = true;
            for &next in graph.neighbours(vertex) {
                unmet[next as usize] -= 1;
            }
        }
        frontier.extend(arrivals.drain(..).filter(|&vertex| is_in_region[vertex as usize]));
        if frontier.len() > MOST_WIDTH {
            return Ok(None);
        }

        let growths = frontier.iter().map(|&vertex: &Vertex| unmet[vertex as usize]);
        let Some(best) = growths.position_min() else {
            return Ok(Some(order));
        };
        let vertex = frontier.remove(best);
        order.push(vertex);
        arrivals.extend(graph.neighbours(vertex).iter().filter(|&&next| !is_met[next as usize]));
    }
}

fn membership(graph: &Graph, region: &[Vertex]) -> Vec<bool> {
    let mut is_member = vec![false; graph.len()];
    for &vertex in region {
        is_member[vertex as usize] = true;
    }
    is_member
}
