//! What can go wrong in a session itself: between files, and in play.

use crate::runtime::{Cause, FaultKind, Wording};

#[derive(Debug)]
pub enum ImportFault {
    /// Each file imports the next, and the last is the first again.
    Cycle {
        files: Vec<String>,
    },
    TooDeep {
        most: usize,
    },
}

impl Cause for ImportFault {
    fn wording(&self) -> Wording {
        match self {
            Self::Cycle { files } => {
                let message = format!("the imports form a cycle: {}", files.join(" -> "));
                Wording::new(FaultKind::Syntax, message)
                    .hint("move what both files need into a third")
            }
            Self::TooDeep { most } => {
                Wording::limit(format!("imports are nested more than {most} files deep"))
            }
        }
    }
}

/// A play, a move or a value from another session, or from before a reset.
#[derive(Debug)]
pub struct Foreign;

impl Cause for Foreign {
    fn wording(&self) -> Wording {
        Wording::value("this comes from another session, or from before a reset")
            .hint("make it again in this one")
    }
}

/// A written move that stands for several.
#[derive(Debug)]
pub struct OpenMove {
    pub readings: Vec<String>,
}

impl Cause for OpenMove {
    fn wording(&self) -> Wording {
        Wording::value(format!("that can be {} different moves", self.readings.len()))
            .hint(format!("write one of {}", self.readings.join(", ")))
    }
}

/// Text that was typed as a move, and has the form of none.
#[derive(Debug)]
pub struct NoMove {
    pub typed: String,
}

impl Cause for NoMove {
    fn wording(&self) -> Wording {
        Wording::value(format!("\"{:.40}\" is not a move here", self.typed))
    }
}

/// A gesture for another kind of puzzle, or at a cell or peg that there is not.
#[derive(Debug)]
pub struct NoGesture;

impl Cause for NoGesture {
    fn wording(&self) -> Wording {
        Wording::value("that is not a move in this puzzle")
    }
}
