//! Local search with rotations, after Pósa (1976).
//!
//! A path grows at its head for as long as it can. When it is stuck, the head takes an edge to an
//! earlier vertex `w`, which gives up its edge to the next one, `x`. That is a *rotation*: the
//! path has the same vertices, and `x` as its head.
//!
//! ```text
//! tail ... w - x ... head      becomes      tail ... w - head ... x
//! ```
//!
//! Forced edges are never given up. The search suits graphs with many Hamiltonian cycles but few
//! short ones, where rings are hard to merge. It never proves that there is none.

use std::sync::Arc;

use fastrand::Rng;

use super::kernel::Kernel;
use super::links::{Links, of_ring};
use super::race::{Balance, Turn};
use crate::budget::{Meter, Stop};
use crate::common::random::Draw;
use crate::engines::board::graph::{NONE, Vertex};
use crate::engines::sat::Effort;

/// What a step costs, besides a unit for so many vertices that it moves or looks at.
const EFFORT_PER_STEP: Effort = 5;
const VERTICES_PER_EFFORT: usize = 9;

/// One step in so many turns the whole path round, so that the other end gets its chance.
const STEPS_PER_REVERSAL: usize = 32;

/// It starts afresh after so many steps for each vertex in which the path got no longer than ever.
const PATIENCE_PER_VERTEX: usize = 30;

pub struct Rotations {
    kernel: Arc<Kernel>,
    /// It has each forced path whole or not at all.
    path: Vec<Vertex>,
    /// Each vertex's index in the path, or `NONE`.
    places: Vec<u32>,
    longest: usize,
    steps_since_longest: usize,
    /// The vertices moved or looked at, since they were last paid for.
    touched: usize,
    random: Rng,
}

impl Rotations {
    pub fn new(kernel: Arc<Kernel>, seed: u64) -> Self {
        Self {
            path: Vec::new(),
            places: vec![NONE; kernel.free.len()],
            kernel,
            longest: 0,
            steps_since_longest: 0,
            touched: 0,
            random: Rng::with_seed(seed),
        }
    }

    pub fn run(
        &mut self,
        balance: &mut Balance,
        meter: &mut Meter,
    ) -> Result<Turn<Vec<Links>>, Stop> {
        let kernel = self.kernel.clone();
        while balance.left() > 0 {
            meter.tick()?;
            if self.path.len() == kernel.free.len()
                && kernel.free.has_edge(self.path[0], self.path[self.path.len() - 1])
            {
                return Ok(Turn::Found(of_ring(&self.path)));
            }
            self.step(&kernel);
            let touched = std::mem::take(&mut self.touched);
            balance.spend(EFFORT_PER_STEP + (touched / VERTICES_PER_EFFORT) as Effort);
        }
        Ok(Turn::Paused)
    }

    fn step(&mut self, kernel: &Kernel) {
        self.steps_since_longest += 1;
        if self.path.len() > self.longest {
            (self.longest, self.steps_since_longest) = (self.path.len(), 0);
        }
        let is_patient = self.steps_since_longest <= PATIENCE_PER_VERTEX * kernel.open;
        let Some(&head) = self.path.last().filter(|_| is_patient) else {
            return self.start(kernel);
        };

        if let Some(next) = self.tightest_neighbour(kernel, head) {
            self.extend(kernel, next);
        } else if self.random.index(STEPS_PER_REVERSAL) == 0 {
            self.reverse_from(0);
        } else if let Some(place) = self.pivot(kernel, head) {
            self.reverse_from(place + 1);
        } else {
            self.retreat(kernel);
        }
    }

    fn start(&mut self, kernel: &Kernel) {
        self.touched += self.places.len();
        self.places.fill(NONE);
        self.path.clear();
        (self.longest, self.steps_since_longest) = (0, 0);

        let open = kernel.free.vertices().filter(|&vertex| kernel.needs(vertex) > 0);
        let first = self.random.pick(open.collect::<Vec<Vertex>>());
        self.extend(kernel, first.expect("a kernel has open vertices"));
    }

    /// Of the neighbours that are not on the path, one with the fewest ways on: Warnsdorff's rule.
    fn tightest_neighbour(&mut self, kernel: &Kernel, head: Vertex) -> Option<Vertex> {
        let unvisited = |vertex: Vertex| {
            let neighbours = kernel.free.neighbours(vertex).iter().copied();
            neighbours.filter(|&next| self.places[next as usize] == NONE)
        };
        self.touched += kernel.free.degree(head);
        unvisited(head).min_by_key(|&next| {
            let exit = kernel.mates[next as usize];
            self.touched += kernel.free.degree(exit);
            (unvisited(exit).count(), self.random.u32(..))
        })
    }

    /// Appends the vertex, and the forced path that starts there.
    fn extend(&mut self, kernel: &Kernel, first: Vertex) {
        let mut next = Some(first);
        while let Some(vertex) = next {
            self.touched += VERTICES_PER_EFFORT;
            self.places[vertex as usize] = self.path.len() as u32;
            self.path.push(vertex);
            let is_new = |&link: &Vertex| link != NONE && self.places[link as usize] == NONE;
            next = kernel.forced[vertex as usize].into_iter().find(is_new);
        }
    }

    /// The place of a random neighbour that can give up its next edge. All are on the path.
    fn pivot(&mut self, kernel: &Kernel, head: Vertex) -> Option<usize> {
        self.touched += VERTICES_PER_EFFORT * kernel.free.degree(head) / 2;
        let places = kernel.free.neighbours(head).iter().map(|&w| self.places[w as usize] as usize);
        let can_rotate = |&place: &usize| {
            place + 2 < self.path.len() && !kernel.is_forced(self.path[place], self.path[place + 1])
        };
        places.filter(can_rotate).min_by_key(|_| self.random.u32(..))
    }

    fn reverse_from(&mut self, start: usize) {
        self.touched += self.path.len() - start;
        self.path[start..].reverse();
        for (&vertex, place) in self.path[start..].iter().zip(start as u32..) {
            self.places[vertex as usize] = place;
        }
    }

    /// Takes a random piece off the end, where no rotation is possible. Most pieces are short.
    fn retreat(&mut self, kernel: &Kernel) {
        let mut length = self.path.len().saturating_sub(1 << self.random.u32(1..).trailing_zeros());
        while length > 0 && kernel.is_forced(self.path[length - 1], self.path[length]) {
            length -= 1;
        }
        for vertex in self.path.drain(length..) {
            self.places[vertex as usize] = NONE;
        }
    }
}
