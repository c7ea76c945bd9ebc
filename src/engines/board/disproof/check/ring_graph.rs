//! A graph that has a Hamiltonian cycle for every tour.
//!
//! For closed tours it is that of the board. Otherwise it has one more vertex, the *apex*, which is
//! joined to all others and comes between the last step and the first.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use crate::budget::{Meter, Stop};
use crate::engines::board::graph::{Graph, Vertex};
use crate::engines::board::problem::{Permutation, Problem};

pub struct RingGraph {
    pub graph: Arc<Graph>,
    /// As [`Graph::edges`] lists them, which is in order.
    pub edges: Vec<[Vertex; 2]>,
    pub apex: Option<Vertex>,
    /// Steps and their vertices, in order. The apex is pinned to the last step.
    pub pins: Vec<(usize, Vertex)>,
    /// The edges between pins that follow each other.
    pub forced: BTreeSet<[Vertex; 2]>,
    /// Whether the ends must not be a move apart.
    pub is_strictly_open: bool,
    /// The demanded symmetry, if the board has it. It leaves the apex in place.
    pub turn: Option<Permutation>,
}

impl RingGraph {
    /// `None` if it would be too small to have any cycle.
    pub fn of(problem: &Problem, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let apex = (problem.demand.closed != Some(true)).then_some(problem.len() as Vertex);
        let graph = match apex {
            Some(apex) => Arc::new(Graph::build(problem.len() + 1, meter, |vertex, targets| {
                if vertex == apex {
                    targets.extend(0..apex);
                } else {
                    targets.extend(problem.graph.neighbours(vertex).iter().chain([&apex]));
                }
            })?),
            None => problem.graph.clone(),
        };
        if graph.len() < 3 {
            return Ok(None);
        }

        let pins = problem.pins().chain(apex.map(|apex| (apex as usize, apex))).collect_vec();
        let pairs = pins.iter().zip(pins.iter().cycle().skip(1));
        let in_a_row = pairs.filter(|(before, after)| (before.0 + 1) % graph.len() == after.0);
        let forced = in_a_row.map(|(&(_, a), &(_, b))| [a.min(b), a.max(b)]).collect();

        Ok(Some(Self {
            edges: graph.edges().collect(),
            graph,
            apex,
            pins,
            forced,
            is_strictly_open: problem.demand.closed == Some(false) && problem.len() >= 3,
            turn: problem.turn().map(|turn| turn.into_iter().chain(apex).collect()),
        }))
    }

    /// Its index in [`Self::edges`], if there is such an edge.
    pub fn edge(&self, a: Vertex, b: Vertex) -> Option<usize> {
        self.edges.binary_search(&[a.min(b), a.max(b)]).ok()
    }
}
