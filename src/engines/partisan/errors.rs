//! What goes wrong with game values.

use crate::budget::Stop;

#[derive(Debug, thiserror::Error)]
pub(super) enum TooLarge {
    #[error("working with this game value takes more than the limit of {0} moves in a row")]
    Depth(usize),
    #[error("there are more game values than the limit of {}", u32::MAX)]
    Count,
}

#[derive(Debug)]
pub enum ReadError {
    /// The offset is in bytes.
    At {
        offset: usize,
        problem: Misread,
    },
    Stop(Stop),
}

/// Why a text is no game value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Misread {
    #[error("`{}` does not belong here", .0.escape_debug())]
    Unexpected(char),
    #[error("a value is missing")]
    NoValue,
    #[error("several values stand where one should")]
    SeveralValues,
    #[error("this `{0}` is never closed")]
    Unclosed(char),
    #[error("these braces have no `|` between Left's options and Right's")]
    NoBar,
    #[error("it is not clear which bar parts Left's options from Right's")]
    EqualBars,
    #[error("the denominator of a fraction must be a power of two")]
    NotDyadic,
    #[error("the greatest nimber is *{}", u32::MAX)]
    NimberTooLarge,
}

impl From<Stop> for ReadError {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}
