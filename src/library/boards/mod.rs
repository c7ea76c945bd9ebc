//! Boards and tours.

mod answers;
mod cells;
mod clue_puzzles;
mod data;
mod disproof;
mod faults;
mod fields;
mod files;
mod floor;
mod gestures;
mod layout;
mod network;
mod numbered_moves;
mod numbering;
mod options;
mod picture;
mod pieces;
mod pins;
mod position;
mod queens;
mod request;
mod saved;
mod shape;
mod tags;
mod tour;
mod verbs;
mod walks;
mod warnsdorff;

use std::collections::BTreeSet;

use super::prelude::*;
use super::puzzles::{Kind, Topic};
use disproof::DisproofValue;
use faults::BoardFault;
use fields::BoardFields;
pub(super) use floor::Floor;
use options::TourOptions;
use position::Position;
use queens::{Placement, Queens, QueensOptions};
use tour::Tour;

pub static TOPIC: Topic = Topic {
    sections: &[
        ("Boards", BUILTINS),
        ("Clue puzzles", clue_puzzles::BUILTINS),
        ("Walks and words", walks::BUILTINS),
        ("Queens", queens::BUILTINS),
    ],
    kinds: &[
        Kind::puzzle::<Position>("board").with_options::<TourOptions>(),
        Kind::solution::<Tour>("tour"),
        Kind::solution::<DisproofValue>("disproof"),
        Kind::puzzle::<Queens>("queens").with_options::<QueensOptions>(),
        Kind::solution::<Placement>("placement"),
    ],
    declarations: &["board"],
    formats: files::FORMATS,
};

builtins!(
    /// A board: `board(8)`, `board(5, 6)`, `board(4x4x4)`, or the fields of a `board` declaration.
    /// Given what `load` reads from a board's JSON file, it is that board again.
    ///
    /// ```puz
    /// assert len(cells(board(3x4, holes: ["a1"]))) == 11
    /// ```
    fn board(machine: &mut Machine, size: Rest<Value>, fields: BoardFields) -> Outcome<Value> {
        Ok(Value::object(match &size.0[..] {
            [Value::Map(data)] => saved::open(data, fields, machine)?,
            _ => Position::new(fields.build(size.0, machine)?),
        }))
    }

    /// A piece that leaps `a` cells along one axis and `b` along another.
    ///
    /// ```puz
    /// assert board(8, piece: leaper(1, 2)) == board(8)
    /// ```
    fn leaper(machine: &mut Machine, a: Length, b: Length) -> Outcome<Value> {
        let piece = Value::record([("leaper", vec![a.0.min(b.0), a.0.max(b.0)].into())]);
        pieces::read_leaps(&piece, &mut BTreeSet::new(), &mut machine.meter).map(|()| piece)
    }

    /// The `[row, column]` of a chess name. Rows count from 0 at the top, and `"a1"` is the bottom
    /// left.
    ///
    /// ```puz
    /// assert cell(board(8), "a1") == [7, 0]
    /// ```
    fn cell(machine: &mut Machine, b: Position, name: Value) -> Outcome<Value> {
        let cell = b.stage.cell(&name, &mut machine.meter).map_err(|fault| fault.at("name"))?;
        Ok(b.stage.value(cell))
    }

    /// The chess name of a cell.
    ///
    /// ```puz
    /// assert square(board(8), [7, 0]) == "a1"
    /// ```
    fn square(machine: &mut Machine, b: Position, cell: Value) -> Outcome<String> {
        if b.stage.board.plane().is_none() {
            return Err(Fault::from(BoardFault::NoChessNames).at("b"));
        }
        let cell = b.stage.cell(&cell, &mut machine.meter).map_err(|fault| fault.at("cell"))?;
        Ok(b.stage.board.name(cell))
    }

    /// All cells of the board, row by row.
    ///
    /// ```puz
    /// assert cells(board(1, 2)) == [[0, 0], [0, 1]]
    /// ```
    fn cells(machine: &mut Machine, b: Position) -> Outcome<Vec<Value>> {
        b.stage.all_cells(&mut machine.meter)
    }

    /// The board's clues, as a map from move number to cell, lowest number first.
    ///
    /// ```puz
    /// let b = board(shape: ["1 . . .", ". . . .", ". . . 12"], clues: true)
    /// assert clues(b) == {1: [0, 0], 12: [2, 3]}
    /// ```
    fn clues(machine: &mut Machine, b: Position) -> Outcome<Map> {
        let mut clues = Map::default();
        for (&step, &cell) in &b.stage.board.clues {
            clues.insert((step + 1).into(), b.stage.value(cell), &mut machine.meter)?;
        }
        Ok(clues)
    }

    /// A map from each cell to its number of moves.
    ///
    /// ```puz
    /// assert degrees(board(8))[[0, 0]] == 2
    /// ```
    fn degrees(machine: &mut Machine, b: Position) -> Outcome<Map> {
        let board = &b.stage.board;
        let mover = board.mover();

        let mut degrees = Map::default();
        for (cell, value) in board.cells().zip(b.stage.all_cells(&mut machine.meter)?) {
            machine.meter.poll()?;
            degrees.insert(value, mover.neighbours(cell).len().into(), &mut machine.meter)?;
        }
        Ok(degrees)
    }

    /// Whether the tour's last cell is a move away from its first.
    ///
    /// ```puz
    /// assert is_closed(solve(board(6), closed: true))
    /// ```
    fn is_closed(_: &mut Machine, t: Tour) -> Outcome<bool> {
        Ok(t.closes())
    }

    /// The rows of the board, with each cell's move number from 1, and `none` where the walk does
    /// not go.
    ///
    /// ```puz
    /// assert grid(solve(board(5), from: [0, 0]))[0][0] == 1
    /// ```
    fn grid(machine: &mut Machine, t: Tour) -> Outcome<Value> {
        let board = &t.stage.board;
        board.check_storable()?;
        List::reserve(2.0 * board.area() as f64, &machine.meter)?;

        let mut items = vec![Value::None; board.area() as usize];
        for (cell, number) in t.route.cells_from(0).zip(1_u64..) {
            items[cell as usize] = number.into();
        }

        // Cells are gathered into rows, rows into planes, and so on.
        for &side in board.size[1..].iter().rev() {
            items = items.chunks(side as usize).map(|row| row.to_vec().into()).collect();
        }
        Ok(items.into())
    }
);
