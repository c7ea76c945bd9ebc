//! What goes wrong where an argument becomes a Rust value.

use crate::runtime::{Cause, Wording};

#[derive(Debug)]
pub enum ArgumentFault {
    Rejected {
        callee: &'static str,
        parameter: String,
        why: Wording,
    },
    /// `what` is a noun such as "method". `written` is quoted, and `word` is in small letters.
    UnknownChoice {
        what: String,
        written: String,
        word: String,
        choices: Vec<String>,
    },
    NotAName {
        what: String,
        found: String,
        choices: Vec<String>,
    },
}

impl Cause for ArgumentFault {
    fn wording(&self) -> Wording {
        match self {
            Self::Rejected { callee, parameter, why } => {
                let message = format!("bad `{parameter}` for `{callee}`: {}", why.message);
                Wording { message, ..why.clone() }
            }
            Self::UnknownChoice { what, written, word, choices } => {
                let wording = Wording::value(format!("there is no {what} {written}"));
                // A code such as "es" is no slip for "en", so the hint lists the choices.
                let word = if word.chars().count() > 2 { word } else { "" };
                wording.suggest(word, choices.iter().map(String::as_str), '"')
            }
            Self::NotAName { what, found, choices } => {
                let wording =
                    Wording::value(format!("expected the name of a {what}, found {found}"));
                // No choice is near to the empty word, so the hint lists them.
                wording.suggest("", choices.iter().map(String::as_str), '"')
            }
        }
    }
}
