//! What can be wrong with the rows and colours of tiles.

use crate::library::prelude::*;

#[derive(Debug)]
pub enum TilesFault {
    NoRow {
        found: String,
    },
    TooMany {
        most: usize,
    },
    /// `written` is quoted, and `word` is in small letters.
    NoColour {
        written: String,
        word: String,
        names: Vec<&'static str>,
    },
}

impl Cause for TilesFault {
    fn wording(&self) -> Wording {
        match self {
            Self::NoRow { found } => {
                Wording::value(format!("a row of tiles is a list or a string, not {found}"))
                    .hint("`chunks(xs, 3)` cuts a list into rows of 3, and `[xs]` is one row")
            }
            Self::TooMany { most } => {
                Wording::limit(format!("a picture may have {most} tiles at most"))
            }
            Self::NoColour { written, word, names } => {
                Wording::value(format!("there is no colour {written}"))
                    .hint("write a name such as \"red\" or \"light blue\", or digits: \"#ffcc00\"")
                    .suggest(word, names.iter().copied(), '"')
            }
        }
    }
}
