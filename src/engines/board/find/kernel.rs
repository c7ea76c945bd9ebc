//! What is left to decide in a graph, once its *forced* edges are taken.
//!
//! A vertex with only two edges needs both. A vertex with two forced edges can use no other, and an
//! edge between the ends of a forced path would close a ring too early. Dropping such edges may
//! force more, and this goes on until nothing changes, in linear time.
//!
//! The vertices keep their numbers. One inside a forced path is *done*, and has no free edges.

use super::links::{Links, UNLINKED, add_link, missing};
use crate::budget::{Meter, Stop};
use crate::engines::board::graph::{Graph, Vertex};

/// With fewer vertices that are not done, a ring could have just two, so forcing stops here.
const FEWEST_OPEN: usize = 3;

pub struct Kernel {
    /// The edges that may or may not be in the cycle.
    pub free: Graph,
    pub forced: Vec<Links>,
    /// For each end of a forced path, its other end. A vertex on none is its own mate.
    pub mates: Vec<Vertex>,
    /// How many vertices are not done.
    pub open: usize,
}

struct Forcing<'a> {
    graph: &'a Graph,
    forced: Vec<Links>,
    mates: Vec<Vertex>,
    open: usize,
    free_degrees: Vec<usize>,
    /// The vertices that have lost a free edge since they were looked at.
    waiting: Vec<Vertex>,
}

impl Kernel {
    /// `None` if the forced edges leave some vertex with too few.
    pub fn of(graph: &Graph, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let mut forcing = Forcing::new(graph);
        while let Some(vertex) = forcing.waiting.pop() {
            meter.poll()?;
            let needed = missing(forcing.forced[vertex as usize]);
            if forcing.free_degrees[vertex as usize] < needed {
                return Ok(None);
            }
            if needed > 0 && forcing.free_degrees[vertex as usize] == needed {
                forcing.force_one(vertex);
            }
        }

        let free = graph.filtered(meter, |a, b| forcing.is_free(a, b))?;
        let Forcing { forced, mates, open, .. } = forcing;
        Ok(Some(Self { free, forced, mates, open }))
    }

    /// The graph with nothing forced, for where every step must be accounted for.
    pub fn untouched(graph: &Graph) -> Self {
        let Forcing { forced, mates, open, .. } = Forcing::new(graph);
        Self { free: graph.clone(), forced, mates, open }
    }

    /// How many of its free edges the vertex needs.
    pub fn needs(&self, vertex: Vertex) -> usize {
        missing(self.forced[vertex as usize])
    }

    pub fn is_forced(&self, a: Vertex, b: Vertex) -> bool {
        self.forced[a as usize].contains(&b)
    }

    /// The two ends of each forced path.
    pub fn paths(&self) -> impl Iterator<Item = [Vertex; 2]> {
        let ends = self.free.vertices().filter(|&vertex| self.needs(vertex) == 1);
        ends.map(|end| [end, self.mates[end as usize]]).filter(|[end, mate]| end < mate)
    }

    /// The graph that it was made from, without the edges that were dropped.
    pub fn remaining(&self, graph: &Graph, meter: &mut Meter) -> Result<Graph, Stop> {
        graph.filtered(meter, |a, b| self.is_forced(a, b) || self.free.has_edge(a, b))
    }

    /// The free edges, and one in place of each forced path.
    pub fn contracted(&self, meter: &mut Meter) -> Result<Graph, Stop> {
        let edges: Vec<[Vertex; 2]> = self.free.edges().chain(self.paths()).collect();
        Graph::from_edges(self.free.len(), &edges, meter)
    }

    /// The forced edges together with these free ones.
    pub fn links_with(&self, chosen: impl IntoIterator<Item = [Vertex; 2]>) -> Vec<Links> {
        let mut links = self.forced.clone();
        for edge in chosen {
            add_link(&mut links, edge);
        }
        links
    }
}

impl<'a> Forcing<'a> {
    fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            forced: vec![UNLINKED; graph.len()],
            mates: graph.vertices().collect(),
            open: graph.len(),
            free_degrees: graph.vertices().map(|vertex| graph.degree(vertex)).collect(),
            waiting: graph.vertices().collect(),
        }
    }

    /// For an edge of the graph. The ends of a forced edge are mates, unless one is done.
    fn is_free(&self, a: Vertex, b: Vertex) -> bool {
        !self.is_done(a) && !self.is_done(b) && self.mates[a as usize] != b
    }

    fn is_done(&self, vertex: Vertex) -> bool {
        missing(self.forced[vertex as usize]) == 0
    }

    fn free_neighbours(&self, vertex: Vertex) -> Vec<Vertex> {
        let neighbours = self.graph.neighbours(vertex).iter().copied();
        neighbours.filter(|&next| self.is_free(vertex, next)).collect()
    }

    /// Forces a free edge of `a`, and drops those that this rules out.
    fn force_one(&mut self, a: Vertex) {
        let b = self.free_neighbours(a)[0];
        let is_filled = |&end: &Vertex| missing(self.forced[end as usize]) == 1;
        let filled: Vec<Vertex> = [a, b].into_iter().filter(is_filled).collect();
        if self.open < FEWEST_OPEN + filled.len() {
            return;
        }
        self.open -= filled.len();

        let [p, q] = [a, b].map(|end| self.mates[end as usize]);
        let mut dropped = vec![[a, b]];
        for end in filled {
            let others = self.free_neighbours(end).into_iter().filter(|&to| to != a && to != b);
            dropped.extend(others.map(|other| [end, other]));
        }
        if [p, q] != [a, b] && self.graph.has_edge(p, q) {
            dropped.push([p, q]);
        }

        for end in dropped.into_iter().flatten() {
            self.free_degrees[end as usize] -= 1;
            self.waiting.push(end);
        }
        add_link(&mut self.forced, [a, b]);
        self.mates[p as usize] = q;
        self.mates[q as usize] = p;
    }
}
