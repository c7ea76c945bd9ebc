//! What could be typed next in code: names, keywords, named arguments and named choices.

use std::ops::Range;

use itertools::Itertools;

use super::names::{Context, Meaning, Names};
use super::outline::Outline;
use super::{clean_offset, source_of};
use crate::common::order::Order;
use crate::library::reference::summary;
use crate::library::{TOPICS, declarable_kinds};
use crate::runtime::builtins::Builtin;
use crate::runtime::values::usual_spelling;
use crate::syntax::tokens::{RESERVED, TokenKind, is_name_char};

/// What could be typed at a place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// What has been typed so far, and is to be replaced.
    pub range: Range<usize>,
    /// Those that start with it, the likeliest first.
    pub suggestions: Vec<Suggestion>,
    /// The place is in a string that has no named choices, so the name of a file may fit.
    pub takes_path: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    pub kind: SuggestionKind,
    pub name: String,
    /// What to write: the name, with any colon or quotes that it needs.
    pub text: String,
    /// The signature of a builtin, or the declaration of a name. It may be empty.
    pub signature: String,
    /// A few words of Markdown. It may be empty.
    pub summary: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SuggestionKind {
    Keyword,
    Builtin,
    /// One that the code declares.
    Function,
    Variable,
    /// A named argument, or a field of a declaration.
    Label,
    /// A key of a map, after a dot.
    Field,
    /// One of the strings that a named argument takes.
    Choice,
}

/// What could be typed at `offset`. `variables` are the session's.
///
/// ```
/// let found = puzlang::complete("solve(b, clo)", 12, &[]);
/// assert_eq!((found.range, found.suggestions[0].text.as_str()), (9..12, "closed: "));
/// ```
pub fn complete(code: &str, offset: usize, variables: &[String]) -> Completions {
    complete_in(code, offset, Context { variables, scripts: &[] })
}

pub fn complete_in(code: &str, offset: usize, context: Context) -> Completions {
    let source = source_of(code);
    let end = clean_offset(code, &source, offset);
    let names = Names::of(&source.text, context);
    let outline = &names.outline;

    let quote = outline.parent(outline.place_at(end)).filter(|&it| outline.tokens[it].is_quote());
    let start = match quote {
        Some(quote) => outline.tokens[quote].bytes().end,
        None => source.text[..end].trim_end_matches(is_name_char).len(),
    };
    let place = quote.unwrap_or_else(|| outline.place_at(start));
    let cursor = Cursor { names: &names, place, typed: start..end };

    let mut suggestions = if quote.is_some() { cursor.in_string() } else { cursor.in_code() };
    let takes_path = quote.is_some() && suggestions.is_empty();
    suggestions.retain(|suggestion| suggestion.name.starts_with(cursor.typed()));
    let suggestions = suggestions.into_iter().unique_by(|it| it.text.clone()).collect();
    Completions { range: source.original_range(start..end), suggestions, takes_path }
}

impl Suggestion {
    fn new(kind: SuggestionKind, name: &str) -> Self {
        let text = if kind == SuggestionKind::Label { format!("{name}: ") } else { name.into() };
        Self { kind, name: name.into(), text, signature: String::new(), summary: String::new() }
    }
}

struct Cursor<'a> {
    names: &'a Names<'a>,
    /// That of the word or string that is being typed.
    place: usize,
    typed: Range<usize>,
}

