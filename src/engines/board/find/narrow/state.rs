//! What a cycle leaves on a frontier, and which such states others can stand for.
//!
//! Among states with the same degrees, only the pairing of the ends differs. A *cut* parts the ends
//! in two without parting a pair, so each pairing is a vector of bits: one for each way to part the
//! ends, set if it is a cut. Two pairings make a single cycle just if they have an odd number of
//! cuts in common. So if a pairing is the sum of some others, then whatever completes it completes
//! one of them, and it can be left out. Of the 105 pairings of 8 ends, at most 8 stay.
//!
//! This is the rank-based method of Bodlaender, Cygan, Kratsch and Nederlof (2015).

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A field for each slot: 0 for no edge, [`FULL`] for two, and else [`END`] plus the slot of the
/// path's other end.
pub type State = u128;
pub const FIELD_BITS: usize = 5;
pub const FULL: State = 1;
pub const END: State = 2;

/// A bit for each set of ends without the first.
type Cuts = u128;

/// Fewer ends have only one pairing, and more have too many cuts for a word.
const THINNED_ENDS: std::ops::RangeInclusive<u32> = 4..=8;

pub fn field(state: State, slot: usize) -> State {
    state >> (FIELD_BITS * slot) & ((1 << FIELD_BITS) - 1)
}

/// For the slots with one edge and those with two, the cuts of the states so far, in echelon form.
#[derive(Default)]
pub struct Representatives(FxHashMap<[u32; 2], SmallVec<[Cuts; 4]>>);

impl Representatives {
    /// False if the states so far can stand for this one.
    pub fn admits(&mut self, state: State) -> bool {
        let [mut ends, mut full] = [0_u32; 2];
        let used_slots = (State::BITS - state.leading_zeros()).div_ceil(FIELD_BITS as u32);
        for slot in 0..used_slots as usize {
            ends |= u32::from(field(state, slot) >= END) << slot;
            full |= u32::from(field(state, slot) == FULL) << slot;
        }
        if !THINNED_ENDS.contains(&ends.count_ones()) {
            return true;
        }

        let basis = self.0.entry([ends, full]).or_default();
        let rest = basis.iter().fold(cuts(state, ends), |rest, &known| rest.min(rest ^ known));
        if rest != 0 {
            basis.push(rest);
        }
        rest != 0
    }
}

fn cuts(state: State, ends: u32) -> Cuts {
    // The ends after the first are the bits of a set's number.
    let bit = |slot: u32| 1_u32 << ((ends & ((1 << slot) - 1)).count_ones() - 1);
    let mut cuts: Cuts = 1;
    for slot in (ends.trailing_zeros() + 1..u32::BITS - ends.leading_zeros())
        .filter(|at| ends >> at & 1 == 1)
    {
        let mate = (field(state, slot as usize) - END) as u32;
        if slot < mate {
            cuts |= cuts << (bit(slot) + bit(mate));
        }
    }
    cuts
}
