//! Watches the edges that the SAT solver takes, and objects as soon as they close a short ring.

use super::cuts::{Cut, Cutter};
use crate::engines::board::find::kernel::Kernel;
use crate::engines::board::find::links::{
    Links, UNLINKED, add_link, follow, missing, replace_link,
};
use crate::engines::board::graph::{NONE, Vertex};
use crate::engines::sat::{Clause, Effort, Referee};

/// What an objection costs, for each vertex of its ring.
const EFFORT_PER_VERTEX: Effort = 8;

pub struct RingReferee {
    pub cutter: Cutter,
    /// The edge of each of the first variables.
    pub edges: Vec<[Vertex; 2]>,
    /// It lets a ring with more vertices than this pass.
    pub longest: usize,
    /// Every cut that it has given, if that is wanted.
    pub record: Option<Vec<Cut>>,
    /// The edges taken so far. A forced path counts as one.
    links: Vec<Links>,
    /// Up to date only at the ends of paths.
    paths: Vec<Path>,
    /// For each edge taken, the paths that it joined, as seen from its two ends. `None` for a third
    /// edge at a vertex, which the solver's own clauses are about to refuse.
    joined: Vec<Option<[Path; 2]>>,
    effort: Effort,
}

#[derive(Clone, Copy)]
struct Path {
    other_end: Vertex,
    vertices: u32,
}

impl RingReferee {
    /// At first it objects to every ring that misses a vertex.
    pub fn new(kernel: &Kernel) -> Self {
        let mut links = vec![UNLINKED; kernel.free.len()];
        for ends in kernel.paths() {
            add_link(&mut links, ends);
        }
        let path = |(&other_end, vertex): (&Vertex, Vertex)| Path {
            other_end,
            vertices: 1 + u32::from(other_end != vertex),
        };
        Self {
            cutter: Cutter::new(kernel),
            edges: kernel.free.edges().collect(),
            longest: kernel.open - 1,
            record: None,
            links,
            paths: kernel.mates.iter().zip(0..).map(path).collect(),
            joined: Vec::new(),
            effort: 0,
        }
    }

    /// For the ring that this edge would close.
    fn objections(&mut self, [a, b]: [Vertex; 2]) -> Vec<Clause> {
        add_link(&mut self.links, [a, b]);
        let ring: Vec<Vertex> = follow(&self.links, a, b).collect();
        self.unlink([a, b]);
        self.effort += EFFORT_PER_VERTEX * ring.len() as Effort;

        let cuts = self.cutter.cuts(&ring);
        if let Some(record) = &mut self.record {
            record.extend(cuts.iter().cloned());
        }
        cuts.into_iter().map(|cut| cut.clause).collect()
    }

    fn unlink(&mut self, [a, b]: [Vertex; 2]) {
        replace_link(&mut self.links, a, b, NONE);
        replace_link(&mut self.links, b, a, NONE);
    }
}

impl Referee for RingReferee {
    fn variables(&self) -> usize {
        self.edges.len()
    }

    fn set(&mut self, variable: usize) -> Vec<Clause> {
        let [a, b] = self.edges[variable];
        if [a, b].iter().any(|&end| missing(self.links[end as usize]) == 0) {
            self.joined.push(None);
            return Vec::new();
        }
        let [first, second] = [a, b].map(|end| self.paths[end as usize]);
        if first.other_end == b && first.vertices as usize <= self.longest {
            return self.objections([a, b]);
        }

        add_link(&mut self.links, [a, b]);
        self.joined.push(Some([first, second]));
        let vertices = first.vertices + second.vertices;
        self.paths[first.other_end as usize] = Path { other_end: second.other_end, vertices };
        self.paths[second.other_end as usize] = Path { other_end: first.other_end, vertices };
        Vec::new()
    }

    fn unset(&mut self, variable: usize) {
        let Some(joined) = self.joined.pop().expect("the edge was taken") else { return };
        let edge = self.edges[variable];
        self.unlink(edge);
        for (end, path) in edge.into_iter().zip(joined) {
            self.paths[path.other_end as usize] = Path { other_end: end, ..path };
        }
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
