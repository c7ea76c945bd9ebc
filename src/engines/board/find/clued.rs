//! Tours with clues in the middle, or with a text to spell.
//!
//! Backtracking does best on small boards and with texts, the SAT solver with many clues and few
//! tours, rerouting a walk with many clues and many tours, and bending a tour with few clues.

use super::answer::Answer;
use super::bend::bend;
use super::candidates::{candidates, most_in_puzzle};
use super::numbering::{BYTES_PER_CANDIDATE, Numbering};
use super::reroute::Rerouter;
use crate::budget::{Meter, Stop};
use crate::engines::board::backtrack::{Halt, Search, Style};
use crate::engines::board::graph::Vertex;
use crate::engines::board::problem::Problem;
use crate::engines::board::{Cell, Reason};
use crate::engines::sat::Effort;

/// What one step of backtracking costs.
const STEP: Effort = 8;

/// What one candidate costs to tell the SAT solver of.
const CANDIDATE: Effort = 40;

/// With more, the SAT solver is not worth its memory.
const MOST_CANDIDATES: usize = 1_000_000;

/// How much longer its turns are on a puzzle, where it is nearly always first.
const PUZZLE_SHARE: Effort = 16;

/// How much longer the turns of rerouting are, whose unit of effort is less work than the solver's.
const REROUTING_SHARE: Effort = 8;

/// The same on a puzzle, where that leaves it about a sixth of the time.
const REROUTING_PUZZLE_SHARE: Effort = 48;

/// How long a search with random ties runs, before another takes its place.
const RESTART_STEPS_PER_CELL: u64 = 20;

pub struct Clued<'a> {
    problem: &'a Problem,
    random: fastrand::Rng,
    /// The one search that runs on to its end.
    search: Option<Search>,
    numbering: Option<Numbering>,
    rerouter: Option<Rerouter<'a>>,
    is_puzzle: bool,
    /// A tour that meets all but the clues.
    draft: Vec<Vertex>,
}

impl<'a> Clued<'a> {
    pub fn new(problem: &'a Problem, seed: u64, meter: &mut Meter) -> Result<Self, Stop> {
        let is_puzzle = problem.demand.texts.is_empty()
            && candidates(problem, most_in_puzzle(problem), meter)?.is_some();
        let random = fastrand::Rng::with_seed(seed);
        Ok(Self {
            problem,
            random,
            search: None,
            numbering: None,
            rerouter: None,
            is_puzzle,
            draft: Vec::new(),
        })
    }

    pub fn start_from(&mut self, tour: &[Cell]) {
        if self.problem.demand.symmetry.is_none() && self.problem.demand.texts.is_empty() {
            self.draft = self.problem.vertices_of(tour);
        }
    }

    pub fn take_turn(&mut self, effort: Effort, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
        let problem = self.problem;
        let steps = effort / STEP;
        meter.budget().set_method("warnsdorff-backtrack");
        let run = |search: &mut Search, steps: u64, meter: &mut Meter| {
            search.advance(steps, meter).map(|halt| match halt {
                Halt::Found => Some(Answer::Tour(problem.cells_of(search.path()))),
                Halt::Exhausted => Some(Answer::NoTour(Reason::Exhausted)),
                Halt::OutOfSteps => None,
            })
        };
        let search = match &mut self.search {
            Some(search) => search,
            None => self.search.insert(Search::new(
                problem,
                Style::Warnsdorff(None),
                Vec::new(),
                meter,
            )?),
        };
        if let Some(answer) = run(search, steps, meter)? {
            return Ok(Some(answer));
        }
        let restart = RESTART_STEPS_PER_CELL * problem.len() as u64;
        for _ in 0..steps / restart {
            let mut search = Search::new(
                problem,
                Style::Warnsdorff(Some(self.random.u64(..))),
                Vec::new(),
                meter,
            )?;
            if let Some(answer) = run(&mut search, restart, meter)? {
                return Ok(Some(answer));
            }
        }
        if !self.draft.is_empty()
            && bend(problem, &mut self.draft, effort, &mut self.random, meter)?
        {
            meter.budget().set_method("bending");
            return Ok(Some(Answer::Tour(problem.cells_of(&self.draft))));
        }
        if !problem.demand.texts.is_empty() {
            return Ok(None);
        }
        let share = if self.is_puzzle { REROUTING_PUZZLE_SHARE } else { REROUTING_SHARE };
        if let Some(tour) = self.reroute(effort.saturating_mul(share), meter)? {
            meter.budget().set_method("rerouting");
            return Ok(Some(Answer::Tour(tour)));
        }
        let effort = if self.is_puzzle { effort.saturating_mul(PUZZLE_SHARE) } else { effort };
        self.prepare_sat(MOST_CANDIDATES.min((effort / CANDIDATE) as usize), meter)?;
        self.sat_turn(effort, meter)
    }

    /// It knows of nothing but pins.
    fn reroute(&mut self, effort: Effort, meter: &mut Meter) -> Result<Option<Vec<Cell>>, Stop> {
        let problem = self.problem;
        if problem.demand.closed.is_some() || problem.demand.symmetry.is_some() {
            return Ok(None);
        }
        let most = MOST_CANDIDATES.min((effort / CANDIDATE) as usize);
        if self.rerouter.is_none()
            && let Some(candidates) = candidates(problem, most, meter)?
        {
            self.rerouter = Rerouter::new(&problem.graph, candidates, &mut self.random);
        }

        let Some(rerouter) = &mut self.rerouter else { return Ok(None) };
        Ok(rerouter.advance(effort, &mut self.random, meter)?.map(|tour| problem.cells_of(tour)))
    }

    /// By the SAT solver alone, however large its task.
    pub fn by_sat(&mut self, effort: Effort, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
        self.prepare_sat(meter.budget().spare_memory() / BYTES_PER_CANDIDATE, meter)?;
        if self.numbering.is_none() {
            return Err(meter.budget().out_of_memory("the SAT solver's variables"));
        }
        self.sat_turn(effort, meter)
    }

    /// Sets the solver up, unless that takes more candidates than these.
    fn prepare_sat(&mut self, most: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.numbering.is_none()
            && let Some(candidates) = candidates(self.problem, most, meter)?
        {
            self.numbering = Some(Numbering::new(self.problem, &candidates, meter)?);
        }
        Ok(())
    }

    fn sat_turn(&mut self, effort: Effort, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
        let Some(numbering) = &mut self.numbering else { return Ok(None) };
        meter.budget().set_method("sat");
        Ok(match numbering.advance(effort)? {
            Halt::Found => Some(Answer::Tour(self.problem.cells_of(&numbering.path()))),
            Halt::Exhausted => Some(Answer::NoTour(Reason::Exhausted)),
            Halt::OutOfSteps => None,
        })
    }
}
