//! The verb that gives a game's value.

use super::faults::PuzzleFault;
use super::registry::view;
use super::solver_options::SolverOptions;
use crate::library::game_values::{self, GameValueFault};
use crate::library::prelude::*;

builtins!(
    /// Conway's canonical form of a game under normal play. It prints as in the books, and can be
    /// added, negated, multiplied by a whole number and compared, also with numbers. Where two values
    /// are confused, `<`, `<=`, `>` and `>=` are all false. `g` may also be a number, or a value as
    /// text; single quotes keep its braces from being filled in.
    ///
    /// ```puz
    /// let switch = game_value('{1|-1}')
    /// assert switch + switch == 0 and switch < 2 and not (switch <= 0 or switch >= 0)
    /// assert str(game_value('{0|1}')) == "1/2" and str(game_value(spots(3))) == "*"
    /// ```
    fn game_value(machine: &mut Machine, g: Value, options: SolverOptions) -> Outcome<Value> {
        if view(&g).is_none() {
            return options.without_solver(machine, &g, |meter| game_values::convert(&g, meter));
        }

        let value = options.solve(machine, &g, |game, query| game.game_value(query));
        value.map_err(|fault| match fault.cause() {
            Some(PuzzleFault::MisereNimber) => Fault::from(GameValueFault::Misere).at("g"),
            _ => fault,
        })
    }
);
