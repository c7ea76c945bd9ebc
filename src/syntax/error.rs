//! Errors of syntax, and their wording.

use std::rc::Rc;

use super::advice::Advice;
use super::habits::{SIZE_HINT, STEP_HINT, suffix_habit, symbol_habit, word_habit};
use super::limits::{MAX_NESTING, MAX_SOURCE_BYTES};
use super::source::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub mistake: Mistake,
    pub span: Span,
}

/// It displays as its message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mistake {
    #[error("a script may be {} MiB at most", MAX_SOURCE_BYTES >> 20)]
    TooLarge,
    #[error("the code is nested more than {MAX_NESTING} levels deep")]
    TooDeep,

    // The grammar got stuck.
    #[error("`{curly}` is a curly quote")]
    CurlyQuote { curly: char, straight: char },
    #[error("inside a string, `{{` starts a value that must end with `}}`")]
    UnclosedInterpolation,
    #[error("between double quotes, `{{` starts a value to fill in")]
    GameInInterpolation,
    #[error("this string is never closed")]
    UnclosedString { quote: char, curly: Option<char> },
    #[error("this `{open}` is never closed")]
    UnclosedBracket { open: char, partner: char },
    #[error("this `{open}` is closed by `{close}`")]
    WrongCloser { open: char, close: char, partner: char },
    #[error("this `{close}` closes nothing")]
    StrayCloser { close: char },
    #[error("puz does not use `{spelling}` this way")]
    Foreign { spelling: Rc<str>, used_as: Role },
    #[error("this is not a size")]
    NotASize,
    #[error("`{word}` is a reserved word")]
    ReservedWord { word: Rc<str> },
    #[error("{}", unexpected(*.wanted, .found))]
    Unexpected { wanted: Option<Wanted>, found: Found, advice: Option<Advice> },

    // The grammar matched, but the text has no meaning.
    #[error("this line belongs in a `{owner}` declaration, not in a `{kind}` one")]
    LineOfOtherKind { owner: &'static str, kind: Rc<str> },
    #[error("`{label}` is declared twice")]
    RepeatedLabel { label: Rc<str> },
    #[error("`{name}` is given twice")]
    RepeatedArgument { name: Rc<str> },
    #[error("the parameter `{name}` appears twice")]
    RepeatedParameter { name: Rc<str> },
    #[error("a plain argument cannot follow a named one")]
    PlainAfterNamed,
    #[error("a slice cannot count from the end")]
    SliceFromEnd,
    #[error("a range with `..` has two ends and no step")]
    RangeWithStep,
    #[error("this number is too large for a float")]
    FloatTooLarge,
    #[error("the sides of a size are positive")]
    ZeroSide,
    #[error("`{escape}` is not an escape")]
    UnknownEscape { escape: Rc<str> },
    #[error("an import needs a literal path, with no `{{...}}` in it")]
    ComputedImport,
    #[error("only a variable or one of its elements can be assigned to")]
    NotAssignable { is_call: bool },
}

/// How a spelling from another language is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Word,
    Symbol,
    /// A symbol right after a value, with none after it.
    Suffix,
}

/// What would have let the grammar go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Field,
    Body,
    Value,
    Entry,
    Direction,
    Name,
    Token(&'static str),
}

/// What stands where the grammar got stuck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    Token(Rc<str>),
    LineEnd { after: Rc<str> },
    Nothing,
}

impl Mistake {
    pub fn at(self, span: Span) -> SyntaxError {
        SyntaxError { mistake: self, span }
    }

    /// Whether the text may be right, but is past a limit.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::TooLarge | Self::TooDeep)
    }

    pub fn hint(&self) -> Option<String> {
        Some(match self {
            Self::CurlyQuote { straight, .. } => {
                format!("replace it with the straight quote `{straight}`")
            }
            Self::UnclosedString { quote, curly: Some(curly) } => {
                format!("`{curly}` is a curly quote; replace it with the straight quote `{quote}`")
            }
            Self::UnclosedString { quote, curly: None } => format!("end it with `{quote}`"),
            Self::UnclosedBracket { partner, .. } | Self::WrongCloser { partner, .. } => {
                format!("close it with `{partner}`")
            }
            Self::Unexpected { advice, .. } => advice.as_ref()?.to_string(),
            _ => self.fixed_hint()?.to_owned(),
        })
    }

    fn fixed_hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::TooDeep => "name the inner parts with `let`",
            Self::GameInInterpolation => "put a game value in single quotes: '{1|-1}'",
            Self::UnclosedInterpolation => {
                "write `\\{` for a brace, or use single quotes; `fixed` and `pad` format a value"
            }
            Self::Foreign { spelling, used_as } => used_as.habit(spelling)?,
            Self::NotASize => SIZE_HINT,
            Self::ReservedWord { .. } => "choose another name",
            Self::PlainAfterNamed => "move it to the front, or give it a name",
            Self::SliceFromEnd => {
                "`drop(xs, 1)` leaves out the first element, and `take(xs, len(xs) - 1)` the last"
            }
            Self::RangeWithStep => STEP_HINT,
            Self::FloatTooLarge => "integers have any size: write `10^400`",
            Self::ZeroSide => {
                "write `m * n` to multiply or `[m, n]` for a list; there are no hexadecimal numbers"
            }
            Self::UnknownEscape { .. } => {
                "write `\\\\` for a backslash, or use single quotes, which keep text as it is"
            }
            Self::NotAssignable { is_call: true } => {
                "define a function as `fn name(x) => ...`, and compare with `==`"
            }
            Self::NotAssignable { is_call: false } => "compare with `==`",
            _ => return None,
        })
    }
}

impl Role {
    /// What puz has instead, if the spelling is a known habit in this role.
    pub fn habit(self, spelling: &str) -> Option<&'static str> {
        match self {
            Self::Word => word_habit(spelling),
            Self::Symbol => symbol_habit(spelling),
            Self::Suffix => suffix_habit(spelling),
        }
    }
}

impl std::fmt::Display for Wanted {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match self {
            Self::Field => "a field such as `size: 8x8`",
            Self::Body => "`=>` or `{`",
            Self::Value => "a value",
            Self::Entry => "an entry such as `key: value`",
            Self::Direction => "`->` or `<->`",
            Self::Name => "a name",
            Self::Token(token) => return write!(out, "`{token}`"),
        })
    }
}

fn unexpected(wanted: Option<Wanted>, found: &Found) -> String {
    match (wanted, found) {
        (_, Found::Nothing) => "the script ends too early".to_owned(),
        (Some(wanted), Found::Token(token)) => format!("expected {wanted}, found {}", shown(token)),
        (None, Found::Token(token)) => format!("did not expect {} here", shown(token)),
        (Some(wanted), Found::LineEnd { after }) => {
            format!("expected {wanted} after {}", shown(after))
        }
        (None, Found::LineEnd { after }) => {
            format!("the line ends too early, after {}", shown(after))
        }
    }
}

/// The start of a token in quotes, with its code point if it may be invisible.
fn shown(token: &str) -> String {
    const MOST_CHARACTERS: usize = 20;

    let start: String = token.chars().take(MOST_CHARACTERS).collect();
    match token.chars().next().filter(|&c| !c.is_ascii_graphic() && !c.is_alphanumeric()) {
        Some(invisible) => format!("`{start}` (U+{:04X})", invisible as u32),
        None => format!("`{start}`"),
    }
}
