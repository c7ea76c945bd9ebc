//! Proof and disproof numbers.

use serde::{Deserialize, Serialize};

use crate::engines::spots::forecast::Forecast;
use crate::engines::spots::nimber::{Heap, MAX_NIMBER};

/// The work that is thought to be left to settle a couple.
///
/// In the classic search these count the leaves that are still to be settled. Here they start from
/// forecasts and are weighted, so they are floats. They are never negative.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProofNumbers {
    /// To show that it is won.
    pub proof: f32,
    /// To show that it is lost, times the [`doubt`] that it is.
    pub disproof: f32,
}

/// How an open couple stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    pub numbers: ProofNumbers,
    /// That it is lost.
    pub chance: f32,
}

/// A disproof sums the proofs of all options. With this weight on them, a first look at an option
/// seldom makes it seem much dearer than was forecast, so the search stays with it.
const FRESH_PROOF_WEIGHT: f32 = 0.37;

/// How much dearer a disproof counts, since it may fail: the chance to the power of -3/4.
#[inline]
pub fn doubt(chance: f32) -> f32 {
    const LEAST_CHANCE: f32 = 1e-4;
    let root = (chance + LEAST_CHANCE).sqrt();
    1.0 / (root * root.sqrt())
}

impl ProofNumbers {
    /// As thresholds, these are never passed.
    pub const INFINITE: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };

    /// Numbers are capped here, so that their sums stay finite.
    const CEILING: f32 = 1e30;

    /// Adds the same work to both.
    #[inline]
    pub fn plus(self, work: f32) -> Self {
        Self { proof: self.proof + work, disproof: self.disproof + work }
    }

    /// Whether either number has come up to its threshold.
    #[inline]
    pub fn reach(self, thresholds: Self) -> bool {
        self.proof >= thresholds.proof || self.disproof >= thresholds.disproof
    }

    #[inline]
    pub fn capped(self) -> Self {
        Self { proof: self.proof.min(Self::CEILING), disproof: self.disproof.min(Self::CEILING) }
    }
}

// One word holds a prospect and its heap, so that no thread sees half of an update. Stores hold
// these words too.
//
//     proof (22 bits) | disproof (22 bits) | chance (14 bits) | heap (6 bits)
//
// Each float gives up its sign bit and its lowest bits.
const HEAP_BITS: u32 = 6;
const CHANCE_BITS: u32 = 14;
const NUMBER_BITS: u32 = 22;
const DISPROOF_SHIFT: u32 = HEAP_BITS + CHANCE_BITS;
const PROOF_SHIFT: u32 = DISPROOF_SHIFT + NUMBER_BITS;
const UNSIGNED_FLOAT_BITS: u32 = 31;

impl Prospect {
    /// That of a couple which has not been searched.
    #[inline]
    pub fn fresh(forecast: &Forecast, heap: Heap, chance: f32) -> Self {
        let proof = forecast.won_work(heap) * FRESH_PROOF_WEIGHT;
        let disproof = forecast.lost_work(heap) * doubt(chance);
        Self { numbers: ProofNumbers { proof, disproof }, chance }
    }

    #[inline]
    pub fn pack(self, heap: Heap) -> u64 {
        let Self { numbers: ProofNumbers { proof, disproof }, chance } = self;
        debug_assert!(proof >= 0.0 && disproof >= 0.0 && chance >= 0.0 && heap <= MAX_NIMBER);

        let cut =
            |float: f32, bits: u32| u64::from(float.to_bits() >> (UNSIGNED_FLOAT_BITS - bits));
        cut(proof, NUMBER_BITS) << PROOF_SHIFT
            | cut(disproof, NUMBER_BITS) << DISPROOF_SHIFT
            | cut(chance, CHANCE_BITS) << HEAP_BITS
            | u64::from(heap)
    }

    /// The heap and its prospect. `None` if the word is still 0.
    #[inline]
    pub fn unpack(word: u64) -> Option<(Heap, Self)> {
        let field = |shift: u32, bits: u32| (word >> shift) as u32 & ((1 << bits) - 1);
        let float =
            |shift, bits| f32::from_bits(field(shift, bits) << (UNSIGNED_FLOAT_BITS - bits));

        let numbers = ProofNumbers {
            proof: float(PROOF_SHIFT, NUMBER_BITS),
            disproof: float(DISPROOF_SHIFT, NUMBER_BITS),
        };
        let chance = float(HEAP_BITS, CHANCE_BITS);
        (word != 0).then_some((field(0, HEAP_BITS) as Heap, Self { numbers, chance }))
    }
}
