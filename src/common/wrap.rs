//! Breaking text into lines, and cutting it short.

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

/// Fills lines of at most `width` with the words, with `gap` between them. `measure` gives the
/// width of a text. A word that is too wide has a line to itself.
pub fn wrap(
    words: &[impl AsRef<str>],
    gap: &str,
    width: f64,
    measure: impl Fn(&str) -> f64,
) -> Vec<String> {
    let gap_width = measure(gap);
    let measured: Vec<Word> = words
        .iter()
        .map(|word| Word { text: word.as_ref(), width: measure(word.as_ref()), gap_width })
        .collect();

    let join = |line: &[Word]| line.iter().map(|word| word.text).collect::<Vec<_>>().join(gap);
    wrap_first_fit(&measured, &[width]).into_iter().map(join).collect()
}

/// The text, or as much of it as fits before an ellipsis.
pub fn shortened(text: &str, room: f64, measure: impl Fn(&str) -> f64) -> String {
    if measure(text) <= room {
        return text.to_owned();
    }

    let mut left = room - measure("…");
    let fits = |character: &char| {
        left -= measure(character.encode_utf8(&mut [0; 4]));
        left >= 0.0
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

#[derive(Debug)]
struct Word<'a> {
    text: &'a str,
    width: f64,
    gap_width: f64,
}

impl Fragment for Word<'_> {
    fn width(&self) -> f64 {
        self.width
    }

    fn whitespace_width(&self) -> f64 {
        self.gap_width
    }

    /// Words are never hyphenated.
    fn penalty_width(&self) -> f64 {
        0.0
    }
}
