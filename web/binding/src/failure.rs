//! Errors as the page gets them.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::JsValue;

#[derive(Serialize, Tsify)]
pub struct Failure {
    /// As `error.kind` in a script, or `"syntax"` or `"interrupted"`.
    kind: &'static str,
    message: String,
    #[tsify(optional)]
    hint: Option<String>,
    /// All of it, as the `puz` command shows it.
    #[tsify(optional)]
    report: Option<String>,
    #[tsify(optional)]
    place: Option<Box<Place>>,
}

/// The line and the column count from 1.
#[derive(Serialize, Tsify)]
pub struct Place {
    source: String,
    line: usize,
    column: usize,
}

impl Failure {
    pub fn new(kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hint: None, report: None, place: None }
    }

    pub fn puzzle_is_gone() -> Self {
        Self::new("value", "that puzzle is gone: run the script again")
    }
}

impl From<puzlang::Error> for Failure {
    fn from(error: puzlang::Error) -> Self {
        let place = |(source, line, column): (&str, usize, usize)| {
            Box::new(Place { source: source.to_owned(), line, column })
        };
        Self {
            kind: error.kind(),
            message: error.to_string(),
            hint: error.hint().map(str::to_owned),
            report: Some(error.report()),
            place: error.place().map(place),
        }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        crate::to_js(&failure).into()
    }
}
