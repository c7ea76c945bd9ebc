//! Settles whether a small board has any puzzle of some difficulty, by trying everything.
//!
//! To add a clue that the tier below would find anyway leaves a puzzle's grade as it is. So it is
//! enough to try the sets of clues on which that tier is stalled. Each of them comes from a smaller
//! one, by adding a clue and letting the tier run.

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::draft::Draft;
use crate::budget::{Meter, Stop};
use crate::common::random::Draw;
use crate::engines::board::deduce::{Difficulty, Filling, Grader, Step};
use crate::engines::board::graph::Vertex;
use crate::engines::board::problem::Problem;
use crate::engines::board::{Demand, Method, Tours};

const MOST_TOURS: usize = 20_000;

/// The cells of all fillings that are tried: a few seconds' work.
const MOST_WORK: usize = 40_000_000;

pub enum Finding {
    Found(Draft),
    Impossible,
    TooMany,
}

struct Trial<'a> {
    problem: &'a Problem,
    difficulty: Difficulty,
    /// Every tour of the board, if uniqueness is not left to the rules.
    rivals: Vec<Vec<Vertex>>,
    work: usize,
}

pub fn find(
    problem: &Problem,
    difficulty: Difficulty,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Finding, Stop> {
    // A mirror image has the same puzzles, unless there are pins to keep.
    let distinct = problem.demand.pins.is_empty();
    let solutions = list(problem, Demand { distinct, ..problem.demand.clone() }, meter)?;
    let rivals = match difficulty {
        Difficulty::Search => list(problem, Demand::default(), meter)?,
        _ => Some(Vec::new()),
    };
    let (Some(mut solutions), Some(rivals)) = (solutions, rivals) else {
        return Ok(Finding::TooMany);
    };

    random.mix(&mut solutions);
    let mut trial = Trial { problem, difficulty, rivals, work: 0 };
    for tour in solutions {
        match trial.try_tour(tour, meter)? {
            Finding::Impossible => {}
            finding => return Ok(finding),
        }
    }
    Ok(Finding::Impossible)
}

/// `None` if there are too many.
fn list(
    problem: &Problem,
    demand: Demand,
    meter: &mut Meter,
) -> Result<Option<Vec<Vec<Vertex>>>, Stop> {
    let mut tours = Tours::new(&problem.board, &demand, Method::Auto, meter)?;
    let mut all = Vec::new();
    while let Some(tour) = tours.next(meter)? {
        if all.len() == MOST_TOURS {
            return Ok(None);
        }
        all.push(problem.vertices_of(&tour));
    }
    Ok(Some(all))
}

impl Trial<'_> {
    fn try_tour(&mut self, tour: Vec<Vertex>, meter: &mut Meter) -> Result<Finding, Stop> {
        let Some(below) = self.difficulty.below() else {
            return Ok(Finding::Found(Draft::full(tour)));
        };

        let mut seen = FxHashSet::default();
        let mut waiting: Vec<Vec<Step>> = vec![Vec::new()];
        while let Some(clues) = waiting.pop() {
            self.work += tour.len();
            if self.work > MOST_WORK {
                return Ok(Finding::TooMany);
            }

            let mut grader = Grader::new(Filling::of_tour(self.problem, &tour, clues));
            let is_stalled = grader.run(below, meter)? == Ok(Difficulty::Search);
            let clues = grader.filling.placed().map(|(step, _)| step).collect_vec();
            if !is_stalled || !seen.insert(clues.clone()) {
                continue;
            }

            let missing = grader.filling.missing_steps();
            waiting.extend(missing.map(|step| [&clues[..], &[step]].concat()));
            if self.is_solvable(grader, meter)? {
                return Ok(Finding::Found(Draft { tour, clues }));
            }
        }
        Ok(Finding::Impossible)
    }

    /// Whether the wanted difficulty gets on from where the one below has stalled.
    fn is_solvable(&mut self, mut grader: Grader, meter: &mut Meter) -> Result<bool, Stop> {
        if self.difficulty != Difficulty::Search {
            return Ok(grader.run(self.difficulty, meter)? == Ok(self.difficulty));
        }

        self.work += self.rivals.len() / self.problem.len();
        let clues = grader.filling.placed().collect_vec();
        let fits = |rival: &&Vec<Vertex>| clues.iter().all(|&(step, cell)| rival[step] == cell);
        Ok(self.rivals.iter().filter(fits).exactly_one().is_ok())
    }
}
