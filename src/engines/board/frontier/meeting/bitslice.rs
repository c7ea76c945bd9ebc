//! Tests one pairing against a whole block of others at once, by bit slicing.
//!
//! Each pairing of the block has a *lane*: one bit position in a vector. A *matrix* holds, for any
//! two ends, the lanes in which they are mates. So one `&` or `|` answers a question for all lanes.
//! The question here is in which lanes the tested pairing closes a *short* cycle, one that misses
//! some end. It is answered in two stages.
//!
//! **Contraction** takes one tested pair a~b out of the problem. Where the lane has a~b too, that
//! is a short cycle. Elsewhere it has some c~a and b~d, and those three paths become one path c~d.
//! That gives the matrix of the next *level*, with two ends fewer. Tested pairings that begin with
//! the same pairs share these matrices, so they are sorted, and only the levels from the first
//! difference on are redone.
//!
//! **The last five pairs** are tested directly. If they make more than one cycle, the smallest has
//! only one or two of them, and there are few such cycles to look for.
//!
//! The weights are sliced too: *bit plane* k has the lanes whose weight has bit k set. The weight
//! of a set of lanes then takes one population count for each plane.

use std::ops::{BitAnd, BitOr};

use smallvec::{SmallVec, smallvec};

use super::pair_lists::{End, PairLists};
use crate::common::quad::Quad;
use crate::engines::board::frontier::group::{Group, Limb};
use crate::engines::board::frontier::pattern::MOST_SLOTS;

/// The most pairs that are tested directly. Six could make two cycles of three pairs each.
const DIRECT_PAIRS: usize = 5;

/// Enough for the number of any end.
const END_BITS: u32 = MOST_SLOTS.ilog2();

const LANES_PER_WORD: usize = u64::BITS as usize;

/// A set of lanes.
type Lanes<const WORDS: usize> = [u64; WORDS];

/// It is symmetric. The odd length of a row keeps the rows apart in the cache. Its indexes are
/// taken modulo `MOST_SLOTS`, which changes nothing and spares the bounds checks.
pub type Matrix<const WORDS: usize> = [[Lanes<WORDS>; MOST_SLOTS + 1]; MOST_SLOTS];

/// One limb of every lane's weight.
#[derive(Clone)]
struct BitPlanes<const WORDS: usize> {
    /// The planes from this one on are empty.
    depth: usize,
    planes: [Lanes<WORDS>; Limb::BITS as usize],
}

/// The planes of each limb.
type SlicedWeights<const WORDS: usize> = SmallVec<[BitPlanes<WORDS>; 2]>;

/// Some states of the sliced group, one for each lane.
pub struct Block<'a> {
    pub group: Group<'a>,
    pub states: &'a [u32],
}

/// How many pairs of each tested pairing are contracted.
#[inline(always)]
pub fn contracted_pairs(ends: usize) -> usize {
    (ends / 2).saturating_sub(DIRECT_PAIRS)
}

/// The first pairs of a list as a number, the very first in the highest place. It has only their
/// upper ends, since a lower end follows from the pairs before it.
#[inline]
pub fn prefix_key(list: &[End], pairs: usize) -> u64 {
    (0..pairs).fold(0, |key, pair| key << END_BITS | u64::from(list[2 * pair + 1]))
}

/// How many pairs two keys have from their first difference on.
#[inline(always)]
fn pairs_from_difference(first: u64, second: u64) -> usize {
    (u64::BITS - (first ^ second).leading_zeros()).div_ceil(END_BITS) as usize
}

