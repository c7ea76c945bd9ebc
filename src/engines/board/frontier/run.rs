//! Carries a plan out, within the memory that there is.
//!
//! After the approach, one pass does all the meeting's jobs if it fits, and otherwise several take
//! a share each. Every member of a team runs this code, on its own part of each layer and its own
//! jobs, and all come to the same decisions.

use dashu_int::UBig;

use super::division::Divided;
use super::layer::Layer;
use super::meeting::{self, Job, JobKey, Meeting};
use super::needs::{self, Possible};
use super::pattern_sets::Patterns;
use super::plan::Plan;
use super::progress::Progress;
use super::route::{Move, Route, Sides};
use super::sample::{END, Sample};
use super::standing::{Layers, Pass, Resumed, Standing, Sweep, Total};
use crate::budget::{Budget, Stop};
use crate::engines::shards::{Checkpoints, Team, Work, carry_out};

/// When a pass runs out of memory, the next takes this many times fewer jobs.
const PASS_DIVISOR: u64 = 3;

/// How often that is tried, before the count fails for want of memory.
const MOST_DIVISIONS: u32 = 8;

/// A plan that expects more states than this in a layer would take many gigabytes. It starts with
/// several passes, which take half the memory and not much longer.
const MOST_STATES_FOR_ONE_PASS: f64 = 5e8;

/// A plan that is guessed to cost more takes seconds.
const LARGE_COST: f64 = 1e9;

/// The number of Hamiltonian cycles of the plan's circuit, without regard to start or direction.
pub fn count(plan: &Plan, budget: &Budget) -> Result<UBig, Stop> {
    carry_out(plan, budget).map(|Total(cycles)| cycles)
}

impl Work for Plan {
    const KIND: &'static str = "frontier 1";

    type Answer = Total;

    fn is_large(&self) -> bool {
        self.cost > LARGE_COST
    }

    fn run(&self, team: &Team, checkpoints: &mut Checkpoints) -> Result<Total, Stop> {
        let standing = checkpoints.resumed()?.unwrap_or_default();
        let progress = Progress::new(team.budget, self.cost);
        Run { plan: self, route: &Route::of(self), team, checkpoints, standing, progress }.count()
    }
}

struct Run<'a, 'c> {
    plan: &'a Plan,
    route: &'a Route<'a>,
    team: &'a Team<'a>,
    checkpoints: &'a mut Checkpoints<'c>,
    standing: Standing,
    progress: Progress<'a>,
}

/// What every pass starts from.
struct Course<'a> {
    origin: Layers,
    possible: Possible<'a>,
    /// This member's, by their keys.
    jobs: Vec<Job>,
}

impl Run<'_, '_> {
    fn count(mut self) -> Result<Total, Stop> {
        let Self { plan, route, team, .. } = self;
        let (origin, underway) = match self.standing.load(team, self.checkpoints)? {
            None => {
                let start = if team.rank() == 0 { Layer::start() } else { Layer::empty() };
                let layers = Sides(vec![Divided::anyhow(start)]);
                (self.approach(Sweep { layers, moves_made: 0 })?, None)
            }
            Some(Resumed::InApproach(sweep)) => (self.approach(sweep)?, None),
            Some(Resumed::InPass { origin, end, sweep }) => {
                self.skip(&route.approach);
                (origin, (end > self.standing.counted).then_some((end, sweep)))
            }
        };

        let possible = Possible::new(plan, &route.legs, &origin, team)?;
        let jobs = meeting::jobs(plan, &possible.ends, team)?;
        self.all_passes(&Course { origin, possible, jobs }, underway)?;
        Ok(self.standing.total)
    }

    /// Makes the rest of the moves that come before the legs, with every group that can occur.
    fn approach(&mut self, mut sweep: Sweep) -> Result<Layers, Stop> {
        let Self { plan, route, team, .. } = *self;
        self.skip(&route.approach[..sweep.moves_made]);

        for &next in &route.approach[sweep.moves_made..] {
            self.make(next, &mut sweep, |layer| {
                needs::after(plan, next.step(), layer.part.patterns(), team)
            })?;
            self.standing.save_if_due(&sweep, None, team, self.checkpoints)?;
        }
        Ok(sweep.layers)
    }

