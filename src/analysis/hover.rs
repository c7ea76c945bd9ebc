//! Help for the word at a place in code.

use std::ops::Range;

use itertools::Itertools;

use super::names::{Context, Meaning, Names};
use super::{clean_offset, source_of};
use crate::library::reference::{describe, describe_option};
use crate::runtime::values::usual_spelling;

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

impl Hover {
    pub(crate) fn to_markdown(&self) -> String {
        format!("```puz\n{}\n```\n\n{}", self.signature, self.text).trim_end().to_owned()
    }
}

/// Help for the word that `offset` is in or at the end of. `variables` are the session's.
///
/// ```
/// let help = puzlang::hover("[3, 1].sort()", 8, &[]).unwrap();
/// assert!(help.signature.starts_with("sort("));
/// ```
pub fn hover(code: &str, offset: usize, variables: &[String]) -> Option<Hover> {
    hover_in(code, offset, Context { variables, scripts: &[] })
}

pub fn hover_in(code: &str, offset: usize, context: Context) -> Option<Hover> {
    let source = source_of(code);
    let offset = clean_offset(code, &source, offset);
    let names = Names::of(&source.text, context);
    let outline = &names.outline;

    let place = outline.word_at(offset)?;
    let (signature, text) = match names.meaning(place) {
        Meaning::Builtin(builtin) => (builtin.signature(), describe(builtin)),
        Meaning::Declared(declared) => (declared.quote(), declared.comment()),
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
        Meaning::Declared(function) => Some((function.quote(), function.comment())),
        _ => None,
    }
}
