//! The superinstructions that the fast loop runs out of line. `None` gives way.

use std::mem::take;

use smallvec::SmallVec;

use super::general::{append, position};
use super::slots::Slots;
use crate::runtime::Value::{self, Int};
use crate::runtime::code::Register;
use crate::runtime::fused::{Rare, Slot};
use crate::runtime::program::Program;
use crate::runtime::values::{Closure, List};

#[inline(never)]
pub fn run(op: &Rare, slots: &mut Slots, program: &Program) -> Option<()> {
    let (to, result) = match *op {
        Rare::List { to, first, count } => (to, List::gather(slots.registers(first, count))),
        Rare::Reduce { function, to, first, count } => {
            let integers = slots.registers(first, count).iter().map(Value::as_small);
            (to, Int(integers.reduce(|a, b| function.apply(a?, b?))??))
        }
        Rare::Store { ref root, keys, depth } => {
            return store(slots, root, keys, depth);
        }
        Rare::Grow { ref root, keys, depth } => return grow(slots, root, keys, depth),
        Rare::GetCell { to, cell } => {
            let Value::Cell(cell) = slots.register(cell) else { return None };
            (to, Some(&*cell.value.borrow()).filter(|value| value.is_set())?.share())
        }
        Rare::Closure { to, first, count, prototype } => {
            let captures = slots.registers(first, count).iter_mut().map(take).collect();
            let prototype = program.prototypes[prototype as usize].clone();
            (to, Closure::value(prototype, captures))
        }
    };
    slots.register(to).set(result);
    Some(())
}

#[inline(always)]
fn store(slots: &mut Slots, root: &Slot, keys: Register, depth: u16) -> Option<()> {
    let path = path(slots, root, keys, depth)?;
    let value = take(slots.register(keys + depth));
    reach(slots.variable(root)?, &path).set(value);
    Some(())
}

#[inline(always)]
fn grow(slots: &mut Slots, root: &Slot, keys: Register, depth: u16) -> Option<()> {
    let path = path(slots, root, keys, depth)?;
    match slots.registers(keys + depth, 2) {
        [Int(old), Int(addend)] => {
            let sum = old.checked_add(*addend)?;
            reach(slots.variable(root)?, &path).set(Int(sum));
        }
        [Value::List(old), Value::List(tail)] if old.len() + tail.len() <= List::SHORT => {
            let old = take(slots.register(keys + depth));
            let tail = take(slots.register(keys + depth + 1));
            let element = reach(slots.variable(root)?, &path);
            element.set(old);
            append(element, tail);
        }
        _ => return None,
    }
    Some(())
}

type Path = SmallVec<[usize; 4]>;

/// The positions of the keys, if they lead through nested lists.
#[inline(always)]
fn path(slots: &Slots, root: &Slot, keys: Register, depth: u16) -> Option<Path> {
    let mut path = Path::new();
    let mut element = slots.get(root);
    for key in keys..keys + depth {
        let Value::List(list) = element else { return None };
        let at = position(list.len(), slots.get(&Slot::register(key)))?;
        path.push(at);
        element = &list[at];
    }
    Some(path)
}

/// The element at the end of a path, made safe to write to.
#[inline(always)]
fn reach<'a>(root: &'a mut Value, path: &[usize]) -> &'a mut Value {
    path.iter().fold(root, |element, &at| match element {
        Value::List(list) => &mut List::own(list)[at],
        _ => unreachable!("a path leads through lists"),
    })
}
