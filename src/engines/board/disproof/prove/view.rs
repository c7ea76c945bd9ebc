//! The board as a graph in which to look for too many pieces.
//!
//! Pinned steps in a row cut a tour only once, and not at all at an end of an open one. So a view
//! may have them out from the start. Two pinned ends also make a path as good as a cycle.

use std::sync::Arc;

use itertools::Itertools;

use super::evidence::{Evidence, cell_lines};
use crate::budget::{Meter, Stop};
use crate::engines::board::disproof::lines::Kind;
use crate::engines::board::find::separators::Separators;
use crate::engines::board::find::separators::pieces::Pieces;
use crate::engines::board::graph::{Graph, Vertex};
use crate::engines::board::problem::Problem;

#[derive(Clone)]
pub struct View {
    pub graph: Arc<Graph>,
    /// The board's vertex for each of its own, in order.
    kept: Vec<Vertex>,
    removed: Vec<Vertex>,
    /// How many more pieces a tour may reach than further cells are taken out.
    slack: usize,
}

impl View {
    /// The plainest first. For closed tours that is the board itself.
    pub fn all(problem: &Problem, meter: &mut Meter) -> Result<Vec<Self>, Stop> {
        let is_closed = problem.demand.closed == Some(true);
        let whole = |graph: Arc<Graph>, slack: usize| Self {
            kept: graph.vertices().collect(),
            graph,
            removed: Vec::new(),
            slack,
        };
        let mut views = vec![whole(problem.graph.clone(), usize::from(!is_closed))];

        let head = (0..problem.len()).map_while(|step| problem.pin(step));
        let tail = (0..problem.len()).rev().map_while(|step| problem.pin(step));
        let removed = head.chain(tail).sorted_unstable().dedup().collect_vec();
        if (1..problem.len()).contains(&removed.len()) {
            let is_kept = |vertex: &Vertex| removed.binary_search(vertex).is_err();
            let kept = problem.graph.vertices().filter(is_kept).collect_vec();
            let graph = Arc::new(problem.graph.induced(&kept, meter)?);
            views.push(Self { graph, kept, removed, slack: 1 });
        }

        if let ([Some(first), Some(last)], false) = (problem.ends(), is_closed) {
            let edges = problem.graph.edges().chain([[first, last]]).collect_vec();
            views.push(whole(Arc::new(Graph::from_edges(problem.len(), &edges, meter)?), 0));
        }
        Ok(views)
    }

    pub fn separators(&self) -> Separators {
        Separators::new(self.graph.clone(), self.graph.vertices().collect(), self.slack, 0)
    }

    /// Those that it has of the board's vertices, by its own numbers.
    pub fn own(&self, vertices: &[Vertex]) -> Vec<Vertex> {
        let places = vertices.iter().filter_map(|vertex| self.kept.binary_search(vertex).ok());
        places.map(|place| place as Vertex).collect()
    }

    /// From those of its own vertices that are needed, if they leave too many pieces.
    pub fn try_cut(&self, cut: Vec<Vertex>, meter: &mut Meter) -> Result<Option<Evidence>, Stop> {
        let all = self.graph.vertices().collect_vec();
        let pieces = Pieces::without(&self.graph, &all, cut, meter)?;
        Ok(pieces.trimmed_if_too_many(self.slack, meter)?.map(|cut| self.evidence(&cut)))
    }

    pub fn evidence(&self, cut: &[Vertex]) -> Evidence {
        let cut = cut.iter().map(|&own| self.kept[own as usize]).chain(self.removed.clone());
        cell_lines(Kind::Pieces, &cut.sorted_unstable().collect_vec())
    }
}
