//! Word puzzles made from plain text.
