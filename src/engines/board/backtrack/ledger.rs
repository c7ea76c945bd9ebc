//! The moves that a search has settled on, and the cells that they cut off.
//!
//! A vertex with two links is full, and no longer a way into or out of its other neighbours.
//! An end of the tour has a link to nowhere.

use std::sync::Arc;

use crate::engines::board::graph::{Graph, NONE, Vertex};

const NOWHERE: Vertex = NONE - 1;

pub struct Ledger {
    graph: Arc<Graph>,
    links: Vec<[Vertex; 2]>,
    /// The links that each vertex has or could still get.
    ways: Vec<u32>,
    /// The vertices with under two ways.
    starved: usize,
    /// The vertex that got each link, for undoing.
    trail: Vec<Vertex>,
}

impl Ledger {
    pub fn new(graph: Arc<Graph>) -> Self {
        let ways: Vec<u32> = graph.vertices().map(|vertex| graph.degree(vertex) as u32).collect();
        let starved = ways.iter().filter(|&&ways| ways < 2).count();
        Self { links: vec![[NONE; 2]; graph.len()], graph, ways, starved, trail: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.trail.len()
    }

    pub fn ways(&self, vertex: Vertex) -> u32 {
        self.ways[vertex as usize]
    }

    pub fn starved(&self) -> usize {
        self.starved
    }

    /// Whether there was room.
    pub fn make_end(&mut self, vertex: Vertex) -> bool {
        !self.is_full(vertex) && {
            self.add(vertex, NOWHERE);
            true
        }
    }

    /// Whether the two are now linked.
    #[inline]
    pub fn join(&mut self, a: Vertex, b: Vertex) -> bool {
        self.links[a as usize].contains(&b)
            || (!self.is_full(a) && !self.is_full(b) && {
                self.add(a, b);
                self.add(b, a);
                true
            })
    }

    #[inline]
    pub fn undo_to(&mut self, length: usize) {
        while self.trail.len() > length
            && let Some(vertex) = self.trail.pop()
        {
            let is_full = self.is_full(vertex);
            if is_full {
                self.change_neighbours(vertex, 1);
            }
            if std::mem::replace(&mut self.links[vertex as usize][usize::from(is_full)], NONE)
                == NOWHERE
            {
                change(&mut self.ways[vertex as usize], -1, &mut self.starved);
            }
        }
    }

    fn is_full(&self, vertex: Vertex) -> bool {
        self.links[vertex as usize][1] != NONE
    }

    #[inline]
    fn add(&mut self, vertex: Vertex, other: Vertex) {
        let links = &mut self.links[vertex as usize];
        links[usize::from(links[0] != NONE)] = other;
        self.trail.push(vertex);
        if other == NOWHERE {
            change(&mut self.ways[vertex as usize], 1, &mut self.starved);
        }
        if self.is_full(vertex) {
            self.change_neighbours(vertex, -1);
        }
    }

    #[inline]
    fn change_neighbours(&mut self, vertex: Vertex, by: i32) {
        let [first, second] = self.links[vertex as usize];
        for &next in self.graph.neighbours(vertex) {
            change(
                &mut self.ways[next as usize],
                by * i32::from(next != first && next != second),
                &mut self.starved,
            );
        }
    }
}

#[inline(always)]
fn change(ways: &mut u32, by: i32, starved: &mut usize) {
    *starved -= usize::from(*ways < 2);
    *ways = ways.wrapping_add_signed(by);
    *starved += usize::from(*ways < 2);
}
