//! The moves of the small discs, made for a whole block at once.
//!
//! A move changes one digit of the index, so it carries each bit of the bitboard to another place.
//!
//! - Discs 0 to 2 pick the bit within a word. Going up by `n` pegs, disc `d` adds `n * 4^d` to the
//!   index: a *shift* of each word.
//! - Discs 3 to 5 pick the word. Going from peg `a` to peg `b` xors their digit with `a ^ b`: a
//!   *swap* of whole words.
//!
//! Each shift and swap has a mask with the positions at which it ends a legal move. One step of the
//! search is the union of all the shifted and swapped copies of the block, each under its mask.

use itertools::iproduct;

use super::block::{Block, Borders, PAIRS, POSITIONS, SMALL_DISCS, index_on_pair};
use crate::common::quad::Quad;
use crate::engines::pegs::Peg;
use crate::engines::pegs::rules::Routes;

/// The discs whose digits pick the bit within a word.
const DISCS_IN_WORD: usize = 3;

pub struct SmallMoves {
    /// For discs 0 to 2, and for 1 to 3 pegs of distance: the masks for going up and going down.
    /// They are alike for all words, since no disc cares about larger ones.
    shift_masks: [[[u64; 2]; 3]; 3],
    /// For discs 3 to 5, and for each xor of two pegs from 1 to 3.
    swap_masks: [[Block; 3]; 3],
    /// [`scatter`] as a table, for each pair and each value of a byte.
    scattered: [[u64; 256]; 6],
}

/// What one layer has done to a block.
pub struct Growth {
    /// The number of new positions.
    pub count: u32,
    pub is_full: bool,
}

impl SmallMoves {
    pub fn new(routes: &Routes) -> Self {
        let mut shift_masks = [[[0; 2]; 3]; 3];
        let mut swap_masks = [const { [Block::EMPTY; 3] }; 3];

        // For each position, each last move that could have led to it. No route leads from a peg to
        // itself, so `from` and `to` differ below.
        for (index, disc, from) in iproduct!(0..POSITIONS, 0..SMALL_DISCS, 0..4) {
            let peg_of = |disc: usize| index >> (2 * disc) & 3;
            let to = peg_of(disc);
            let is_out_of_the_way = |smaller| peg_of(smaller) != from && peg_of(smaller) != to;
            if !routes.allows(from as Peg, to as Peg) || !(0..disc).all(is_out_of_the_way) {
                continue;
            }
            let mask = if disc < DISCS_IN_WORD {
                &mut shift_masks[disc][from.abs_diff(to) - 1][usize::from(to < from)]
            } else {
                &mut swap_masks[disc - DISCS_IN_WORD][(from ^ to) - 1].0[index / 64]
            };
            *mask |= 1 << (index % 64);
        }

        let scattered = PAIRS.map(|pair| std::array::from_fn(|byte| scatter(pair, byte as u64)));
        Self { shift_masks, swap_masks, scattered }
    }

    /// Adds a layer to `reached`: the arrivals, and all that is one small move away. The positions
    /// that are new are left in `frontier`.
    ///
    /// It moves from all reached positions, not only from the last layer. That takes the same time,
    /// finds the same new positions, and saves storing a second bitboard.
    #[inline(always)]
    pub fn grow(&self, reached: &mut Block, arrivals: &Borders, frontier: &mut Block) -> Growth {
        for (quad, successors) in frontier.quads_mut().iter_mut().enumerate() {
            let all = self.successors::<1>(reached, quad)
                | self.successors::<2>(reached, quad)
                | self.successors::<3>(reached, quad);
            *successors = all.words();
        }
        self.add_arrivals(arrivals, frontier);
        merge(reached, frontier)
    }

    /// The positions in one quad that a small move leads to from anywhere in the block, if it makes
    /// this `CHANGE` to a digit: a xor for the swaps, and a distance for the shifts.
    #[inline(always)]
    fn successors<const CHANGE: usize>(&self, block: &Block, quad: usize) -> Quad {
        // Disc 3 picks the lane, and discs 4 and 5 are the two digits of the quad's number.
        let own = block.quad(quad);
        let [masks_3, masks_4, masks_5] = &self.swap_masks;
        let swaps = (own.swapped::<CHANGE>() & masks_3[CHANGE - 1].quad(quad))
            | (block.quad(quad ^ CHANGE) & masks_4[CHANGE - 1].quad(quad))
            | (block.quad(quad ^ (4 * CHANGE)) & masks_5[CHANGE - 1].quad(quad));

        swaps
            | self.shifts(own, 0, CHANGE)
            | self.shifts(own, 1, CHANGE)
            | self.shifts(own, 2, CHANGE)
    }

    /// Where a disc within the word can go, up or down by so many pegs.
    #[inline(always)]
    fn shifts(&self, quad: Quad, disc: usize, distance: usize) -> Quad {
        let [up, down] = self.shift_masks[disc][distance - 1];
        let shift = (distance as u32) << (2 * disc);
        (quad << shift & Quad::splat(up)) | (quad >> shift & Quad::splat(down))
    }

    /// Sets the bits of the positions on these borders. It is the inverse of [`Block::borders`].
    #[inline(always)]
    fn add_arrivals(&self, arrivals: &Borders, block: &mut Block) {
        for ((&border, &pair), scattered) in arrivals.iter().zip(&PAIRS).zip(&self.scattered) {
            if border != 0 {
                for (choice, byte) in border.to_le_bytes().into_iter().enumerate() {
                    block.0[index_on_pair(pair, choice)] |= scattered[usize::from(byte)];
                }
            }
        }
    }
}

/// The positions in one byte of a border, as bits of their word. It undoes `block::gather`.
fn scatter(pair: [usize; 2], byte: u64) -> u64 {
    (0..8).map(|choice| (byte >> choice & 1) << index_on_pair(pair, choice)).sum()
}

/// Adds the candidates to `reached`, and keeps only the new ones among them.
#[inline(always)]
fn merge(reached: &mut Block, candidates: &mut Block) -> Growth {
    let mut count = 0;
    let mut in_all_words = u64::MAX;
    for (reached, candidates) in reached.0.iter_mut().zip(&mut candidates.0) {
        let new = *candidates & !*reached;
        *reached |= *candidates;
        *candidates = new;
        count += u64::from(new.count_ones());
        in_all_words &= *reached;
    }
    Growth { count: count as u32, is_full: in_all_words == u64::MAX }
}
