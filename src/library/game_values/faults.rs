//! What goes wrong with game values.

use crate::engines::partisan::Misread;
use crate::runtime::values::display::{brief, float_text, mention};
use crate::runtime::{Cause, Fault, Value, Wording};

#[derive(Debug)]
pub enum GameValueFault {
    /// The character is counted from 1.
    Unreadable {
        text: String,
        character: usize,
        problem: Misread,
    },
    Rounded {
        number: f64,
    },
    NoProduct {
        left: String,
        right: String,
    },
    NoOperator {
        operator: &'static str,
    },
    Misere,
}

impl GameValueFault {
    /// The offset is in bytes.
    pub fn unreadable(text: &str, offset: usize, problem: Misread) -> Fault {
        let character = text[..offset].chars().count() + 1;
        let cause = Self::Unreadable { text: brief(&text.into()), character, problem };
        Fault::from(cause).at_offset(offset)
    }

    pub fn no_product(left: &Value, right: &Value) -> Self {
        Self::NoProduct { left: mention(left), right: mention(right) }
    }
}

impl Cause for GameValueFault {
    fn wording(&self) -> Wording {
        match self {
            Self::Unreadable { text, character, problem } => Wording::value(format!(
                "{text} is no game value: at character {character}, {problem}"
            ))
            .hint(match problem {
                Misread::EqualBars => "write '{{2|1}|0}' or '{2|1||0}'",
                _ => "game values look like '-3/4', '*2', '↑*' or '^*', and '{1|-1}'",
            }),
            Self::Rounded { number } => Wording::value(format!(
                "{} is no game value: the denominator of a fraction must be a power of two",
                float_text(*number)
            ))
            .hint("1/2 and -3/8 are game values; give `game_value` a very long one as text"),
            Self::NoProduct { left, right } => {
                Wording::value(format!("{left} and {right} have no product"))
                    .hint("a game value can be multiplied by a whole number")
            }
            Self::NoOperator { operator } => {
                Wording::value(format!("`{operator}` does not work on a game value"))
                    .hint("game values have `+`, `-`, whole multiples and comparisons")
            }
            Self::Misere => {
                Wording::value("a misère game has no game value").hint("`winner(g)` tells who wins")
            }
        }
    }
}
