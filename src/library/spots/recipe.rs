//! How a game came about. That is what gets saved: a position string would lose the numbers of the
//! spots and the lines, and following a recipe checks every step of a file by the usual rules.

use std::rc::Rc;

use crate::library::prelude::*;

#[derive(Clone)]
pub struct Recipe {
    /// The fields that the game was declared with.
    start: Rc<Map>,
    /// Each is text with moves, `{part: index}`, or `{plus: recipe}`.
    steps: Vec<Value>,
}

impl Recipe {
    pub fn new(start: Map) -> Self {
        Self { start: Rc::new(start), steps: Vec::new() }
    }

    pub fn add_moves(&mut self, text: String) {
        self.steps.push(text.into());
    }

    pub fn part(&self, index: usize) -> Self {
        self.then(Value::record([("part", index.into())]))
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.then(Value::record([("plus", Value::record(other.fields()))]))
    }

    /// Declared coordinates shape the picture.
    pub fn has_points(&self) -> bool {
        self.start.field("points").is_some()
    }

    pub fn fields(&self) -> [(&'static str, Value); 2] {
        [("start", Value::Map(self.start.clone())), ("steps", self.steps.clone().into())]
    }

    fn then(&self, step: Value) -> Self {
        let mut next = self.clone();
        next.steps.push(step);
        next
    }
}
