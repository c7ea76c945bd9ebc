//! Tree to resolved code to values.
//!
//! `resolve` binds every name to a slot, `compile` turns the tree into register
//! code, `fuse` adds superinstructions for its common cases, and `machine` runs both.
//!
//! `values`, `program` and `machine` form a cycle, because their types do. The machine and its
//! program hold values, and a value may be a builtin, which takes the machine so that it can call
//! back into the script.

pub mod builtins;
mod code;
mod compile;
mod define;
mod divisor;
mod fault;
mod frame;
mod fuse;
mod fused;
mod intrinsics;
mod machine;
mod module;
mod program;
mod resolve;
pub mod values;

pub use compile::{check, compile};
pub use fault::{Cause, Fault, FaultKind, Outcome, Wording};
pub use machine::Machine;
pub use module::{Imports, Module};
pub use program::Program;
pub use resolve::{Content, Mention, MentionKind, Namespace, Referent};
pub use values::Value;
