//! The tight loop: small integers, list elements, jumps, and calls between closures.

use std::rc::Rc;

use super::{Caller, Frame, MAX_CALL_DEPTH, Machine, WINDOW};
use crate::runtime::Value::{self, Int};
use crate::runtime::code::{Op, Operand, Register, Root};
use crate::runtime::program::Program;
use crate::runtime::values::List;
use crate::runtime::values::number::small;
use crate::syntax::tree::{Operator, Relation};

/// The running function's registers.
struct Window<'a>(&'a mut [Value; WINDOW]);

impl<'a> Window<'a> {
    #[inline(always)]
    fn at(stack: &'a mut [Value], base: usize) -> Self {
        Self(stack[base..].first_chunk_mut().expect("the stack reaches a window past every frame"))
    }

    #[inline(always)]
    fn get(&self, register: Register) -> &Value {
        &self.0[usize::from(register)]
    }

    #[inline(always)]
    fn get_mut(&mut self, register: Register) -> &mut Value {
        &mut self.0[usize::from(register)]
    }

    #[inline(always)]
    fn set(&mut self, register: Register, value: Value) {
        self.get_mut(register).set(value);
    }

    #[inline(always)]
    fn int(&self, operand: Operand) -> Option<i64> {
        if let Int(n) = self.get(operand.register) { Some(*n) } else { None }
    }

    #[inline(always)]
    fn fetch(&mut self, operand: Operand) -> Value {
        let value = self.get_mut(operand.register);
        match value {
            // See `Value::set`. An int that stays behind owns nothing.
            Int(n) if cfg!(target_pointer_width = "32") => Int(*n),
            _ if operand.spent => std::mem::take(value),
            _ => value.share(),
        }
    }

    #[inline(always)]
    fn clear(&mut self, first: Register, end: Register) {
        for register in first..end {
            if !self.get(register).is_plain() {
                self.set(register, Value::None);
            }
        }
    }

    #[inline(always)]
    fn arithmetic(&mut self, operator: Operator, to: Register, a: Operand, b: i64) -> Option<()> {
        let result = small(operator, self.int(a)?, b)?;
        self.set(to, Int(result));
        Some(())
    }

    /// For an operator that is only known at run time.
    #[inline(always)]
    fn any_arithmetic(
        &mut self,
        operator: Operator,
        to: Register,
        a: Operand,
        b: i64,
    ) -> Option<()> {
        match operator {
            Operator::Remainder => self.arithmetic(Operator::Remainder, to, a, b),
            _ => rare_arithmetic(operator, self.int(a)?, b).map(|result| self.set(to, Int(result))),
        }
    }
}

/// Out of line, like `rare_arithmetic`: each jump table within an instruction costs as much as
/// another instruction.
#[inline(never)]
fn value_if_set(variable: &Value) -> Option<Value> {
    (!matches!(variable, Value::Unset)).then(|| variable.clone())
}

#[inline(never)]
fn rare_arithmetic(operator: Operator, a: i64, b: i64) -> Option<i64> {
    small(operator, a, b)
}

#[inline(always)]
fn compare(relation: Relation, a: i64, b: i64) -> Option<bool> {
    (!matches!(relation, Relation::In | Relation::NotIn)).then(|| relation.accepts(a.cmp(&b)))
}

/// A negative index becomes too large for any list. Where `usize` has 64 bits, this tests nothing.
#[inline(always)]
fn place(index: i64) -> Option<usize> {
    usize::try_from(index as u64).ok()
}

#[inline(always)]
fn element(collection: &Value, index: i64) -> Option<Value> {
    let Value::List(list) = collection else { return None };
    list.get(place(index)?).map(Value::share)
}

#[inline(never)]
fn unshare(list: &mut Rc<List>) {
    Rc::make_mut(list);
}

#[inline(never)]
fn push(list: &mut Value, item: Value) {
    if let Value::List(list) = list {
        Rc::make_mut(list).push(item);
    }
}

#[inline(never)]
fn gather(items: &mut [Value]) -> Value {
    items.iter_mut().map(std::mem::take).collect()
}

/// An element of a list, which is copied first if it is shared.
#[inline(always)]
fn own_element(collection: &mut Value, index: i64) -> Option<&mut Value> {
    let Value::List(list) = collection else { return None };
    if Rc::strong_count(list) > 1 {
        unshare(list);
    }
    Rc::get_mut(list)?.get_mut(place(index)?)
}

