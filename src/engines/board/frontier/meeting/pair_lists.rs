//! A group's pairings, written out with the numbers that the other side has for their ends.
//!
//! The two sides keep a boundary vertex in different slots, and so rank it differently. Here a
//! pairing is the list of its pairs in the order of their lower ends: `0 3 1 2` for
//! 0~3 and 1~2.

use crate::engines::board::frontier::group::{Group, Limb};
use crate::engines::board::frontier::pairing::{Mates, Rank};
use crate::engines::board::frontier::pattern::{self, MOST_SLOTS, Slot};

/// The number of a path end.
pub type End = u8;

/// A sort key, and a state's index in its group.
type Keyed = (u64, u32);

#[derive(Default)]
pub struct PairLists {
    /// The states. Their keys are 0 until they are sorted.
    pub order: Vec<Keyed>,
    /// The length of one list.
    pub ends: usize,
    pub limbs: usize,
    /// The lists, one after another.
    pairs: Vec<End>,
    weights: Vec<Limb>,
}

impl PairLists {
    /// Replaces the contents. `slots` has the slot of each end.
    pub fn load(&mut self, group: Group, slots: &[Slot]) {
        debug_assert!(slots.len().is_multiple_of(2), "a path has two ends");
        let mut ranks = [0; MOST_SLOTS];
        let mut end_of_rank = [0; MOST_SLOTS];
        for (&slot, end) in slots.iter().zip(0..) {
            let rank = pattern::rank(group.pattern, slot);
            ranks[usize::from(end)] = rank;
            end_of_rank[usize::from(rank)] = end;
        }

        self.ends = slots.len();
        self.pairs.resize(group.len * slots.len(), 0);
        for (mates, list) in group.mates().zip(self.pairs.chunks_exact_mut(slots.len())) {
            write_list(&mates, &ranks, &end_of_rank, list);
        }

        self.limbs = group.limbs;
        self.weights.clear();
        self.weights.extend_from_slice(group.weights);

        self.order.clear();
        self.order.extend((0..group.len as u32).map(|state| (0, state)));
    }

    pub fn sort_by_key(&mut self, key: impl Fn(&Self, u32) -> u64) {
        for index in 0..self.order.len() {
            self.order[index].0 = key(self, self.order[index].1);
        }
        self.order.sort_unstable_by_key(|&(key, _)| key);
    }

    #[inline(always)]
    pub fn list(&self, state: u32) -> &[End] {
        &self.pairs[state as usize * self.ends..][..self.ends]
    }

    #[inline(always)]
    pub fn weight(&self, state: u32) -> &[Limb] {
        &self.weights[state as usize * self.limbs..][..self.limbs]
    }
}

#[inline(always)]
fn write_list(
    mates: &Mates,
    ranks: &[Rank; MOST_SLOTS],
    end_of_rank: &[End; MOST_SLOTS],
    list: &mut [End],
) {
    // A bit for each end that is not in the list yet.
    let mut unlisted = u32::MAX;
    for pair in list.as_chunks_mut().0 {
        let lower = unlisted.trailing_zeros() as End;
        let mate = mates[usize::from(ranks[usize::from(lower) % MOST_SLOTS]) % MOST_SLOTS];
        let upper = end_of_rank[usize::from(mate) % MOST_SLOTS];
        debug_assert!(lower < upper, "every end has another as its mate");

        *pair = [lower, upper];
        unlisted &= unlisted - 1;
        unlisted ^= 1 << upper;
    }
}
