//! A plan: the tiles that slide, in order.

use std::rc::Rc;

use dashu_int::UBig;

use super::pictures;
use super::position::Sliding;
use crate::engines::sliding::Tile;
use crate::library::prelude::*;
use crate::library::puzzles::{Plan, Puzzle, counted};
use crate::picture::{Scene, View};
use crate::runtime::values::{Cursor, Sequence};

#[derive(Clone)]
pub struct SlidingPlan {
    start: Rc<Sliding>,
    moves: Rc<[Tile]>,
}

impl SlidingPlan {
    pub fn value(start: Rc<Sliding>, moves: Vec<Tile>) -> Value {
        Value::object(Self { start, moves: moves.into() })
    }
}

impl Object for SlidingPlan {
    fn type_name(&self) -> &'static str {
        "plan"
    }

    fn describe(&self) -> String {
        format!("shortest plan of {}", counted(self.moves.len(), "move"))
    }

    fn as_sequence(&self) -> Option<&dyn Sequence> {
        Some(self)
    }
}

impl Sequence for SlidingPlan {
    fn cursor(&self, start: &UBig) -> Cursor {
        let plan = self.clone();
        let mut indexes = usize::try_from(start).unwrap_or(usize::MAX)..plan.moves.len();
        Box::new(move |_| Ok(indexes.next().map(|at| plan.start.label(plan.moves[at]).value())))
    }

    fn known_length(&self) -> Option<UBig> {
        Some(self.moves.len().into())
    }
}

impl Plan for SlidingPlan {
    fn after(&self, count: &UBig, meter: &mut Meter) -> Outcome<Option<Value>> {
        let made = usize::try_from(count).ok().and_then(|count| self.moves.get(..count));
        let Some(made) = made else { return Ok(None) };

        let mut sliding = Sliding::clone(&self.start);
        for &tile in made {
            meter.poll()?;
            let is_legal = sliding.position.slide(tile);
            debug_assert!(is_legal);
        }
        Ok(Some(Value::object(sliding)))
    }
}

impl Puzzle for SlidingPlan {
    fn figure(&self, _: &mut Machine, view: View) -> Outcome<Scene> {
        pictures::plan(&self.start, &self.moves, view.medium, self.describe())
    }

    fn as_plan(&self) -> Option<&dyn Plan> {
        Some(self)
    }

    fn solved_puzzle(&self) -> Option<Value> {
        Some(Value::object(Sliding::clone(&self.start)))
    }
}
