//! Empty lists that wait to be used again.
//!
//! Scripts make and drop short lists at a great rate, and a list is two allocations. With the
//! allocator alone, those take most of the time of `[[x] for x in xs]`.

use std::rc::Rc;

/// A list with room for more elements than this is never kept.
pub const MOST_ROOM: usize = 64;

/// So many lists refused in a row mean that something large is being freed. Then all spares go too,
/// or each could keep a page of it from the system.
const MOST_REFUSALS: usize = 1 << 12;

pub struct Spares<T> {
    /// By the number of elements that they have room for.
    shelves: [Vec<Rc<T>>; MOST_ROOM + 1],
    refusals: usize,
}

/// How many lists with this room are kept. All shelves together hold under 3 MB.
fn shelf_length(room: usize) -> usize {
    if room <= 3 { 6 << 10 } else { 32 }
}

impl<T> Spares<T> {
    pub const fn new() -> Self {
        Self { shelves: [const { Vec::new() }; MOST_ROOM + 1], refusals: 0 }
    }

    #[inline(always)]
    pub fn take(&mut self, room: usize) -> Option<Rc<T>> {
        self.refusals = 0;
        self.shelves.get_mut(room)?.pop()
    }

    /// Hands the list back if its shelf is full.
    #[inline(always)]
    pub fn put(&mut self, list: Rc<T>, room: usize) -> Option<Rc<T>> {
        match self.shelves.get_mut(room) {
            Some(shelf) if shelf.len() < shelf.capacity() => shelf.push(list),
            _ => return Some(list),
        }
        None
    }

    pub fn put_on_full_shelf(&mut self, list: Rc<T>, room: usize) {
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
