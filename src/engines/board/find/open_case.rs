//! The work so far on a case that is not settled.
//!
//! Ring merging settles nearly every board at its first try, so nothing else is set up before that
//! has failed. Then the graph is reduced, and the portfolio takes over.

use super::answer::Answer;
use super::instance::Instance;
use super::kernel::Kernel;
use super::links::Links;
use super::merge::{Merged, find_by_merging};
use super::portfolio::{Methods, Portfolio, Settled};
use super::reduce::reduce;
use crate::budget::{Meter, Stop};
use crate::engines::board::Reason;
use crate::engines::board::counter::Counter;
use crate::engines::board::problem::Problem;
use crate::engines::sat::Effort;

/// What it costs to plan a count.
const PLANNING_EFFORT_PER_EDGE: Effort = 2_000;

const DENSE_EDGES_PER_VERTEX: usize = 16;

pub struct OpenCase {
    instance: Instance,
    methods: Methods,
    seed: u64,
    portfolio: Option<Portfolio>,
    count: Count,
}

/// The counting sweep is far quicker on a wide frontier than the portfolio's, and knows of parity.
/// It cannot be made in parts, so it gets its one turn when the others have had as much.
enum Count {
    Unplanned,
    Planned(Counter),
    Over,
}

impl OpenCase {
    pub fn new(instance: Instance, methods: Methods, seed: u64) -> Self {
        let count = if methods == Methods::All { Count::Unplanned } else { Count::Over };
        Self { instance, methods, seed, portfolio: None, count }
    }

    /// Goes on until each method has had about so much effort in all.
    pub fn take_turn(
        &mut self,
        problem: &Problem,
        effort: Effort,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        if self.portfolio.is_none()
            && self.methods == Methods::All
            && !self.is_mostly_forced(meter)?
            && let Some(answer) = self.first_try(effort, meter)?
        {
            return Ok(Some(answer));
        }

        let portfolio = match &mut self.portfolio {
            Some(portfolio) => portfolio,
            empty => {
                empty.insert(Portfolio::new(self.instance.clone(), self.methods, self.seed, meter)?)
            }
        };
        let settled = portfolio.run(effort, meter)?;
        Ok(match settled {
            Some(Settled::Cycle(links)) => Some(self.tour(&links)),
            None if !self.counts_zero(problem, effort, meter)? => None,
            _ => Some(Answer::NoTour(Reason::Exhausted)),
        })
    }

    /// In a dense graph every search for a cover is slow, so it pays to look at forced edges first.
    fn is_mostly_forced(&self, meter: &mut Meter) -> Result<bool, Stop> {
        let graph = &self.instance.graph;
        let is_small = |kernel: Kernel| kernel.free.edge_count() < graph.edge_count() / 2;
        Ok(graph.edge_count() > DENSE_EDGES_PER_VERTEX * graph.len()
            && Kernel::of(graph, meter)?.is_some_and(is_small))
    }

    fn first_try(&mut self, effort: Effort, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
        meter.budget().set_method("cycle-cover");
        Ok(match find_by_merging(&self.instance, self.seed, effort, meter)? {
            Merged::Cycle(links) => Some(self.tour(&links)),
            Merged::NoCover => Some(Answer::NoTour(Reason::NoCover)),
            Merged::Stalled(_) => reduce(&mut self.instance, meter)?.map(Answer::NoTour),
        })
    }

    fn tour(&self, links: &[Links]) -> Answer {
        Answer::Tour(self.instance.tour(links).expect("a method gives only accepted cycles"))
    }

    /// Plans the count, and then makes it, each when its time has come.
    fn counts_zero(
        &mut self,
        problem: &Problem,
        effort: Effort,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let planning = PLANNING_EFFORT_PER_EDGE * self.instance.graph.edge_count() as Effort;
        if matches!(self.count, Count::Unplanned) && effort >= planning {
            let counter = Counter::new(problem, &self.instance.case, meter)?;
            self.count = counter.map_or(Count::Over, Count::Planned);
        }
        let Count::Planned(counter) = &self.count else { return Ok(false) };
        if counter.cost() > effort as f64 {
            return Ok(false);
        }

        let count = counter.count(meter.budget());
        self.count = Count::Over;
        match count {
            Ok(count) => Ok(count.is_zero()),
            // The other methods may still succeed.
            Err(Stop::Memory(_) | Stop::Limit(_)) => Ok(false),
            Err(stop) => Err(stop),
        }
    }
}
