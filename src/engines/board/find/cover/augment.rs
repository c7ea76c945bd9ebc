//! Gives a vertex of a partial cover one more link, along an augmenting path.
//!
//! Such a path joins two vertices that lack a link. Its edges are by turns unused (`---`) and links
//! (`===`). *Flipping* it exchanges the two kinds, so its ends gain a link and the rest lose none:
//!
//! ```text
//! s --- a === b --- t      becomes      s === a --- b === t
//! ```
//!
//! Think of the *lack* as moving: `s` takes a link to `a`, which drops its link to `b`, and now it
//! is `b` that lacks one. The search visits the vertices that the lack can move to.
//!
//! If it finds no path, then there is no cover: any cover would differ from the present links by
//! such a path. In a bipartite graph whatever it finds can be flipped. With odd cycles it may find
//! only walks that use an edge twice. To tell whether there is a true path too would take the
//! blossom algorithm for general matching, so that is left undecided.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::Cover;
use crate::budget::{Meter, Stop};
use crate::engines::board::graph::{NONE, Vertex};

/// For a search that may drop any link.
pub const NO_LINK: [Vertex; 2] = [NONE; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Augmentation {
    Made,
    /// There is no augmenting path that leaves the kept link alone.
    Impossible,
    /// The steps ran out, or every walk that was found uses an edge twice.
    Undecided,
}

/// How far a search goes, and in which order. A step looks at one edge.
pub struct Strategy<'a> {
    pub most_steps: usize,
    /// A link that must stay.
    pub kept: [Vertex; 2],
    /// A vertex's priority, lowest first. It is given the vertex and the number of steps so far.
    pub rank: &'a mut dyn FnMut(Vertex, usize) -> u64,
}

/// The vertices that a search has reached. It serves search after search without being cleared.
pub struct SearchTree {
    /// The number of the present search, from 1.
    search: u32,
    /// Those of all searches so far.
    pub steps: u64,
    visits: Vec<Visit>,
    /// Those that are still to be looked at, by rank.
    queue: BinaryHeap<Reverse<(u64, Vertex)>>,
}

/// How the lack came to a vertex: `parent --- via === vertex`.
#[derive(Clone, Copy)]
struct Visit {
    /// The last search that came here.
    search: u32,
    parent: Vertex,
    via: Vertex,
}

impl SearchTree {
    pub fn new(vertices: usize) -> Self {
        let unvisited = Visit { search: 0, parent: NONE, via: NONE };
        Self { search: 0, steps: 0, visits: vec![unvisited; vertices], queue: BinaryHeap::new() }
    }

    #[inline]
    fn begin(&mut self, source: Vertex) {
        self.search += 1;
        self.queue.clear();
        self.reach(source, NONE, NONE, 0);
    }

    #[inline]
    fn has_reached(&self, vertex: Vertex) -> bool {
        self.visits[vertex as usize].search == self.search
    }

    #[inline]
    fn reach(&mut self, vertex: Vertex, parent: Vertex, via: Vertex, rank: u64) {
        self.visits[vertex as usize] = Visit { search: self.search, parent, via };
        self.queue.push(Reverse((rank, vertex)));
    }
}

impl Cover<'_> {
    /// Gives `source` one more link, or changes nothing.
    pub(super) fn augment(
        &mut self,
        source: Vertex,
        mut strategy: Strategy,
        meter: &mut Meter,
    ) -> Result<Augmentation, Stop> {
        debug_assert!(self.missing_links(source) > 0);
        let mut steps = 0;
        let mut failure = Augmentation::Impossible;
        self.tree.begin(source);

        while let Some(Reverse((_, vertex))) = self.tree.queue.pop() {
            meter.poll()?;
            self.tree.steps += self.graph.degree(vertex) as u64;
            for &next in self.graph.neighbours(vertex) {
                steps += 1;
                if steps > strategy.most_steps {
                    return Ok(Augmentation::Undecided);
                }
                if self.is_linked(vertex, next) {
                    continue;
                }

                // A path that ends where it began gives the source two links, so it must lack both.
                let can_end_here = self.missing_links(next) > usize::from(next == source);
                if can_end_here {
                    if self.flip(source, [vertex, next]) {
                        return Ok(Augmentation::Made);
                    }
                    failure = Augmentation::Undecided;
                }
                self.pass_lack_on(vertex, next, steps, &mut strategy);
            }
        }
        Ok(failure)
    }

    /// Reaches the vertices that `via` could drop, to make room for a link to `parent`.
    #[inline]
    fn pass_lack_on(&mut self, parent: Vertex, via: Vertex, steps: usize, strategy: &mut Strategy) {
        for dropped in self.links[via as usize] {
            let is_kept = strategy.kept == [via, dropped] || strategy.kept == [dropped, via];
            if dropped != NONE && !is_kept && !self.tree.has_reached(dropped) {
                self.tree.reach(dropped, parent, via, (strategy.rank)(dropped, steps));
            }
        }
    }

    /// Flips the walk from the source that ends with the edge `last`. Gives false, and changes
    /// nothing, if it uses an edge twice.
    fn flip(&mut self, source: Vertex, last: [Vertex; 2]) -> bool {
        let mut added = vec![last];
        let mut dropped = Vec::new();
        let mut vertex = last[0];
        while vertex != source {
            debug_assert!(self.tree.has_reached(vertex));
            let Visit { parent, via, .. } = self.tree.visits[vertex as usize];
            dropped.push([via, vertex]);
            added.push([parent, via]);
            vertex = parent;
        }

        let edges = added.iter().chain(&dropped).map(|&[a, b]| (a.min(b), a.max(b)));
        let has_repeat = edges.sorted_unstable().tuple_windows().any(|(one, next)| one == next);
        if !has_repeat {
            self.exchange(&dropped, &added);
        }
        !has_repeat
    }
}
