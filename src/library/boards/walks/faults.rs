//! Why no shape can be made for a text.

use crate::library::prelude::*;
use crate::library::puzzles::counted;

/// The text has been cut into labels, each of which is one `unit`.
#[derive(Debug)]
pub enum TextFault {
    TooShort { labels: Vec<String>, unit: &'static str, fewest: usize, has_letters_enough: bool },
    TooLong { labels: usize, unit: &'static str, most: usize },
}

impl Cause for TextFault {
    fn wording(&self) -> Wording {
        match self {
            Self::TooShort { labels, unit, fewest, has_letters_enough } => {
                let wording = Wording::value(format!(
                    "the text has {}, but a knight's tour needs at least {fewest}",
                    counted(labels.len(), unit)
                ));
                if labels.is_empty() {
                    return wording;
                }
                let or_letters = if *has_letters_enough { ", or use `by: \"letter\"`" } else { "" };
                wording.hint(format!(
                    "it was split as {:.300}; write more{or_letters}",
                    labels.join("/")
                ))
            }
            Self::TooLong { labels, unit, most } => Wording::limit(format!(
                "the text has {}, but a shape is made for {most} at most",
                counted(*labels, unit)
            )),
        }
    }
}
