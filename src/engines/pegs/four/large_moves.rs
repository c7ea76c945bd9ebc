//! The moves of the large discs, which lead from block to block.
//!
//! Between two pegs there is one move at most: the smallest disc on either goes to the other. So
//! each border allows one move of a large disc at most, between the two pegs outside its pair. It
//! is the same move for the whole border, so one message carries all its positions.

use super::block::{Borders, PAIRS, other_pegs};
use super::symmetry::{self, Symmetry};
use crate::engines::pegs::Peg;
use crate::engines::pegs::rules::Routes;
use crate::engines::shards::Outbox;

/// The bits that a message needs to name one of the six pairs.
const PAIR_BITS: u32 = 3;

/// A key has two bits for each large disc, and shares a word with a pair.
pub const MOST_LARGE_DISCS: usize = (u64::BITS - PAIR_BITS) as usize / 2;

/// A block's shard does not depend on so many of the smallest large discs, if at least as many
/// others as [`FEWEST_SPREADING_DISCS`] are left. Each moves about twice as often as the next, so
/// nearly all messages stay within their shard.
const MOST_LOCAL_DISCS: usize = 3;
const FEWEST_SPREADING_DISCS: usize = 7;

pub const MESSAGE_BYTES: usize = 16;

/// Positions that arrive on one border of one block.
#[derive(Clone, Copy)]
pub struct Message {
    /// The block's key in the high bits, and the border's pair in the low ones.
    address: u64,
    /// The positions, with a bit for each.
    pub border: u64,
}

impl Message {
    #[inline(always)]
    fn new(key: u64, pair: usize, border: u64) -> Self {
        debug_assert!(key.leading_zeros() >= PAIR_BITS && pair < PAIRS.len());
        Self { address: key << PAIR_BITS | pair as u64, border }
    }

    #[inline(always)]
    pub fn pair(self) -> usize {
        (self.address & ((1 << PAIR_BITS) - 1)) as usize
    }

    #[inline(always)]
    pub fn key(self) -> u64 {
        self.address >> PAIR_BITS
    }

    #[inline(always)]
    pub fn read(bytes: [u8; MESSAGE_BYTES]) -> Self {
        let both = u128::from_le_bytes(bytes);
        Self { address: both as u64, border: (both >> u64::BITS) as u64 }
    }

    #[inline(always)]
    fn bytes(self) -> [u8; MESSAGE_BYTES] {
        (u128::from(self.border) << u64::BITS | u128::from(self.address)).to_le_bytes()
    }
}

pub struct LargeMoves {
    /// How many large discs there are.
    pub discs: usize,
    symmetry: Symmetry,
    /// The low bits of a key, which have no say in its shard.
    local_bits: usize,
    /// 11...1 in base 4: the low bit of each disc's digit. Times a peg, it is the key of a tower.
    ones: u64,
    /// For each two pegs, whether a disc may go from the first to the second.
    is_route: [[bool; 4]; 4],
}

impl LargeMoves {
    pub fn new(routes: &Routes, discs: usize, symmetry: Symmetry) -> Self {
        debug_assert!(discs <= MOST_LARGE_DISCS);
        let routes_from = |from| std::array::from_fn(|to| routes.allows(from as Peg, to as Peg));
        // 33...3 in base 4, divided by 3.
        let ones = ((1 << (2 * discs)) - 1) / 3;
        let local_bits = 2 * discs.saturating_sub(FEWEST_SPREADING_DISCS).min(MOST_LOCAL_DISCS);
        Self { discs, symmetry, local_bits, ones, is_route: std::array::from_fn(routes_from) }
    }

    /// What picks the shard of a block.
    #[inline(always)]
    pub fn shard_key(&self, key: u64) -> u64 {
        key >> self.local_bits
    }

    /// Makes the large move from each border of a block, and posts the positions that it leads to.
    #[inline(always)]
    pub fn send(&self, key: u64, borders: Borders, outbox: &mut Outbox) {
        for (pair, border) in borders.into_iter().enumerate() {
            if let Some(next_key) = self.key_after_move(key, pair)
                && border != 0
            {
                self.post(next_key, pair, border, outbox);
            }
        }
    }

    /// The key after the one move that is possible while the small discs are on this pair.
    #[inline(always)]
    pub fn key_after_move(&self, key: u64, pair: usize) -> Option<u64> {
        let [a, b] = other_pegs(pair);
        let on_a = self.discs_on(key, a);
        let on_either = on_a | self.discs_on(key, b);

        // The smallest disc is the lowest set bit, or 0 if both pegs are empty.
        let smallest = on_either & on_either.wrapping_neg();
        let is_route = if on_a & smallest != 0 { self.is_route[a][b] } else { self.is_route[b][a] };

        // A xor with `a ^ b` turns that disc's digit from either peg into the other.
        (smallest != 0 && is_route).then_some(key ^ (smallest * (a ^ b) as u64))
    }

    /// The low bit of each digit of the key that equals the peg.
    #[inline(always)]
    fn discs_on(&self, key: u64, peg: usize) -> u64 {
        let differences = key ^ (self.ones * peg as u64);
        !(differences | differences >> 1) & self.ones
    }

    /// Posts positions to their block, or under symmetry to the block that stands for it.
    #[inline(always)]
    pub fn post(&self, key: u64, pair: usize, border: u64, outbox: &mut Outbox) {
        if self.symmetry == Symmetry::None {
            return outbox.post(self.shard_key(key), &Message::new(key, pair, border).bytes());
        }
        let (canonical_key, mut permutations) = symmetry::canonical(key, self.ones);
        // One message for each set bit.
        while permutations != 0 {
            let permutation = permutations.trailing_zeros() as usize;
            let (pair, border) = symmetry::permute_border(permutation, pair, border);
            let message = Message::new(canonical_key, pair, border);
            outbox.post(self.shard_key(canonical_key), &message.bytes());
            permutations &= permutations - 1;
        }
    }

    /// How many blocks a stored one stands for.
    #[inline(always)]
    pub fn orbit_size(&self, key: u64) -> u64 {
        match self.symmetry {
            Symmetry::None => 1,
            Symmetry::OtherPegs => symmetry::orbit_size(key, self.ones),
        }
    }
}