impl Cursor<'_> {
    fn typed(&self) -> &str {
        &self.names.outline.text[self.typed.clone()]
    }

    fn in_string(&self) -> Vec<Suggestion> {
        let outline = &self.names.outline;
        let quote = outline.code(self.place);
        let is_closed = outline.text[self.typed.end..]
            .trim_start_matches(|c| c == '-' || is_name_char(c))
            .starts_with(quote);
        self.choices("", if is_closed { "" } else { quote })
    }

    fn in_code(&self) -> Vec<Suggestion> {
        let (outline, place) = (&self.names.outline, self.place);
        let opens_phrase = outline.phrase(place).start == place;
        let follows_value = outline.tokens[..place].last().is_some_and(|token| {
            token.is_name() || matches!(token.kind, TokenKind::Number | TokenKind::Close)
        });

        let groups = match outline.before(place) {
            _ if self.is_free_text() => vec![],
            "." => vec![self.fields(), self.own_names(), self.builtins()],
            _ if follows_value => {
                vec![keywords(&["and", "catch", "else", "for", "if", "in", "not", "or"])]
            }
            _ if opens_phrase && outline.declaration_around(place).is_some() => {
                vec![self.labels(), keywords(outline.line_words(place))]
            }
            // After the first argument, an option is likelier than a name that starts the same way.
            "," => vec![self.labels(), self.values()],
            "(" => vec![self.values(), self.labels()],
            _ => match self.choices("\"", "\"") {
                choices if self.typed.is_empty() && !choices.is_empty() => vec![choices],
                choices => vec![choices, self.values()],
            },
        };
        groups.concat()
    }

    /// Whether this is a comment, a row of a shape, a number, or a name that is being made up.
    fn is_free_text(&self) -> bool {
        let (outline, place, end) = (&self.names.outline, self.place, self.typed.end);
        let before = outline.before(place);
        let is_declared_here = || {
            let declared = self.names.declaration(outline.code(place), place);
            declared.is_some_and(|it| it.script.is_none() && it.declaration.name == place)
        };

        outline.comments.iter().any(|comment| comment.start < end && end <= comment.end)
            || outline.tokens[..place].last().is_some_and(|token| token.kind == TokenKind::Text)
            || self.typed().starts_with(|c: char| c.is_ascii_digit())
            || matches!(before, "let" | "fn" | "for" | "catch")
            || (declarable_kinds().contains(&before) && outline.phrase(place).start == place - 1)
            || (outline.is_in_special_line(place) && outline.phrase(place).start < place)
            || (!self.typed.is_empty() && is_declared_here())
    }

    fn values(&self) -> Vec<Suggestion> {
        [self.own_names(), keywords(&RESERVED), self.builtins()].concat()
    }

    /// Those of the code that are seen here, and those of the session.
    fn own_names(&self) -> Vec<Suggestion> {
        let names = self.names;
        let fitting = names.declared().filter(|name| name.starts_with(self.typed()));
        let declared = fitting.filter_map(|name| {
            let declared = names.declaration(name, self.place)?;
            let kind = match declared.declaration.parameters {
                Some(_) => SuggestionKind::Function,
                None => SuggestionKind::Variable,
            };
            Some(Suggestion {
                signature: declared.quote(),
                summary: declared.comment(),
                ..Suggestion::new(kind, name)
            })
        });
        let variables = names.variables.iter();
        by_name(declared.chain(variables.map(|it| Suggestion::new(SuggestionKind::Variable, it))))
    }

    /// In the order of the reference, which has `solve` before `solutions`.
    fn builtins(&self) -> Vec<Suggestion> {
        let all = TOPICS.iter().flat_map(|(_, builtins)| *builtins);
        let suggest = |builtin: &Builtin| Suggestion {
            signature: builtin.signature(),
            summary: summary(builtin),
            ..Suggestion::new(SuggestionKind::Builtin, builtin.name)
        };
        all.filter(|builtin| builtin.name.starts_with(self.typed())).map(suggest).collect()
    }

    /// The keys that are given to maps, or read from them, anywhere else.
    fn fields(&self) -> Vec<Suggestion> {
        let own = keys(&self.names.outline).filter(|&(place, _)| place != self.place);
        let others = self.names.scripts.iter().flat_map(|script| keys(&script.outline));
        by_name(own.chain(others).map(|(_, key)| Suggestion::new(SuggestionKind::Field, key)))
    }

    /// The named arguments or fields that have not been given yet.
    fn labels(&self) -> Vec<Suggestion> {
        let outline = &self.names.outline;
        let label = |name| Suggestion::new(SuggestionKind::Label, name);
        let mut labels: Vec<Suggestion> = (self.names.options(self.place).iter())
            .map(|option| Suggestion { summary: option.docs.to_owned(), ..label(option.name) })
            .collect();
        if let Meaning::Declared(function) = self.names.callee(self.place) {
            let (outline, opener) = (function.outline, function.declaration.parameters);
            let parameters = opener.into_iter().flat_map(|it| outline.members(it));
            let has_default =
                |&name: &usize| outline.is_name(name) && outline.code(name + 1) == "=";
            labels.extend(parameters.filter(has_default).map(|name| label(outline.code(name))));
        }

        let members = outline.parent(self.place).into_iter().flat_map(|it| outline.members(it));
        for given in members.filter(|&member| member != self.place && outline.is_label(member)) {
            labels.retain(|label| label.name != usual_spelling(outline.code(given)));
        }
        if !self.typed.is_empty() && outline.is_label(self.place) {
            for label in &mut labels {
                label.text.clone_from(&label.name);
            }
        }
        labels
    }

    /// The named choices of the option whose value starts here.
    fn choices(&self, opening: &str, closing: &str) -> Vec<Suggestion> {
        let outline = &self.names.outline;
        let Some(label) = self.place.checked_sub(2).filter(|&it| outline.is_label(it)) else {
            return Vec::new();
        };
        let name = usual_spelling(outline.code(label));
        let options = self.names.options(label).into_iter().filter(|option| option.name == name);
        let suggest = |choice: &&str| Suggestion {
            text: format!("{opening}{choice}{closing}"),
            ..Suggestion::new(SuggestionKind::Choice, choice)
        };
        options.flat_map(|option| option.choices).map(suggest).collect()
    }
}

/// Each with its place.
fn keys<'a>(outline: &Outline<'a>) -> impl Iterator<Item = (usize, &'a str)> {
    let is_key = |&place: &usize| {
        let is_in_map = outline.parent(place).is_some_and(|it| outline.code(it) == "{")
            && outline.declaration_around(place).is_none();
        let is_read = outline.before(place) == "." && outline.code(place + 1) != "(";
        (is_in_map && outline.is_label(place)) || (is_read && outline.is_name(place))
    };
    (0..outline.tokens.len()).filter(is_key).map(|place| (place, outline.code(place)))
}

fn keywords(words: &[&str]) -> Vec<Suggestion> {
    by_name(words.iter().map(|word| Suggestion::new(SuggestionKind::Keyword, word)))
}

fn by_name(suggestions: impl Iterator<Item = Suggestion>) -> Vec<Suggestion> {
    let mut suggestions: Vec<_> = suggestions.collect();
    suggestions.order_by(|a, b| a.name.cmp(&b.name));
    suggestions
}
