//! What can go wrong in the command line and the REPL themselves.

use std::path::PathBuf;

use crate::session::{Cause, Wording};

#[derive(Debug)]
pub enum ShellFault {
    NoSuchExample { name: String, known: Vec<&'static str> },
    UnreadFolder { path: PathBuf, error: walkdir::Error },
    NoScripts { path: PathBuf },
    NoSuchCommand { name: String, known: Vec<&'static str> },
    NeedlessArgument { command: &'static str },
    MissingArgument { command: &'static str, argument: &'static str },
    StoreOfWorker,
    PassInPuzzle,
    NoSuchMove { number: String, moves: usize },
}

impl Cause for ShellFault {
    fn wording(&self) -> Wording {
        match self {
            Self::NoSuchExample { name, known } => {
                Wording::value(format!("there is no example `{name}`"))
                    .hint("`puz examples` lists them")
                    .suggest(name.trim_end_matches(".puz"), known.iter().copied(), '`')
            }
            Self::UnreadFolder { path, error } => {
                Wording::io(format!("cannot read {}: {error}", path.display()))
            }
            Self::NoScripts { path } => {
                Wording::io(format!("there is no .puz file below {}", path.display()))
            }
            Self::NoSuchCommand { name, known } => {
                let wording = Wording::value(format!("there is no command `{name}`"));
                wording.suggest(name, known.iter().copied(), '`')
            }
            Self::NeedlessArgument { command } => {
                Wording::value(format!("`{command}` takes nothing after it"))
            }
            Self::MissingArgument { command, argument } => {
                Wording::value(format!("write `{command} {argument}`"))
            }
            Self::StoreOfWorker => Wording::value("a worker keeps no store")
                .hint("give `--store` to the puz that runs the script"),
            Self::PassInPuzzle => {
                Wording::value("only in a game can the computer take a turn").hint("try `hint`")
            }
            Self::NoSuchMove { number, moves } => {
                Wording::value(format!("there is no move {number}: choose from 1 to {moves}"))
            }
        }
    }
}
