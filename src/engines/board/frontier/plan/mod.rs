//! Chooses the order of the sweeps and where they meet, and turns the graph into steps.
//!
//! A plan follows from an order of the vertices and a *length*: how many of them side 0 retires.
//! Their other neighbours are the boundary, and side 1 retires the rest. Those three are the *cut*.
//!
//! ```text
//!               .-- stored steps -- lazy steps --.      side 0
//! -- trunk -----+                                 meeting
//!               '-- stored steps -- lazy steps --'      side 1
//! ```
//!
//! - The *trunk* is the first steps of both sides, as far as they are alike, and is made only once.
//!   Where one side is the mirror image of the other, that may be all their stored steps.
//! - A *stored* step makes a layer.
//! - The *lazy* steps decide the last inner edges, one each. Their layers would be the largest of
//!   all, so they are never stored: the meeting makes each group when it needs it.
//!
//! The cost of a sweep is exponential in the width of its frontier, so a good plan matters more
//! than anything else. [`Plan::best`] makes many *drafts*, which have only guesses at their costs,
//! and works out the cheapest in full.
//!
//! `cut` divides the vertices, `sweep` makes one side's steps, `inner_edges` shares out the inner
//! edges, and `estimate` has the guesses.

mod cut;
mod estimate;
mod inner_edges;
mod sweep;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::circuit::{Circuit, Edge, image};
use super::pattern::Slot;
use super::rewiring::MOST_MERGES;
use super::step::Step;
use crate::budget::{Meter, Stop};
use crate::common::order::Order;
use crate::engines::board::graph::Vertex;
use crate::engines::board::problem::Permutation;
use cut::{Cut, CutSymmetry, Part};
use sweep::{Detail, Sweep};

/// Each lazy step may double the number of stored groups that the meeting reads for one job.
const MOST_LAZY_STEPS: usize = MOST_MERGES;

/// No further order is tried once the best plan costs less than so many times the planning so far.
const WORTH_MORE_PLANNING: f64 = 4.0;

/// Guessed costs that differ by less than this share differ only by rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub trunk: Vec<Step>,
    pub sides: [Side; 2],
    /// Each boundary vertex's slot on the two sides. Those whose degrees are settled earliest come
    /// first, and the parity slot (see `sweep`), if there is one, comes last.
    pub boundary: Vec<[Slot; 2]>,
    /// Those that the meeting may use: closed under composition, or empty if none are known.
    pub symmetries: Vec<BoundarySymmetry>,
    /// The most slots that a side uses.
    pub slots: usize,
    /// A guess at all the work, in units of about ten nanoseconds.
    pub cost: f64,
    /// The meeting's part of it.
    pub meeting_cost: f64,
    /// A guess at the most states in a layer.
    pub peak_states: f64,
}

/// One side's steps after the trunk.
#[derive(Serialize, Deserialize)]
pub struct Side {
    pub stored: Vec<Step>,
    pub lazy: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
pub struct BoundarySymmetry {
    /// Where it takes each vertex of [`Plan::boundary`], by their indexes there.
    pub images: Vec<usize>,
    pub swaps_sides: bool,
}

struct Planner<'a> {
    circuit: &'a Circuit,
    incidence: Vec<Vec<Edge>>,
    /// Those of the graph that the circuit has too.
    symmetries: Vec<&'a [Vertex]>,
}

struct Candidate<'a> {
    order: &'a [Vertex],
    length: usize,
    cost: f64,
    boundary_size: usize,
}

struct BoundaryVertex {
    vertex: Vertex,
    slots: [Slot; 2],
}

impl Plan {
    /// The cheapest plan for any of the orders, the likeliest of which should come first. `None` if
    /// every frontier is too wide, or no cut has vertices on both sides.
    pub fn best(
        circuit: &Circuit,
        orders: &[Vec<Vertex>],
        symmetries: &[Permutation],
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let planner = Planner::new(circuit, symmetries);
        let mut best: Option<Candidate> = None;
        let mut spent = 0.0;

        for order in orders {
            for length in cut::promising_lengths(circuit, &planner.incidence, order) {
                meter.poll()?;
                spent += estimate::drafting_cost(circuit.len);
                if let Some(draft) = planner.plan(order, length, Detail::CostsOnly)
                    && best.as_ref().is_none_or(|best| draft.cost < best.cost)
                {
                    let boundary_size = draft.boundary.len();
                    best = Some(Candidate { order, length, cost: draft.cost, boundary_size });
                }
            }
            if best.as_ref().is_some_and(|best| best.cost < WORTH_MORE_PLANNING * spent) {
                break;
            }
        }
        Ok(best.and_then(|best| planner.in_full(&best)))
    }
}

impl<'a> Planner<'a> {
    fn new(circuit: &'a Circuit, symmetries: &'a [Permutation]) -> Self {
        debug_assert!(symmetries.is_empty() || !circuit.needs_odd, "a folded board has none");
        let symmetries = symmetries.iter().map(Vec::as_slice);
        let symmetries = symmetries.filter(|symmetry| circuit.has_symmetry(symmetry)).collect();
        Self { circuit, incidence: circuit.incidence(), symmetries }
    }

    /// The last layers are the largest, and a vertex with few edges hardly makes one grow. So among
    /// the last vertices those go first, if the guess has nothing against it.
    fn in_full(
        &self,
        &Candidate { order, length, cost, boundary_size }: &Candidate,
    ) -> Option<Plan> {
        let mut refined = order.to_vec();
        let last = &mut refined[length.saturating_sub(boundary_size / 2)..length];
        last.order_by_key(|&vertex| self.incidence[vertex as usize].len());

        let draft = self.plan(&refined, length, Detail::CostsOnly);
        let is_no_worse = draft.is_some_and(|draft| draft.cost <= cost * (1.0 + ROUNDING));
        self.plan(if is_no_worse { &refined } else { order }, length, Detail::Full)
    }

