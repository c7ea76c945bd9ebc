//! A word puzzle on a board that is made to fit its text.

use std::rc::Rc;

use fastrand::Rng;

use super::false_leads;
use super::outlines::{Mirror, outlines};
use crate::budget::{Meter, Stop};
use crate::engines::board::backtrack::{Halt, Search, Style};
use crate::engines::board::find::{Answer, find_within};
use crate::engines::board::problem::Problem;
use crate::engines::board::{Board, Demand, Text};
use crate::engines::sat::Effort;

/// So many shapes with a tour are tried for each kind of symmetry.
const SHAPES: usize = 8;

/// The tours that are tried on one shape have about so many cells together.
const CELLS_PER_SHAPE: usize = 1000;

/// A shape on which a tour is harder to find is passed over.
const EFFORT_PER_CELL: Effort = 50_000;

/// A puzzle whose readings take longer to go through is passed over, so its key is found quickly.
const STEPS_PER_CELL: u64 = 1000;

#[derive(Debug, thiserror::Error)]
#[error("the text repeats itself too much: no shape was found on which it has just one reading")]
struct TooRepetitive;

pub fn puzzle(labels: &[String], seed: u64, meter: &mut Meter) -> Result<Board, Stop> {
    let mut random = Rng::with_seed(seed);
    for mirror in [Mirror::BothAxes, Mirror::LeftAndRight] {
        let mut tried = 0;
        for shape in outlines(labels.len() as u64, mirror, meter)? {
            match try_shape(&Rc::new(shape), labels, &mut random, meter)? {
                Trial::Puzzle(puzzle) => return Ok(Rc::unwrap_or_clone(puzzle)),
                Trial::Ambiguous => tried += 1,
                Trial::NoTour => {}
            }
            if tried == SHAPES {
                break;
            }
        }
    }
    Err(Stop::gave_up(TooRepetitive))
}

enum Trial {
    Puzzle(Rc<Board>),
    Ambiguous,
    NoTour,
}

fn try_shape(
    shape: &Rc<Board>,
    labels: &[String],
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Trial, Stop> {
    let problem = Problem::new(shape, &Demand::default(), meter)?;
    let effort = EFFORT_PER_CELL * labels.len() as Effort;
    let spelling = Demand { texts: vec![Text::Exactly(labels.concat())], ..Demand::default() };

    for attempt in 0..CELLS_PER_SHAPE.div_ceil(labels.len()).max(2) {
        let answer = find_within(&problem, random.u64(1..), effort, meter)?;
        let Some(Answer::Tour(tour)) = answer else { return Ok(Trial::NoTour) };
        let mut tour = problem.vertices_of(&tour);
        if random.bool() {
            tour.reverse();
        }
        // Random tours vary most, and nearly always do. Only a text with many repeats needs care.
        if attempt % 2 == 1 {
            let careful = false_leads::avoiding(&problem.graph, tour[0], labels, random, meter)?;
            tour = careful.unwrap_or(tour);
        }

        let labels = problem.cells_of(&tour).into_iter().zip(labels.iter().cloned()).collect();
        let board = Rc::new(Board { labels, ..Board::clone(shape) });
        let labelled = Problem { board, ..problem.with(spelling.clone()) };
        if has_one_reading(&labelled, meter)? {
            return Ok(Trial::Puzzle(labelled.board.clone()));
        }
    }
    Ok(Trial::Ambiguous)
}

fn has_one_reading(problem: &Problem, meter: &mut Meter) -> Result<bool, Stop> {
    let steps = STEPS_PER_CELL * problem.len() as u64;
    let mut readings = Search::new(problem, Style::Warnsdorff(None), Vec::new(), meter)?;
    Ok(readings.advance(steps, meter)? == Halt::Found
        && readings.advance(steps, meter)? == Halt::Exhausted)
}
