//! What some new edges do to the pairings of one group. It is worked out once for all of them.
//!
//! The new edges form paths of their own, through vertices that had no edge. Such a path may
//!
//! - lead from an old end to a new one, so that the end only gets another rank;
//! - have two new ends, which are mates in every state;
//! - or *merge* two old ends. Their mates become each other's, unless that closes a cycle.
//!
//! ```text
//! p ~~~ a --- b ~~~ q      becomes      p ~~~~~~~~~~~~~ q
//! ```
//!
//! Each of those is a look-up in a small table, which for a narrow pairing is one instruction.

use super::pairing::{MOST_NARROW_ENDS, Mates, Rank, pack_narrow, unpack_narrow};
use super::pattern::{self, DIGIT_BITS, MOST_SLOTS, Pattern, Slot, at_slot, rank};
use crate::common::shuffle::{Bytes, NOWHERE};

/// A merge takes an edge at least, and no source has more than those of all lazy steps.
pub const MOST_MERGES: usize = 6;

const IDENTITY: [u8; MOST_SLOTS] = {
    let mut places = [0; MOST_SLOTS];
    let mut place = 0;
    while place < MOST_SLOTS {
        places[place] = place as u8;
        place += 1;
    }
    places
};

/// For each place, that byte with all bits set.
const ONLY: [u128; MOST_NARROW_ENDS] = {
    let mut masks = [0; MOST_NARROW_ENDS];
    let mut place = 0;
    while place < MOST_NARROW_ENDS {
        masks[place] = 0xff << (8 * place);
        place += 1;
    }
    masks
};

/// The lowest bit of each byte.
const EACH_BYTE: u128 = u128::MAX / 0xff;

pub struct Rewiring {
    merges: [[Rank; 2]; MOST_MERGES],
    merge_count: usize,
    /// For each old end that is left, its new rank.
    new_ranks: Mates,
    /// For each new rank, the old one, or else [`NOWHERE`].
    old_ranks: Mates,
    /// For each new rank without an old one, its mate.
    new_mates: Mates,
}

/// The same for pairings that are narrow before and after, with just so many merges.
pub struct NarrowRewiring<B, const MERGES: usize> {
    merges: [Merge<B>; MERGES],
    new_ranks: B,
    old_ranks: B,
    new_mates: B,
}

#[derive(Clone, Copy)]
struct Merge<B> {
    /// Each of the two ends has the other. The rest are [`NOWHERE`].
    crossed: B,
    /// Each of the rest has itself, and the two have 0.
    others: B,
    /// The first end in every byte, and the second by itself.
    first: B,
    second: Rank,
}

impl Rewiring {
    /// The links take the source pattern to the target. `None` if they close a cycle by themselves.
    #[inline(always)]
    pub fn new(source: Pattern, target: Pattern, links: &[[Slot; 2]]) -> Option<Self> {
        // For each end of a path of the links, its other end. The remainders spare bounds checks.
        let mut far = IDENTITY;
        let place = |slot: u8| usize::from(slot) % MOST_SLOTS;
        for &[a, b] in links {
            let [p, q] = [far[place(a)], far[place(b)]];
            if p == b {
                return None;
            }
            far[place(p)] = q;
            far[place(q)] = p;
        }

        let [old, new] = [pattern::ends(source), pattern::ends(target)];
        let is_old = |slot: Slot| old & at_slot(1, slot) != 0;
        let mut rewiring = Self {
            merges: [[0; 2]; MOST_MERGES],
            merge_count: 0,
            new_ranks: [0; MOST_SLOTS],
            old_ranks: [NOWHERE; MOST_SLOTS],
            new_mates: [0; MOST_SLOTS],
        };

        for (slot, new_rank) in slots(new).zip(0..) {
            let origin = far[place(slot)];
            if is_old(origin) {
                rewiring.old_ranks[place(new_rank)] = rank(old, origin);
                rewiring.new_ranks[place(rank(old, origin))] = new_rank;
            } else {
                rewiring.new_mates[place(new_rank)] = rank(new, origin);
            }
        }
        for slot in slots(old & !new) {
            let other = far[place(slot)];
            if slot < other && is_old(other) {
                rewiring.merges[rewiring.merge_count] = [rank(old, slot), rank(old, other)];
                rewiring.merge_count += 1;
            }
        }
        Some(rewiring)
    }

    pub fn merge_count(&self) -> usize {
        self.merge_count
    }

    /// `None` if it closes a cycle.
    pub fn apply(&self, mut mates: Mates) -> Option<Mates> {
        for &[a, b] in &self.merges[..self.merge_count] {
            let [p, q] = [a, b].map(|end| mates[usize::from(end)]);
            if p == b {
                return None;
            }
            mates[usize::from(p)] = q;
            mates[usize::from(q)] = p;
        }
        Some(std::array::from_fn(|rank| match self.old_ranks[rank] {
            NOWHERE => self.new_mates[rank],
            old => self.new_ranks[usize::from(mates[usize::from(old)])],
        }))
    }

