//! The command line and the REPL.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "a native front end has the terminal and the process to itself"
)]

mod cluster;
mod commands;
mod examples;
mod faults;
mod flags;
mod formatting;
mod interrupts;
mod play;
mod progress;
mod repl;
mod screen;
mod scripts;
mod stdin;
mod terminal;
mod testing;
mod watchdog;

use std::process::ExitCode;

use crate::session::{Error, FaultKind};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    ScriptError = 1,
    /// Wrong usage, or a script that cannot be read.
    Usage = 2,
    Limit = 3,
    Interrupted = 130,
}

impl Status {
    fn of(error: &Error) -> Self {
        match error.fault_kind() {
            FaultKind::OutputClosed => Self::Success,
            FaultKind::Timeout | FaultKind::Deadline | FaultKind::Limit => Self::Limit,
            FaultKind::Interrupted => Self::Interrupted,
            _ => Self::ScriptError,
        }
    }

    /// For a script or a store that cannot be read.
    fn of_usage(error: &Error) -> Self {
        Self::of(error).max(Self::Usage)
    }
}

/// The `puz` command.
pub fn main() -> ExitCode {
    let (flags, task) = flags::parse();
    let mut terminal = terminal::Terminal::new(flags);
    if task.runs_code() {
        match cluster::Crew::of(&terminal.flags) {
            Ok(crew) => terminal.crew = crew,
            Err(fault) => return ExitCode::from(terminal.refuse(Error::bare(fault)) as u8),
        }
    }
    ExitCode::from(commands::run(&terminal, task) as u8)
}
