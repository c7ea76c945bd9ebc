//! A puzzle in the making.

use crate::engines::board::deduce::Step;
use crate::engines::board::graph::Vertex;

/// A tour, and the steps of it that are clues.
pub struct Draft {
    pub tour: Vec<Vertex>,
    pub clues: Vec<Step>,
}

impl Draft {
    /// With every step as a clue.
    pub fn full(tour: Vec<Vertex>) -> Self {
        Self { clues: (0..tour.len()).collect(), tour }
    }

    pub fn given(&self) -> impl Iterator<Item = (Step, Vertex)> {
        self.clues.iter().map(|&step| (step, self.tour[step]))
    }
}
