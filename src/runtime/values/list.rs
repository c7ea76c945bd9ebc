//! Lists.

use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use super::Value;
use super::amount::amount_text;
use super::spares::{self, MOST_ROOM};
use crate::budget::Meter;
use crate::runtime::Outcome;

#[derive(Default)]
pub struct List(Vec<Value>);

impl List {
    /// Work on so many elements needs no look at the budget.
    pub const SHORT: usize = 1 << 10;

    pub fn new(items: Vec<Value>) -> Self {
        Self(items)
    }

    /// An empty list that nothing shares.
    #[inline(always)]
    pub fn with_room(room: usize) -> Rc<Self> {
        spares::take(room).unwrap_or_else(|| Self::allocate(room))
    }

    #[cold]
    #[inline(never)]
    fn allocate(room: usize) -> Rc<Self> {
        Rc::new(Self(Vec::with_capacity(room)))
    }

    #[inline(always)]
    fn filled(room: usize, fill: impl FnOnce(&mut Vec<Value>)) -> Rc<Self> {
        let mut list = Self::with_room(room);
        fill(Rc::get_mut(&mut list).expect("nothing shares a new list"));
        list
    }

    #[inline(always)]
    pub(in crate::runtime) fn of<const N: usize>(values: [ManuallyDrop<Value>; N]) -> Value {
        let mut list = ManuallyDrop::new(Self::with_room(N));
        let items = &mut Rc::get_mut(&mut list).expect("nothing shares a new list").0;
        assert!(items.is_empty() && items.capacity() >= N);
        for value in values {
            items.push(ManuallyDrop::into_inner(value));
        }
        Value::List(ManuallyDrop::into_inner(list))
    }

    /// A list of these values, which it takes.
    pub fn gather(values: &mut [Value]) -> Value {
        let taken = values.iter_mut().map(std::mem::take);
        Value::List(Self::filled(taken.len(), |items| items.extend(taken)))
    }

    /// Like `Rc::make_mut`, with a spare list for the copy.
    #[inline(always)]
    pub fn own(list: &mut Rc<Self>) -> &mut Self {
        Self::own_with_room(list, 0)
    }

    /// The same, with room for `more` elements.
    #[inline(always)]
    fn own_with_room(list: &mut Rc<Self>, more: usize) -> &mut Self {
        if Rc::strong_count(list) > 1 || list.capacity() - list.len() < more {
            Self::relocate(list, more);
        }
        Rc::get_mut(list).expect("a list has no weak references")
    }

    #[inline(never)]
    fn relocate(list: &mut Rc<Self>, more: usize) {
        let needed = list.len() + more;
        let moved = match Rc::get_mut(list) {
            None => Self::filled(needed, |items| items.extend(list.iter().map(Value::share))),
            Some(own) if needed > MOST_ROOM => return own.0.reserve(more),
            Some(own) => Self::filled(needed.next_power_of_two(), |items| items.append(own)),
        };
        Self::discard(std::mem::replace(list, moved));
    }

    #[inline(always)]
    pub fn push_to(list: &mut Rc<Self>, item: Value) {
        match Rc::get_mut(list) {
            Some(own) if own.len() < own.capacity() => own.push(item),
            _ => Self::push_to_full(list, item),
        }
    }

    #[cold]
    #[inline(never)]
    fn push_to_full(list: &mut Rc<Self>, item: Value) {
        /// The room that an empty list gets with its first item.
        const FIRST_ROOM: usize = 4;
        let more = if list.is_empty() { FIRST_ROOM } else { 1 };
        Self::own_with_room(list, more).push(item);
    }

    #[inline]
    pub fn append_to(list: &mut Rc<Self>, tail: &[Value]) {
        Self::own_with_room(list, tail.len()).extend(tail.iter().map(Value::share));
    }

    /// Like `drop`, but the list is kept to be used again.
    #[inline(always)]
    pub fn discard(list: Rc<Self>) {
        if Rc::strong_count(&list) == 1 {
            spares::shelve(list);
        }
    }

    /// The elements, copied only if the list is shared.
    pub fn into_items(self: Rc<Self>) -> Vec<Value> {
        std::mem::take(&mut Rc::unwrap_or_clone(self).0)
    }

    /// Asks the budget before a list of this many elements is made.
    pub fn reserve(length: f64, meter: &Meter) -> Outcome<()> {
        Self::reserve_sized(length, size_of::<Value>(), meter)
    }

    /// The same for elements that are made along with the list, and take so many bytes each.
    pub fn reserve_sized(length: f64, element_bytes: usize, meter: &Meter) -> Outcome<()> {
        let bytes = length * element_bytes as f64;
        let what = || format!("a list of {} elements", amount_text(length));
        Ok(meter.budget().reserve(bytes, what)?)
    }

    /// What a list of this length takes as an element of another. Its bookkeeping weighs about five
    /// values.
    pub fn bytes_as_element(length: usize) -> usize {
        (length + 5) * size_of::<Value>()
    }
}

impl Clone for List {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(Value::share).collect())
    }
}

impl Deref for List {
    type Target = Vec<Value>;

    fn deref(&self) -> &Vec<Value> {
        &self.0
    }
}

impl DerefMut for List {
    fn deref_mut(&mut self) -> &mut Vec<Value> {
        &mut self.0
    }
}

impl Drop for List {
    fn drop(&mut self) {
        spares::empty(&mut self.0);
    }
}
