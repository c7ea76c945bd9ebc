//! Merging a superinstruction with those before it.

use super::Fuser;
use crate::runtime::code::{Address, Register};
use crate::runtime::fused::{Destination, Fused, Slot};

/// How far back a load is looked for. It also bounds the work that is done again.
const REACH: usize = 12;

impl Fuser<'_> {
    /// Adds a superinstruction for the instruction at `origin`.
    pub(super) fn push(&mut self, mut op: Fused, mut origin: Address) {
        for source in op.sources().into_iter().flatten().rev() {
            if source.is_spent
                && let Some((from, earlier)) = self.remove_load(source.index() as Register)
            {
                *source = from;
                origin = origin.min(earlier);
            }
        }

        if self.merge_with_last(op, origin).is_none() {
            self.program.fused.code.push(op);
            self.program.fused.origins.push(origin);
        }
    }

    /// Removes the plain load that filled a temporary, if its reader can as well do that later.
    /// Gives what it read, and its origin.
    pub(super) fn remove_load(&mut self, temporary: Register) -> Option<(Slot, Address)> {
        let fused = &mut self.program.fused;
        let mut nearest_first = (self.barrier..fused.code.len()).rev().take(REACH);
        let at = nearest_first.find(|&at| !works_above(fused.code[at], temporary))?;

        let Fused::Copy { to, from } = fused.code[at] else { return None };
        let may_change = from.is_spent || from.as_register().is_some_and(|it| it >= temporary);
        if to != Slot::register(temporary) || may_change {
            return None;
        }

        fused.code.remove(at);
        let origin = fused.origins.remove(at);
        fused.origins[at..].iter_mut().for_each(|later| *later = origin.min(*later));
        Some((from, origin))
    }

    /// Lets the last superinstruction do the work of `op` too, which uses up its result.
    fn merge_with_last(&mut self, op: Fused, origin: Address) -> Option<()> {
        let last = self.program.fused.code[self.barrier..].last_mut()?;
        let result = Slot::spent(last.destination()?.register()?);
        match (op, *last) {
            (Fused::Copy { to, from }, _) if from == result => match last.destination()? {
                Destination::Slot(slot) => *slot = to,
                Destination::Register(register) => *register = to.as_register()?,
            },
            (Fused::JumpIf { when, condition, target }, Fused::Index { collection, key, .. })
                if condition == result =>
            {
                *last = Fused::JumpIfElement { when, collection, key, target }
            }
            (Fused::JumpCompare { test, a, b, target }, Fused::Index { collection, key, .. })
                if a == result =>
            {
                *last = Fused::JumpCompareElement { test, collection, key, b, target }
            }
            (Fused::Compare { test, to, a, b }, Fused::Index { collection, key, .. })
                if a == result =>
            {
                *last = Fused::CompareElement { test, to, collection, key, b }
            }
            (
                Fused::Index { to, collection: inner, key: column },
                Fused::Index { collection, key: row, .. },
            ) if inner == result => *last = Fused::IndexTwice { to, collection, row, column },
            (Fused::Add { to, a: left, b: right }, Fused::Multiply { a, b, .. })
                if (left == result) != (right == result) =>
            {
                *last =
                    Fused::MultiplyAdd { to, a, b, c: if left == result { right } else { left } }
            }
            _ => return None,
        }

        let earlier = self.program.fused.origins.last_mut()?;
        *earlier = origin.min(*earlier);
        Some(())
    }

    /// Lets the end of a comprehension's turn start the next one. The `Next` is still needed for
    /// the jumps to it.
    pub(super) fn merge_with_next(&mut self, state: Register, body: Address) {
        let fused = &mut self.program.fused;
        let collect = |list, is_wrapped, first, second| Fused::Collect {
            list,
            is_wrapped,
            first,
            second,
            state,
            body,
        };
        let (merged, count) = match fused.code[self.barrier..] {
            [.., Fused::ShortList { to, first, second }, Fused::Push { list, from }]
                if from == Slot::spent(to) =>
            {
                (collect(list, true, first, second), 2)
            }
            [.., Fused::Push { list, from }] => (collect(list, false, from, None), 1),
            _ => return,
        };

        let at = fused.code.len() - count;
        fused.code.splice(at.., [merged]);
        fused.origins.truncate(at + 1);
    }
}

/// Whether all that it does is to fill a temporary above this one, without reading this one or
/// using up any below.
fn works_above(mut op: Fused, temporary: Register) -> bool {
    let leaves_it = |source: &mut Slot| match source.as_register() {
        Some(register) if source.is_spent => register > temporary,
        Some(register) => register != temporary,
        None => true,
    };
    op.destination().and_then(|to| to.register()).is_some_and(|to| to > temporary)
        && op.sources().into_iter().flatten().all(leaves_it)
}
