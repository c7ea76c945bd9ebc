//! Marks an answer on a board.
//!
//! Some answers can be read in several ways: on a board of two columns, pairs of numbers are cells
//! or the rows of a grid. Every reading is checked, and the one that holds for longest counts.

mod grid;
mod listed;
pub mod queens;
mod reading;
mod rows;
mod spelt;

use super::cells::Stage;
use super::numbering::cells_of_vertices;
use super::position::Position;
use super::tour::Tour;
use crate::engines::board::{self, Board, Cell, Demand};
use crate::library::prelude::*;
use crate::library::puzzles::answers::{Verdict, short_list};
use crate::library::puzzles::sentence;
use reading::Reading;

pub fn judge(
    Position { stage, walk }: &Position,
    demand: &Demand,
    answer: &Value,
    meter: &mut Meter,
) -> Outcome<Verdict> {
    let board = &stage.board;

    // The cells of a tour need not be made into values first, if they mean the same here.
    let is_alike = |tour: &&Tour| board.network.is_none() && tour.stage.board.size == board.size;
    if let Some(Tour { route, .. }) = answer.downcast().filter(is_alike) {
        return check(board, demand, (route.len(), route.cells_from(0).map(Some)), meter);
    }

    let mut listed = listed::read(stage, answer, "Step", board.cell_count(), meter)?;
    if answer.as_str().is_some() && demand.closed == Some(true) {
        listed.drop_return(board.cell_count());
    }
    let continued = listed.continuing(board, walk);
    let has_cells = !listed.places.is_empty();
    let as_listed = judge_reading(board, demand, listed, meter)?;
    if as_listed.is_correct() {
        return Ok(as_listed);
    }

    let mut best: Option<Verdict> = None;
    let grids = grid::readings(board, walk, answer, meter)?;
    let has_grid = !grids.is_empty();
    let spelt = spelt::read(board, demand, answer, meter)?;
    let others = [continued, vertices(stage, answer, meter)?, spelt].into_iter().flatten();
    for reading in grids.into_iter().chain(others) {
        let verdict = judge_reading(board, demand, reading, meter)?;
        best = Some(match best {
            Some(best) => best.or_better(verdict),
            None => verdict,
        });
    }

    Ok(match best {
        Some(other) if has_grid && !has_cells => other,
        Some(other) => as_listed.or_better(other),
        None => as_listed,
    })
}

/// The numbers of a `.tour` file.
fn vertices(stage: &Stage, answer: &Value, meter: &mut Meter) -> Outcome<Option<Reading>> {
    if stage.board.check_storable().is_err() {
        return Ok(None);
    }
    let numbers = short_list(answer, stage.board.cell_count() as usize, meter)?;
    Ok(numbers.and_then(|numbers| cells_of_vertices(stage, &numbers)).map(Reading::of_cells))
}

/// An illegal step comes before whatever stopped the reading.
fn judge_reading(
    board: &Board,
    demand: &Demand,
    Reading { places, stop, outside }: Reading,
    meter: &mut Meter,
) -> Outcome<Verdict> {
    let length = places.len() as u64;
    let leaves_at = places.iter().position(Option::is_none).map(|index| index as u64 + 1);
    let verdict = check(board, demand, (length, places.into_iter()), meter)?;

    if let Some((step, written)) = leaves_at.zip(outside)
        && verdict.at == Some(step)
    {
        let reason = format!("Step {step} lies off the board: there is no cell {written}.");
        return Ok(Verdict::wrong(step, reason));
    }
    Ok(match stop {
        Some(reason) if verdict.at.is_none_or(|at| at > length) => {
            Verdict::wrong(length + 1, reason)
        }
        _ => verdict,
    })
}

fn check(
    board: &Board,
    demand: &Demand,
    places: (u64, impl Iterator<Item = Option<Cell>>),
    meter: &mut Meter,
) -> Outcome<Verdict> {
    Ok(match board::flaw(board, demand, places, meter)? {
        Some(flaw) => Verdict::wrong(flaw.step(board.cell_count()), sentence(flaw)),
        None => Verdict::correct(),
    })
}
