//! Games of two players who move in turn, whose rules are given from outside.
//!
//! A position is a sum of parts, and a move changes one part. The rules number the parts, so the
//! searches see only numbers. They keep their own stacks, so a game may be any number of moves deep,
//! and they work in steps, so that two can race.
//!
//! | File | Job |
//! |---|---|
//! | `positions` | Numbers whole positions, and lists their moves |
//! | `kept_options` | Spares the rules a second call for a part of a sum |
//! | `alpha_beta` | Proves a score, and looks at no more than the proof needs |
//! | `retrograde` | Scores positions that can repeat, backwards from the ends |
//! | `values` | Gives each part a value, which adds up in sums |
//! | `theories` | Those values: nimbers, and Conway's canonical forms |
//! | `solver` | Races the searches that suit a game, and picks the best move |

mod alpha_beta;
mod kept_options;
mod outcome;
mod positions;
mod retrograde;
mod solver;
#[cfg(test)]
mod tests;
mod theories;
mod values;

pub use outcome::{Score, Winner};
pub use solver::Solver;
pub use theories::{Conway, Nimbers, Theory};
pub use values::Evaluator;

use crate::budget::Stop;
pub use crate::common::hash::Id;

/// Closes the parts of one option.
pub const END: Id = Id::MAX;

/// Where both players have the same moves, it is always Left's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Left,
    Right,
}

/// What holds for a game as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Convention {
    /// Whether a position may have any number of parts, and not just one.
    pub is_sum: bool,
    /// Whether the players have different moves in some part.
    pub is_partisan: bool,
    /// Whether a player who cannot move has won.
    pub is_misere: bool,
    /// Whether positions may repeat. Endless play is then a draw.
    pub is_loopy: bool,
}

#[derive(Clone, Debug)]
pub struct Position {
    pub parts: Vec<Id>,
    pub mover: Player,
}

/// Parts are numbered from 0, without gaps.
pub trait Rules {
    type Error: From<Stop>;

    /// Adds, for each of the player's moves in order, the parts that it leaves and then [`END`].
    fn options(
        &mut self,
        part: Id,
        player: Player,
        options: &mut Vec<Id>,
    ) -> Result<(), Self::Error>;

    /// Whether Right's moves in this part may differ from Left's.
    fn is_partisan(&self, part: Id) -> bool;

    /// The score of a game that ends here, whatever moves are left. A sum is not asked.
    fn result(&mut self, part: Id) -> Result<Option<Score>, Self::Error>;

    /// The error for parts that each lead to the next, of which the last is the first again.
    fn looped(&mut self, parts: &[Id]) -> Self::Error;
}

impl Player {
    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl Convention {
    /// Who moves after this player.
    pub fn after(self, mover: Player) -> Player {
        if self.is_partisan { mover.other() } else { mover }
    }

    /// The score of a player who cannot move.
    pub fn when_stuck(self) -> Score {
        Score::win_if(self.is_misere)
    }
}

/// Each option in a list of them, as its parts.
fn each_option(options: &[Id]) -> impl Iterator<Item = &[Id]> {
    options.split_inclusive(|&id| id == END).map(|option| &option[..option.len() - 1])
}

/// The entry of a table by numbers, which grows to hold it.
pub fn entry<T: Clone + Default>(table: &mut Vec<T>, id: Id) -> &mut T {
    let index = id as usize;
    if index >= table.len() {
        table.resize(index + 1, T::default());
    }
    &mut table[index]
}
