//! Finds the evidence for a board that is known to have no tour.
//!
//! The solvers keep no record of their reasoning, so this starts afresh, with the methods that can.
//! The quick ones go first: the rules, the sets that `flow` finds, and small cuts.
//! Then the others race.

mod evidence;
mod flow;
mod refutation;
mod searches;
mod view;

use std::rc::Rc;

use itertools::Itertools;

use super::check::rules;
use super::claim::{board_line, condition_lines};
use super::lines::{Disproof, Kind};
use crate::budget::{Meter, Stop};
use crate::engines::board::find::race::{Balance, Turn};
use crate::engines::board::find::separators::Separation;
use crate::engines::board::graph::Vertex;
use crate::engines::board::obstacle::obstacle;
use crate::engines::board::problem::Problem;
use crate::engines::board::{Board, Demand, Reason};
use crate::engines::sat::Effort;
use evidence::{Evidence, cell_lines};
use flow::Flow;
#[cfg(test)]
pub use searches::each_evidence;
use view::View;

/// From how many vertices it looks for a set whose neighbours have just enough to give.
const TIGHT_SETS: usize = 12;

/// On a small board the SAT solver would win the race, with evidence that is no use to a reader.
const SEPARATORS_HEAD_START: Effort = 2_000_000;

pub fn prove(board: &Rc<Board>, demand: &Demand, meter: &mut Meter) -> Result<Disproof, Stop> {
    let mut demand = demand.clone();
    if demand.as_cycles {
        // Its pin only says where the listing starts.
        demand.pins.clear();
    }
    let problem = Problem::new(board, &demand, meter)?;

    let views = View::all(&problem, meter)?;

    let evidence = match quick_evidence(&problem, &views, meter)? {
        Some(evidence) => evidence,
        None => searches::race(&problem, &views, meter)?,
    };
    let claim = [board_line(&problem)].into_iter().chain(condition_lines(&problem));
    Ok(Disproof::new(claim.chain(evidence).collect()))
}

fn quick_evidence(
    problem: &Problem,
    views: &[View],
    meter: &mut Meter,
) -> Result<Option<Evidence>, Stop> {
    if let Some(evidence) = views[0].try_cut(Vec::new(), meter)? {
        return Ok(Some(evidence));
    }
    for kind in rules::KINDS {
        if rules::apply(kind, problem, meter)?.is_some() {
            return Ok(Some(evidence::of(kind, [])));
        }
    }

    for view in views {
        let cut = Vec::from_iter(view.graph.cut_vertex(meter)?);
        for cut in [Vec::new(), cut] {
            if let Some(evidence) = view.try_cut(cut, meter)? {
                return Ok(Some(evidence));
            }
        }
    }
    match by_flow(problem, views, meter)? {
        None => by_separators(views, meter),
        found => Ok(found),
    }
}

/// A set whose neighbours have too little to give, or one that takes all they have.
fn by_flow(problem: &Problem, views: &[View], meter: &mut Meter) -> Result<Option<Evidence>, Stop> {
    let mut flow = Flow::new(problem);
    let (starved, shortage) = flow.fill(meter)?;
    if shortage > problem.free_ends() {
        return Ok(Some(cell_lines(Kind::Neighbours, &starved)));
    }

    let degree = |&vertex: &Vertex| problem.graph.degree(vertex);
    let mut tight_sets = vec![starved];
    if let Some(Reason::ShortRing(cells)) = obstacle(problem, meter)? {
        tight_sets
            .push(problem.vertices_of(&cells).into_iter().filter(|at| degree(at) == 2).collect());
    }
    let with_a_choice = problem.graph.vertices().filter(|vertex| degree(vertex) > 2);
    for start in with_a_choice.k_smallest_by_key(TIGHT_SETS, |vertex| (degree(vertex), *vertex)) {
        tight_sets.push(flow.rivals_of(start, meter)?);
    }

    for set in tight_sets {
        let around = set.iter().flat_map(|&vertex| problem.graph.neighbours(vertex)).copied();
        let shared = around.duplicates().sorted_unstable().collect_vec();
        for view in views {
            if let Some(evidence) = view.try_cut(view.own(&shared), meter)? {
                return Ok(Some(evidence));
            }
        }
    }
    Ok(None)
}

fn by_separators(views: &[View], meter: &mut Meter) -> Result<Option<Evidence>, Stop> {
    for view in views {
        let mut separators = view.separators();
        let mut balance = Balance::of(SEPARATORS_HEAD_START);
        loop {
            match separators.run(&mut balance, meter)? {
                Turn::Found(Separation::TooManyPieces(cut)) => {
                    return Ok(Some(view.evidence(&cut)));
                }
                Turn::Noted(_) => {}
                _ => break,
            }
        }
    }
    Ok(None)
}
