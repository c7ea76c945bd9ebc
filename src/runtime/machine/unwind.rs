//! Carrying an error to the `try` that catches it.

use super::{Caller, Machine};
use crate::runtime::{Fault, Outcome, Value};

impl Machine {
    /// Goes on in the nearest handler, or else fails the newest native frame.
    #[cold]
    pub(super) fn unwind(&mut self, fault: Fault) -> Outcome<()> {
        let mut fault = fault.within(self.span());
        loop {
            let Value::Closure(closure) = self.register(0).clone() else {
                unreachable!("register 0 holds the running function")
            };

            let function = &closure.prototype;
            let failed = self.pc - 1;
            let handler = function.handlers.iter().find(|handler| handler.covers.contains(&failed));
            if let Some(handler) = handler.filter(|_| fault.kind.is_catchable()) {
                self.registers(handler.register, function.registers - handler.register)
                    .fill(Value::None);
                *self.register(handler.register) = caught(&fault);
                self.pc = handler.target;
                return Ok(());
            }

            let frame = self.leave(function.registers);
            if !self.frames.is_empty() {
                fault.record_call(&function.name, self.span());
            }
            match frame.caller {
                Caller::Script => {}
                Caller::Wrapper => drop(self.after_calls.pop()),
                Caller::Native => return Err(fault),
            }
        }
    }
}

/// The error as a script sees it.
fn caught(fault: &Fault) -> Value {
    Value::record([
        ("kind", fault.kind.name().into()),
        ("message", fault.message().into()),
        ("hint", fault.hint.as_deref().into()),
    ])
}
