//! Which ring of a cover each vertex is on.
//!
//! The rings are traced once, and each vertex is labelled. Later merges only unite labels.

use crate::common::union_find::UnionFind;
use crate::engines::board::find::cover::Cover;
use crate::engines::board::find::links::follow;
use crate::engines::board::graph::{NONE, Vertex};

/// A ring's number, which is below [`Rings::label_count`].
pub type Ring = usize;

pub struct Rings {
    /// The ring that each vertex was on when they were traced.
    labels: Vec<u32>,
    label_count: usize,
    /// Those rings, as they have merged since.
    merged: UnionFind,
}

impl Rings {
    /// Traces them. Those through the cover's anchors, which only a focus has, count as one.
    pub fn of(cover: &Cover) -> Self {
        debug_assert!(cover.is_whole());
        let links = &cover.links[..];
        let mut labels = vec![NONE; links.len()];
        let mut lengths = Vec::new();

        for start in 0..links.len() {
            if labels[start] != NONE {
                continue;
            }
            let mut length = 0;
            for vertex in follow(links, start as Vertex, links[start][0]) {
                labels[vertex as usize] = lengths.len() as u32;
                length += 1;
            }
            lengths.push(length);
        }

        let label_count = lengths.len();
        let mut rings = Self { labels, label_count, merged: UnionFind::with_sizes(lengths) };
        for pair in cover.anchors.windows(2) {
            let [first, second] = [pair[0], pair[1]].map(|anchor| rings.ring_of(anchor));
            rings.unite(first, second);
        }
        rings
    }

    pub fn count(&self) -> usize {
        self.merged.set_count()
    }

    pub fn label_count(&self) -> usize {
        self.label_count
    }

    #[inline]
    pub fn ring_of(&mut self, vertex: Vertex) -> Ring {
        self.merged.root(self.labels[vertex as usize] as usize)
    }

    /// Notes that two rings have been merged.
    pub fn unite(&mut self, first: Ring, second: Ring) {
        self.merged.unite(first, second);
    }

    /// The vertices of each ring, as they were traced.
    pub fn members(&self) -> Vec<Vec<Vertex>> {
        let mut members = vec![Vec::new(); self.label_count];
        for (&label, vertex) in self.labels.iter().zip(0..) {
            members[label as usize].push(vertex);
        }
        members
    }

    /// The vertices of all rings but the longest.
    pub fn stray_vertices(&mut self) -> Vec<Vertex> {
        let longest = self.merged.largest();
        let vertices = 0..self.labels.len() as Vertex;
        vertices.filter(|&vertex| Some(self.ring_of(vertex)) != longest).collect()
    }
}
