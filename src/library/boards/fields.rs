//! A board from the fields of its declaration.

use std::rc::Rc;

use itertools::Itertools;

use super::cells::Stage;
use super::faults::BoardFault;
use super::network;
use super::pieces::Piece;
use super::pins::Pins;
use super::shape::{self, Shape, ShapeFault};
use crate::engines::board::{Board, MAX_AREA, MAX_AXES, Wrap};
use crate::library::console::Console;
use crate::library::prelude::*;
use crate::runtime::values::display::brief;

options!(
    pub struct BoardFields {
        /// Rows, columns, and any further dimensions.
        size: Option<Value>,
        /// Rows as strings or lists, or one string of lines: `.` is a cell, `#` a hole, and
        /// anything else a label.
        shape: Option<Value>,
        /// A list of cells to leave out, or a string of the characters that mark a hole in the
        /// shape.
        holes: Option<Holes>,
        /// A map from move number to cell, or `true` to read the numbers in the shape as such.
        clues: Option<Clues>,
        /// A name, a `leaper(a, b)`, or a list of these. The default is the knight.
        piece: Option<Piece>,
        /// On a cylinder the columns wrap round, and on a torus every dimension does.
        wrap: Option<Wrap>,
        /// In place of a grid, any graph, as a list of pairs of cells.
        edges: Option<Vec<Vec<Value>>>,
        /// With `edges`, the cells that come first, also those that have no move.
        cells: Option<Vec<Value>>,
    }
);

choices!(Wrap, "wrap", {
    "cylinder" => Wrap::Cylinder,
    "torus" => Wrap::Torus,
    "flat" => Wrap::Flat,
});

enum Holes {
    Cells(Vec<Value>),
    Marks(Str),
}

impl FromValue for Holes {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        match value {
            Value::Text(marks) => Ok(Self::Marks(marks)),
            _ if value.is_number() => {
                Err(Fault::expected("a list of cells or a string of marks", &value)
                    .hint(format!("write `holes: \"{}\"`", brief(&value))))
            }
            _ => Ok(Self::Cells(Vec::from_value(value, meter)?)),
        }
    }
}

enum Clues {
    Given(Rc<Map>),
    InShape,
    /// Numbers in the shape are meant as labels.
    Absent,
}

impl FromValue for Clues {
    fn from_value(value: Value, _: &mut Meter) -> Outcome<Self> {
        match (&value, value.as_bool()) {
            (Value::Map(map), _) => Ok(Self::Given(map.clone())),
            (_, Some(true)) => Ok(Self::InShape),
            (_, Some(false)) => Ok(Self::Absent),
            _ => Err(Fault::expected("a map from move number to cell, `true` or `false`", &value)),
        }
    }
}

impl BoardFields {
    pub fn build(mut self, plain: Vec<Value>, machine: &mut Machine) -> Outcome<Stage> {
        self.size = match (plain.len(), self.size) {
            (0, named) => named,
            (1, None) => plain.into_iter().next(),
            (_, None) => Some(plain.into()),
            _ => return Err(Fault::from(BoardFault::SizeTwice).at("size")),
        };
        self.check_together()?;

        let mut stage = match self.edges.take() {
            Some(edges) => {
                network::read(self.cells.take().unwrap_or_default(), edges, &mut machine.meter)?
            }
            None => self.grid(machine)?,
        };
        if let Some(Clues::Given(clues)) = &self.clues {
            let mut pins = Pins::new(&stage, &[]);
            pins.add_all(clues, &mut machine.meter).map_err(|fault| fault.at("clues"))?;
            Rc::make_mut(&mut stage.board).clues = pins.cells;
        }

        if let Some(doubt) = self.doubt_about_labels(&stage.board) {
            machine.state::<Console>().warn_once(doubt);
        }
        Ok(stage)
    }

    /// These fields, and the other's where these are not given.
    pub fn or(self, other: Self) -> Self {
        Self {
            size: self.size.or(other.size),
            shape: self.shape.or(other.shape),
            holes: self.holes.or(other.holes),
            clues: self.clues.or(other.clues),
            piece: self.piece.or(other.piece),
            wrap: self.wrap.or(other.wrap),
            edges: self.edges.or(other.edges),
            cells: self.cells.or(other.cells),
        }
    }

    /// Refuses a field that lacks another, or that means nothing beside another.
    fn check_together(&self) -> Outcome<()> {
        let of_grid = [
            ("size", self.size.is_some()),
            ("shape", self.shape.is_some()),
            ("holes", self.holes.is_some()),
            ("piece", self.piece.is_some()),
            ("wrap", self.wrap.is_some()),
        ];
        let refuse = |fault: BoardFault, field: &str| Err(Fault::from(fault).at(field));

        if self.edges.is_some()
            && let Some((field, _)) = of_grid.into_iter().find(|&(_, is_given)| is_given)
        {
            return refuse(BoardFault::GridFieldBesideEdges { field }, field);
        }
        if self.cells.is_some() && self.edges.is_none() {
            return refuse(BoardFault::CellsWithoutEdges, "cells");
        }
        if self.shape.is_none() && matches!(self.clues, Some(Clues::InShape)) {
            return refuse(BoardFault::CluesWithoutShape, "clues");
        }
        if self.shape.is_none() && matches!(self.holes, Some(Holes::Marks(_))) {
            return refuse(BoardFault::MarksWithoutShape, "holes");
        }
        Ok(())
    }

