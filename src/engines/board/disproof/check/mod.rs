//! Checks a disproof against a board. It has no search.
//!
//! With the solvers it shares the board's graph and symmetry, the reading of labels, and the counts
//! behind the rules about colours, reach and letters.
//!
//! | File | Checks |
//! |---|---|
//! | `rules` | The kinds that need no evidence |
//! | `sets` | Pieces and neighbours |
//! | `sweep` | The tables of a sweep |
//! | `refutation` | A refutation of a `formula` |
//! | `walks` | The walks that spell |
//!
//! The sweep and the formula are about the cycles of a `ring_graph`.

mod faults;
pub(super) mod formula;
mod refutation;
pub(super) mod ring_graph;
pub(super) mod rules;
mod sets;
mod sweep;
pub(super) mod walks;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::argument::Argument;
use super::claim::{adopt, board_line, condition_lines};
use super::file::checksum;
use super::lines::{Disproof, Kind, Line, Word};
use crate::budget::Meter;
use crate::engines::board::problem::Problem;
use crate::engines::board::{Board, Demand};
pub use faults::CheckError;
use faults::{Checked, Wrong};
use formula::Formula;
use ring_graph::RingGraph;

/// The argument, and the demand that it is about. That may have fewer conditions than the one given.
pub fn check(
    disproof: &Disproof,
    board: &Rc<Board>,
    demand: &Demand,
    meter: &mut Meter,
) -> Checked<(Argument, Demand)> {
    let asked = Problem::new(board, demand, meter)?;
    let (end, before_end) = disproof.lines.split_last().expect("a disproof has its end");
    let (claim, rest) = read_claim(&disproof.lines, &asked)?;
    let problem = asked.with(claim);

    let [by @ Line { word: Word::By(kind), .. }, evidence @ .., _] = rest else {
        return Err(Wrong::Misplaced.at(&rest[0]));
    };
    let argument = check_evidence(*kind, &problem, evidence, meter)?.ok_or_else(|| match kind {
        Kind::Sweep | Kind::Moves | Kind::Steps | Kind::Walks => Wrong::Unfinished.at(end),
        _ => Wrong::ProvesNothing.at(evidence.first().unwrap_or(by)),
    })?;

    // Some changes leave a valid proof, but no longer the one that was saved.
    if end.values != [checksum(before_end)] {
        return Err(Wrong::Altered.at(end));
    }
    Ok((argument, problem.demand))
}

/// The claimed conditions, each of which must be asked for, and the lines after them.
fn read_claim<'a>(lines: &'a [Line], asked: &Problem) -> Checked<(Demand, &'a [Line])> {
    if lines[0] != board_line(asked) {
        let is_board = lines[0].word == Word::Board;
        return Err(if is_board { Wrong::OtherBoard } else { Wrong::Misplaced }.at(&lines[0]));
    }

    let conditions = condition_lines(asked);
    let conditions: FxHashSet<(Word, &[i64])> =
        conditions.iter().map(|line| (line.word, &line.values[..])).collect();
    let is_condition = |line: &&Line| {
        matches!(line.word, Word::Closed | Word::Open | Word::Pin | Word::Turn | Word::Texts)
    };

    let mut claim = Demand::default();
    let mut count = 1;
    for line in lines[1..].iter().take_while(is_condition) {
        if !conditions.contains(&(line.word, &line.values[..])) {
            return Err(Wrong::OtherTours(line.word).at(line));
        }
        adopt(&mut claim, line, asked);
        count += 1;
    }
    Ok((claim, &lines[count..]))
}

/// `None` if no line is wrong, but together they do not rule a tour out.
fn check_evidence(
    kind: Kind,
    problem: &Problem,
    lines: &[Line],
    meter: &mut Meter,
) -> Checked<Option<Argument>> {
    match kind {
        Kind::Colours | Kind::Reach | Kind::Letters | Kind::Symmetry => match lines.first() {
            Some(line) => Err(Wrong::Misplaced.at(line)),
            None => Ok(rules::apply(kind, problem, meter)?),
        },
        Kind::Pieces => Ok(sets::pieces(problem, &sets::read(problem, lines)?, meter)?),
        Kind::Neighbours => Ok(sets::neighbours(problem, &sets::read(problem, lines)?, meter)?),
        Kind::Steps if !problem.has_inner_pins() => Ok(None),
        Kind::Walks => walks::check(problem, lines, meter),
        Kind::Sweep | Kind::Moves | Kind::Steps => {
            let Some(ring) = RingGraph::of(problem, meter)? else { return Ok(None) };
            if kind == Kind::Sweep {
                return sweep::check(&ring, lines, meter);
            }
            let formula = Formula::new(&ring, kind == Kind::Steps, meter)?;
            refutation::check(&ring, formula, lines, meter)
        }
    }
}
