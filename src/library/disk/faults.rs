//! What can go wrong with a file, whatever its format.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use crate::runtime::{Cause, Wording};

/// Each `name` is the path as the user wrote it.
#[derive(Debug)]
pub enum DiskFault {
    Unread {
        name: String,
        error: io::Error,
    },
    Unwritten {
        name: String,
        error: io::Error,
    },
    /// The script may not use this path.
    Outside {
        path: PathBuf,
        real_folder: PathBuf,
    },
    NotText {
        name: String,
        kind: &'static str,
    },
    NotGzip {
        name: String,
        error: io::Error,
    },
    UnpacksTooLarge {
        name: String,
        most_mebibytes: u64,
    },
    PacksTooLarge {
        name: String,
        most_mebibytes: u64,
    },
    InContent {
        name: String,
        problem: Wording,
    },
}

impl Cause for DiskFault {
    fn wording(&self) -> Wording {
        match self {
            Self::Unread { name, error } | Self::Unwritten { name, error }
                if error.kind() == ErrorKind::IsADirectory =>
            {
                Wording::io(format!("{name} is a folder, not a file"))
            }
            Self::Unread { name, error } if error.kind() == ErrorKind::NotFound => {
                Wording::io(format!("cannot read {name}: there is no such file"))
            }
            Self::Unread { name, error } => {
                Wording::io(format!("cannot read {name}: {}", reason(error)))
            }
            Self::Unwritten { name, error } if error.kind() == ErrorKind::NotFound => {
                Wording::io(format!("cannot write {name}: its folder does not exist"))
            }
            Self::Unwritten { name, error }
                if matches!(error.kind(), ErrorKind::AlreadyExists | ErrorKind::NotADirectory) =>
            {
                Wording::io(format!("cannot write {name}: a part of its path is not a folder"))
            }
            Self::Unwritten { name, error } => {
                Wording::io(format!("cannot write {name}: {}", reason(error)))
            }
            Self::Outside { path, real_folder } => {
                let (path, folder) = (path.display(), real_folder.display());
                Wording::io(format!(
                    "{path} lies outside the working directory and the script's folder"
                ))
                .hint(format!("to let the script use it, run with `--allow {folder}`"))
            }
            Self::NotText { name, kind } => Wording::io(format!("{name} is {kind}, not text")),
            Self::NotGzip { name, error } => {
                Wording::io(format!("{name} is damaged, or is no gzip file: {error}"))
                    .hint("if it has been unpacked already, take `.gz` off its name")
            }
            Self::UnpacksTooLarge { name, most_mebibytes } => Wording::limit(format!(
                "{name} unpacks to more than the limit of {most_mebibytes} MiB"
            ))
            .hint("unpack it yourself: a plain file may be of any size"),
            Self::PacksTooLarge { name, most_mebibytes } => Wording::limit(format!(
                "{name} would unpack to more than the limit of {most_mebibytes} MiB"
            ))
            .hint("save it without `.gz`"),
            Self::InContent { name, problem } => {
                Wording { message: format!("{name}: {}", problem.message), ..problem.clone() }
            }
        }
    }
}

/// The system's own words, without the error number that Rust appends to them.
fn reason(error: &io::Error) -> String {
    let text = error.to_string().to_lowercase();
    match error.raw_os_error() {
        Some(number) => text.replace(&format!(" (os error {number})"), ""),
        None => text,
    }
}
