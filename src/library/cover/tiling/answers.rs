//! Marks a tiling: a list of moves, the same as text, or rows of letters.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::faults::WrongMove;
use super::moves::{self, Attempt, Reading};
use super::position::Position;
use super::setup::Setup;
use super::{grids, literal, steps};
use crate::engines::cover::tiling::{Cell, kinds_with_cells};
use crate::library::prelude::*;
use crate::library::puzzles::answers::{Verdict, is_blank, items};
use crate::library::puzzles::counted;

const CORRECT: &str = "The tiling is correct: the pieces cover each cell exactly once.";

pub fn judge(position: &Position, answer: &Value, meter: &mut Meter) -> Outcome<Verdict> {
    let setup = &position.setup;
    // One more piece than there are cells is enough to find a mistake.
    let most = setup.region().has.len() + 1;
    let mut readings = readings(setup, answer, most, meter)?;
    let is_list = readings.iter().any(|steps| starts_clearly(steps));
    readings.retain(|steps| starts_clearly(steps) == is_list);
    let verdicts: Vec<_> =
        readings.into_iter().map(|it| check(position, it, meter)).try_collect()?;
    let as_list = verdicts.into_iter().reduce(Verdict::or_better).expect("there is a reading");
    if as_list.is_correct() {
        return Ok(as_list);
    }

    let mut drawn: Option<Verdict> = None;
    let mut misfit = None;
    for rows in grids::rows_of(answer, 2 * most, meter)? {
        match grids::patches(setup, &rows) {
            Ok(patches) => {
                let verdict = check_drawing(position, &patches, meter)?;
                drawn = drawn.into_iter().chain([verdict]).reduce(Verdict::or_better);
            }
            Err(wrong) if rows.len() > 1 => misfit = misfit.or(Some(Verdict::wrong(1, wrong))),
            Err(_) => {}
        }
    }
    Ok(match drawn {
        Some(drawn) if is_list && !drawn.is_correct() => as_list,
        Some(drawn) => drawn,
        None => misfit.filter(|_| !is_list).unwrap_or(as_list),
    })
}

fn starts_clearly(steps: &[Reading]) -> bool {
    !matches!(steps.first(), Some(Err(WrongMove::Unclear { .. })))
}

/// The ways to take the answer as moves, of which there is at least one.
fn readings(
    setup: &Setup,
    answer: &Value,
    most: usize,
    meter: &mut Meter,
) -> Outcome<Vec<Vec<Reading>>> {
    if is_blank(answer) {
        return Ok(vec![Vec::new()]);
    }
    let Some(text) = answer.as_str() else { return Ok(vec![listed(setup, answer, most, meter)?]) };

    let mut readings = steps::readings(setup, text, most, meter)?;
    if let Some(value) = literal::read(text, meter)? {
        readings.push(listed(setup, &value, most, meter)?);
    }
    Ok(readings)
}

fn listed(setup: &Setup, answer: &Value, most: usize, meter: &mut Meter) -> Outcome<Vec<Reading>> {
    let steps = match answer {
        Value::Map(map) if map.field("cells").is_none() => {
            let step = |(piece, cells): (&Value, &Value)| {
                Value::record([("piece", piece.clone()), ("cells", cells.clone())])
            };
            map.iter().map(step).collect()
        }
        _ => items(answer)?.take(most, meter)?,
    };
    steps.iter().map(|step| moves::read(setup, step, meter)).collect()
}

/// Each patch of one letter is one piece.
fn check_drawing(
    position: &Position,
    patches: &[Vec<Cell>],
    meter: &mut Meter,
) -> Outcome<Verdict> {
    let setup = &position.setup;
    let steps = patches.iter().map(|cells| Ok(Attempt { cells: cells.clone(), pieces: None }));
    let mut verdict = check(position, steps.collect(), meter)?;

    let smallest = setup.pieces.iter().map(|piece| piece.shape.area()).min();
    if let Some(cells) = verdict.at.and_then(|at| patches.get(at as usize - 1))
        && smallest.is_some_and(|area| cells.len() >= 2 * area)
        && kinds_with_cells(&setup.rules, cells, meter)?.is_empty()
    {
        verdict.reason += " If it is several pieces, give neighbours different letters.";
    }
    Ok(verdict)
}

/// The answer may repeat the pieces that have been played, or leave them out.
fn check(position: &Position, steps: Vec<Reading>, meter: &mut Meter) -> Outcome<Verdict> {
    let setup = &position.setup;
    let mut checker = position.checker();
    let mut played: FxHashSet<&[u32]> = position.laid.iter().map(|it| &it.cells[..]).collect();
    let end = steps.len() as u64 + 1;
    for (step, number) in steps.into_iter().zip(1..) {
        meter.poll()?;
        let wrong = match step {
            Ok(it) if played.remove(&it.cells.iter().copied().sorted().collect_vec()[..]) => None,
            Ok(attempt) => checker.lay(attempt, meter)?.err(),
            Err(wrong) => Some(wrong),
        };
        if let Some(rule) = wrong {
            return Ok(Verdict::wrong(number, format!("Piece {number} {rule}.")));
        }
    }

    let free = checker.free_cells().collect_vec();
    if free.is_empty() {
        return Ok(Verdict::correct_since(CORRECT));
    }
    let cells = counted(free.len(), "cell");
    Ok(Verdict::wrong(end, format!("No piece covers {cells}: {}.", setup.cell_names(&free))))
}
