//! The edges that a sweep decides, and the frontier of a set of them.

use std::ops::RangeInclusive;

use itertools::{EitherOrBoth, Itertools};

use crate::engines::board::graph::{Graph, Vertex};

/// The most vertices on a frontier, which is what a state has room for.
pub const MOST_WIDTH: usize = 25;

pub struct Edges {
    pub graph: Graph,
    /// As [`Graph::edges`] lists them.
    pub list: Vec<[Vertex; 2]>,
    pub is_forced: Vec<bool>,
    forced_degrees: Vec<u32>,
    /// How many vertices a cycle must visit. Any others have no edges.
    pub vertex_count: usize,
}

impl Edges {
    pub fn new(graph: Graph, vertex_count: usize, is_forced: impl Fn([Vertex; 2]) -> bool) -> Self {
        let list: Vec<[Vertex; 2]> = graph.edges().collect();
        let is_forced: Vec<bool> = list.iter().copied().map(is_forced).collect();

        let mut forced_degrees = vec![0; graph.len()];
        for (&edge, _) in list.iter().zip(&is_forced).filter(|&(_, &is_forced)| is_forced) {
            for end in edge {
                forced_degrees[end as usize] += 1;
            }
        }
        Self { graph, list, is_forced, forced_degrees, vertex_count }
    }

    /// The degrees within the set that the edges outside it can still make up to 2.
    pub fn degrees(&self, member: &Member) -> RangeInclusive<i64> {
        let outside = self.graph.degree(member.vertex) as i64 - i64::from(member.edges);
        let forced_outside = self.forced_degrees[member.vertex as usize] - member.forced;
        2 - outside..=2 - i64::from(forced_outside)
    }

    /// Whether the set has all edges of the vertex.
    pub fn is_behind(&self, member: &Member) -> bool {
        member.edges as usize == self.graph.degree(member.vertex)
    }
}

/// A vertex, and how many of its edges are in the set.
#[derive(Clone, Copy)]
pub struct Member {
    pub vertex: Vertex,
    pub edges: u32,
    pub forced: u32,
}

#[derive(Clone, Default)]
pub struct Frontier {
    /// In the order of their vertices. A member's index is its *slot*.
    pub members: Vec<Member>,
    /// How many vertices have left it, since all their edges are in the set.
    pub behind: usize,
}

impl Frontier {
    pub fn of_edge(edges: &Edges, index: usize) -> Self {
        let forced = u32::from(edges.is_forced[index]);
        let members = edges.list[index].map(|vertex| Member { vertex, edges: 1, forced });
        Self { members: members.into(), behind: 0 }
    }

    /// That of two sets together, before any vertex leaves it.
    pub fn union(&self, other: &Self) -> Self {
        let pairs =
            self.members.iter().merge_join_by(&other.members, |a, b| a.vertex.cmp(&b.vertex));
        let members = pairs.map(|pair| match pair {
            EitherOrBoth::Left(&only) | EitherOrBoth::Right(&only) => only,
            EitherOrBoth::Both(a, b) => {
                Member { vertex: a.vertex, edges: a.edges + b.edges, forced: a.forced + b.forced }
            }
        });
        Self { members: members.collect(), behind: self.behind + other.behind }
    }

    /// Lets the vertices leave that have no more edges.
    pub fn advanced(mut self, edges: &Edges) -> Self {
        let before = self.members.len();
        self.members.retain(|member| !edges.is_behind(member));
        self.behind += before - self.members.len();
        self
    }
}
