//! Breadth-first search on four pegs, 4,096 positions at a time.
//!
//! The puzzle is the Tower of Hanoi. A move takes a top disc to a peg that has no smaller one, and
//! the *routes* say from which peg to which it may go. A *tower* has all discs on one peg. Discs
//! are numbered from 0, smallest first.
//!
//! # Idea
//!
//! With discs of different sizes, a position is a peg for each disc: a number in base 4. Split the
//! discs into the six *small* ones and the *large* rest. The large discs' digits are the position's
//! *key*, and the small discs' digits its *index*. All 4^6 positions with one key form a *block*,
//! which is kept as a bitboard: one bit for each index.
//!
//! - A small disc never cares where the large ones lie. Its moves stay within the block and are
//!   alike in all blocks, so a few shifts and masks make them for all 4,096 positions at once.
//! - A large disc can move between two pegs only while all small discs are on the other *pair* of
//!   pegs. Those 2^6 positions are the block's *border* for that pair, and fit in one word. The
//!   move changes the key and keeps the index, so that word is sent to another block as a message.
//!
//! The search is a [flood](super::flood) of one wave or two. A wave stores a block only while it has
//! reached some of its positions but not all, so it needs far less than a bit for each position. Its
//! blocks are divided by key among *shards*, which share only those messages and so can work in
//! parallel.
//!
//! # Example
//!
//! The smallest disc is the lowest digit, so each number is its pegs read from right to left.
//!
//! ```text
//! disc   0 1 2 3 4 5 | 6 7        index = 222332 in base 4 = 2750: bit 62 of word 42
//! peg    2 3 3 2 2 2 | 0 1        key   =     10 in base 4 = 4
//! ```
//!
//! - Moving disc 0 to peg 3 adds 1 to the index, which is a shift of word 42 by one bit.
//! - The small discs are all on pegs 2 and 3, so the position lies on the border for that pair.
//!   There a disc has a binary digit, which is 1 on the higher peg: it is bit 000110 = 6. Disc 6
//!   may go from peg 0 to peg 1, which makes the key 5. The message is "block 5, {2, 3}, bit 6".
//!
//! # Invariant
//!
//! When a wave has depth `d`, its blocks hold exactly the positions within `d` moves of its start.
//! Any further position that one move of a large disc leads to is in a message that waits for the
//! next layer. So that layer is what the small moves and the messages add to the blocks.
//!
//! # Source
//!
//! Bidirectional search, and searching only to the middle of a tower's plan ([`Target::Cleared`]),
//! follow Korf and Felner (2007). The blocks and their messages are this project's own.
//!
//! # Files, from the top down
//!
//! | File | Job |
//! |---|---|
//! | `wave` | Where the waves begin, and which of them advances |
//! | `expansion` | One shard's part of a layer. This is the inner loop |
//! | `table` | The blocks that one shard owns |
//! | `large_moves` | From a block's borders to messages |
//! | `symmetry` | Symmetry reduction: from a tower, one block stands for up to six |
//! | `small_moves` | The shifts and masks |
//! | `block` | The bitboard and its borders |
//! | `instructions` | The choice between the portable and the AVX2 build of the inner loop |

mod block;
mod expansion;
mod instructions;
mod large_moves;
mod small_moves;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod wave;

use std::ops::RangeInclusive;

use super::Peg;
use super::flood::{BACKWARD, FORWARD, Flooded};
use super::rules::Routes;
use crate::budget::{Meter, Stop};
use crate::engines::shards::carry_out;
use block::SMALL_DISCS;
use instructions::Instructions;
use large_moves::MOST_LARGE_DISCS;
pub use symmetry::Symmetry;
pub use wave::{FourSearch, Target};

/// The numbers of discs that this engine takes. With fewer, `engines::search` is as quick, and more
/// do not fit a key.
pub const DISCS: RangeInclusive<usize> = SMALL_DISCS + 2..=SMALL_DISCS + MOST_LARGE_DISCS;

/// The searches under one set of routes. A position is the peg of each disc, smallest first.
pub struct Four {
    routes: Routes,
    instructions: Instructions,
}

/// A position on a shortest way.
pub struct Meeting {
    pub position: Vec<Peg>,
    pub from_start: u64,
    pub to_target: u64,
}

impl Meeting {
    pub fn distance(&self) -> u64 {
        self.from_start + self.to_target
    }
}

impl Four {
    pub fn new(routes: &Routes) -> Self {
        Self { routes: routes.clone(), instructions: Instructions::fastest() }
    }

    /// How many positions lie at each distance from the start.
    pub fn layers(
        &self,
        start: &[Peg],
        symmetry: Symmetry,
        meter: &Meter,
    ) -> Result<Vec<u64>, Stop> {
        Ok(self.flood(start, None, symmetry, meter)?.sizes)
    }

    /// A position on a shortest way to the target, or `None` if there is no way. The start must not
    /// be a target, and the meeting is never at the start.
    pub fn meet(
        &self,
        start: &[Peg],
        target: Target,
        symmetry: Symmetry,
        meter: &Meter,
    ) -> Result<Option<Meeting>, Stop> {
        let head_start = u64::from(matches!(target, Target::Cleared));
        let Flooded { waves, common, .. } = self.flood(start, Some(target), symmetry, meter)?;
        Ok(common.map(|position| Meeting {
            position,
            from_start: waves[FORWARD].depth,
            to_target: waves[BACKWARD].depth - head_start,
        }))
    }

    fn flood(
        &self,
        start: &[Peg],
        target: Option<Target>,
        symmetry: Symmetry,
        meter: &Meter,
    ) -> Result<Flooded, Stop> {
        debug_assert!(symmetry == Symmetry::None || start.iter().all(|&peg| peg == 0));
        let search = FourSearch {
            routes: self.routes.clone(),
            start: start.to_vec(),
            target,
            symmetry,
            instructions: self.instructions,
        };
        carry_out(&search, meter.budget())
    }
}
