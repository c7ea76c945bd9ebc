//! How a builtin is declared: once, as a typed Rust function with its prose and example.
//!
//! Argument checks, help, completion and the reference all derive from that
//! declaration. The type of each parameter says how it is passed: `T` is
//! required, `Option<T>` optional, [`Rest`] takes the remaining arguments, and
//! a struct from [`options!`] takes the named ones.

mod convert;
mod faults;
mod macros;
mod parameters;

pub use convert::{Count, FromValue, Function, Items, Length, Seconds, Str, choose};
pub(crate) use macros::{builtins, choices, options};
pub use parameters::{Parameters, Rest};

pub use super::values::{Arguments, Builtin, Parameter, Role, check_names};

/// An identifier without the `r#` that a Rust keyword needs.
pub const fn script_name(identifier: &'static str) -> &'static str {
    match identifier.as_bytes() {
        [b'r', b'#', ..] => identifier.split_at(2).1,
        _ => identifier,
    }
}
