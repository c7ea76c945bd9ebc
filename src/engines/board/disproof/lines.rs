//! A disproof as lines, each a word and some numbers.

use crate::engines::board::graph::Vertex;

/// Nothing that it says can be trusted until it is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disproof {
    /// Those after the header, up to the one that ends it.
    pub(super) lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// Where it is in the file, from 1.
    pub number: usize,
    pub word: Word,
    pub values: Vec<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    // The claim.
    Board,
    Closed,
    Open,
    Pin,
    Turn,
    Texts,
    /// The kind of evidence.
    By(Kind),
    // The evidence.
    Cells,
    Join,
    State,
    Cut,
    Lemma,
    Step,
    /// It has the checksum of all lines before it.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Colours,
    Reach,
    Letters,
    Symmetry,
    Pieces,
    Neighbours,
    Sweep,
    Moves,
    Steps,
    Walks,
}

/// Parts the two lists of a line.
pub const SEPARATOR: i64 = 0;

impl Line {
    /// Its number is filled in when the disproof is put together.
    pub fn new(word: Word, values: impl IntoIterator<Item = i64>) -> Self {
        Self { number: 0, word, values: values.into_iter().collect() }
    }

    pub fn two_lists(&self) -> Option<[&[i64]; 2]> {
        let middle = self.values.iter().position(|&value| value == SEPARATOR)?;
        Some([&self.values[..middle], &self.values[middle + 1..]])
    }
}

/// Blank lines in a file make no difference.
impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.word == other.word && self.values == other.values
    }
}

impl Eq for Line {}

/// Files count vertices, steps and all else from 1.
pub fn written(index: Vertex) -> i64 {
    i64::from(index) + 1
}

/// The index that a file means, if it is below the bound.
pub fn index_below(value: i64, bound: usize) -> Option<usize> {
    usize::try_from(value).ok()?.checked_sub(1).filter(|&index| index < bound)
}
