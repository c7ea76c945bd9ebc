//! The mates of the frontier's path ends, packed into words.
//!
//! All states of a group have their ends in the same slots, so an end is known by its *rank* among
//! them. A pairing of up to 16 ends is *narrow*: one word, with four bits for the mate of each. Any
//! other is *wide*, with a byte for each. Even on a wide frontier, few states have so many ends.

use super::pattern::{self, MOST_SLOTS, Pattern};
use crate::common::shuffle::Bytes;

/// The number of a path end.
pub type Rank = u8;

/// The mate of each end, and then zeros.
pub type Mates = [Rank; MOST_SLOTS];

pub const MOST_NARROW_ENDS: usize = 16;
pub const WIDE_WORDS: usize = MOST_SLOTS / size_of::<u64>();

/// The first eight ends have the low halves of a narrow pairing's bytes, and the others the high.
const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// Those of each pairing with this pattern.
#[inline(always)]
pub fn words_for(pattern: Pattern) -> usize {
    if pattern::ends(pattern).count_ones() as usize <= MOST_NARROW_ENDS { 1 } else { WIDE_WORDS }
}

#[inline(always)]
pub fn unpack_narrow<B: Bytes>(word: u64) -> B {
    B::from_words([word & LOW_HALVES, word >> 4 & LOW_HALVES])
}

#[inline(always)]
pub fn pack_narrow<B: Bytes>(mates: B) -> u64 {
    let [low, high] = mates.words();
    low | high << 4
}

#[inline(always)]
pub fn unpack(words: &[u64]) -> Mates {
    let narrow = [words[0] & LOW_HALVES, words[0] >> 4 & LOW_HALVES, 0, 0];
    let wide: [u64; WIDE_WORDS] = words.try_into().unwrap_or(narrow);
    let mut mates = [0; MOST_SLOTS];
    for (bytes, word) in mates.as_chunks_mut().0.iter_mut().zip(wide) {
        *bytes = word.to_le_bytes();
    }
    mates
}

pub fn pack<const WORDS: usize>(mates: &Mates) -> [u64; WORDS] {
    let word = |index: usize| u64::from_le_bytes(mates.as_chunks().0[index]);
    std::array::from_fn(|index| if WORDS == 1 { word(0) | word(1) << 4 } else { word(index) })
}
