//! What can be wrong with a line of a disproof.

use crate::budget::Stop;
use crate::engines::board::disproof::lines::{Line, Word};

pub type Checked<T> = Result<T, CheckError>;

pub enum CheckError {
    /// The first wrong line, by its number in the file.
    Line(usize, Wrong),
    Stopped(Stop),
}

#[derive(Debug, thiserror::Error)]
pub enum Wrong {
    #[error("it is about another board")]
    OtherBoard,
    #[error("it holds only {}, which is not asked for", condition(*.0))]
    OtherTours(Word),
    #[error("such a line does not belong here")]
    Misplaced,
    #[error("it does not have the numbers that such a line needs")]
    Malformed,
    #[error("there is no {0} {1}")]
    NoSuch(&'static str, i64),
    #[error("{0} {1} is used twice")]
    Repeated(&'static str, i64),
    #[error("this argument does not rule a tour out")]
    ProvesNothing,
    #[error("the disproof ends before it has ruled a tour out")]
    Unfinished,
    #[error("the checksum does not fit, so the file has been changed")]
    Altered,
    #[error("the frontier of this join is too wide")]
    TooWide,
    #[error("a state that this join makes is not listed")]
    MissingState,
    #[error("the join does not make this state")]
    SpareState,
    #[error("this completes a tour")]
    Tour,
    #[error("a tour need not leave these cells in that way")]
    FalseCut,
    #[error("the lemma does not follow from its hints")]
    DoesNotFollow,
    #[error("this is not the next walk that spells")]
    OtherWalk,
}

impl Wrong {
    pub fn at(self, line: &Line) -> CheckError {
        CheckError::Line(line.number, self)
    }
}

impl From<Stop> for CheckError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

fn condition(word: Word) -> &'static str {
    match word {
        Word::Closed => "for `closed: true`",
        Word::Open => "for `closed: false`",
        Word::Turn => "for a `symmetry:`",
        Word::Texts => "for a text to spell",
        _ => "for a certain cell at a certain step",
    }
}
