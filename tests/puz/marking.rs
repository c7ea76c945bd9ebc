//! Answers as pupils write them, and saved puzzles.
