//! The two sides of a game, whoever plays them.

use super::Play;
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

    /// Who has won, if this is a game that is over. Two people may have made all its moves.
    pub fn winner(&self, session: &mut Session) -> Result<Option<Side>, Error> {
        let mover = self.side_to_move();
        session.check_era(&self.era)?.step(|machine| {
            self.ask(machine, |puzzle, query| {
                if !self.is_game() || puzzle.has_moves(query)? {
                    return Ok(None);
                }
                Ok(Some(if puzzle.first_player_wins(query)? { mover } else { mover.other() }))
            })
        })
    }

    /// Takes back the last move, whoever made it. Gives whether there was one.
    pub fn take_back(&mut self) -> bool {
        self.turns.pop().is_some()
    }
}
