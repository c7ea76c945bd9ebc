//! Superinstructions: what the fast loop runs. Each stands for the common cases of one or more
//! instructions of the register code, and gives way to those for all other cases.

use std::cell::OnceCell;
use std::cmp::Ordering::{Equal, Greater, Less};

use super::Value;
use super::code::{Address, Register};
use super::divisor::Divisor;
use super::frame::Frame;
use super::intrinsics::{Binary, Unary};
use crate::syntax::tree::Relation;

const VALUE_BYTES: u32 = size_of::<Value>() as u32;

/// The superinstructions of a session, which have addresses of their own.
#[derive(Clone, Default)]
pub struct FusedCode {
    pub code: Vec<Fused>,
    /// For each superinstruction, where the register code takes over if it gives way.
    pub origins: Vec<Address>,
    /// For each instruction of the register code, where the fast loop can take over.
    pub entries: Vec<Option<Address>>,
    /// The ASCII characters as strings, so that `text[i]` takes no allocation.
    pub characters: OnceCell<Vec<Value>>,
}

/// Where an operand or a result lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed(2))]
pub struct Slot {
    /// In bytes, which spares the fast loop a multiplication.
    offset: u32,
    pub area: Area,
    /// It is a register at its last use, whose value must be let go of.
    pub is_spent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Register,
    Global,
    Constant,
    Capture,
}

/// Whether a relation holds, or else whether it fails.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub relation: Relation,
    pub when: bool,
    /// A bit each for less, equal and greater, which is set if that passes.
    orderings: u8,
}

#[derive(Clone, Copy, Debug)]
#[repr(u16, align(32))]
pub enum Fused {
    Copy {
        to: Slot,
        from: Slot,
    },
    Clear {
        first: Register,
        end: Register,
    },

