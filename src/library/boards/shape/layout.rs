//! How the text of a shape is cut into one mark for each cell.

use itertools::Itertools;

use super::faults::Doubt;

/// What may stand between the cells of a ruled grid.
pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// `..#`
    Compact,
    /// `. 12 #`
    Spaced,
    /// `| 12 |    |`, perhaps with lines between the rows.
    Ruled,
    /// Each character is a cell, and a blank one is a gap. The doubt says why that may not be what
    /// was meant.
    Characters { doubt: Option<Doubt> },
    /// Each mark stands within a column of its own, and a blank column is a gap.
    Columns(Columns),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Columns {
    /// The characters from one column to the next.
    pitch: usize,
    /// The anchor of the first column.
    first: usize,
    is_right_aligned: bool,
    count: usize,
}

/// A run of characters that are not blank, and the position of its first.
struct Word<'a> {
    text: &'a str,
    start: usize,
}

impl Layout {
    /// `has_gaps` says that blanks are holes.
    pub fn of(texts: &[&str], has_gaps: bool, has_clues: bool) -> Self {
        if has_clues && texts.iter().any(|text| unframed(text).contains(BARS)) {
            Self::Ruled
        } else if has_gaps {
            let rows = texts.iter().map(|text| words(unframed(text))).collect_vec();
            if has_clues { Self::of_clue_grid(&rows) } else { Self::of_drawing(&rows) }
        } else if texts.iter().any(|text| bare(text).contains(char::is_whitespace)) {
            Self::Spaced
        } else {
            Self::Compact
        }
    }

    fn of_drawing(rows: &[Vec<Word>]) -> Self {
        let is_spaced_out = Columns::of(rows).is_some_and(|columns| {
            columns.pitch == 2
                && columns.count > 2
                && rows.iter().any(|row| row.len() < columns.count)
        });
        Self::Characters { doubt: is_spaced_out.then_some(Doubt::SpacedOut) }
    }

    /// Read a character at a time, a grid with spaces between its cells would fall into strips, and
    /// its clues into digits.
    fn of_clue_grid(rows: &[Vec<Word>]) -> Self {
        let all = || rows.iter().flatten();
        if !all().all(|word| word.is_number() || word.text.chars().all_equal())
            || rows.iter().all(|row| row.len() < 2)
        {
            return Self::Characters { doubt: None };
        }

        let has_long_number = all().any(|word| word.is_number() && word.width() > 1);
        let has_no_gap = |row: &Vec<Word>| {
            row.iter().tuple_windows().all(|(a, b)| a.start + a.width() + 1 == b.start)
        };
        let are_flush = rows.iter().map(|row| row.first().map(|word| word.start)).all_equal();

        match Columns::of(rows) {
            Some(columns) if columns.count > 2 || has_long_number => Self::Columns(columns),
            _ if has_long_number && are_flush && rows.iter().all(has_no_gap) => Self::Spaced,
            _ => Self::Characters { doubt: has_long_number.then_some(Doubt::UnevenNumbers) },
        }
    }

    /// A gap is an empty mark.
    pub fn cut(self, text: &str) -> Vec<&str> {
        match self {
            Self::Compact => characters(bare(text)).collect(),
            Self::Spaced => bare(text).split_whitespace().collect(),
            Self::Ruled => {
                let cells = unframed(text).split(BARS).map(str::trim);
                cells.map(|cell| if cell.is_empty() { "." } else { cell }).collect()
            }
            Self::Characters { .. } => {
                characters(unframed(text).trim_end()).map(str::trim).collect()
            }
            Self::Columns(columns) => {
                let mut cells = Vec::new();
                for word in words(unframed(text)) {
                    cells.resize(columns.index_of(&word), "");
                    cells.push(word.text);
                }
                cells
            }
        }
    }
}

impl Columns {
    /// `None` unless all words line up, with a blank between any two columns.
    fn of(rows: &[Vec<Word>]) -> Option<Self> {
        let all = || rows.iter().flatten();
        let widest = all().map(Word::width).max()?;
        let aligned = |is_right_aligned: bool| {
            let anchor = |word: &Word| word.anchor(is_right_aligned);
            let steps = rows
                .iter()
                .flat_map(|row| row.iter().map(anchor).tuple_windows().map(|(a, b)| b - a));
            let pitch = steps.min().filter(|&pitch| pitch > widest)?;
            let (first, last) = all().map(anchor).minmax().into_option()?;
            let columns =
                Self { pitch, first, is_right_aligned, count: (last - first) / pitch + 1 };
            all().all(|word| (anchor(word) - first) % pitch == 0).then_some(columns)
        };
        aligned(true).or_else(|| aligned(false))
    }

    fn index_of(self, word: &Word) -> usize {
        (word.anchor(self.is_right_aligned) - self.first) / self.pitch
    }
}

impl Word<'_> {
    fn width(&self) -> usize {
        self.text.chars().count()
    }

    fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// The position that the words of a column share.
    fn anchor(&self, is_right_aligned: bool) -> usize {
        if is_right_aligned { self.start + self.width() } else { self.start }
    }
}

fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut start = 0;
    for text in text.split(char::is_whitespace) {
        let word = Word { text, start };
        start += word.width() + 1;
        if !text.is_empty() {
            words.push(word);
        }
    }
    words
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// The row without the bars at its two ends, but with the blanks inside them.
pub fn unframed(text: &str) -> &str {
    let text = text.trim_start().strip_prefix(BARS).unwrap_or(text);
    text.trim_end().strip_suffix(BARS).unwrap_or(text)
}

/// The row from its first mark to its last.
fn bare(text: &str) -> &str {
    text.trim().trim_matches('|').trim()
}

/// Whether this is a line between two rows of a ruled grid. `| -- | -- |` is a row of cells.
pub fn is_rule(text: &str) -> bool {
    let is_line = |c: char| "+-=:| ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    text.trim().chars().all(is_line)
        && (text.contains(['+', '=', '─', '━', '═'])
            || text.contains("---")
            || text.contains("|--"))
}
