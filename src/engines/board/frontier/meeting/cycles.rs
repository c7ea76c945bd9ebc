//! Counts the Hamiltonian cycles that two groups with complementary patterns make together.
//!
//! Take a pairing of each. From any end, follow a path of side 0 to its mate, from there a path of
//! side 1, and so on until you are back. The two make a Hamiltonian cycle if that visits every end.
//!
//! ```text
//! 0~1 2~3  with  0~3 1~2:   0 1 2 3 0         one cycle
//! 0~1 2~3  with  0~1 2~3:   0 1 0,  2 3 2     two short cycles
//! ```
//!
//! Every pairing must be tried with every other. To make that quick, the larger group is *sliced*
//! into blocks, and each pairing of the smaller one is *tested* against a whole block at once.

use dashu_int::UBig;
use smallvec::SmallVec;

use super::bitslice::{self, Block, Matrix};
use super::pair_lists::PairLists;
use crate::budget::{Meter, Stop};
use crate::engines::board::frontier::group::{Group, Limb};
use crate::engines::board::frontier::pattern::{MOST_SLOTS, Slot};

/// A block has a bit for each of its pairings. A wide one fills an AVX2 register.
const WIDE_WORDS: usize = 4;
const WIDE_BLOCK: usize = WIDE_WORDS * u64::BITS as usize;

/// A block of up to so many pairings needs just one word.
const NARROW_BLOCK: usize = u64::BITS as usize;

/// A running total over jobs, and the memory that they use in turn.
#[derive(Default)]
pub struct CycleCounter {
    tested: PairLists,
    /// The states of the sliced group, in the order of their lanes.
    lanes: Vec<u32>,
    narrow_matrices: Vec<Matrix<1>>,
    wide_matrices: Vec<Matrix<WIDE_WORDS>>,
    /// The total, as a sum for each limb. The carries are not passed on until it is taken.
    sums: Vec<u128>,
}

