//! Why a picture cannot be made as it was asked for.

use std::ops::RangeInclusive;

use crate::library::prelude::*;
use crate::library::puzzles::NO_SOLUTION_HINT;

#[derive(Debug)]
pub enum PictureFault {
    NoStyles,
    Width {
        allowed: RangeInclusive<f64>,
    },
    /// `subject` is the mention of a value.
    NoPicture {
        subject: String,
        advice: Advice,
    },
    NoGraph,
    DocumentFormat,
    /// An option that belongs to each figure was given for a whole document.
    DocumentOption {
        name: &'static str,
    },
}

/// What to do with a value that has no picture.
#[derive(Debug)]
pub enum Advice {
    CheckSolution,
    MakeDocument,
    SaveAsData,
}

impl Cause for PictureFault {
    fn wording(&self) -> Wording {
        match self {
            Self::NoStyles => Wording::value("only boards and tours have styles"),
            Self::Width { allowed } => Wording::value(format!(
                "the width must be from {} to {} millimetres",
                allowed.start(),
                allowed.end()
            )),
            Self::NoPicture { subject, advice } => {
                Wording::value(format!("{subject} has no picture")).hint(match advice {
                    Advice::CheckSolution => NO_SOLUTION_HINT,
                    Advice::MakeDocument => {
                        "`document(items)` puts text, tables and pictures on pages; data can be saved as .txt, .json or .csv"
                    }
                    Advice::SaveAsData => "save it as .txt, .json or .csv",
                })
            }
            Self::DocumentFormat => Wording::value("a document or a part of one is saved as .pdf, .html or .txt")
                .hint("for a .svg or .png file, save one puzzle or one `figure`"),
            Self::DocumentOption { name } => Wording::value(format!("a document takes no `{name}`"))
                .hint(format!("give it to a picture in the document: `figure(x, {name}: ...)`")),
            Self::NoGraph => Wording::value("a .dot file holds a graph")
                .hint("`state_graph(x)` makes one of a board or puzzle"),
        }
    }
}
