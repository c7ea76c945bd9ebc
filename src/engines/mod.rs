//! The solvers: plain Rust that knows nothing of scripts, spans or terminals.

pub mod board;
pub mod cover;
pub mod games;
pub mod partisan;
pub mod pegs;
mod sat;
pub mod search;
pub mod shards;
pub mod sliding;
pub mod spots;
