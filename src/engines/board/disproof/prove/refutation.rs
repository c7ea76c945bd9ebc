//! Has the SAT solver refute the checker's own formula, and keeps a record of how.

use std::sync::{Arc, Mutex};

use super::evidence::{Evidence, refutation_lines};
use crate::budget::{Meter, Stop, lock};
use crate::engines::board::disproof::check::formula::{Formula, taken};
use crate::engines::board::disproof::check::ring_graph::RingGraph;
use crate::engines::board::disproof::lines::Kind;
use crate::engines::board::find::kernel::Kernel;
use crate::engines::board::find::race::{Balance, Turn};
use crate::engines::board::find::subtours::{Cut, RingReferee};
use crate::engines::board::graph::Vertex;
use crate::engines::sat::{Effort, Sat, Verdict, trim};

/// What the formula costs to make and to tell the solver of.
const EFFORT_PER_EDGE: Effort = 300;
const EFFORT_PER_EDGE_AND_STEP: Effort = 30;

pub struct Refuter {
    ring: Arc<RingGraph>,
    /// Those of the board, if it has any and the ring has an apex.
    colours: Option<Arc<[bool]>>,
    /// Moves or steps.
    kind: Kind,
    /// It is set up once the balance allows.
    solver: Option<Solver>,
}

struct Solver {
    formula: Formula,
    sat: Sat,
    referee: Arc<Mutex<RingReferee>>,
}

impl Refuter {
    pub fn new(ring: Arc<RingGraph>, colours: Option<Arc<[bool]>>, kind: Kind) -> Self {
        Self { ring, colours, kind, solver: None }
    }

    /// It retires if the formula has a solution, which some other condition must rule out.
    pub fn run(
        &mut self,
        balance: &mut Balance,
        meter: &mut Meter,
    ) -> Result<Turn<Evidence>, Stop> {
        let has_steps = self.kind == Kind::Steps;
        let steps = if has_steps { self.ring.graph.len() as Effort } else { 0 };
        let setup =
            (EFFORT_PER_EDGE + EFFORT_PER_EDGE_AND_STEP * steps) * self.ring.edges.len() as Effort;
        let mut solver = match self.solver.take() {
            Some(solver) => solver,
            None if balance.affords(setup) => {
                Solver::new(&self.ring, self.colours.as_deref(), has_steps, meter)?
            }
            None => return Ok(Turn::Paused),
        };

        let (verdict, spent) = solver.sat.solve_with(solver.referee.clone(), balance.left())?;
        balance.spend(spent);
        Ok(match verdict {
            Verdict::Satisfiable => Turn::Retired,
            Verdict::Unsatisfiable => {
                solver.evidence(self.kind, meter)?.map_or(Turn::Retired, Turn::Found)
            }
            Verdict::OutOfEffort => {
                self.solver = Some(solver);
                Turn::Paused
            }
        })
    }
}

impl Solver {
    fn new(
        ring: &RingGraph,
        colours: Option<&[bool]>,
        has_steps: bool,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let formula = Formula::new(ring, has_steps, meter)?;
        let mut sat = Sat::recording(meter.budget());
        for _ in 0..formula.variables {
            sat.variable();
        }
        for clause in &formula.clauses {
            meter.poll()?;
            sat.require(clause.iter().copied());
        }

        let mut referee = RingReferee::new(&Kernel::untouched(&ring.graph));
        let cuts = colours.map(|colours| colour_cuts(ring, colours)).unwrap_or_default();
        for cut in &cuts {
            sat.require(cut.clause.iter().copied());
        }
        referee.record = Some(cuts);
        Ok(Self { formula, sat, referee: Arc::new(referee.into()) })
    }

    fn evidence(mut self, kind: Kind, meter: &mut Meter) -> Result<Option<Evidence>, Stop> {
        let Formula { variables, clauses: mut premises } = self.formula;
        let clauses = premises.len();
        let mut cuts = lock(&self.referee).record.take().expect("the referee was asked for one");
        premises.extend(cuts.iter_mut().map(|cut| std::mem::take(&mut cut.clause)));

        let lemmas = trim(variables, premises, self.sat.take_learnt(), meter)?;
        debug_assert!(lemmas.is_some(), "what the solver learns follows by unit propagation");
        Ok(lemmas.map(|lemmas| refutation_lines(kind, clauses, &cuts, &lemmas)))
    }
}

/// A colour that is not the rarer has an end of the tour. The solver cannot count that far itself.
fn colour_cuts(ring: &RingGraph, colours: &[bool]) -> Vec<Cut> {
    let apex = colours.len() as Vertex;
    let cut = |colour: bool| {
        let (from, others): (Vec<Vertex>, Vec<Vertex>) =
            (0..apex).partition(|&vertex| colours[vertex as usize] == colour);
        let clause = from.iter().filter_map(|&end| taken(ring, end, apex)).collect();
        (from.len() >= others.len()).then_some(Cut { from, others, clause })
    };
    [false, true].into_iter().filter_map(cut).collect()
}
