//! What a solver must do to stand behind the interface.

use std::sync::{Arc, Mutex};

use super::literal::Literal;
use crate::budget::Stop;

/// Work, in units of about ten nanoseconds. It is counted and not timed, so runs repeat exactly.
pub type Effort = u64;

/// It holds if any of its literals does.
pub type Clause = Vec<Literal>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Satisfiable,
    Unsatisfiable,
    OutOfEffort,
}

pub trait Backend: Send {
    fn new_variable(&mut self) -> Literal;

    fn add_clause(&mut self, literals: &mut dyn Iterator<Item = Literal>);

    fn solve_with(
        &mut self,
        referee: &SharedReferee,
        effort: Effort,
    ) -> Result<(Verdict, Effort), Stop>;

    fn holds(&self, literal: Literal) -> bool;
}

/// Follows the solver's choices, and objects as soon as they break a rule.
pub trait Referee: Send {
    /// It follows only the first so many.
    fn variables(&self) -> usize;

    /// The variable has become true. Gives clauses that every solution meets, and that the present
    /// choices break once all that they imply is set. If there are any, the variable counts as not
    /// set.
    fn set(&mut self, variable: usize) -> Vec<Clause>;

    /// Takes back the last variable that was set.
    fn unset(&mut self, variable: usize);

    /// What its objections have cost so far.
    fn effort(&self) -> Effort;
}

/// A solver may keep it from one call to the next.
pub type SharedReferee = Arc<Mutex<dyn Referee>>;
