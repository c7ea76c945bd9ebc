//! How well the computer plays.

use crate::library::chance::Chance;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Every move is a random one.
    Easy,
    /// About every other move is.
    Medium,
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
