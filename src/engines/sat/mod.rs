//! An incremental SAT solver that keeps to the budget, and knows nothing of any puzzle.
//!
//! Make variables, require clauses of them, and solve. More clauses may follow, and the solver
//! keeps what it has learnt. `constraints` spells counting and parity as clauses. A rule that has
//! too many clauses to list is a [`Referee`], which gives them on demand. `trim` turns what the
//! solver has learnt into a refutation that is easy to check.
//!
//! Only `backend` knows which solver does the work, so another takes only another such file.

mod backend;
mod constraints;
mod literal;
mod trim;

use crate::budget::{Budget, Stop};
use backend::Backend;
pub use literal::Literal;
pub use trim::{Lemma, trim};

/// Work, in units of about ten nanoseconds. It is counted and not timed, so runs repeat exactly.
pub type Effort = u64;

/// It holds if any of its literals does.
pub type Clause = Vec<Literal>;

/// Follows the solver's choices, and objects as soon as they break a rule.
pub trait Referee {
    /// The variable has become true, and all that the clauses imply is set too. Gives clauses that
    /// every solution meets and the present choices do not. If there are any, the variable counts
    /// as not set.
    fn set(&mut self, variable: usize) -> Vec<Clause>;

    /// Takes back the last variable that was set.
    fn unset(&mut self, variable: usize);

    /// What its objections have cost so far.
    fn effort(&self) -> Effort;
}

#[derive(Clone, Copy, Default)]
pub struct Settings {
    /// Another seed gives another search. With 0 it starts at the first variable.
    pub seed: u32,
    /// Whether to keep all that is learnt, for [`Sat::take_learnt`].
    pub keeps_learnt: bool,
}

pub struct Sat {
    backend: Backend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Satisfiable,
    Unsatisfiable,
    OutOfEffort,
}

impl Sat {
    /// Each decision of the solver counts as a node of the budget.
    pub fn new(budget: &Budget) -> Self {
        Self::with_settings(budget, Settings::default())
    }

    pub fn with_settings(budget: &Budget, settings: Settings) -> Self {
        Self { backend: Backend::new(budget.meter(), settings) }
    }

    /// A new variable, as the literal that says it is true.
    pub fn variable(&mut self) -> Literal {
        self.backend.new_variable()
    }

    /// Adds a clause. An empty one can never be met.
    pub fn require(&mut self, any_of: impl IntoIterator<Item = Literal>) {
        self.backend.add_clause(any_of);
    }

    /// Looks for a solution in which the assumptions hold too. They bind only this call. What it
    /// spends is taken from `effort`.
    pub fn solve(&mut self, assumptions: &[Literal], effort: &mut Effort) -> Result<Verdict, Stop> {
        self.backend.solve(assumptions, effort)
    }

    /// Looks for a solution that the referee accepts, and gives the effort that it took, which may
    /// be a little more than `effort`. The referee must be the same in every call.
    pub fn solve_with(
        &mut self,
        referee: &mut dyn Referee,
        effort: Effort,
    ) -> Result<(Verdict, Effort), Stop> {
        self.backend.solve_with(referee, effort)
    }

    /// The clauses that were learnt, in order. Each follows by unit propagation from those before
    /// it, the required ones and the referee's.
    pub fn take_learnt(&mut self) -> Vec<Clause> {
        self.backend.take_learnt()
    }

    /// Whether the literal is true in the solution just found.
    pub fn holds(&self, literal: Literal) -> bool {
        self.backend.holds(literal)
    }
}

#[cfg(test)]
mod tests;
