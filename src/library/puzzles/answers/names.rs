//! Finds a puzzle's own names in a written answer: those of pegs, spots, cells or moves.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::reader::{Reader, Sign, Token, tidy};

/// How closely the text must keep to a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness {
    /// But for spaces.
    Exact,
    AnyCase,
    /// Also with other punctuation, so that `4 4 0` is `[4, 4, 0]` and `a to c` is `A->C`.
    Loose,
}

/// Names, each of which stands for an index. Of equal names the first counts.
#[derive(Default)]
pub struct Names {
    /// `None` where a spelling is like those of several indexes.
    spellings: FxHashMap<(Likeness, String), Option<usize>>,
    /// The most tokens in a name.
    longest: usize,
}

impl Likeness {
    /// Adds the token to a spelling, and tells whether it counts.
    fn spell(self, token: &Token, spelling: &mut String) -> bool {
        match self {
            Self::Exact => *spelling += token.text,
            Self::Loose if is_punctuation(token) => return false,
            Self::AnyCase | Self::Loose => *spelling += &token.text.to_lowercase(),
        }
        spelling.push(' ');
        true
    }
}

fn is_punctuation(token: &Token) -> bool {
    matches!(token.sign, Sign::Link | Sign::Pause) || token.is_one_of(&["to"])
}

impl Names {
    pub fn add(&mut self, name: &str, index: usize) {
        let name = tidy(name);
        let mut reader = Reader::new(&name);
        let tokens: Vec<Token> = std::iter::from_fn(|| reader.take()).collect();
        self.longest = self.longest.max(tokens.len());

        // The point of 1.5 is no punctuation that could be left out.
        let is_fraction = name.contains('.') && name.parse::<f64>().is_ok();
        let loose = (!is_fraction).then_some(Likeness::Loose);
        for likeness in [Likeness::Exact, Likeness::AnyCase].into_iter().chain(loose) {
            let mut spelling = String::new();
            for token in &tokens {
                likeness.spell(token, &mut spelling);
            }

            // `A->C` may be written `AC`.
            let are_letters = spelling.split(' ').all(|word| word.chars().count() <= 1);
            if likeness == Likeness::Loose && are_letters {
                self.insert(likeness, spelling.replace(' ', "") + " ", index);
            }
            self.insert(likeness, spelling, index);
        }
    }

    /// Reads the longest name that stands here.
    pub fn take(&self, reader: &mut Reader) -> Option<usize> {
        let strict = [Likeness::AnyCase, Likeness::Exact].map(|how| self.longest_at(*reader, how));
        let strict = strict.into_iter().flatten().max_by_key(|(_, end)| end.since(*reader).len());

        let starts_loosely = reader.peek().is_some_and(|token| !is_punctuation(&token));
        let loose = || starts_loosely.then(|| self.longest_at(*reader, Likeness::Loose))?;
        let (index, end) = strict.or_else(loose)?;
        *reader = end;
        Some(index)
    }

    /// The name that is all of the text, but for what may stand around a step.
    pub fn whole(&self, text: &str) -> Option<usize> {
        let mut reader = Reader::new(text);
        reader.find_step(1, |at| self.is_at(at));

        let ways = [Likeness::Exact, Likeness::AnyCase, Likeness::Loose];
        let mut found = ways.into_iter().filter_map(|how| self.longest_at(reader, how));
        found.find_map(|(index, mut end)| (!end.find_step(2, |_| false)).then_some(index))
    }

    pub fn is_at(&self, mut reader: Reader) -> bool {
        self.take(&mut reader).is_some()
    }

    /// Reads the first letter of a word as a name.
    pub fn take_letter(&self, reader: &mut Reader) -> Option<usize> {
        let word = reader.peek().filter(|token| token.sign == Sign::Word)?.text;
        let letter = &word[..word.chars().next()?.len_utf8()];
        let index = self.take(&mut Reader::new(letter))?;
        reader.take_part(letter.len());
        Some(index)
    }

    /// Reads a word that is all names of one letter, such as `ACAB`.
    pub fn take_letters(&self, reader: &mut Reader) -> Option<Vec<usize>> {
        let word = reader.peek().filter(|token| token.sign == Sign::Word)?.text;
        let letters = word.split_inclusive(|_| true);
        let indexes = letters.map(|letter| self.take(&mut Reader::new(letter)));
        indexes.collect::<Option<_>>().inspect(|_| reader.take_part(word.len()))
    }

    fn insert(&mut self, likeness: Likeness, spelling: String, index: usize) {
        match self.spellings.entry((likeness, spelling)) {
            Entry::Vacant(entry) => drop(entry.insert(Some(index))),
            Entry::Occupied(mut entry) => {
                if likeness != Likeness::Exact && *entry.get() != Some(index) {
                    entry.insert(None);
                }
            }
        }
    }

    fn longest_at<'a>(
        &self,
        mut reader: Reader<'a>,
        likeness: Likeness,
    ) -> Option<(usize, Reader<'a>)> {
        let mut key = (likeness, String::new());
        let mut found = None;
        let mut counted = 0;
        while counted < self.longest
            && let Some(token) = reader.take()
        {
            if likeness.spell(&token, &mut key.1) {
                counted += 1;
                let index = self.spellings.get(&key).copied().flatten();
                found = index.map(|index| (index, reader)).or(found);
            }
        }
        found
    }
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    /// Each stands for its place in the order.
    fn from_iter<I: IntoIterator<Item = S>>(all: I) -> Self {
        let mut names = Self::default();
        for (index, name) in all.into_iter().enumerate() {
            names.add(name.as_ref(), index);
        }
        names
    }
}
