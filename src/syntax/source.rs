//! Source texts and places in them.

use std::ops::Range;

use super::offsets::OffsetMap;
use super::text::clean_with_offsets;

/// A script file or one typed entry.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    /// The cleaned text, which the parser reads and every span points into.
    pub text: String,
    /// The text as it was written, if cleaning changed it.
    original: Option<String>,
    offsets: OffsetMap,
}

impl Source {
    pub fn new(name: String, original: String) -> Self {
        let (text, offsets) = clean_with_offsets(&original);
        let original = (original != text).then_some(original);
        Self { name, text, original, offsets }
    }

    /// The text as it was written.
    pub fn original(&self) -> &str {
        self.original.as_ref().unwrap_or(&self.text)
    }

    /// Where these bytes of the cleaned text stand in the text as it was written.
    pub fn original_range(&self, bytes: Range<usize>) -> Range<usize> {
        self.offsets.original(bytes)
    }

    /// The line and column of a byte offset, both from 1. The column counts the characters as they
    /// were written.
    pub fn locate(&self, offset: usize) -> (usize, usize) {
        let line = self.text[..offset].matches('\n').count() + 1;
        let line_start = line_start(&self.text, offset);

        let from = self.original_range(line_start..line_start).start;
        let to = self.original_range(offset..offset).start;
        (line, self.original()[from..to].chars().count() + 1)
    }
}

/// The offset at which the line around `offset` starts.
pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |line_end| line_end + 1)
}

pub type SourceId = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub source: SourceId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(source: SourceId, bytes: Range<usize>) -> Self {
        Self { source, start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
