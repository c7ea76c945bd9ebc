//! Goes on after a syntax error, to find the others and to give the rest of the tree.
//!
//! **Idea.** The grammar reads one statement at a time. Where it fails, brackets and indentation
//! tell how far the statement reaches and where its blocks are. Each block is read in the same way,
//! and the grammar then judges the *skeleton*: the statement with a filler in each block. So
//! `if x = 1 { f(1 2) }` has two errors, one in the skeleton `if x = 1 { '    ' }` and one in the
//! block. A skeleton that fails becomes a `Broken` statement in the tree.
//!
//! **Invariant.** Only the grammar says what is right, and builds a tree. The layout merely picks
//! the pieces that it is shown. A filler is as long as what it hides, so spans need no repair.
//!
//! **Cost.** The grammar reads a sound statement once. It reads a broken one about four times: twice
//! in the opening, with the broken statement around it, and alone. Each error may add a quick pass over the text, and the caller
//! limits their number.
//!
//! The method is this project's own.

mod brackets;
mod explain;
mod extent;
mod lexemes;
mod members;
mod names;
mod opening;
mod statements;

use super::error::{Mistake, SyntaxError};
use super::grammar::Kinds;
use super::limits::MAX_SOURCE_BYTES;
use super::parser::parse;
use super::source::{SourceId, Span};
use super::survey::Survey;
use super::tree::{Block, File};
use crate::common::order::Order;
use lexemes::{Lexed, lex};
use opening::Opening;
use statements::{Recovery, unread};

/// As much of a file as could be parsed.
pub struct Recovered {
    pub file: File,
    /// In order of position.
    pub errors: Vec<SyntaxError>,
    /// False if it stopped for the number of errors.
    pub is_complete: bool,
}

/// Stops at `most_errors`. A text with one mistake gets the very error that [`parse`] gives,
/// unless the layout traces that back to an unclosed quote or bracket, or to a spare closer.
pub fn parse_past_errors(
    text: &str,
    source: SourceId,
    kinds: Kinds,
    most_errors: usize,
) -> Recovered {
    let span = Span::new(source, 0..text.len());
    let survey = (text.len() <= MAX_SOURCE_BYTES).then(|| Survey::of(text, kinds));
    let Some(survey) = survey.filter(|survey| survey.too_deep.is_none()) else {
        let body = Block { statements: vec![unread(span)], span };
        return Recovered {
            file: File { body, comments: Vec::new() },
            errors: Vec::from_iter(parse(text, source, kinds).err()),
            is_complete: true,
        };
    };

    let Opening { statements, error } = opening::read(text, span, &survey, kinds);
    let Some(first_error) = error else {
        let comments = survey.comments.into_iter().map(|bytes| Span::new(source, bytes)).collect();
        let file = File { body: Block { statements, span }, comments };
        return Recovered { file, errors: Vec::new(), is_complete: true };
    };

    let Lexed { lexemes, comments } = lex(text);
    let mut recovery = Recovery::new(text, source, kinds, &lexemes, most_errors);
    recovery.known = statements.into();
    let body = Block { statements: recovery.statements(0..lexemes.len(), None), span };
    let comments = comments.into_iter().map(|bytes| Span::new(source, bytes)).collect();

    let mut errors = recovery.errors;
    errors.order_by_key(|error| error.span.start);
    // Several mistakes can be blamed on one token, and one report for it is enough.
    errors.dedup_by_key(|error| error.span);
    let is_complete = recovery.errors_left > 0;
    if errors.len() <= 1 && !errors.iter().any(|error| is_cause_of(error, &first_error)) {
        errors = vec![first_error];
    }
    Recovered { file: File { body, comments }, errors, is_complete }
}

/// Whether the layout's `error` explains the parser's, which is then only its `effect`.
fn is_cause_of(error: &SyntaxError, effect: &SyntaxError) -> bool {
    use Mistake::{StrayCloser, UnclosedBracket, UnclosedString, WrongCloser};

    match (&error.mistake, &effect.mistake) {
        (StrayCloser { close: spare }, WrongCloser { close, .. }) => spare == close,
        // The string has taken the bracket's closer.
        (UnclosedString { .. }, UnclosedBracket { .. }) => true,
        (_, UnclosedString { .. } | UnclosedBracket { .. }) => false,
        (UnclosedString { .. } | UnclosedBracket { .. }, _) => error.span.start < effect.span.start,
        _ => false,
    }
}
