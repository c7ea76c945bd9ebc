//! What the solvers have to say in a play: hints, and the computer's moves.

use super::{Move, Play, Player};
use crate::library::chance::Chance;
use crate::library::puzzles::Deduced;
use crate::runtime::{self, Machine, Outcome};
use crate::session::{Error, Level, Session};

/// What the solver advises.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Hint {
    /// It leads to a solution, or wins, or holds a game that is drawn.
    Move(Move),
    /// It is proved that no move does.
    NoGoodMove,
    /// The search ran out of time or memory.
    Unknown,
}

/// The computer's move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    pub made: Move,
    /// Its search ran out of time or memory.
    pub is_guess: bool,
}

impl Play {
    /// The seconds that a search for a hint or a reply may take.
    pub(crate) const PATIENCE: f64 = 5.0;

    /// Searches for the best move, for five seconds at most.
    pub fn hint(&self, session: &mut Session) -> Result<Hint, Error> {
        session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| {
                Ok(
                    match query.within_patience(Self::PATIENCE, |query| puzzle.best_move(query))? {
                        None => Hint::Unknown,
                        Some(runtime::Value::None) => Hint::NoGoodMove,
                        Some(step) => Hint::Move(self.describe(step, puzzle, query)),
                    },
                )
            })
        })
    }

    /// For a position that has a solution. `None` also if it takes too long.
    pub(crate) fn next_deduction(&self, session: &mut Session) -> Result<Option<Deduced>, Error> {
        session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| {
                let next = query.within_patience(Self::PATIENCE, |it| puzzle.next_deduction(it))?;
                Ok(next.flatten())
            })
        })
    }

    /// Sets how well [`Self::reply`] plays. Hints are the best moves at every level.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Has the computer make the best move, or else a random one. `None` if no move is left.
    pub fn reply(&mut self, session: &mut Session) -> Result<Option<Reply>, Error> {
        let has_moves =
            |machine: &mut _| self.ask(machine, |puzzle, query| puzzle.has_moves(query));
        if !session.check_era(&self.era)?.step(has_moves)? {
            return Ok(None);
        }

        let thinks = self.level.thinks(session.machine.state());
        let hint = thinks.then(|| self.hint(session)).transpose()?;
        let is_guess = matches!(hint, Some(Hint::Unknown));
        let made = match hint {
            Some(Hint::Move(best)) => best,
            _ => session.step(|machine| self.random_move(machine, thinks))?,
        };

        session
            .check_era(&self.era)?
            .step(|machine| self.advance(machine, made.step.inner().clone(), Player::Computer))?;
        Ok(Some(Reply { made, is_guess }))
    }

    /// There must be a move.
    fn random_move(&self, machine: &mut Machine, is_stubborn: bool) -> Outcome<Move> {
        self.ask(machine, |puzzle, query| {
            let stubborn = if is_stubborn { puzzle.stubborn_moves(query)? } else { None };
            let mut steps = stubborn.map_or_else(|| puzzle.moves(query), Ok)?;
            let drawn = query.machine.state::<Chance>().word() % steps.len() as u64;
            Ok(self.describe(steps.swap_remove(drawn as usize), puzzle, query))
        })
    }
}
