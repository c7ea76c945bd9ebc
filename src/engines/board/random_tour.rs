//! A tour chosen by chance.
//!
//! Where there are few tours, they are listed, and each is equally likely. Otherwise one is found
//! from a random cover of the board, and then scrambled. That is well mixed, but not uniform.

use std::rc::Rc;

use fastrand::Rng;

use super::backtrack::{Halt, Search, Style};
use super::find::{self, Answer};
use super::graph::Vertex;
use super::problem::Problem;
use super::{Board, Demand, Reason, Route, theorems};
use crate::budget::{Meter, Stop};
use crate::common::random::Draw;

/// A larger board without clues has too many tours to list, or too many blind alleys.
const MOST_CELLS_TO_LIST: usize = 36;

/// The steps of backtracking that the listing gets: a few milliseconds.
const LISTING_STEPS: u64 = 60_000;

/// What came of listing.
struct Sample {
    tour: Option<Vec<Vertex>>,
    is_from_all: bool,
}

/// A tour, or the proof that there is none.
pub fn random_tour(
    board: &Rc<Board>,
    demand: &Demand,
    seed: u64,
    meter: &mut Meter,
) -> Result<Result<Route, Reason>, Stop> {
    if let Some(reason) = theorems::refute(board, demand) {
        return Ok(Err(reason));
    }
    let problem = Problem::new(board, demand, meter)?;
    let answer = of_problem(&problem, &mut Rng::with_seed(seed), meter)?;
    Ok(answer.map(|tour| problem.cells_of(&tour).into()))
}

pub(super) fn of_problem(
    problem: &Problem,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Result<Vec<Vertex>, Reason>, Stop> {
    let sample = sample(problem, random, meter)?;
    let mut tour = match sample.tour {
        Some(tour) if sample.is_from_all || problem.has_clues() => tour,
        _ => match find::find(problem, random.u64(1..), meter)? {
            Answer::Tour(cells) => problem.vertices_of(&cells),
            Answer::NoTour(reason) => return Ok(Err(reason)),
        },
    };

    let demand = &problem.demand;
    if !sample.is_from_all && demand.symmetry.is_none() && demand.texts.is_empty() {
        find::scramble(problem, &mut tour, random, meter)?;
    }
    if demand.texts.is_empty() {
        renumber(demand, &mut tour, random);
    }
    Ok(Ok(tour))
}

/// One of the tours that a short search with random ties comes by.
fn sample(problem: &Problem, random: &mut Rng, meter: &mut Meter) -> Result<Sample, Stop> {
    let mut sample = Sample { tour: None, is_from_all: false };
    if problem.len() > MOST_CELLS_TO_LIST && !problem.has_clues() {
        return Ok(sample);
    }

    meter.budget().set_method("warnsdorff-backtrack");
    let style = Style::Warnsdorff(Some(random.u64(..)));
    let mut search = Search::new(problem, style, Vec::new(), meter)?;
    let mut found = 0;
    loop {
        match search.advance(LISTING_STEPS - search.steps(), meter)? {
            Halt::Exhausted => return Ok(Sample { is_from_all: true, ..sample }),
            Halt::OutOfSteps => return Ok(sample),
            Halt::Found => found += 1,
        }
        if random.index(found) == 0 {
            sample.tour = Some(search.path().to_vec());
        }
    }
}

/// Draws the direction, and the start of a closed tour, where no pin settles them.
fn renumber(demand: &Demand, tour: &mut [Vertex], random: &mut Rng) {
    let is_closed = demand.closed == Some(true);
    if demand.pins.is_empty() {
        if is_closed {
            tour.rotate_left(random.index(tour.len()));
        }
        if random.bool() {
            tour.reverse();
        }
    } else if is_closed && demand.pins.keys().eq(&[0]) && random.bool() {
        tour[1..].reverse();
    }
}
