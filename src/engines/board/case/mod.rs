//! A problem without clues as plain questions about Hamiltonian cycles and paths.

mod fold;
mod split;
pub mod symmetric;

use std::sync::Arc;

use super::Cell;
use super::graph::{Graph, Vertex};
use super::problem::Problem;
use fold::Fold;

/// Below this a graph has no cycle, and is left to backtracking.
pub const FEWEST_VERTICES: usize = 3;

#[derive(Clone)]
pub struct Case {
    pub graph: Arc<Graph>,
    /// A cell for each vertex.
    pub cells: Arc<[Cell]>,
    pub goal: Goal,
    /// How a solution becomes a tour, if the graph is a symmetric board folded onto itself.
    pub fold: Option<Arc<Fold>>,
    /// The cells that come before the solution.
    pub walk: Vec<Cell>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Goal {
    Ring,
    /// From one of the first vertices to one of the second. Both lists are in order.
    Path([Vec<Vertex>; 2]),
}

impl Problem {
    /// The case that has all of the graph.
    pub fn whole(&self, goal: Goal) -> Case {
        Case {
            graph: self.graph.clone(),
            cells: self.cells.clone(),
            goal,
            fold: None,
            walk: Vec::new(),
        }
    }
}

impl Case {
    /// The tour that a solution stands for. A folded ring that goes round twice as two rings stands
    /// for none.
    pub fn tour(&self, solution: &[Vertex]) -> Option<Vec<Cell>> {
        match &self.fold {
            Some(fold) => fold.unfold(solution, self.goal == Goal::Ring),
            None => Some(
                self.walk
                    .iter()
                    .copied()
                    .chain(solution.iter().map(|&at| self.cells[at as usize]))
                    .collect(),
            ),
        }
    }

    /// Whether only rings with an odd number of odd edges count.
    pub fn needs_odd(&self) -> bool {
        self.fold.is_some() && self.goal == Goal::Ring
    }

    /// For each of the edges between two neighbours, whether it is odd. Only a fold has several.
    pub fn parallels(&self, edge: [Vertex; 2]) -> impl Iterator<Item = bool> {
        let turns = self.fold.as_ref().map_or(1, |fold| fold.turns(edge));
        (0..4)
            .filter(move |turn| turns >> turn & 1 == 1)
            .map(|turn| turn % 2 == 1 && self.needs_odd())
    }
}
