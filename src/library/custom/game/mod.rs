//! A user's games: their declaration, and the builtins that only they have.

mod analysis;
mod explanation;
mod faults;
mod heaps;
mod parts;
mod position;
mod rules;
mod spellings;
mod verbs;
mod worth;

use super::faults::CustomFault;
use super::rules::Rule;
use crate::engines::games::{Convention, Player};
use crate::library::prelude::*;
use crate::library::puzzles::{TimeOption, parameter_type};
use crate::runtime::values::display::mention;
use faults::GameFault;
pub use position::CustomGame;
use rules::{GameRules, Moves};

parameter_type!(CustomGame, "a game of your own");

choices!(Player, "player", {
    "left" => Player::Left,
    "right" => Player::Right,
});

/// What endless play comes to.
#[derive(Clone, Copy)]
enum Loops {
    Draw,
}

choices!(Loops, "rule for loops", {
    "draw" => Loops::Draw,
});

options!(
    struct GameFields {
        /// The first state: any value.
        start: Option<Value>,
        /// Gives a state's next states, as a list or as a map from move names to states.
        moves: Option<Function>,
        /// With `right`, in place of `moves`: gives the next states if Left is to move.
        left: Option<Function>,
        /// Gives the next states if Right is to move.
        right: Option<Function>,
        /// Gives `none` while play goes on, and else `"win"`, `"loss"` or `"draw"` for the player to
        /// move.
        result: Option<Function>,
        /// Allows positions to repeat. Endless play is a draw.
        loops: Option<Loops>,
        /// Whether a player who cannot move has won.
        misere: Option<bool>,
        /// Gives a list of the independent parts of a state.
        split: Option<Function>,
        /// Gives the same value for states that are alike.
        canonical: Option<Function>,
        /// Gives a state's picture: `tiles`, a string, a list of lines, or a list of rows.
        draw: Option<Function>,
    }
);

builtins!(
    /// A game of your own, for `winner`, `best_move`, `nimber` and `game_value`.
    ///
    /// ```puz
    /// assert nimber(game(start: 21, moves: fn(n) => [n - k for k in 1..3 if k <= n])) == 1
    /// ```
    fn game(machine: &mut Machine, fields: GameFields) -> Outcome<Value> {
        let start = fields.start.ok_or(CustomFault::NoStart { kind: "game" })?;
        let moves = moves_of(fields.moves, fields.left, fields.right)?;
        if fields.result.is_some() && fields.split.is_some() {
            return Err(Fault::from(GameFault::ResultWithSplit).at("result"));
        }

        let convention = Convention {
            is_sum: fields.split.is_some(),
            is_partisan: moves.is_partisan(),
            is_misere: fields.misere == Some(true),
            is_loopy: fields.loops.is_some(),
        };
        let rules = GameRules {
            moves,
            result: Rule::optional("result", fields.result),
            split: Rule::optional("split", fields.split),
            canonical: Rule::optional("canonical", fields.canonical),
            draw: Rule::optional("draw", fields.draw),
        };
        CustomGame::start(machine, rules, start, convention).map(Value::object)
    }

    /// The nimber of each of these states of a game, from one table.
    ///
    /// ```puz
    /// let counters = game(start: 0, moves: fn(n) => [n - k for k in [1, 3, 4] if k <= n])
    /// assert nimbers(counters, 0..7) == [0, 1, 0, 1, 2, 3, 2, 0]
    /// ```
    fn nimbers(
        machine: &mut Machine,
        g: CustomGame,
        states: Items,
        time: TimeOption,
    ) -> Outcome<Vec<u32>> {
        time.solve(machine, |machine, budget| {
            machine.within(budget, |machine| {
                let games = states.iter().map(|state| g.at(machine, state.clone()));
                let games = games.collect::<Outcome<Vec<_>>>()?;
                g.nimbers_of(&games, machine)
            })
        })
    }

    /// The same position of a game with `left` and `right`, with this player to move.
    ///
    /// ```puz
    /// let counters = game(start: 5, left: fn(n) => [n - 1], right: fn(n) => [n - 2])
    /// assert moves(counters) == [4] and moves(with_turn(counters, "right")) == [3]
    /// ```
    fn with_turn(_: &mut Machine, g: CustomGame, player: Player) -> Outcome<Value> {
        if !g.convention.is_partisan {
            return Err(Fault::from(GameFault::NoTurns).at("g"));
        }
        Ok(Value::object(CustomGame { mover: player, ..g }))
    }
);

fn moves_of(
    moves: Option<Function>,
    left: Option<Function>,
    right: Option<Function>,
) -> Outcome<Moves> {
    let lone = |given: &'static str, missing: &'static str, function: Function| {
        let function = mention(&function.0);
        Fault::from(GameFault::OneSide { given, missing, function }).at(given)
    };
    match (moves, left, right) {
        (Some(moves), None, None) => Ok(Moves::Impartial(Rule::new("moves", moves))),
        (None, Some(left), Some(right)) => {
            Ok(Moves::Partisan { left: Rule::new("left", left), right: Rule::new("right", right) })
        }
        (Some(_), ..) => Err(Fault::from(GameFault::MovesWithSides).at("moves")),
        (None, Some(left), None) => Err(lone("left", "right", left)),
        (None, None, Some(right)) => Err(lone("right", "left", right)),
        (None, None, None) => Err(CustomFault::NoMoves { kind: "game" }.into()),
    }
}
