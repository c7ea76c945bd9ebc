//! Strings: kept in Unicode normal form C, and indexed by code point.

use std::borrow::Cow;
use std::ops::{Deref, Range};

use super::amount::amount_text;
use crate::budget::Meter;
use crate::runtime::Outcome;
use crate::syntax::text::compose;

#[derive(Clone)]
pub struct Text {
    text: String,
    chars: usize,
}

impl Text {
    pub fn new(text: String) -> Self {
        let text = match compose(&text) {
            Cow::Owned(composed) => composed,
            Cow::Borrowed(_) => text,
        };
        Self { chars: text.chars().count(), text }
    }

    /// Asks the budget before a string of this many bytes is made.
    pub fn reserve(bytes: f64, meter: &Meter) -> Outcome<()> {
        Ok(meter.budget().reserve(bytes, || format!("a string of {} bytes", amount_text(bytes)))?)
    }

    pub fn char_count(&self) -> usize {
        self.chars
    }

    pub fn slice(&self, chars: Range<usize>) -> &str {
        if self.chars == self.text.len() {
            return &self.text[chars];
        }
        let skip = |text: &str, count: usize| {
            text.char_indices().nth(count).map_or(text.len(), |(at, _)| at)
        };
        let rest = &self.text[skip(&self.text, chars.start)..];
        &rest[..skip(rest, chars.len())]
    }

    /// The bytes, if each is a character.
    #[inline]
    pub fn as_ascii(&self) -> Option<&[u8]> {
        (self.chars == self.text.len()).then_some(self.text.as_bytes())
    }

    pub fn append(&mut self, other: &Self) {
        // Nothing before U+0300 composes with what precedes it, so only the tail from there can
        // change.
        let is_stable =
            |c: char| c < '\u{300}' || !unicode_normalization::char::is_combining_mark(c);
        if other.chars().next().is_none_or(|c| c < '\u{300}') {
            self.text.push_str(other);
            self.chars += other.chars;
            return;
        }

        // A text of nothing but combining marks is all tail.
        let tail_start = self.text.rfind(is_stable).unwrap_or(0);
        let old_tail = self.text.split_off(tail_start);
        self.chars -= old_tail.chars().count();

        let tail = Self::new(old_tail + other);
        self.text.push_str(&tail);
        self.chars += tail.chars;
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
