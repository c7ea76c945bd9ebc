//! Empty lists that wait to be used again.
//!
//! Scripts make and drop short lists at a great rate, and a list is two allocations. With the
//! allocator alone, those take most of the time of `[[x] for x in xs]`.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::nesting::SHALLOW;
use super::{List, Value};
use crate::common::stack::with_stack;

/// A list with room for more elements than this is never kept.
pub const MOST_ROOM: usize = 64;

/// So many lists refused in a row mean that something large is being freed. Then all spares go too,
/// or each could keep a page of it from the system.
const MOST_REFUSALS: usize = 1 << 12;

struct Spares {
    /// By the number of elements that they have room for.
    shelves: [Vec<Rc<List>>; MOST_ROOM + 1],
    refusals: usize,
}

thread_local! {
    static SPARES: RefCell<Spares> = const {
        RefCell::new(Spares { shelves: [const { Vec::new() }; MOST_ROOM + 1], refusals: 0 })
    };
}

/// How many lists with this room are kept. All shelves together hold under 4 MB.
fn shelf_length(room: usize) -> usize {
    if room <= 3 { 6 << 10 } else { 32 }
}

/// An empty list with just this room, which nothing shares.
#[inline(always)]
pub fn take(room: usize) -> Option<Rc<List>> {
    with_spares(|spares| {
        spares.refusals = 0;
        spares.shelves.get_mut(room)?.pop()
    })?
}

/// Empties a list that nothing shares, and keeps it if there is space.
#[inline(never)]
pub fn shelve(list: Rc<List>) {
    let mut list = Some(list);
    with_spares(|spares| list.take().map(|list| spares.shelve(list, 0)));
    if let Some(list) = list {
        drop_deep(Value::List(list));
    }
}

/// Drops the elements, and keeps the lists among them.
pub fn empty(items: &mut Vec<Value>) {
    if !are_plain(items) && with_spares(|spares| spares.release(items, 0)).is_none() {
        with_stack(|| items.clear());
    }
    forget_all(items);
}

/// `None` while they are in use further up the stack, or the thread ends.
#[inline(always)]
fn with_spares<T>(work: impl FnOnce(&mut Spares) -> T) -> Option<T> {
    SPARES.try_with(|spares| Some(work(&mut *spares.try_borrow_mut().ok()?))).ok()?
}

impl Spares {
    /// The list lies `depth` levels inside another.
    #[inline(always)]
    fn shelve(&mut self, list: Rc<List>, depth: usize) {
        let mut list = ManuallyDrop::new(list);
        let Some(items) = Rc::get_mut(&mut list) else {
            return drop(ManuallyDrop::into_inner(list));
        };
        if !are_plain(items) {
            self.release(items, depth);
        }
        forget_all(items);

        let room = items.capacity();
        let list = ManuallyDrop::into_inner(list);
        match self.shelves.get_mut(room) {
            Some(shelf) if shelf.len() < shelf.capacity() => shelf.push(list),
            _ => self.put_on_full_shelf(list, room),
        }
    }

    /// Lets go of all that the elements own.
    #[inline(never)]
    fn release(&mut self, items: &mut [Value], depth: usize) {
        if depth >= SHALLOW {
            return self.release_deep(items);
        }
        for item in items.iter_mut().filter(|item| !item.is_plain()) {
            match std::mem::take(item).into_list() {
                Ok(list) => self.shelve(list, depth + 1),
                Err(other) => drop_deep(other),
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn release_deep(&mut self, items: &mut [Value]) {
        with_stack(|| self.release(items, 0));
    }

    #[cold]
    #[inline(never)]
    fn put_on_full_shelf(&mut self, list: Rc<List>, room: usize) {
        if self.refusals >= MOST_REFUSALS {
            return;
        }
        if let Some(shelf) = self.shelves.get_mut(room)
            && shelf.len() < shelf_length(room)
        {
            shelf.reserve_exact(shelf.len().max(8).min(shelf_length(room) - shelf.len()));
            return shelf.push(list);
        }

        self.refusals += 1;
        if self.refusals == MOST_REFUSALS {
            self.shelves.fill_with(Vec::new);
        }
    }
}

#[inline(always)]
fn are_plain(items: &[Value]) -> bool {
    items.iter().all(Value::is_plain)
}

/// For elements that own nothing. It comes down to setting the length.
#[inline(always)]
fn forget_all(items: &mut Vec<Value>) {
    while let Some(plain) = items.pop() {
        std::mem::forget(plain);
    }
}

#[inline(never)]
fn drop_deep(value: Value) {
    match value {
        Value::Text(text) => drop(text),
        other => with_stack(|| drop(other)),
    }
}

#[test]
fn freeing_something_large_leaves_no_spares() {
    let count = || with_spares(|spares| spares.shelves.iter().map(Vec::len).sum::<usize>());
    let pairs = |length: usize| (0..length).map(|n| vec![n, n]).collect::<Value>();

    drop(pairs(100));
    assert_eq!(count(), Some(100));
    assert!(take(2).is_some_and(|list| list.is_empty() && list.capacity() == 2));

    drop(pairs(20_000));
    assert_eq!(count(), Some(0));
}
