//! The race of the methods that have to search for their evidence.

use std::sync::Arc;

use super::evidence::{self, Evidence, sweep_lines};
use super::refutation::Refuter;
use super::view::View;
use crate::budget::{Meter, Stop};
use crate::engines::board::disproof::check::ring_graph::RingGraph;
use crate::engines::board::disproof::check::walks::Walks;
use crate::engines::board::disproof::lines::Kind;
use crate::engines::board::errors::GaveUp;
use crate::engines::board::find::narrow::{Edges, Sweep, Swept};
use crate::engines::board::find::race::{Race, Share};
use crate::engines::board::find::separators::Separation;
use crate::engines::board::graph::{Graph, Vertex};
use crate::engines::board::problem::Problem;
use crate::engines::sat::Effort;

const EFFORT_PER_WALK: Effort = 30;

/// Of the halves that two cells part, so many get a sweep of their own.
const MOST_HALVES: usize = 16;

enum Finding {
    Evidence(Evidence),
    /// Either may be narrow, and have no way through, where the whole is too wide to sweep.
    Halves([Vec<Vertex>; 2]),
}

/// With a true claim, all methods retire only for want of memory.
pub fn race(problem: &Problem, views: &[View], meter: &mut Meter) -> Result<Evidence, Stop> {
    let ring = RingGraph::of(problem, meter)?.map(Arc::new);
    let mut race = Race::new();
    if let Some(ring) = &ring {
        enter_all(&mut race, problem, ring, views);
    }
    let mut walks = Walks::new(problem);
    let mut listed = Vec::new();
    let mut swept_halves = Vec::new();

    while !race.is_over() || walks.is_some() {
        match (race.round(meter)?, &ring) {
            (Some(Finding::Evidence(evidence)), _) => return Ok(evidence),
            (Some(Finding::Halves(halves)), Some(ring)) => {
                for half in halves {
                    if swept_halves.len() < MOST_HALVES && !swept_halves.contains(&half) {
                        enter_sweep(&mut race, ring, half.clone());
                        swept_halves.push(half);
                    }
                }
            }
            _ => {}
        }

        // The walks need the labels, which cannot be shared with other threads.
        while let Some(walks) = &mut walks
            && EFFORT_PER_WALK * (listed.len() as Effort) < race.elapsed
        {
            meter.tick()?;
            let Some(line) = walks.advance() else {
                meter.budget().set_method("backtrack");
                return Ok(evidence::of(Kind::Walks, listed));
            };
            listed.push(line);
        }
    }
    Err(race.shortages().flatten().next().unwrap_or_else(|| Stop::gave_up(GaveUp::NoEvidence)))
}

fn enter_all(race: &mut Race<Finding>, problem: &Problem, ring: &Arc<RingGraph>, views: &[View]) {
    let has_inner_pins = problem.has_inner_pins();
    let colours = problem.colours.clone().filter(|_| ring.apex.is_some());
    for kind in [Kind::Moves].into_iter().chain(has_inner_pins.then_some(Kind::Steps)) {
        let mut refuter = Refuter::new(ring.clone(), colours.clone(), kind);
        race.enter("sat", Share::Whole, move |balance, meter| {
            Ok(refuter.run(balance, meter)?.map(Finding::Evidence))
        });
    }
    enter_sweep(race, ring, ring.graph.vertices().collect());

    for view in views.iter().cloned() {
        let mut separators = view.separators();
        let is_ring = Arc::ptr_eq(&view.graph, &ring.graph);
        race.enter("connectivity", Share::Double, move |balance, meter| {
            Ok(separators.run(balance, meter)?.filter_map(|separation| match separation {
                Separation::TooManyPieces(cut) => Some(Finding::Evidence(view.evidence(&cut))),
                Separation::Halves { halves, .. } => is_ring.then_some(Finding::Halves(halves)),
            }))
        });
    }
}

fn enter_sweep(race: &mut Race<Finding>, ring: &RingGraph, region: Vec<Vertex>) {
    let graph = Graph::clone(&ring.graph);
    let edges = Edges::new(graph, ring.graph.len(), |edge| ring.forced.contains(&edge));
    let mut sweep = Sweep::for_proof(edges, region);
    race.enter("frontier", Share::Whole, move |balance, meter| {
        let turn = sweep.run(balance, meter)?;
        Ok(turn.filter_map(|swept| match swept {
            Swept::NoCycle => Some(Finding::Evidence(sweep_lines(&sweep))),
            Swept::Cycle(_) => None,
        }))
    });
}

/// What each method of the race finds, where not only the first may finish.
#[cfg(test)]
pub fn each_evidence(problem: &Problem) -> Vec<Evidence> {
    let meter = &mut crate::budget::Budget::default().meter();
    let mut race = Race::new();
    if let Some(ring) = RingGraph::of(problem, meter).unwrap() {
        enter_all(&mut race, problem, &Arc::new(ring), &View::all(problem, meter).unwrap());
    }
    let mut all = Vec::new();
    while !race.is_over() {
        if let Some(Finding::Evidence(evidence)) = race.round(meter).unwrap() {
            all.push(evidence);
        }
    }
    all
}
