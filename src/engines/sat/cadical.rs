//! CaDiCaL, which is quicker than batsat on large problems, but needs a C++ compiler.
//!
//! A referee is what it calls an external propagator.

use cadical_sys::{CaDiCal, ExternalPropagator, Status, Terminator};

use super::backend::{Backend, Clause, Effort, SharedReferee, Verdict};
use super::literal::Literal;
use crate::budget::{Meter, Stop, lock};

/// A *tick* is its own measure of work, about one access to memory.
const EFFORT_PER_TICK: Effort = 4;
const EFFORT_PER_DECISION: Effort = 60;

/// Each call begins with a pass over the variables.
const EFFORT_PER_CALL_AND_VARIABLE: Effort = 10;

pub struct Cadical {
    solver: CaDiCal,
    meter: Meter,
    variables: u32,
    has_referee: bool,
    /// The last solution.
    values: Vec<bool>,
}

// SAFETY: the solver has no ties to a thread, and its callbacks own only what can be sent.
unsafe impl Send for Cadical {}

struct Watch(Meter);

struct Hearing {
    referee: SharedReferee,
    /// The variables that are true, in order, and for each variable whether it is among them.
    trail: Vec<usize>,
    is_on_trail: Vec<bool>,
    /// The length of the trail at each decision.
    levels: Vec<usize>,
    /// For the start of the trail, which the referee has been told of: whether it took each.
    taken: Vec<bool>,
    /// Those that the solver is still to read.
    objections: Vec<Clause>,
}

impl Cadical {
    pub fn new(meter: Meter, seed: u32) -> Self {
        let mut solver = CaDiCal::new();
        // Making a variable true decides far more, and no simple rule for all finds a solution.
        solver.set("forcephase", 1);
        solver.set("lucky", 0);
        if seed != 0 {
            solver.set("seed", seed as i32);
            for option in ["shuffle", "shufflerandom"] {
                solver.set(option, 1);
            }
        }
        solver.connect_terminator(Watch(meter.budget().meter()));
        Self { solver, meter, variables: 0, has_referee: false, values: Vec::new() }
    }

    fn connect(&mut self, referee: &SharedReferee) {
        let watched = lock(referee).variables();
        self.solver.connect_external_propagator(Hearing {
            referee: referee.clone(),
            trail: Vec::new(),
            is_on_trail: vec![false; watched],
            levels: Vec::new(),
            taken: Vec::new(),
            objections: Vec::new(),
        });
        for variable in 1..=watched {
            self.solver.add_observed_var(variable as i32);
        }
    }

    fn statistic(&self, name: &str) -> u64 {
        self.solver.get_statistic_value(name).try_into().expect("the solver knows the name")
    }

    fn effort_so_far(&self, referee: &SharedReferee) -> Effort {
        EFFORT_PER_TICK * self.statistic("ticks")
            + EFFORT_PER_DECISION * self.statistic("decisions")
            + lock(referee).effort()
    }
}

impl Backend for Cadical {
    fn new_variable(&mut self) -> Literal {
        self.variables += 1;
        Literal::positive(self.variables - 1)
    }

    fn add_clause(&mut self, literals: &mut dyn Iterator<Item = Literal>) {
        for number in literals.map(translate).chain([0]) {
            self.solver.add(number);
        }
    }

    fn solve_with(
        &mut self,
        referee: &SharedReferee,
        effort: Effort,
    ) -> Result<(Verdict, Effort), Stop> {
        if !std::mem::replace(&mut self.has_referee, true) {
            self.connect(referee);
        }
        let before = self.effort_so_far(referee);
        let decisions = self.statistic("decisions");

        let limit = |cost: Effort| i32::try_from(effort / cost + 1).unwrap_or(i32::MAX);
        self.solver.limit("ticks", limit(EFFORT_PER_TICK));
        self.solver.limit("decisions", limit(EFFORT_PER_DECISION));
        let status = self.solver.solve();
        self.meter.add_nodes(self.statistic("decisions") - decisions)?;

        let verdict = match status {
            Status::SATISFIABLE => {
                self.values =
                    (1..=self.variables as i32).map(|at| self.solver.val(at) > 0).collect();
                Verdict::Satisfiable
            }
            Status::UNSATISFIABLE => Verdict::Unsatisfiable,
            Status::UNKNOWN => self.meter.budget().check().map(|()| Verdict::OutOfEffort)?,
        };
        let call = EFFORT_PER_CALL_AND_VARIABLE * Effort::from(self.variables);
        Ok((verdict, call + self.effort_so_far(referee) - before))
    }

    fn holds(&self, literal: Literal) -> bool {
        self.values[literal.variable() as usize] == literal.is_positive()
    }
}

impl Terminator for Watch {
    fn terminated(&mut self) -> bool {
        self.0.poll().is_err()
    }
}

impl Hearing {
    /// Tells the referee what is new, until it objects. Gives whether there is an objection.
    fn has_objection(&mut self) -> bool {
        if self.objections.is_empty() && self.taken.len() < self.trail.len() {
            let mut referee = lock(&self.referee);
            for &variable in &self.trail[self.taken.len()..] {
                self.objections = referee.set(variable);
                self.taken.push(self.objections.is_empty());
                if !self.objections.is_empty() {
                    break;
                }
            }
        }
        !self.objections.is_empty()
    }
}

impl ExternalPropagator for Hearing {
    fn notify_assignment(&mut self, numbers: &[i32]) {
        for variable in numbers.iter().filter(|&&it| it > 0).map(|&number| number as usize - 1) {
            if !std::mem::replace(&mut self.is_on_trail[variable], true) {
                self.trail.push(variable);
            }
        }
    }

    fn notify_new_decision_level(&mut self) {
        self.levels.push(self.trail.len());
    }

    fn notify_backtrack(&mut self, level: usize) {
        let Some(&length) = self.levels.get(level) else { return };
        self.levels.truncate(level);

        let mut referee = lock(&self.referee);
        for (place, &variable) in self.trail.iter().enumerate().skip(length).rev() {
            self.is_on_trail[variable] = false;
            if self.taken.get(place) == Some(&true) {
                referee.unset(variable);
            }
        }
        self.trail.truncate(length);
        self.taken.truncate(length);
    }

    fn cb_check_found_model(&mut self, _: &[i32]) -> bool {
        !self.has_objection()
    }

    fn cb_has_external_clause(&mut self, is_forgettable: &mut bool) -> bool {
        *is_forgettable = false;
        self.has_objection()
    }

    /// The literals of an objection one by one, and then 0.
    fn cb_add_external_clause_lit(&mut self) -> i32 {
        let literal = self.objections.last_mut().and_then(Vec::pop);
        if literal.is_none() {
            self.objections.pop();
        }
        literal.map_or(0, translate)
    }
}

fn translate(literal: Literal) -> i32 {
    let number = literal.variable() as i32 + 1;
    if literal.is_positive() { number } else { -number }
}