impl Block<'_> {
    /// Adds to `sums`, so many `times`, the product of the weights wherever a tested state and a
    /// lane make one cycle. The tested states have their [`prefix_key`], and `matrices` is scratch.
    #[inline(always)]
    pub fn add_cycles<const WORDS: usize>(
        &self,
        tested: &PairLists,
        times: u32,
        matrices: &mut Vec<Matrix<WORDS>>,
        sums: &mut [u128],
    ) {
        // Level n has the matrix after n contractions, and the lanes that those have ruled out.
        let contracted = contracted_pairs(tested.ends);
        let mut ruled_out = [[0; WORDS]; MOST_SLOTS / 2];
        while matrices.len() <= contracted {
            matrices.push([[[0; WORDS]; MOST_SLOTS + 1]; MOST_SLOTS]);
        }

        let empty = BitPlanes { depth: 0, planes: [[0; WORDS]; Limb::BITS as usize] };
        let mut weights: SlicedWeights<WORDS> = smallvec![empty; self.group.limbs];
        self.slice(tested.ends, &mut matrices[0], &mut weights);

        let mut previous_key = None;
        for &(key, state) in &tested.order {
            let list = tested.list(state);
            let stale = match previous_key.replace(key) {
                Some(previous) => pairs_from_difference(previous, key),
                None => contracted,
            };
            for level in contracted - stale..contracted {
                let (lower, higher) = matrices.split_at_mut(level + 1);
                let short = contract(&lower[level], &mut higher[0], &list[2 * level..]);
                ruled_out[level + 1] = or(ruled_out[level], short);
            }

            let short = short_cycles(&matrices[contracted], &list[2 * contracted..]);
            let short = or(ruled_out[contracted], short);
            add_products(&weights, short, tested.weight(state), times, sums);
        }
    }

    /// Enters each state into its lane of the matrix and of the weights, which start empty.
    #[inline(always)]
    fn slice<const WORDS: usize>(
        &self,
        ends: usize,
        matrix: &mut Matrix<WORDS>,
        weights: &mut [BitPlanes<WORDS>],
    ) {
        debug_assert!(self.states.len() <= WORDS * LANES_PER_WORD);
        for row in &mut matrix[..ends] {
            row[..ends].fill([0; WORDS]);
        }

        for (lane, &state) in self.states.iter().enumerate() {
            // The remainder changes nothing, and spares the bounds checks.
            let word = lane / LANES_PER_WORD % WORDS;
            let bit = 1 << (lane % LANES_PER_WORD);
            for (&mate, end) in self.group.mates_of(state as usize)[..ends].iter().zip(0..) {
                mates_mut(matrix, end, mate)[word] |= bit;
            }
            for (planes, &limb) in weights.iter_mut().zip(self.group.weight(state as usize)) {
                planes.enter(limb, word, bit);
            }
        }
    }
}

/// Contracts the first pair of the list, and fills `new` for the ends of the others. Gives the
/// lanes in which that pair closes a cycle.
#[inline(always)]
fn contract<const WORDS: usize>(
    old: &Matrix<WORDS>,
    new: &mut Matrix<WORDS>,
    list: &[End],
) -> Lanes<WORDS> {
    for (index, &c) in list.iter().enumerate().skip(2) {
        for &d in &list[index + 1..] {
            let lanes = or(mates(old, c, d), bridges(old, [list[0], list[1]], [c, d]));
            *mates_mut(new, c, d) = lanes;
            *mates_mut(new, d, c) = lanes;
        }
    }
    mates(old, list[0], list[1])
}

/// The lanes with which the last few pairs make more than one cycle.
#[inline(always)]
fn short_cycles<const WORDS: usize>(matrix: &Matrix<WORDS>, list: &[End]) -> Lanes<WORDS> {
    debug_assert!((1..=DIRECT_PAIRS).contains(&(list.len() / 2)));
    match list.len() / 2 {
        1 => [0; WORDS],
        2 => short_cycles_among::<WORDS, 2>(matrix, list),
        3 => short_cycles_among::<WORDS, 3>(matrix, list),
        4 => short_cycles_among::<WORDS, 4>(matrix, list),
        _ => short_cycles_among::<WORDS, DIRECT_PAIRS>(matrix, list),
    }
}

/// The same for a constant number of pairs, so that the loops unroll.
#[inline(always)]
fn short_cycles_among<const WORDS: usize, const PAIRS: usize>(
    matrix: &Matrix<WORDS>,
    list: &[End],
) -> Lanes<WORDS> {
    let pairs = &list.as_chunks::<2>().0[..PAIRS];
    let mut short = [0; WORDS];

    for first in 0..PAIRS {
        short = or(short, mates(matrix, pairs[first][0], pairs[first][1]));

        // That finds cycles of one pair. Without one, five pairs can split only as 2 + 3, and four
        // only as 2 + 2, where it is enough to look for the cycle that has pair 0.
        if PAIRS == DIRECT_PAIRS || (PAIRS == 4 && first == 0) {
            for second in first + 1..PAIRS {
                short = or(short, bridges(matrix, pairs[first], pairs[second]));
            }
        }
    }
    short
}

