//! Short cuts for games with heaps, whose states are a number or a list of numbers.
//!
//! A table of nimbers meets the same few thousand heaps in millions of options. To encode and hash
//! them each time, and to have `split` wrap each in a list, would take most of its time.

use smallvec::SmallVec;

use crate::engines::games::{Id, entry};
use crate::library::prelude::*;

/// Heaps of this size or more go the way of any other state.
const MOST_COUNTERS: i64 = 1 << 17;

/// What is known of one game's heaps, by their size.
#[derive(Default)]
pub struct Heaps {
    /// The parts whose states are `n`, and `[n]`.
    parts: [Vec<Option<Id>>; 2],
    /// The parts that `split` makes of `[n]`.
    splits: Vec<Option<SmallVec<[Id; 2]>>>,
}

impl Heaps {
    #[inline(always)]
    pub fn part(&self, state: &Value) -> Option<Id> {
        let (form, size) = as_heap(state)?;
        *self.parts[form].get(size)?
    }

    /// It does nothing unless the state is one heap.
    pub fn keep_part(&mut self, state: &Value, part: Id) {
        if let Some((form, size)) = as_heap(state) {
            *entry(&mut self.parts[form], size as Id) = Some(part);
        }
    }

    #[inline(always)]
    pub fn split(&self, size: usize) -> Option<&[Id]> {
        self.splits.get(size)?.as_deref()
    }

    pub fn keep_split(&mut self, size: usize, parts: &[Id]) {
        *entry(&mut self.splits, size as Id) = Some(parts.into());
    }
}

/// `None` unless the state is a list of heaps.
#[inline(always)]
pub fn sizes(state: &Value) -> Option<impl Iterator<Item = usize>> {
    let Value::List(items) = state else { return None };
    items.iter().all(|item| size(item).is_some()).then(|| items.iter().filter_map(size))
}

#[inline(always)]
fn size(value: &Value) -> Option<usize> {
    match value {
        &Value::Int(size @ 0..MOST_COUNTERS) => Some(size as usize),
        _ => None,
    }
}

/// Which of the two forms of a heap a state has, and its size.
#[inline(always)]
fn as_heap(state: &Value) -> Option<(usize, usize)> {
    match state {
        Value::List(items) if let [only] = &items[..] => Some((1, size(only)?)),
        _ => Some((0, size(state)?)),
    }
}
