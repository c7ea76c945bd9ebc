//! Asks the SAT solver for a cycle cover, and rules out each short ring that it comes up with.
//!
//! Each free edge is a variable, and each vertex has as many as it needs. Besides, every set of
//! vertices must have an edge that leaves it. There are too many sets to say so for all, so these
//! *subtour elimination* clauses, the `cuts`, are added on demand.
//!
//! Where covers are easy to find, it is best to let the solver finish one, patch its rings, and cut
//! only those that are left. Where they are hard, each is too dear to waste, and a `referee` should
//! object as soon as a ring closes. So the referee starts with the shortest rings, and takes on
//! longer ones with each cover that fails.

mod cuts;
mod referee;

use std::sync::{Arc, Mutex};

use super::cover::Cover;
use super::instance::Instance;
use super::kernel::Kernel;
use super::links::Links;
use super::merge::{Rings, patch};
use super::race::{Balance, Turn};
use crate::budget::{Meter, Stop, lock};
use crate::engines::board::case::Case;
use crate::engines::board::graph::Vertex;
use crate::engines::sat::{Backend, Effort, Literal, Sat, Verdict};
pub use cuts::Cut;
pub use referee::RingReferee;

/// What an edge costs to tell the solver of, with its share of the clauses.
const EFFORT_PER_EDGE: Effort = 150;
const BYTES_PER_EDGE: f64 = 1200.0;

/// What it costs to read a cover, patch it and cut its rings.
const COVER_EFFORT_PER_EDGE: Effort = 10;

/// On a small board any solver is quick, and so it may as well give the same tour in a browser.
const MOST_EDGES_FOR_PORTABLE: usize = 500;

/// The longest ring that the referee objects to at first, and the factor after each cover.
const FIRST_LONGEST_RING: usize = 4;
const RING_GROWTH: usize = 2;

pub struct Subtours {
    instance: Arc<Instance>,
    kernel: Arc<Kernel>,
    seed: u32,
    /// It is set up once the balance allows.
    solver: Option<Solver>,
}

struct Solver {
    sat: Sat<dyn Backend>,
    referee: Arc<Mutex<RingReferee>>,
}

impl Subtours {
    pub fn new(instance: Arc<Instance>, kernel: Arc<Kernel>, seed: u32) -> Self {
        Self { instance, kernel, seed, solver: None }
    }

    /// Finds a Hamiltonian cycle, or `None` if there is none.
    pub fn run(
        &mut self,
        balance: &mut Balance,
        meter: &mut Meter,
    ) -> Result<Turn<Option<Vec<Links>>>, Stop> {
        let Self { instance, kernel, seed, solver } = self;
        let edge_count = kernel.free.edge_count() as Effort;
        if solver.is_none() && balance.affords(EFFORT_PER_EDGE * edge_count) {
            *solver = Some(Solver::new(&instance.case, kernel, *seed, meter)?);
        }

        while let Some(solver) = solver.as_mut().filter(|_| balance.left() > 0) {
            let (verdict, spent) = solver.sat.solve_with(solver.referee.clone(), balance.left())?;
            balance.spend(spent);
            match verdict {
                Verdict::Satisfiable => balance.spend(COVER_EFFORT_PER_EDGE * edge_count),
                Verdict::Unsatisfiable => return Ok(Turn::Found(None)),
                Verdict::OutOfEffort => break,
            }
            if let Some(cycle) = solver.use_cover(instance, kernel, meter)? {
                return Ok(Turn::Found(Some(cycle)));
            }
        }
        Ok(Turn::Paused)
    }
}

impl Solver {
    fn new(case: &Case, kernel: &Kernel, seed: u32, meter: &mut Meter) -> Result<Self, Stop> {
        let bytes = BYTES_PER_EDGE * kernel.free.edge_count() as f64;
        meter.budget().reserve(bytes, || "the SAT solver".to_owned())?;

        let mut referee = RingReferee::new(kernel);
        referee.longest = referee.longest.min(FIRST_LONGEST_RING);
        let is_small = referee.edges.len() <= MOST_EDGES_FOR_PORTABLE;
        let mut sat = if is_small { Sat::portable } else { Sat::quickest }(meter.budget(), seed);
        let edges: Vec<_> = referee.edges.iter().map(|&edge| (edge, sat.variable())).collect();

        for vertex in kernel.free.vertices().filter(|&vertex| kernel.needs(vertex) > 0) {
            meter.poll()?;
            let exits = referee.cutter.exits[vertex as usize].iter();
            let literals: Vec<Literal> = exits.map(|&(_, literal)| literal).collect();
            sat.require_exactly(kernel.needs(vertex), &literals);
        }
        if case.needs_odd() {
            debug_assert_eq!(kernel.open, kernel.free.len(), "every edge has a variable");
            let odd_links = odd_links(case, &edges, &mut sat);
            sat.require_odd(&odd_links);
        }
        Ok(Self { sat, referee: Arc::new(referee.into()) })
    }

    /// Patches the solver's cover into a Hamiltonian cycle, or else rules it out.
    fn use_cover(
        &mut self,
        instance: &Instance,
        kernel: &Kernel,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Links>>, Stop> {
        let edges = kernel.free.edges().zip(0..);
        let taken = edges.filter(|&(_, variable)| self.sat.holds(Literal::positive(variable)));
        let links = kernel.links_with(taken.map(|(edge, _)| edge));
        let mut cover = Cover::new(&instance.graph, links);
        let as_found = Rings::of(&cover);

        let is_one_ring = patch(&mut cover, meter)?.count() == 1;
        if is_one_ring && instance.accepts(&cover.links) {
            return Ok(Some(cover.links));
        }
        let rings = if is_one_ring { as_found } else { Rings::of(&cover) };
        for mut ring in rings.members() {
            meter.poll()?;
            ring.retain(|&vertex| kernel.needs(vertex) > 0);
            // The solver may call the referee while it takes a clause.
            let cuts = lock(&self.referee).cutter.cuts(&ring);
            for cut in cuts {
                self.sat.require(cut.clause);
            }
        }
        let mut referee = lock(&self.referee);
        referee.longest = (RING_GROWTH * referee.longest).min(kernel.open - 1);
        Ok(None)
    }
}

/// For each edge of a folded board that can be odd, a literal that says it is a link and odd.
fn odd_links(
    case: &Case,
    edges: &[([Vertex; 2], Literal)],
    sat: &mut Sat<dyn Backend>,
) -> Vec<Literal> {
    let mut literals = Vec::new();
    for &(edge, is_link) in edges {
        let can_be_odd = case.parallels(edge).any(|is_odd| is_odd);
        let can_be_even = case.parallels(edge).any(|is_odd| !is_odd);

        if can_be_odd && can_be_even {
            let is_odd_link = sat.variable();
            sat.require([!is_odd_link, is_link]);
            literals.push(is_odd_link);
        } else if can_be_odd {
            literals.push(is_link);
        }
    }
    literals
}
