//! One thread's sum of the cycles of some jobs.

use dashu_int::UBig;

use super::cycles::CycleCounter;
use crate::budget::{Budget, Meter, Stop};
use crate::engines::board::frontier::group::Group;
use crate::engines::board::frontier::pattern::{PATH_END, digit};
use crate::engines::board::frontier::plan::Plan;

pub struct Sum<'a> {
    plan: &'a Plan,
    counter: CycleCounter,
    meter: Meter,
}

impl<'a> Sum<'a> {
    pub fn new(plan: &'a Plan, budget: &Budget) -> Self {
        Self { plan, counter: CycleCounter::default(), meter: budget.meter() }
    }

    /// Adds the cycles that a state of each side's group make, so many times.
    #[inline]
    pub fn add(&mut self, groups: [Group; 2], times: u32) -> Result<(), Stop> {
        // Where one side has a path end, so has the other.
        let boundary = self.plan.boundary.iter().copied();
        let ends = boundary.filter(|slots| digit(groups[0].pattern, slots[0]) == PATH_END);
        self.counter.add(groups, ends, times, &mut self.meter)
    }

    /// It starts again from 0.
    pub fn take(&mut self) -> UBig {
        self.counter.take_total()
    }
}
