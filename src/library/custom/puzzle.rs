//! A user's puzzle as a value.

use std::any::Any;
use std::rc::Rc;

use super::faults::CustomFault;
use super::rules::{Goal, Held, PuzzleRules};
use crate::library::prelude::*;
use crate::runtime::values::Contents;
use crate::runtime::values::compare::equal;

pub struct CustomPuzzle {
    pub rules: Rc<PuzzleRules>,
    pub state: Held,
}

impl CustomPuzzle {
    pub fn value(rules: Rc<PuzzleRules>, state: Value) -> Value {
        Value::object(Self { rules, state: Held(state) })
    }

    pub fn goal(&self) -> Outcome<&Goal> {
        self.rules.goal.as_ref().ok_or_else(|| Fault::from(CustomFault::NoGoal).at_position(0))
    }

    pub fn is_goal(&self, machine: &mut Machine, state: &Value) -> Outcome<bool> {
        match self.goal()? {
            Goal::State(goal) => equal(&goal.0, state, &mut machine.meter),
            Goal::Test(test) => test.test(machine, state),
        }
    }
}

impl Object for CustomPuzzle {
    fn type_name(&self) -> &'static str {
        "puzzle"
    }

    fn describe(&self) -> String {
        self.describe_within(0)
    }

    fn describe_within(&self, nesting: usize) -> String {
        format!("puzzle at {}", self.state.text_within(nesting + 1))
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.is::<Self>()
    }

    fn contents(&self) -> Contents {
        Contents { setting: self.rules.fields(), state: vec![self.state.0.clone()] }
    }
}
