//! Checks the tables of a sweep.
//!
//! A table stands for a set of edges, and lists what a cycle could do with them, as seen from the
//! vertices that have other edges too. Each line `join` unites two earlier tables or single edges,
//! and the lines after it must be just the states that come of that. The last table has none.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

use super::faults::{Checked, Wrong};
use super::ring_graph::RingGraph;
use crate::budget::Meter;
use crate::engines::board::disproof::argument::Argument;
use crate::engines::board::disproof::lines::{Line, Word, index_below};
use crate::engines::board::graph::Vertex;

/// It bounds the work for one pair of states.
const MOST_VERTICES_IN_JOIN: usize = 32;

/// The other end of each vertex that ends a path. One with two edges has itself, and one with none
/// is left out.
type State = BTreeMap<Vertex, Vertex>;

/// How many of a vertex's edges are not in the set, and how many of those are forced.
#[derive(Clone, Copy)]
struct Outside {
    edges: usize,
    forced: usize,
}

struct Table {
    frontier: BTreeMap<Vertex, Outside>,
    /// How many other vertices have all their edges in the set.
    behind: usize,
    states: Vec<State>,
}

struct Tables<'a> {
    ring: &'a RingGraph,
    /// For each vertex, with no edge in the set.
    all_outside: Vec<Outside>,
    /// Each may be used once, so that no edge counts twice.
    unused: Vec<Option<Table>>,
    used_edges: FxHashSet<usize>,
}

pub fn check(ring: &RingGraph, lines: &[Line], meter: &mut Meter) -> Checked<Option<Argument>> {
    let mut tables = Tables::new(ring);
    for chunk in lines.chunk_by(|_, next| next.word == Word::State) {
        let (join, listed) = (&chunk[0], &chunk[1..]);
        let (Word::Join, &[first, second]) = (join.word, &join.values[..]) else {
            return Err(
                if join.word == Word::Join { Wrong::Malformed } else { Wrong::Misplaced }.at(join)
            );
        };
        let mut take = |operand: i64| tables.take(operand).map_err(|wrong| wrong.at(join));
        let operands = [take(first)?, take(second)?];
        let table = tables.join(&operands, join, listed, meter)?;
        tables.unused.push(Some(table));
    }

    let joins = tables.unused.len();
    let is_refuted = lines.last().is_some_and(|line| line.word == Word::Join);
    Ok(is_refuted.then_some(Argument::Sweep { joins, states: lines.len() - joins }))
}

impl<'a> Tables<'a> {
    fn new(ring: &'a RingGraph) -> Self {
        let degrees = ring.graph.vertices().map(|vertex| ring.graph.degree(vertex));
        let mut all_outside = degrees.map(|edges| Outside { edges, forced: 0 }).collect_vec();
        for &end in ring.edges.iter().filter(|edge| ring.forced.contains(*edge)).flatten() {
            all_outside[end as usize].forced += 1;
        }
        Self { ring, all_outside, unused: Vec::new(), used_edges: FxHashSet::default() }
    }

    /// The result of an earlier join, or for a negative number an edge.
    fn take(&mut self, operand: i64) -> Result<Table, Wrong> {
        if operand >= 0 {
            let index = index_below(operand, self.unused.len());
            let index = index.ok_or(Wrong::NoSuch("join", operand))?;
            return self.unused[index].take().ok_or(Wrong::Repeated("join", operand));
        }

        let number = operand.saturating_neg();
        let index =
            index_below(number, self.ring.edges.len()).ok_or(Wrong::NoSuch("move", number))?;
        if !self.used_edges.insert(index) {
            return Err(Wrong::Repeated("move", number));
        }
        let edge @ [a, b] = self.ring.edges[index];
        let is_forced = self.ring.forced.contains(&edge);
        let member = |end: Vertex| {
            let Outside { edges, forced } = self.all_outside[end as usize];
            (end, Outside { edges: edges - 1, forced: forced - usize::from(is_forced) })
        };
        let mut states = vec![State::from([(a, b), (b, a)])];
        states.extend((!is_forced).then(State::new));
        Ok(Table { frontier: edge.map(member).into(), behind: 0, states })
    }

