//! Grids of tiles for a user's own puzzles.
