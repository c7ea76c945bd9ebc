//! Register code to superinstructions.
//!
//! **Idea.** Much of the register code only carries values about: a global, a capture or a constant
//! into a temporary, or a result into its variable. A superinstruction reads and writes them where
//! they live, so those instructions vanish.
//!
//! **Invariant.** A superinstruction that gives way has had no effect, and the register code goes
//! on from its *origin*. All that the fast loop did since that address was to fill temporaries from
//! values that are still there, so doing it again is harmless. Errors thus come from the register
//! code alone, in its order and with its spans.
//!
//! `translate` picks a superinstruction for each instruction, and `fold` merges it with those
//! before it.

mod fold;
mod translate;

use rustc_hash::FxHashMap;

use super::code::{Address, Op, Prototype};
use super::fused::{Area, Fused, Slot};
use super::program::Program;
use super::values::Value;
use crate::syntax::tree::Relation;

struct Fuser<'a> {
    program: &'a mut Program,
    /// The address of the file's first instruction.
    start: Address,
    /// For each of its instructions, how many jumps and statements lead to it.
    arrivals: Vec<u32>,
    /// The first superinstruction since the last arrival. None before it may change.
    barrier: usize,
    integers: FxHashMap<i64, Slot>,
    /// The constants `false` and `true`.
    flags: [Option<Slot>; 2],
}

/// Fuses the code of a file, which is the program's last. `boundaries` are the addresses at which
/// its statements start and end.
pub fn fuse(program: &mut Program, main: &Prototype, boundaries: &[Address]) {
    let start = main.entry;
    let first = program.fused.code.len();
    let inner = program.prototypes.iter().rev().take_while(|function| function.entry > start);
    let inner: Vec<_> = inner.cloned().collect();
    let functions = || inner.iter().map(|function| &**function).chain([main]);

    let mut arrivals = vec![0; program.code.len() - start as usize + 1];
    let jumps = program.code[start as usize..].iter().filter_map(jump_target);
    let handlers = functions().flat_map(|function| &function.handlers);
    let others = functions().map(|function| function.entry).chain(handlers.map(|it| it.target));
    for address in jumps.chain(others).chain(boundaries.iter().copied()) {
        arrivals[(address - start) as usize] += 1;
    }

    let integers = FxHashMap::default();
    Fuser { program, start, arrivals, barrier: first, integers, flags: [None; 2] }.run();

    link(program, first);
    for function in functions() {
        function.fused_entry.set(program.fused.entry(function.entry));
    }
}

impl Fuser<'_> {
    fn run(&mut self) {
        let mut address = self.start;
        while (address as usize) < self.program.code.len() {
            if let Op::Next { state, body } = self.program.code[address as usize] {
                self.merge_with_next(state, body);
            }
            if self.arrivals_at(address) > 0 {
                self.barrier = self.program.fused.code.len();
            }
            address += self.translate(address);
        }

        // A jump that is never reached may aim past the end.
        self.barrier = self.program.fused.code.len();
        self.push(Fused::Step, address);
    }

    fn arrivals_at(&self, address: Address) -> u32 {
        self.arrivals[(address - self.start) as usize]
    }
}

fn jump_target(op: &Op) -> Option<Address> {
    match *op {
        Op::Jump { target }
        | Op::Loop { target }
        | Op::JumpIf { target, .. }
        | Op::JumpCompare { target, .. }
        | Op::JumpCompareInt { target, .. }
        | Op::JumpIfSet { target, .. }
        | Op::JumpIfFunction { target, .. }
        | Op::Next { body: target, .. } => Some(target),
        _ => None,
    }
}

/// Notes the entries of the superinstructions from `first` on, and aims their jumps at those.
fn link(program: &mut Program, first: usize) {
    let fused = &mut program.fused;
    fused.entries.resize(program.code.len() + 1, None);
    for at in (first..fused.code.len()).rev() {
        fused.entries[fused.origins[at] as usize] = Some(at as Address);
    }

    for at in first..fused.code.len() {
        let mut op: Fused = fused.code[at];
        if let Some(target) = op.target() {
            *target = fused.entry(*target);
        }
        if let Fused::Call { frame, .. } = &mut op {
            frame.pc = at as Address + 1;
        }
        fused.code[at] = with_bound(op, &program.constants).unwrap_or(op);
    }

    for at in first..fused.code.len() {
        if let Some(op) = as_comprehension(&fused.code[at..], at as Address) {
            fused.code[at] = op;
        }
    }
}

/// For code at `address` that fills a new list by one loop, whose body is at most one step.
fn as_comprehension(code: &[Fused], address: Address) -> Option<Fused> {
    let [Fused::NewList { to }, Fused::Iterate { state, source, exit }, ref rest @ ..] = *code
    else {
        return None;
    };
    let (list, body, length) = match *rest {
        [Fused::Collect { list, is_wrapped: true, body, .. }, ..] => (list, body, 1),
        [
            Fused::Index { to: item, .. }
            | Fused::Compare { to: item, .. }
            | Fused::CompareElement { to: item, .. },
            Fused::Collect { list, is_wrapped: false, first, body, .. },
            ..,
        ] if first == Slot::spent(item) => (list, body, 2),
        _ => return None,
    };

    let is_whole_loop = body == address + 2 && exit == body + length + 1;
    let is_cleared =
        matches!(rest.get(length as usize + 1)?, Fused::Clear { first, .. } if *first == state);
    (list == to && !source.is_spent && is_whole_loop && is_cleared)
        .then_some(Fused::Comprehension { to, source, variable: state + 2, end: exit + 1 })
}

/// The quicker form of a comparison with a constant integer.
fn with_bound(op: Fused, constants: &[Value]) -> Option<Fused> {
    let Fused::JumpCompare { test, a, b, target } = op else { return None };
    let n = (b.area == Area::Constant).then(|| constants[b.index()].as_small())??;

    let below = |when, bound| Fused::JumpBelow { test, when, a, b, target, bound };
    let equal = |when, bound| Fused::JumpEqual { test, when, a, b, target, bound };
    Some(match test.relation {
        Relation::Less => below(test.when, n),
        Relation::GreaterEqual => below(!test.when, n),
        Relation::LessEqual => below(test.when, n.checked_add(1)?),
        Relation::Greater => below(!test.when, n.checked_add(1)?),
        Relation::Equal => equal(test.when, n),
        Relation::NotEqual => equal(!test.when, n),
        Relation::In | Relation::NotIn => return None,
    })
}
