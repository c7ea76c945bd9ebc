//! Proofs that a board has no tour, which can be saved and checked.
//!
//! A *disproof* names a board and a demand, its *claim*, and then gives evidence of one kind.
//!
//! | Kind | Evidence |
//! |---|---|
//! | A rule | None: colours, distances, letters or the symmetry rule a tour out |
//! | Pieces | Cells without which the board is in too many pieces |
//! | Neighbours | Cells whose neighbours cannot give them all their moves |
//! | Sweep | Every state of a frontier sweep, which ends with none |
//! | Moves, steps | A refutation of a formula, in which each line says how it follows |
//! | Walks | Every walk that begins to spell the text |
//!
//! The last kinds can always be had, and `prove` looks for the shorter ones first. `check` trusts
//! no search, and its result is an `argument` to put into words. `file` has the text,
//! which `docs/formats.md` describes.

mod argument;
mod check;
mod claim;
mod file;
mod lines;
mod prove;

use std::rc::Rc;

use super::errors::GaveUp;
use super::{Board, Demand};
use crate::budget::{Meter, Stop};
pub use argument::Argument;
pub use check::{CheckError, check};
pub use file::FileError;
pub use lines::Disproof;
use prove::prove;

/// For a demand that no tour meets: a disproof, with what [`check`] makes of it.
pub fn prove_and_check(
    board: &Rc<Board>,
    demand: &Demand,
    meter: &mut Meter,
) -> Result<(Disproof, Argument, Demand), Stop> {
    let disproof = prove(board, demand, meter)?;
    match check(&disproof, board, demand, meter) {
        Ok((argument, claim)) => Ok((disproof, argument, claim)),
        Err(CheckError::Line(..)) => Err(Stop::gave_up(GaveUp::NoEvidence)),
        Err(CheckError::Stopped(stop)) => Err(stop),
    }
}

#[cfg(test)]
mod tests;
