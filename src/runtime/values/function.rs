//! Functions written in a script, and the variables that they capture.

use std::cell::RefCell;
use std::rc::Rc;

use super::Value;
use crate::common::stack::with_stack;
use crate::runtime::code::{Address, Prototype};

pub struct Closure {
    pub prototype: Rc<Prototype>,
    /// A cell for each captured variable that can change, and the value of each other one.
    pub captures: Vec<Value>,
    /// These two repeat the prototype's, which saves each call a step.
    pub(in crate::runtime) parameters: u16,
    pub(in crate::runtime) fused_entry: Address,
}

impl Closure {
    pub(in crate::runtime) fn value(prototype: Rc<Prototype>, captures: Vec<Value>) -> Value {
        let parameters = prototype.parameters.len() as u16;
        let fused_entry = prototype.fused_entry.get();
        Value::Closure(Rc::new(Self { prototype, captures, parameters, fused_entry }))
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        while let Some(capture) = self.captures.pop() {
            // A list sees to the stack itself.
            if capture.is_plain() || matches!(capture, Value::List(_)) {
                capture.discard()
            } else {
                with_stack(|| capture.discard())
            }
        }
    }
}

pub struct Cell {
    pub value: RefCell<Value>,
    /// The last entry that made or changed the cell. The first change by a later one is journalled.
    pub entry: std::cell::Cell<u32>,
}
