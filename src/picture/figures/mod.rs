//! Engine results as scenes.

pub mod board;
pub mod cover;
pub mod pegs;
pub mod spots;
pub mod states;
pub mod tiling;
