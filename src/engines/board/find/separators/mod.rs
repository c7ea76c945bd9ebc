//! Looks for a few vertices that hold a graph together.
//!
//! A cycle falls into at most k paths when k vertices are taken out. So if the graph falls into
//! more *pieces* than that, it has no Hamiltonian cycle. And if two vertices leave two pieces, the
//! cycle runs through each from one vertex to the other: two smaller questions.
//!
//! Each try takes the least cut between two random places, by `flow`. `pieces` trims that cut, and
//! all cuts so far together, to the vertices that pay their way. A cut that parts large regions is
//! soon met, however the vertices are numbered, but finding none proves nothing.

mod flow;
pub mod pieces;

use std::sync::Arc;

use fastrand::Rng;

use super::race::{Balance, Turn};
use crate::budget::{Meter, Stop};
use crate::common::order::Order;
use crate::common::random::Draw;
use crate::engines::board::graph::{Graph, Vertex};
use crate::engines::sat::Effort;
use flow::least_cut;
use pieces::Pieces;

const MOST_TRIES: usize = 96;

/// What a try costs, for each vertex and each edge.
const EFFORT_PER_ITEM: Effort = 6;

/// A place is a ball of up to one vertex in so many.
const BALL_DIVISOR: usize = 16;

/// Two halves are worth their set-up if each has one vertex in so many, and this many at least.
const HALF_DIVISOR: usize = 100;
const SMALLEST_HALF: usize = 8;

pub enum Separation {
    /// Without these vertices there are too many pieces.
    TooManyPieces(Vec<Vertex>),
    /// Without the pair there are just these two, each in order.
    Halves { pair: [Vertex; 2], halves: [Vec<Vertex>; 2] },
}

pub struct Separators {
    graph: Arc<Graph>,
    /// The vertices that count. Any others have no edges.
    members: Vec<Vertex>,
    /// How many pieces there may be beyond one for each vertex taken out: 1 for a path, else 0.
    slack: usize,
    /// Those of all cuts so far.
    cut_vertices: Vec<Vertex>,
    tries: usize,
    random: Rng,
}

impl Separators {
    pub fn new(graph: Arc<Graph>, members: Vec<Vertex>, slack: usize, seed: u64) -> Self {
        let random = Rng::with_seed(seed);
        Self { graph, members, slack, cut_vertices: Vec::new(), tries: 0, random }
    }

    pub fn run(
        &mut self,
        balance: &mut Balance,
        meter: &mut Meter,
    ) -> Result<Turn<Separation>, Stop> {
        let effort = EFFORT_PER_ITEM * (self.graph.len() + self.graph.edge_count()) as Effort;
        while self.tries < MOST_TRIES {
            if !balance.affords(effort) {
                return Ok(Turn::Paused);
            }
            self.tries += 1;
            let found =
                if self.tries == 1 { self.try_degrees(meter)? } else { self.try_cut(meter)? };
            match found {
                Some(halves @ Separation::Halves { .. }) => return Ok(Turn::Noted(halves)),
                Some(pieces) => return Ok(Turn::Found(pieces)),
                None => {}
            }
        }
        Ok(Turn::Retired)
    }

    /// Takes all vertices out, and puts those with few edges back first.
    fn try_degrees(&self, meter: &mut Meter) -> Result<Option<Separation>, Stop> {
        let mut all = self.members.clone();
        all.order_by_key(|&vertex| self.graph.degree(vertex));
        self.too_many(Pieces::without(&self.graph, &self.members, all, meter)?, meter)
    }

    fn try_cut(&mut self, meter: &mut Meter) -> Result<Option<Separation>, Stop> {
        let size = 1 << self.random.u32(..=(self.members.len() / BALL_DIVISOR).max(1).ilog2());
        let centres = [(); 2].map(|()| self.members[self.random.index(self.members.len())]);
        let Some(cut) = least_cut(&self.graph, centres, size, meter)? else { return Ok(None) };

        let mut pieces = Pieces::without(&self.graph, &self.members, cut.clone(), meter)?;
        if let Ok(pair) = cut[..].try_into()
            && pieces.count() == 2
        {
            let halves = pieces.halves(&self.members);
            let smallest = SMALLEST_HALF.max(self.members.len() / HALF_DIVISOR);
            if halves.iter().all(|half| half.len() >= smallest) {
                return Ok(Some(Separation::Halves { pair, halves }));
            }
        }
        if let Some(separation) = self.too_many(pieces, meter)? {
            return Ok(Some(separation));
        }

        self.cut_vertices.retain(|vertex| !cut.contains(vertex));
        self.cut_vertices.extend(cut);
        let all = self.cut_vertices.clone();
        self.too_many(Pieces::without(&self.graph, &self.members, all, meter)?, meter)
    }

    fn too_many(&self, pieces: Pieces, meter: &mut Meter) -> Result<Option<Separation>, Stop> {
        Ok(pieces.trimmed_if_too_many(self.slack, meter)?.map(Separation::TooManyPieces))
    }
}
