//! What can go wrong between the processes of a cluster.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use crate::session::{Cause, Wording};

/// The release, and a digest of the code that has to agree.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (build ", env!("PUZ_BUILD"), ")");

/// Why a connection is of no use. Each is said of its other end.
#[derive(Debug, thiserror::Error)]
pub enum Breakdown {
    #[error("it does not answer")]
    Silent,
    #[error("nothing listens there")]
    Refused,
    #[error("it has closed the connection")]
    Closed,
    #[error("it does not speak like puz")]
    Garbled,
    #[error("it has another key, or none")]
    OtherKey,
    #[error("it has a key, and this puz has none")]
    KeyWanted,
    #[error("it is puz {0}, and this is puz {VERSION}")]
    OtherVersion(String),
    #[error("{0}")]
    Other(io::Error),
}

#[derive(Debug)]
pub enum ClusterFault {
    /// Each address, with what is wrong there.
    Unusable(Vec<(String, Breakdown)>),
    UnreadKey {
        path: PathBuf,
        error: io::Error,
    },
    EmptyKey {
        path: PathBuf,
    },
    NotAKey {
        path: PathBuf,
    },
    OpenWithoutKey {
        address: String,
    },
    CannotListen {
        address: String,
        error: io::Error,
    },
    NotStarted(io::Error),
    NoThread(io::Error),
    UnwrittenTrace {
        path: PathBuf,
        error: io::Error,
    },
}

impl From<io::Error> for Breakdown {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => Self::Silent,
            ErrorKind::ConnectionRefused => Self::Refused,
            ErrorKind::UnexpectedEof
            | ErrorKind::ConnectionReset
            | ErrorKind::ConnectionAborted
            | ErrorKind::BrokenPipe => Self::Closed,
            ErrorKind::InvalidData => Self::Garbled,
            _ => Self::Other(error),
        }
    }
}

impl Breakdown {
    fn hint(&self) -> &'static str {
        match self {
            Self::OtherKey | Self::KeyWanted => "give both the same `--key-file`",
            Self::OtherVersion(_) => "install the same build of puz on every machine",
            _ => "`puz worker --listen HOST:PORT` starts a worker",
        }
    }
}

impl Cause for ClusterFault {
    fn wording(&self) -> Wording {
        const MAKING_A_KEY: &str = "`openssl rand -hex 32 > FILE` makes a key";
        match self {
            Self::Unusable(failures) => {
                let line = |(address, why): &(String, Breakdown)| {
                    format!("cannot use the worker {address}: {why}")
                };
                let lines: Vec<String> = failures.iter().map(line).collect();
                Wording::io(lines.join("; ")).hint(failures[0].1.hint())
            }
            Self::UnreadKey { path, error } => {
                Wording::io(format!("cannot read the key file {}: {error}", path.display()))
            }
            Self::EmptyKey { path } => {
                Wording::io(format!("the key file {} is empty", path.display())).hint(MAKING_A_KEY)
            }
            Self::NotAKey { path } => {
                Wording::io(format!("{} is too large for a key file", path.display()))
                    .hint(MAKING_A_KEY)
            }
            Self::OpenWithoutKey { address } => Wording::value(format!(
                "other machines could reach {address}, so a worker listens there only with `--key-file`"
            ))
            .hint(MAKING_A_KEY),
            Self::CannotListen { address, error } => {
                Wording::io(format!("cannot listen on {address}: {error}"))
            }
            Self::UnwrittenTrace { path, error } => {
                Wording::io(format!("cannot write {}: {error}", path.display()))
            }
            Self::NotStarted(error) => Wording::io(format!("cannot start a local worker: {error}")),
            Self::NoThread(error) => Wording::io(format!("cannot start a thread: {error}")),
        }
    }
}
