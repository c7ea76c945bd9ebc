//! Plain text as syllables.

use hypher::Lang;
use unicode_normalization::char::is_combining_mark;

use super::sounds::{self, is_vowel};
use crate::engines::board;

/// Only ever typed to mark syllables, unlike a hyphen, which also joins words.
const SYLLABLE_MARKS: [char; 3] = ['\u{ad}', '·', '‧'];

const APOSTROPHES: [char; 2] = ['\'', '’'];

/// Where these stand free, as they do in French, they go with the next syllable or with the last.
const OPENING: &str = "«‹“„‘([¿¡";
const CLOSING: &str = "»›”’)]!?:;,.…—–";

/// The fewest letters that are cut off either end of a word. The patterns are unsound for one.
const SHORTEST: usize = 2;

/// Spaces and hyphens always part syllables. Punctuation stays with its syllable.
pub fn syllables(text: &str, language: Lang) -> Vec<String> {
    let mut syllables: Vec<String> = Vec::new();
    let mut opening = String::new();
    for word in text.split_whitespace() {
        if word.chars().all(|c| OPENING.contains(c) || CLOSING.contains(c)) {
            let closes = opening.is_empty() && word.starts_with(|c| CLOSING.contains(c));
            syllables.last_mut().filter(|_| closes).unwrap_or(&mut opening).push_str(word);
            continue;
        }

        for syllable in syllables_of_word(word, language) {
            syllables.push(std::mem::take(&mut opening) + &syllable);
        }
    }

    if let Some(last) = syllables.last_mut() {
        last.push_str(&opening);
    }
    syllables
}

fn syllables_of_word(word: &str, language: Lang) -> Vec<String> {
    let parts = board::syllables(word);
    if word.contains(SYLLABLE_MARKS) {
        return parts;
    }
    parts.iter().flat_map(|part| split(part, language)).map(str::to_owned).collect()
}

/// The patterns were made for breaking lines, and may cut off mere consonants, which are no syllable.
fn split(word: &str, language: Lang) -> Vec<&str> {
    let Some(last_vowel) = word.rfind(is_vowel) else { return vec![word] };

    let mut syllables = Vec::new();
    let mut start = 0;
    for cut in cuts(word, language) {
        if cut <= last_vowel && word[start..cut].contains(is_vowel) {
            syllables.push(&word[start..cut]);
            start = cut;
        }
    }
    syllables.push(&word[start..]);
    syllables
}

/// The offsets at which a syllable starts, in each run of letters.
fn cuts(word: &str, language: Lang) -> Vec<usize> {
    let is_in_run = |c: char| c.is_alphabetic() || is_combining_mark(c) || APOSTROPHES.contains(&c);

    let mut cuts = Vec::new();
    let mut offset = 0;
    for stretch in word.split_inclusive(|c| !is_in_run(c)) {
        let unquoted = stretch.trim_start_matches(APOSTROPHES);
        let run = unquoted.trim_end_matches(|c| !is_in_run(c) || APOSTROPHES.contains(&c));
        let start = offset + stretch.len() - unquoted.len();

        // The patterns know the straight apostrophe best, which takes fewer bytes.
        let straight = run.replace('’', "'");
        let pieces = hypher::hyphenate_bounded(&straight, language, SHORTEST, SHORTEST);
        let mut offsets = run.char_indices().map(|(at, _)| start + at);
        for syllable in pieces.flat_map(|piece| sounds::syllables(piece, language)) {
            cuts.extend(offsets.clone().next());
            offsets.nth(syllable.chars().count() - 1);
        }
        offset += stretch.len();
    }
    cuts
}
