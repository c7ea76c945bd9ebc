//! Help with code as it is typed. The page counts offsets in UTF-16, and the core in bytes.

use std::ops::Range;

use puzlang::{HighlightKind, SuggestionKind};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Core, to_js};

#[derive(Serialize, Tsify)]
pub struct Highlights(Vec<Highlight>);

#[derive(Serialize, Tsify)]
pub struct Highlight {
    from: usize,
    to: usize,
    kind: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct Problems(Vec<Problem>);

#[derive(Serialize, Tsify)]
pub struct Problem {
    from: usize,
    to: usize,
    message: String,
    #[tsify(optional)]
    hint: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Completions {
    from: usize,
    suggestions: Vec<Suggestion>,
}

#[derive(Serialize, Tsify)]
pub struct Suggestion {
    kind: &'static str,
    name: String,
    text: String,
    signature: String,
    summary: String,
}

#[derive(Serialize, Tsify)]
pub struct Help {
    from: usize,
    to: usize,
    signature: String,
    /// Markdown.
    text: String,
}

#[wasm_bindgen]
impl Core {
    pub fn highlight(&self, code: &str, variables: Vec<String>) -> Ts<Highlights> {
        let offsets = Offsets::of(code);
        let parts = puzlang::highlight(code, &variables).into_iter().map(|part| {
            let (from, to) = offsets.units(part.range);
            Highlight { from, to, kind: highlight_name(part.kind) }
        });
        to_js(&Highlights(parts.collect()))
    }

    /// The note that there are too many to list stands at the end of the code.
    pub fn problems(&self, code: &str) -> Ts<Problems> {
        let offsets = Offsets::of(code);
        let problems = puzlang::analyze(code).diagnostics.into_iter().map(|found| {
            let (from, to) = offsets.units(found.range.unwrap_or(code.len()..code.len()));
            Problem { from, to, message: found.message, hint: found.hint }
        });
        to_js(&Problems(problems.collect()))
    }

    pub fn complete(&self, code: &str, offset: usize, variables: Vec<String>) -> Ts<Completions> {
        let offsets = Offsets::of(code);
        let found = puzlang::complete(code, offsets.byte(offset), &variables);
        let suggestions = found.suggestions.into_iter().map(|it| Suggestion {
            kind: suggestion_name(it.kind),
            name: it.name,
            text: it.text,
            signature: it.signature,
            summary: it.summary,
        });
        let (from, _) = offsets.units(found.range);
        to_js(&Completions { from, suggestions: suggestions.collect() })
    }

    pub fn hover(&self, code: &str, offset: usize, variables: Vec<String>) -> Option<Ts<Help>> {
        let offsets = Offsets::of(code);
        let help = puzlang::hover(code, offsets.byte(offset), &variables)?;
        let (from, to) = offsets.units(help.range);
        Some(to_js(&Help { from, to, signature: help.signature, text: help.text }))
    }

    #[wasm_bindgen(js_name = isUnfinished)]
    pub fn is_unfinished(&self, code: &str) -> bool {
        puzlang::is_unfinished(code)
    }
}

/// For each byte of a text, and for its end, the UTF-16 offset of the character that it is in.
struct Offsets(Vec<usize>);

impl Offsets {
    fn of(text: &str) -> Self {
        let (mut offsets, mut units) = (Vec::with_capacity(text.len() + 1), 0);
        for character in text.chars() {
            offsets.extend(std::iter::repeat_n(units, character.len_utf8()));
            units += character.len_utf16();
        }
        offsets.push(units);
        Self(offsets)
    }

    fn units(&self, bytes: Range<usize>) -> (usize, usize) {
        (self.0[bytes.start], self.0[bytes.end])
    }

    fn byte(&self, units: usize) -> usize {
        self.0.partition_point(|&offset| offset < units)
    }
}

fn highlight_name(kind: HighlightKind) -> &'static str {
    match kind {
        HighlightKind::Keyword => "keyword",
        HighlightKind::Builtin => "builtin",
        HighlightKind::Label => "label",
        HighlightKind::Number => "number",
        HighlightKind::Text => "text",
        HighlightKind::Comment => "comment",
        _ => "plain",
    }
}

fn suggestion_name(kind: SuggestionKind) -> &'static str {
    match kind {
        SuggestionKind::Keyword => "keyword",
        SuggestionKind::Builtin => "builtin",
        SuggestionKind::Function => "function",
        SuggestionKind::Label => "option",
        SuggestionKind::Field => "field",
        SuggestionKind::Choice => "choice",
        _ => "variable",
    }
}
