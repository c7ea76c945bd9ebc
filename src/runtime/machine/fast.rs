//! The tight loop, which runs superinstructions.
//!
//! It leaves the work on small integers and lists to `common`, which is inlined, and that on other
//! values to `general`. `None` from either gives way to the register code.

use std::hint::cold_path;
use std::mem::ManuallyDrop;

use super::slots::{Reader, Slots};
use super::{Caller, Machine, comprehension, general, rare};
use crate::budget::Meter;
use crate::runtime::Value;
use crate::runtime::code::{Address, Register};
use crate::runtime::fused::{Fused, Rare};
use crate::runtime::intrinsics::Unary;
use crate::runtime::values::List;
use crate::syntax::tree::Operator::{Add, FloorDivide, Multiply, Remainder, Subtract};

/// Why the fast loop has stopped.
pub enum Exit {
    /// The newest native frame has returned.
    Returned(Value),
    /// The register code must go on at `pc`.
    GaveWay,
}

impl Machine {
    /// Starts at the superinstruction `entry`.
    #[inline(never)]
    pub(super) fn run_fast(&mut self, entry: Address) -> Exit {
        let Self { stack, globals, frames, meter, program, last_builtin, base, pc, .. } = self;
        if globals.len() < program.globals.len() {
            cold_path();
            globals.resize(program.globals.len(), Value::Unset);
        }
        let slots = &mut Slots::new(stack, *base, globals, program);
        let mut code = Reader::new(&program.fused.code, entry);

        macro_rules! must {
            ($attempt:expr) => {
                match $attempt {
                    Some(value) => value,
                    None => {
                        cold_path();
                        break;
                    }
                }
            };
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    code.jump(*$target);
                }
            };
        }

        macro_rules! call {
            ($count:expr, $callee:expr, $frame:expr) => {{
                let register = $frame.distance as Register;
                if let Value::Closure(closure) = slots.get($callee)
                    && closure.parameters == *$count
                    && slots.has_room_for($frame)
                    && !meter.is_due()
                    && frames.len() < frames.capacity()
                {
                    frames.push(*$frame);
                    code.jump(closure.fused_entry);
                    if !$callee.is_spent {
                        let closure = Value::Closure(closure.clone());
                        slots.register(register).set(closure);
                    }
                    slots.enter($frame);
                } else {
                    // The arguments are in place, so only the call itself is left to do.
                    let function = must!(slots.fetch($callee));
                    slots.register(register).set(function);
                    *pc = program.fused.origins[code.address()] - 1;
                    *base = slots.base();
                    return Exit::GaveWay;
                }
            }};
        }
        macro_rules! finish {
            ($live:expr, $from:expr) => {{
                let frame = must!(frames.pop());
                if frame.caller == Caller::Script
                    && let Some(result) = slots.fetch($from)
                {
                    code.jump(frame.pc);
                    slots.leave(*$live, result);
                    slots.go_back(&frame);
                } else if frame.caller == Caller::Native
                    && let Some(result) = slots.fetch($from).map(ManuallyDrop::new)
                {
                    *pc = frame.pc;
                    *base = slots.base() - frame.distance as usize;
                    slots.leave(*$live, Value::None);
                    return Exit::Returned(ManuallyDrop::into_inner(result));
                } else {
                    cold_path();
                    frames.push(frame);
                    break;
                }
            }};
        }

        // Where a call or a return often comes next, a test for it is cheaper than the dispatch.
        macro_rules! perhaps_call {
            () => {
                if let Fused::Call { count, callee, frame } = code.peek() {
                    code.read();
                    call!(count, callee, frame);
                }
            };
        }
        macro_rules! perhaps_return {
            () => {
                if let Fused::Return { live, from } = code.peek() {
                    code.read();
                    finish!(live, from);
                }
            };
        }

        align_dispatch();
        loop {
            match code.read() {
                Fused::Copy { to, from } => {
                    must!(slots.copy(to, from));
                    perhaps_call!();
                }
                Fused::Clear { first, end } => slots.clear(*first, *end),

                Fused::Add { to, a, b } => {
                    must!(slots.arithmetic(Add, to, a, b, meter));
                    perhaps_return!();
                }
                Fused::Subtract { to, a, b } => must!(slots.arithmetic(Subtract, to, a, b, meter)),
                Fused::Multiply { to, a, b } => must!(slots.arithmetic(Multiply, to, a, b, meter)),
                Fused::Remainder { to, a, b } => {
                    must!(slots.arithmetic(Remainder, to, a, b, meter))
                }
                Fused::AddInt { to, a, b } => {
                    let sum = must!(must!(slots.int(a)).checked_add((*b).into()));
                    must!(slots.set_int(to, sum));
                    perhaps_call!();
                }
                Fused::MultiplyAdd { to, a, b, c } => must!(slots.multiply_add(to, a, b, c, meter)),
                Fused::QuotientBy { to, a, divisor } => must!(match slots.int(a) {
                    Some(n) => slots.set_int(to, divisor.quotient(n)),
                    None => general::divide(slots, FloorDivide, to, a, divisor, meter),
                }),
                Fused::RemainderBy { to, a, divisor } => must!(match slots.int(a) {
                    Some(n) => slots.set_int(to, divisor.remainder(n)),
                    None => general::divide(slots, Remainder, to, a, divisor, meter),
                }),
                Fused::Binary { function, to, a, b } => {
                    must!(slots.binary(*function, to, a, b, meter));
                    if function.operator().is_none() {
                        *last_builtin = None;
                    }
                }
                Fused::Unary { function, to, a } => {
                    must!(slots.unary(*function, *to, a));
                    if !matches!(function, Unary::Negate) {
                        *last_builtin = None;
                    }
                }
                Fused::Compare { test, to, a, b } => {
                    let passes = must!(slots.compare(test, a, b, meter));
                    slots.register(*to).set(passes.into());
                }
                Fused::CompareElement { test, to, collection, key, b } => {
                    let passes = must!(slots.compare_element(test, collection, key, b, meter));
                    slots.register(*to).set(passes.into());
                }

                Fused::Index { to, collection, key } => {
                    must!(slots.index(*to, collection, key, meter))
                }
                Fused::IndexTwice { to, collection, row, column } => {
                    must!(slots.index_twice(*to, collection, row, column, meter))
                }
                Fused::SetIndex { collection, key, from } => {
                    must!(slots.set_index(collection, key, from, meter))
                }
                Fused::NewList { to } => {
                    let list = Value::List(List::with_room(0));
                    slots.register(*to).set(list);
                }
                Fused::Comprehension { to, source, variable, end } => {
                    let step = &program.fused.code[code.address() + 1];
                    let whole = comprehension::run(slots, source, *variable, step, meter);
                    jump_if!(whole.is_some(), end);
                    let list = whole.unwrap_or_else(|| List::with_room(0));
                    slots.register(*to).set(Value::List(list));
                }
                Fused::ShortList { to, first, second } => {
                    let list = must!(slots.short_list(first, second));
                    slots.register(*to).set(list);
                }
                Fused::Push { list, from } => {
                    let item = must!(slots.fetch(from));
                    slots.push(*list, item);
                }
                Fused::Unpack { first, count, from } => must!(slots.unpack(*first, *count, from)),

                Fused::Jump { target } => code.jump(*target),
                Fused::JumpIf { when, condition, target } => {
                    jump_if!(must!(slots.get(condition).as_bool()) == *when, target)
                }
                Fused::JumpIfElement { when, collection, key, target } => {
                    jump_if!(must!(slots.flag(collection, key, meter)) == *when, target)
                }
                Fused::JumpCompare { test, a, b, target } => match slots.ints(a, b) {
                    Some((a, b)) => jump_if!(test.passes(a, b), target),
                    None => jump_if!(must!(general::compare(slots, test, a, b, meter)), target),
                },
                Fused::JumpBelow { test, when, a, b, target, bound } => match slots.int(a) {
                    Some(n) if (n < *bound) == *when => code.jump(*target),
                    Some(_) => perhaps_return!(),
                    None => jump_if!(must!(general::compare(slots, test, a, b, meter)), target),
                },
                Fused::JumpEqual { test, when, a, b, target, bound } => match slots.int(a) {
                    Some(n) if (n == *bound) == *when => code.jump(*target),
                    Some(_) => perhaps_return!(),
                    None => jump_if!(must!(general::compare(slots, test, a, b, meter)), target),
                },
                Fused::JumpCompareElement { test, collection, key, b, target } => {
                    jump_if!(must!(slots.compare_element(test, collection, key, b, meter)), target)
                }
                Fused::JumpIfWithin { when, inclusive, a, start, end, target } => {
                    let (start, end) = must!(slots.ints(start, end));
                    let n = must!(slots.int(a));
                    jump_if!((start <= n && (n < end || (*inclusive && n == end))) == *when, target)
                }
                Fused::JumpIfIn { test, a, b, target } => {
                    jump_if!(must!(general::compare(slots, test, a, b, meter)), target)
                }

                Fused::Loop { target } => {
                    must!(in_time(meter));
                    code.jump(*target);
                }
                Fused::Iterate { state, source, exit } => {
                    must!(slots.start_list(*state, source));
                    jump_if!(!slots.take_turn(*state, 0), exit);
                }
                Fused::IterateRange { state, inclusive, start, end, exit } => {
                    let start = must!(slots.start_range(*state, start, end, *inclusive));
                    jump_if!(!slots.take_turn(*state, start), exit);
                }
                Fused::Next { state, body } => {
                    must!(in_time(meter));
                    let counter = must!(slots.counter(*state));
                    jump_if!(slots.take_turn(*state, counter), body);
                }
                Fused::Collect { list, is_wrapped, first, second, state, body } => {
                    must!(in_time(meter));
                    let counter = must!(slots.counter(*state));
                    let item = if *is_wrapped {
                        slots.short_list(first, second)
                    } else {
                        slots.fetch(first)
                    };
                    slots.push(*list, must!(item));
                    if slots.take_turn(*state, counter) {
                        code.jump(*body);
                    } else {
                        code.read();
                    }
                }

                Fused::Call { count, callee, frame } => call!(count, callee, frame),
                Fused::Return { live, from } => finish!(live, from),

                Fused::Rare(op) => {
                    must!(rare::run(op, slots, program));
                    if matches!(op, Rare::Reduce { .. }) {
                        *last_builtin = None;
                    }
                }
                Fused::Step => break,
            }
        }

        *pc = program.fused.origins[code.address() - 1];
        *base = slots.base();
        Exit::GaveWay
    }
}

/// Fixes the place of the loop's dispatch within a cache line. Left to the linker, it may lie across
/// two, and scripts then take longer.
#[inline(always)]
fn align_dispatch() {
    #[cfg(target_arch = "x86_64")]
    {
        /// With the loop's set-up, these bytes fill a line. After a change to the loop, see by
        /// `cargo bench -- language` that they still do.
        const PADDING: usize = 32;

        // SAFETY: both directives only add instructions that do nothing.
        unsafe {
            std::arch::asm!(".p2align 6", ".nops {}", const PADDING, options(nomem, nostack));
        }
    }
}

/// `None` if the budget must be looked at.
#[inline(always)]
fn in_time(meter: &mut Meter) -> Option<()> {
    (!meter.is_due()).then_some(())
}
