//! A tour of a labelled board, given as the text that it spells.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::reading::Reading;
use crate::engines::board::{self, Board, Cell, Demand, Method, Text, fold_case};
use crate::library::prelude::*;
use crate::library::puzzles::answers::as_text;

pub fn read(
    board: &Rc<Board>,
    demand: &Demand,
    answer: &Value,
    meter: &mut Meter,
) -> Outcome<Option<Reading>> {
    if board.labels.is_empty() {
        return Ok(None);
    }
    let text = as_text(answer, meter)?.map(|text| fold_case(&text));
    let Some(text) = text.filter(|text| !text.is_empty()) else { return Ok(None) };

    let letters: usize = board.labels.values().map(|label| fold_case(label).len()).sum();
    if text.len() == letters {
        let mut demand = Demand { as_cycles: false, ..demand.clone() };
        demand.texts.push(Text::Exactly(text.clone()));
        if let Ok(route) = board::solve(board, &demand, Method::Auto, meter)? {
            return Ok(Some(Reading::of_cells(route.cells_from(0))));
        }
    }

    let (walk, spelt) = longest_start(board, &text, meter)?;
    let (step, rest) = (walk.len() + 1, &text[spelt..]);
    let stop = (!rest.is_empty())
        .then(|| format!("Step {step} cannot be made: no next cell goes on with \"{rest:.20}\"."));
    Ok(Some(Reading { stop, ..Reading::of_cells(walk) }))
}

/// A walk that spells as much of the text as could be found, and the bytes that it spells. No tour
/// spells it all, so this only decides where the answer is said to go wrong.
fn longest_start(board: &Board, text: &str, meter: &mut Meter) -> Outcome<(Vec<Cell>, usize)> {
    const MOST_TRIES: usize = 1_000_000;
    let mover = board.mover();
    let mut best = (Vec::new(), 0);
    let mut walk = Vec::new();
    let mut visited = FxHashSet::default();

    // Each is a cell, with the steps and the bytes before it.
    let mut untried: Vec<(Cell, usize, usize)> = board.cells().map(|cell| (cell, 0, 0)).collect();
    for _ in 0..MOST_TRIES {
        meter.poll()?;
        let Some((cell, steps, spelt)) = untried.pop() else { break };
        for left in walk.drain(steps..) {
            visited.remove(&left);
        }

        let label = board.labels.get(&cell).map(|label| fold_case(label)).unwrap_or_default();
        if !text[spelt..].starts_with(&label) || !visited.insert(cell) {
            continue;
        }
        walk.push(cell);

        let spelt = spelt + label.len();
        if spelt > best.1 {
            best = (walk.clone(), spelt);
        }
        untried.extend(mover.neighbours(cell).into_iter().map(|next| (next, steps + 1, spelt)));
    }
    Ok(best)
}