impl Machine {
    /// Runs until an instruction needs `step`. That one has had no effect, and `pc` points past it.
    #[inline(never)]
    pub(super) fn run_fast(&mut self, program: &Program) {
        let Self { stack, globals, frames, meter, .. } = self;
        let (code, globals, stack) = (&program.code[..], &mut globals[..], &mut stack[..]);
        let (mut pc, mut base, last_base) = (self.pc as usize, self.base, stack.len() - WINDOW);
        let mut window = Window::at(stack, base);
        macro_rules! or_leave {
            ($attempt:expr) => {
                match $attempt {
                    Some(value) => value,
                    None => break,
                }
            };
        }
        align_dispatch();
        loop {
            let op = &code[pc];
            pc += 1;
            match *op {
                Op::Move { to, from } => {
                    let value = window.fetch(from);
                    window.set(to, value);
                }
                Op::Int { to, value } => window.set(to, Int(value)),
                Op::Bool { to, value } => window.set(to, value.into()),
                Op::Constant { to, index } => {
                    window.set(to, program.constants[index as usize].share())
                }
                Op::Clear { first, end } => window.clear(first, end),
                Op::GetGlobal { to, global, .. } => match &globals[global as usize] {
                    Int(n) => window.set(to, Int(*n)),
                    Value::Closure(closure) => window.set(to, Value::Closure(closure.clone())),
                    value => window.set(to, or_leave!(value_if_set(value))),
                },
                Op::SetGlobal { global, from, .. } => match &mut globals[global as usize] {
                    Value::Unset => break,
                    variable => variable.set(window.fetch(from)),
                },
                Op::GetCapture { to, index } => {
                    let Value::Closure(closure) = window.get(0) else { break };
                    window.set(to, closure.captures[usize::from(index)].share());
                }
                Op::GetCell { to, cell, .. } => {
                    let Value::Cell(cell) = window.get(cell) else { break };
                    let value = or_leave!(value_if_set(&cell.value.borrow()));
                    window.set(to, value);
                }

                Op::Add { to, a, b } => {
                    or_leave!(window.arithmetic(Operator::Add, to, a, or_leave!(window.int(b))))
                }
                Op::Subtract { to, a, b } => {
                    or_leave!(window.arithmetic(
                        Operator::Subtract,
                        to,
                        a,
                        or_leave!(window.int(b))
                    ));
                }
                Op::Multiply { to, a, b } => {
                    or_leave!(window.arithmetic(
                        Operator::Multiply,
                        to,
                        a,
                        or_leave!(window.int(b))
                    ));
                }
                Op::Binary { operator, to, a, b } => {
                    or_leave!(window.any_arithmetic(operator, to, a, or_leave!(window.int(b))))
                }
                Op::AddInt { to, a, b } => {
                    or_leave!(window.arithmetic(Operator::Add, to, a, b.into()))
                }
                Op::SubtractInt { to, a, b } => {
                    or_leave!(window.arithmetic(Operator::Subtract, to, a, b.into()))
                }
                Op::BinaryInt { operator, to, a, b } => {
                    or_leave!(window.any_arithmetic(operator, to, a, b.into()))
                }
                Op::Grow { root: Root::Global(global), keys, depth: 0 } => {
                    let (old, addend) =
                        (window.int(Operand::kept(keys)), window.int(Operand::kept(keys + 1)));
                    globals[global as usize]
                        .set(Int(or_leave!(or_leave!(old).checked_add(or_leave!(addend)))));
                }

                Op::Jump { target } => pc = target as usize,
                Op::Loop { target } if !meter.is_due() => pc = target as usize,
                Op::JumpIf { when, condition, target } => {
                    if or_leave!(window.get(condition.register).as_bool()) == when {
                        pc = taken(target);
                    }
                }
                Op::JumpCompare { when, relation, a, b, target } => {
                    if or_leave!(compare(
                        relation,
                        or_leave!(window.int(a)),
                        or_leave!(window.int(b))
                    )) == when
                    {
                        pc = taken(target);
                    }
                }
                Op::JumpCompareInt { when, relation, a, b, target } => {
                    if or_leave!(compare(relation, or_leave!(window.int(a)), b.into())) == when {
                        pc = taken(target);
                    }
                }

                Op::List { to, first, count } => {
                    let list = gather(&mut window.0[usize::from(first)..][..usize::from(count)]);
                    window.set(to, list);
                }
                Op::Push { list, from } => {
                    let item = window.fetch(from);
                    push(window.get_mut(list), item);
                }
                Op::Index { to, collection, key } => {
                    let value = or_leave!(element(
                        window.get(collection.register),
                        or_leave!(window.int(key))
                    ));
                    if collection.spent {
                        window.set(collection.register, Value::None);
                    }
                    window.set(to, value);
                }
                Op::IndexGlobal { to, global, key } => {
                    let value =
                        or_leave!(element(&globals[global as usize], or_leave!(window.int(key))));
                    window.set(to, value);
                }
                Op::SetIndex { collection, key, from } if from.register != collection => {
                    let index = or_leave!(window.int(key));
                    let value = window.get(from.register).share();
                    or_leave!(own_element(window.get_mut(collection), index)).set(value);
                    if from.spent {
                        window.set(from.register, Value::None);
                    }
                }
                Op::SetIndexGlobal { global, key, from } => {
                    let slot = or_leave!(own_element(
                        &mut globals[global as usize],
                        or_leave!(window.int(key))
                    ));
                    slot.set(window.fetch(from));
                }

                Op::Iterate { state } if matches!(window.get(state), Value::List(_)) => {
                    window.set(state + 1, Int(0))
                }
                Op::IterateRange { state, inclusive } => {
                    or_leave!(window.int(Operand::kept(state + 1)));
                    or_leave!(window.arithmetic(
                        Operator::Add,
                        state,
                        Operand::kept(state),
                        inclusive.into()
                    ));
                }
                // The same turn as `next_turn` takes, for a small range or a list.
                Op::Next { state, body } if !meter.is_due() => {
                    let counter = or_leave!(window.int(Operand::kept(state + 1)));
                    match *window.get(state) {
                        Int(end) if counter < end => window.set(state + 2, Int(counter)),
                        ref source => match element(source, counter) {
                            Some(next) => window.set(state + 2, next),
                            None => continue,
                        },
                    }
                    window.set(state + 1, Int(counter + 1));
                    pc = body as usize;
                }

                Op::Call { base: callee, count, named: false, .. } => {
                    let Value::Closure(closure) = window.get(callee) else { break };
                    let (prototype, new_base) = (&closure.prototype, base + usize::from(callee));
                    let is_simple =
                        prototype.parameters.len() == usize::from(count) && new_base <= last_base;
                    if !is_simple || frames.len() >= MAX_CALL_DEPTH || meter.is_due() {
                        break;
                    }
                    frames.push(Frame { pc: pc as u32, base, caller: Caller::Script });
                    (pc, base) = (prototype.entry as usize, new_base);
                    window = Window::at(stack, base);
                }
                Op::Return { from, live } => {
                    let frame = or_leave!(frames.pop_if(|frame| frame.caller == Caller::Script));
                    let result = window.fetch(Operand::spent(from));
                    window.clear(1, live);
                    window.set(0, result);
                    (pc, base) = (frame.pc as usize, frame.base);
                    window = Window::at(stack, base);
                }

                // These are for `step`. A wildcard would cost every instruction a range check.
                Op::SetCell { .. }
                | Op::NewCell { .. }
                | Op::Negate { .. }
                | Op::Loop { .. }
                | Op::JumpIfSet { .. }
                | Op::JumpIfFunction { .. }
                | Op::Map { .. }
                | Op::Join { .. }
                | Op::Unpack { .. }
                | Op::SetIndex { .. }
                | Op::Store { .. }
                | Op::Grow { .. }
                | Op::Iterate { .. }
                | Op::Next { .. }
                | Op::Closure { .. }
                | Op::Call { .. }
                | Op::Fail { .. } => break,
            }
        }
        (self.pc, self.base) = (pc as u32, base);
    }
}

/// Keeps a conditional jump a branch. As a conditional move it would stall
/// the next instruction until the condition is known.
#[inline(always)]
fn taken(target: u32) -> usize {
    std::hint::black_box(());
    target as usize
}

/// Fixes the place of the loop's dispatch within a cache line. Left to the linker, it often lies
/// across two, and scripts then take a fifth longer.
#[inline(always)]
fn align_dispatch() {
    #[cfg(target_arch = "x86_64")]
    {
        /// With the loop's set-up, these bytes fill a line. After a change to the loop, see by
        /// `cargo bench -- language` that they still do.
        const PADDING: usize = 16;

        // SAFETY: both directives only add instructions that do nothing.
        unsafe {
            std::arch::asm!(".p2align 6", ".nops {}", const PADDING, options(nomem, nostack));
        }
    }
}
