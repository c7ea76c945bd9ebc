//! Why work on a board stops without an answer.

use super::flaw::Flaw;
use crate::budget::{Stop, format_bytes};

/// What goes into [`Stop::limit`].
#[derive(Debug, thiserror::Error)]
pub enum Limit {
    #[error("this needs all {cells} cells in memory, and a stored board may have {most} at most")]
    StoredCells { cells: u64, most: u64 },
    #[error("line {line}: too many vertices, since the limit is {most}")]
    VerticesInFile { line: usize, most: u64 },
    #[error("the rules of deduction take boards of {most} cells at most")]
    DeducedCells { most: u64 },
    #[error("symmetries are known for up to {most} dimensions")]
    SymmetryAxes { most: usize },
    #[error("`verify` checks {most} steps at most, and this walk has {steps}")]
    VerifiedSteps { steps: u64, most: u64 },
    #[error("every sweep of the board has a frontier of more than {most} cells")]
    FrontierWidth { most: usize },
    #[error(
        "the best sweep has a frontier of {cells} cells with about {states:.0e} states, \
         which would fill {}",
        format_bytes(*bytes)
    )]
    FrontierStates { cells: usize, states: f64, bytes: f64 },
    #[error(
        "this count is out of reach: {refusal}, \
         and backtracking would take more than {most_steps:e} steps"
    )]
    CountOutOfReach { refusal: Refusal, most_steps: f64 },
    #[error("counting is out of reach for more than {most} queens")]
    CountedQueens { most: usize },
    #[error("the search for an uncrossed walk takes {most} cells at most")]
    UncrossedCells { most: u64 },
    #[error("the search for an uncrossed walk takes {most} directions at most")]
    UncrossedDirections { most: usize },
}

/// Why tours cannot be counted without listing them.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("clues and texts can only be counted one tour at a time")]
    OneAtATime,
    /// The attempt ended at a limit.
    #[error("{0}")]
    Stopped(Stop),
}

/// What goes into [`Stop::gave_up`].
#[derive(Debug, thiserror::Error)]
pub enum GaveUp {
    /// `rule` is the heuristic's name.
    #[error("{rule} gave up: {flaw}")]
    Heuristic { rule: String, flaw: Flaw },
    #[error("no way of cutting this narrow board into blocks suits these ends")]
    NoDivision,
    #[error("each of {tries} tours gave the text a second reading")]
    NoUniqueReading { tries: u64 },
    #[error("there is no tour, but no method could write down why")]
    NoEvidence,
}
