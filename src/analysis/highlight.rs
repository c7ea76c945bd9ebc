//! Which parts of code get a colour.

use std::ops::Range;

use super::names::{Context, Meaning, Names};
use super::source_of;
use crate::common::order::Order;
use crate::syntax::tokens::TokenKind;

/// A part of the code that gets a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Highlight {
    pub range: Range<usize>,
    pub kind: HighlightKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HighlightKind {
    Keyword,
    /// The name of a builtin, where nothing hides it.
    Builtin,
    /// The name of a named argument, of a field or of a map's entry.
    Label,
    Number,
    /// A string with its quotes but without the code in it, or a row of a shape.
    Text,
    Comment,
}

/// The coloured parts of any text, in order and without overlap. `variables` are the session's.
///
/// ```
/// use puzlang::{HighlightKind, highlight};
///
/// let parts = highlight("len(xs)", &[]);
/// assert_eq!((parts[0].range.clone(), parts[0].kind), (0..3, HighlightKind::Builtin));
/// ```
pub fn highlight(code: &str, variables: &[String]) -> Vec<Highlight> {
    highlight_in(code, Context { variables, scripts: &[] })
}

pub fn highlight_in(code: &str, context: Context) -> Vec<Highlight> {
    let source = source_of(code);
    let names = Names::of(&source.text, context);

    let tokens = names.outline.tokens.iter().enumerate();
    let tokens = tokens.filter_map(|(place, token)| Some((token.bytes(), kind(&names, place)?)));
    let comments = names.outline.comments.iter().map(|it| (it.clone(), HighlightKind::Comment));
    let mut parts: Vec<_> = tokens.chain(comments).collect();
    parts.order_by_key(|(bytes, _)| bytes.start);

    let mut highlights: Vec<Highlight> = Vec::new();
    for (bytes, kind) in parts {
        let range = source.original_range(bytes);
        match highlights.last_mut() {
            // Two tokens can come of one letter with its accents.
            Some(last) if last.range.end > range.start => last.range.end = range.end,
            Some(last) if last.range.end == range.start && last.kind == kind => {
                last.range.end = range.end;
            }
            _ => highlights.push(Highlight { range, kind }),
        }
    }
    highlights
}

fn kind(names: &Names, place: usize) -> Option<HighlightKind> {
    let outline = &names.outline;
    let token = outline.tokens[place];
    let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    match token.kind {
        TokenKind::Word => match names.meaning(place) {
            Meaning::Keyword => Some(HighlightKind::Keyword),
            Meaning::Builtin(_) => Some(HighlightKind::Builtin),
            Meaning::Label => Some(HighlightKind::Label),
            Meaning::Declared(_) | Meaning::Other => None,
        },
        TokenKind::Number => Some(HighlightKind::Number),
        TokenKind::Symbol => {
            let is_point = token.text == "."
                && is_number(outline.before(place))
                && is_number(outline.code(place + 1));
            is_point.then_some(HighlightKind::Number)
        }
        TokenKind::Text => Some(HighlightKind::Text),
        _ => token.is_quote().then_some(HighlightKind::Text),
    }
}
