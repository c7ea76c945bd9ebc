//! Puzzles and games whose rules are a script's own functions.
//!
//! `engines::search` and `engines::games` explore them. States are stored as byte strings, which
//! `codec` makes the same just if the values are equal.

mod all_plans;
mod codec;
mod faults;
mod game;
mod plan;
mod puzzle;
mod puzzle_verbs;
mod rules;
mod space;
mod tiles;

use std::rc::Rc;

use super::prelude::*;
use super::puzzles::{Kind, Topic, view};
use faults::CustomFault;
use game::CustomGame;
use plan::CustomPlan;
use puzzle::CustomPuzzle;
use puzzle_verbs::PuzzleOptions;
use rules::{Goal, Held, PuzzleRules, Rule};
use tiles::{Palette, TilesValue};

pub static TOPIC: Topic = Topic {
    sections: &[("Your own", BUILTINS), ("Your own games", game::BUILTINS)],
    kinds: &[
        Kind::puzzle::<CustomPuzzle>("puzzle").with_help("own").with_options::<PuzzleOptions>(),
        Kind::solution::<CustomPlan>("plan"),
        Kind::puzzle::<CustomGame>("game").with_help("games"),
        Kind::puzzle::<TilesValue>("tiles"),
    ],
    declarations: &["puzzle", "game"],
    formats: &[],
};

options!(
    struct PuzzleFields {
        /// The first state: any value.
        start: Option<Value>,
        /// Gives a state's next states, as a list or as a map from move names to states.
        moves: Option<Function>,
        /// The state to reach, or a function that tests a state.
        goal: Option<Value>,
        /// Gives the positive cost of going from one state to the next; by default 1.
        cost: Option<Function>,
        /// Gives a cost that no way from a state to the goal can beat.
        heuristic: Option<Function>,
        /// Gives the same value for states that are alike.
        canonical: Option<Function>,
        /// Gives a state's picture: `tiles`, a string, a list of lines, or a list of rows.
        draw: Option<Function>,
    }
);

options!(
    struct TileOptions {
        /// A map from a tile's value to a colour: a name such as `"red"` or `"light blue"`, or
        /// `"#rrggbb"`.
        colours: Option<Palette>,
    }
);

builtins!(
    /// A puzzle of your own, for `solve`, `distance`, `count` and the other solvers.
    ///
    /// ```puz
    /// let ten = puzzle(start: 1, moves: fn(n) => {add: n + 1, double: 2 * n}, goal: 10)
    /// assert solve(ten) == ["add", "double", "add", "double"]
    /// ```
    fn puzzle(_: &mut Machine, fields: PuzzleFields) -> Outcome<Value> {
        let start = fields.start.ok_or(CustomFault::NoStart { kind: "puzzle" })?;
        let moves = fields.moves.ok_or(CustomFault::NoMoves { kind: "puzzle" })?;

        let goal = |goal: Value| {
            if goal.is_function() {
                Goal::Test(Rule::new("goal", Function(goal)))
            } else {
                Goal::State(Held(goal))
            }
        };
        let rules = PuzzleRules {
            moves: Rule::new("moves", moves),
            goal: fields.goal.map(goal),
            cost: Rule::optional("cost", fields.cost),
            heuristic: Rule::optional("heuristic", fields.heuristic),
            canonical: Rule::optional("canonical", fields.canonical),
            draw: Rule::optional("draw", fields.draw),
        };
        Ok(CustomPuzzle::value(Rc::new(rules), start))
    }

    /// The present state of a puzzle or game of your own. With `split` or `+` it is a list of
    /// parts.
    ///
    /// ```puz
    /// let doubling = puzzle(start: 1, moves: fn(n) => {double: 2 * n}, goal: 8)
    /// assert state(play(doubling, "double")) == 2
    /// ```
    fn state(_: &mut Machine, x: Value) -> Outcome<Value> {
        let wrong =
            || Fault::expected("a puzzle or game of your own, pegs or sliding tiles", &x).at("x");
        view(&x).and_then(|puzzle| puzzle.state()).ok_or_else(wrong)
    }

    /// A grid, for `draw` to return or to `show` and `save` by itself. A row is a list of values,
    /// in which `none` is a hole, or a string with a character for each tile.
    ///
    /// ```puz
    /// show(tiles([[1, 2], [3, none]], colours: {1: "gold", 3: "#1f4e96"}))
    /// show(tiles(["XO ", " X ", "O X"]))
    /// ```
    fn tiles(machine: &mut Machine, rows: Value, options: TileOptions) -> Outcome<Value> {
        let palette = options.colours.unwrap_or_default();
        let tiles = TilesValue::new(&rows, &palette, &mut machine.meter);
        tiles.map(Value::object).map_err(|fault| fault.at("rows"))
    }
);
