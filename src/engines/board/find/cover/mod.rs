//! Cycle covers, or 2-factors: two links at every vertex, in any number of rings.
//!
//! A Hamiltonian cycle is a cover with one ring. Without that last demand the problem is one of
//! matching, which is easy, and a graph with no cover has no tour.
//!
//! A cover that is being built or mended is *partial*: some vertices lack a link or two. `augment`
//! gives such a vertex one more, and `build` uses that to make a *whole* cover, where none lacks
//! any, from nothing.

mod augment;
mod build;

use fastrand::Rng;

use super::links::{Links, UNLINKED, add_link, missing, replace_link};
use crate::budget::{Meter, Stop};
use crate::common::random::Draw;
use crate::engines::board::graph::{Graph, NONE, Vertex};
use augment::{Augmentation, SearchTree, Strategy};
pub use build::{Covering, complete_cover, find_cover};

/// A search that mends a cover is breadth-first, but for a random delay of under so many steps at
/// each vertex. So forcing the same edge again may give another cover.
const MENDING_JITTER: usize = 24;

/// Every link is an edge of the graph, and both of its ends know of it.
pub struct Cover<'a> {
    pub graph: &'a Graph,
    pub links: Vec<Links>,
    /// Vertices whose rings count as one, since they are likely to be merged elsewhere. Only the
    /// cover of a focus has any: see `merge/focus`.
    pub anchors: Vec<Vertex>,
    tree: SearchTree,
}

impl<'a> Cover<'a> {
    pub fn new(graph: &'a Graph, links: Vec<Links>) -> Self {
        debug_assert_eq!(links.len(), graph.len());
        Self { graph, links, anchors: Vec::new(), tree: SearchTree::new(graph.len()) }
    }

    pub fn empty(graph: &'a Graph) -> Self {
        Self::new(graph, vec![UNLINKED; graph.len()])
    }

    /// Whether every vertex has two links, each of which is an edge and known to its other end.
    pub fn is_whole(&self) -> bool {
        self.graph.vertices().all(|vertex| {
            let [first, second] = self.links[vertex as usize];
            let is_sound =
                |other| self.graph.has_edge(vertex, other) && self.is_linked(other, vertex);
            first != second && is_sound(first) && is_sound(second)
        })
    }

    #[inline]
    pub fn is_linked(&self, a: Vertex, b: Vertex) -> bool {
        self.links[a as usize].contains(&b)
    }

    /// Makes the edge a link of a whole cover, and mends the cover within so many steps. If that
    /// fails, it has the same links as before.
    ///
    /// ```text
    /// c === a --- b === d    becomes    c     a === b     d
    /// ```
    ///
    /// Then only `c` and `d` lack a link, and mending is to flip an augmenting path between them.
    pub fn force(
        &mut self,
        [a, b]: [Vertex; 2],
        most_steps: usize,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.is_linked(a, b) {
            return Ok(());
        }
        let c = self.links[a as usize][random.index(2)];
        let d = self.links[b as usize][random.index(2)];
        self.exchange(&[[a, c], [b, d]], &[[a, b]]);

        let rank = &mut |_, steps| (steps + random.index(MENDING_JITTER)) as u64;
        let strategy = Strategy { most_steps, kept: [a, b], rank };
        if self.augment(d, strategy, meter)? != Augmentation::Made {
            self.exchange(&[[a, b]], &[[a, c], [b, d]]);
        }
        Ok(())
    }

    /// Drops some links, and then adds others.
    pub fn exchange(&mut self, dropped: &[[Vertex; 2]], added: &[[Vertex; 2]]) {
        for &[a, b] in dropped {
            replace_link(&mut self.links, a, b, NONE);
            replace_link(&mut self.links, b, a, NONE);
        }
        for &[a, b] in added {
            self.link(a, b);
        }
    }

    /// Both ends must lack a link.
    #[inline]
    pub fn link(&mut self, a: Vertex, b: Vertex) {
        debug_assert!(!self.is_linked(a, b));
        add_link(&mut self.links, [a, b]);
    }

    #[inline]
    fn missing_links(&self, vertex: Vertex) -> usize {
        missing(self.links[vertex as usize])
    }

    /// How many edges the searches for augmenting paths have looked at.
    pub fn search_steps(&self) -> u64 {
        self.tree.steps
    }
}
