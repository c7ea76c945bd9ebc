//! Byte offsets to the protocol's positions, and back.
//!
//! A line ends in `\n`, `\r\n` or `\r`, and a column counts the units of UTF-16.

use std::cell::Cell;
use std::ops::Range;

use lsp_types::Position;

use crate::analysis::text::BYTE_ORDER_MARK;

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The offset that was last asked for, and its column. A long line is counted on from there.
    last: Cell<(usize, u32)>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let ends = text.match_indices(['\r', '\n']).map(|(at, _)| at);
        let ends = ends.filter(|&at| !text[at..].starts_with("\r\n"));
        let starts = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
        Self { text, starts, last: Cell::default() }
    }

    /// An editor that opens a file does not count its byte-order mark.
    pub fn of_saved(text: &'a str) -> Self {
        let mut lines = Self::of(text);
        lines.starts[0] = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
        lines
    }

    /// A position beyond its line means the end of that, and one inside a character its start.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let mut units = 0;
        let is_past = |c: char| {
            units += c.len_utf16();
            units > position.character as usize || c == '\r' || c == '\n'
        };
        self.text[start..].find(is_past).map_or(self.text.len(), |length| start + length)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.max(self.starts[0]);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let is_on_the_way =
            |&(last, _): &(usize, u32)| (self.starts[line]..=offset).contains(&last);
        let (from, passed) =
            Some(self.last.get()).filter(is_on_the_way).unwrap_or((self.starts[line], 0));
        let column = passed + units(&self.text[from..offset]);
        self.last.set((offset, column));
        Position::new(line as u32, column)
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }
}

pub fn units(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_are_those_of_a_plain_count() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (mut text, mut expected) = (String::new(), Position::new(0, 0));
            let mut places = vec![(0, expected)];
            for _ in 0..random.usize(..12) {
                let piece = ["a", "é", "😀", "\n", "\r\n", "\r"][random.usize(..6)];
                if piece == "\n" && text.ends_with('\r') {
                    continue;
                }
                text += piece;
                expected = match piece {
                    "a" | "é" => Position::new(expected.line, expected.character + 1),
                    "😀" => Position::new(expected.line, expected.character + 2),
                    _ => Position::new(expected.line + 1, 0),
                };
                places.push((text.len(), expected));
            }

            let lines = Lines::of(&text);
            for &(offset, position) in places.iter().chain(places.iter().rev()) {
                assert_eq!((lines.offset(position), lines.position(offset)), (offset, position));
            }
        }
    }

    #[test]
    fn positions_out_of_bounds_are_moved_back() {
        let lines = Lines::of("a😀\r\nb");
        let offset = |line, column| lines.offset(Position::new(line, column));
        assert_eq!([offset(0, 2), offset(0, 99), offset(1, u32::MAX), offset(7, 0)], [1, 5, 8, 8]);
    }
}
