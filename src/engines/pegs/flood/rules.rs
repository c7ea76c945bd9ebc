//! What a breadth-first search on shards needs to know of its positions.

use std::iter::Sum;

use serde::{Deserialize, Serialize};

use crate::budget::{Meter, Stop};
use crate::engines::shards::{Inbox, Turn};

/// One of the two waves, as an index.
pub type Side = usize;
pub const FORWARD: Side = 0;
pub const BACKWARD: Side = 1;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Wave {
    /// The frontier's distance from where the wave began.
    pub depth: u64,
    /// What the frontier took: an estimate of the next layer's cost.
    pub effort: u64,
}

/// What a shard adds to a layer, or the sum for many.
#[derive(Default, Serialize, Deserialize)]
pub struct Found {
    /// The new positions, with all that they stand for by symmetry.
    pub positions: u64,
    /// In units of a few hundred nanoseconds.
    pub effort: u64,
    /// The least of them that ends the search.
    pub common: Option<Vec<u8>>,
}

/// When a wave has depth `d`, its tables hold the positions within `d` moves that it still needs.
/// What the next layer needs from other shards is in messages that have been posted.
pub trait Flood: Sync {
    /// One shard's part of one wave.
    type Table: Default + Send;

    /// How many shards suit one process.
    fn shards(&self) -> usize;

    /// How many positions the forward wave is expected to reach, where that is known.
    fn positions(&self) -> Option<f64>;

    /// The wave that is to advance.
    fn next_side(&self, waves: &[Wave; 2]) -> Side;

    /// Makes a wave of depth 0.
    fn begin(&self, side: Side, turn: Turn<Self::Table>, meter: &mut Meter) -> Result<(), Stop>;

    /// Notes the messages' positions for the next layer.
    fn receive(&self, table: &mut Self::Table, inbox: Inbox, meter: &mut Meter)
    -> Result<(), Stop>;

    /// Makes that layer, which has this depth.
    fn grow(
        &self,
        side: Side,
        depth: u64,
        turn: Turn<Self::Table>,
        opposite: &Self::Table,
        meter: &mut Meter,
    ) -> Result<Found, Stop>;

    /// Hands `keep` the whole table, as entries of a checkpoint.
    fn save(
        &self,
        table: &Self::Table,
        keep: &mut dyn FnMut(&[u8]) -> Result<(), Stop>,
    ) -> Result<(), Stop>;

    /// The key of the shard that an entry belongs to.
    fn key_of(&self, entry: &[u8]) -> u64;

    fn load(&self, table: &mut Self::Table, entry: &[u8], meter: &Meter) -> Result<(), Stop>;
}

impl Found {
    /// Takes the position if it is the least so far.
    pub fn meet_at(&mut self, position: Vec<u8>) {
        self.common = self.common.take().into_iter().chain([position]).min();
    }
}

impl Sum for Found {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        for Self { positions, effort, common } in parts {
            total.positions += positions;
            total.effort += effort;
            if let Some(position) = common {
                total.meet_at(position);
            }
        }
        total
    }
}
