//! What is said about an answer.

use std::fmt::Display;

use crate::runtime::Value;

const CORRECT: &str = "The solution is correct: every step is legal, and it reaches the goal.";

pub struct Verdict {
    /// The first step that is wrong or missing, from 1. A correct answer has none.
    pub at: Option<u64>,
    pub reason: String,
    /// The reason with a picture of the position, for `explain`.
    pub illustrated: Option<String>,
    /// Only a plan has one.
    pub effort: Option<Effort>,
}

/// The size of a plan.
pub struct Effort {
    /// As many as are written, legal or not.
    pub moves: Value,
    /// That of the legal moves, where moves have a cost.
    pub cost: Option<Value>,
}

/// What an answer stands for in a game.
pub enum Meaning {
    /// One legal move, or several that it does not tell apart.
    Moves(Vec<Value>),
    /// With the reason.
    NoMove(String),
}

/// Where the reading of an answer stopped.
#[derive(Debug, thiserror::Error)]
#[error("{noun} {number} is not understood: {written} is not {wanted}.")]
pub struct Unclear {
    /// What a step is called, with a capital.
    pub noun: &'static str,
    pub number: u64,
    pub written: String,
    /// Such as "a move such as A->C".
    pub wanted: String,
}

impl Verdict {
    pub fn correct() -> Self {
        Self::correct_since(CORRECT)
    }

    pub fn correct_since(reason: impl Display) -> Self {
        Self { at: None, reason: reason.to_string(), illustrated: None, effort: None }
    }

    pub fn wrong(at: u64, reason: impl Display) -> Self {
        Self { at: Some(at), ..Self::correct_since(reason) }
    }

    pub fn is_correct(&self) -> bool {
        self.at.is_none()
    }

    /// Of two readings of one answer, the one that holds for longer, or else this one.
    pub fn or_better(self, other: Self) -> Self {
        let reach = |verdict: &Self| verdict.at.unwrap_or(u64::MAX);
        if reach(&other) > reach(&self) { other } else { self }
    }
}

impl From<Unclear> for Verdict {
    fn from(unclear: Unclear) -> Self {
        Self::wrong(unclear.number, unclear)
    }
}
