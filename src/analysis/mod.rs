//! What can be told of code without running it, written once for every front end.
//!
//! Errors, definitions and references come from the parser and the resolver, and `format` from the
//! parser alone. Colours, completion, symbols and help must work on code that does not parse, so
//! they stand on tokens: `outline` finds the brackets and phrases, `declarations` the names that
//! those declare, and `names` what each word means.
//!
//! Offsets are bytes of the text just as it was given. One that lies inside a character or beyond
//! the end is moved back.

mod completion;
mod declarations;
mod findings;
mod format;
mod highlight;
mod hover;
mod links;
mod names;
mod outline;
mod review;
mod signature;
mod symbols;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use completion::complete_in;
pub use completion::{Completions, Suggestion, SuggestionKind, complete};
pub(crate) use findings::Findings;
pub(crate) use format::format;
pub(crate) use highlight::highlight_in;
pub use highlight::{Highlight, HighlightKind, highlight};
pub(crate) use hover::hover_in;
pub use hover::{Hover, hover};
pub(crate) use names::Context;
pub(crate) use review::{Location, Reference, Review};
pub(crate) use signature::{Signature, signature};
pub(crate) use symbols::{Symbol, SymbolKind, symbols};

use crate::common::stack::with_stack_for_code;
use crate::runtime::{Imports, Namespace, Program};
use crate::syntax::{Source, Span};
pub(crate) use crate::syntax::{text, tokens};

/// The errors and comments of a text. Ranges are bytes of the text just as it was given, with its
/// own line ends, byte-order mark and accents.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// In order of position.
    pub diagnostics: Vec<Diagnostic>,
    /// Each from its `#` to the end of its line, in order.
    pub comments: Vec<Range<usize>>,
}

/// An error that `puz check` would report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// `None` for the note that there are too many errors to list.
    pub range: Option<Range<usize>>,
    pub message: String,
    pub hint: Option<String>,
}

/// Reads no files, so a name that an `import` could bring is taken to be right.
pub fn analyze(code: &str) -> Analysis {
    let mut program = Program::default();
    let id = program.add_source(source_of(code));
    let source = program.source(id).clone();

    let mut findings = Findings::default();
    let comments = with_stack_for_code(|| {
        let file = findings.parse(&source.text, id);
        findings.resolve(&file, &mut program, &mut Namespace::default(), &Imports::default());
        file.comments
    });

    let range = |span: Span| source.original_range(span.bytes());
    Analysis {
        diagnostics: findings.into_diagnostics(&program),
        comments: comments.into_iter().map(range).collect(),
    }
}

/// Whether the code cannot be run as it stands, but more lines could complete it.
pub fn is_unfinished(code: &str) -> bool {
    let kinds = crate::library::declarable_kinds();
    with_stack_for_code(|| crate::syntax::is_unfinished(&text::clean(code), kinds))
}

pub(crate) fn has_syntax_error(code: &str) -> bool {
    let kinds = crate::library::declarable_kinds();
    with_stack_for_code(|| crate::syntax::parse(&text::clean(code), 0, kinds).is_err())
}

fn source_of(code: &str) -> Source {
    Source::new("code".to_owned(), code.to_owned())
}

/// Where an offset of the code lies in the cleaned text of its source.
fn clean_offset(code: &str, source: &Source, offset: usize) -> usize {
    let before = &code[..boundary(code, offset)];
    boundary(&source.text, text::clean(before).len())
}

fn boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).expect("0 is one")
}
