//! A tour, or a shorter walk: a sequence of cells that knows its board.

use std::any::Any;

use dashu_int::UBig;

use super::cells::Stage;
use super::pieces::piece_name;
use super::position::Position;
use crate::engines::board::Route;
use crate::library::prelude::*;
use crate::library::puzzles::{Puzzle, counted, parameter_type};
use crate::picture::{Scene, View};
use crate::runtime::values::{Cursor, Sequence};

#[derive(Clone)]
pub struct Tour {
    pub stage: Stage,
    pub route: Route,
}

parameter_type!(Tour, "a tour");

impl Tour {
    /// A cycle needs three cells.
    pub fn closes(&self) -> bool {
        self.route.len() >= 3
            && self.route.ends().is_some_and(|[first, last]| self.stage.board.is_move(first, last))
    }
}

impl Object for Tour {
    fn type_name(&self) -> &'static str {
        "tour"
    }

    fn describe(&self) -> String {
        let board = &self.stage.board;
        let kind = if self.closes() { "closed" } else { "open" };
        let piece = if board.network.is_some() {
            String::new()
        } else {
            format!("{}'s ", piece_name(&board.leaps))
        };
        let extent = match self.route.len() {
            cells if cells == board.cell_count() => "tour of".to_owned(),
            cells => format!("walk of {} on", counted(cells, "cell")),
        };

        let mut text = format!("{kind} {piece}{extent} the {}", self.stage.name());
        if let Some([first, last]) = self.route.ends() {
            text += &format!(", from {} to {}", board.name(first), board.name(last));
        }
        text
    }

    /// The cells of a graph are script values, so its tours are compared by their elements.
    fn equals(&self, other: &dyn Any) -> bool {
        let Some(other) = other.downcast_ref::<Self>() else { return false };
        self.stage.vertices.is_none()
            && self.stage.board == other.stage.board
            && self.route.is_same(&other.route)
    }

    fn as_sequence(&self) -> Option<&dyn Sequence> {
        Some(self)
    }
}

impl Sequence for Tour {
    fn cursor(&self, start: &UBig) -> Cursor {
        let stage = self.stage.clone();
        let mut cells = self.route.cells_from(start.try_into().unwrap_or(u64::MAX));
        Box::new(move |_| Ok(cells.next().map(|cell| stage.value(cell))))
    }

    fn known_length(&self) -> Option<UBig> {
        Some(self.route.len().into())
    }
}

impl Puzzle for Tour {
    fn figure(&self, machine: &mut Machine, view: View) -> Outcome<Scene> {
        super::picture::figure(
            &self.stage.board,
            &self.route,
            view,
            self.describe(),
            &mut machine.meter,
        )
    }

    /// The board with its clues, but without the options or the walk that the solver was given.
    fn solved_puzzle(&self) -> Option<Value> {
        Some(Value::object(Position::new(self.stage.clone())))
    }

    fn has_styles(&self) -> bool {
        true
    }
}