/// Adds the tested weight, so many `times`, multiplied by the weight of all lanes but the `short`.
#[inline(always)]
fn add_products<const WORDS: usize>(
    sliced: &[BitPlanes<WORDS>],
    short: Lanes<WORDS>,
    tested: &[Limb],
    times: u32,
    sums: &mut [u128],
) {
    for (place, planes) in sliced.iter().enumerate() {
        let weight = planes.sum_except(short);
        for (sum, &limb) in sums[place..].iter_mut().zip(tested) {
            *sum += u128::from(weight * u64::from(times)) * u128::from(limb);
        }
    }
}

impl<const WORDS: usize> BitPlanes<WORDS> {
    /// Gives the limb to the lane that is this bit of this word.
    #[inline(always)]
    fn enter(&mut self, limb: Limb, word: usize, bit: u64) {
        self.depth = self.depth.max((Limb::BITS - limb.leading_zeros()) as usize);
        for (place, plane) in self.planes[..self.depth].iter_mut().enumerate() {
            plane[word] |= u64::from(limb >> place & 1) * bit;
        }
    }

    /// The sum of the limbs of all other lanes, by Horner's rule. Unused lanes hold 0.
    #[inline(always)]
    fn sum_except(&self, lanes: Lanes<WORDS>) -> u64 {
        // A sum for each word lets them stay in one vector until the end.
        let mut sums = [0; WORDS];
        for plane in self.planes[..self.depth].iter().rev() {
            for word in 0..WORDS {
                sums[word] = 2 * sums[word] + u64::from((plane[word] & !lanes[word]).count_ones());
            }
        }
        sums.into_iter().sum()
    }
}

/// The lanes with a~b.
#[inline(always)]
fn mates<const WORDS: usize>(matrix: &Matrix<WORDS>, a: End, b: End) -> Lanes<WORDS> {
    matrix[usize::from(a) % MOST_SLOTS][usize::from(b) % MOST_SLOTS]
}

#[inline(always)]
fn mates_mut<const WORDS: usize>(matrix: &mut Matrix<WORDS>, a: End, b: End) -> &mut Lanes<WORDS> {
    &mut matrix[usize::from(a) % MOST_SLOTS][usize::from(b) % MOST_SLOTS]
}

/// The lanes with a~c and b~d, or with a~d and b~c.
#[inline(always)]
fn bridges<const WORDS: usize>(
    matrix: &Matrix<WORDS>,
    [a, b]: [End; 2],
    [c, d]: [End; 2],
) -> Lanes<WORDS> {
    let straight = and(mates(matrix, a, c), mates(matrix, b, d));
    let crossed = and(mates(matrix, a, d), mates(matrix, b, c));
    or(straight, crossed)
}

#[inline(always)]
fn and<const WORDS: usize>(a: Lanes<WORDS>, b: Lanes<WORDS>) -> Lanes<WORDS> {
    combined(a, b, Quad::bitand, u64::bitand)
}

#[inline(always)]
fn or<const WORDS: usize>(a: Lanes<WORDS>, b: Lanes<WORDS>) -> Lanes<WORDS> {
    combined(a, b, Quad::bitor, u64::bitor)
}

/// Four words at a time, as far as they go.
#[inline(always)]
fn combined<const WORDS: usize>(
    mut a: Lanes<WORDS>,
    b: Lanes<WORDS>,
    of_quads: impl Fn(Quad, Quad) -> Quad,
    of_words: impl Fn(u64, u64) -> u64,
) -> Lanes<WORDS> {
    let (quads, words) = a.as_chunks_mut();
    let (other_quads, other_words) = b.as_chunks();
    for (quad, &other) in quads.iter_mut().zip(other_quads) {
        *quad = of_quads(Quad::new(*quad), Quad::new(other)).words();
    }
    for (word, &other) in words.iter_mut().zip(other_words) {
        *word = of_words(*word, other);
    }
    a
}
