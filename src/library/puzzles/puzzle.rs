//! The traits behind the shared verbs.

use dashu_int::UBig;

use super::answers::Verdict;
use super::layout::{Gesture, Gestured, Guidance, Layout};
use super::query::Query;
use crate::engines::games::{Score, Winner};
use crate::library::game_values;
use crate::library::prelude::*;
use crate::picture::{Scene, View};
use crate::runtime::values::display::abbreviated;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayMode {
    Puzzle,
    Game,
}

/// A move that follows by a rule.
pub struct Deduced {
    /// A sentence that says which move it is, and why.
    pub reason: String,
    /// What to type to make it.
    pub typed: String,
}

/// A puzzle, a position or a solution. A verb that makes no sense for it is an error by default.
pub trait Puzzle: Object {
    fn figure(&self, machine: &mut Machine, view: View) -> Outcome<Scene>;

    /// Plain data that stands for the value in JSON.
    fn data(&self) -> Option<Value> {
        None
    }

    /// What `state` gives.
    fn state(&self) -> Option<Value> {
        None
    }

    /// Whether its picture has the styles that `show` takes.
    fn has_styles(&self) -> bool {
        false
    }

    fn as_plan(&self) -> Option<&dyn Plan> {
        None
    }

    /// What `:play` makes of it, if anything.
    fn play_mode(&self) -> Option<PlayMode> {
        None
    }

    /// Of a solution: the puzzle that it solves, if that can be played.
    fn solved_puzzle(&self) -> Option<Value> {
        None
    }

    /// Whether a puzzle's goal is reached.
    fn is_solved(&self, query: &mut Query) -> Outcome<bool> {
        Ok(self.judge(query, &Vec::<Value>::new().into())?.is_correct())
    }

    /// Whether a game is over by a rule of its own, and not for lack of moves.
    fn has_result(&self, _: &mut Query) -> Outcome<bool> {
        Ok(false)
    }

