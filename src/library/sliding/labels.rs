//! What is written on the tiles.

use std::fmt;
use std::rc::Rc;

use crate::library::prelude::*;
use crate::runtime::values::display::brief;

/// In their order, which is that of the default goal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Label {
    /// Never 0.
    Number(u64),
    Text(Rc<str>),
    Gap,
}

impl Label {
    /// `None` for a value that can be neither a tile nor the gap.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::None => Some(Self::Gap),
            Value::Text(text) => Self::of_word(text.trim()),
            _ => u64::try_from(value.as_whole()?).ok().map(Self::numbered),
        }
    }

    /// A word that reads as a number is that number, and so must be a whole one.
    pub fn of_word(word: &str) -> Option<Self> {
        if word.chars().all(is_gap_sign) {
            return Some(Self::Gap);
        }
        let is_number = word.contains(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok();
        if is_number {
            return word.parse().ok().map(Self::numbered);
        }
        Some(Self::Text(word.into()))
    }

    fn numbered(number: u64) -> Self {
        if number == 0 { Self::Gap } else { Self::Number(number) }
    }

    pub fn value(&self) -> Value {
        match self {
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text[..].into(),
            Self::Gap => Value::Int(0),
        }
    }

    /// As it is drawn.
    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.to_string(),
            Self::Gap => String::new(),
        }
    }
}

/// As a script writes it.
impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&brief(&self.value()))
    }
}

/// What people write for the gap, in place of 0.
pub fn is_gap_sign(c: char) -> bool {
    matches!(c, '_' | '.' | '-' | '*')
}
