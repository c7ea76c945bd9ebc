//! Finds the syllables that hyphenation leaves joined, since a line should not break there.
//!
//! Each rule holds for most words of its language. Where spelling does not tell, nothing is cut.

use std::ops::Range;

use hypher::Lang;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A piece of a word, in small letters.
struct Piece {
    letters: Vec<char>,
    language: Lang,
}

/// Those of a piece that hyphenation has left whole. It has only letters and straight apostrophes.
pub fn syllables(piece: &str, language: Lang) -> Vec<&str> {
    let bounds = [0].into_iter().chain(cuts(piece, language)).chain([piece.len()]);
    bounds.tuple_windows().map(|(start, end)| &piece[start..end]).collect()
}

/// The offsets at which a syllable starts, but for the first.
fn cuts(piece: &str, language: Lang) -> Vec<usize> {
    // What an apostrophe adds in English is no syllable, and "aren't" is one.
    let piece = match piece.split_once('\'') {
        Some((_, "t" | "T")) if language == Lang::English => return Vec::new(),
        Some((stem, _)) if language == Lang::English => stem,
        _ => piece,
    };

    let offsets: Vec<usize> = piece.char_indices().map(|(offset, _)| offset).collect();
    let letters = piece.chars().filter_map(|c| c.to_lowercase().next()).collect();
    let piece = Piece { letters, language };

    let vowels = piece.sounded_vowels();
    let starts = vowels.windows(2).filter_map(|pair| piece.cut_between(&pair[0], &pair[1]));
    starts.chain(piece.last_of_two_vowels()).map(|index| offsets[index]).collect()
}

pub fn is_vowel(letter: char) -> bool {
    let mut without_accents = letter.to_lowercase().nfd();
    without_accents.next().is_some_and(|plain| "aeiouyæœø".contains(plain))
}

impl Piece {
    fn text(&self, range: Range<usize>) -> String {
        self.letters[range].iter().collect()
    }

    /// The last letter of "idea" and "radio", but not of "sea" and "Asia".
    fn last_of_two_vowels(&self) -> Option<usize> {
        let [before @ .., 'd' | 'r', 'e' | 'i', 'a' | 'o'] = &self.letters[..] else { return None };
        let is_sounded = self.language != Lang::French && before.iter().copied().any(is_vowel);
        is_sounded.then(|| self.letters.len() - 1)
    }

    /// The runs of vowels, but for silent ones.
    fn sounded_vowels(&self) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for index in (0..self.letters.len()).filter(|&index| self.is_vowel_at(index)) {
            match runs.last_mut() {
                Some(run) if run.end == index => run.end += 1,
                _ => runs.push(index..index + 1),
            }
        }

        let (first, last) = (runs.first().cloned(), runs.last().cloned());
        runs.retain(|run| {
            Some(run) == first.as_ref() || !self.is_silent(run, Some(run) == last.as_ref())
        });
        runs
    }

    /// The u of "qu" and of "gue" belongs to the consonant.
    fn is_vowel_at(&self, index: usize) -> bool {
        let before = index.checked_sub(1).map(|before| self.letters[before]);
        let is_before_vowel = self.letters.get(index + 1).is_some_and(|&next| is_vowel(next));
        match (before, self.letters[index]) {
            (Some('q'), 'u') => false,
            (Some('g'), 'u') => !is_before_vowel,
            (_, letter) => is_vowel(letter) || is_combining_mark(letter),
        }
    }

    fn is_silent(&self, vowel: &Range<usize>, is_last: bool) -> bool {
        if self.letters[vowel.clone()] != ['e'] {
            return false;
        }
        let after = &self.letters[vowel.end..];
        match self.language {
            Lang::French => matches!(after, [] | ['s'] | ['n', 't']),
            // An e within a piece is too often silent, as in "every", to be cut out.
            Lang::English => !is_last || self.is_silent_ending(vowel.start),
            _ => false,
        }
    }

    /// For the English e at this index: silent in "one", "times" and "moved", but not in "able",
    /// "ages" and "aided".
    fn is_silent_ending(&self, e: usize) -> bool {
        match (&self.letters[..e], &self.letters[e + 1..]) {
            ([.., consonant, 'l'], [] | ['s' | 'd']) if "bcdfgkptz".contains(*consonant) => false,
            ([.., 'c' | 'g' | 's' | 'x' | 'z'] | [.., 's', 'h'], ['s']) => false,
            ([.., 'd' | 't'], ['d']) => false,
            (_, after) => matches!(after, [] | ['s' | 'd']),
        }
    }

    /// Where the syllable of the `second` vowel starts.
    fn cut_between(&self, first: &Range<usize>, second: &Range<usize>) -> Option<usize> {
        let between = self.text(first.end..second.start);
        let onset = match self.language {
            Lang::English => self.english_onset(&between, first, second)?,
            Lang::French => french_onset(&between)?,
            _ => german_onset(&between),
        };
        Some(second.start - onset)
    }

    /// How many of the letters between two vowels go with the second.
    fn english_onset(
        &self,
        between: &str,
        first: &Range<usize>,
        second: &Range<usize>,
    ) -> Option<usize> {
        let ending = self.text(second.start..self.letters.len().min(second.end + 3));
        let is_lone_a = self.letters[..first.end] == ['a'];
        let letters: Vec<char> = between.chars().collect();
        Some(match letters[..] {
            // pick-le, add-ed, pag-es, tow-er, ex-it
            [.., 'c', 'k', 'l'] => 1,
            [.., 'd' | 't'] if ending == "ed" => 0,
            _ if ending == "es" && !between.ends_with('l') => 0,
            ['w'] if !is_lone_a => 0,
            ['x'] | [.., 'c', 'k'] | [.., 'n', 'g'] => 0,
            // i-dle, whe-ther, a-gree
            [.., 'd' | 't' | 'z', 'l'] if ending.starts_with('e') && ending.len() <= 2 => 2,
            ['c' | 'p' | 's' | 't' | 'w', 'h'] | ['q', 'u'] => 2,
            [.., one, other] if is_blend(one, other) && letters.len() <= 3 => 2,
            // o-ver, eve-ry, lar-gest
            [_] | [_, 'e', _] => 1,
            [_, _] if !between.ends_with(['h', 'u']) => 1,
            _ => return None,
        })
    }
}

/// Two consonants that start a syllable together, as in "agree" and "église".
fn is_blend(one: char, other: char) -> bool {
    (other == 'r' && "bcdfgptv".contains(one)) || (other == 'l' && "bcfgp".contains(one))
}

fn french_onset(between: &str) -> Option<usize> {
    let letters: Vec<char> = between.chars().collect();
    match letters[..] {
        [.., 'x'] => None,
        [.., 'c' | 'p' | 't', 'h'] | [.., 'g', 'n'] | [.., 'g' | 'q', 'u'] => Some(2),
        [.., one, other] if is_blend(one, other) => Some(2),
        [_] => Some(1),
        _ => None,
    }
}

fn german_onset(between: &str) -> usize {
    let units = ["sch", "ch", "ck", "ph", "th", "qu", "gu"];
    units.into_iter().find(|unit| between.ends_with(unit)).map_or(1, str::len)
}
