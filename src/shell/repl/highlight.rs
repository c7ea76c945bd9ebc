//! Colours for the line being typed.

use crate::analysis::{self, Highlight, HighlightKind};

pub fn highlight(line: &str, variables: &[String]) -> String {
    let (mut coloured, mut done) = (String::new(), 0);
    for Highlight { range, kind } in analysis::highlight(line, variables) {
        if let Some(code) = colour(kind) {
            coloured += &line[done..range.start];
            done = range.end;
            coloured += &format!("\x1b[{code}m{}\x1b[0m", &line[range]);
        }
    }
    coloured + &line[done..]
}

/// An ANSI colour from the basic palette, which suits light and dark terminals alike.
fn colour(kind: HighlightKind) -> Option<u8> {
    match kind {
        HighlightKind::Keyword => Some(35),
        HighlightKind::Builtin => Some(34),
        HighlightKind::Number => Some(36),
        HighlightKind::Comment => Some(90),
        HighlightKind::Text => Some(32),
        HighlightKind::Label => None,
    }
}
