//! Runs register code.
//!
//! `fast` is a tight loop over the superinstructions, which cover the common cases. Whatever it
//! cannot finish it leaves for `step`, which runs the register code itself, handles every case and
//! makes every error.
//!
//! Script calls use a stack on the heap, so recursion cannot overflow the native one. After a
//! checkpoint the first change to each older cell is journalled, so that a failed entry is undone.

mod arguments;
mod calls;
mod common;
mod comprehension;
mod fast;
mod faults;
mod general;
mod iteration;
mod rare;
mod slots;
mod step;
mod unwind;
mod variables;

use std::any::{Any, TypeId};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::{Address, Global, Operand, Register};
use super::frame::{Caller, Frame};
use super::program::Program;
use super::values::{AfterCall, Builtin, Cell, Value};
use crate::budget::Meter;
use crate::syntax::{SourceId, Span};

pub const MAX_CALL_DEPTH: usize = 200_000;

/// Every register number is a valid index into a window this long, so none needs checking.
/// Nor do the two registers after it, which a loop uses.
const WINDOW: usize = (1 << Register::BITS) + 2;

pub struct Machine {
    pub meter: Meter,
    program: Rc<Program>,
    globals: Vec<Value>,
    /// Reaches at least a window past `base`.
    stack: Vec<Value>,
    /// Where each waiting caller goes on. It never has room for more than `MAX_CALL_DEPTH`.
    frames: Vec<Frame>,
    /// One for each frame of a [`Caller::Wrapper`].
    after_calls: Vec<AfterCall>,
    /// The next instruction of the register code.
    pc: Address,
    /// Where the running function's registers start.
    base: usize,
    /// Where a call from a builtin may put its registers.
    top: usize,
    /// Counts checkpoints.
    entry: u32,
    /// The cells changed since the last checkpoint, with their values then.
    journal: Vec<(Rc<Cell>, Value)>,
    /// The last builtin that was called, if any since the last checkpoint and it was no intrinsic.
    last_builtin: Option<&'static Builtin>,
    /// What the library keeps between calls, by type.
    states: FxHashMap<TypeId, Box<dyn Any>>,
}

/// The variables as they were before an entry.
pub struct Checkpoint(Vec<Value>);

impl Machine {
    pub fn new(meter: Meter) -> Self {
        Self {
            meter,
            program: Rc::default(),
            globals: Vec::new(),
            stack: Vec::new(),
            frames: Vec::new(),
            after_calls: Vec::new(),
            pc: 0,
            base: 0,
            top: 0,
            entry: 0,
            journal: Vec::new(),
            last_builtin: None,
            states: FxHashMap::default(),
        }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// For compiling more code, while none runs.
    pub fn program_mut(&mut self) -> &mut Program {
        Rc::make_mut(&mut self.program)
    }

    /// The library's one value of type `T`.
    pub fn state<T: Default + 'static>(&mut self) -> &mut T {
        let state = self.states.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().expect("each state is filed under its own type")
    }

    /// The value of a top-level variable, once its `let` has run.
    pub fn global(&self, global: Global) -> Option<&Value> {
        self.globals.get(global as usize).filter(|value| !matches!(value, Value::Unset))
    }

    /// Makes a slot for a top-level variable, and fills it.
    pub(super) fn add_global(&mut self, name: &Rc<str>, value: Value) -> Global {
        let global = self.program_mut().add_global(name);
        self.globals.resize(global as usize, Value::Unset);
        self.globals.push(value);
        global
    }

    pub fn forget_variables(&mut self) {
        self.globals.clear();
    }

    /// Whether the last builtin called was one that has no result.
    pub fn ended_in_procedure(&self) -> bool {
        self.last_builtin.is_some_and(|builtin| builtin.is_procedure())
    }

    /// Starts an entry, whose changes to variables can be undone.
    pub fn checkpoint(&mut self) -> Checkpoint {
        self.entry += 1;
        self.journal.clear();
        self.last_builtin = None;
        Checkpoint(self.globals.clone())
    }

    pub fn restore(&mut self, Checkpoint(globals): Checkpoint) {
        self.globals = globals;
        for (cell, value) in self.journal.drain(..) {
            cell.value.replace(value);
        }
    }

    /// The file or entry whose code called the running builtin.
    pub fn calling_source(&self) -> SourceId {
        self.span().source
    }

    /// The source of the instruction being run.
    fn span(&self) -> Span {
        self.program.spans[self.pc as usize - 1]
    }

    fn register(&mut self, register: Register) -> &mut Value {
        &mut self.stack[self.base + usize::from(register)]
    }

    fn registers(&mut self, first: Register, count: u16) -> &mut [Value] {
        &mut self.stack[self.base + usize::from(first)..][..usize::from(count)]
    }

    fn take(&mut self, register: Register) -> Value {
        std::mem::take(self.register(register))
    }

    fn fetch(&mut self, operand: Operand) -> Value {
        if operand.spent {
            self.take(operand.register)
        } else {
            self.register(operand.register).share()
        }
    }
}
