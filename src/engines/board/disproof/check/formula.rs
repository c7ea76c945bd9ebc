//! Clauses that every tour meets.
//!
//! Disproofs cite clauses and variables by number, so both must be made in this order for good. That
//! is why the counting here does not use the solver's own clauses, which may change.

use itertools::Itertools;

use super::ring_graph::RingGraph;
use crate::budget::{Meter, Stop};
use crate::engines::board::graph::{NONE, Vertex};
use crate::engines::sat::{Clause, Literal};

/// Up to so many literals are counted with a clause for each subset that matters.
const MOST_COUNTED_DIRECTLY: usize = 8;

/// With the copies that a solver makes.
const BYTES_PER_EDGE: f64 = 4000.0;
const BYTES_PER_EDGE_AND_STEP: f64 = 200.0;

pub struct Formula {
    /// The first are the edges, each true if the cycle has it.
    pub variables: usize,
    pub clauses: Vec<Clause>,
}

/// For each step, the vertices that it could have, in order. Each has a variable.
type Placements = Vec<Vec<(Vertex, Literal)>>;

impl Formula {
    /// Only with steps does it know of pins that do not follow each other.
    pub fn new(ring: &RingGraph, has_steps: bool, meter: &mut Meter) -> Result<Self, Stop> {
        let steps = if has_steps { ring.graph.len() as f64 } else { 0.0 };
        let bytes = (BYTES_PER_EDGE + BYTES_PER_EDGE_AND_STEP * steps) * ring.edges.len() as f64;
        meter.budget().reserve(bytes, || "the formula of the disproof".to_owned())?;

        let mut formula = Self { variables: ring.edges.len(), clauses: Vec::new() };
        for vertex in ring.graph.vertices() {
            meter.poll()?;
            let neighbours = ring.graph.neighbours(vertex).iter();
            formula.exactly(2, &neighbours.filter_map(|&to| taken(ring, vertex, to)).collect_vec());
        }
        formula.add_conditions(ring);
        if has_steps {
            let placements = formula.add_placements(ring, meter)?;
            formula.link_steps(ring, &placements, meter)?;
        }
        Ok(formula)
    }

    fn add_conditions(&mut self, ring: &RingGraph) {
        for &[a, b] in &ring.forced {
            self.require(taken(ring, a, b));
        }
        if let Some(apex) = ring.apex.filter(|_| ring.is_strictly_open) {
            for edge in ring.edges.iter().filter(|edge| edge[1] != apex) {
                self.require(edge.iter().filter_map(|&end| taken(ring, end, apex)).map(|is| !is));
            }
        }
        let Some(turn) = &ring.turn else { return };
        for (&[a, b], own) in ring.edges.iter().zip((0..).map(Literal::positive)) {
            let image = taken(ring, turn[a as usize], turn[b as usize]);
            if image != Some(own) {
                self.require(image.into_iter().chain([!own]));
            }
        }
    }

    /// Each step has one vertex, and each vertex one step. A vertex must be near enough to the pins.
    fn add_placements(&mut self, ring: &RingGraph, meter: &mut Meter) -> Result<Placements, Stop> {
        let length = ring.graph.len();
        let on_board = ring.graph.filtered(meter, |a, b| ring.apex != Some(a.max(b)))?;
        let mut is_pinned = vec![false; length];
        let mut pinned = vec![NONE; length];
        let mut near = Vec::new();
        for &(step, vertex) in &ring.pins {
            is_pinned[vertex as usize] = true;
            pinned[step] = vertex;
            if ring.apex != Some(vertex) {
                near.push((step, on_board.distances(vertex, meter)?));
            }
        }

        let mut placements = Placements::new();
        let mut by_vertex = vec![Vec::new(); length];
        for (step, &pin) in pinned.iter().enumerate() {
            meter.poll()?;
            let after = near.partition_point(|&(at, _)| at < step);
            let around = &near[after.saturating_sub(1)..near.len().min(after + 1)];
            let fits = |&vertex: &Vertex| {
                let reaches = |(at, moves): &(usize, Vec<u32>)| {
                    moves[vertex as usize] as usize <= at.abs_diff(step)
                };
                vertex == pin
                    || pin == NONE && !is_pinned[vertex as usize] && around.iter().all(reaches)
            };
            let row =
                ring.graph.vertices().filter(fits).map(|at| (at, self.variable())).collect_vec();
            for &(vertex, literal) in &row {
                by_vertex[vertex as usize].push(literal);
            }
            placements.push(row);
        }

        let by_step = placements.iter().map(|row| row.iter().map(|&(_, is)| is).collect_vec());
        for literals in by_step.chain(by_vertex) {
            meter.poll()?;
            self.exactly(1, &literals);
        }
        Ok(placements)
    }

