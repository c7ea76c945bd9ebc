//! The superinstruction for each instruction, or for a fixed run of them.

use super::Fuser;
use crate::runtime::Value;
use crate::runtime::code::{Address, Global, Op, Operand, Register, Root};
use crate::runtime::divisor::Divisor;
use crate::runtime::frame::{Caller, Frame};
use crate::runtime::fused::{Area, Fused, Rare, Slot, Test};
use crate::runtime::intrinsics::{Binary, Unary};
use crate::syntax::tree::{Operator, Relation};

impl Fuser<'_> {
    /// Gives the number of instructions that it has dealt with.
    pub(super) fn translate(&mut self, address: Address) -> Address {
        let op = self.program.code[address as usize];
        if let Some((base, intrinsic)) = self.intrinsic(op) {
            let origin = self.remove_load(base).map_or(address, |(_, origin)| origin);
            self.push(intrinsic, origin);
            return 1;
        }

        let run = self.truth_value(address).or_else(|| self.loop_head(address));
        let run = run.or_else(|| self.unpacking(address)).or_else(|| self.range_test(address));
        let (fused, length) = run.unwrap_or_else(|| (self.single(op).unwrap_or(Fused::Step), 1));
        self.push(fused, address);
        length
    }

    /// A call of a builtin that needs no call, and the register that holds the builtin.
    fn intrinsic(&self, op: Op) -> Option<(Register, Fused)> {
        let Op::Call { base, count, named: false, site } = op else { return None };
        let builtin = self.program.calls[site as usize].builtin?;
        let argument = |position: u16| Slot::spent(base + position);

        let fused = if count == 1 {
            Fused::Unary { function: Unary::of(builtin)?, to: base, a: argument(1) }
        } else if count == 2 {
            let function = Binary::of(builtin, count)?;
            Fused::Binary { function, to: Slot::register(base), a: argument(1), b: argument(2) }
        } else {
            let function = Binary::of(builtin, count)?;
            Fused::Rare(Rare::Reduce { function, to: base, first: base + 1, count })
        };
        Some((base, fused))
    }

    /// A comparison whose jump only chooses between `true` and `false`.
    fn truth_value(&mut self, address: Address) -> Option<(Fused, Address)> {
        let [test, Op::Bool { to, value: true }, Op::Jump { target: end }, last, ..] =
            self.program.code[address as usize..]
        else {
            return None;
        };
        let is_closed = [1, 2, 3].map(|step| self.arrivals_at(address + step)) == [0, 0, 1];
        let is_other_half = matches!(last, Op::Bool { to: same, value: false } if same == to);
        if !is_closed || !is_other_half || end != address + 4 {
            return None;
        }

        let (relation, when, a, b, target) = match test {
            Op::JumpCompare { when, relation, a, b, target } => {
                (relation, when, a, slot(b), target)
            }
            Op::JumpCompareInt { when, relation, a, b, target } => {
                (relation, when, a, self.integer(b.into())?, target)
            }
            _ => return None,
        };
        let compare = Fused::Compare { test: Test::new(relation, !when), to, a: slot(a), b };
        (target == address + 3 && !is_membership(relation)).then_some((compare, 4))
    }

    /// Making a range, only to test whether it has a value.
    fn range_test(&mut self, address: Address) -> Option<(Fused, Address)> {
        let [range, Op::JumpCompare { when, relation, a, b, target }, ..] =
            self.program.code[address as usize..]
        else {
            return None;
        };
        if !is_membership(relation) || self.arrivals_at(address + 1) > 0 {
            return None;
        }

        let (operator, to, start, end) = match range {
            Op::Binary { operator, to, a, b } => (operator, to, slot(a), slot(b)),
            Op::BinaryInt { operator, to, a, b } => {
                (operator, to, slot(a), self.integer(b.into())?)
            }
            _ => return None,
        };
        let when = when == (relation == Relation::In);
        let inclusive = operator == Operator::Through;
        let test = Fused::JumpIfWithin { when, inclusive, a: slot(a), start, end, target };
        (operator.is_range() && b == Operand::spent(to)).then_some((test, 2))
    }

    /// The start of a loop, and its jump to the `Next` at the end.
    fn loop_head(&mut self, address: Address) -> Option<(Fused, Address)> {
        let [head, Op::Jump { target: next }, ..] = self.program.code[address as usize..] else {
            return None;
        };
        let exit = next + 1;
        let fused = match head {
            Op::Iterate { state } => Fused::Iterate { state, source: Slot::spent(state), exit },
            Op::IterateRange { state, inclusive } => {
                let (start, end) = (Slot::spent(state + 1), Slot::spent(state));
                Fused::IterateRange { state, inclusive, start, end, exit }
            }
            _ => return None,
        };
        Some((fused, 2))
    }

    /// Taking a list apart, and moving the pieces to variables that lie side by side.
    fn unpacking(&self, address: Address) -> Option<(Fused, Address)> {
        let [Op::Unpack { first, count, from }, ref moves @ ..] =
            self.program.code[address as usize..]
        else {
            return None;
        };
        let Op::Move { to: home, .. } = *moves.first()? else { return None };

        let is_moved_home = |piece: u16| {
            let Some(&Op::Move { to, from }) = moves.get(usize::from(piece)) else { return false };
            self.arrivals_at(address + 1 + Address::from(piece)) == 0
                && from == Operand::spent(first + piece)
                && to.checked_sub(home) == Some(piece)
        };
        let unpack = Fused::Unpack { first: home, count, from: slot(from) };
        (0..count).all(is_moved_home).then_some((unpack, 1 + Address::from(count)))
    }

    fn single(&mut self, op: Op) -> Option<Fused> {
        let load = |to, from| Fused::Copy { to: Slot::register(to), from };
        Some(match op {
            Op::Move { to, from } => load(to, slot(from)),
            Op::Int { to, value } => load(to, self.integer(value)?),
            Op::Bool { to, value } => load(to, self.flag(value)?),
            Op::Constant { to, index } => load(to, Slot::new(Area::Constant, index)?),
            Op::Clear { first, end } => Fused::Clear { first, end },

            Op::GetGlobal { to, global, .. } => load(to, global_slot(global)?),
            Op::SetGlobal { global, from, .. } => {
                Fused::Copy { to: global_slot(global)?, from: slot(from) }
            }
            Op::GetCapture { to, index } => load(to, Slot::new(Area::Capture, index.into())?),
            Op::GetCell { to, cell, .. } => Fused::Rare(Rare::GetCell { to, cell }),

            Op::Add { to, a, b } => arithmetic(Operator::Add, to, a, slot(b))?,
            Op::Subtract { to, a, b } => arithmetic(Operator::Subtract, to, a, slot(b))?,
            Op::Multiply { to, a, b } => arithmetic(Operator::Multiply, to, a, slot(b))?,
            Op::Binary { operator, to, a, b } => arithmetic(operator, to, a, slot(b))?,
            Op::AddInt { to, a, b } => Fused::AddInt { to: Slot::register(to), a: slot(a), b },
            Op::SubtractInt { to, a, b } => {
                Fused::AddInt { to: Slot::register(to), a: slot(a), b: b.checked_neg()? }
            }
            Op::BinaryInt { operator, to, a, b } => {
                let (result, dividend) = (Slot::register(to), slot(a));
                match (operator, Divisor::new(b)) {
                    (Operator::FloorDivide, Some(divisor)) => {
                        Fused::QuotientBy { to: result, a: dividend, divisor }
                    }
                    (Operator::Remainder, Some(divisor)) => {
                        Fused::RemainderBy { to: result, a: dividend, divisor }
                    }
                    _ => arithmetic(operator, to, a, self.integer(b.into())?)?,
                }
            }
            Op::Negate { to, a } => Fused::Unary { function: Unary::Negate, to, a: slot(a) },

            Op::Jump { target } => Fused::Jump { target },
            Op::Loop { target } => Fused::Loop { target },
            Op::JumpIf { when, condition, target } => {
                Fused::JumpIf { when, condition: slot(condition), target }
            }
            Op::JumpCompare { when, relation, a, b, target } => {
                let (test, a, b) = (Test::new(relation, when), slot(a), slot(b));
                if is_membership(relation) {
                    Fused::JumpIfIn { test, a, b, target }
                } else {
                    Fused::JumpCompare { test, a, b, target }
                }
            }
            Op::JumpCompareInt { relation, .. } if is_membership(relation) => return None,
            Op::JumpCompareInt { when, relation, a, b, target } => {
                let b = self.integer(b.into())?;
                Fused::JumpCompare { test: Test::new(relation, when), a: slot(a), b, target }
            }

            Op::List { to, count: 0, .. } => Fused::NewList { to },
            Op::List { to, first, count: count @ (1 | 2) } => {
                let second = (count == 2).then(|| Slot::spent(first + 1));
                Fused::ShortList { to, first: Slot::spent(first), second }
            }
            Op::List { to, first, count } => Fused::Rare(Rare::List { to, first, count }),
            Op::Push { list, from } => Fused::Push { list, from: slot(from) },
            Op::Unpack { first, count, from } => Fused::Unpack { first, count, from: slot(from) },
            Op::Index { to, collection, key } => {
                Fused::Index { to, collection: slot(collection), key: slot(key) }
            }
            Op::IndexGlobal { to, global, key } => {
                Fused::Index { to, collection: global_slot(global)?, key: slot(key) }
            }
            Op::SetIndex { collection, key, from } => {
                let collection = Slot::register(collection);
                Fused::SetIndex { collection, key: slot(key), from: slot(from) }
            }
            Op::SetIndexGlobal { global, key, from } => {
                let collection = global_slot(global)?;
                Fused::SetIndex { collection, key: slot(key), from: slot(from) }
            }
            Op::Store { root, keys, depth } => {
                Fused::Rare(Rare::Store { root: root_slot(root)?, keys, depth })
            }
            Op::Grow { root, keys, depth: 0 } => {
                Fused::Add { to: root_slot(root)?, a: Slot::spent(keys), b: Slot::spent(keys + 1) }
            }
            Op::Grow { root, keys, depth } => {
                Fused::Rare(Rare::Grow { root: root_slot(root)?, keys, depth })
            }
            Op::Next { state, body } => Fused::Next { state, body },

            Op::Closure { to, prototype, first, count } => {
                Fused::Rare(Rare::Closure { to, first, count, prototype })
            }
            Op::Call { base, count, named: false, .. } => {
                let frame = Frame { pc: 0, distance: base.into(), caller: Caller::Script };
                Fused::Call { count, callee: Slot::spent(base), frame }
            }
            Op::Return { from, live } => Fused::Return { live, from: Slot::spent(from) },

            Op::SetCell { .. }
            | Op::NewCell { .. }
            | Op::JumpIfSet { .. }
            | Op::JumpIfFunction { .. }
            | Op::Map { .. }
            | Op::Join { .. }
            | Op::Iterate { .. }
            | Op::IterateRange { .. }
            | Op::Call { .. }
            | Op::Fail { .. } => return None,
        })
    }

    fn integer(&mut self, n: i64) -> Option<Slot> {
        if !self.integers.contains_key(&n) {
            let constant = self.new_constant(Value::Int(n))?;
            self.integers.insert(n, constant);
        }
        Some(self.integers[&n])
    }

    fn flag(&mut self, flag: bool) -> Option<Slot> {
        let known = self.flags[usize::from(flag)];
        self.flags[usize::from(flag)] = known.or_else(|| self.new_constant(flag.into()));
        self.flags[usize::from(flag)]
    }

    fn new_constant(&mut self, value: Value) -> Option<Slot> {
        let constant = Slot::new(Area::Constant, self.program.constants.len() as u32)?;
        self.program.constants.push(value);
        Some(constant)
    }
}

