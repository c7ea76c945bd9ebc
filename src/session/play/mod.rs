//! A puzzle or game being played, as a state machine that any front end can drive.
//!
//! The state is the start and the turns taken since. Nothing here reads input or words a prompt.

mod advice;
mod written;

use super::era::Era;
use super::{Echo, Error, Level, Script, Session, Value};
use crate::library::puzzles::{IllegalMove, PlayMode, Puzzle, Query, SolverOptions, view};
use crate::runtime::values::display::abbreviated;
use crate::runtime::{self, Fault, Machine, Outcome};
pub use advice::{Hint, Reply};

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

impl Session {
    /// Runs code whose value is a board, pegs, spots, a puzzle or a game, and begins to play it.
    pub fn play(&mut self, code: &str) -> Result<Play, Error> {
        self.play_script(Script::typed("code", code))
    }

    pub(crate) fn play_script(&mut self, script: Script) -> Result<Play, Error> {
        let start = self.run(script, Echo::Playable)?;
        self.play_value(start)
    }

    /// Begins to play a value of this session.
    pub fn play_value(&mut self, start: Value) -> Result<Play, Error> {
        let mode = self.check_era(&start.era)?.step(|_| mode_of(start.inner()))?;
        Ok(Play { era: self.era.clone(), mode, level: Level::default(), start, turns: Vec::new() })
    }
}

pub(super) fn mode_of(value: &runtime::Value) -> Outcome<PlayMode> {
    view(value).and_then(Puzzle::play_mode).ok_or_else(|| {
        Fault::expected("a board, pegs, spots, a puzzle or a game to play", value)
            .hint("the code must end in one, such as `pegs(discs: 3)`")
    })
}

impl Play {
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
        session.show(self.position())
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
