//! Symmetry reduction.
//!
//! From a tower on peg 0, with all routes open, pegs 1 to 3 are alike. Permuting them changes no
//! position's distance. So of the up to six keys that differ only by such a permutation, which are
//! an *orbit*, the wave stores just the block of the least: the *canonical* key.
//!
//! Invariant: a stored block holds all the reached positions with its key, even those that are
//! images of each other. So where several permutations make a key canonical, a message goes out
//! once for each.
//!
//! For example, take a message for the pair {0, 1} and the key 30 in base 4, whose orbit is 10, 20,
//! 30. Two permutations take peg 3 to peg 1. One turns the pair into {0, 2}, and the other into
//! {0, 3}. So block 10 gets two messages.
//!
//! In this file, `ones` is the key with all large discs on peg 1.

use serde::{Deserialize, Serialize};

use super::block::{PAIRS, pair_index};

/// Which positions a search may treat as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symmetry {
    None,
    /// Those that differ by a permutation of pegs 1 to 3. It needs all routes, a tower on peg 0 as
    /// the start, and a target that treats those pegs alike.
    OtherPegs,
}

/// The permutations of pegs 1 to 3, each as the images of pegs 1 and 2. That is enough because each
/// is linear in a peg's two bits: 3 is `1 ^ 2`, and its image is the xor of theirs.
const PERMUTATIONS: [[usize; 2]; 6] = [[1, 2], [1, 3], [2, 1], [2, 3], [3, 1], [3, 2]];

/// What a permutation makes of a pair of pegs.
#[derive(Clone, Copy)]
struct PairImage {
    pair: usize,
    /// The lower peg becomes the higher one.
    is_swapped: bool,
}

/// For each permutation and each pair.
const PAIR_IMAGES: [[PairImage; 6]; 6] = {
    let mut images = [[PairImage { pair: 0, is_swapped: false }; 6]; 6];
    let mut entry = 0;
    while entry < 6 * 6 {
        let permutation = entry / 6;
        let pair = entry % 6;
        let a = permute_peg(PERMUTATIONS[permutation], PAIRS[pair][0]);
        let b = permute_peg(PERMUTATIONS[permutation], PAIRS[pair][1]);
        images[permutation][pair] = PairImage { pair: pair_index(a, b), is_swapped: a > b };
        entry += 1;
    }
    images
};

const fn permute_peg([one, two]: [usize; 2], peg: usize) -> usize {
    // The low bit stands for peg 1, and the high bit for peg 2.
    ((peg & 1) * one) ^ ((peg >> 1) * two)
}

/// The canonical key of an orbit, and a bit for each permutation that takes `key` to it.
#[inline(always)]
pub fn canonical(key: u64, ones: u64) -> (u64, u32) {
    // This is `permute_peg` on all digits at once.
    let low_bits = key & ones;
    let high_bits = key >> 1 & ones;
    let images = PERMUTATIONS.map(|[one, two]| (low_bits * one as u64) ^ (high_bits * two as u64));

    let least = images.into_iter().fold(u64::MAX, u64::min);
    let permutations = (0..6).fold(0, |bits, nth| bits | u32::from(images[nth] == least) << nth);
    (least, permutations)
}

/// The image of a border, as its pair and its positions.
#[inline(always)]
pub fn permute_border(permutation: usize, pair: usize, border: u64) -> (usize, u64) {
    let PairImage { pair, is_swapped } = PAIR_IMAGES[permutation][pair];
    // Swapping the pegs flips all six bits of a position's number, so bit `n` becomes `63 - n`.
    (pair, if is_swapped { border.reverse_bits() } else { border })
}

/// The size of a canonical key's orbit, by whether it uses none, one or more of pegs 1 to 3.
#[inline(always)]
pub fn orbit_size(key: u64, ones: u64) -> u64 {
    if key == 0 {
        1
    } else if key & !ones == 0 {
        // A canonical key that uses just one of them uses peg 1.
        3
    } else {
        6
    }
}
