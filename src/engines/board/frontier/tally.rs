//! Gathers one group of states from others, adding the weights of equal pairings.
//!
//! The limbs of the weights are added in 64 bits, which has room for more terms than a group can
//! have, and the carries are passed on at the end. So nothing overflows.
//!
//! This is the hottest loop of counting, and that is why its hash table is written by hand. Whether
//! a pairing is new is a coin toss, which a processor cannot predict. A general table branches on
//! it, and this one does the same work either way.

use super::group::{Group, Limb};
use super::pairing::{self, WIDE_WORDS};
use super::pattern::{Pattern, Slot};
use super::rewiring::{MOST_MERGES, Rewiring};
use crate::common::hash::spread;
use crate::common::shuffle::{self, Bytes};

/// An empty bucket of the table. The entries count from 1.
const VACANT: u32 = 0;

/// The table has at least so many buckets for each state of the sources, so that most probes end at
/// the first.
const BUCKETS_PER_STATE: usize = 6;

/// A group, and the further edges that take it to the one that is gathered.
pub type Source<'a> = (Group<'a>, &'a [[Slot; 2]]);

/// It is kept only to use its memory again.
#[derive(Default)]
pub struct Tally {
    /// The entries are numbered `1..=len`. Entry 0 is a dummy, for a probe of a vacant bucket to
    /// compare with.
    len: usize,
    /// The words of each entry's pairing. It never shrinks, so it may be longer.
    pairings: Vec<u64>,
    /// `limbs` sums for each entry. Those past the last entry are 0.
    sums: Vec<u64>,
    limbs: usize,
    /// The entries' numbers, by open addressing with linear probing. Its length is a power of 2.
    table: Vec<u32>,
    /// The pairings of one source after its links, and the index of each in the source. Those that
    /// close a cycle are left out. They never shrink either.
    linked: Vec<u64>,
    origins: Vec<u32>,
    /// The weights of the finished group.
    weights: Vec<Limb>,
}

