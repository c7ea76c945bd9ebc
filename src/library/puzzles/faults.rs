//! What can go wrong with the shared verbs, whatever the kind of puzzle.

use std::fmt::{Debug, Display};
use std::rc::Rc;

use dashu_int::UBig;

use super::role::Role;
use super::words::counted;
use crate::library::prelude::*;

/// The advice wherever `none` stands in place of a solution.
pub const NO_SOLUTION_HINT: &str = "`solve` gives `none` when there is no solution";

/// A part of a fault that its own type puts into words, such as what an engine found wrong.
pub trait Problem: Display + Debug + 'static {}

impl<T: Display + Debug + 'static> Problem for T {}

/// A `subject` is the mention of a value.
#[derive(Debug)]
pub enum PuzzleFault {
    Unsupported {
        verb: &'static str,
        subject: String,
        role: Role,
    },
    /// The named arguments do not suit this kind of puzzle.
    WrongOptions {
        fault: Wording,
        subject: String,
    },
    MoveOrMoves,
    PastEndOfPlan {
        length: UBig,
    },
    /// `most` is a power of ten.
    TooLongToCheck {
        most: u64,
    },
    /// The map is no saved puzzle of this kind.
    Unopened {
        kind: &'static str,
        fault: Wording,
    },
    NewerVersion {
        version: String,
    },
    MixedEndings,
    MisereNimber,
    /// A file in a topic's own format is wrong on this line, counted from 1.
    MalformedFile {
        line: usize,
        problem: Rc<dyn Problem>,
    },
}

impl Cause for PuzzleFault {
    fn wording(&self) -> Wording {
        match self {
            Self::Unsupported { verb, subject, role } => {
                Wording::value(format!("`{verb}` does not work on {subject}"))
                    .hint(what_works(verb, *role))
            }
            Self::WrongOptions { fault, subject } => {
                Wording { message: format!("{} for {subject}", fault.message), ..fault.clone() }
            }
            Self::MoveOrMoves => Wording::value("`play` needs either one move or `moves: [...]`"),
            Self::PastEndOfPlan { length } => {
                Wording::value(format!("the plan has only {}", counted(length.clone(), "move")))
            }
            Self::TooLongToCheck { most } => Wording::limit(format!(
                "a plan of more than 10^{} moves is too long to check",
                most.ilog10()
            )),
            Self::Unopened { kind, fault } => {
                let message = format!("`{kind}` cannot open this map: {}", fault.message);
                Wording { message, ..fault.clone() }
            }
            Self::NewerVersion { version } => {
                Wording::value(format!("it is saved in version {version} of the format"))
                    .hint("use a newer puz")
            }
            Self::MixedEndings => Wording::value("one game is misère and the other is not")
                .hint("a sum has one last move, so both need the same rule"),
            Self::MisereNimber => {
                Wording::value("a misère game has no nimber").hint("`winner(g)` tells who wins")
            }
            Self::MalformedFile { line, problem } => {
                Wording::value(format!("line {line}: {problem}"))
            }
        }
    }
}

fn what_works(verb: &str, role: Role) -> String {
    match role {
        Role::Puzzle { help } => format!("`help(\"{help}\")` tells what works on it"),
        Role::Solution => format!("this is a solution; give `{verb}` the puzzle itself"),
        Role::Graph => "a graph works with `show`, `save`, `nodes` and `edges`".to_owned(),
    }
}
