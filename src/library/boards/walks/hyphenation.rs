//! Plain text as syllables.

use hypher::Lang;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::engines::board;

/// Only ever typed to mark syllables, unlike a hyphen, which also joins words.
const SYLLABLE_MARKS: [char; 3] = ['\u{ad}', '·', '‧'];

const APOSTROPHES: [char; 2] = ['\'', '’'];

/// The fewest letters that are cut off either end of a word. The patterns are unsound for one.
const SHORTEST: usize = 2;

/// Spaces and hyphens always part syllables. Punctuation stays with its syllable.
pub fn syllables(text: &str, language: Lang) -> Vec<String> {
    let mut syllables = Vec::new();
    for word in text.split_whitespace() {
        if word.contains(SYLLABLE_MARKS) {
            syllables.extend(board::syllables(word));
            continue;
        }

        for part in board::syllables(word) {
            syllables.extend(split(&part, language).into_iter().map(str::to_owned));
        }
        // French sets these apart from their word.
        if let Some(last) = syllables.last_mut()
            && word.chars().all(|c| "!?:;".contains(c))
        {
            last.push_str(word);
        }
    }
    syllables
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

/// The offsets at which the patterns start a syllable, in each run of letters.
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
        let mut offsets = run.char_indices().map(|(at, _)| start + at);
        for syllable in hypher::hyphenate_bounded(&straight, language, SHORTEST, SHORTEST) {
            cuts.extend(offsets.clone().next());
            offsets.nth(syllable.chars().count() - 1);
        }
        offset += stretch.len();
    }
    cuts
}

fn is_vowel(letter: char) -> bool {
    let mut without_accents = letter.to_lowercase().nfd();
    without_accents.next().is_some_and(|plain| "aeiouyæœø".contains(plain))
}
