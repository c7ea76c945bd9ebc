//! The options of a solver, and the way from a verb to the puzzle that answers it.

use super::faults::{NO_SOLUTION_HINT, PuzzleFault};
use super::puzzle::Puzzle;
use super::query::Query;
use super::registry::{identify, kinds};
use super::statistics::Statistics;
use crate::budget::Budget;
use crate::library::prelude::*;
use crate::runtime::builtins::{Arguments, Parameter, Parameters, Seconds, check_names};
use crate::runtime::values::display::mention;

options!(
    pub struct TimeOption {
        /// Seconds after which to raise a `"timeout"` error.
        timeout: Option<Seconds>,
    }
);

/// The named arguments of a shared verb, which the puzzle's own kind reads.
pub struct SolverOptions(Arguments);

impl Parameters for SolverOptions {
    const ARITY: (usize, usize) = (0, 0);

    fn describe(name: &'static str) -> Vec<Parameter> {
        let own = kinds().flat_map(|kind| {
            (kind.options)(name)
                .into_iter()
                .map(|option| Parameter { only_for: Some(kind.name), ..option })
        });
        TimeOption::describe(name).into_iter().chain(own).collect()
    }

    fn take(arguments: &mut Arguments, _: &'static str, _: &mut Meter) -> Outcome<Self> {
        Ok(Self(std::mem::take(arguments)))
    }
}

impl SolverOptions {
    /// For a verb that takes no options.
    pub fn none(verb: &'static str) -> Self {
        let mut arguments = Arguments::default();
        arguments.callee = verb;
        Self(arguments)
    }

    /// Leaves out an option that the verb has read itself.
    pub fn without(mut self, name: &str) -> Self {
        self.0.named.retain(|(given, _)| **given != *name);
        self
    }

    /// Puts a question to a puzzle value, without touching `stats()`.
    pub fn ask<T>(
        self,
        machine: &mut Machine,
        subject: &Value,
        question: impl FnOnce(&dyn Puzzle, &mut Query) -> Outcome<T>,
    ) -> Outcome<T> {
        let Self(mut options) = self;
        let (kind, puzzle) =
            identify(subject).ok_or_else(|| not_a_puzzle(options.callee, subject))?;

        let known = [TimeOption::describe(""), (kind.options)("")].concat();
        check_options(&options, &known, subject)?;

        let budget = TimeOption::take(&mut options, "", &mut machine.meter)?.budget(machine);
        let mut query =
            Query { machine, budget: budget.clone(), subject, role: kind.role, options };
        let answer = question(puzzle, &mut query);
        budget.clear_progress();
        answer
    }

    /// The same for a solver, whose work `stats()` then tells of.
    pub fn solve<T>(
        self,
        machine: &mut Machine,
        subject: &Value,
        question: impl FnOnce(&dyn Puzzle, &mut Query) -> Outcome<T>,
    ) -> Outcome<T> {
        self.ask(machine, subject, |puzzle, query| {
            let answer = question(puzzle, query);
            query.machine.state::<Statistics>().record(query.budget.report());
            answer
        })
    }

    /// For a subject that is no puzzle value, on which only `timeout` has a bearing.
    pub fn without_solver<T>(
        self,
        machine: &mut Machine,
        subject: &Value,
        work: impl FnOnce(&mut Meter) -> Outcome<T>,
    ) -> Outcome<T> {
        let Self(mut options) = self;
        check_options(&options, &TimeOption::describe(""), subject)?;

        let budget = TimeOption::take(&mut options, "", &mut machine.meter)?.budget(machine);
        let answer = work(&mut budget.meter());
        budget.clear_progress();
        answer
    }
}

fn check_options(options: &Arguments, known: &[Parameter], subject: &Value) -> Outcome<()> {
    check_names(options.callee, options, known).map_err(|fault| {
        fault.explained(|fault| PuzzleFault::WrongOptions { fault, subject: mention(subject) })
    })
}

impl TimeOption {
    fn budget(&self, machine: &Machine) -> Budget {
        machine.meter.budget().for_task(self.timeout.map(|seconds| seconds.0))
    }

    /// Runs a solver that belongs to one kind of puzzle.
    pub fn solve<T>(
        &self,
        machine: &mut Machine,
        solver: impl FnOnce(&mut Machine, &Budget) -> Outcome<T>,
    ) -> Outcome<T> {
        let budget = self.budget(machine);
        let answer = solver(machine, &budget);
        budget.clear_progress();
        machine.state::<Statistics>().record(budget.report());
        answer
    }
}

fn not_a_puzzle(verb: &str, value: &Value) -> Fault {
    let fault = Fault::expected(&format!("a puzzle for `{verb}`"), value).at_position(0);
    match value {
        _ if verb == "count" && value.is_listlike() => {
            fault.hint("`len(xs)` counts the elements of a list")
        }
        Value::None => fault.hint(NO_SOLUTION_HINT),
        _ => fault.hint("make one first, as in `board(8)`, `pegs(discs: 3)` or `spots(2)`"),
    }
}