impl Tally {
    /// The group of a pattern, from sources whose weights have at most so many limbs.
    pub fn gather(&mut self, pattern: Pattern, sources: &[Source], limbs: usize) -> Group<'_> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: the processor has the instructions that the function is compiled for.
            return unsafe { self.gather_with_avx2(pattern, sources, limbs) };
        }
        self.gather_with::<shuffle::Portable>(pattern, sources, limbs)
    }

    /// The same code once more, which is why all that it calls is `#[inline(always)]`.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi2,popcnt")]
    fn gather_with_avx2(
        &mut self,
        pattern: Pattern,
        sources: &[Source],
        limbs: usize,
    ) -> Group<'_> {
        self.gather_with::<shuffle::x86::Ssse3>(pattern, sources, limbs)
    }

    #[inline(always)]
    fn gather_with<B: Bytes>(
        &mut self,
        pattern: Pattern,
        sources: &[Source],
        limbs: usize,
    ) -> Group<'_> {
        let words = pairing::words_for(pattern);
        self.make_room(sources.iter().map(|(group, _)| group.len).sum(), words, limbs);

        for (source, links) in sources {
            debug_assert!(source.limbs <= limbs);
            let Some(rewiring) = Rewiring::new(source.pattern, pattern, links) else { continue };
            if words == WIDE_WORDS {
                let count = self.link_plainly::<WIDE_WORDS>(source, &rewiring);
                self.insert::<WIDE_WORDS>(count, source.weights, limbs, source.limbs);
                continue;
            }

            // The constants give the common cases a copy of the loop each, with its limbs unrolled.
            let count = self.link::<B>(source, &rewiring);
            match (limbs, source.limbs) {
                (1, _) => self.insert::<1>(count, source.weights, 1, 1),
                (2, 2) => self.insert::<1>(count, source.weights, 2, 2),
                (own, given) => self.insert::<1>(count, source.weights, own, given),
            }
        }
        self.finish(pattern)
    }

    /// Forgets the last group, and makes room for one of up to so many states.
    #[inline(always)]
    fn make_room(&mut self, states: usize, words: usize, limbs: usize) {
        fn grow<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
            list.resize(list.len().max(length), T::default());
        }

        grow(&mut self.sums, (states + 1) * limbs);
        self.sums[..(self.len + 1) * self.limbs].fill(0);
        (self.len, self.limbs) = (0, limbs);

        grow(&mut self.pairings, (states + 1) * words);
        grow(&mut self.linked, states * words);
        grow(&mut self.origins, states);
        self.table.clear();
        self.table.resize((BUCKETS_PER_STATE * states).next_power_of_two(), VACANT);
    }

    /// Fills `linked` with narrow pairings, and gives their number.
    #[inline(always)]
    fn link<B: Bytes>(&mut self, source: &Group, rewiring: &Rewiring) -> usize {
        if pairing::words_for(source.pattern) == WIDE_WORDS {
            return self.link_plainly::<1>(source, rewiring);
        }
        match rewiring.merge_count() {
            0 => self.link_narrow::<B, 0>(source, rewiring),
            1 => self.link_narrow::<B, 1>(source, rewiring),
            2 => self.link_narrow::<B, 2>(source, rewiring),
            3 => self.link_narrow::<B, 3>(source, rewiring),
            4 => self.link_narrow::<B, 4>(source, rewiring),
            5 => self.link_narrow::<B, 5>(source, rewiring),
            _ => self.link_narrow::<B, MOST_MERGES>(source, rewiring),
        }
    }

    /// No branch depends on whether a cycle closes: such a pairing is overwritten by the next.
    #[inline(always)]
    fn link_narrow<B: Bytes, const MERGES: usize>(
        &mut self,
        source: &Group,
        rewiring: &Rewiring,
    ) -> usize {
        let rewiring = rewiring.narrow::<B, MERGES>();
        let linked = &mut self.linked[..source.len];
        let origins = &mut self.origins[..source.len];
        let mut count = 0;
        for (index, &pairing) in source.pairings.iter().enumerate() {
            let (pairing, closes_cycle) = rewiring.apply(pairing);
            linked[count] = pairing;
            origins[count] = index as u32;
            count += usize::from(!closes_cycle);
        }
        count
    }

    /// The same for any pairings, of which the new ones have so many words.
    fn link_plainly<const WORDS: usize>(&mut self, source: &Group, rewiring: &Rewiring) -> usize {
        let mut count = 0;
        for (mates, index) in source.mates().zip(0..) {
            if let Some(mates) = rewiring.apply(mates) {
                self.linked.as_chunks_mut::<WORDS>().0[count] = pairing::pack(&mates);
                self.origins[count] = index;
                count += 1;
            }
        }
        count
    }

    /// Enters `linked` with the source's weights. No branch depends on whether a pairing is new.
    #[inline(always)]
    fn insert<const WORDS: usize>(
        &mut self,
        count: usize,
        weights: &[Limb],
        own_limbs: usize,
        given_limbs: usize,
    ) {
        let table = &mut self.table[..];
        let pairings = self.pairings.as_chunks_mut::<WORDS>().0;
        let linked = &self.linked.as_chunks::<WORDS>().0[..count];
        let sums = &mut self.sums[..];
        let mut len = self.len;

        for (&pairing, &origin) in linked.iter().zip(&self.origins) {
            let bucket = probe(table, pairings, pairing);
            let is_new = table[bucket] == VACANT;
            len += usize::from(is_new);
            let entry = std::hint::select_unpredictable(is_new, len, table[bucket] as usize);
            table[bucket] = entry as u32;
            pairings[entry] = pairing;

            let weight = &weights[origin as usize * given_limbs..][..given_limbs];
            for (sum, &limb) in sums[entry * own_limbs..][..given_limbs].iter_mut().zip(weight) {
                *sum += u64::from(limb);
            }
        }
        self.len = len;
    }

    /// Turns the sums into weights, with one more limb if any of them needs it.
    #[inline(always)]
    fn finish(&mut self, pattern: Pattern) -> Group<'_> {
        let (len, words) = (self.len, pairing::words_for(pattern));
        let pairings = &self.pairings[words..][..len * words];
        let sums = &self.sums[self.limbs..][..self.len * self.limbs];
        self.weights.clear();

        // Most often nothing is carried at all.
        if self.limbs == 1 && sums.iter().fold(0, |bits, sum| bits | sum) <= u64::from(Limb::MAX) {
            self.weights.extend(sums.iter().map(|&sum| sum as Limb));
            return Group { pattern, len, pairings, weights: &self.weights, limbs: 1 };
        }

        let limbs = self.limbs + usize::from(sums.chunks_exact(self.limbs).any(carries_out));
        self.weights.resize(self.len * limbs, 0);
        for (weight, sum) in self.weights.chunks_exact_mut(limbs).zip(sums.chunks_exact(self.limbs))
        {
            write_with_carries(sum, weight);
        }
        Group { pattern, len, pairings, weights: &self.weights, limbs }
    }
}

/// The bucket that holds the pairing, or the vacant one where it belongs.
#[inline(always)]
fn probe<const WORDS: usize>(
    table: &[u32],
    pairings: &[[u64; WORDS]],
    pairing: [u64; WORDS],
) -> usize {
    debug_assert!(table.len().is_power_of_two());
    // The top bits of a product are its best.
    let hash = pairing.iter().fold(0, |hash: u64, word| spread(hash.rotate_left(29) ^ word));
    let mut bucket = ((u128::from(hash) * table.len() as u128) >> u64::BITS) as usize;
    let difference =
        |other: &[u64; WORDS]| (0..WORDS).fold(0, |bits, at| bits | (pairing[at] ^ other[at]));

    // One test for "neither vacant nor equal", so that both ways to stop take the same branch.
    while u64::from(table[bucket]).min(difference(&pairings[table[bucket] as usize])) != 0 {
        bucket = (bucket + 1) & (table.len() - 1);
    }
    bucket
}

/// Whether these sums of limbs make a number with one more limb.
#[inline]
fn carries_out(sums: &[u64]) -> bool {
    sums.iter().fold(0, |carry, sum| (carry + sum) >> Limb::BITS) > 0
}

#[inline]
fn write_with_carries(sums: &[u64], weight: &mut [Limb]) {
    let mut carry = 0;
    for (limb, sum) in weight.iter_mut().zip(sums.iter().chain([&0])) {
        *limb = (carry + sum) as Limb;
        carry = (carry + sum) >> Limb::BITS;
    }
    debug_assert_eq!(carry, 0, "the weight has too few limbs");
}
