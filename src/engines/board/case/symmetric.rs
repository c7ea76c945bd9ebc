//! Symmetric tours, as tours of the board folded onto itself.
//!
//! A symmetry of a ring through every cell either moves it along itself or reverses it. In the
//! first case it fixes no cell, and the ring is a ring of the orbits that comes back an odd number
//! of turns further on. In the second, and for every open tour, half the tour is a path of orbits
//! that ends in a fixed cell, or in a move from a cell to its own image.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::fold::Fold;
use super::{Case, FEWEST_VERTICES, Goal};
use crate::budget::{Meter, Stop};
use crate::engines::board::graph::{Graph, NONE, Vertex};
use crate::engines::board::problem::Problem;

/// A folded board, and where a half tour can turn round in it.
struct Folded {
    case: Case,
    firsts: Vec<Vertex>,
    fixed: Vec<Vertex>,
    self_adjacent: Vec<Vertex>,
}

/// The rings that `turn` leaves unchanged. `None` where folding does not help.
pub fn rings(
    problem: &Problem,
    turn: &[Vertex],
    meter: &mut Meter,
) -> Result<Option<Vec<Case>>, Stop> {
    let lengths = || problem.graph.vertices().map(|vertex| orbit(turn, vertex).count());
    let order = lengths().max().unwrap_or(1);
    let is_free = lengths().all(|length| length == order);
    if order > 2 && !is_free {
        return Ok(Some(Vec::new()));
    }
    let Some(Folded { case, fixed, self_adjacent, .. }) = fold(problem, turn, order, meter)? else {
        return Ok(None);
    };
    // Moving an odd number of steps along the ring changes the colour, and an even number does not.
    let suits_colours = |colours: &Arc<[bool]>| {
        (colours[0] != colours[turn[0] as usize]) == (case.graph.len() % 2 == 1)
    };
    let along =
        (is_free && problem.colours.as_ref().is_none_or(suits_colours)).then_some(Goal::Ring);
    let reversed = match fixed[..] {
        _ if order > 2 => None,
        [] => Some([self_adjacent.clone(), self_adjacent]),
        [only] => Some([vec![only], self_adjacent]),
        [first, second] => Some([vec![first], vec![second]]),
        _ => None,
    };
    Ok(Some(
        along
            .into_iter()
            .chain(reversed.and_then(path))
            .map(|goal| Case { goal, ..case.clone() })
            .collect(),
    ))
}

/// The open tours, each in one direction, that `turn` reverses and whose ends are allowed.
pub fn paths(
    problem: &Problem,
    turn: &[Vertex],
    allows_ends: impl Fn(Vertex, Vertex) -> bool,
    meter: &mut Meter,
) -> Result<Option<Vec<Case>>, Stop> {
    let order =
        problem.graph.vertices().map(|vertex| orbit(turn, vertex).count()).max().unwrap_or(1);
    if order > 2 {
        return Ok(Some(Vec::new()));
    }
    let Some(Folded { case, firsts, fixed, self_adjacent }) = fold(problem, turn, order, meter)?
    else {
        return Ok(None);
    };
    let may_start = |&orbit: &Vertex| {
        allows_ends(firsts[orbit as usize], turn[firsts[orbit as usize] as usize])
    };
    let starts =
        case.graph.vertices().filter(may_start).filter(|orbit| !fixed.contains(orbit)).collect();
    let middles = match fixed.len() {
        0 => self_adjacent,
        1 => fixed,
        _ => Vec::new(),
    };
    Ok(Some(path([starts, middles]).map(|goal| Case { goal, ..case }).into_iter().collect()))
}

fn path(ends: [Vec<Vertex>; 2]) -> Option<Goal> {
    ends.iter().all(|vertices| !vertices.is_empty()).then_some(Goal::Path(ends))
}

fn orbit(turn: &[Vertex], first: Vertex) -> impl Iterator<Item = Vertex> {
    std::iter::successors(Some(first), move |&vertex| {
        Some(turn[vertex as usize]).filter(|&next| next != first)
    })
}

fn fold(
    problem: &Problem,
    turn: &[Vertex],
    order: usize,
    meter: &mut Meter,
) -> Result<Option<Folded>, Stop> {
    let mut places = vec![(NONE, 0); problem.len()];
    let mut firsts = Vec::new();
    for vertex in problem.graph.vertices() {
        if places[vertex as usize].0 == NONE {
            for (member, k) in orbit(turn, vertex).zip(0u8..) {
                places[member as usize] = (firsts.len() as Vertex, k);
            }
            firsts.push(vertex);
        }
    }
    if firsts.len() < FEWEST_VERTICES || ![2, 4].contains(&order) {
        return Ok(None);
    }
    let is_fixed = |vertex: Vertex| turn[vertex as usize] == vertex;
    let mut turns = FxHashMap::default();
    let mut self_adjacent = Vec::new();
    let graph = Graph::build(firsts.len(), meter, |from, targets| {
        let first = firsts[from as usize];
        let mut reached = Vec::new();
        for &next in problem
            .graph
            .neighbours(first)
            .iter()
            .filter(|&&next| !is_fixed(first) || !is_fixed(next))
        {
            let (to, k) = places[next as usize];
            if to == from {
                self_adjacent.push(from);
            } else {
                reached.push(to);
                *turns.entry([from, to]).or_default() |= if is_fixed(first) { 1 } else { 1 << k };
            }
        }
        reached.sort_unstable();
        reached.dedup();
        targets.extend(reached);
    })?;
    turns.retain(|_, bits| *bits != 1);
    let cells_of = |&first: &Vertex| {
        [0, 1, 2, 3]
            .map(|turns| problem.cells[(0..turns).fold(first, |at, _| turn[at as usize]) as usize])
    };
    let fold = Some(Arc::new(Fold {
        order: order as u8,
        orbits: firsts.iter().map(cells_of).collect(),
        turns,
    }));
    let fixed = graph.vertices().filter(|&orbit| is_fixed(firsts[orbit as usize])).collect();
    let case = Case {
        graph: Arc::new(graph),
        cells: problem.cells_of(&firsts).into(),
        fold,
        ..problem.whole(Goal::Ring)
    };
    Ok(Some(Folded { case, firsts, fixed, self_adjacent }))
}
