//! An incremental SAT solver that keeps to the budget, and knows nothing of any puzzle.
//!
//! Make variables, require clauses of them, and solve. More clauses may follow, and the solver
//! keeps what it has learnt. `constraints` spells counting and parity as clauses. A rule that has
//! too many clauses to list is a [`Referee`], which gives them on demand. `trim` turns what the
//! solver has learnt into a refutation that is easy to check.
//!
//! There are two backends. `batsat` is in every build, so what it finds is the same everywhere.
//! `cadical` takes over the large problems with a referee, where the build has it.

mod backend;
mod batsat;
#[cfg(all(feature = "cadical", not(target_env = "msvc")))]
mod cadical;
mod constraints;
mod literal;
mod trim;

use self::batsat::Batsat;
use crate::budget::{Budget, Stop};
pub use backend::{Backend, Clause, Effort, Referee, SharedReferee, Verdict};
pub use literal::Literal;
pub use trim::{Lemma, trim};

pub struct Sat<B: Backend + ?Sized = Batsat> {
    backend: Box<B>,
}

impl<B: Backend + ?Sized> Sat<B> {
    /// A new variable, as the literal that says it is true.
    pub fn variable(&mut self) -> Literal {
        self.backend.new_variable()
    }

    /// Adds a clause. An empty one can never be met.
    pub fn require(&mut self, any_of: impl IntoIterator<Item = Literal>) {
        self.backend.add_clause(&mut any_of.into_iter());
    }

    /// Looks for a solution that the referee accepts, and gives the effort that it took, which may
    /// be a little more than `effort`. The referee must be the same in every call.
    pub fn solve_with(
        &mut self,
        referee: SharedReferee,
        effort: Effort,
    ) -> Result<(Verdict, Effort), Stop> {
        self.backend.solve_with(&referee, effort)
    }

    /// Whether the literal is true in the solution just found.
    pub fn holds(&self, literal: Literal) -> bool {
        self.backend.holds(literal)
    }
}

impl Sat {
    /// Each decision of the solver counts as a node of the budget.
    pub fn new(budget: &Budget) -> Self {
        Self { backend: Box::new(Batsat::new(budget.meter(), 0)) }
    }

    /// One that keeps all that it learns, for [`Self::take_learnt`].
    pub fn recording(budget: &Budget) -> Self {
        let mut sat = Self::new(budget);
        sat.backend.keep_learnt();
        sat
    }

    /// Looks for a solution in which the assumptions hold too. They bind only this call. What it
    /// spends is taken from `effort`.
    pub fn solve(&mut self, assumptions: &[Literal], effort: &mut Effort) -> Result<Verdict, Stop> {
        self.backend.solve(assumptions, effort)
    }

    /// The clauses that were learnt, in order. Each follows by unit propagation from those before
    /// it, the required ones and the referee's.
    pub fn take_learnt(&mut self) -> Vec<Clause> {
        self.backend.take_learnt()
    }
}

impl Sat<dyn Backend> {
    /// The quickest that the build has. Another seed gives another search.
    pub fn quickest(budget: &Budget, seed: u32) -> Self {
        #[cfg(all(feature = "cadical", not(target_env = "msvc")))]
        return Self { backend: Box::new(cadical::Cadical::new(budget.meter(), seed)) };
        #[cfg(any(not(feature = "cadical"), target_env = "msvc"))]
        Self::portable(budget, seed)
    }

    /// One that finds the same in every build.
    pub fn portable(budget: &Budget, seed: u32) -> Self {
        Self { backend: Box::new(Batsat::new(budget.meter(), seed)) }
    }
}

#[cfg(test)]
mod tests;