fn arithmetic(operator: Operator, to: Register, a: Operand, b: Slot) -> Option<Fused> {
    let to = Slot::register(to);
    let a = slot(a);
    Some(match operator {
        Operator::Add => Fused::Add { to, a, b },
        Operator::Subtract => Fused::Subtract { to, a, b },
        Operator::Multiply => Fused::Multiply { to, a, b },
        Operator::Remainder => Fused::Remainder { to, a, b },
        Operator::FloorDivide => Fused::Binary { function: Binary::FloorDivide, to, a, b },
        Operator::Divide => Fused::Binary { function: Binary::Divide, to, a, b },
        Operator::Power => Fused::Binary { function: Binary::Power, to, a, b },
        Operator::Through | Operator::Until => return None,
    })
}

fn is_membership(relation: Relation) -> bool {
    matches!(relation, Relation::In | Relation::NotIn)
}

fn slot(Operand { register, spent }: Operand) -> Slot {
    if spent { Slot::spent(register) } else { Slot::register(register) }
}

fn global_slot(global: Global) -> Option<Slot> {
    Slot::new(Area::Global, global)
}

/// `None` for a cell, whose changes are journalled.
fn root_slot(root: Root) -> Option<Slot> {
    match root {
        Root::Register(register) => Some(Slot::register(register)),
        Root::Global(global) => global_slot(global),
        Root::Cell(_) => None,
    }
}
