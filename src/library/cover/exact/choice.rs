//! A solution of an exact cover: a list of indexes or names that can also be drawn.

use dashu_int::UBig;

use super::position::Position;
use crate::library::prelude::*;
use crate::library::puzzles::Puzzle;
use crate::picture::{Medium, Scene, View};
use crate::runtime::values::display::{abbreviated, plain};
use crate::runtime::values::{Cursor, LazyList, Sequence};

pub struct Choice {
    solved: Position,
    length: UBig,
}

impl Choice {
    pub fn value(solved: Position) -> Value {
        Value::object(Self { length: solved.chosen.len().into(), solved })
    }

    fn keys_from(&self, start: usize) -> impl Iterator<Item = Value> + use<> {
        let Position { problem, chosen } = self.solved.clone();
        (start..chosen.len()).map(move |index| problem.key(chosen[index]))
    }
}

impl Object for Choice {
    fn type_name(&self) -> &'static str {
        "list"
    }

    fn describe(&self) -> String {
        const ROOM: usize = 200;
        abbreviated(&self.keys_from(0).take(ROOM).collect(), ROOM)
    }

    fn as_sequence(&self) -> Option<&dyn Sequence> {
        Some(self)
    }

    fn as_lazy_list(&self) -> Option<&dyn LazyList> {
        Some(self)
    }
}

impl Sequence for Choice {
    fn cursor(&self, start: &UBig) -> Cursor {
        let mut keys = self.keys_from(start.try_into().unwrap_or(usize::MAX));
        Box::new(move |_| Ok(keys.next()))
    }

    fn known_length(&self) -> Option<UBig> {
        Some(self.length.clone())
    }
}

impl LazyList for Choice {
    fn len(&self) -> &UBig {
        &self.length
    }

    fn items(&self) -> Box<dyn Iterator<Item = Value>> {
        Box::new(self.keys_from(0))
    }

    fn fewest_text_bytes(&self) -> f64 {
        3.0 * self.solved.chosen.len() as f64
    }
}

impl Puzzle for Choice {
    /// A terminal shows it as any other list.
    fn figure(&self, machine: &mut Machine, view: View) -> Outcome<Scene> {
        if view.medium == Medium::Terminal {
            let caption = plain(&self.keys_from(0).collect(), &mut machine.meter)?;
            return Ok(Scene { caption, elements: Vec::new() });
        }
        Ok(self.solved.scene(self.describe()))
    }

    fn solved_puzzle(&self) -> Option<Value> {
        Some(Value::object(Position { chosen: [].into(), ..self.solved.clone() }))
    }
}
