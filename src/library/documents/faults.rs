//! Why values make no document.

use itertools::Itertools;

use crate::library::prelude::*;
use crate::library::puzzles::NO_SOLUTION_HINT;

#[derive(Debug)]
pub enum DocumentFault {
    /// `place` has the item's index in each list around it, outermost first. `subject` is the
    /// mention of the value.
    NoItem {
        place: Vec<usize>,
        subject: String,
        found: Found,
    },
    ColumnCount {
        most: usize,
    },
    ColumnsTooDeep {
        most: usize,
    },
}

/// What stands where an item should, as far as that decides the advice.
#[derive(Debug)]
pub enum Found {
    None,
    Map,
    Function,
    Other,
}

impl Cause for DocumentFault {
    fn wording(&self) -> Wording {
        match self {
            Self::NoItem { place, subject, found } => {
                let indices = place.iter().map(|index| format!("[{index}]")).join("");
                Wording::value(format!(
                    "a document cannot hold {subject}, which is `items{indices}`"
                ))
                .hint(match found {
                    Found::None => NO_SOLUTION_HINT,
                    Found::Map => "a table is a list that has only maps, one for each row",
                    Found::Function => "call it, as in `page_break()`",
                    Found::Other => {
                        "`str(x)` makes a paragraph of any value, and a table is a list of maps or of rows"
                    }
                })
            }
            Self::ColumnCount { most } => {
                Wording::value(format!("the number of columns must be from 1 to {most}"))
            }
            Self::ColumnsTooDeep { most } => {
                Wording::limit(format!("columns within columns may be at most {most} deep"))
            }
        }
    }
}
