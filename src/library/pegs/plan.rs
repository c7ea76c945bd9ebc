//! A plan: a lazy sequence of moves.

use std::any::Any;
use std::rc::Rc;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::moves::move_value;
use super::position::Position;
use crate::engines::pegs::{self, Basis, Move, Pegs};
use crate::library::prelude::*;
use crate::library::puzzles::{Plan, Puzzle, counted};
use crate::picture::{Scene, View, figures};
use crate::runtime::values::{Cursor, Sequence};

#[derive(Clone)]
pub struct PegsPlan(pub Rc<pegs::Plan>);

impl PegsPlan {
    pub fn value(plan: pegs::Plan) -> Value {
        Value::object(Self(Rc::new(plan)))
    }
}

impl Object for PegsPlan {
    fn type_name(&self) -> &'static str {
        "plan"
    }

    fn describe(&self) -> String {
        let moves = counted(self.0.length.clone(), "move");
        match self.caveat() {
            Some(caveat) => format!("Frame-Stewart plan of {moves}, {caveat}"),
            None => format!("shortest plan of {moves}"),
        }
    }

    fn caveat(&self) -> Option<&'static str> {
        (!self.is_proven()).then_some("conjectured but not proven to be shortest")
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| self.0.is_known_as(&other.0))
    }

    fn as_sequence(&self) -> Option<&dyn Sequence> {
        Some(self)
    }
}

impl Sequence for PegsPlan {
    fn cursor(&self, start: &UBig) -> Cursor {
        let plan = self.0.clone();
        let start = start.clone();
        let mut moves = None;
        // A long plan makes the same few moves over and over.
        let mut values = FxHashMap::<Move, Value>::default();

        Box::new(move |meter| {
            let moves = match &mut moves {
                Some(moves) => moves,
                None => moves.insert(plan.moves_from(&start, meter)?),
            };
            Ok(moves.next().map(|step| {
                values.entry(step).or_insert_with(|| move_value(&plan.start.rules, step)).clone()
            }))
        })
    }

    fn known_length(&self) -> Option<UBig> {
        Some(self.0.length.clone())
    }
}

impl Plan for PegsPlan {
    fn after(&self, count: &UBig, meter: &mut Meter) -> Outcome<Option<Value>> {
        if *count > self.0.length {
            return Ok(None);
        }
        Ok(Some(Position::value(self.0.after(count, meter)?)))
    }

    fn is_proven(&self) -> bool {
        self.0.basis != Basis::Conjecture
    }
}

impl Puzzle for PegsPlan {
    fn as_plan(&self) -> Option<&dyn Plan> {
        Some(self)
    }

    fn solved_puzzle(&self) -> Option<Value> {
        Some(Position::value(Pegs::clone(&self.0.start)))
    }

    fn figure(&self, machine: &mut Machine, view: View) -> Outcome<Scene> {
        Ok(figures::pegs::plan(&self.0, view, self.describe(), &mut machine.meter)?)
    }
}
