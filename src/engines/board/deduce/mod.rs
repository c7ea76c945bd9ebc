//! Clue puzzles as people solve them: by rules, one number at a time.
//!
//! Every rule looks only at the numbers placed so far, so that its reason can be checked on paper
//! without pencil marks. No rule guesses, so rules that fill the board also prove that it has one
//! tour. And a number that a tier can place, it can still place once others are known. So the
//! order of deductions does not change the grade.
//!
//! Grading by the hardest rule needed follows Simon Tatham's puzzle collection.
//!
//! | Module | Job |
//! |---|---|
//! | `filling` | The numbers placed so far |
//! | `reach` | Which numbers are near enough to which cells |
//! | `rules`, `deduction` | The three tiers of rules; what they find, and its wording |
//! | `grade` | Applies the rules until they stall |

mod deduction;
mod filling;
mod grade;
mod reach;
mod rules;

pub use deduction::Explained;
pub use filling::Clash;
pub(super) use filling::{Filling, Step};
pub use grade::{Difficulty, deductions, difficulty};
pub(super) use grade::{Grader, puzzle, with_deduced_pins};

#[cfg(test)]
pub(super) mod tests;
