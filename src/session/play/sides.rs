//! The two sides of a game, whoever plays them.

use super::Play;
use crate::engines::games::Score;
use crate::library::puzzles::view;
use crate::session::{Error, Session};

/// One of the two players of a game, by the order in which they move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl Play {
    /// In a puzzle it is always the first.
    pub fn side_to_move(&self) -> Side {
        if self.is_game() && !self.turns.len().is_multiple_of(2) {
            Side::Second
        } else {
            Side::First
        }
    }

    /// Who has won, if this is a game that is over and not drawn. Two people may have made all its moves.
    pub fn winner(&self, session: &mut Session) -> Result<Option<Side>, Error> {
        let mover = self.side_to_move();
        session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| {
                if !self.is_game() || puzzle.has_moves(query)? {
                    return Ok(None);
                }
                Ok(match puzzle.score(query)? {
                    Score::Win => Some(mover),
                    Score::Loss => Some(mover.other()),
                    Score::Draw => None,
                })
            })
        })
    }

    /// Whether the game's own rule has ended it, as three in a row does, and not the lack of moves.
    pub fn has_result(&self, session: &mut Session) -> Result<bool, Error> {
        let ask = |machine: &mut _| self.ask(machine, |puzzle, query| puzzle.has_result(query));
        session.check_era(&self.era)?.step(ask)
    }

    /// `"Left"` or `"Right"` for the side to move, in a game whose players have different moves.
    pub fn mover_name(&self) -> Option<&'static str> {
        view(self.position().inner())?.mover_name()
    }

    /// Takes back the last move, whoever made it. Gives whether there was one.
    pub fn take_back(&mut self) -> bool {
        self.turns.pop().is_some()
    }
}
