//! The process's streams and signals, as the flags want them used.

use std::ffi::OsString;
use std::sync::Arc;

use super::Status;
use super::cluster::Crew;
use super::flags::Flags;
use super::interrupts::Interrupts;
use super::screen::Screen;
use crate::host::SystemHost;
use crate::session::{Error, Medium, Output, OutputError, Session, Settings};

pub struct Terminal {
    pub flags: Flags,
    pub interrupts: Interrupts,
    pub screen: Arc<Screen>,
    /// All sessions share it.
    pub crew: Option<Crew>,
}

impl Terminal {
    pub fn new(flags: Flags) -> Self {
        let screen = Arc::new(Screen::new(&flags));
        Self { screen, flags, interrupts: Interrupts::default(), crew: None }
    }

    /// A session whose output, errors included, goes to the screen.
    pub fn session(&self, arguments: &[OsString]) -> Session {
        let screen = self.screen.clone();
        self.session_for(arguments, move |output| screen.render(output))
    }

    pub fn session_for(
        &self,
        arguments: &[OsString],
        front_end: impl Fn(Output) -> Result<(), OutputError> + Send + Sync + 'static,
    ) -> Session {
        let host = SystemHost::with_interrupt(self.interrupts.flag());
        Session::with_host(Arc::new(host), self.settings(arguments), front_end)
    }

    pub fn settings(&self, arguments: &[OsString]) -> Settings {
        Settings {
            timeout: self.flags.timeout,
            memory: self.flags.memory,
            threads: self.flags.threads.map(usize::from),
            seed: self.flags.seed as u64,
            allowed: self.flags.allow.clone(),
            arguments: arguments.iter().map(|word| word.to_string_lossy().into_owned()).collect(),
            medium: Medium::Terminal,
            keeps_puzzles: false,
        }
    }

    /// Gives the session the workers of `--workers` and the file of `--store`, if there are any.
    pub fn equip(&self, session: &mut Session) -> Result<(), Error> {
        if let Some(crew) = &self.crew {
            session.set_cluster(crew.workers.clone(), crew.tracer.clone());
        }
        self.flags.store.as_ref().map_or(Ok(()), |path| session.open_store(path))
    }

    /// Shows an error of no session: a name that does not exist, or a path that cannot be read.
    pub fn refuse(&self, error: Error) -> Status {
        self.report(error).max(Status::Usage)
    }

    /// Prints a result to standard output.
    pub fn print(&self, text: String) -> Status {
        self.settle(self.screen.render(Output::Text(text)))
    }

    /// Shows any error of writing to standard output.
    pub fn settle(&self, written: Result<(), impl Into<OutputError>>) -> Status {
        match written {
            Ok(()) => Status::Success,
            Err(error) => self.report(Error::bare(error.into().into_fault())),
        }
    }

    fn report(&self, error: Error) -> Status {
        let status = Status::of(&error);
        self.screen.render(Output::Error(error)).ok();
        status
    }
}
