//! The words and signs of a written answer, and what may stand between two of its steps.

mod remarks;

pub use remarks::without_remark;

use unicode_normalization::UnicodeNormalization;

use crate::runtime::Value;
use crate::runtime::values::display::brief;
use remarks::is_remark;

const DASHES: &str = "‐‑‒–—―−";
const ARROWS: &str = "->=~→⇒⟶⟹➔➜➝➞➡⭢↦›»";
const PAUSES: &str = ",.:/|()[]{}'\"‘’“”„•·#!、。";

/// Marks that take no room, and come along with pasted text.
const UNSEEN: &str = "\u{ad}\u{200b}\u{200e}\u{200f}\u{2060}\u{fe0f}\u{feff}";

/// Words that add nothing to a step, unless the puzzle has them as names.
const FILLERS: [&str; 17] = [
    "answer", "solution", "move", "moves", "step", "from", "to", "then", "and", "peg", "rod",
    "tower", "von", "nach", "de", "à", "vers",
];

/// The text with one kind of dash, space, digit and line end.
pub fn tidy(text: &str) -> String {
    let usual = |c: char| match c {
        '\r' => '\n',
        _ if !c.is_ascii() && DASHES.contains(c) => '-',
        _ => c,
    };
    text.replace("\r\n", "\n").nfkc().filter(|&c| !UNSEEN.contains(c)).map(usual).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// Letters and digits.
    Word,
    /// One character of a dash or an arrow.
    Link,
    /// A dash that starts a number.
    Minus,
    /// A comma, a bracket, a quote or the like.
    Pause,
    /// A line end or a semicolon, which no step reaches across.
    Break,
    Other,
}

/// A word, or else one character.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub sign: Sign,
    pub text: &'a str,
    /// No space stands before it.
    pub is_glued: bool,
}

/// A place in a [`tidy`] text. A copy of it is a way to look ahead.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl Token<'_> {
    pub fn number(&self) -> Option<u64> {
        self.text.parse().ok()
    }

    pub fn is_filler(&self) -> bool {
        self.is_one_of(&FILLERS)
    }

    pub fn is_one_of(&self, words: &[&str]) -> bool {
        self.sign == Sign::Word && words.contains(&&self.text.to_lowercase()[..])
    }

    /// Whether it may stand between the parts of a step.
    pub fn is_joint(&self) -> bool {
        matches!(self.sign, Sign::Link | Sign::Pause) || self.is_filler()
    }
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn peek(mut self) -> Option<Token<'a>> {
        self.take()
    }

    pub fn take(&mut self) -> Option<Token<'a>> {
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        let start = self.start_of_token();
        let rest = &self.text[start..];
        let first = rest.chars().next()?;

        let sign = match first {
            '\n' | ';' => Sign::Break,
            '-' if self.is_minus(start) => Sign::Minus,
            '*' if self.is_bullet(start) => Sign::Pause,
            _ if is_letter(first) => Sign::Word,
            _ if ARROWS.contains(first) => Sign::Link,
            _ if PAUSES.contains(first) => Sign::Pause,
            _ => Sign::Other,
        };
        let length = match sign {
            Sign::Word => rest.find(|c| !is_letter(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };

        let is_glued = start == self.at;
        self.at = start + length;
        Some(Token { sign, text: &rest[..length], is_glued })
    }

    pub fn take_if(&mut self, test: impl Fn(&Token) -> bool) -> Option<Token<'a>> {
        self.peek().filter(test).and_then(|_| self.take())
    }

    /// Goes past only the first bytes of the next word.
    pub fn take_part(&mut self, bytes: usize) {
        self.at = self.start_of_token() + bytes;
    }

    /// Goes past punctuation, idle words and a step's number, to where the step `upcoming` starts.
    /// `is_name` tells where the puzzle's own name for something stands. Gives `false` at the end,
    /// which may be a remark on the steps before it.
    pub fn find_step(&mut self, upcoming: u64, is_name: impl Fn(Self) -> bool) -> bool {
        loop {
            if let Some(after) = self.after_label(upcoming) {
                *self = after;
            }
            let Some(token) = self.peek() else { return false };
            if !(token.is_joint() || token.sign == Sign::Break) || is_name(*self) {
                return true;
            }
            if upcoming > 1 && is_remark(*self, &is_name) {
                self.at = self.text.len();
            }
            self.take();
        }
    }

    /// What has been read since `earlier`.
    pub fn since(self, earlier: Self) -> &'a str {
        &self.text[earlier.at..self.at]
    }

    pub fn rest(self) -> &'a str {
        &self.text[self.at..]
    }

    /// For a message: the text from here to the end of the word that `stuck` could not read.
    pub fn quote(self, stuck: Self) -> String {
        let from = stuck.start_of_token();
        let ends_word = |c: char| c.is_whitespace() || c == ',' || c == ';';
        let end = self.text[from..].find(ends_word).map_or(self.text.len(), |length| from + length);
        brief(&Value::from(self.text[self.at..end].trim()))
    }

    fn start_of_token(self) -> usize {
        let rest = self.rest().trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
        self.text.len() - rest.len()
    }

    fn is_minus(self, dash: usize) -> bool {
        let ends_something = |c: char| c.is_alphanumeric() || "-)]".contains(c);
        self.text[dash + 1..].starts_with(|c: char| c.is_ascii_digit())
            && !self.text[..dash].ends_with(ends_something)
    }

    fn is_bullet(self, star: usize) -> bool {
        let before = self.text[..star].trim_end_matches(' ');
        self.text[star + 1..].starts_with(' ') && (before.is_empty() || before.ends_with('\n'))
    }

    /// The place after `3.`, `3)` or `3:`, if that is the number of a step and not the step itself,
    /// as it is in `1:3` and `2. 4. 8.`
    fn after_label(mut self, upcoming: u64) -> Option<Self> {
        let is_mark = |token: &Token| token.is_glued && [".", ")", ":", "="].contains(&token.text);
        let number = self.take()?.number()?;
        let mark = self.take_if(is_mark)?;
        self.take_if(|token| token.is_glued && token.text == ")");

        let mut ahead = self;
        let next = ahead.take()?;
        let is_label = match next.sign {
            Sign::Word if next.number().is_some() && next.is_glued => {
                // As in `1.1-3` and `1)13`.
                let is_linked =
                    ahead.peek().is_some_and(|after| after.is_glued && after.sign == Sign::Link);
                number == upcoming && mark.text != ":" && (is_linked || next.text.len() > 1)
            }
            Sign::Word if next.number().is_some() => {
                let is_alike = ahead.peek().is_some_and(|after| after.text == mark.text);
                !is_alike && (number < 10 || number == upcoming)
            }
            Sign::Word | Sign::Minus | Sign::Other => true,
            Sign::Pause => "([{".contains(next.text),
            Sign::Link | Sign::Break => false,
        };
        is_label.then_some(self)
    }
}
