//! The states that have the same pattern.

use std::ops::Range;

use super::pairing::{self, Mates};
use super::pattern::Pattern;

/// A weight is a row of these digits, lowest first, and as many as it needs.
pub type Limb = u32;

#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub pattern: Pattern,
    pub len: usize,
    /// The words of each state's pairing.
    pub pairings: &'a [u64],
    /// `limbs` for each state.
    pub weights: &'a [Limb],
    pub limbs: usize,
}

impl Group<'_> {
    #[inline(always)]
    pub fn mates(&self) -> impl Iterator<Item = Mates> {
        self.pairings.chunks_exact(pairing::words_for(self.pattern)).map(pairing::unpack)
    }

    #[inline(always)]
    pub fn mates_of(&self, state: usize) -> Mates {
        let words = pairing::words_for(self.pattern);
        pairing::unpack(&self.pairings[state * words..][..words])
    }

    #[inline(always)]
    pub fn weight(&self, state: usize) -> &[Limb] {
        &self.weights[state * self.limbs..][..self.limbs]
    }

    /// Only these states.
    pub fn part(self, states: Range<usize>) -> Self {
        let times = |width: usize| states.start * width..states.end * width;
        let pairings = &self.pairings[times(pairing::words_for(self.pattern))];
        Self { len: states.len(), pairings, weights: &self.weights[times(self.limbs)], ..self }
    }

    /// Starts to load its first two cache lines of pairings, and of weights.
    pub fn prefetch(&self) {
        #[cfg(target_arch = "x86_64")]
        for start in [self.pairings.as_ptr().cast::<i8>(), self.weights.as_ptr().cast()] {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            const CACHE_LINE: usize = 64;

            for offset in [0, CACHE_LINE] {
                // SAFETY: a prefetch reads nothing, and every x86-64 processor has it.
                unsafe { _mm_prefetch(start.wrapping_add(offset), _MM_HINT_T0) };
            }
        }
    }
}
