//! The degrees of the frontier's vertices, packed into one word.
//!
//! A vertex holds a *slot* while it is on the frontier, and a later vertex may take that slot over.
//! A pattern is a number in base 4 with a *digit* for each slot: its vertex's degree, or 0 if it is
//! vacant. With degrees 1, 2, 0, 1 in slots 0 to 3, the pattern is `0b01_00_10_01`.

pub type Slot = u8;

pub type Pattern = u64;

pub const DIGIT_BITS: u8 = 2;

/// As many as a pattern has digits.
pub const MOST_SLOTS: usize = Pattern::BITS as usize / DIGIT_BITS as usize;

/// The degree of every vertex in a Hamiltonian cycle.
pub const FULL: Pattern = 2;

/// The degree of a path's end.
pub const PATH_END: Pattern = 1;

/// The lower bit of every digit.
const LOW_BITS: Pattern = Pattern::MAX / 3;

#[inline]
pub fn digit(pattern: Pattern, slot: Slot) -> Pattern {
    pattern >> (DIGIT_BITS * slot) & 0b11
}

/// The pattern with this value at the slot, and 0 elsewhere.
#[inline]
pub fn at_slot(value: Pattern, slot: Slot) -> Pattern {
    value << (DIGIT_BITS * slot)
}

/// The lower bit of each digit that is 1.
#[inline(always)]
pub fn ends(pattern: Pattern) -> Pattern {
    pattern & LOW_BITS
}

/// How many ends there are in lower slots.
#[inline(always)]
pub fn rank(pattern: Pattern, slot: Slot) -> u8 {
    (ends(pattern) & (at_slot(1, slot) - 1)).count_ones() as u8
}

/// Whether every digit is a degree, so that none is 3.
#[inline(always)]
pub fn is_valid(pattern: Pattern) -> bool {
    pattern & pattern >> 1 & LOW_BITS == 0
}
