//! What the fast loop does with small integers and with lists. All of it is inlined.
//!
//! `None` gives way, and then nothing has changed. A value that is held across a call is in a
//! `ManuallyDrop`: else it is first written to memory, in case that call should panic.

use std::hint::cold_path;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::general;
use super::slots::Slots;
use crate::budget::Meter;
use crate::runtime::Value::{self, Int};
use crate::runtime::code::Register;
use crate::runtime::fused::{Slot, Test};
use crate::runtime::intrinsics::{Binary, Unary};
use crate::runtime::values::List;
use crate::runtime::values::number::small;
use crate::syntax::tree::Operator;

/// A negative index becomes too large for any list. Where `usize` has 64 bits, this tests nothing.
#[inline(always)]
fn place(index: i64) -> Option<usize> {
    usize::try_from(index as u64).ok()
}

#[inline(always)]
pub fn element<'a>(collection: &'a Value, key: &Value) -> Option<&'a Value> {
    let Value::List(list) = collection else { return None };
    list.get(place(key.as_small()?)?)
}

/// Variables and numbers.
impl Slots<'_> {
    #[inline(always)]
    pub fn copy(&mut self, to: &Slot, from: &Slot) -> Option<()> {
        if !to.is_register() {
            self.variable(to)?;
        }
        let value = self.fetch(from)?;
        self.get_mut(to).set(value);
        Some(())
    }

    #[inline(always)]
    pub fn ints(&self, a: &Slot, b: &Slot) -> Option<(i64, i64)> {
        Some((self.int(a)?, self.int(b)?))
    }

    #[inline(always)]
    pub fn arithmetic(
        &mut self,
        operator: Operator,
        to: &Slot,
        a: &Slot,
        b: &Slot,
        meter: &mut Meter,
    ) -> Option<()> {
        if let Some(result) = self.ints(a, b).and_then(|(a, b)| small(operator, a, b)) {
            return self.set_int(to, result);
        }
        cold_path();
        general::arithmetic(self, operator, to, a, b, meter)
    }

    #[inline(always)]
    pub fn multiply_add(
        &mut self,
        to: &Slot,
        a: &Slot,
        b: &Slot,
        c: &Slot,
        meter: &mut Meter,
    ) -> Option<()> {
        let product = self.ints(a, b).and_then(|(a, b)| small(Operator::Multiply, a, b));
        if let Some(result) = product.and_then(|product| product.checked_add(self.int(c)?)) {
            return self.set_int(to, result);
        }
        cold_path();
        general::multiply_add(self, to, [a, b, c], meter)
    }

    #[inline(always)]
    pub fn binary(
        &mut self,
        function: Binary,
        to: &Slot,
        a: &Slot,
        b: &Slot,
        meter: &mut Meter,
    ) -> Option<()> {
        if let Some(result) = self.ints(a, b).and_then(|(a, b)| function.apply(a, b)) {
            return self.set_int(to, result);
        }
        cold_path();
        match function.operator() {
            Some(operator) => general::arithmetic(self, operator, to, a, b, meter),
            None => general::bits(self, function, to, a, b, meter),
        }
    }

    #[inline(always)]
    pub fn unary(&mut self, function: Unary, to: Register, a: &Slot) -> Option<()> {
        let result = match (function, self.get(a)) {
            (Unary::Len, Value::List(list)) => Int(list.len() as i64),
            (Unary::Negate, Int(n)) => Int(n.checked_neg()?),
            (Unary::Abs, Int(n)) => Int(n.checked_abs()?),
            (_, value) => function.of_collection(value)?,
        };
        self.finish(to, result, a)
    }

    #[inline(always)]
    pub fn compare(&mut self, test: &Test, a: &Slot, b: &Slot, meter: &mut Meter) -> Option<bool> {
        match self.ints(a, b) {
            Some((a, b)) => Some(test.passes(a, b)),
            None => general::compare(self, test, a, b, meter),
        }
    }

    /// Lets go of the operand that a result came from, and stores the result.
    #[inline(always)]
    fn finish(&mut self, to: Register, result: Value, operand: &Slot) -> Option<()> {
        let result = ManuallyDrop::new(result);
        self.release(operand);
        self.register(to).set(ManuallyDrop::into_inner(result));
        Some(())
    }
}

