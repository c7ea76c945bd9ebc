//! Moves and hints on a board that is laid out, where numbers can also be changed and erased.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::cells::Stage;
use super::clue_puzzles;
use super::faults::TourFault;
use super::numbered_moves::{self, follow_pins};
use super::pins::Pins;
use super::position::Position;
use super::request::{Answer, Request};
use crate::engines::board::{Board, Cell};
use crate::library::prelude::*;
use crate::library::puzzles::Query;
use crate::library::puzzles::layout::{Gesture, Gestured, Guidance};

/// The walk goes on by itself wherever the next number is there already.
pub fn through_clues(Position { stage, walk }: &Position) -> Position {
    Position { stage: stage.clone(), walk: follow_pins(&stage.board, walk, &stage.board.clues) }
}

/// The free cells in which the number after the walk's last would fit.
pub fn next_cells(Position { stage, walk }: &Position) -> Vec<Cell> {
    let board = &stage.board;
    let step = walk.len() as u64;
    if board.clues.contains_key(&step) {
        return Vec::new();
    }

    let taken: FxHashSet<&Cell> = walk.iter().chain(board.clues.values()).collect();
    let after = board.clues.get(&(step + 1));
    let mut cells = match walk.last() {
        Some(&head) => board.mover().neighbours(head),
        None => board.cells().collect(),
    };
    cells.retain(|cell| !taken.contains(cell) && after.is_none_or(|&it| board.is_move(*cell, it)));
    cells
}

/// `None` if the gesture is not one for this board.
pub fn make(
    position: &Position,
    start: &Position,
    gesture: Gesture,
    meter: &mut Meter,
) -> Outcome<Option<Gestured>> {
    let stage = &position.stage;
    let (Gesture::Visit { cell } | Gesture::Write { cell, .. } | Gesture::Erase { cell }) = gesture
    else {
        return Ok(None);
    };
    let Some(cell) = stage.board.check_storable().ok().and_then(|()| stage.board.cells().nth(cell))
    else {
        return Ok(None);
    };

    let name = stage.board.name(cell);
    let numbered = |number: Value| Value::record([("step", number), ("cell", stage.value(cell))]);
    let (step, text, after) = match gesture {
        Gesture::Write { number, .. } => {
            let step = numbered(number.into());
            let cleared = without_number(position, start, cell)?;
            let before = cleared.as_ref().unwrap_or(position);
            check_unused(before, number)?;
            let after = numbered_moves::play(before, std::slice::from_ref(&step), meter)?;
            (step, number_text(number, &name), after)
        }
        Gesture::Erase { .. } => {
            let cleared = without_number(position, start, cell)?;
            let after = cleared.ok_or_else(|| TourFault::NothingToErase { cell: name.clone() })?;
            (numbered(Value::None), format!("erase {name}"), after)
        }
        _ => (stage.value(cell), name, position.after(&[stage.value(cell)], meter)?),
    };
    Ok(Some(Gestured { step, text, position: Value::object(after) }))
}

fn check_unused(Position { stage, walk }: &Position, number: usize) -> Result<(), TourFault> {
    let pins = Pins::new(stage, walk).cells;
    match number.checked_sub(1).and_then(|step| pins.get(&(step as u64))) {
        Some(&cell) => Err(TourFault::NumberTaken { number, cell: stage.board.name(cell) }),
        None => Ok(()),
    }
}

/// `None` if the cell has no number. Those after it stay, as clues.
fn without_number(position: &Position, start: &Position, cell: Cell) -> Outcome<Option<Position>> {
    let Position { stage, walk } = position;
    let mut pins = Pins::new(stage, walk).cells;
    let Some((&step, _)) = pins.iter().find(|&(_, &pinned)| pinned == cell) else {
        return Ok(None);
    };
    if Pins::new(&start.stage, &start.walk).cells.contains_key(&step) {
        let cell = stage.board.name(cell);
        return Err(TourFault::GivenNumber { number: step + 1, cell }.into());
    }

    let kept = &walk[..walk.len().min(step as usize)];
    pins.remove(&step);
    let mut board = Board::clone(&start.stage.board);
    board.clues.extend(pins.split_off(&(kept.len() as u64)));
    Ok(Some(Position {
        stage: Stage { board: Rc::new(board), ..stage.clone() },
        walk: kept.into(),
    }))
}

/// On a board with clues it is a number that follows by a rule, or else the next one.
pub fn guidance(
    position: &Position,
    start: &Position,
    best: &Value,
    query: &mut Query,
) -> Outcome<Option<Guidance>> {
    let board = &position.stage.board;
    let index = |cell: Cell| (cell - board.holes.range(..cell).count() as u64) as usize;
    if start.stage.board.clues.is_empty() {
        let cell = position.stage.cell(best, &mut query.machine.meter)?;
        let gesture = Gesture::Visit { cell: index(cell) };
        return Ok(Some(Guidance { gesture, text: board.name(cell), reason: None }));
    }

    let write = |cell, number, reason| Guidance {
        gesture: Gesture::Write { cell: index(cell), number },
        text: number_text(number, &board.name(cell)),
        reason,
    };
    let position = through_clues(position);
    let deduced = clue_puzzles::deduced(&position, &mut query.budget.meter())?;
    if let Some(first) = deduced.into_iter().next() {
        return Ok(Some(write(first.cell, first.number, Some(first.reason))));
    }

    let Answer::Tour(route) = Request::new(&position, query)?.solve(query)? else {
        return Ok(None);
    };
    let step = position.walk.len();
    Ok(route.get(step as u64).map(|cell| write(cell, step + 1, None)))
}

fn number_text(number: usize, cell: &str) -> String {
    format!("{number} on {cell}")
}
