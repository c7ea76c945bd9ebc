//! What scripts call the difficulties.

use crate::engines::board::deduce::Difficulty;
use crate::library::prelude::*;

choices!(Difficulty, "difficulty", {
    "easy" => Difficulty::Easy,
    "medium" => Difficulty::Medium,
    "hard" => Difficulty::Hard,
    "search" => Difficulty::Search,
});

pub fn name_of(difficulty: Difficulty) -> &'static str {
    Difficulty::CHOICES[difficulty as usize]
}
