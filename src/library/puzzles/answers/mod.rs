//! Answers as people write them, and what is said about them.
//!
//! Each kind of puzzle reads its own steps with a [`Reader`], as far as it understands them, and
//! gives a [`Verdict`]. Nothing that an answer holds is an error.

mod names;
mod reader;
mod signs;
mod verdict;

pub use names::Names;
pub use reader::{Reader, Sign, tidy, without_remark};
pub use signs::Signs;
pub use verdict::{Effort, Meaning, Unclear, Verdict};

use crate::library::prelude::*;
use crate::runtime::values::display::abbreviated;

/// Whether nothing was handed in, as in an empty cell of a spreadsheet.
pub fn is_blank(answer: &Value) -> bool {
    matches!(answer, Value::None) || answer.as_str().is_some_and(|text| text.trim().is_empty())
}

/// The elements of a list or a sequence, unless it has more than `most`.
pub fn short_list(value: &Value, most: usize, meter: &mut Meter) -> Outcome<Option<Vec<Value>>> {
    if !value.is_listlike() {
        return Ok(None);
    }
    let elements = Elements::of(value)?;
    if elements.known_length().is_none_or(|length| length > most.into()) {
        return Ok(None);
    }
    elements.take(most, meter).map(Some)
}

/// The tidy text of a spreadsheet's cell, or of a row of cells with commas between them.
pub fn as_text(value: &Value, meter: &mut Meter) -> Outcome<Option<String>> {
    const LONGEST_ROW: usize = 1_000_000;
    if !value.is_list() {
        return Ok(cell_text(value));
    }

    let Some(row) = short_list(value, LONGEST_ROW, meter)? else { return Ok(None) };
    let cells: Option<Vec<String>> = row.iter().map(cell_text).collect();
    Ok(cells.map(|cells| cells.join(", ")))
}

/// Like [`as_text`], for a puzzle whose names may be numbers: 1.2 is not a 1 and a 2.
pub fn as_text_of_names(value: &Value, meter: &mut Meter) -> Outcome<Option<String>> {
    let is_fraction = value.is_number() && value.as_whole().is_none();
    if is_fraction { Ok(None) } else { as_text(value, meter) }
}

/// A spreadsheet makes the move `13` into a number, and perhaps into `13.0`.
fn cell_text(cell: &Value) -> Option<String> {
    const MOST_DIGITS: usize = 10_000;
    match cell {
        Value::None => Some(String::new()),
        Value::Text(text) => Some(tidy(text)),
        _ if cell.is_number() => {
            let number = cell.as_whole().map_or_else(|| cell.clone(), Value::from);
            Some(abbreviated(&number, MOST_DIGITS))
        }
        _ => None,
    }
}

/// The items of an answer. What is no list is its only item.
pub fn items(answer: &Value) -> Outcome<Elements> {
    if answer.is_listlike() {
        return Elements::of(answer);
    }
    Elements::of(&vec![answer.clone()].into())
}
