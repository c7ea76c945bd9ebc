//! Runs the grammar, within the limits on size and nesting, up to the first error.

use super::build::Builder;
use super::diagnose::diagnose;
use super::error::{Mistake, SyntaxError};
use super::grammar::{Kinds, Mismatch, Node};
use super::limits::MAX_SOURCE_BYTES;
use super::source::{SourceId, Span};
use super::survey::Survey;
use super::tokens::Scanner;
use super::tree::{Block, File};

pub fn parse(text: &str, source: SourceId, kinds: Kinds) -> Result<File, SyntaxError> {
    match_text(text, source, kinds)?.build()
}

/// A text that the grammar accepts. Some errors show only when its tree is built.
pub struct Matched<'a> {
    /// The grammar's own tree, which has all that was written in the order of the text.
    pub program: Node<'a>,
    whole: Span,
    comments: Vec<Span>,
}

pub fn match_text<'a>(
    text: &'a str,
    source: SourceId,
    kinds: Kinds,
) -> Result<Matched<'a>, SyntaxError> {
    let span = |bytes| Span::new(source, bytes);
    if text.len() > MAX_SOURCE_BYTES {
        return Err(Mistake::TooLarge.at(span(0..0)));
    }

    let survey = Survey::of(text, kinds);
    if let Some(bracket) = survey.too_deep {
        return Err(Mistake::TooDeep.at(span(bracket)));
    }

    let whole = span(0..text.len());
    let program = survey.match_program().map_err(|mismatch| match mismatch {
        Mismatch::Stuck(stuck) => diagnose(text, whole, &stuck, kinds),
        Mismatch::OutOfStack => Mistake::TooDeep.at(span(0..0)),
    })?;
    Ok(Matched { program, whole, comments: survey.comments.into_iter().map(span).collect() })
}

impl Matched<'_> {
    pub fn build(self) -> Result<File, SyntaxError> {
        let statements = Builder::new(self.whole.source, 0).statements(self.program)?;
        Ok(File { body: Block { statements, span: self.whole }, comments: self.comments })
    }
}

/// Whether more lines could complete the text: the REPL then asks for them.
pub fn is_unfinished(text: &str, kinds: Kinds) -> bool {
    let with_line_end = format!("{text}\n");
    let survey = Survey::of(&with_line_end, kinds);
    if survey.too_deep.is_some() {
        return false;
    }
    let Err(Mismatch::Stuck(stuck)) = survey.match_program() else { return false };

    let in_raw_string = Scanner::new(text)
        .open_at_end()
        .last()
        .is_some_and(|open| open.text == "'" && open.start == stuck.at);
    stuck.at > text.len() || in_raw_string
}
