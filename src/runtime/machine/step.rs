//! One instruction in full generality.

use super::Machine;
use super::faults::MachineFault;
use crate::runtime::code::{Address, Op, Operand, Register, Root};
use crate::runtime::program::Program;
use crate::runtime::values::display::{abbreviated, plain, write_plain};
use crate::runtime::values::{Closure, List, Map, arithmetic, compare, indexing};
use crate::runtime::{Outcome, Value};
use crate::syntax::tree::{Operator, Relation};

impl Machine {
    /// Runs an instruction that the fast loop left, other than `Return`.
    #[inline]
    pub(super) fn step(&mut self, op: Op, program: &Program) -> Outcome<()> {
        match op {
            Op::Move { to, from } => *self.register(to) = self.fetch(from),
            Op::Int { to, value } => self.register(to).set(value.into()),
            Op::Bool { to, value } => self.register(to).set(value.into()),
            Op::Constant { to, index } => {
                self.register(to).set(program.constants[index as usize].share())
            }
            Op::Clear { first, end } => {
                self.registers(first, end - first).iter_mut().for_each(Value::release)
            }

            Op::GetCapture { to, index } => {
                let Value::Closure(closure) = self.register(0) else {
                    unreachable!("register 0 holds the running function")
                };
                *self.register(to) = closure.captures[usize::from(index)].share();
            }
            Op::GetGlobal { to, global, checked } => {
                *self.register(to) = self.read(Root::Global(global), checked)?
            }
            Op::GetCell { to, cell, checked } => {
                *self.register(to) = self.read(Root::Cell(cell), checked)?
            }
            Op::SetGlobal { global, from, checked } => {
                self.write(Root::Global(global), from, checked)?
            }
            Op::SetCell { cell, from, checked } => self.write(Root::Cell(cell), from, checked)?,
            Op::NewCell { to } => *self.register(to) = self.new_cell(),

            Op::Add { to, a, b } => self.binary(Operator::Add, to, a, Right::Operand(b))?,
            Op::Subtract { to, a, b } => {
                self.binary(Operator::Subtract, to, a, Right::Operand(b))?
            }
            Op::Multiply { to, a, b } => {
                self.binary(Operator::Multiply, to, a, Right::Operand(b))?
            }
            Op::Binary { operator, to, a, b } => self.binary(operator, to, a, Right::Operand(b))?,
            Op::AddInt { to, a, b } => self.binary(Operator::Add, to, a, Right::Int(b))?,
            Op::SubtractInt { to, a, b } => {
                self.binary(Operator::Subtract, to, a, Right::Int(b))?
            }
            Op::BinaryInt { operator, to, a, b } => self.binary(operator, to, a, Right::Int(b))?,
            Op::Negate { to, a } => {
                *self.register(to) = arithmetic::minus(&self.fetch(a), &mut self.meter)?
            }

            Op::Jump { target } => self.pc = target,
            Op::Loop { target } => {
                self.meter.poll()?;
                self.pc = target;
            }
            Op::JumpIf { when, condition, target } => {
                let holds = self.fetch(condition).truth()?;
                self.jump_if(holds == when, target);
            }
            Op::JumpCompare { when, relation, a, b, target } => {
                let holds = self.compare(relation, a, Right::Operand(b))?;
                self.jump_if(holds == when, target);
            }
            Op::JumpCompareInt { when, relation, a, b, target } => {
                let holds = self.compare(relation, a, Right::Int(b))?;
                self.jump_if(holds == when, target);
            }
            Op::JumpIfSet { register, target } => {
                let is_set = !matches!(self.register(register), Value::Unset);
                self.jump_if(is_set, target);
            }
            Op::JumpIfFunction { register, target } => {
                let is_function = self.register(register).is_function();
                self.jump_if(is_function, target);
            }

            Op::List { to, first, count } => {
                *self.register(to) = List::gather(self.registers(first, count))
            }
            Op::Push { list, from } => {
                let item = self.fetch(from);
                if let Value::List(list) = self.register(list) {
                    List::push_to(list, item);
                }
            }
            Op::Map { to } => *self.register(to) = Map::default().into(),
            Op::Join { list } => *self.register(list) = self.join(list)?,
            Op::Unpack { first, count, from } => self.unpack(first, count, from)?,
            Op::Index { to, collection, key } => {
                let key = self.fetch(key);
                let collection = self.fetch(collection);
                *self.register(to) = indexing::get(&collection, &key, &mut self.meter)?;
            }
            Op::IndexGlobal { to, global, key } => {
                let key = self.fetch(key);
                let collection = self.read(Root::Global(global), true)?;
                *self.register(to) = indexing::get(&collection, &key, &mut self.meter)?;
            }
            Op::SetIndex { collection, key, from } => {
                self.set_index(Root::Register(collection), key, from)?
            }
            Op::SetIndexGlobal { global, key, from } => {
                self.set_index(Root::Global(global), key, from)?
            }
            Op::Store { root, keys, depth } => self.store(root, keys, depth)?,
            Op::Grow { root, keys, depth } => self.grow(root, keys, depth)?,

            Op::Iterate { state } => self.iterate(state)?,
            Op::IterateRange { state, inclusive } => self.iterate_range(state, inclusive)?,
            Op::Next { state, body } => self.next_turn(state, body)?,

            Op::Closure { to, prototype, first, count } => {
                let captures =
                    self.registers(first, count).iter_mut().map(std::mem::take).collect();
                let prototype = program.prototypes[prototype as usize].clone();
                *self.register(to) = Closure::value(prototype, captures);
            }
            Op::Call { base, site, .. } => self.call_at(base, &program.calls[site as usize])?,
            Op::Fail { first, compared } => return self.fail_assertion(first, compared),

            Op::Return { .. } => unreachable!("`run_slowly` sees to it"),
        }
        Ok(())
    }

    fn jump_if(&mut self, condition: bool, target: Address) {
        if condition {
            self.pc = target;
        }
    }

    fn right(&mut self, right: Right) -> Value {
        match right {
            Right::Operand(operand) => self.fetch(operand),
            Right::Int(n) => n.into(),
        }
    }

    fn binary(&mut self, operator: Operator, to: Register, a: Operand, b: Right) -> Outcome<()> {
        // The right side first: in `xs += xs` the left one is about to be taken.
        let right = self.right(b);
        let mut left = self.fetch(a);
        let outcome = arithmetic::apply(operator, &mut left, &right, &mut self.meter);
        *self.register(if outcome.is_ok() { to } else { a.register }) = left;
        outcome
    }

    fn compare(&mut self, relation: Relation, a: Operand, b: Right) -> Outcome<bool> {
        let right = self.right(b);
        let left = self.fetch(a);
        compare::holds(relation, &left, &right, &mut self.meter)
    }

    fn join(&mut self, list: Register) -> Outcome<Value> {
        let mut text = String::new();
        if let Value::List(pieces) = self.take(list) {
            for piece in pieces.iter() {
                write_plain(&mut text, piece, &mut self.meter)?;
            }
        }
        Ok(text.into())
    }

    #[cold]
    fn fail_assertion(&mut self, first: Register, compared: bool) -> Outcome<()> {
        /// About how many bytes of each side are shown.
        const ROOM: usize = 300;

        let note = match self.take(first) {
            Value::None => None,
            note => Some(plain(&note, &mut self.meter)?),
        };
        let sides =
            compared.then(|| [1, 2].map(|side| abbreviated(&self.take(first + side), ROOM)));
        Err(MachineFault::AssertionFailed { note, sides }.into())
    }
}

#[derive(Clone, Copy)]
enum Right {
    Operand(Operand),
    Int(i32),
}
