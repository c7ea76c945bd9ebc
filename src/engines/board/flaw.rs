//! What can be wrong with a walk that claims to be a tour.

/// Steps count from 1, and cells are given by their names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("step {step} lies off the board")]
    OffBoard { step: u64 },
    #[error("step {step} is {cell}, a hole")]
    Hole { step: u64, cell: String },
    #[error("step {step} returns to {cell}, which has been visited already")]
    Revisit { step: u64, cell: String },
    #[error("step {step} goes from {from} to {to}, which is not a move")]
    NotAMove { step: u64, from: String, to: String },
    #[error("step {step} should be {cell}, which has that clue")]
    MissedClue { step: u64, cell: String },
    #[error("step {step} is {cell}, which has the clue {clue}")]
    WrongClue { step: u64, cell: String, clue: u64 },
    #[error("step {step} should be {cell}")]
    MissedPin { step: u64, cell: String },
    #[error("the walk visits only {visited} of the {cells} cells")]
    Incomplete { visited: u64, cells: u64 },
    #[error("the last cell is not a move away from the first")]
    NotClosed,
    #[error("the last cell is a move away from the first")]
    NotOpen,
    #[error("the turn changes the line of the tour")]
    NotSymmetric,
    #[error("the labels spell no run of the words")]
    NoRunOfWords,
    #[error("step {step} spells \"{label}\", but the text goes on with \"{rest:.20}\"")]
    WrongLabel { step: u64, label: String, rest: String },
    #[error("the labels end before the text's \"{rest:.20}\"")]
    TextLeftOver { rest: String },
}

impl Flaw {
    /// The first step that is wrong or missing, on a board of so many cells. What is wrong with a
    /// tour as a whole shows at its last step.
    pub fn step(&self, cells: u64) -> u64 {
        match *self {
            Self::OffBoard { step }
            | Self::Hole { step, .. }
            | Self::Revisit { step, .. }
            | Self::NotAMove { step, .. }
            | Self::MissedClue { step, .. }
            | Self::WrongClue { step, .. }
            | Self::MissedPin { step, .. }
            | Self::WrongLabel { step, .. } => step,
            Self::Incomplete { visited, .. } => visited + 1,
            Self::NotClosed
            | Self::NotOpen
            | Self::NotSymmetric
            | Self::NoRunOfWords
            | Self::TextLeftOver { .. } => cells,
        }
    }
}
