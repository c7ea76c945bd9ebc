//! batsat, which is pure Rust.

mod theory;

use std::cell::{Cell, RefCell};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Var, lbool};

use super::backend::{Backend, Clause, Effort, SharedReferee, Verdict};
use super::literal::Literal;
use crate::budget::{Meter, Stop, lock};
use theory::{Hearing, Record};

/// That is all on a small problem. On a large one a decision sets hundreds of variables.
const EFFORT_PER_DECISION: Effort = 60;

/// The number of those can only be read between calls.
const EFFORT_PER_PROPAGATION: Effort = 13;

/// Long clauses make all else slower.
const EFFORT_PER_LEARNT_LITERAL: Effort = 10;

pub struct Batsat {
    solver: Solver<Watch>,
    record: Record,
    /// Kept only to use its memory again.
    buffer: Vec<Lit>,
}

/// The solver asks it before every decision, through a shared reference.
struct Watch {
    meter: RefCell<Meter>,
    /// What the meter said last.
    stop: RefCell<Option<Stop>>,
    /// What is left for the present call.
    effort: Cell<Effort>,
    effort_per_decision: Effort,
    learnt_literals: u64,
    learnt: Option<Vec<Clause>>,
}

impl Callbacks for Watch {
    fn stop(&self) -> bool {
        self.effort.set(self.effort.get().saturating_sub(self.effort_per_decision));
        let stop = self.meter.borrow_mut().tick().err();
        let must_stop = stop.is_some() || self.effort.get() == 0;
        self.stop.replace(stop);
        must_stop
    }

    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Axiom) {
            return;
        }
        self.learnt_literals += clause.len() as u64;
        if let Some(learnt) = &mut self.learnt {
            learnt.push(clause.iter().copied().map(translate_back).collect());
        }
    }
}

impl Batsat {
    pub fn new(meter: Meter, seed: u32) -> Self {
        let watch = Watch {
            meter: meter.into(),
            stop: None.into(),
            effort: 0.into(),
            effort_per_decision: EFFORT_PER_DECISION,
            learnt_literals: 0,
            learnt: None,
        };
        let mut options = SolverOpts { rnd_init_act: seed != 0, ..SolverOpts::default() };
        options.random_seed += f64::from(seed);
        Self { solver: Solver::new(options, watch), record: Record::default(), buffer: Vec::new() }
    }

    pub fn solve(&mut self, assumptions: &[Literal], effort: &mut Effort) -> Result<Verdict, Stop> {
        self.buffer.clear();
        self.buffer.extend(assumptions.iter().copied().map(translate));

        self.solver.cb().effort.set(*effort);
        let answer = self.solver.solve_limited(&self.buffer);
        *effort = self.solver.cb().effort.get();
        self.verdict(answer)
    }

    fn effort_so_far(&self) -> Effort {
        EFFORT_PER_PROPAGATION * self.solver.num_propagations()
            + EFFORT_PER_DECISION * self.solver.num_decisions()
            + EFFORT_PER_LEARNT_LITERAL * self.solver.cb().learnt_literals
    }

    fn verdict(&self, answer: lbool) -> Result<Verdict, Stop> {
        match self.solver.cb().stop.take() {
            Some(stop) => Err(stop),
            None if answer == lbool::TRUE => Ok(Verdict::Satisfiable),
            None if answer == lbool::FALSE => Ok(Verdict::Unsatisfiable),
            None => Ok(Verdict::OutOfEffort),
        }
    }

    pub fn keep_learnt(&mut self) {
        self.solver.cb_mut().learnt = Some(Vec::new());
    }

    pub fn take_learnt(&mut self) -> Vec<Clause> {
        self.solver.cb_mut().learnt.take().expect("it was told to keep them")
    }
}

impl Backend for Batsat {
    fn new_variable(&mut self) -> Literal {
        Literal::positive(self.solver.new_var_default().idx())
    }

    fn add_clause(&mut self, literals: &mut dyn Iterator<Item = Literal>) {
        self.buffer.clear();
        self.buffer.extend(literals.map(translate));
        self.solver.add_clause_reuse(&mut self.buffer);
    }

    fn solve_with(
        &mut self,
        referee: &SharedReferee,
        effort: Effort,
    ) -> Result<(Verdict, Effort), Stop> {
        let referee = &mut *lock(referee);
        let before = self.effort_so_far() + referee.effort();
        if let Some(average) = before.checked_div(self.solver.num_decisions()) {
            self.solver.cb_mut().effort_per_decision = average.max(1);
        }

        self.solver.cb().effort.set(effort);
        let hearing = &mut Hearing { referee, record: &mut self.record };
        let answer = self.solver.solve_limited_th(hearing, &[]);
        let answer = if self.record.is_contradicted { lbool::FALSE } else { answer };
        Ok((self.verdict(answer)?, self.effort_so_far() + referee.effort() - before))
    }

    fn holds(&self, literal: Literal) -> bool {
        self.solver.value_lit(translate(literal)) == lbool::TRUE
    }
}

#[inline]
fn translate(literal: Literal) -> Lit {
    Lit::new(Var::unsafe_from_idx(literal.variable()), literal.is_positive())
}

fn translate_back(lit: Lit) -> Literal {
    let positive = Literal::positive(lit.var().idx());
    if lit.sign() { positive } else { !positive }
}
