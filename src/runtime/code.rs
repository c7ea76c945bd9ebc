//! Register code: what the compiler makes and the machine runs.
//!
//! A call's registers are a window on one stack. Register 0 holds the function
//! itself and the arguments follow; the result replaces the function.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use crate::syntax::Span;
use crate::syntax::tree::{Operator, Relation};

pub type Register = u16;
pub type Global = u32;
pub type Address = u32;

/// A register that an instruction reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub register: Register,
    /// Nothing reads the register again, so the instruction must let go of its value.
    /// A leftover reference would make the next write to that list or map copy it.
    pub spent: bool,
}

/// Where the variable that an assignment changes lives.
#[derive(Clone, Copy, Debug)]
pub enum Root {
    Register(Register),
    Cell(Register),
    Global(Global),
}

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Move {
        to: Register,
        from: Operand,
    },
    Int {
        to: Register,
        value: i64,
    },
    Bool {
        to: Register,
        value: bool,
    },
    Constant {
        to: Register,
        index: u32,
    },
    Clear {
        first: Register,
        end: Register,
    },

    /// With `checked`, these four refuse a variable whose `let` has not run.
    GetGlobal {
        to: Register,
        global: Global,
        checked: bool,
    },
    SetGlobal {
        global: Global,
        from: Operand,
        checked: bool,
    },
    GetCell {
        to: Register,
        cell: Register,
        checked: bool,
    },
    SetCell {
        cell: Register,
        from: Operand,
        checked: bool,
    },
    NewCell {
        to: Register,
    },
    GetCapture {
        to: Register,
        index: u16,
    },

    Add {
        to: Register,
        a: Operand,
        b: Operand,
    },
    Subtract {
        to: Register,
        a: Operand,
        b: Operand,
    },
    Multiply {
        to: Register,
        a: Operand,
        b: Operand,
    },
    Binary {
        operator: Operator,
        to: Register,
        a: Operand,
        b: Operand,
    },
    AddInt {
        to: Register,
        a: Operand,
        b: i32,
    },
    SubtractInt {
        to: Register,
        a: Operand,
        b: i32,
    },
    BinaryInt {
        operator: Operator,
        to: Register,
        a: Operand,
        b: i32,
    },
    Negate {
        to: Register,
        a: Operand,
    },

    Jump {
        target: Address,
    },
    /// A backward jump, which also looks at the budget.
    Loop {
        target: Address,
    },
    JumpIf {
        when: bool,
        condition: Operand,
        target: Address,
    },
    JumpCompare {
        when: bool,
        relation: Relation,
        a: Operand,
        b: Operand,
        target: Address,
    },
    JumpCompareInt {
        when: bool,
        relation: Relation,
        a: Operand,
        b: i32,
        target: Address,
    },
    JumpIfSet {
        register: Register,
        target: Address,
    },
    JumpIfFunction {
        register: Register,
        target: Address,
    },

    List {
        to: Register,
        first: Register,
        count: u16,
    },
    Push {
        list: Register,
        from: Operand,
    },
    Map {
        to: Register,
    },
    /// Turns a list into the string of its elements.
    Join {
        list: Register,
    },
    /// Spreads exactly `count` elements over the registers from `first` on.
    Unpack {
        first: Register,
        count: u16,
        from: Operand,
    },
    Index {
        to: Register,
        collection: Operand,
        key: Operand,
    },
    IndexGlobal {
        to: Register,
        global: Global,
        key: Operand,
    },
    SetIndex {
        collection: Register,
        key: Operand,
        from: Operand,
    },
    SetIndexGlobal {
        global: Global,
        key: Operand,
        from: Operand,
    },
    /// The registers from `keys` on hold `depth` keys, then the new value.
    Store {
        root: Root,
        keys: Register,
        depth: u16,
    },
    /// `+=`. After the keys come the old value and the addend. The variable lets
    /// go of the old value first, so that a list grows in place.
    Grow {
        root: Root,
        keys: Register,
        depth: u16,
    },

    /// A loop has three registers: its source (or the end of a range), a counter and the element.
    Iterate {
        state: Register,
    },
    /// Takes the start of the range from the counter's register.
    IterateRange {
        state: Register,
        inclusive: bool,
    },
    /// Jumps back to `body` if there is another element.
    Next {
        state: Register,
        body: Address,
    },

    /// Takes the captures from the registers from `first` on.
    Closure {
        to: Register,
        prototype: u32,
        first: Register,
        count: u16,
    },
    Call {
        base: Register,
        count: u16,
        named: bool,
        site: u32,
    },
    /// `live` registers are in use and must be let go of.
    Return {
        from: Register,
        live: Register,
    },
    /// A failed `assert`. The registers hold its message, then both sides if it compared two.
    Fail {
        first: Register,
        compared: bool,
    },
}

pub struct Prototype {
    pub name: Rc<str>,
    pub entry: Address,
    /// Its first superinstruction, once its file has been fused.
    pub fused_entry: Cell<Address>,
    pub registers: Register,
    pub parameters: Vec<FormalParameter>,
    /// Innermost first.
    pub handlers: Vec<Handler>,
    /// Whether its result for a list is its results for the single elements, joined.
    pub is_elementwise: bool,
}

pub struct FormalParameter {
    pub name: Rc<str>,
    pub optional: bool,
}

/// A `try`: an error in `covers` goes into `register`, and the run goes on at `target`.
pub struct Handler {
    pub covers: Range<Address>,
    pub register: Register,
    pub target: Address,
}

#[derive(Clone)]
pub struct CallSite {
    pub callee: Span,
    /// The name of the callee, if it is a builtin whatever the script does.
    pub builtin: Option<&'static str>,
    pub arguments: Vec<ArgumentSite>,
}

#[derive(Clone)]
pub struct ArgumentSite {
    pub name: Option<Rc<str>>,
    pub span: Span,
    /// The elements, where the argument is a list or map that is written out, each with its own
    /// elements.
    pub items: Vec<(Span, Vec<Span>)>,
    /// Where the text starts, if the argument is a string with no escapes.
    pub text_start: Option<u32>,
}

impl Operand {
    pub fn kept(register: Register) -> Self {
        Self { register, spent: false }
    }

    pub fn spent(register: Register) -> Self {
        Self { register, spent: true }
    }
}

impl Prototype {
    pub fn signature(&self) -> String {
        let names: Vec<&str> = self.parameters.iter().map(|parameter| &*parameter.name).collect();
        let name = if &*self.name == "fn" { String::new() } else { format!(" {}", self.name) };
        format!("fn{name}({})", names.join(", "))
    }
}

#[test]
fn an_instruction_is_two_words() {
    assert_eq!(size_of::<Op>(), 16);
}
