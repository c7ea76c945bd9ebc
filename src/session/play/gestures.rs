//! Play by pointing at the parts of a position.

use super::{Move, Play, Player, Turn, without_number};
use crate::library::puzzles::layout::{Gesture, Gestured, Guidance, Layout};
use crate::session::faults::NoGesture;
use crate::session::{Error, Session};

impl Play {
    /// The position part by part, if it is of a board or of pegs.
    pub fn layout(&self, session: &mut Session) -> Result<Option<Layout>, Error> {
        session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| puzzle.layout(self.start.inner(), query))
        })
    }

    /// Makes the person's move on the layout. The error of an illegal one names the rule that it
    /// breaks. To change or erase a number is a move too.
    pub fn make_gesture(&mut self, session: &mut Session, gesture: Gesture) -> Result<(), Error> {
        let Gestured { step, text, position } = session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| puzzle.gesture(self.start.inner(), gesture, query))
                .map_err(without_number)?
                .ok_or_else(|| NoGesture.into())
        })?;
        self.turns.push(Turn {
            player: Player::Person,
            made: Move { era: self.era.clone(), step: self.start.with(step), text },
            position_after: self.start.with(position),
        });
        Ok(())
    }

    /// How to show on the layout the move that [`Self::hint`] has given. On a board with clues it
    /// may be another number, one that follows by a rule. `None` also if that takes too long.
    pub fn guidance(&self, session: &mut Session, best: &Move) -> Result<Option<Guidance>, Error> {
        session.check_era(&best.era)?;
        session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| {
                let found = query.within_patience(Self::PATIENCE, |query| {
                    puzzle.guidance(self.start.inner(), best.step.inner(), query)
                })?;
                Ok(found.flatten())
            })
        })
    }
}
