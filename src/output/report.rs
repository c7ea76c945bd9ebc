//! Draws an error with miette.
//!
//! miette sees only a window of one line: it panics on very long lines, drops a
//! label at the end of the text, and passes control characters on.

use std::fmt::Display;
use std::ops::Range;

use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError,
    MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};

use crate::common::text::visible;
use crate::runtime::FaultKind;
use crate::syntax::{Source, Span};

/// Characters shown of the underlined text, and on each side of it.
const UNDERLINED: usize = 100;
const CONTEXT: usize = 70;

#[derive(Clone, Debug)]
pub struct Details {
    pub kind: FaultKind,
    pub message: String,
    pub hint: Option<String>,
    pub excerpt: Option<Excerpt>,
    /// A line for each call that led to the error, innermost first.
    pub trace: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Excerpt {
    pub name: String,
    pub line: usize,
    pub column: usize,
    text: String,
    underlined: Range<usize>,
}

impl Excerpt {
    pub fn new(source: &Source, span: Span) -> Self {
        let start = source.text.floor_char_boundary(span.start as usize);
        let (line, column) = source.locate(start);
        let before = source.text[..start].rsplit('\n').next().unwrap_or_default();
        let rest = source.text[start..].split('\n').next().unwrap_or_default();
        let marked =
            head(&rest[..rest.ceil_char_boundary(span.bytes().len())], UNDERLINED).trim_end();
        let after = &rest[marked.len()..];

        let shown_from = before.char_indices().rev().nth(CONTEXT).map_or(0, |(at, _)| at);
        let mut text = format!(
            "{}{}",
            if shown_from > 0 { "..." } else { "" },
            visible(&before[shown_from..])
        );
        let from = text.len();
        text += &visible(if marked.is_empty() && after.is_empty() { " " } else { marked });
        let underlined = from..text.len();
        text += &visible(head(after, CONTEXT));
        text += if head(after, CONTEXT).len() < after.len() { "..." } else { "" };
        Self { name: visible(&source.name).into_owned(), line, column, text, underlined }
    }
}

fn head(text: &str, chars: usize) -> &str {
    text.char_indices().nth(chars).map_or(text, |(at, _)| &text[..at])
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (name, whole) = (self.name.clone(), (0..self.text.len()).into());
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            self.text.as_bytes(),
            whole,
            self.line - 1,
            self.column - 1,
            1,
        )))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", .0.message)]
struct Report<'a>(&'a Details);

impl Diagnostic for Report<'_> {
    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.0.hint.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.0.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let label = LabeledSpan::underline(self.0.excerpt.as_ref()?.underlined.clone());
        Some(Box::new(std::iter::once(label)))
    }
}

pub fn render(error: &Details, color: bool) -> String {
    let theme = if color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let mut text = String::new();
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
    if handler.render_report(&mut text, &Report(error)).is_err() {
        text.clone_from(&error.message);
    }
    let trace = error.trace.iter().map(|line| format!("\n  {line}"));
    std::iter::once(text.trim_start_matches('\n').trim_end().to_owned()).chain(trace).collect()
}
