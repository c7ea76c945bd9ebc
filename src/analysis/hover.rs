//! Help for the word at a place in code.

use std::ops::Range;

use itertools::Itertools;

use super::names::{Meaning, Names};
use super::{clean_offset, source_of};
use crate::library::reference::{describe, describe_option};
use crate::runtime::values::usual_spelling;
use crate::syntax::tokens::TokenKind;

/// What a word means.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The word.
    pub range: Range<usize>,
    /// A line of code: the signature of a builtin, or the declaration of a name.
    pub signature: String,
    /// Markdown: what `puz doc` says, or the comment of the declaration. It may be empty.
    pub text: String,
}

/// Help for the word that `offset` is in or at the end of. `variables` are the session's.
///
/// ```
/// let help = puzlang::hover("[3, 1].sort()", 8, &[]).unwrap();
/// assert!(help.signature.starts_with("sort("));
/// ```
pub fn hover(code: &str, offset: usize, variables: &[String]) -> Option<Hover> {
    let source = source_of(code);
    let offset = clean_offset(code, &source, offset);
    let names = Names::of(&source.text, variables);
    let outline = &names.outline;

    let mut nearest = (0..outline.place_at(offset + 1)).rev().take(2);
    let place = nearest.find(|&place| {
        let token = outline.tokens[place];
        token.kind == TokenKind::Word && offset <= token.bytes().end
    })?;

    let (signature, text) = match names.meaning(place) {
        Meaning::Builtin(builtin) => (builtin.signature(), describe(builtin)),
        Meaning::Declared(declared) => (declared.quote(outline), declared.comment(outline)),
        Meaning::Label => label_help(&names, place)?,
        Meaning::Keyword | Meaning::Other => return None,
    };
    Some(Hover { range: source.original_range(outline.tokens[place].bytes()), signature, text })
}

fn label_help(names: &Names, place: usize) -> Option<(String, String)> {
    let outline = &names.outline;
    match names.callee(place) {
        Meaning::Builtin(builtin) => {
            let name = usual_spelling(outline.code(place));
            let options = names.options(place);
            let text = options.iter().filter(|it| it.name == name).map(describe_option).join("\n");
            (!text.is_empty()).then(|| (format!("{}({name}:)", builtin.name), text))
        }
        Meaning::Declared(function) => Some((function.quote(outline), function.comment(outline))),
        _ => None,
    }
}