    fn join(
        &self,
        [first, second]: &[Table; 2],
        join: &Line,
        listed: &[Line],
        meter: &mut Meter,
    ) -> Checked<Table> {
        let (mut frontier, shared) = self.union(first, second);
        if frontier.len() > MOST_VERTICES_IN_JOIN {
            return Err(Wrong::TooWide.at(join));
        }
        let vertices = first.behind + second.behind + frontier.len();
        let states: Vec<State> = listed.iter().map(read_state).try_collect()?;
        let mut is_made: FxHashMap<&State, bool> = states.iter().map(|it| (it, false)).collect();
        let mut is_complete = true;

        let [first_groups, second_groups] = [first, second].map(|table| groups(table, &shared));
        for (own, other) in iproduct!(&first_groups, &second_groups) {
            meter.poll()?;
            if !can_finish(&frontier, shared.iter(), own[0], other[0]) {
                continue;
            }
            for (&a, &b) in iproduct!(own, other) {
                meter.tick()?;
                if !can_finish(&frontier, frontier.keys(), a, b) {
                    continue;
                }
                let (mut state, cycles) = combine(a, b);
                let full = state.iter().filter(|(vertex, end)| vertex == end).count();
                if cycles == 1 && full == frontier.len() && vertices == self.ring.graph.len() {
                    return Err(Wrong::Tour.at(join));
                }
                state.retain(|vertex, _| frontier[vertex].edges > 0);
                if cycles == 0 {
                    is_complete &= is_made.get_mut(&state).map(|is| *is = true).is_some();
                }
            }
        }

        // A changed state is both spare and missing, and then its own line is the wrong one.
        if let Some((_, line)) = states.iter().zip(listed).find(|(state, _)| !is_made[state]) {
            return Err(Wrong::SpareState.at(line));
        }
        if !is_complete {
            return Err(Wrong::MissingState.at(join));
        }
        frontier.retain(|_, outside| outside.edges > 0);
        Ok(Table { behind: vertices - frontier.len(), frontier, states })
    }

    /// Both frontiers together, and the vertices that are on both.
    fn union(&self, first: &Table, second: &Table) -> (BTreeMap<Vertex, Outside>, Vec<Vertex>) {
        let mut frontier = first.frontier.clone();
        let mut shared = Vec::new();
        for (&vertex, &other) in &second.frontier {
            let all = self.all_outside[vertex as usize];
            let own = frontier.entry(vertex).and_modify(|_| shared.push(vertex)).or_insert(all);
            own.edges -= all.edges - other.edges;
            own.forced -= all.forced - other.forced;
        }
        (frontier, shared)
    }
}

fn read_state(line: &Line) -> Checked<State> {
    let vertex = |&value: &i64| index_below(value, Vertex::MAX as usize).map(|at| at as Vertex);
    let vertices: Option<Vec<Vertex>> = line.values.iter().map(vertex).collect();
    let vertices =
        vertices.filter(|all| all.len() % 2 == 0).ok_or_else(|| Wrong::Malformed.at(line))?;
    Ok(vertices.into_iter().tuples().flat_map(|(a, b)| [(a, b), (b, a)]).collect())
}

fn degree(state: &State, vertex: Vertex) -> usize {
    state.get(&vertex).map_or(0, |&end| 1 + usize::from(end == vertex))
}

/// States with the same degrees at the shared vertices, so that most pairs need not be tried.
fn groups<'a>(table: &'a Table, shared: &[Vertex]) -> Vec<Vec<&'a State>> {
    let mut groups: BTreeMap<Vec<usize>, Vec<&State>> = BTreeMap::new();
    for state in &table.states {
        let degrees = shared.iter().map(|&vertex| degree(state, vertex)).collect();
        groups.entry(degrees).or_default().push(state);
    }
    groups.into_values().collect()
}

/// Whether the edges outside can bring each of these vertices to just two.
fn can_finish<'a>(
    frontier: &BTreeMap<Vertex, Outside>,
    mut vertices: impl Iterator<Item = &'a Vertex>,
    first: &State,
    second: &State,
) -> bool {
    vertices.all(|&vertex| {
        let inside = degree(first, vertex) + degree(second, vertex);
        let Outside { edges, forced } = frontier[&vertex];
        (inside + forced..=inside + edges).contains(&2)
    })
}

/// Adds the paths of the second state to the first, and counts the cycles that this closes.
fn combine(first: &State, second: &State) -> (State, usize) {
    let mut state = first.clone();
    let mut cycles = 0;
    for (&a, &b) in second.iter().filter(|(a, b)| a <= b) {
        let [p, q] = [a, b].map(|end| state.insert(end, end).unwrap_or(end));
        if a != b && p == b {
            cycles += 1;
        } else if a != b {
            state.extend([(p, q), (q, p)]);
        }
    }
    (state, cycles)
}