    #[inline(always)]
    pub fn narrow<B: Bytes, const MERGES: usize>(&self) -> NarrowRewiring<B, MERGES> {
        debug_assert_eq!(MERGES, self.merge_count);
        let front = |table: &Mates| u128::from_le_bytes(table.as_chunks().0[0]);
        let bytes = |whole: u128| B::from_words([whole as u64, (whole >> 64) as u64]);
        let all = |byte: u8| EACH_BYTE * u128::from(byte);

        let merges = std::array::from_fn(|index| {
            let [a, b] = self.merges[index];
            let [at_a, at_b] = [a, b].map(|end| ONLY[usize::from(end) % MOST_NARROW_ENDS]);
            let rest = !(at_a | at_b);
            Merge {
                crossed: bytes(at_a & all(b) | at_b & all(a) | rest & all(NOWHERE)),
                others: bytes(rest & front(&IDENTITY)),
                first: bytes(all(a)),
                second: b,
            }
        });
        NarrowRewiring {
            merges,
            new_ranks: bytes(front(&self.new_ranks)),
            old_ranks: bytes(front(&self.old_ranks)),
            new_mates: bytes(front(&self.new_mates)),
        }
    }
}

impl<B: Bytes, const MERGES: usize> NarrowRewiring<B, MERGES> {
    /// The new pairing, and whether it means nothing, since a cycle has closed. It is no `Option`,
    /// so that the caller need not branch.
    #[inline(always)]
    pub fn apply(&self, pairing: u64) -> (u64, bool) {
        let mut mates: B = unpack_narrow(pairing);
        let mut closes_cycle = false;
        for merge in &self.merges {
            closes_cycle |= mates.at(merge.first).words()[0] as Rank == merge.second;
            // Whoever had one of the two as its mate gets the mate of the other.
            mates = mates.at(merge.crossed).or(merge.others).at(mates);
        }
        (pack_narrow(self.new_ranks.at(mates).at(self.old_ranks).or(self.new_mates)), closes_cycle)
    }
}

/// Those that have their lowest bit set, in order.
#[inline(always)]
fn slots(mut ends: Pattern) -> impl Iterator<Item = Slot> {
    std::iter::from_fn(move || {
        let slot = (ends != 0).then(|| ends.trailing_zeros() as Slot / DIGIT_BITS)?;
        ends &= ends - 1;
        Some(slot)
    })
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use itertools::Itertools;

    use super::*;
    use crate::common::shuffle::Portable;
    use crate::engines::board::frontier::pairing::pack;

    /// Paths as pairs of slots.
    type Paths = Vec<[Slot; 2]>;

    fn pattern_of(paths: &Paths) -> Pattern {
        paths.iter().flatten().map(|&slot| at_slot(1, slot)).sum()
    }

    fn mates_of(paths: &Paths) -> Mates {
        let mut mates = [0; MOST_SLOTS];
        for [a, b] in paths.iter().map(|path| path.map(|slot| rank(pattern_of(paths), slot))) {
            (mates[usize::from(a)], mates[usize::from(b)]) = (b, a);
        }
        mates
    }

    /// `None` if a cycle closes.
    fn joined(mut paths: Paths, links: &Paths) -> Option<Paths> {
        for link in links {
            if paths.iter().any(|path| link.iter().all(|end| path.contains(end))) {
                return None;
            }
            let far = link.map(|end| match paths.iter().position(|path| path.contains(&end)) {
                Some(index) => paths.remove(index).into_iter().sum::<Slot>() - end,
                None => end,
            });
            paths.push(far);
        }
        Some(paths)
    }

    #[test]
    fn wide_and_narrow_pairings_agree_with_joining_paths() {
        let mut random = Rng::with_seed(1);
        for _ in 0..20_000 {
            let mut slots = (0..random.u8(4..=MOST_SLOTS as u8)).collect_vec();
            random.shuffle(&mut slots);
            let paths = slots.as_chunks().0[..random.usize(..=slots.len() / 2)].to_vec();

            let mut room = [slots.clone(), slots[2 * paths.len()..].to_vec()].concat();
            random.shuffle(&mut room);
            let links = room.as_chunks::<2>().0.iter().copied().filter(|[a, b]| a != b);
            let links = links.take(random.usize(..=2)).collect_vec();
            let ends = paths.iter().chain(&links).flatten();
            let target = ends.fold(0, |pattern, &slot| pattern ^ at_slot(1, slot));

            let expected = joined(paths.clone(), &links).as_ref().map(mates_of);
            let rewiring = Rewiring::new(pattern_of(&paths), target, &links);
            assert_eq!(rewiring.as_ref().and_then(|it| it.apply(mates_of(&paths))), expected);

            let most_ends = pattern_of(&paths).count_ones().max(target.count_ones()) as usize;
            let Some(rewiring) = rewiring.filter(|_| most_ends <= MOST_NARROW_ENDS) else {
                continue;
            };
            let [word] = pack(&mates_of(&paths));
            let (word, closes_cycle) = match rewiring.merge_count() {
                0 => rewiring.narrow::<Portable, 0>().apply(word),
                1 => rewiring.narrow::<Portable, 1>().apply(word),
                _ => rewiring.narrow::<Portable, 2>().apply(word),
            };
            assert_eq!((!closes_cycle).then_some([word]), expected.as_ref().map(pack));
        }
    }
}
