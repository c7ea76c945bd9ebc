//! Sprouts.
//!
//! A game starts with some spots on a sheet. A move draws a line from a spot to a spot, perhaps the
//! same one, and puts a new spot on it. Lines may not cross, and no spot takes more than three.
//! Whoever moves last wins under *normal* play, and loses under *misère* play. In Brussels Sprouts
//! the spots are *crosses*, whose four arms take one line each, and a move adds two new arms.
//!
//! People play a [`Game`], which keeps every spot and its number. The [`Solver`] searches compact
//! keys of its independent parts, and may save what it solves in a *store*, a file that later runs
//! start from. The checker of proofs works on the [`plain`] form alone.
//! It shares two small pieces of theory with the solver, and no search: the table of cuts on a
//! surface, and the reduction of misère trees.
//!
//! # The solver, in the order of reading
//!
//! | Module | Job |
//! |---|---|
//! | [`land`] | An independent part as a few bytes: its canonical form, and its moves |
//! | [`surface`] | What a line does on a torus and the like. The plane needs none of it |
//! | [`forecast`] | What to expect of a land, by a small neural network |
//! | [`search`] | Who wins under normal play |
//! | [`misere`] | Misère play, by the same search |
//! | [`solver`], [`compact`], [`records`] | From a game to keys, and from results to a store |

pub mod compact;
pub mod drawing;
mod embedding;
mod errors;
pub mod forecast;
mod game;
pub mod graph;
mod land;
mod length;
pub mod misere;
pub mod nimber;
pub mod plain;
pub mod proof;
mod records;
pub mod search;
mod solver;
pub mod surface;
pub mod text;
pub mod tournament;

pub use game::Game;
pub use solver::Solver;

use crate::budget::Stop;
use crate::engines::shards::Service;
use errors::TooLarge;

/// What a worker can do for Sprouts.
pub const SERVICES: &[Service] =
    &[search::service::<search::Normal>(), search::service::<misere::Misere>()];

/// The most spots that a game may start with.
pub const MAX_SPOTS: usize = 1000;

/// Refuses a start with too many spots.
pub fn check_start(spots: usize) -> Result<(), Stop> {
    if spots <= MAX_SPOTS {
        return Ok(());
    }
    Err(Stop::limit(TooLarge::Start { most: MAX_SPOTS }))
}

/// The rules that a game was started with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    /// Whoever moves last loses.
    pub misere: bool,
    /// Brussels Sprouts.
    pub crosses: bool,
    /// Each region keeps track of its own share of it.
    pub surface: surface::Surface,
}

#[cfg(test)]
mod tests;
