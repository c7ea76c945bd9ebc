//! A referee as what batsat calls a theory.
//!
//! batsat takes a clause in mid-search only if none of its literals is false for good, that is,
//! before any decision. So those are taken out here.

use batsat::{Lit, Theory, TheoryArg, lbool};

use super::translate;
use crate::engines::sat::backend::{Clause, Referee};

/// What the referee has been told, which lasts from one call of the solver to the next.
#[derive(Default)]
pub struct Record {
    /// The solver's assignments, as far as they have been looked at.
    trail: Vec<Lit>,
    /// The length of the trail at each decision.
    levels: Vec<usize>,
    /// For each variable, whether it was assigned before any decision.
    is_fixed: Vec<bool>,
    /// A conflict has one clause. The others of an objection wait here.
    waiting: Vec<Clause>,
    /// Whether the referee gave a clause that is false for good.
    pub is_contradicted: bool,
}

pub struct Hearing<'a> {
    pub referee: &'a mut dyn Referee,
    pub record: &'a mut Record,
}

impl Theory for Hearing<'_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        if self.record.is_contradicted {
            return;
        }
        if self.record.levels.is_empty() {
            self.record.fix(solver.model());
        }

        let followed = self.referee.variables();
        while let Some(&lit) = solver.model().get(self.record.trail.len()) {
            if is_followed(lit, followed) {
                let mut objections = self.referee.set(lit.var().idx() as usize);
                if let Some(conflict) = objections.pop() {
                    self.record.waiting.append(&mut objections);
                    if let Some(lits) = self.record.open_part(conflict, solver) {
                        solver.raise_conflict(&lits, true);
                    }
                    return;
                }
            }
            self.record.trail.push(lit);
        }

        while let Some(clause) = self.record.waiting.pop() {
            if let Some(lits) = self.record.open_part(clause, solver) {
                solver.add_theory_lemma(&lits);
            }
        }
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.partial_check(solver);
    }

    fn create_level(&mut self) {
        self.record.levels.push(self.record.trail.len());
    }

    fn pop_levels(&mut self, count: usize) {
        let Record { trail, levels, .. } = self.record;
        let Some(length) = levels.drain(levels.len() - count..).next() else { return };
        let followed = self.referee.variables();
        for lit in trail.drain(length..).rev().filter(|&lit| is_followed(lit, followed)) {
            self.referee.unset(lit.var().idx() as usize);
        }
    }

    fn n_levels(&self) -> usize {
        self.record.levels.len()
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("a referee only objects")
    }
}

fn is_followed(lit: Lit, variables: usize) -> bool {
    lit.sign() && (lit.var().idx() as usize) < variables
}

impl Record {
    /// Notes the new ones among these assignments, which need no decision.
    fn fix(&mut self, assignments: &[Lit]) {
        for lit in &assignments[self.trail.len()..] {
            let variable = lit.var().idx() as usize;
            self.is_fixed.resize(self.is_fixed.len().max(variable + 1), false);
            self.is_fixed[variable] = true;
        }
    }

    /// The literals that are not false for good. `None`, and a contradiction, if there are none.
    fn open_part(&mut self, clause: Clause, solver: &TheoryArg) -> Option<Vec<Lit>> {
        let is_lost = |lit: &Lit| {
            self.is_fixed.get(lit.var().idx() as usize) == Some(&true)
                && (solver.value(lit.var()) == lbool::TRUE) != lit.sign()
        };
        let lits: Vec<Lit> =
            clause.into_iter().map(translate).filter(|lit| !is_lost(lit)).collect();
        self.is_contradicted |= lits.is_empty();
        Some(lits).filter(|lits| !lits.is_empty())
    }
}