    /// The steps before and after a vertex are at neighbours, and the cycle has those edges.
    fn link_steps(
        &mut self,
        ring: &RingGraph,
        placements: &Placements,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let length = placements.len();
        for (step, row) in placements.iter().enumerate() {
            for &(vertex, here) in row {
                meter.poll()?;
                let beside = |other_step: usize| {
                    let row = &placements[other_step % length];
                    let find = |next: &Vertex| row.binary_search_by_key(next, |&(at, _)| at).ok();
                    ring.graph
                        .neighbours(vertex)
                        .iter()
                        .filter_map(find)
                        .map(|at| row[at])
                        .collect_vec()
                };
                let [before, after] = [step + length - 1, step + 1].map(beside);
                for neighbours in [&before, &after] {
                    self.require(neighbours.iter().map(|&(_, there)| there).chain([!here]));
                }
                for (next, there) in after {
                    self.require(taken(ring, vertex, next).into_iter().chain([!here, !there]));
                }
            }
        }
        Ok(())
    }

    /// For a `count` of 1 or 2.
    fn exactly(&mut self, count: usize, literals: &[Literal]) {
        if literals.len() > MOST_COUNTED_DIRECTLY {
            return self.count_along(count, literals);
        }
        for one_is_false in literals.iter().map(|&literal| !literal).combinations(count + 1) {
            self.require(one_is_false);
        }
        let enough = (literals.len() + 1).saturating_sub(count);
        for one_is_true in literals.iter().copied().combinations(enough) {
            self.require(one_is_true);
        }
    }

    /// After each literal, `reached[k]` holds just if more than k have held so far.
    fn count_along(&mut self, count: usize, literals: &[Literal]) {
        let mut reached = vec![literals[0]];
        for &literal in &literals[1..] {
            let before = std::mem::take(&mut reached);
            for k in 0..count.min(before.len() + 1) {
                let now = self.variable();
                let same = before.get(k).copied();
                let one_fewer = k.checked_sub(1).map(|k| before[k]);

                // It holds if it did before, or if this literal adds to one fewer; and only then.
                if let Some(same) = same {
                    self.require([!same, now]);
                }
                self.require(one_fewer.map(|held| !held).into_iter().chain([!literal, now]));
                for cause in one_fewer.into_iter().chain([literal]) {
                    self.require(same.into_iter().chain([cause, !now]));
                }
                reached.push(now);
            }
            if let Some(&enough) = before.get(count - 1) {
                self.require([!enough, !literal]);
            }
        }
        self.require([reached[count - 1]]);
    }

    fn variable(&mut self) -> Literal {
        self.variables += 1;
        Literal::positive(self.variables as u32 - 1)
    }

    fn require(&mut self, any_of: impl IntoIterator<Item = Literal>) {
        self.clauses.push(any_of.into_iter().collect());
    }
}

/// The literal that says the cycle has this edge, if there is such an edge.
pub fn taken(ring: &RingGraph, a: Vertex, b: Vertex) -> Option<Literal> {
    ring.edge(a, b).map(|index| Literal::positive(index as u32))
}
