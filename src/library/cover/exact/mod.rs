//! Exact covers of any items.

mod answers;
mod choice;
mod faults;
mod position;
mod problem;
mod reasons;
mod verbs;

use super::saved::as_saved;
use crate::library::prelude::*;
pub use choice::Choice;
use faults::CoverFault;
pub use position::Position;
use problem::{CoverFields, Problem};

builtins!(
    /// The problem of choosing options so that each item is in exactly one of them. `options` is a
    /// list of lists of items, or a map of them by name. A solution is the list of the chosen indexes
    /// or names. `help("tilings")` tells more.
    ///
    /// ```puz
    /// let x = exact_cover({A: [1, 2], B: [2, 3], C: [3]})
    /// assert solve(x) == ["A", "C"] and count(x) == 1
    /// assert list(solutions(exact_cover([[1, 2], [2, 3], [1]], optional: [3]))) == [[0], [1, 2]]
    /// ```
    fn exact_cover(machine: &mut Machine, options: Value, fields: CoverFields) -> Outcome<Value> {
        Ok(Value::object(match as_saved(&options) {
            Some(_) if fields.is_given() => return Err(CoverFault::SavedWithFields.into()),
            Some(data) => Position::open(data, machine)?,
            None => Position::new(Problem::new(&options, fields, &mut machine.meter)?),
        }))
    }
);
