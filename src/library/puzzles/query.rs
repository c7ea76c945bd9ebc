//! One question to a puzzle: its options and its budget.

use super::faults::PuzzleFault;
use super::role::Role;
use crate::budget::Budget;
use crate::library::prelude::*;
use crate::runtime::FaultKind;
use crate::runtime::builtins::{Arguments, Parameters};
use crate::runtime::values::display::mention;

pub struct Query<'a> {
    pub machine: &'a mut Machine,
    /// The budget for the engine.
    pub budget: Budget,
    pub(super) subject: &'a Value,
    pub(super) role: Role,
    pub(super) options: Arguments,
}

impl Query<'_> {
    /// The options of the puzzle's kind.
    pub fn options<O: Parameters>(&self) -> Outcome<O> {
        O::take(&mut self.options.clone(), "", &mut self.machine.meter.budget().meter())
    }

    /// For a solver that calls the script's functions, in which its timeout then holds too.
    pub fn run<T>(&mut self, solver: impl FnOnce(&mut Machine, &Budget) -> T) -> T {
        self.machine.within(&self.budget, |machine| solver(machine, &self.budget))
    }

    /// For a question that can be left open: `None` if its search runs out of time or memory.
    pub fn within_patience<T>(
        &mut self,
        seconds: f64,
        question: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        let hurried = self.budget.for_task(Some(seconds));
        let usual = std::mem::replace(&mut self.budget, hurried);
        let answer = question(self);
        self.budget = usual;

        answer.map(Some).or_else(|fault| match fault.kind {
            FaultKind::Timeout | FaultKind::Limit | FaultKind::GaveUp => Ok(None),
            _ => Err(fault),
        })
    }

    /// The verb does not work on this kind of value.
    pub fn unsupported(&self) -> Fault {
        let verb = self.options.callee;
        let subject = mention(self.subject);
        Fault::from(PuzzleFault::Unsupported { verb, subject, role: self.role }).at_position(0)
    }
}
