//! What a session has to show. A front end decides how it looks.

mod error;
mod forms;
mod picture;
mod report;
mod table;

use std::io::{self, ErrorKind};

pub use error::Error;
pub(crate) use forms::{Forms, Page};
pub use picture::{Film, Picture};
pub use table::{Cell, Table};

use crate::budget::{Report, Stop};
use crate::runtime::{Cause, Fault, FaultKind, Wording};

/// One thing to show, in the order in which the code made them.
#[derive(Debug)]
#[non_exhaustive]
pub enum Output {
    /// One or more lines, without the last line end. It is the script's own text: a page must
    /// escape it.
    Text(String),
    Picture(Picture),
    Table(Table),
    /// How a solver is doing, every few milliseconds and from any of its threads. `None` follows
    /// when it has ended.
    Progress(Option<Report>),
    Warning(String),
    /// Every error that the session returns is emitted first.
    Error(Error),
}

/// Why an [`Output`] was not shown. It stops the code that printed a text, a picture or a table.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.wording().message)]
pub struct OutputError(Unshown);

#[derive(Debug)]
enum Unshown {
    Unwritten(io::Error),
    /// Drawing it ran past a limit.
    Stopped(Stop),
}

impl Cause for Unshown {
    fn wording(&self) -> Wording {
        match self {
            Self::Unwritten(error) if error.kind() == ErrorKind::BrokenPipe => {
                Wording::new(FaultKind::OutputClosed, "the output was closed")
            }
            Self::Unwritten(error) => Wording::io(format!("cannot write the output: {error}")),
            Self::Stopped(stop) => stop.wording(),
        }
    }
}

impl OutputError {
    fn stopped(stop: Stop) -> Self {
        Self(Unshown::Stopped(stop))
    }

    pub(crate) fn into_fault(self) -> Fault {
        match self.0 {
            Unshown::Stopped(stop) => stop.into(),
            unwritten => unwritten.into(),
        }
    }
}

impl From<io::Error> for OutputError {
    fn from(error: io::Error) -> Self {
        Self(Unshown::Unwritten(error))
    }
}
