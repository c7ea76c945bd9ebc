//! The record of a call in progress.

use super::code::Address;

/// How a call returns.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Where the caller goes on. For a [`Caller::Script`], the address of a superinstruction.
    pub pc: Address,
    /// How many registers further down those of the caller start.
    pub distance: u32,
    pub caller: Caller,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Caller {
    Script,
    /// A script, through a wrapper whose work is the last of `after_calls`.
    Wrapper,
    /// Rust code, which waits for `run` to return.
    Native,
}
