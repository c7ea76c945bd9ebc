//! Going down into nested values without overflowing the stack.

use super::faults::ValueFault;
use crate::common::stack::with_stack;
use crate::runtime::{Fault, Outcome};

/// How deep values may nest where they are compared, hashed or printed.
const MAX_DEPTH: usize = 10_000;

/// Values are seldom nested this deep, and until then no time goes into checking the stack.
pub const SHALLOW: usize = 8;

/// Goes one level into a nested value.
pub fn descend<T>(depth: usize, level: impl FnOnce(usize) -> Outcome<T>) -> Outcome<T> {
    match depth {
        0..SHALLOW => level(depth + 1),
        SHALLOW..=MAX_DEPTH => with_stack(|| level(depth + 1)),
        _ => Err(too_deep()),
    }
}

#[cold]
fn too_deep() -> Fault {
    ValueFault::TooDeep { limit: MAX_DEPTH }.into()
}
