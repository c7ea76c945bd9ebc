//! Calls: from scripts, and from builtins back into scripts.

use std::rc::Rc;

use super::arguments::{bind, locate};
use super::fast::Exit;
use super::faults::{CallSlip, MachineFault};
use super::{Caller, Frame, MAX_CALL_DEPTH, Machine, WINDOW};
use crate::budget::Budget;
use crate::common::stack::with_stack;
use crate::runtime::code::{Address, CallSite, Op, Prototype, Register};
use crate::runtime::values::display::mention;
use crate::runtime::values::{Arguments, Closure, Delegation};
use crate::runtime::{Fault, Outcome, Value};
use crate::syntax::Span;
use crate::syntax::tokens::is_word;

impl Machine {
    /// Runs the top level of a module that has just been compiled.
    pub fn run_main(&mut self, main: &Value) -> Outcome<Value> {
        self.globals.resize(self.program.globals.len(), Value::Unset);
        self.call(main, [])
    }

    #[inline(always)]
    pub fn call(
        &mut self,
        function: &Value,
        arguments: impl IntoIterator<Item = Value>,
    ) -> Outcome<Value> {
        let mut arguments = arguments.into_iter();
        let base = self.top;
        let (count, most) = arguments.size_hint();
        let Some(closure) = self.takes_exactly(function, count).filter(|_| most == Some(count))
        else {
            return self.call_plainly(function, arguments);
        };

        let distance = (base - self.base) as u32;
        self.frames.push(Frame { pc: self.pc, distance, caller: Caller::Native });
        let registers = &mut self.stack[base..][..count + 1];
        registers[0].set(Value::Closure(closure.clone()));
        for register in &mut registers[1..] {
            register.set(arguments.next().unwrap_or_default());
        }
        self.base = base;
        self.run(closure.fused_entry)
    }

    #[inline(never)]
    fn call_plainly(
        &mut self,
        function: &Value,
        arguments: impl Iterator<Item = Value>,
    ) -> Outcome<Value> {
        self.call_with(function, &mut Arguments::new(arguments))
    }

