//! Marks a tiling: a list of moves, the same as text, or rows of letters.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::faults::WrongMove;
use super::grids;
use super::moves::{self, Attempt, Reading};
use super::position::Position;
use super::setup::Setup;
use crate::library::prelude::*;
use crate::library::puzzles::answers::{Verdict, is_blank, items, tidy};
use crate::library::puzzles::counted;

const CORRECT: &str = "The tiling is correct: the pieces cover each cell exactly once.";

pub fn judge(position: &Position, answer: &Value, meter: &mut Meter) -> Outcome<Verdict> {
    let setup = &position.setup;
    // One more piece than there are cells is enough to find a mistake.
    let most = setup.region().has.len() + 1;
    let steps = listed(setup, answer, most, meter)?;
    let is_list = !matches!(steps.first(), Some(Err(WrongMove::Unclear { .. })));
    let as_list = check(position, steps, meter)?;
    if as_list.is_correct() {
        return Ok(as_list);
    }

    let mut drawn: Option<Verdict> = None;
    let mut misfit = None;
    for rows in grids::rows_of(answer, 2 * most, meter)? {
        match grids::patches(setup, &rows) {
            Ok(patches) => {
                let steps = patches.into_iter().map(|cells| Ok(Attempt { cells, pieces: None }));
                let verdict = check(position, steps.collect(), meter)?;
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

fn listed(setup: &Setup, answer: &Value, most: usize, meter: &mut Meter) -> Outcome<Vec<Reading>> {
    if is_blank(answer) {
        return Ok(Vec::new());
    }
    if let Some(text) = answer.as_str() {
        return Ok(steps_of(&tidy(text))
            .iter()
            .take(most)
            .map(|it| moves::read_text(setup, it))
            .collect());
    }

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

/// A move ends with its line or at a semicolon. It ends at a comma too, unless that parts its cells.
fn steps_of(text: &str) -> Vec<String> {
    let mut steps: Vec<String> = Vec::new();
    for line in text.split(['\n', ';']) {
        let parts = line.split(',').map(str::trim).filter(|part| !part.is_empty()).collect_vec();
        let is_one_cell = |part: &str| Setup::is_cell_name(part.trim_end_matches('.'));
        for (index, part) in parts.into_iter().enumerate() {
            match steps.last_mut() {
                Some(last) if index > 0 && is_one_cell(part) => *last += &format!(" {part}"),
                _ => steps.push(part.to_owned()),
            }
        }
    }
    steps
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