    /// The plan in which side 0 retires the first `length` vertices of the order. `None` if a
    /// frontier gets too wide, or side 1 is left no vertex.
    fn plan(&self, order: &[Vertex], length: usize, detail: Detail) -> Option<Plan> {
        // Divide the vertices, and find side 1 an order.
        let cut = Cut::new(&self.incidence, &order[..length]);
        if cut.size_of_side(1) == 0 {
            return None;
        }
        let mirror_image = cut.mirror_image(order, &self.symmetries);
        let is_mirrored = mirror_image.is_some();
        let second_order = mirror_image.unwrap_or_else(|| cut.backwards(order));

        // Sweep each side up to the boundary.
        let mut sweeps = [
            self.sweep_to_boundary(order, cut.size_of_side(0), detail)?,
            self.sweep_to_boundary(&second_order, cut.size_of_side(1), detail)?,
        ];
        let boundary = self.boundary(&cut, &mut sweeps)?;

        // Decide the inner edges.
        let states = sweeps.each_ref().map(Sweep::states);
        let sharing = inner_edges::share(self.circuit, &cut, &self.symmetries, states);
        let mut sides = [
            finish_side(&mut sweeps[0], &sharing.edges[0])?,
            finish_side(&mut sweeps[1], &sharing.edges[1])?,
        ];

        let trunk = split_off_trunk(&mut sides, detail, is_mirrored);
        Some(assemble(trunk, sides, &sweeps, &boundary, &sharing.symmetries))
    }

    fn sweep_to_boundary(
        &self,
        order: &[Vertex],
        length: usize,
        detail: Detail,
    ) -> Option<Sweep<'_>> {
        let mut sweep = Sweep::new(self.circuit, &self.incidence, order, detail);
        for &vertex in &order[..length] {
            sweep.retire(vertex)?;
        }
        Some(sweep)
    }

    /// Gives each boundary vertex a slot on both sides, even on one that has not touched it yet.
    fn boundary(&self, cut: &Cut, sweeps: &mut [Sweep; 2]) -> Option<Vec<BoundaryVertex>> {
        let mut boundary = Vec::new();
        for vertex in 0..self.circuit.len_with_apex() as Vertex {
            if cut.part(vertex) == Part::Boundary {
                let slots = [sweeps[0].admit(vertex)?, sweeps[1].admit(vertex)?];
                boundary.push(BoundaryVertex { vertex, slots });
            }
        }

        // A degree is settled by the last step that changes it.
        boundary.order_by_key(|BoundaryVertex { slots, .. }| {
            sweeps[0].last_change(slots[0]) + sweeps[1].last_change(slots[1])
        });
        Some(boundary)
    }
}

/// Decides a side's share of the inner edges, and takes all its steps.
fn finish_side(sweep: &mut Sweep, inner_edges: &[Edge]) -> Option<Side> {
    let one_edge_steps = sweep.decide_inner(inner_edges)?;
    let mut stored = sweep.take_steps();
    let lazy = stored.split_off(stored.len() - one_edge_steps.min(MOST_LAZY_STEPS));
    Some(Side { stored, lazy })
}

/// Takes the steps that both sides begin with out of them.
fn split_off_trunk(sides: &mut [Side; 2], detail: Detail, is_mirrored: bool) -> Vec<Step> {
    let are_alike = |(first, second): &(&Step, &Step)| match detail {
        Detail::Full => first.choices == second.choices,
        // A draft has no choices to compare, so it has to guess.
        Detail::CostsOnly => is_mirrored && (first.cost / second.cost - 1.0).abs() < ROUNDING,
    };
    let length = sides[0].stored.iter().zip(&sides[1].stored).take_while(are_alike).count();

    sides[1].stored.drain(..length);
    sides[0].stored.drain(..length).collect()
}

/// Puts the parts together, and adds up their costs.
fn assemble(
    trunk: Vec<Step>,
    sides: [Side; 2],
    sweeps: &[Sweep; 2],
    boundary: &[BoundaryVertex],
    symmetries: &[CutSymmetry],
) -> Plan {
    let meeting_cost =
        estimate::meeting_cost(sweeps.each_ref().map(Sweep::states), symmetries.len());
    let stored = trunk.iter().chain(&sides[0].stored).chain(&sides[1].stored);
    let cost = meeting_cost + stored.map(|step| step.cost).sum::<f64>();

    let parity = sweeps[0].parity_slot().map(|slot| [slot; 2]);
    Plan {
        trunk,
        sides,
        boundary: boundary.iter().map(|vertex| vertex.slots).chain(parity).collect(),
        symmetries: symmetries.iter().map(|symmetry| restrict(symmetry, boundary)).collect_vec(),
        slots: sweeps[0].slots_used().max(sweeps[1].slots_used()),
        cost,
        meeting_cost,
        peak_states: sweeps[0].peak_states().max(sweeps[1].peak_states()),
    }
}

/// What a symmetry does to the boundary.
fn restrict(symmetry: &CutSymmetry, boundary: &[BoundaryVertex]) -> BoundarySymmetry {
    let index_of_image = |from: &BoundaryVertex| {
        let image = image(symmetry.images, from.vertex);
        let index = boundary.iter().position(|to| to.vertex == image);
        index.expect("a symmetry of the cut maps the boundary onto itself")
    };
    let images = boundary.iter().map(index_of_image).collect();
    BoundarySymmetry { images, swaps_sides: symmetry.swaps_sides }
}