    /// The closure, if a call with so many arguments has nothing to bind or to check.
    #[inline(always)]
    fn takes_exactly<'a>(&mut self, function: &'a Value, count: usize) -> Option<&'a Rc<Closure>> {
        let Value::Closure(closure) = function else { return None };
        let has_room =
            self.frames.len() < self.frames.capacity() && self.top + WINDOW <= self.stack.len();
        (usize::from(closure.parameters) == count && has_room && !self.meter.is_due())
            .then_some(closure)
    }

    /// Runs script code on behalf of a solver, whose timeout then holds inside it too.
    pub fn within<T>(&mut self, budget: &Budget, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.meter, budget.meter());
        let result = work(self);
        self.meter = outer;
        result
    }

    pub fn call_with(&mut self, function: &Value, arguments: &mut Arguments) -> Outcome<Value> {
        self.meter.poll()?;
        match function {
            Value::Builtin(builtin) => {
                let result = builtin.call(self, arguments);
                self.last_builtin = Some(builtin);
                result
            }
            Value::Closure(closure) => {
                let top = self.top;
                self.enter(top, &closure.prototype, arguments, Caller::Native)?;
                self.stack[top] = function.clone();
                self.run(closure.fused_entry)
            }
            _ => match function.as_object().and_then(|object| object.as_callable()) {
                Some(callable) => with_stack(|| callable.call(self, arguments)),
                None => Err(Fault::expected("a function", function)),
            },
        }
    }

    /// Runs from the superinstruction `entry` until the newest native frame returns.
    #[inline]
    fn run(&mut self, entry: Address) -> Outcome<Value> {
        match self.run_fast(entry) {
            Exit::Returned(result) => Ok(result),
            Exit::GaveWay => self.finish_run(),
        }
    }

    /// Unlike the fast loop, the register code calls builtins, which may call back without end.
    #[inline(never)]
    fn finish_run(&mut self) -> Outcome<Value> {
        let top = self.top;
        let result = with_stack(|| self.run_slowly());
        self.top = top;
        result
    }

    /// The rest of `run`, once the fast loop has given way. That takes over wherever it can.
    fn run_slowly(&mut self) -> Outcome<Value> {
        let program = self.program.clone();
        loop {
            self.pc += 1;
            let outcome = match program.code[self.pc as usize - 1] {
                Op::Return { from, live } => {
                    let (result, base) = (self.take(from), self.base);
                    match self.leave(live).caller {
                        Caller::Native => return Ok(result),
                        Caller::Wrapper => self.return_through_wrapper(result, base),
                        Caller::Script => {
                            self.stack[base].set(result);
                            Ok(())
                        }
                    }
                }
                op => self.step(op, &program),
            };
            if let Err(fault) = outcome {
                self.unwind(fault)?;
            }

            if let Some(entry) = program.fused.entries[self.pc as usize]
                && let Exit::Returned(result) = self.run_fast(entry)
            {
                return Ok(result);
            }
        }
    }

    /// `base` is that of the function that has just returned.
    fn return_through_wrapper(&mut self, result: Value, base: usize) -> Outcome<()> {
        let after_call = self.after_calls.pop().expect("a wrapper's frame has its work");
        after_call(&result, &mut self.meter)?;
        self.stack[base].set(result);
        Ok(())
    }

    /// Lets go of the running function's registers, and returns to its caller.
    pub(super) fn leave(&mut self, live: Register) -> Frame {
        for register in self.registers(0, live) {
            register.set(Value::None);
        }

        let frame = self.frames.pop().expect("a running function has a caller");
        self.pc = match frame.caller {
            Caller::Script => self.program.fused.origins[frame.pc as usize],
            Caller::Wrapper | Caller::Native => frame.pc,
        };
        self.base -= frame.distance as usize;
        frame
    }

    /// The `Call` instruction, for the function in `register`.
    pub(super) fn call_at(&mut self, register: Register, site: &CallSite) -> Outcome<()> {
        let function = self.take(register);
        let base = self.base + usize::from(register);

        let mut arguments = Arguments::default();
        for (argument, value) in site.arguments.iter().zip(&mut self.stack[base + 1..]) {
            match &argument.name {
                Some(name) => arguments.named.push((name.clone(), std::mem::take(value))),
                None => arguments.plain.push(std::mem::take(value)),
            }
        }

        self.top = base + 1;
        let outcome = match &function {
            Value::Closure(closure) => {
                self.meter.poll()?;
                self.enter(base, &closure.prototype, &mut arguments, Caller::Script)
                    .map(|()| function.clone())
            }
            _ if function.is_function() => self.call_other(base, &function, &mut arguments),
            _ => return Err(self.not_a_function(&function, site.callee)),
        };
        let value = outcome.map_err(|fault| locate(fault, &function, site))?;
        function.discard();
        self.stack[base].set(value);
        Ok(())
    }

    /// For a function that is no closure. Gives what belongs at `base`: the result, or else the
    /// closure that has been entered in its place.
    fn call_other(
        &mut self,
        base: usize,
        function: &Value,
        arguments: &mut Arguments,
    ) -> Outcome<Value> {
        let Some(callable) = function.as_object().and_then(|object| object.as_callable()) else {
            return self.call_with(function, arguments);
        };
        self.meter.poll()?;
        match callable.delegate(arguments, &mut self.meter)? {
            None => self.call_with(function, arguments),
            Some(Delegation::Result(result)) => Ok(result),
            Some(Delegation::Call(closure, after_call)) => {
                self.enter(base, &closure.prototype, arguments, Caller::Wrapper)?;
                self.after_calls.push(after_call);
                Ok(Value::Closure(closure))
            }
        }
    }

    /// Puts the arguments in place for a frame at `base`, and jumps into the function.
    fn enter(
        &mut self,
        base: usize,
        callee: &Prototype,
        arguments: &mut Arguments,
        caller: Caller,
    ) -> Outcome<()> {
        if self.frames.len() >= MAX_CALL_DEPTH {
            return Err(recursion_too_deep(callee));
        }
        if self.frames.len() == self.frames.capacity() {
            let depth = self.frames.len();
            self.frames.reserve_exact(depth.max(16).min(MAX_CALL_DEPTH - depth));
        }
        if self.stack.len() < base + WINDOW {
            self.stack.resize(base + base / 2 + WINDOW, Value::None);
        }

        let slots = &mut self.stack[base + 1..][..callee.parameters.len()];
        bind(callee, arguments, slots).inspect_err(|_| slots.fill(Value::None))?;

        let pc = if caller == Caller::Script { self.program.fused.entry(self.pc) } else { self.pc };
        self.frames.push(Frame { pc, distance: (base - self.base) as u32, caller });
        self.pc = callee.entry;
        self.base = base;
        Ok(())
    }

    #[cold]
    fn not_a_function(&self, value: &Value, callee: Span) -> Fault {
        let name = self.program.text(callee);
        let slip = if is_word(name) && !value.is_listlike() {
            CallSlip::HiddenFunction { name: name.to_owned() }
        } else if value.is_number() {
            CallSlip::ImpliedProduct
        } else {
            CallSlip::RoundBrackets
        };
        Fault::from(MachineFault::NotAFunction { found: mention(value), slip }).within(callee)
    }
}

#[cold]
fn recursion_too_deep(callee: &Prototype) -> Fault {
    let function = callee.name.to_string();
    MachineFault::RecursionTooDeep { function, limit: MAX_CALL_DEPTH }.into()
}
