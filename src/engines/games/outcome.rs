//! How a game comes out with best play.

use super::Player;

/// What best play gives the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Score {
    Loss,
    Draw,
    Win,
}

/// Who wins with best play. `Left` and `Right` win whoever begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    First,
    Second,
    Left,
    Right,
    Draw,
}

impl Score {
    /// Of a game without draws.
    pub fn win_if(mover_wins: bool) -> Self {
        if mover_wins { Self::Win } else { Self::Loss }
    }

    /// The other player's score.
    pub fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }

    /// The least score with which the other player keeps this one from being reached.
    pub(super) fn refutation(self) -> Self {
        debug_assert!(self != Self::Loss, "a loss is always reached");
        if self == Self::Win { Self::Draw } else { Self::Win }
    }
}

impl Winner {
    /// Left or Right, given the score of the player to move.
    pub fn by_name(score: Score, mover: Player) -> Self {
        match (score, mover) {
            (Score::Draw, _) => Self::Draw,
            (Score::Win, Player::Left) | (Score::Loss, Player::Right) => Self::Left,
            (Score::Win, Player::Right) | (Score::Loss, Player::Left) => Self::Right,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Left => "left",
            Self::Right => "right",
            Self::Draw => "draw",
        }
    }
}

impl From<Score> for Winner {
    fn from(score: Score) -> Self {
        match score {
            Score::Win => Self::First,
            Score::Loss => Self::Second,
            Score::Draw => Self::Draw,
        }
    }
}
