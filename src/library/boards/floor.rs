//! A board as other kinds of puzzle see it: its cells, without a walk.

use super::cells::Stage;
use super::fields::BoardFields;
use super::position::Position;
use super::{data, saved};
use crate::engines::board::{Board, Cell};
use crate::library::prelude::*;
use crate::runtime::builtins::{Arguments, Parameters};

#[derive(Clone)]
pub struct Floor(Stage);

impl FromValue for Floor {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        Position::from_value(value, meter).map(|position| Self(position.stage))
    }
}

impl Floor {
    /// From what [`Self::data`] gave.
    pub fn open(data: &Map, machine: &mut Machine) -> Outcome<Self> {
        let no_fields = BoardFields::take(&mut Arguments::default(), "", &mut machine.meter)?;
        saved::open(data, no_fields, machine).map(|position| Self(position.stage))
    }

    pub fn data(&self) -> Value {
        data::record(&self.0, &[])
    }

    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// Such as "8x8 board with 2 holes".
    pub fn name(&self) -> String {
        self.0.name()
    }

    pub fn value(&self, cell: Cell) -> Value {
        self.0.value(cell)
    }

    /// A well-formed cell, which may be a hole. `None` lies off the board.
    pub fn place(&self, value: &Value, meter: &mut Meter) -> Outcome<Option<Cell>> {
        self.0.place(value, meter)
    }
}
