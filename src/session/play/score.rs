//! How a play compares with the best, and the answer that it comes to.

use std::time::Duration;

use itertools::Itertools;

use super::{Play, Player, Side, Standing};
use crate::engines::games::Score;
use crate::library::files::json;
use crate::library::puzzles::{Puzzle, Query, SolverOptions, judge};
use crate::runtime::values::number;
use crate::runtime::{self, Fault, Outcome};
use crate::session::{Error, Session, Value};

/// What best play achieves from the start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Best {
    /// No solution has fewer. On a board, the number of cells to fill.
    Moves(Value),
    /// No solution of a puzzle with `cost` is cheaper.
    Cost(Value),
    Winner(Side),
    /// It is proved that there is no solution.
    Unsolvable,
    /// The search ran out of time or memory.
    Unknown,
    /// Neither side of a game can force a win.
    Draw,
}

impl Play {
    /// Searches for the best from the start, for so long at most.
    pub fn best(&self, session: &mut Session, patience: Duration) -> Result<Best, Error> {
        let seconds = patience.as_secs_f64();
        self.ask_start(session, |puzzle, query| {
            if self.is_game() {
                return Ok(match query.within_patience(seconds, |it| puzzle.score(it))? {
                    Some(Score::Win) => Best::Winner(Side::First),
                    Some(Score::Loss) => Best::Winner(Side::Second),
                    Some(Score::Draw) => Best::Draw,
                    None => Best::Unknown,
                });
            }

            let has_cost = puzzle.cost_through(&[], query)?.is_some();
            Ok(match puzzle.least_effort(seconds, query)? {
                None => Best::Unknown,
                Some(runtime::Value::None) => Best::Unsolvable,
                Some(least) if has_cost => Best::Cost(self.start.with(least)),
                Some(least) => Best::Moves(self.start.with(least)),
            })
        })
    }

    /// The total cost of the moves, in a puzzle with `cost`.
    pub fn cost(&self, session: &mut Session) -> Result<Option<Value>, Error> {
        let positions = self.turns.iter().map(|turn| turn.position_after.inner()).collect_vec();
        let cost =
            self.ask_start(session, |puzzle, query| puzzle.cost_through(&positions, query))?;
        Ok(cost.map(|cost| self.start.with(cost)))
    }

    /// Whether the moves so far are no more, or cost no more, than the best solution's.
    pub fn is_within(&self, session: &mut Session, best: &Best) -> Result<bool, Error> {
        let (Best::Moves(least) | Best::Cost(least)) = best else { return Ok(false) };
        let spent = self.cost(session)?.map_or(self.moves_made().into(), |it| it.inner().clone());
        Ok(number::order(&spent, least.inner()).is_some_and(|order| order.is_le()))
    }

    /// One line for `mark(start, answer)`. Of a puzzle it is the solution, once there is one. Of a
    /// game it is the opening, if a person made that, which is correct only if it wins, or holds
    /// a game that is drawn.
    pub fn answer(&self, session: &mut Session) -> Result<Option<String>, Error> {
        if self.is_game() {
            let opening = self.turns.first().filter(|turn| turn.player == Player::Person);
            return Ok(opening.map(|turn| turn.made.to_string()));
        }
        if self.standing(session)? != Standing::Solved {
            return Ok(None);
        }

        let made = || self.record().map(|made| made.step.inner().clone()).collect();
        self.ask_start(session, |puzzle, query| {
            let steps = puzzle.steps_to(self.position().inner()).unwrap_or_else(made);
            let meter = &mut query.machine.meter;
            let plain = steps.iter().map(|step| puzzle.move_text(step, meter)).join(", ");
            if !plain.contains(char::is_control) && reads_back(&plain, steps.len(), puzzle, query)?
            {
                return Ok(Some(plain));
            }

            // Names may be anything, so that a plain list of them can be misread.
            let exact = Fault::unless_wrong(json::write(&steps.into(), &mut query.machine.meter))?;
            let Some(exact) = exact else { return Ok(None) };
            Ok(judge(puzzle, query, &exact.as_str().into())?.is_correct().then_some(exact))
        })
    }

    fn ask_start<T>(
        &self,
        session: &mut Session,
        question: impl FnOnce(&dyn Puzzle, &mut Query) -> Outcome<T>,
    ) -> Result<T, Error> {
        let ask = |machine: &mut _| {
            SolverOptions::none("play").ask(machine, self.start.inner(), question)
        };
        session.check_era(&self.era)?.step(ask)
    }
}

/// Whether the text is marked as a solution of so many moves.
fn reads_back(text: &str, moves: usize, puzzle: &dyn Puzzle, query: &mut Query) -> Outcome<bool> {
    let verdict = judge(puzzle, query, &text.into())?;
    let is_as_long = |read| number::order(read, &moves.into()).is_some_and(|order| order.is_eq());
    Ok(verdict.is_correct() && verdict.effort.as_ref().is_none_or(|it| is_as_long(&it.moves)))
}