impl CycleCounter {
    /// Adds the cycles of the two groups, so many `times`. `ends` has each path end's slots on the
    /// two sides.
    pub fn add(
        &mut self,
        groups: [Group; 2],
        ends: impl Iterator<Item = [Slot; 2]>,
        times: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut ends: SmallVec<[[Slot; 2]; MOST_SLOTS]> = ends.collect();
        meter.add_nodes(groups.iter().map(|group| group.len as u64).sum())?;
        // Side 0 has retired a vertex and closed no cycle, so it has no state without ends.
        if ends.is_empty() || groups.iter().any(|group| group.len == 0) {
            return Ok(());
        }

        // The ends are numbered by their ranks in the sliced group, which is then read as it is.
        let larger = usize::from(groups[1].len > groups[0].len);
        let sliced = groups[larger];
        ends.sort_unstable_by_key(|slots| slots[larger]);
        let slots: SmallVec<[Slot; MOST_SLOTS]> =
            ends.iter().map(|slots| slots[1 - larger]).collect();
        self.tested.load(groups[1 - larger], &slots);

        self.sort(sliced);
        self.sums.resize(self.sums.len().max(self.tested.limbs + sliced.limbs), 0);

        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has the instructions that the function is compiled for.
            return unsafe { self.add_blocks_with_avx2(sliced, times, meter) };
        }
        self.add_blocks(sliced, times, meter)
    }

    /// Gives the total, and starts again from 0.
    pub fn take_total(&mut self) -> UBig {
        self.sums
            .drain(..)
            .rev()
            .fold(UBig::ZERO, |total, sum| (total << Limb::BITS as usize) + sum)
    }

    /// Puts both groups into the order that spares [`bitslice`] the most work.
    #[inline]
    fn sort(&mut self, sliced: Group) {
        // Tested pairings that begin alike share their contractions.
        let contracted = bitslice::contracted_pairs(self.tested.ends);
        if contracted > 0 {
            self.tested
                .sort_by_key(|lists, state| bitslice::prefix_key(lists.list(state), contracted));
        }

        // With weights of a like size together, most blocks have few bit planes.
        self.lanes.clear();
        self.lanes.extend(0..sliced.len as u32);
        if sliced.len > WIDE_BLOCK && sliced.limbs == 1 {
            self.lanes
                .sort_unstable_by_key(|&state| sliced.weights[state as usize].leading_zeros());
        }
    }

    /// The same code once more, which is why all that it calls is `#[inline(always)]`.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,popcnt")]
    fn add_blocks_with_avx2(
        &mut self,
        sliced: Group,
        times: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.add_blocks(sliced, times, meter)
    }

    #[inline(always)]
    fn add_blocks(&mut self, sliced: Group, times: u32, meter: &mut Meter) -> Result<(), Stop> {
        for states in self.lanes.chunks(WIDE_BLOCK) {
            meter.poll()?;
            let block = Block { group: sliced, states };
            if states.len() <= NARROW_BLOCK {
                block.add_cycles(&self.tested, times, &mut self.narrow_matrices, &mut self.sums);
            } else {
                block.add_cycles(&self.tested, times, &mut self.wide_matrices, &mut self.sums);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use itertools::iproduct;

    use super::*;
    use crate::budget::Budget;
    use crate::engines::board::frontier::pairing::{self, Mates};

    /// Random pairings, with weights of two limbs.
    struct Sample {
        ends: u8,
        mates: Vec<Mates>,
        pairings: Vec<u64>,
        weights: Vec<Limb>,
    }

    impl Sample {
        fn new(states: usize, ends: u8, random: &mut Rng) -> Self {
            let weights = (0..2 * states).map(|_| random.u32(..) >> random.u32(..32)).collect();
            let mut slots: Vec<Slot> = (0..ends).collect();
            let mut sample = Self { ends, mates: Vec::new(), pairings: Vec::new(), weights };
            for _ in 0..states {
                random.shuffle(&mut slots);
                let mut mates = [0; MOST_SLOTS];
                for &[a, b] in slots.as_chunks().0 {
                    (mates[usize::from(a)], mates[usize::from(b)]) = (b, a);
                }
                sample.mates.push(mates);
                match usize::from(ends) {
                    ..=pairing::MOST_NARROW_ENDS => {
                        sample.pairings.extend(pairing::pack::<1>(&mates))
                    }
                    _ => sample.pairings.extend(pairing::pack::<{ pairing::WIDE_WORDS }>(&mates)),
                }
            }
            sample
        }

        fn group(&self) -> Group<'_> {
            let pattern = (0..self.ends).map(|slot| 1 << (2 * slot)).sum();
            Group {
                pattern,
                len: self.mates.len(),
                pairings: &self.pairings,
                weights: &self.weights,
                limbs: 2,
            }
        }

        fn weight(&self, state: usize) -> UBig {
            UBig::from(self.weights[2 * state]) + (UBig::from(self.weights[2 * state + 1]) << 32)
        }
    }

    fn is_one_cycle(first: Mates, second: Mates, ends: u8) -> bool {
        let next = |&end: &Slot| {
            Some(second[usize::from(first[usize::from(end)])]).filter(|&end| end != 0)
        };
        std::iter::successors(Some(0), next).count() == usize::from(ends / 2)
    }

    #[test]
    fn both_kernels_agree_with_following_each_loop() {
        let mut random = Rng::with_seed(5);
        let meter = &mut Budget::default().meter();

        for ends in (2..=24).step_by(2) {
            let few = Sample::new(60, ends, &mut random);
            let many = Sample::new(300, ends, &mut random);
            let expected: UBig = iproduct!(0..60, 0..300)
                .filter(|&(a, b)| is_one_cycle(few.mates[a], many.mates[b], ends))
                .map(|(a, b)| few.weight(a) * many.weight(b))
                .sum();

            // Once with the best kernel that the processor has, and twice with the portable one.
            let mut counter = CycleCounter::default();
            let slots = (0..ends).map(|slot| [slot; 2]);
            counter.add([few.group(), many.group()], slots, 1, meter).unwrap();
            counter.add_blocks(many.group(), 2, meter).unwrap();
            assert_eq!(counter.take_total(), expected * 3u8, "{ends} ends");
        }
    }
}
