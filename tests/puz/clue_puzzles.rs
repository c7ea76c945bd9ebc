//! Deductions, grades and generated clue puzzles.
