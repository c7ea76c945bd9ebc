//! Finds the evidence for a board that is known to have no tour.
//!
//! The solvers keep no record of their reasoning, so this starts afresh, with the methods that can.
//! The quick ones go first: the rules, the sets that `flow` finds, and small cuts.
//! Then the others race.

mod evidence;
mod flow;
mod refutation;
mod searches;

use std::rc::Rc;

use itertools::Itertools;

use super::check::rules;
use super::claim::{board_line, condition_lines};
use super::lines::{Disproof, Kind};
use crate::budget::{Meter, Stop};
use crate::engines::board::errors::GaveUp;
use crate::engines::board::find::race::{Balance, Turn};
use crate::engines::board::find::separators::Separation;
use crate::engines::board::find::separators::pieces::Pieces;
use crate::engines::board::graph::Vertex;
use crate::engines::board::obstacle::obstacle;
use crate::engines::board::problem::Problem;
use crate::engines::board::{Board, Demand, Reason};
use crate::engines::sat::Effort;
use evidence::{Evidence, cell_lines};
use flow::Flow;
#[cfg(test)]
pub use searches::each_evidence;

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

    let evidence = match quick_evidence(&problem, meter)? {
        Some(evidence) => evidence,
        None => {
            searches::race(&problem, meter)?.ok_or_else(|| Stop::gave_up(GaveUp::NoEvidence))?
        }
    };
    let claim = [board_line(&problem)].into_iter().chain(condition_lines(&problem));
    Ok(Disproof::new(claim.chain(evidence).collect()))
}

fn quick_evidence(problem: &Problem, meter: &mut Meter) -> Result<Option<Evidence>, Stop> {
    if let Some(evidence) = too_many_pieces(problem, Vec::new(), meter)? {
        return Ok(Some(evidence));
    }
    for kind in rules::KINDS {
        if rules::apply(kind, problem, meter)?.is_some() {
            meter.budget().set_method("rule");
            return Ok(Some(evidence::of(kind, [])));
        }
    }

    let mut cuts = Vec::from_iter(problem.graph.cut_vertex(meter)?.map(|vertex| vec![vertex]));
    if let Some(Reason::ShortRing(cells)) = obstacle(problem, meter)? {
        let ring = problem.vertices_of(&cells).into_iter();
        cuts.push(ring.filter(|&vertex| problem.graph.degree(vertex) > 2).collect());
    }
    for cut in cuts {
        if let Some(evidence) = too_many_pieces(problem, cut, meter)? {
            return Ok(Some(evidence));
        }
    }
    match by_flow(problem, meter)? {
        None => by_separators(problem, meter),
        found => Ok(found),
    }
}

fn by_separators(problem: &Problem, meter: &mut Meter) -> Result<Option<Evidence>, Stop> {
    let mut separators = searches::separators(problem);
    let mut balance = Balance::of(SEPARATORS_HEAD_START);
    loop {
        match separators.run(&mut balance, meter)? {
            Turn::Found(Separation::TooManyPieces(cut)) => {
                return Ok(Some(cell_lines(Kind::Pieces, &cut)));
            }
            Turn::Noted(_) => {}
            _ => return Ok(None),
        }
    }
}

/// A set whose neighbours have too little to give, or one that takes all they have.
fn by_flow(problem: &Problem, meter: &mut Meter) -> Result<Option<Evidence>, Stop> {
    meter.budget().set_method("cycle-cover");
    let mut flow = Flow::new(problem);
    if let Some(starved) = flow.fill(meter)? {
        return Ok(Some(cell_lines(Kind::Neighbours, &starved)));
    }

    let degree = |&vertex: &Vertex| problem.graph.degree(vertex);
    let with_a_choice = problem.graph.vertices().filter(|vertex| degree(vertex) > 2);
    for start in with_a_choice.k_smallest_by_key(TIGHT_SETS, |vertex| (degree(vertex), *vertex)) {
        let exhausted = flow.exhausted_from(start, meter)?;
        if let Some(evidence) = too_many_pieces(problem, exhausted, meter)? {
            return Ok(Some(evidence));
        }
    }
    Ok(None)
}

/// From those of the vertices that are needed for it.
fn too_many_pieces(
    problem: &Problem,
    cut: Vec<Vertex>,
    meter: &mut Meter,
) -> Result<Option<Evidence>, Stop> {
    meter.budget().set_method("connectivity");
    let all = problem.graph.vertices().collect_vec();
    let pieces = Pieces::without(&problem.graph, &all, cut, meter)?;
    Ok(pieces
        .trimmed_if_too_many(searches::slack(problem), meter)?
        .map(|cut| cell_lines(Kind::Pieces, &cut)))
}
