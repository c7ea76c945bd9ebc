//! Carries a plan out, within the memory that there is.
//!
//! The meeting's jobs are independent, and each has one pattern of each side. Following patterns
//! backwards from some jobs tells which groups of the last layers they need. A *pass* makes only
//! those groups, and then does those jobs. One pass does all jobs if it fits, and otherwise several
//! take a share each.
//!
//! Far from the meeting nearly every group is needed by every pass. So those steps, the
//! *approach*, are made once and in full. Only the last steps, the *legs*, are made in each pass.
//!
//! ```text
//!                         .--- leg of side 0 ---.
//! --- approach ---+- leg -+                      meeting        (Origin::Shared)
//!     (both on the trunk) '--- leg of side 1 ---'
//!
//!                 .- approach -+- leg of side 0 -.
//! --- approach ---+                               meeting       (Origin::Apart)
//!     (the trunk) '- approach -+- leg of side 1 -'
//! ```

use dashu_int::UBig;

use super::layer::Layer;
use super::meeting::{self, Job};
use super::pattern::Pattern;
use super::pattern_sets;
use super::plan::Plan;
use super::progress::Progress;
use super::step::Step;
use crate::budget::{Budget, Stop};
use crate::engines::board::errors::Limit;

/// The most steps in a leg, for each slot. By then the frontier has changed all its vertices a few
/// times over, and the jobs say little about which groups are needed.
const LEG_STEPS_PER_SLOT: usize = 3;

/// When a pass runs out of memory, the next takes this many times fewer jobs.
const PASS_DIVISOR: usize = 3;

/// How often that is tried, before the count fails for want of memory.
const MOST_DIVISIONS: usize = 8;

/// A plan that expects more states than this in a layer would take many gigabytes. It starts with
/// several passes, which take half the memory and not much longer.
const MOST_STATES_FOR_ONE_PASS: f64 = 5e8;

/// A plan that expects more states than this in a layer would need terabytes.
const HOPELESS_STATES: f64 = 1e11;

/// That is only a guess, so it is refused only once a layer has more patterns than this.
const HOPELESS_PATTERNS: usize = 3_000_000;

/// For the refusal's message: a pairing of 8 bytes, and a weight of 4.
const BYTES_PER_STATE: f64 = 12.0;

/// The number of Hamiltonian cycles of the plan's circuit, without regard to start or direction.
pub fn count(plan: &Plan, budget: &Budget) -> Result<UBig, Stop> {
    let mut run = Run { plan, budget, progress: Progress::new(budget, plan.cost) };
    let course = run.approach()?;
    let jobs = meeting::jobs(plan, course.legs.each_ref().map(Leg::end), budget)?;
    run.all_passes(&course, jobs)
}

struct Run<'a> {
    plan: &'a Plan,
    budget: &'a Budget,
    progress: Progress<'a>,
}

/// What is left after the approach, for each pass to go through.
struct Course<'a> {
    origin: Origin<'a>,
    legs: [Leg<'a>; 2],
}

/// Where the approach ends.
enum Origin<'a> {
    /// On the trunk, the rest of which is a leg that both sides share.
    Shared { layer: Layer, trunk: Leg<'a> },
    /// After the sides have parted, with a layer for each.
    Apart([Layer; 2]),
}

/// Steps whose patterns are known before any of their states are made.
struct Leg<'a> {
    steps: &'a [Step],
    /// The patterns that can occur before the first step, and after each.
    possible: Vec<Vec<Pattern>>,
}

/// The patterns that one pass needs of a leg: before its first step, and after each.
type Needs = Vec<Vec<Pattern>>;

