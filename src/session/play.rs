//! A puzzle or game being played, as a state machine that any front end can drive.
//!
//! The state is the start and the turns taken since. Nothing here reads input or words a prompt.

use super::era::Era;
use super::faults::{ForeignPlay, OpenMove};
use super::{Echo, Error, Level, Script, Session, Value};
use crate::library::chance::Chance;
use crate::library::files::json;
use crate::library::output::echo;
use crate::library::puzzles::{
    IllegalMove, PlayMode, Puzzle, Query, SolverOptions, plain_move_text, view,
};
use crate::runtime::values::display::abbreviated;
use crate::runtime::{self, Fault, Machine, Outcome};

/// A puzzle for one person, or a game of two players. It belongs to the session that began it,
/// and ends when that is reset.
///
/// A call that fails leaves the play as it was.
///
/// ```
/// use puzlang::{Hint, Session, Standing};
///
/// let mut session = Session::new(std::io::sink());
/// let mut play = session.play("pegs(discs: 3)")?;
/// while let Hint::Move(best) = play.hint(&mut session)? {
///     play.make(&mut session, &best)?;
/// }
/// assert_eq!((play.standing(&mut session)?, play.moves_made()), (Standing::Solved, 7));
/// # Ok::<(), puzlang::Error>(())
/// ```
#[derive(Debug)]
pub struct Play {
    era: Era,
    mode: PlayMode,
    pub(crate) level: Level,
    start: Value,
    turns: Vec<Turn>,
}

#[derive(Debug)]
struct Turn {
    player: Player,
    step: Value,
    position_after: Value,
}

/// A legal move. It displays as a person would type it.
#[derive(Clone, Debug)]
pub struct Move {
    era: Era,
    step: Value,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person,
    Computer,
}

/// Whether a play is over, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// There are moves to make.
    Open,
    /// The puzzle is unsolved, and no move is left.
    Stuck,
    Solved,
    /// The game is over. The side that moved last goes by who made that move.
    Won(Player),
}

/// What the solver advises.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Hint {
    /// It leads to a solution, or wins.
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

impl Session {
    /// Runs code whose value is a board, pegs, spots, a puzzle or a game, and begins to play it.
    pub fn play(&mut self, code: &str) -> Result<Play, Error> {
        self.play_script(Script::typed("code", code))
    }

    pub(crate) fn play_script(&mut self, script: Script) -> Result<Play, Error> {
        let start = self.run(script, Echo::Playable)?;
        let mode = self.step(|_| mode_of(start.inner()))?;
        Ok(Play { era: self.era.clone(), mode, level: Level::default(), start, turns: Vec::new() })
    }

    fn check_era(&mut self, era: &Era) -> Result<&mut Self, Error> {
        if self.era == *era { Ok(self) } else { Err(self.fail(ForeignPlay)) }
    }
}

pub(super) fn mode_of(value: &runtime::Value) -> Outcome<PlayMode> {
    view(value).and_then(Puzzle::play_mode).ok_or_else(|| {
        Fault::expected("a board, pegs, spots, a puzzle or a game to play", value)
            .hint("the code must end in one, such as `pegs(discs: 3)`")
    })
}

impl Play {
    /// The seconds that a search for a hint or a reply may take.
    pub(crate) const PATIENCE: f64 = 5.0;

    /// Whether two players take turns.
    pub fn is_game(&self) -> bool {
        self.mode == PlayMode::Game
    }

    pub fn position(&self) -> &Value {
        self.turns.last().map_or(&self.start, |turn| &turn.position_after)
    }

    /// The number of moves by both players, less those undone.
    pub fn moves_made(&self) -> usize {
        self.turns.len()
    }

    /// Emits the picture of the position.
    pub fn show(&self, session: &mut Session) -> Result<(), Error> {
        session.check_era(&self.era)?.step(|machine| echo(machine, self.position().inner()))
    }

