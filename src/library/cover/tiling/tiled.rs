//! A finished tiling: a sequence of laid pieces that knows its board.

use dashu_int::UBig;

use super::position::Position;
use crate::library::prelude::*;
use crate::library::puzzles::{Puzzle, counted};
use crate::picture::{Scene, View};
use crate::runtime::values::{Cursor, Sequence};

pub struct Tiled(pub Position);

impl Object for Tiled {
    fn type_name(&self) -> &'static str {
        "tiled"
    }

    fn describe(&self) -> String {
        let Position { setup, laid } = &self.0;
        format!("tiling of the {} by {}", setup.floor.name(), counted(laid.len(), "piece"))
    }

    fn as_sequence(&self) -> Option<&dyn Sequence> {
        Some(self)
    }
}

impl Sequence for Tiled {
    fn cursor(&self, start: &UBig) -> Cursor {
        let Position { setup, laid } = self.0.clone();
        let mut indexes = usize::try_from(start).unwrap_or(usize::MAX)..laid.len();
        Box::new(move |_| Ok(indexes.next().map(|index| laid[index].value(&setup))))
    }

    fn known_length(&self) -> Option<UBig> {
        Some(self.0.laid.len().into())
    }
}

impl Puzzle for Tiled {
    fn figure(&self, _: &mut Machine, view: View) -> Outcome<Scene> {
        self.0.scene(view, self.describe())
    }

    fn solved_puzzle(&self) -> Option<Value> {
        Some(Value::object(Position { laid: [].into(), ..self.0.clone() }))
    }
}
