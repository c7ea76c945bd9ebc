//! `puz play`, and the dialogue that it shares with the REPL.

mod dialogue;
mod menu;

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;

use super::Status;
use super::flags::PlayArguments;
use super::screen::note;
use super::stdin::Lines;
use super::terminal::Terminal;
use super::watchdog::Watchdog;
use crate::session::{Error, FaultKind, Play, Script, Session};
pub use dialogue::{Dialogue, PROMPT};

pub fn run(terminal: &Terminal, arguments: &PlayArguments) -> Status {
    let mut session = terminal.session(arguments.for_script());
    let lines = Rc::new(RefCell::new(Lines::default()));
    let shared = lines.clone();
    session.set_source(Box::new(move |prompt, stop| shared.borrow_mut().ask(prompt, stop)));

    let status = match begin(terminal, &mut session, arguments) {
        Ok(mut play) => {
            play.set_level(arguments.level.into());
            converse(terminal, &mut session, Dialogue::new(play, terminal.screen.clone()), &lines)
        }
        Err(status) => status,
    };
    session.abandon();
    status
}

fn begin(
    terminal: &Terminal,
    session: &mut Session,
    arguments: &PlayArguments,
) -> Result<Play, Status> {
    let unusable = |error: Error| Status::of_usage(&error);
    let script = match &arguments.code {
        Some(code) => Script::typed("code", code),
        None => session.read(Path::new(&arguments.words[0])).map_err(unusable)?,
    };
    terminal.equip(session).map_err(unusable)?;

    terminal.interrupts.catch();
    let _watchdog = terminal.flags.timeout.and_then(Watchdog::start);
    session.play_script(script).map_err(|error| Status::of(&error))
}

/// A wrong move is told and the play goes on. So it does after an error in a function of the
/// script, unless that leaves nothing to begin with.
fn converse(
    terminal: &Terminal,
    session: &mut Session,
    mut dialogue: Dialogue,
    lines: &RefCell<Lines>,
) -> Status {
    let is_typed = io::stdin().is_terminal();
    let is_interrupted = || terminal.interrupts.is_pending();
    let mut typed: Option<String> = None;
    loop {
        match dialogue.take_turn(session, typed.as_deref().map(str::trim)) {
            Ok(ControlFlow::Break(())) => return Status::Success,
            Err(error) if typed.is_none() || is_final(&error) => return Status::of(&error),
            _ => {}
        }

        if is_typed {
            write!(io::stderr(), "{PROMPT}").ok();
        }
        typed = lines.borrow_mut().next(&is_interrupted).map(|line| line.text);
        if typed.is_none() {
            if is_typed {
                note("");
            }
            return if is_interrupted() { Status::Interrupted } else { Status::Success };
        }
    }
}

fn is_final(error: &Error) -> bool {
    !error.fault_kind().is_catchable() || error.fault_kind() == FaultKind::Io
}
