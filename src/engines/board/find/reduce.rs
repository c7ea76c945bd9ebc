//! Drops the edges that no tour can use, and sees whether the rest holds together.
//!
//! Two kinds of edge are dropped, and dropping some may expose more.
//!
//! **Edges that are in no cover.** Take any one cover. Another differs from it by *alternating
//! cycles*, whose edges are by turns unused and links. So an unused edge is in some cover only if
//! it lies on such a cycle. To find those, give each vertex two nodes in a digraph:
//!
//! ```text
//! gains(a) -> loses(b)    for an unused edge ab: a takes it, so b has one link too many
//! loses(b) -> gains(c)    for a link bc: b drops it, so c has one too few
//! ```
//!
//! An alternating cycle is a cycle of this digraph, so `ab` is of use only if `gains(a)` and
//! `loses(b)` are in one strong component (Dulmage and Mendelsohn). This is how the colouring proof
//! for four rows generalises: there the moves between the two inner rows are in no cover, and
//! without them the board is in two pieces.
//!
//! **Edges that forced ones rule out**, which `kernel` finds.

use std::sync::Arc;

use super::cover::{Cover, Covering, find_cover};
use super::instance::Instance;
use super::kernel::Kernel;
use crate::budget::{Meter, Stop};
use crate::engines::board::Reason;
use crate::engines::board::graph::{Graph, NONE, Vertex};

/// Each round goes over the whole graph and may drop only an edge or two, so they are limited.
const MOST_ROUNDS: u64 = 16;

/// A node of the digraph.
type Node = u32;

/// Makes the instance's graph smaller, or gives the reason why it has no Hamiltonian cycle.
pub fn reduce(instance: &mut Instance, meter: &mut Meter) -> Result<Option<Reason>, Stop> {
    for round in 0..MOST_ROUNDS {
        // The simpler reasons are true of the user's board only while no edge has been dropped.
        let is_first = round == 0;
        if instance.graph.distances(0, meter)?.contains(&NONE) {
            return Ok(Some(Reason::CoversFallApart));
        }
        if let Some(vertex) = instance.graph.cut_vertex(meter)? {
            return Ok(Some(match instance.cell(vertex) {
                Some(cell) if is_first => Reason::Bottleneck(cell),
                _ => Reason::CoversFallApart,
            }));
        }

        let reduced = match find_cover(instance, round, meter)? {
            Covering::Found(cover) => without_useless_edges(&cover, meter)?,
            Covering::Impossible if is_first => return Ok(Some(Reason::NoCover)),
            Covering::Impossible => return Ok(Some(Reason::Exhausted)),
            Covering::Undecided { .. } => continue,
        };
        if reduced.edge_count() == instance.graph.edge_count() {
            break;
        }
        instance.graph = Arc::new(reduced);
    }
    Ok(None)
}

fn without_useless_edges(cover: &Cover, meter: &mut Meter) -> Result<Graph, Stop> {
    let components = strong_components(cover, meter)?;
    let in_covers = cover.graph.filtered(meter, |a, b| {
        cover.is_linked(a, b) || components[gains(a) as usize] == components[loses(b) as usize]
    })?;

    // If forced edges contradict each other, the next round may still find a plainer reason.
    match Kernel::of(&in_covers, meter)? {
        Some(kernel) => kernel.remaining(&in_covers, meter),
        None => Ok(in_covers),
    }
}

fn gains(vertex: Vertex) -> Node {
    2 * vertex
}

fn loses(vertex: Vertex) -> Node {
    2 * vertex + 1
}

/// The other node of the same vertex.
fn twin(node: Node) -> Node {
    node ^ 1
}

#[inline]
fn successors(cover: &Cover, node: Node) -> impl Iterator<Item = Node> {
    let vertex = node / 2;
    let is_losing = node == loses(vertex);
    let others =
        if is_losing { &cover.links[vertex as usize] } else { cover.graph.neighbours(vertex) };

    others
        .iter()
        .filter(move |&&other| is_losing || !cover.is_linked(vertex, other))
        .map(move |&other| if is_losing { gains(other) } else { loses(other) })
}

/// Reversing all arcs is the same as swapping each node with its twin.
#[inline]
fn predecessors(cover: &Cover, node: Node) -> impl Iterator<Item = Node> {
    successors(cover, twin(node)).map(twin)
}

/// For each node, one that stands for its strong component, by Kosaraju's algorithm.
fn strong_components(cover: &Cover, meter: &mut Meter) -> Result<Vec<Node>, Stop> {
    let finished = finishing_order(cover, meter)?;
    let mut components = vec![NONE; finished.len()];
    let mut waiting = Vec::new();

    for &root in finished.iter().rev() {
        waiting.push(root);
        while let Some(node) = waiting.pop() {
            meter.poll()?;
            if components[node as usize] == NONE {
                components[node as usize] = root;
                waiting.extend(predecessors(cover, node));
            }
        }
    }
    Ok(components)
}

/// All nodes, in the order in which a depth-first search is done with them.
fn finishing_order(cover: &Cover, meter: &mut Meter) -> Result<Vec<Node>, Stop> {
    let nodes = 2 * cover.graph.len();
    let mut is_seen = vec![false; nodes];
    let mut first_visit = |node: Node| !std::mem::replace(&mut is_seen[node as usize], true);
    let mut finished = Vec::new();
    let mut stack = Vec::new();

    for root in 0..nodes as Node {
        if first_visit(root) {
            stack.push((root, successors(cover, root)));
        }
        while let Some((node, untried)) = stack.last_mut() {
            meter.poll()?;
            if let Some(next) = untried.find(|&next| first_visit(next)) {
                stack.push((next, successors(cover, next)));
            } else {
                finished.push(*node);
                stack.pop();
            }
        }
    }
    Ok(finished)
}
