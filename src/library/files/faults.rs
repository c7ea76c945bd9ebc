//! Why a value cannot be saved in a format, or loaded from it.

use crate::library::prelude::*;

#[derive(Debug)]
pub enum FileFault {
    UnknownExtension {
        path: String,
        known: Vec<&'static str>,
    },
    LoadedPicture,
    HomeShorthand,
    /// An option for pictures was given for another format.
    PictureOption,
    /// `subject` is the mention of a value.
    NoJsonForm {
        subject: String,
    },
    ClashingJsonKeys {
        name: String,
    },
    MalformedJson(serde_json::Error),
    MalformedCsv(csv::Error),
    UnclosedQuote {
        line: u64,
    },
    CsvNotWritten(csv::Error),
}

impl Cause for FileFault {
    fn wording(&self) -> Wording {
        match self {
            Self::UnknownExtension { path, known } => {
                Wording::value(format!("the extension of {path} names no known format"))
                    .hint(format!("use {}", known.join(", ")))
            }
            Self::LoadedPicture => Wording::value("a picture cannot be loaded")
                .hint("`read(path)` gives the text of a file"),
            Self::HomeShorthand => Wording::io("only a shell takes `~` for the home folder")
                .hint("write the path in full"),
            Self::PictureOption => {
                Wording::value("this format is no picture, so it takes no such option")
                    .hint("`grid(t)` gives a tour's move numbers as rows")
            }
            Self::NoJsonForm { subject } => {
                Wording::value(format!("{subject} cannot be written as JSON"))
            }
            Self::ClashingJsonKeys { name } => {
                Wording::value(format!("two keys of the map would both be \"{name}\" in JSON"))
            }
            Self::MalformedJson(error) => Wording::value(format!("not JSON: {error}")),
            Self::MalformedCsv(error) => Wording::value(error.to_string()),
            Self::UnclosedQuote { line } => {
                Wording::value(format!("line {line}: a quote is never closed"))
            }
            Self::CsvNotWritten(error) => Wording::io(error.to_string()),
        }
    }
}
