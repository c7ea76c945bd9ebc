//! Sliding tiles, such as the 15-puzzle.

mod answers;
mod faults;
mod grid;
mod labels;
mod pictures;
mod plan;
mod position;
mod reasons;
mod solver;
mod verbs;

use super::prelude::*;
use super::puzzles::{Kind, Saved, Topic};
use faults::SlidingFault;
use plan::SlidingPlan;
use position::Sliding;
use verbs::SlidingOptions;

pub static TOPIC: Topic = Topic {
    sections: &[("Sliding tiles", BUILTINS)],
    kinds: &[
        Kind::puzzle::<Sliding>("sliding").with_options::<SlidingOptions>(),
        Kind::solution::<SlidingPlan>("plan"),
    ],
    declarations: &[],
    formats: &[],
};

options!(
    struct SlidingFields {
        /// The rows to reach; by default the tiles in order, and the gap last.
        goal: Option<Value>,
    }
);

options!(
    struct SavedFields {
        /// The present position.
        rows: Option<Value>,
    }
);

builtins!(
    /// Tiles in a frame, with 0 for the gap. A move is the tile that slides into it. `rows` is a
    /// list of lists or of strings, or one string with a line for each row. In its place, what `load`
    /// reads from a JSON file of sliding tiles gives those again. `help("sliding.md")` tells more.
    ///
    /// ```puz
    /// assert solve(sliding([[1, 2, 3], [4, 0, 6], [7, 5, 8]])) == [5, 8]
    /// assert distance(sliding("1 2 / 0 3", goal: "0 1 / 3 2")) == 3
    /// assert not solvable(sliding([[2, 1], [3, 0]]))
    /// ```
    fn sliding(machine: &mut Machine, rows: Value, fields: SlidingFields) -> Outcome<Value> {
        let sliding = match &rows {
            Value::Map(data) => open(data, fields.goal, machine)?,
            _ => Sliding::read(&rows, fields.goal.as_ref(), &mut machine.meter)?,
        };
        Ok(Value::object(sliding))
    }
);

/// A `goal` beside the data takes the place of its own.
fn open(data: &Map, goal: Option<Value>, machine: &mut Machine) -> Outcome<Sliding> {
    Saved::open("sliding", data, machine, |saved, machine| {
        let (fields, SavedFields { rows }): (SlidingFields, _) = saved.read(&mut machine.meter)?;
        let rows = rows.ok_or(SlidingFault::NoRows)?;
        Sliding::read(&rows, goal.or(fields.goal).as_ref(), &mut machine.meter)
    })
}
