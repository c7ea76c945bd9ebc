//! The `method` of a solver, for a user's puzzle.

use crate::library::custom::faults::CustomFault;
use crate::library::prelude::*;
use crate::library::puzzles::Query;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Breadth-first search, Dijkstra's or A*, by the fields that the puzzle has.
    Auto,
    Ida,
}

choices!(Method, "method for a puzzle of your own", {
    "auto" => Method::Auto,
    "ida" => Method::Ida,
});

options!(
    pub struct PuzzleOptions {
        /// How to search. `"ida"` needs memory only for the path, but may visit a state many times.
        method: Option<Method>,
    }
);

impl Method {
    pub fn of(query: &Query) -> Outcome<Self> {
        Ok(query.options::<PuzzleOptions>()?.method.unwrap_or(Self::Auto))
    }

    /// For a verb that cannot do with the memory for one path.
    pub fn must_keep_states(query: &Query, verb: &'static str) -> Outcome<()> {
        match Self::of(query)? {
            Self::Auto => Ok(()),
            Self::Ida => Err(Fault::from(CustomFault::NeedsAllStates { verb }).at("method")),
        }
    }
}
