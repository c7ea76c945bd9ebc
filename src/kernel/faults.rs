//! What can go wrong with installing or starting the kernel.

use std::io;
use std::path::PathBuf;

use crate::session::{Cause, Wording};

#[derive(Debug)]
pub enum KernelFault {
    UnreadConnection { path: PathBuf, error: io::Error },
    UnknownScheme { scheme: String },
    Unbound { endpoint: String, error: zeromq::ZmqError },
    NotStarted(io::Error),
    NoDataFolder,
    NotInstalled { path: PathBuf, error: io::Error },
}

impl Cause for KernelFault {
    fn wording(&self) -> Wording {
        match self {
            Self::UnreadConnection { path, error } => {
                Wording::io(format!("cannot read the connection file {}: {error}", path.display()))
            }
            Self::UnknownScheme { scheme } => {
                Wording::value(format!("messages cannot be signed with `{scheme}`"))
                    .hint("the kernel knows `hmac-sha256`")
            }
            Self::Unbound { endpoint, error } => {
                Wording::io(format!("cannot listen at {endpoint}: {error}"))
            }
            Self::NotStarted(error) => Wording::io(format!("cannot start the kernel: {error}")),
            Self::NoDataFolder => Wording::io("there is no home folder to install the kernel in")
                .hint("set JUPYTER_DATA_DIR, or give `--prefix`"),
            Self::NotInstalled { path, error } => {
                Wording::io(format!("cannot write {}: {error}", path.display()))
            }
        }
    }
}
