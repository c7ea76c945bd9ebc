//! Moves in tournament notation, such as `1(4@6)2[3,5-7]~2`, and records of whole games.
//!
//! The text names the two ends and the new spot, and then narrows the choice:
//! `@` names a spot of the region that the line is drawn in, and the brackets list
//! the spots on one side of a ring. Among the readings that remain, `~k` picks one
//! by its number: first come those that give different games, and then those that
//! only mirror or renumber one of these. Without it, the [`conventions`] of
//! tournament players decide.

mod conventions;
mod parse;
mod read;
mod readings;
mod record;
mod short;
mod write;

pub use read::play_all;
pub use record::read_record;
pub use short::{lines_between, why_no_line};
pub use write::{write, write_exactly};

/// Where a move stands, which decides how much is taken for granted when it fits several lines.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    /// Its player is there to be asked.
    Play,
    /// A start and moves. A move that lacks its `@` lies in the smallest region.
    Record,
    /// A record that needs more. Every convention holds, also between lines that give the same
    /// game.
    Tournament,
}

/// A move as written, with its spots as numbers.
#[derive(Clone, Default)]
struct Written {
    ends: [u32; 2],
    witness: Option<u32>,
    cut_off: Vec<u32>,
    exclamations: Exclamations,
    /// From 1.
    pick: Option<usize>,
}

/// Where a move has a `!`.
#[derive(Clone, Copy, Default, PartialEq)]
struct Exclamations {
    /// `f!(g)h` and `f(g)!h`.
    at_ends: [bool; 2],
    /// `f(g)h![L]` or `f(g)h[L]!`.
    after: bool,
}
