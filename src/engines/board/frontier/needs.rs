//! Follows the patterns alone through the legs: forwards for those that can occur, and backwards
//! for those that a pass needs. All of it involves all members of the team.

use super::division::Divided;
use super::layer::Layer;
use super::meeting::{self, Job};
use super::pattern::Pattern;
use super::pattern_sets::{self, Patterns};
use super::plan::Plan;
use super::route::{Lane, Move, Sides};
use super::step::Step;
use crate::budget::Stop;
use crate::engines::board::errors::Limit;
use crate::engines::shards::Team;

/// A plan that expects more states than this in a member's layer would need terabytes.
const HOPELESS_STATES: f64 = 1e11;

/// That is only a guess, so it is refused only once a layer has more patterns than this.
const HOPELESS_PATTERNS: usize = 3_000_000;

/// For the refusal's message: a pairing of 8 bytes, and a weight of 4.
const BYTES_PER_STATE: f64 = 12.0;

/// The patterns that can occur on the legs.
pub struct Possible<'a> {
    plan: &'a Plan,
    legs: &'a [Move<'a>],
    /// Before each move, and ready for it.
    before: Vec<Divided<Patterns>>,
    /// After each side's last stored step, and ready for all its lazy ones.
    pub ends: [Divided<Patterns>; 2],
}

/// The patterns that a step makes of these. It refuses a hopeless count before that has filled the
/// memory.
pub fn after(plan: &Plan, step: &Step, before: &[Pattern], team: &Team) -> Result<Patterns, Stop> {
    let states = plan.peak_states;
    if states > HOPELESS_STATES * team.size() as f64 && before.len() > HOPELESS_PATTERNS {
        // One slot is that of the vertex which is being retired.
        let cells = plan.slots - 1;
        let bytes = BYTES_PER_STATE * states;
        return Err(Stop::limit(Limit::FrontierStates { cells, states, bytes }));
    }
    Ok(pattern_sets::after(step, before, team.budget)?.into())
}

impl<'a> Possible<'a> {
    /// `origin` has the layers that the legs start from.
    pub fn new(
        plan: &'a Plan,
        legs: &'a [Move<'a>],
        origin: &Sides<Divided<Layer>>,
        team: &Team,
    ) -> Result<Self, Stop> {
        let patterns_of = |layer: &Divided<Layer>| layer.with(layer.part.patterns().clone());
        let mut sides = Sides(origin.0.iter().map(patterns_of).collect());

        let mut before = Vec::new();
        for &next in legs {
            sides.change(next.lane, |patterns| {
                let patterns = patterns.ready_for(next.ahead, 1, team)?;
                let made = patterns.with(after(plan, next.step(), &patterns.part, team)?);
                before.push(patterns);
                Ok(made)
            })?;
        }

        let sides = meeting::ready(plan, sides, team)?;
        Ok(Self { plan, legs, before, ends: [0, 1].map(|side| sides.get(side).clone()) })
    }

    /// After each move, the patterns that can occur and that lead to one of the jobs.
    pub fn needs(&self, jobs: &[Job], team: &Team) -> Result<Vec<Divided<Patterns>>, Stop> {
        let mut wanted = [self.sources(0, jobs, team)?, self.sources(1, jobs, team)?].map(Some);
        let mut needs = Vec::new();

        for (last, possible) in self.legs.iter().zip(&self.before).rev() {
            // What the trunk must give is what either side wants of it.
            let sides = match last.lane {
                Lane::Side(side) => &mut wanted[side..=side],
                Lane::Trunk => &mut wanted[..],
            };
            let division = possible.division.as_ref();
            let sets =
                sides.iter_mut().filter_map(Option::take).map(|set| set.under(division, team));
            let later = sets.collect::<Result<Vec<_>, _>>()?.into_iter();
            let later = later.reduce(|a, b| pattern_sets::union(&a, &b).into()).unwrap_or_default();

            let earlier =
                pattern_sets::leading_to(last.step(), &possible.part, &later, team.budget)?;
            sides[0] = Some(possible.with(earlier.into()));
            needs.push(possible.with(later));
        }
        needs.reverse();
        Ok(needs)
    }

    /// The patterns of a side's last stored layer that its lazy steps could take to the jobs.
    fn sources(&self, side: usize, jobs: &[Job], team: &Team) -> Result<Divided<Patterns>, Stop> {
        let end = &self.ends[side];
        let mut patterns = meeting::patterns(jobs, side).under(end.division.as_ref(), team)?;
        for step in self.plan.sides[side].lazy.iter().rev() {
            patterns = pattern_sets::before(step, &patterns, team.budget)?.into();
        }
        Ok(end.with(pattern_sets::intersection(&end.part, &patterns).into()))
    }
}
