//! The REPL: reads entries, and runs each as code or as a command.

mod completion;
mod editor;
mod entry;
mod highlight;
mod input;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;

use super::Status;
use super::play::Dialogue;
use super::screen::{Screen, note};
use super::terminal::Terminal;
use crate::session::{Error, FaultKind, Script, Session, help};
use entry::{COMMANDS, Command, misuse, split_command};
use input::Input;

struct Repl {
    session: Session,
    screen: Arc<Screen>,
    entries: usize,
    /// What is being played.
    play: Option<Dialogue>,
}

pub fn run(terminal: &Terminal) -> Status {
    let screen = terminal.screen.clone();
    let mut repl = Repl { session: terminal.session(&[]), screen, entries: 0, play: None };
    if let Err(error) = terminal.equip(&mut repl.session) {
        return Status::of_usage(&error);
    }

    let input = Rc::new(RefCell::new(Input::open(terminal)));
    let shared = input.clone();
    repl.session.set_source(Box::new(move |prompt, stop| shared.borrow_mut().ask(prompt, stop)));
    if io::stdin().is_terminal() && !terminal.flags.quiet {
        let version = env!("CARGO_PKG_VERSION");
        note(&format!("puz {version}. Try solve(board(8)), or :help. Ctrl-D leaves."));
    }

    terminal.interrupts.catch();
    while let Some(entry) = repl.read(&input) {
        terminal.interrupts.clear();
        let is_over = match repl.enter(entry.trim()) {
            Ok(flow) => flow.is_break(),
            Err(error) => error.fault_kind() == FaultKind::OutputClosed,
        };
        if is_over {
            break;
        }
        terminal.interrupts.clear();
    }

    repl.session.abandon();
    Status::Success
}

impl Repl {
    fn read(&mut self, input: &RefCell<Input>) -> Option<String> {
        let mut input = input.borrow_mut();
        if self.play.is_some() {
            // Ctrl-D ends only the play.
            return Some(input.next_move().unwrap_or_else(|| ":quit".to_owned()));
        }
        input.next_entry(|| self.session.variables().into_iter().map(|(name, _)| name).collect())
    }

    fn enter(&mut self, entry: &str) -> Result<ControlFlow<()>, Error> {
        if let Some(play) = self.play.take() {
            return self.take_turn(play, Some(entry)).map(ControlFlow::Continue);
        }

        let (command, argument) = split_command(entry);
        let path = Path::new(argument.trim_matches(['"', '\'']));
        match (command, argument.is_empty()) {
            ("", true) => {}
            ("", false) => self.evaluate(argument)?,
            (":quit" | ":q" | ":exit", true) => return Ok(ControlFlow::Break(())),
            (":help", true) => self.session.say(command_help())?,
            (":help", false) => match help::lookup(argument.trim_matches('"')) {
                Ok(text) => self.session.say(text)?,
                Err(fault) => return Err(self.session.fail(fault)),
            },
            (":vars", true) => {
                for (name, value) in self.session.variables() {
                    self.session.say(format!("{name} = {value}"))?;
                }
            }
            (":reset", true) => self.session.reset(),
            (":load", false) => drop(self.session.run_file(path)?),
            (":save", false) => self.session.save_entries(path)?,
            (":play", false) => {
                let script = Script::typed(&self.next_name(), argument);
                let play = self.session.play_script(script)?;
                self.take_turn(Dialogue::new(play, self.screen.clone()), None)?;
            }
            (":time", false) => {
                let started = Instant::now();
                self.evaluate(argument)?;
                self.session.say(format!("{:.3} s", started.elapsed().as_secs_f64()))?;
            }
            _ => return Err(self.session.fail(misuse(command))),
        }
        Ok(ControlFlow::Continue(()))
    }

    /// After an error the play goes on.
    fn take_turn(&mut self, mut dialogue: Dialogue, typed: Option<&str>) -> Result<(), Error> {
        let flow = dialogue.take_turn(&mut self.session, typed);
        match flow {
            Ok(ControlFlow::Break(())) => dialogue.play.finish(&mut self.session),
            _ => self.play = Some(dialogue),
        }
        flow.map(drop)
    }

    fn evaluate(&mut self, code: &str) -> Result<(), Error> {
        let name = self.next_name();
        self.session.enter(&name, code).map(drop)
    }

    /// What errors call the next piece of code.
    fn next_name(&mut self) -> String {
        self.entries += 1;
        format!("entry {}", self.entries)
    }
}

fn command_help() -> String {
    let line = |Command { name, argument, effect }: &Command| {
        format!("{:17}{effect}", format!("{name} {argument}"))
    };
    let commands = COMMANDS.iter().map(line).join("\n");
    let keys = "`_` is the last value. Tab completes, and Ctrl-C stops what is running.";
    format!("{commands}\n\n{keys}\n\n{}", help::overview())
}