impl<'a> Run<'a> {
    /// Makes the steps that come before the legs.
    fn approach(&mut self) -> Result<Course<'a>, Stop> {
        let plan = self.plan;
        let split_off_leg = |steps: &'a [Step]| {
            steps.split_at(steps.len().saturating_sub(LEG_STEPS_PER_SLOT * plan.slots))
        };
        let (first_approach, first_leg) = split_off_leg(&plan.sides[0].stored);
        let (second_approach, second_leg) = split_off_leg(&plan.sides[1].stored);

        // Where both legs reach back to the trunk, its last steps are a leg too.
        if first_approach.is_empty() && second_approach.is_empty() {
            let (approach, trunk) = split_off_leg(&plan.trunk);
            let layer = self.sweep_all(Layer::start(), approach)?;
            let trunk = self.leg(trunk, layer.patterns())?;
            let legs = [self.leg(first_leg, trunk.end())?, self.leg(second_leg, trunk.end())?];
            return Ok(Course { origin: Origin::Shared { layer, trunk }, legs });
        }

        let fork = self.sweep_all(Layer::start(), &plan.trunk)?;
        let second = self.sweep_all(fork.clone(), second_approach)?;
        let first = self.sweep_all(fork, first_approach)?;
        let legs =
            [self.leg(first_leg, first.patterns())?, self.leg(second_leg, second.patterns())?];
        Ok(Course { origin: Origin::Apart([first, second]), legs })
    }

    /// Does the jobs in as few passes as the memory allows.
    fn all_passes(&mut self, course: &Course, mut jobs: Vec<Job>) -> Result<UBig, Stop> {
        let approached = self.progress.fraction();
        let mut total = UBig::ZERO;
        let mut finished = 0;
        let mut jobs_per_pass = jobs.len();
        let mut divisions = 0;
        let mut must_divide = self.plan.peak_states > MOST_STATES_FOR_ONE_PASS;

        while finished < jobs.len() {
            if std::mem::take(&mut must_divide) {
                if divisions == 0 {
                    debug_assert_eq!(finished, 0, "the first pass had all jobs");
                    meeting::sort_for_passes(self.plan, &mut jobs);
                }
                jobs_per_pass = jobs_per_pass.div_ceil(PASS_DIVISOR);
                divisions += 1;
            }

            let pass = &jobs[finished..jobs.len().min(finished + jobs_per_pass)];
            let share = |count: usize| count as f64 / jobs.len() as f64;
            let start = approached + (1.0 - approached) * share(finished);
            self.progress.begin_pass(start, share(pass.len()));

            match self.pass(course, pass) {
                Ok(count) => {
                    total += count;
                    finished += pass.len();
                }
                Err(Stop::Memory(_)) if divisions < MOST_DIVISIONS && jobs_per_pass > 1 => {
                    must_divide = true;
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(total)
    }

    /// The cycles that these jobs stand for.
    fn pass(&mut self, course: &Course, jobs: &[Job]) -> Result<UBig, Stop> {
        let Self { plan, budget, .. } = *self;
        let needs = |side: usize| {
            course.legs[side].needs(meeting::sources(plan, side, jobs, budget)?, budget)
        };
        let [first_needs, second_needs] = [needs(0)?, needs(1)?];

        let [first, second] = match &course.origin {
            Origin::Apart(layers) => layers.clone(),
            Origin::Shared { layer, trunk } => {
                let wanted = pattern_sets::union(&first_needs[0], &second_needs[0]);
                let fork = self.sweep_needed(layer.clone(), trunk, trunk.needs(wanted, budget)?)?;
                [fork.clone(), fork]
            }
        };
        let second = self.sweep_needed(second, &course.legs[1], second_needs)?;
        let first = self.sweep_needed(first, &course.legs[0], first_needs)?;

        let report = |share: f64| self.progress.report(share * plan.meeting_cost);
        meeting::meet(plan, [&first, &second], jobs, budget, &report)
    }

    /// Makes the steps with every group that can occur.
    fn sweep_all(&mut self, mut layer: Layer, steps: &[Step]) -> Result<Layer, Stop> {
        for step in steps {
            let patterns = self.patterns_after(step, layer.patterns())?;
            layer = self.advance(layer, step, patterns)?;
        }
        Ok(layer)
    }

    /// Makes a leg's steps with only the groups that are needed.
    fn sweep_needed(&mut self, mut layer: Layer, leg: &Leg, needs: Needs) -> Result<Layer, Stop> {
        for (step, patterns) in leg.steps.iter().zip(needs.into_iter().skip(1)) {
            layer = self.advance(layer, step, patterns)?;
        }
        Ok(layer)
    }

    fn advance(
        &mut self,
        layer: Layer,
        step: &Step,
        patterns: Vec<Pattern>,
    ) -> Result<Layer, Stop> {
        let report = |share: f64| self.progress.report(share * step.cost);
        let next = layer.advance(step, patterns, self.budget, &report)?;
        self.progress.finish_step(step.cost);
        Ok(next)
    }

    /// Follows the patterns alone through the steps.
    fn leg(&self, steps: &'a [Step], start: &[Pattern]) -> Result<Leg<'a>, Stop> {
        let mut leg = Leg { steps, possible: vec![start.to_vec()] };
        for step in steps {
            leg.possible.push(self.patterns_after(step, leg.end())?);
        }
        Ok(leg)
    }

    /// Refuses a hopeless count before it has filled the memory.
    fn patterns_after(&self, step: &Step, patterns: &[Pattern]) -> Result<Vec<Pattern>, Stop> {
        let states = self.plan.peak_states;
        if states > HOPELESS_STATES && patterns.len() > HOPELESS_PATTERNS {
            // One slot is that of the vertex which is being retired.
            let cells = self.plan.slots - 1;
            let bytes = BYTES_PER_STATE * states;
            return Err(Stop::limit(Limit::FrontierStates { cells, states, bytes }));
        }
        pattern_sets::after(step, patterns, self.budget)
    }
}

impl Leg<'_> {
    fn end(&self) -> &[Pattern] {
        &self.possible[self.possible.len() - 1]
    }

    /// The patterns at each point that can occur, and that lead to one of those wanted at the end.
    fn needs(&self, wanted: Vec<Pattern>, budget: &Budget) -> Result<Needs, Stop> {
        let mut needs = vec![pattern_sets::intersection(self.end(), &wanted)];
        for (step, possible) in self.steps.iter().zip(&self.possible).rev() {
            let later = &needs[needs.len() - 1];
            needs.push(pattern_sets::leading_to(step, possible, later, budget)?);
        }
        needs.reverse();
        Ok(needs)
    }
}