    fn grid(&mut self, machine: &mut Machine) -> Outcome<Stage> {
        let meter = &mut machine.meter;
        let Shape { mut board, clues, advice, doubt } = self.outline(meter)?;
        board.leaps = self.piece.take().unwrap_or_else(Piece::knight).0;
        board.wrap = self.wrap.unwrap_or(Wrap::Flat);

        if let Some(Holes::Cells(holes)) = self.holes.as_ref().filter(|_| board.cell_count() > 0) {
            cut_holes(&mut board, holes, meter)?;
        }
        if board.cell_count() == 0 {
            return Err(BoardFault::NoCells.into());
        }

        let mut stage = Stage::grid(board);
        let mut pins = Pins::new(&stage, &[]);
        for (number, cell) in clues {
            meter.poll()?;
            pins.add_numbered(&number.into(), &stage.value(cell), meter).map_err(|fault| {
                let row = stage.board.point(cell)[0] as usize;
                let fault = fault.explained(|fault| ShapeFault::WrongClue { fault, advice });
                fault.at("shape").at_item(row)
            })?;
        }
        Rc::make_mut(&mut stage.board).clues = pins.cells;

        if let Some(doubt) = doubt {
            machine.state::<Console>().warn_once(doubt.to_string());
        }
        Ok(stage)
    }

    /// What the size and the shape say.
    fn outline(&mut self, meter: &mut Meter) -> Outcome<Shape> {
        let size = self
            .size
            .take()
            .map(|size| read_size(size, meter).map_err(|fault| fault.at("size")))
            .transpose()?;
        let Some(rows) = self.shape.take() else {
            let board = Board { size: size.ok_or(BoardFault::NoSize)?, ..Board::default() };
            return Ok(Shape { board, ..Shape::default() });
        };

        let marks =
            if let Some(Holes::Marks(marks)) = &self.holes { Some(&marks[..]) } else { None };
        let has_clues = matches!(self.clues, Some(Clues::InShape));
        let shape =
            shape::read(rows, marks, has_clues, meter).map_err(|fault| fault.at("shape"))?;
        if size.is_some_and(|size| size != shape.board.size) {
            let size = shape.board.size;
            return Err(Fault::from(BoardFault::ShapeOfOtherSize { size }).at("size"));
        }
        Ok(shape)
    }

    /// A warning about labels that were probably meant as something else.
    fn doubt_about_labels(&self, board: &Board) -> Option<String> {
        let mut labels = board.labels.values();
        match self.clues {
            None if labels.any(|label| shape::is_number(label)) => Some(
                "the numbers in this shape are only labels; add `clues: true` if they are move \
                 numbers, or else `clues: false`"
                    .to_owned(),
            ),
            // A text has many different labels.
            Some(Clues::InShape) if labels.clone().unique().nth(2).is_none() => {
                let mark = brief(&labels.next()?.as_str().into());
                Some(format!(
                    "{mark} in this shape is a cell with that label; if it is a hole, add \
                     `holes: {mark}`"
                ))
            }
            _ => None,
        }
    }
}

fn cut_holes(board: &mut Board, holes: &[Value], meter: &mut Meter) -> Outcome<()> {
    // A cell that is a hole already may be named again.
    let whole = Stage::grid(Board { size: board.size.clone(), ..Board::default() });
    for (index, hole) in holes.iter().enumerate() {
        meter.poll()?;
        let hole = whole.cell(hole, meter).map_err(|fault| fault.at("holes").at_item(index))?;
        board.holes.insert(hole);
        board.labels.remove(&hole);
    }
    Ok(())
}

fn read_size(value: Value, meter: &mut Meter) -> Outcome<Vec<u64>> {
    let sides = if value.is_number() { vec![value.clone(); 2].into() } else { value.clone() };
    let sides = Vec::<Length>::from_value(sides, meter)
        .map(|sides| sides.iter().map(|side| side.0).collect_vec());
    let sides = sides.ok().filter(|sides| sides.len() >= 2 && !sides.contains(&0));
    let sides = sides.ok_or_else(|| Fault::expected("a size such as 8, 5x6 or 4x4x4", &value))?;
    if sides.len() > MAX_AXES || sides.iter().copied().fold(1, u64::saturating_mul) > MAX_AREA {
        return Err(BoardFault::TooLarge.into());
    }
    Ok(sides)
}