    /// The name of the player to move, in a game whose players have different moves.
    fn mover_name(&self) -> Option<&'static str> {
        None
    }

    /// How `:play` shows a move.
    fn move_text(&self, step: &Value, _: &mut Meter) -> String {
        plain_move_text(step)
    }

    /// A move in a spelling that only `:play` takes.
    fn read_move(&self, _typed: &str) -> Option<Value> {
        None
    }

    /// The different legal moves that a short spelling leaves open, if the text is one. It is an
    /// error if it stands for none.
    fn meanings(&self, _typed: &str, _: &mut Meter) -> Outcome<Vec<Value>> {
        Ok(Vec::new())
    }

    /// A line that tells a player of the kind's own way to type a move.
    fn how_to_move(&self) -> Option<&'static str> {
        None
    }

    /// What a person could work out next, in a position that has a solution.
    fn next_deduction(&self, _: &mut Query) -> Outcome<Option<Deduced>> {
        Ok(None)
    }

    /// The position part by part, in a play that began at `start`.
    fn layout(&self, _start: &Value, _: &mut Query) -> Outcome<Option<Layout>> {
        Ok(None)
    }

    /// Makes a move on the layout. `None` if the gesture is not one for it.
    fn gesture(&self, _start: &Value, _: Gesture, _: &mut Query) -> Outcome<Option<Gestured>> {
        Ok(None)
    }

    /// What to mark on the layout, given what `best_move` has found.
    fn guidance(&self, _start: &Value, _best: &Value, _: &mut Query) -> Outcome<Option<Guidance>> {
        Ok(None)
    }

    /// The fewest moves or the least cost that solve it, or `none` if none do. `None` if that is not
    /// known after so many seconds.
    fn least_effort(&self, seconds: f64, query: &mut Query) -> Outcome<Option<Value>> {
        query.within_patience(seconds, |query| self.distance(query))
    }

    /// The cost of moving through these positions, if moves have costs.
    fn cost_through(&self, _positions: &[&Value], _: &mut Query) -> Outcome<Option<Value>> {
        Ok(None)
    }

    /// The answer that a solved position stands for, where that is not the moves that led to it.
    fn steps_to(&self, _solved: &Value) -> Option<Vec<Value>> {
        None
    }

    fn solve(&self, query: &mut Query) -> Outcome<Value> {
        Err(query.unsupported())
    }

    fn solvable(&self, query: &mut Query) -> Outcome<bool> {
        Ok(!matches!(self.solve(query)?, Value::None))
    }

    /// A proof that there is no solution, or `none` if there is one.
    fn disproof(&self, query: &mut Query) -> Outcome<Value> {
        Err(query.unsupported())
    }

    fn count(&self, query: &mut Query) -> Outcome<Value> {
        Err(query.unsupported())
    }

    /// The count, or `limit` if that is less. A kind that counts one by one should stop there.
    fn count_up_to(&self, query: &mut Query, limit: UBig) -> Outcome<Value> {
        let count = UBig::from_value(self.count(query)?, &mut query.machine.meter)?;
        Ok(count.min(limit).into())
    }

    fn solutions(&self, query: &mut Query) -> Outcome<Value> {
        Err(query.unsupported())
    }

    fn moves(&self, query: &mut Query) -> Outcome<Vec<Value>> {
        Err(query.unsupported())
    }

    /// A kind whose moves are costly to list can tell this sooner.
    fn has_moves(&self, query: &mut Query) -> Outcome<bool> {
        Ok(!self.moves(query)?.is_empty())
    }

    /// The moves worth trying where none is known to win, if the kind can tell them from the rest.
    fn stubborn_moves(&self, _: &mut Query) -> Outcome<Option<Vec<Value>>> {
        Ok(None)
    }

    /// An illegal move is an error that names the rule and blames that item of `moves`.
    fn play(&self, query: &mut Query, _moves: &[Value]) -> Outcome<Value> {
        Err(query.unsupported())
    }

    fn best_move(&self, query: &mut Query) -> Outcome<Value> {
        Err(query.unsupported())
    }

    /// Marks an answer, which may be any value. It shares no search code with `solve`.
    fn judge(&self, query: &mut Query, _answer: &Value) -> Outcome<Verdict> {
        Err(query.unsupported())
    }

    fn explain(&self, query: &mut Query) -> Outcome<String> {
        Err(query.unsupported())
    }

    fn distance(&self, query: &mut Query) -> Outcome<Value> {
        Err(query.unsupported())
    }

    fn layers(&self, query: &mut Query) -> Outcome<Vec<u64>> {
        Err(query.unsupported())
    }

    fn state_graph(&self, query: &mut Query) -> Outcome<Value> {
        Err(query.unsupported())
    }

    /// What best play gives the player to move.
    fn score(&self, query: &mut Query) -> Outcome<Score> {
        Err(query.unsupported())
    }

    fn winner(&self, query: &mut Query) -> Outcome<Winner> {
        self.score(query).map(Winner::from)
    }

    fn nimber(&self, query: &mut Query) -> Outcome<Value> {
        Err(query.unsupported())
    }

    /// Conway's canonical form. That of an impartial game follows from its nimber.
    fn game_value(&self, query: &mut Query) -> Outcome<Value> {
        game_values::from_nimber(&self.nimber(query)?, &mut query.machine.meter)
    }
}

/// A solution that leads through positions, move by move.
pub trait Plan {
    /// The position after so many moves, unless the plan has fewer.
    fn after(&self, count: &UBig, meter: &mut Meter) -> Outcome<Option<Value>>;

    /// Whether it is known to be the best.
    fn is_proven(&self) -> bool {
        true
    }
}

/// A move as a script would write it, but a string without its quotes.
pub fn plain_move_text(step: &Value) -> String {
    const LONGEST: usize = 200;
    step.as_str().map_or_else(|| abbreviated(step, LONGEST), str::to_owned)
}

/// Lets builtins take one type of puzzle value as a parameter.
macro_rules! parameter_type {
    ($type:ty, $wanted:literal) => {
        impl FromValue for $type {
            fn from_value(value: Value, _: &mut Meter) -> Outcome<Self> {
                value.downcast::<Self>().cloned().ok_or_else(|| Fault::expected($wanted, &value))
            }
        }
    };
}

pub(in crate::library) use parameter_type;
