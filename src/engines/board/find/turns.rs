//! Gives the cases of a problem their turns, in rounds of doubling effort.
//!
//! Doubling wastes little: all earlier rounds together cost no more than the last. The cases must
//! take turns, since one may be hard to refute while another has an easy tour.

use super::answer::Answer;
use super::clued::Clued;
use super::instance::Instance;
use super::merge::{Merged, find_by_merging};
use super::open_case::OpenCase;
use super::portfolio::Methods;
use super::race::FIRST_EFFORT;
use crate::budget::{Meter, Stop};
use crate::engines::board::case::Case;
use crate::engines::board::deduce::with_deduced_pins;
use crate::engines::board::problem::Problem;
use crate::engines::board::{Cell, Demand, Reason};
use crate::engines::sat::Effort;

/// With this as their limit, the rounds never end without an answer.
pub const UNLIMITED: Effort = Effort::MAX;

#[derive(Clone, Copy)]
pub struct Finder {
    pub seed: u64,
    /// The last round is the first with at least this effort.
    pub most_effort: Effort,
    pub methods: Methods,
}

impl Finder {
    /// `None` if the effort does not settle it.
    pub fn run(self, problem: &Problem, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
        let Some(cases) = problem.cases(meter)? else { return self.with_clues(problem, meter) };
        let mut tour = match self.any_case(problem, cases, meter)? {
            Some(Answer::Tour(tour)) => tour,
            other => return Ok(other),
        };
        problem.demand.align(&mut tour);

        let [first, last] = [tour[0], tour[tour.len() - 1]].map(|cell| problem.vertex(cell));
        if problem.allows_ends(first, last) {
            return Ok(Some(Answer::Tour(tour)));
        }
        // The tour closes and must not. Cases can see to that only if they know the start.
        self.with_each_start(problem, tour, meter)
    }

    fn with_each_start(
        self,
        problem: &Problem,
        starts: Vec<Cell>,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        for start in starts {
            let from_there = Demand { pins: [(0, start)].into(), ..problem.demand.clone() };
            match self.run(&problem.with(from_there), meter)? {
                Some(Answer::NoTour(_)) => {}
                other => return Ok(other),
            }
        }
        Ok(Some(Answer::NoTour(Reason::Exhausted)))
    }

    /// A tour of any case, or the reason why the last of them has none.
    fn any_case(
        self,
        problem: &Problem,
        cases: Vec<Case>,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        let uses_all = self.methods == Methods::All;
        meter.budget().set_method(if uses_all { "cycle-cover" } else { "sat" });

        let mut open_cases = Vec::new();
        for case in cases {
            if uses_all && let Some(tour) = self.try_few_ends(problem, &case, meter)? {
                return Ok(Some(Answer::Tour(tour)));
            }
            open_cases.push(OpenCase::new(
                Instance::new(problem, &case, meter)?,
                self.methods,
                self.seed,
            ));
        }
        self.take_turns(problem, open_cases, meter)
    }

    /// A quick try for a path that may end almost anywhere. A failure proves nothing.
    fn try_few_ends(
        self,
        problem: &Problem,
        case: &Case,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>, Stop> {
        let Some(instance) = Instance::with_few_ends(problem, case, meter)? else {
            return Ok(None);
        };
        Ok(match find_by_merging(&instance, self.seed, 0, meter)? {
            Merged::Cycle(links) => instance.tour(&links),
            Merged::NoCover | Merged::Stalled(_) => None,
        })
    }

    fn take_turns(
        self,
        problem: &Problem,
        mut open_cases: Vec<OpenCase>,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        // The first reason stands only if there were no cases at all.
        let is_symmetric = problem.demand.symmetry.is_some();
        let mut reason = if is_symmetric { Reason::NoSymmetricForm } else { Reason::Exhausted };

        for effort in self.efforts() {
            for mut case in std::mem::take(&mut open_cases) {
                match case.take_turn(problem, effort, meter)? {
                    Some(Answer::Tour(tour)) => return Ok(Some(Answer::Tour(tour))),
                    // An argument about the folded board would be untrue of the real one.
                    Some(Answer::NoTour(_)) if is_symmetric => reason = Reason::Exhausted,
                    Some(Answer::NoTour(found)) => reason = found,
                    None => open_cases.push(case),
                }
            }
            if open_cases.is_empty() {
                return Ok(Some(Answer::NoTour(reason)));
            }
        }
        Ok(None)
    }

    /// The methods for clues take turns with a search that ignores the clues. If that finds no
    /// tour there is none, and if it finds one, that is a draft to bend.
    fn with_clues(self, problem: &Problem, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
        let relaxed = problem.relaxed();
        let deduced = match self.methods {
            Methods::All => with_deduced_pins(problem, meter)?,
            Methods::OnlySat => problem.clone(),
        };
        let mut clued = Clued::new(&deduced, self.seed, meter)?;
        let mut tries_relaxed = relaxed.cases(meter)?.is_some() && self.methods == Methods::All;

        for effort in self.efforts() {
            let answer = match self.methods {
                Methods::All => clued.take_turn(effort, meter)?,
                Methods::OnlySat => clued.by_sat(effort, meter)?,
            };
            if answer.is_some() {
                return Ok(answer);
            }
            if !tries_relaxed {
                continue;
            }

            match (Self { most_effort: effort, ..self }).run(&relaxed, meter)? {
                Some(Answer::NoTour(reason)) => return Ok(Some(Answer::NoTour(reason))),
                Some(Answer::Tour(tour)) => {
                    clued.start_from(&tour);
                    tries_relaxed = false;
                }
                None => {}
            }
        }
        Ok(None)
    }

    fn efforts(self) -> impl Iterator<Item = Effort> {
        std::iter::successors(Some(FIRST_EFFORT), move |&effort| {
            let goes_on = effort < self.most_effort || self.most_effort == UNLIMITED;
            goes_on.then(|| effort.saturating_mul(2))
        })
    }
}
