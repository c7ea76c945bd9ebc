//! Moves that write a number anywhere on the board, as a person does on paper.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::cells::Stage;
use super::faults::TourFault;
use super::pins::Pins;
use super::position::Position;
use crate::engines::board::{Board, Cell};
use crate::library::prelude::*;

/// Such as `{step: 10, cell: "a2"}`. A deduction is one too.
struct NumberedMove<'a> {
    number: &'a Value,
    cell: &'a Value,
}

impl<'a> NumberedMove<'a> {
    /// A graph may have such a map for a cell.
    fn of(value: &'a Value, stage: &Stage, meter: &mut Meter) -> Outcome<Option<Self>> {
        let Value::Map(map) = value else { return Ok(None) };
        if stage.vertices.is_some() && stage.place(value, meter)?.is_some() {
            return Ok(None);
        }
        Ok(map.field("step").zip(map.field("cell")).map(|(number, cell)| Self { number, cell }))
    }
}

/// The position after moves of either kind. An error blames that item of `moves`.
pub fn play(position: &Position, moves: &[Value], meter: &mut Meter) -> Outcome<Position> {
    let mut position = position.clone();
    let mut played = 0;
    for (index, value) in moves.iter().enumerate() {
        meter.poll()?;
        if let Some(numbered) = NumberedMove::of(value, &position.stage, meter)? {
            position = walk_on(&position, &moves[played..index], played, meter)?;
            position = write_in(&position, &numbered, meter).map_err(|it| it.at_item(index))?;
            played = index + 1;
        }
    }
    walk_on(&position, &moves[played..], played, meter)
}

/// The cells are the moves from the index `first` on.
fn walk_on(
    position: &Position,
    cells: &[Value],
    first: usize,
    meter: &mut Meter,
) -> Outcome<Position> {
    position.after(cells, meter).map_err(|mut fault| {
        fault.blame.item = fault.blame.item.map(|item| first + item);
        fault
    })
}

/// The number becomes a clue, unless it is the next. The walk goes on through all that follow it.
fn write_in(position: &Position, numbered: &NumberedMove, meter: &mut Meter) -> Outcome<Position> {
    let Position { stage, walk } = position;
    let mut pins = Pins::new(stage, walk);
    let step = pins.add_numbered(numbered.number, numbered.cell, meter)?;
    let cell = pins.cells[&step];

    for other in step.checked_sub(1).into_iter().chain([step + 1]) {
        if let Some(&known) = pins.cells.get(&other)
            && !stage.board.is_move(known, cell)
        {
            let cells = [cell, known].map(|cell| stage.board.name(cell));
            return Err(TourFault::NumbersApart { numbers: [step + 1, other + 1], cells }.into());
        }
    }

    let walk = follow_pins(&stage.board, walk, &pins.cells);
    let mut board = Board::clone(&stage.board);
    if step >= walk.len() as u64 {
        board.clues.insert(step, cell);
    }
    Ok(Position { stage: Stage { board: Rc::new(board), ..stage.clone() }, walk })
}

/// The walk, and then the cells of the next steps as far as they are known and joined by moves.
pub fn follow_pins(board: &Board, walk: &[Cell], pins: &BTreeMap<u64, Cell>) -> Rc<[Cell]> {
    let mut walk = walk.to_vec();
    while let Some(&next) = pins.get(&(walk.len() as u64))
        && walk.last().is_none_or(|&head| board.is_move(head, next))
    {
        walk.push(next);
    }
    walk.into()
}

/// From text such as `10 a2`, `10 on a2` or `a2=10`.
pub fn read(stage: &Stage, typed: &str) -> Option<Value> {
    let board = &stage.board;
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ':' | '=');
    let (first, rest) = typed.split_once(is_gap)?;
    let rest = rest.trim_start_matches(is_gap);
    let rest = rest.strip_prefix("on ").unwrap_or(rest);

    let as_move = |number: &str, name: &str| {
        let number: u64 = number.parse().ok()?;
        let is_named = |&cell: &Cell| board.name(cell).eq_ignore_ascii_case(name);
        let cell = board.check_storable().ok().and_then(|()| board.cells().find(is_named))?;
        Some(Value::record([("step", number.into()), ("cell", stage.value(cell))]))
    };
    as_move(first, rest).or_else(|| as_move(rest, first))
}
