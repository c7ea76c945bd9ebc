//! A variable or its negation.

use std::ops::Not;

/// Twice the variable's number, and 1 more if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(u32);

impl Literal {
    pub fn positive(variable: u32) -> Self {
        Self(2 * variable)
    }

    pub fn variable(self) -> u32 {
        self.0 / 2
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Its place in a table with two entries for each variable.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
