//! Moves as a person types them.

use super::{Move, Play, Player};
use crate::library::files::json;
use crate::library::puzzles::{plain_move_text, view};
use crate::runtime::{self, Fault, Machine, Outcome};
use crate::session::faults::{NoMove, OpenMove};
use crate::session::{Error, Session};

impl Play {
    /// Makes the person's move from its text, such as `A->C` or `[3, 2]`. The error of an illegal
    /// one names the rule that it breaks.
    pub fn make_written(&mut self, session: &mut Session, text: &str) -> Result<(), Error> {
        self.make_with_advice(session, text, None)
    }

    /// For a player who is no programmer. `advice` is the hint of an error that has none.
    pub(crate) fn make_with_advice(
        &mut self,
        session: &mut Session,
        text: &str,
        advice: Option<&str>,
    ) -> Result<(), Error> {
        session.check_era(&self.era)?.step(|machine| {
            let step = self.read_move(machine, text)?;
            self.advance(machine, step, Player::Person).map_err(|fault| match advice {
                Some(advice) if fault.is_of_wrong_kind() => {
                    Fault::from(NoMove { typed: text.to_owned() }).hint(advice)
                }
                Some(advice) if fault.hint.is_none() => fault.hint(advice),
                _ => fault,
            })
        })
    }

    /// A line on the puzzle's own way to type a move, if it has one.
    pub(crate) fn how_to_move(&self) -> Option<&'static str> {
        view(self.start.inner())?.how_to_move()
    }

    /// The different moves that a short spelling such as `1 2` may stand for.
    pub fn meanings(&self, session: &mut Session, text: &str) -> Result<Vec<Move>, Error> {
        session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| {
                let steps = puzzle.meanings(text, &mut query.machine.meter)?;
                Ok(steps.into_iter().map(|step| self.describe(step, puzzle, query)).collect())
            })
        })
    }

    /// Text is read as JSON, as a number, in the puzzle's own spelling, or else as it stands.
    fn read_move(&self, machine: &mut Machine, text: &str) -> Outcome<runtime::Value> {
        let mut meanings =
            self.ask(machine, |puzzle, query| puzzle.meanings(text, &mut query.machine.meter))?;
        if meanings.len() > 1 {
            return Err(
                OpenMove { readings: meanings.iter().map(plain_move_text).collect() }.into()
            );
        }
        if let Some(only) = meanings.pop() {
            return Ok(only);
        }

        if text.starts_with(['[', '"'])
            && let Ok(data) = json::read(text, &mut machine.meter)
        {
            return Ok(data);
        }
        if let Ok(number) = text.parse() {
            return Ok(runtime::Value::Int(number));
        }
        let spelled = view(self.position().inner()).and_then(|puzzle| puzzle.read_move(text));
        Ok(spelled.unwrap_or_else(|| text.into()))
    }
}
