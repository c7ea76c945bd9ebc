//! Lists the tours of a clue puzzle by SAT, beside a search that backtracks.
//!
//! Backtracking lists many tours fastest, but may take years to see that a puzzle has no second
//! one. So the two take turns, and the list ends when either has run out. The SAT solver is told of
//! every tour listed, which limits it to short lists.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::candidates::{Candidates, candidates, most_in_puzzle};
use super::numbering::Numbering;
use crate::budget::{Meter, Stop};
use crate::engines::board::backtrack::{Halt, Search};
use crate::engines::board::deduce::with_deduced_pins;
use crate::engines::board::graph::Vertex;
use crate::engines::board::problem::Problem;
use crate::engines::sat::Effort;

const MOST_TOURS: usize = 1_000;

/// The steps of backtracking in a first turn.
const FIRST_TURN: u64 = 2_000;

/// The SAT solver's share for each of them.
const EFFORT_PER_STEP: Effort = 32;

pub struct Lister {
    candidates: Candidates,
    /// Made when backtracking first stalls.
    numbering: Option<Numbering>,
    /// The first tours.
    listed: IndexSet<Vec<Vertex>, FxBuildHasher>,
    /// How many of them the solver has been told of.
    excluded: usize,
}

impl Lister {
    /// `None` unless the problem has clues enough to be a puzzle.
    pub fn new(problem: &Problem, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        if !problem.has_clues() || !problem.demand.texts.is_empty() {
            return Ok(None);
        }
        let deduced = with_deduced_pins(problem, meter)?;
        let candidates = candidates(&deduced, most_in_puzzle(problem), meter)?;
        Ok(candidates.map(|candidates| Self {
            candidates,
            numbering: None,
            listed: IndexSet::default(),
            excluded: 0,
        }))
    }

    /// Whether the list is still short enough for the solver.
    pub fn is_helping(&self) -> bool {
        self.listed.len() < MOST_TOURS
    }

    /// A tour that has not been listed yet.
    pub fn next(
        &mut self,
        problem: &Problem,
        search: &mut Search,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Vertex>>, Stop> {
        let mut steps = if self.is_helping() { FIRST_TURN } else { u64::MAX };
        loop {
            let tour = match search.advance(steps, meter)? {
                Halt::Exhausted => return Ok(None),
                Halt::Found if self.listed.contains(search.path()) => continue,
                Halt::Found => search.path().to_vec(),
                Halt::OutOfSteps => {
                    let numbering = self.solver(problem, meter)?;
                    match numbering.advance(steps.saturating_mul(EFFORT_PER_STEP))? {
                        Halt::Exhausted => return Ok(None),
                        Halt::Found => numbering.path(),
                        Halt::OutOfSteps => {
                            steps = steps.saturating_mul(2);
                            continue;
                        }
                    }
                }
            };
            if self.is_helping() {
                self.listed.insert(tour.clone());
            }
            return Ok(Some(tour));
        }
    }

    /// The SAT solver, told of all tours so far.
    fn solver(&mut self, problem: &Problem, meter: &mut Meter) -> Result<&mut Numbering, Stop> {
        meter.budget().set_method("sat");
        let numbering = match self.numbering.take() {
            Some(numbering) => numbering,
            None => Numbering::new(problem, &self.candidates, meter)?,
        };
        let numbering = self.numbering.insert(numbering);
        for tour in self.listed.iter().skip(self.excluded) {
            numbering.exclude(tour);
        }
        self.excluded = self.listed.len();
        Ok(numbering)
    }
}
