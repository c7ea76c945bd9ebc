//! A puzzle or game being played, as a state machine that any front end can drive.
//!
//! The state is the start and the turns taken since. Nothing here reads input or words a prompt.

mod advice;
mod gestures;
mod score;
mod sides;
mod sprouts;
mod written;

use std::cell::RefCell;

use super::era::Era;
use super::{Echo, Error, Level, Picture, Script, Session, Value};
use crate::engines::games::Score;
use crate::engines::spots::drawing::Paper;
use crate::library::pictures::bare_still;
use crate::library::puzzles::{IllegalMove, PlayMode, Puzzle, Query, SolverOptions, view};
use crate::runtime::values::display::abbreviated;
use crate::runtime::{self, Fault, Machine, Outcome};
pub use advice::{Hint, Reply};
pub use score::Best;
pub use sides::Side;
pub use sprouts::{Sheet, SheetLine, SheetSpot, Stroke};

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
#[derive(Clone, Debug)]
pub struct Play {
    era: Era,
    mode: PlayMode,
    level: Level,
    start: Value,
    turns: Vec<Turn>,
    /// For Sprouts. It catches up with the turns when it is looked at.
    paper: RefCell<Paper>,
}

#[derive(Clone, Debug)]
struct Turn {
    player: Player,
    made: Move,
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
    /// The game is over, and nobody has won.
    Drawn,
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
        Ok(Play {
            era: self.era.clone(),
            mode,
            level: Level::default(),
            start,
            turns: Vec::new(),
            paper: RefCell::default(),
        })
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

    /// The moves by both players, from the first on.
    pub fn record(&self) -> impl DoubleEndedIterator<Item = &Move> {
        self.turns.iter().map(|turn| &turn.made)
    }

    /// The position as a still without a caption. `None` for a puzzle or game without `draw`.
    pub fn picture(&self, session: &mut Session) -> Result<Option<Picture>, Error> {
        session.check_era(&self.era)?.step(|machine| bare_still(machine, self.position().inner()))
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
        self.standing_if(session, |puzzle, query| puzzle.has_moves(query))
    }

    /// For a caller that has listed the moves already.
    pub(crate) fn standing_with(
        &self,
        session: &mut Session,
        legal: &[Move],
    ) -> Result<Standing, Error> {
        self.standing_if(session, |_, _| Ok(!legal.is_empty()))
    }

    fn standing_if(
        &self,
        session: &mut Session,
        has_moves: impl FnOnce(&dyn Puzzle, &mut Query) -> Outcome<bool>,
    ) -> Result<Standing, Error> {
        session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| {
                if !self.is_game() && puzzle.is_solved(query)? {
                    return Ok(Standing::Solved);
                }
                if has_moves(puzzle, query)? {
                    return Ok(Standing::Open);
                }
                if !self.is_game() {
                    return Ok(Standing::Stuck);
                }
                let mover = self.turns.last().map_or(Player::Person, |turn| turn.player.other());
                Ok(match puzzle.score(query)? {
                    Score::Win => Standing::Won(mover),
                    Score::Loss => Standing::Won(mover.other()),
                    Score::Draw => Standing::Drawn,
                })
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

    /// Takes back every move.
    pub fn restart(&mut self) {
        self.turns.clear();
    }

    /// Ends the play, and leaves its position in the session's `_`, if it is still of that session.
    pub fn finish(self, session: &mut Session) {
        if session.era != self.era {
            return;
        }

        // The moves are run again as an entry, so that the session's script has them. That fails,
        // and need not be told, where a move holds a function or a puzzle value.
        let steps: runtime::Value = self.record().map(|made| made.step.inner().clone()).collect();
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
        let turn = self.ask(machine, |puzzle, query| {
            let next = puzzle.play(query, std::slice::from_ref(&step)).map_err(without_number)?;
            let made = self.describe(step, puzzle, query);
            Ok(Turn { player, made, position_after: self.start.with(next) })
        })?;
        self.turns.push(turn);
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
