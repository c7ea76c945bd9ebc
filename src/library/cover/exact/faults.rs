//! What can be wrong with an exact cover, and with a choice of its options.

use crate::library::prelude::*;

/// Options and items are given as they are written.
#[derive(Debug)]
pub enum CoverFault {
    NoList { option: String, found: String },
    RepeatedItem { option: String, item: String },
    UnknownItem { option: String, item: String },
    TooLarge { most: usize },
    SavedWithFields,
}

/// It goes on a sentence that starts with the move.
#[derive(Debug, thiserror::Error)]
pub enum WrongChoice {
    #[error("chooses {written}, which is none of the options")]
    UnknownName { written: String },
    #[error("chooses {written}, but there are {options} options, numbered from 0")]
    UnknownIndex { written: String, options: usize },
    #[error("chooses option {option} again")]
    Again { option: String },
    #[error("chooses option {option}, which has no item that must be covered")]
    Idle { option: String },
    #[error("chooses option {option}, whose item {item} is covered by option {earlier} already")]
    Clash { option: String, item: String, earlier: String },
}

impl Cause for CoverFault {
    fn wording(&self) -> Wording {
        match self {
            Self::NoList { option, found } => {
                Wording::value(format!("option {option} must be a list of items, not {found}"))
                    .hint("an option of one item has brackets too, as in `[[1], [2, 3]]`")
            }
            Self::RepeatedItem { option, item } => {
                Wording::value(format!("option {option} has the item {item} twice"))
                    .hint("equal values are one item: tell them apart, as in `[\"row\", 1]`")
            }
            Self::UnknownItem { option, item } => {
                Wording::value(format!("option {option} has the unknown item {item}"))
                    .hint("add it to `items` or to `optional`, or leave `items` out")
            }
            Self::TooLarge { most } => {
                Wording::limit(format!("the options may have {most} items in all"))
            }
            Self::SavedWithFields => {
                Wording::value("a saved exact cover has its own `items` and `optional`")
            }
        }
    }
}