/// Lists.
impl Slots<'_> {
    #[inline(always)]
    pub fn index(
        &mut self,
        to: Register,
        collection: &Slot,
        key: &Slot,
        meter: &mut Meter,
    ) -> Option<()> {
        match element(self.get(collection), self.get(key)) {
            Some(element) => self.finish(to, element.share(), collection),
            None => general::index(self, to, collection, &[*key], meter),
        }
    }

    #[inline(always)]
    pub fn index_twice(
        &mut self,
        to: Register,
        collection: &Slot,
        row: &Slot,
        column: &Slot,
        meter: &mut Meter,
    ) -> Option<()> {
        let inner = element(self.get(collection), self.get(row));
        match inner.and_then(|inner| element(inner, self.get(column))) {
            Some(element) => self.finish(to, element.share(), collection),
            None => general::index(self, to, collection, &[*row, *column], meter),
        }
    }

    /// An element that must be `true` or `false`.
    #[inline(always)]
    pub fn flag(&mut self, collection: &Slot, key: &Slot, meter: &mut Meter) -> Option<bool> {
        if !collection.is_spent
            && let Some(element) = element(self.get(collection), self.get(key))
        {
            return element.as_bool();
        }
        cold_path();
        general::flag(self, collection, key, meter)
    }

    #[inline(always)]
    pub fn compare_element(
        &mut self,
        test: &Test,
        collection: &Slot,
        key: &Slot,
        b: &Slot,
        meter: &mut Meter,
    ) -> Option<bool> {
        if !collection.is_spent
            && let Some(Int(a)) = element(self.get(collection), self.get(key))
            && let Int(b) = self.get(b)
        {
            return Some(test.passes(*a, *b));
        }
        cold_path();
        general::compare_element(self, test, collection, key, b, meter)
    }

    #[inline(always)]
    pub fn set_index(
        &mut self,
        collection: &Slot,
        key: &Slot,
        from: &Slot,
        meter: &mut Meter,
    ) -> Option<()> {
        if self.set_plain_element(collection, key, from).is_some() {
            return Some(());
        }
        cold_path();
        general::set_index(self, collection, key, from, meter)
    }

    /// For a value that owns nothing, and a list that is not shared.
    #[inline(always)]
    fn set_plain_element(&mut self, collection: &Slot, key: &Slot, from: &Slot) -> Option<()> {
        let at = place(self.int(key)?)?;
        let value = Some(self.get(from)).filter(|it| it.is_plain() && it.is_set())?;
        let value = ManuallyDrop::new(value.share());
        let Value::List(list) = self.get_mut(collection) else { return None };
        Rc::get_mut(list)?.get_mut(at)?.set(ManuallyDrop::into_inner(value));
        Some(())
    }

    #[inline(always)]
    pub fn short_list(&mut self, first: &Slot, second: &Option<Slot>) -> Option<Value> {
        let Some(second) = second else {
            let only = ManuallyDrop::new(self.fetch(first)?);
            return Some(List::of([only]));
        };
        if !self.get(second).is_set() {
            return None;
        }
        let first = ManuallyDrop::new(self.fetch(first)?);
        let second = ManuallyDrop::new(self.fetch(second)?);
        Some(List::of([first, second]))
    }

    #[inline(always)]
    pub fn push(&mut self, list: Register, item: Value) {
        let item = ManuallyDrop::new(item);
        let Value::List(list) = self.register(list) else {
            unreachable!("only a list that is being made is pushed to")
        };
        List::push_to(list, ManuallyDrop::into_inner(item));
    }

    #[inline(always)]
    pub fn unpack(&mut self, first: Register, count: u16, from: &Slot) -> Option<()> {
        let list = match self.get(from) {
            Value::List(list) if list.len() == usize::from(count) => list.clone(),
            _ => return None,
        };
        self.release(from);
        for (register, piece) in self.registers(first, count).iter_mut().zip(list.iter()) {
            register.set(piece.share());
        }
        List::discard(list);
        Some(())
    }
}

/// Loops.
impl Slots<'_> {
    /// The source, the counter and the element.
    #[inline(always)]
    fn loop_registers(&mut self, state: Register) -> &mut [Value; 3] {
        self.window()[usize::from(state)..].first_chunk_mut().expect("a window has room for them")
    }

    #[inline(always)]
    pub fn start_list(&mut self, state: Register, source: &Slot) -> Option<()> {
        let Value::List(_) = self.get(source) else { return None };
        let list = self.fetch(source)?;
        let [source, counter, _] = self.loop_registers(state);
        source.set(list);
        counter.set(Int(0));
        Some(())
    }

    /// Gives the first value of the counter.
    #[inline(always)]
    pub fn start_range(
        &mut self,
        state: Register,
        start: &Slot,
        end: &Slot,
        inclusive: bool,
    ) -> Option<i64> {
        let (start, end) = self.ints(start, end)?;
        let end = end.checked_add(inclusive.into())?;
        let [source, counter, _] = self.loop_registers(state);
        source.set(Int(end));
        counter.set(Int(start));
        Some(start)
    }

    #[inline(always)]
    pub fn counter(&mut self, state: Register) -> Option<i64> {
        self.loop_registers(state)[1].as_small()
    }

    /// The same turn as `next_turn` takes. It gives whether there was one.
    #[inline(always)]
    pub fn take_turn(&mut self, state: Register, counter: i64) -> bool {
        let [source, Int(stored), element] = self.loop_registers(state) else { return false };
        if let Int(end) = source {
            if counter >= *end {
                return false;
            }
            *stored = counter + 1;
            element.set(Int(counter));
        } else {
            let Value::List(list) = source else { return false };
            let Some(next) = list.get(counter as usize) else { return false };
            *stored = counter + 1;
            element.set(next.share());
        }
        true
    }
}

/// Calls.
impl Slots<'_> {
    /// Lets go of the running function and its registers.
    #[inline(always)]
    pub fn leave(&mut self, live: Register, result: Value) {
        let function = std::mem::replace(self.register(0), result);
        match function.into_closure() {
            Ok(closure) => drop(closure),
            Err(other) => other.discard(),
        }
        self.clear(1, live);
    }
}
