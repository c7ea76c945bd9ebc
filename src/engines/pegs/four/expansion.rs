//! One shard's part of a layer: expand each block that may grow.
//!
//! The positions that messages bring to a block are its *arrivals*. To *expand* a block is to add
//! them and its small moves to it, and to send on the large moves from whatever is new.
//!
//! The work on bitboards is `#[inline(always)]`, so that it becomes part of `run_avx2` and is
//! compiled with its instructions.

use super::block::{Block, Borders, SMALL_DISCS};
use super::instructions::Instructions;
use super::large_moves::LargeMoves;
use super::small_moves::SmallMoves;
use super::table::BlockTable;
use crate::budget::{Meter, Stop};
use crate::engines::pegs::Peg;
use crate::engines::pegs::flood::Found;
use crate::engines::shards::{Outbox, Turn};

pub struct Expansion<'a> {
    pub small_moves: &'a SmallMoves,
    pub large_moves: &'a LargeMoves,
    /// In a bidirectional search, the other wave's table for the same keys.
    pub opposite: Option<&'a BlockTable>,
}

impl Expansion<'_> {
    pub fn run(
        &self,
        instructions: Instructions,
        turn: Turn<BlockTable>,
        meter: &mut Meter,
    ) -> Result<Found, Stop> {
        match instructions {
            Instructions::Portable => self.expand(turn, meter),
            // SAFETY: this variant is made only where the processor has AVX2 and POPCNT.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => unsafe { self.run_avx2(turn, meter) },
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,popcnt")]
    fn run_avx2(&self, turn: Turn<BlockTable>, meter: &mut Meter) -> Result<Found, Stop> {
        self.expand(turn, meter)
    }

    #[inline(always)]
    fn expand(&self, turn: Turn<BlockTable>, meter: &mut Meter) -> Result<Found, Stop> {
        let Turn { state: table, outbox, .. } = turn;
        let mut found = Found::default();
        let mut frontier = Block::EMPTY;
        table.grow_active_blocks(
            #[inline(always)]
            |key, reached, arrivals| {
                let growth = self.small_moves.grow(reached, arrivals, &mut frontier);
                meter.add_nodes(growth.count.into())?;
                found.positions += u64::from(growth.count) * self.large_moves.orbit_size(key);
                found.effort += 1;

                self.send_on(key, &frontier, arrivals, outbox);
                if let Some(index) = self.first_common(key, &frontier) {
                    found.meet_at(decode(key, index, self.large_moves.discs));
                }
                Ok(growth)
            },
        )?;
        Ok(found)
    }

    /// Makes the large discs' moves from a block's new positions. One that has just arrived over a
    /// border is left out, since its only move over that border leads back.
    #[inline(always)]
    fn send_on(&self, key: u64, frontier: &Block, arrivals: &Borders, outbox: &mut Outbox) {
        let borders = frontier.borders();
        let departures = std::array::from_fn(|pair| borders[pair] & !arrivals[pair]);
        self.large_moves.send(key, departures, outbox);
    }

    #[inline(always)]
    fn first_common(&self, key: u64, frontier: &Block) -> Option<usize> {
        frontier.first_common(self.opposite?.get(key)?)
    }
}

/// The position with a key and an index.
#[cold]
fn decode(key: u64, index: usize, large_discs: usize) -> Vec<Peg> {
    let digits = |number: u64, count| (0..count).map(move |disc| (number >> (2 * disc) & 3) as Peg);
    digits(index as u64, SMALL_DISCS).chain(digits(key, large_discs)).collect()
}
