//! A block as a bitboard, and its borders.
//!
//! An index has a digit in base 4 for each small disc, with the smallest lowest. So discs 0 to 2
//! pick one of the 64 bits of a word, and discs 3 to 5 pick one of the 64 words.
//!
//! On a border each disc has only two pegs to choose from. A *choice* has a bit for each disc,
//! which is set if it is on the higher peg. So discs 0 to 2 pick one of the 8 bits of a byte, and
//! discs 3 to 5 pick one of the border's 8 bytes.

use crate::common::quad::Quad;

/// With six, a border has 2^6 positions and fills exactly one word.
pub const SMALL_DISCS: usize = 6;

/// The positions in a block.
pub const POSITIONS: usize = 1 << (2 * SMALL_DISCS);

/// The pairs of pegs, lower peg first. Elsewhere a pair is mostly named by its place in this list.
pub const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];

/// For each pair, a set of positions that have all small discs on it, with a bit for each choice.
pub type Borders = [u64; PAIRS.len()];

/// All the positions on a border.
pub const WHOLE_BORDER: u64 = u64::MAX;

/// A set of positions with one key, with a bit for each index. It starts on a cache line.
#[derive(Clone)]
#[repr(align(64))]
pub struct Block(pub [u64; POSITIONS / 64]);

/// The place of two different pegs in [`PAIRS`].
pub const fn pair_index(a: usize, b: usize) -> usize {
    // The sums are 1, 2, 3 for the pairs with peg 0, and 3, 4, 5 for the others.
    if a == 0 || b == 0 { a + b - 1 } else { a + b }
}

/// The two pegs that are not in a pair. [`PAIRS`] has them as far from its other end.
#[inline(always)]
pub const fn other_pegs(pair: usize) -> [usize; 2] {
    PAIRS[PAIRS.len() - 1 - pair]
}

/// The digits of three discs on a pair of pegs, as a number below 64: a bit for discs 0 to 2, or a
/// word for discs 3 to 5. On the pair {1, 3}, the choice 110 gives 331 in base 4.
#[inline(always)]
pub const fn index_on_pair([low, high]: [usize; 2], choice: usize) -> usize {
    let all_on_low = 0b01_01_01 * low;
    // The same three ones and zeros, read in base 4.
    let bits_as_digits = (choice & 1) + 2 * (choice & 2) + 4 * (choice & 4);
    all_on_low + (high - low) * bits_as_digits
}

impl Block {
    pub const EMPTY: Self = Self([0; POSITIONS / 64]);
    pub const FULL: Self = Self([u64::MAX; POSITIONS / 64]);

    pub fn only(index: usize) -> Self {
        let mut block = Self::EMPTY;
        block.0[index / 64] = 1 << (index % 64);
        block
    }

    /// Four words that differ only in the peg of disc 3.
    #[inline(always)]
    pub fn quad(&self, number: usize) -> Quad {
        Quad::new(self.0.as_chunks().0[number])
    }

    #[inline(always)]
    pub fn quads_mut(&mut self) -> &mut [[u64; 4]] {
        self.0.as_chunks_mut().0
    }

    /// The least index in both blocks.
    #[inline(always)]
    pub fn first_common(&self, other: &Self) -> Option<usize> {
        let common_words = || self.0.iter().zip(&other.0).map(|(a, b)| a & b);
        // There is nearly always none, and a pass without branches is the quickest way to see that.
        if common_words().fold(0, |any, word| any | word) == 0 {
            return None;
        }
        let (word, at) = common_words().zip(0..).find(|&(word, _)| word != 0)?;
        Some(64 * at + word.trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn borders(&self) -> Borders {
        // With each pair as a constant, so are all its shifts and masks.
        [
            self.border::<0>(),
            self.border::<1>(),
            self.border::<2>(),
            self.border::<3>(),
            self.border::<4>(),
            self.border::<5>(),
        ]
    }

    /// Eight words have discs 3 to 5 on the pair, and each gives one byte.
    #[inline(always)]
    fn border<const PAIR: usize>(&self) -> u64 {
        let mut border = 0;
        for choice in 0..8 {
            let word = self.0[index_on_pair(PAIRS[PAIR], choice)];
            border |= gather::<PAIR>(word) << (8 * choice);
        }
        border
    }
}

/// Packs the eight bits of a word that have discs 0 to 2 on the pair into a byte.
///
/// Counted from the first, they lie at `step` times 0, 1, 4, 5, 16, 17, 20 and 21. Three rounds
/// close the gaps: single bits join into twos, twos into fours, and fours into the byte.
#[inline(always)]
fn gather<const PAIR: usize>(word: u64) -> u64 {
    let [low, high] = PAIRS[PAIR];
    let step = high - low;

    // The lowest bit of each group.
    let starts_of_fours = 1 | 1 << (16 * step);
    let starts_of_twos = (1 | 1 << (4 * step)) * starts_of_fours;
    let starts_of_singles = (1 | 1 << step) * starts_of_twos;

    let singles = word >> index_on_pair(PAIRS[PAIR], 0) & starts_of_singles;
    let twos = (singles | singles >> (step - 1)) & (0b11 * starts_of_twos);
    let fours = (twos | twos >> (4 * step - 2)) & (0b1111 * starts_of_fours);
    (fours | fours >> (16 * step - 4)) & 0xff
}
