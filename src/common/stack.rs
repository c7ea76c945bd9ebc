//! More stack for recursions whose depth the input controls.

#![allow(clippy::disallowed_methods, reason = "this is the one place that grows the stack")]

/// What one level of a recursion may use before it asks again.
const LEVEL: usize = 256 << 10;

/// The size of each further piece of stack.
const PIECE: usize = 8 << 20;

/// What the parser, the compiler and the tree's destructor need for the deepest code allowed.
const NESTED_CODE: usize = 16 << 20;

/// In WebAssembly the engine's own stack runs out first, and nothing can add to that.
const CAN_GROW: bool = !cfg!(target_family = "wasm");

/// Runs one level of a recursion, on more stack if need be.
#[inline]
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    if CAN_GROW { stacker::maybe_grow(LEVEL, PIECE, level) } else { level() }
}

/// Runs work that recurses through a syntax tree without asking at each level.
pub fn with_stack_for_code<T>(work: impl FnOnce() -> T) -> T {
    if CAN_GROW { stacker::maybe_grow(NESTED_CODE, 2 * NESTED_CODE, work) } else { work() }
}
