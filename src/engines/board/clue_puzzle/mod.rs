//! Makes clue puzzles: numbers a random tour, and rubs out each number that can be found again.
//!
//! The method is that of Simon Tatham's puzzle collection. Fewer clues never make a puzzle easier,
//! so a clue that must stay once must stay for good, and one pass over them is enough. Where chance
//! finds no puzzle of the difficulty, `exhaust` settles whether there is one.

mod draft;
mod exhaust;

use std::rc::Rc;

use fastrand::Rng;
use itertools::Itertools;

use super::deduce::{Difficulty, Filling, Grader, puzzle};
use super::problem::Problem;
use super::random_tour::of_problem as random_tour;
use super::{Board, Demand, Method, Reason, Tours};
use crate::budget::{Meter, Stop};
use crate::common::random::Draw;
use draft::Draft;
use exhaust::Finding;

/// Only on small boards does a puzzle often come out easier than it was meant to be.
const TRIES: usize = 200;

/// The tries that may go to keeping a board's own clues, if it has no more than a few.
const TRIES_FOR_OWN_CLUES: usize = 12;
const FEW_OWN_CLUES: usize = 4;

pub struct Maker {
    /// Which tours may be the solution.
    problem: Problem,
    random: Rng,
}

pub enum Made {
    Puzzle(Board),
    NoTour(Reason),
    /// It is proved that no puzzle on the board has that difficulty.
    Impossible,
    /// None was found, and the board is too large to try everything.
    NotFound,
}

impl Maker {
    /// The solutions will meet the demand, of which the puzzles themselves say nothing.
    pub fn new(
        board: &Rc<Board>,
        demand: &Demand,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        Ok(Self { problem: puzzle(board, demand, meter)?, random: Rng::with_seed(seed) })
    }

    pub fn make(&mut self, difficulty: Difficulty, meter: &mut Meter) -> Result<Made, Stop> {
        let made = self.find(difficulty, meter)?;
        meter.budget().set_method("deduction");
        Ok(made)
    }

    fn find(&mut self, difficulty: Difficulty, meter: &mut Meter) -> Result<Made, Stop> {
        let mut best = None;
        let mut successes = 0;
        for _ in 0..TRIES {
            let tour = match random_tour(&self.problem, &mut self.random, meter)? {
                Ok(tour) => tour,
                Err(reason) => return Ok(Made::NoTour(reason)),
            };
            let mut draft = Draft::full(tour);
            self.thin(&mut draft, difficulty, meter)?;
            if self.grade(&draft, meter)? != difficulty {
                continue;
            }

            successes += 1;
            let is_final = successes == TRIES_FOR_OWN_CLUES || !self.has_lost_own_clue(&draft);
            best = Some(draft);
            if is_final {
                break;
            }
        }

        match best {
            Some(draft) => Ok(Made::Puzzle(self.board_of(&draft))),
            None => self.try_everything(difficulty, meter),
        }
    }

    fn try_everything(&mut self, difficulty: Difficulty, meter: &mut Meter) -> Result<Made, Stop> {
        Ok(match exhaust::find(&self.problem, difficulty, &mut self.random, meter)? {
            Finding::Found(mut draft) => {
                self.thin(&mut draft, difficulty, meter)?;
                Made::Puzzle(self.board_of(&draft))
            }
            Finding::Impossible => Made::Impossible,
            Finding::TooMany => Made::NotFound,
        })
    }

    /// Takes away all clues that can go without passing the difficulty.
    fn thin(
        &mut self,
        draft: &mut Draft,
        difficulty: Difficulty,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // The rules are far quicker than a search, so they take what they can first.
        if difficulty == Difficulty::Search {
            self.thin(draft, Difficulty::Hard, meter)?;
        }

        let mut order = draft.clues.clone();
        self.random.mix(&mut order);
        order.sort_by_key(|&step| self.problem.pin(step).is_some());

        for step in order {
            draft.clues.retain(|&clue| clue != step);
            let can_go = match difficulty {
                Difficulty::Search => self.has_one_tour(draft, meter)?,
                tier => self.grader(draft).finds(step, tier, meter)?,
            };
            if !can_go {
                draft.clues.push(step);
            }
        }
        Ok(())
    }

    fn grader(&self, draft: &Draft) -> Grader<'_> {
        Grader::new(Filling::of_tour(&self.problem, &draft.tour, draft.clues.iter().copied()))
    }

    fn grade(&self, draft: &Draft, meter: &mut Meter) -> Result<Difficulty, Stop> {
        let verdict = self.grader(draft).run(Difficulty::Hard, meter)?;
        Ok(verdict.expect("the rules are sound, and the clues come from a tour"))
    }

    fn has_one_tour(&self, draft: &Draft, meter: &mut Meter) -> Result<bool, Stop> {
        let demand = Demand { pins: self.problem.pins_of(draft.given()), ..Demand::default() };
        let guide = Some(draft.tour.clone());
        let mut tours = Tours::guided(&self.problem.with(demand), Method::Auto, guide, meter)?;
        Ok(tours.next(meter)?.is_some() && tours.next(meter)?.is_none())
    }

    fn has_lost_own_clue(&self, draft: &Draft) -> bool {
        let own = self.problem.pins().collect_vec();
        own.len() <= FEW_OWN_CLUES && own.iter().any(|(step, _)| !draft.clues.contains(step))
    }

    fn board_of(&self, draft: &Draft) -> Board {
        let clues = self.problem.pins_of(draft.given());
        Board { clues, spelling: None, ..Board::clone(&self.problem.board) }
    }
}

#[cfg(test)]
mod tests;