    Add {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    AddInt {
        to: Slot,
        a: Slot,
        b: i32,
    },
    Subtract {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Multiply {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    /// `a * b + c`
    MultiplyAdd {
        to: Slot,
        a: Slot,
        b: Slot,
        c: Slot,
    },
    Remainder {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    QuotientBy {
        to: Slot,
        a: Slot,
        divisor: Divisor,
    },
    RemainderBy {
        to: Slot,
        a: Slot,
        divisor: Divisor,
    },
    Binary {
        function: Binary,
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Unary {
        function: Unary,
        to: Register,
        a: Slot,
    },
    /// These two give `true` or `false` without a jump.
    Compare {
        test: Test,
        to: Register,
        a: Slot,
        b: Slot,
    },
    CompareElement {
        test: Test,
        to: Register,
        collection: Slot,
        key: Slot,
        b: Slot,
    },

    Index {
        to: Register,
        collection: Slot,
        key: Slot,
    },
    IndexTwice {
        to: Register,
        collection: Slot,
        row: Slot,
        column: Slot,
    },
    SetIndex {
        collection: Slot,
        key: Slot,
        from: Slot,
    },
    NewList {
        to: Register,
    },
    /// A `NewList` that first tries to do the work of the loop after it, and to go on at `end`.
    Comprehension {
        to: Register,
        source: Slot,
        variable: Register,
        end: Address,
    },
    /// A list of one element or two.
    ShortList {
        to: Register,
        first: Slot,
        second: Option<Slot>,
    },
    Push {
        list: Register,
        from: Slot,
    },
    Unpack {
        first: Register,
        count: u16,
        from: Slot,
    },

    Jump {
        target: Address,
    },
    JumpIf {
        when: bool,
        condition: Slot,
        target: Address,
    },
    JumpIfElement {
        when: bool,
        collection: Slot,
        key: Slot,
        target: Address,
    },
    JumpCompare {
        test: Test,
        a: Slot,
        b: Slot,
        target: Address,
    },
    JumpCompareElement {
        test: Test,
        collection: Slot,
        key: Slot,
        b: Slot,
        target: Address,
    },
    /// These two are a `JumpCompare` with a constant. An integer jumps if its being below `bound`,
    /// or equal to it, is `when`.
    JumpBelow {
        test: Test,
        when: bool,
        a: Slot,
        b: Slot,
        target: Address,
        bound: i64,
    },
    JumpEqual {
        test: Test,
        when: bool,
        a: Slot,
        b: Slot,
        target: Address,
        bound: i64,
    },
    /// `a in start..end`, which needs no range.
    JumpIfWithin {
        when: bool,
        inclusive: bool,
        a: Slot,
        start: Slot,
        end: Slot,
        target: Address,
    },
    /// The only one whose test is `in` or `not in`.
    JumpIfIn {
        test: Test,
        a: Slot,
        b: Slot,
        target: Address,
    },

    Loop {
        target: Address,
    },
    /// These two start a loop and take its first turn.
    Iterate {
        state: Register,
        source: Slot,
        exit: Address,
    },
    IterateRange {
        state: Register,
        inclusive: bool,
        start: Slot,
        end: Slot,
        exit: Address,
    },
    Next {
        state: Register,
        body: Address,
    },
    /// `Push` and the `Next` after it, which it skips. If `is_wrapped`, a `ShortList` comes first.
    Collect {
        list: Register,
        is_wrapped: bool,
        first: Slot,
        second: Option<Slot>,
        state: Register,
        body: Address,
    },

    /// The function's register is the `distance` of the frame.
    Call {
        count: u16,
        callee: Slot,
        frame: Frame,
    },
    Return {
        live: Register,
        from: Slot,
    },

    Rare(Rare),
    /// Always gives way.
    Step,
}

/// Those that are seldom run, or do enough work to outweigh a call.
#[derive(Clone, Copy, Debug)]
pub enum Rare {
    List {
        to: Register,
        first: Register,
        count: u16,
    },
    /// Combines the `count` registers from `first` on.
    Reduce {
        function: Binary,
        to: Register,
        first: Register,
        count: u16,
    },
    Store {
        root: Slot,
        keys: Register,
        depth: u16,
    },
    Grow {
        root: Slot,
        keys: Register,
        depth: u16,
    },
    GetCell {
        to: Register,
        cell: Register,
    },
    Closure {
        to: Register,
        first: Register,
        count: u16,
        prototype: u32,
    },
}

impl FusedCode {
    /// For an address that a jump, a call or a return leads to.
    pub fn entry(&self, address: Address) -> Address {
        self.entries[address as usize].expect("nothing is fused across an arrival or a call")
    }
}

impl Slot {
    /// `None` if the index is too large.
    pub fn new(area: Area, index: u32) -> Option<Self> {
        Some(Self { offset: index.checked_mul(VALUE_BYTES)?, area, is_spent: false })
    }

    pub fn register(register: Register) -> Self {
        Self { offset: u32::from(register) * VALUE_BYTES, area: Area::Register, is_spent: false }
    }

    pub fn spent(register: Register) -> Self {
        Self { is_spent: true, ..Self::register(register) }
    }

    #[inline(always)]
    pub fn offset(self) -> usize {
        self.offset as usize
    }

    pub fn index(self) -> usize {
        (self.offset / VALUE_BYTES) as usize
    }

    #[inline(always)]
    pub fn is_register(self) -> bool {
        self.area == Area::Register
    }

    pub fn as_register(self) -> Option<Register> {
        self.is_register().then(|| self.index() as Register)
    }
}

impl Test {
    pub fn new(relation: Relation, when: bool) -> Self {
        let passes = |ordering| u8::from(relation.accepts(ordering) == when);
        Self { relation, when, orderings: passes(Less) | passes(Equal) << 1 | passes(Greater) << 2 }
    }

    /// For any relation but `in` and `not in`.
    #[inline(always)]
    pub fn passes(&self, a: i64, b: i64) -> bool {
        u32::from(self.orderings) >> (u32::from(a > b) + u32::from(a >= b)) & 1 == 1
    }
}

impl Fused {
    /// The operands that may be read from any slot, in the order of their evaluation.
    pub fn sources(&mut self) -> [Option<&mut Slot>; 3] {
        match self {
            Self::Add { a, b, .. }
            | Self::Subtract { a, b, .. }
            | Self::Multiply { a, b, .. }
            | Self::Remainder { a, b, .. }
            | Self::Binary { a, b, .. }
            | Self::Compare { a, b, .. }
            | Self::JumpCompare { a, b, .. }
            | Self::IterateRange { start: a, end: b, .. }
            | Self::JumpIfIn { a, b, .. }
            | Self::Index { collection: a, key: b, .. }
            | Self::SetIndex { key: a, from: b, .. } => [Some(a), Some(b), None],
            Self::MultiplyAdd { a, b, c, .. }
            | Self::JumpIfWithin { a, start: b, end: c, .. }
            | Self::IndexTwice { collection: a, row: b, column: c, .. }
            | Self::CompareElement { collection: a, key: b, b: c, .. } => {
                [Some(a), Some(b), Some(c)]
            }
            Self::ShortList { first, second, .. } => [Some(first), second.as_mut(), None],
            Self::Copy { from: a, .. }
            | Self::AddInt { a, .. }
            | Self::Unary { a, .. }
            | Self::Push { from: a, .. }
            | Self::JumpIf { condition: a, .. }
            | Self::QuotientBy { a, .. }
            | Self::RemainderBy { a, .. }
            | Self::Iterate { source: a, .. }
            | Self::Call { callee: a, .. }
            | Self::Return { from: a, .. }
            | Self::Unpack { from: a, .. } => [Some(a), None, None],
            _ => [None, None, None],
        }
    }

    /// Where the result goes, if making it is all that the instruction does.
    pub fn destination(&mut self) -> Option<Destination<'_>> {
        match self {
            Self::Copy { to, .. }
            | Self::Add { to, .. }
            | Self::AddInt { to, .. }
            | Self::Subtract { to, .. }
            | Self::Multiply { to, .. }
            | Self::MultiplyAdd { to, .. }
            | Self::Remainder { to, .. }
            | Self::QuotientBy { to, .. }
            | Self::RemainderBy { to, .. }
            | Self::Binary { to, .. } => Some(Destination::Slot(to)),
            Self::Unary { to, .. }
            | Self::Compare { to, .. }
            | Self::CompareElement { to, .. }
            | Self::IndexTwice { to, .. }
            | Self::NewList { to }
            | Self::Index { to, .. }
            | Self::ShortList { to, .. }
            | Self::Rare(Rare::List { to, .. } | Rare::Reduce { to, .. }) => {
                Some(Destination::Register(to))
            }
            _ => None,
        }
    }

    pub fn target(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump { target }
            | Self::JumpIf { target, .. }
            | Self::JumpIfElement { target, .. }
            | Self::JumpCompare { target, .. }
            | Self::JumpCompareElement { target, .. }
            | Self::JumpIfWithin { target, .. }
            | Self::JumpIfIn { target, .. }
            | Self::Loop { target }
            | Self::Iterate { exit: target, .. }
            | Self::IterateRange { exit: target, .. }
            | Self::Collect { body: target, .. }
            | Self::Next { body: target, .. } => Some(target),
            _ => None,
        }
    }
}

pub enum Destination<'a> {
    /// A register or a global.
    Slot(&'a mut Slot),
    Register(&'a mut Register),
}

impl Destination<'_> {
    pub fn register(&self) -> Option<Register> {
        match self {
            Self::Slot(slot) => slot.as_register(),
            Self::Register(register) => Some(**register),
        }
    }
}

#[test]
fn a_superinstruction_is_half_a_cache_line() {
    assert_eq!(size_of::<Fused>(), 32);
}
