//! A puzzle in the making.

use crate::engines::board::deduce::Step;
use crate::engines::board::graph::Vertex;

/// A tour, and the steps of it that are clues.
pub struct Draft {
    pub tour: Vec<Vertex>,
    pub clues: Vec<Step>,
}
