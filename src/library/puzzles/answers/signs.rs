//! Names of moves that look like what stands between moves, such as `>`, `/` or `step`.
//!
//! A user's puzzle names only the moves that are legal at present. So where such a name is not
//! among them, it must not be skipped as an arrow or an idle word: it is a wrong move.

use std::collections::BTreeSet;

use super::reader::{Reader, Sign, tidy};

/// These part the moves even of a puzzle whose names are signs.
const SEPARATORS: &str = ",.()[]'\"";

#[derive(Clone, Default)]
pub struct Signs {
    /// The first tokens of such names, in lower case.
    known: BTreeSet<String>,
    /// Some name has no letter or digit, so other signs are probably meant as names too.
    has_symbols: bool,
}

impl Signs {
    pub fn learn<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        for name in names {
            self.has_symbols |= !name.contains(char::is_alphanumeric);
            let name = tidy(name);
            if let Some(first) = Reader::new(&name).peek().filter(|token| token.is_joint()) {
                self.known.insert(first.text.to_lowercase());
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty() && !self.has_symbols
    }

    pub fn is_at(&self, reader: Reader) -> bool {
        reader.peek().is_some_and(|token| {
            let is_symbol = matches!(token.sign, Sign::Link | Sign::Pause);
            self.known.contains(&token.text.to_lowercase())
                || (self.has_symbols && is_symbol && !SEPARATORS.contains(token.text))
        })
    }
}
