//! How well the computer plays.

use crate::library::chance::Chance;

/// How well the computer plays a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Every move is a random one.
    Easy,
    /// About every other move is.
    Medium,
    /// It makes a winning move whenever there is one.
    #[default]
    Perfect,
}

impl Level {
    /// Whether the computer looks for its best move this time.
    pub(super) fn thinks(self, chance: &mut Chance) -> bool {
        match self {
            Self::Easy => false,
            Self::Medium => chance.word().is_multiple_of(2),
            Self::Perfect => true,
        }
    }
}
