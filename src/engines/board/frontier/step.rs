//! One step of a sweep: its transfer matrix, written as the ways to decide a few edges.
//!
//! Say the vertex in slot 0 is retired, and its last edges lead to slots 1 and 2. There are four
//! choices:
//!
//! | Edges taken | Degree in slot 0 must be | Other degrees | Links |
//! |---|---|---|---|
//! | none | 2 | | |
//! | to slot 1 | 1 | slot 1 gains 1 | 0-1 |
//! | to slot 2 | 1 | slot 2 gains 1 | 0-2 |
//! | both | 0 | both gain 1 | 0-1, 0-2 |
//!
//! Each also sets slot 0 back to 0, and asks that slots 1 and 2 can still end with degree 2.
//!
//! Whether a choice applies depends on the pattern alone, and all it does to the pattern is to add
//! a constant. So it maps a whole group of states into one other, keeps patterns in increasing
//! order, and can be undone.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::pattern::{self, FULL, PATH_END, Pattern, Slot, at_slot};

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub choices: Vec<Choice>,
    /// A guess at the work, in units of about ten nanoseconds.
    pub cost: f64,
}

/// One way to decide a step's edges.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// The bits that must be clear. A digit's low bit bars degree 1, and its high bit degree 2.
    must_be_clear: Pattern,
    /// The low bits of the digits that must not be 0.
    must_be_positive: Pattern,
    /// What it adds to a pattern.
    shift: i128,
    /// The bits of the digits that this changes.
    changed: Pattern,
    /// The edges that it takes, each as the slots of its ends.
    pub links: SmallVec<[[Slot; 2]; 2]>,
}

impl Step {
    /// The bits of the digits that some choice changes.
    pub fn changed(&self) -> Pattern {
        self.choices.iter().fold(0, |digits, choice| digits | choice.changed)
    }
}

impl Choice {
    /// Takes these edges, and as yet asks nothing of the pattern and does nothing to it.
    pub fn linking(links: SmallVec<[[Slot; 2]; 2]>) -> Self {
        Self { links, ..Self::default() }
    }

    /// Also adds to a slot's digit, whose old value must be one that `allows` accepts. `None` if it
    /// accepts none.
    pub fn adding(mut self, slot: Slot, amount: i64, allows: impl Fn(i64) -> bool) -> Option<Self> {
        if !allows(0) {
            self.must_be_positive |= at_slot(1, slot);
        }
        // Degrees 1 and 2 are one bit each.
        for degree in [PATH_END, FULL] {
            if !allows(degree as i64) {
                self.must_be_clear |= at_slot(degree, slot);
            }
        }
        self.shift += i128::from(amount) * i128::from(at_slot(1, slot));
        if amount != 0 {
            self.changed |= at_slot(0b11, slot);
        }

        (0..=FULL as i64).any(allows).then_some(self)
    }

    pub fn shift(&self) -> i128 {
        self.shift
    }

    #[inline(always)]
    pub fn applies(&self, pattern: Pattern) -> bool {
        // A digit's low bit is set here if the digit is 0. The high bits mean nothing.
        let zero_digits = !(pattern | pattern >> 1);
        (pattern & self.must_be_clear) | (zero_digits & self.must_be_positive) == 0
    }

    /// The pattern afterwards. It means nothing unless the choice applies.
    #[inline(always)]
    pub fn apply(&self, pattern: Pattern) -> Pattern {
        pattern.wrapping_add(self.shift as Pattern)
    }

    /// The pattern beforehand. It means nothing unless there is a [`Self::source`].
    #[inline(always)]
    pub fn undo(&self, pattern: Pattern) -> Pattern {
        pattern.wrapping_sub(self.shift as Pattern)
    }

    /// The one pattern that this choice takes to the given one, if there is any.
    #[inline(always)]
    pub fn source(&self, pattern: Pattern) -> Option<Pattern> {
        let source = self.undo(pattern);
        (pattern::is_valid(source) && self.applies(source)).then_some(source)
    }
}