    pub fn legal_moves(&self, session: &mut Session) -> Result<Vec<Move>, Error> {
        session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| {
                let steps = puzzle.moves(query)?;
                Ok(steps.into_iter().map(|step| self.describe(step, puzzle, query)).collect())
            })
        })
    }

    pub fn standing(&self, session: &mut Session) -> Result<Standing, Error> {
        session.as_one_entry(|session| {
            let legal = self.legal_moves(session)?;
            self.standing_with(session, &legal)
        })
    }

    /// For a caller that has listed the moves already.
    pub(crate) fn standing_with(
        &self,
        session: &mut Session,
        legal: &[Move],
    ) -> Result<Standing, Error> {
        session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| {
                if !self.is_game() && puzzle.is_solved(query)? {
                    return Ok(Standing::Solved);
                }
                if !legal.is_empty() {
                    return Ok(Standing::Open);
                }
                if !self.is_game() {
                    return Ok(Standing::Stuck);
                }
                let mover = self.turns.last().map_or(Player::Person, |turn| turn.player.other());
                let mover_wins = puzzle.first_player_wins(query)?;
                Ok(Standing::Won(if mover_wins { mover } else { mover.other() }))
            })
        })
    }

    /// Makes the person's move. One from another position may be illegal here.
    pub fn make(&mut self, session: &mut Session, chosen: &Move) -> Result<(), Error> {
        session.check_era(&chosen.era)?;
        session
            .check_era(&self.era)?
            .step(|machine| self.advance(machine, chosen.step.inner().clone(), Player::Person))
    }

    /// Makes the person's move from its text, such as `A->C` or `[3, 2]`. The error of an illegal
    /// one names the rule that it breaks.
    pub fn make_written(&mut self, session: &mut Session, text: &str) -> Result<(), Error> {
        self.make_with_advice(session, text, None)
    }

    /// `advice` is the hint of an error that has none.
    pub(crate) fn make_with_advice(
        &mut self,
        session: &mut Session,
        text: &str,
        advice: Option<&str>,
    ) -> Result<(), Error> {
        session.check_era(&self.era)?.step(|machine| {
            let step = self.read_move(machine, text)?;
            self.advance(machine, step, Player::Person).map_err(|fault| match advice {
                Some(advice) if fault.hint.is_none() => fault.hint(advice),
                _ => fault,
            })
        })
    }

    /// The different moves that a short spelling such as `1 2` may stand for.
    pub(crate) fn meanings(&self, session: &mut Session, text: &str) -> Result<Vec<Move>, Error> {
        session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| {
                let steps = puzzle.meanings(text, &mut query.machine.meter)?;
                Ok(steps.into_iter().map(|step| self.describe(step, puzzle, query)).collect())
            })
        })
    }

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

    /// What can be worked out for a position that has a solution: the number of a move in this
    /// play, from 1, and the reason for it. Empty if that takes too long.
    pub(crate) fn deductions(&self, session: &mut Session) -> Result<Vec<(usize, String)>, Error> {
        let made = session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| {
                query.within_patience(Self::PATIENCE, |query| puzzle.deductions(query))
            })
        })?;
        let in_play = |(ahead, reason): (usize, String)| (self.moves_made() + ahead, reason);
        Ok(made.into_iter().flatten().map(in_play).collect())
    }

    /// Has the computer make the best move, or else a random one. `None` if no move is left.
    pub fn reply(&mut self, session: &mut Session) -> Result<Option<Reply>, Error> {
        let mut legal = self.legal_moves(session)?;
        if legal.is_empty() {
            return Ok(None);
        }

        let thinks = self.level.thinks(session.machine.state());
        let hint = thinks.then(|| self.hint(session)).transpose()?;
        let is_guess = matches!(hint, Some(Hint::Unknown));
        let made = match hint {
            Some(Hint::Move(best)) => best,
            _ => {
                let drawn = session.machine.state::<Chance>().word() % legal.len() as u64;
                legal.swap_remove(drawn as usize)
            }
        };

        session
            .check_era(&self.era)?
            .step(|machine| self.advance(machine, made.step.inner().clone(), Player::Computer))?;
        Ok(Some(Reply { made, is_guess }))
    }

    /// Takes back the person's last move, and the computer's moves since. If the person has made
    /// none, it goes back to the start. Gives whether anything changed.
    pub fn undo(&mut self) -> bool {
        let had_turns = !self.turns.is_empty();
        while self.turns.pop().is_some_and(|turn| turn.player == Player::Computer) {}
        had_turns
    }

    /// Ends the play, and leaves its position in the session's `_`, if it is still of that session.
    pub fn finish(self, session: &mut Session) {
        if session.era != self.era {
            return;
        }

        // The moves are run again as an entry, so that the session's script has them. That fails,
        // and need not be told, where a move holds a function or a puzzle value.
        let steps: runtime::Value =
            self.turns.iter().map(|turn| turn.step.inner().clone()).collect();
        let code = format!("_.play(moves: {})", abbreviated(&steps, usize::MAX));
        session.run_or_undo(Script::typed("the moves", &code), Echo::Playable).ok();

        session.machine.define(&mut session.namespace, "_", self.position().inner().clone());
    }

    fn advance(
        &mut self,
        machine: &mut Machine,
        step: runtime::Value,
        player: Player,
    ) -> Outcome<()> {
        let next = self
            .ask(machine, |puzzle, query| puzzle.play(query, std::slice::from_ref(&step)))
            .map_err(without_number)?;
        self.turns.push(Turn {
            player,
            step: self.start.with(step),
            position_after: self.start.with(next),
        });
        Ok(())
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

    fn describe(&self, step: runtime::Value, puzzle: &dyn Puzzle, query: &mut Query) -> Move {
        let text = puzzle.move_text(&step, &mut query.machine.meter);
        Move { era: self.era.clone(), step: self.start.with(step), text }
    }

    fn ask<T>(
        &self,
        machine: &mut Machine,
        question: impl FnOnce(&dyn Puzzle, &mut Query) -> Outcome<T>,
    ) -> Outcome<T> {
        SolverOptions::none("play").ask(machine, self.position().inner(), question)
    }
}

/// A move made in play is not one of a list.
fn without_number(fault: Fault) -> Fault {
    let Some(illegal) = fault.cause::<IllegalMove>() else { return fault };
    let alone = IllegalMove { index: None, ..illegal.clone() };
    fault.explained(|_| alone)
}

impl std::fmt::Display for Move {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Player {
    fn other(self) -> Self {
        match self {
            Self::Person => Self::Computer,
            Self::Computer => Self::Person,
        }
    }
}