    /// Does the jobs in as few passes as the memory allows. One may be `underway` already.
    fn all_passes(
        &mut self,
        course: &Course,
        mut underway: Option<(JobKey, Sweep)>,
    ) -> Result<(), Stop> {
        let team = self.team;
        let keys = Sample::of_plain(course.jobs.iter().map(|job| job.key), team)?;
        let share_below = |key: JobKey| keys.weight_below(key) as f64 / keys.total().max(1) as f64;
        let approached = self.progress.fraction();
        let mut divisions = u32::from(self.plan.peak_states > MOST_STATES_FOR_ONE_PASS);

        while self.standing.counted < END {
            let start = self.standing.counted;
            let jobs_per_pass = keys.total().div_ceil(PASS_DIVISOR.pow(divisions));
            let (end, sweep) = underway.take().unwrap_or_else(|| {
                let end = keys.split(start..END, jobs_per_pass)[0].end;
                (end, Sweep { layers: course.origin.clone(), moves_made: 0 })
            });

            let filled = approached + (1.0 - approached) * share_below(start);
            self.progress.begin_pass(filled, share_below(end) - share_below(start));
            match team.together(|| self.pass(course, end, sweep)) {
                Err(Stop::Memory(_)) if divisions < MOST_DIVISIONS && jobs_per_pass > 1 => {
                    divisions += 1;
                }
                result => result?,
            }
        }
        Ok(())
    }

    /// Makes the rest of the legs with only the groups that are needed, and does the jobs up to
    /// `end`.
    fn pass(&mut self, course: &Course, end: JobKey, mut sweep: Sweep) -> Result<(), Stop> {
        let Self { route, team, .. } = *self;
        let jobs = meeting::within(&course.jobs, self.standing.counted..end);
        let pass = Pass { origin: &course.origin, end };
        self.skip(&route.legs[..sweep.moves_made]);

        let needs = course.possible.needs(jobs, team)?;
        for (&next, needed) in route.legs.iter().zip(needs).skip(sweep.moves_made) {
            self.make(next, &mut sweep, |layer| needed.under(layer.division.as_ref(), team))?;
            self.standing.save_if_due(&sweep, Some(pass), team, self.checkpoints)?;
        }
        self.meet(sweep.layers, jobs, end)
    }

    fn meet(&mut self, layers: Layers, jobs: &[Job], end: JobKey) -> Result<(), Stop> {
        let Self { plan, team, .. } = *self;
        let layers = meeting::ready(plan, layers, team)?;
        let meeting = Meeting::new(plan, [layers.get(0), layers.get(1)], team)?;

        let waves = meeting::waves(jobs, self.standing.counted..end, team)?;
        let cost = plan.meeting_cost / waves.len() as f64;
        for wave in waves {
            let progress = &self.progress;
            let report = |share: f64| progress.report(share * cost);
            let own = meeting.count(meeting::within(jobs, wave.clone()), &report)?;

            for Total(cycles) in team.share(Total(own))? {
                self.standing.total.0 += cycles;
            }
            self.standing.counted = wave.end;
            self.checkpoints.amend(&self.standing)?;
            self.progress.finish_step(cost);
        }
        Ok(())
    }

    /// Makes one move. `patterns` tells which groups this member is to make of its layer.
    fn make(
        &mut self,
        next: Move,
        sweep: &mut Sweep,
        patterns: impl FnOnce(&Divided<Layer>) -> Result<Patterns, Stop>,
    ) -> Result<(), Stop> {
        let Self { team, ref progress, .. } = *self;
        let step = next.step();
        let report = |share: f64| progress.report(share * step.cost);

        sweep.layers.change(next.lane, |layer| {
            let layer = layer.ready_for(next.ahead, 1, team)?;
            let patterns = patterns(&layer)?;
            let part = layer.part.advance(step, patterns, team.budget, &report)?;
            Ok(Divided { part, division: layer.division })
        })?;
        sweep.moves_made += 1;
        self.progress.finish_step(step.cost);
        Ok(())
    }

    /// Moves the progress bar past moves that a checkpoint has spared.
    fn skip(&mut self, moves: &[Move]) {
        self.progress.finish_step(moves.iter().map(|made| made.step().cost).sum());
    }
}
