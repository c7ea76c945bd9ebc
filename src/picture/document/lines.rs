//! The kinds of type on a page, and text broken into lines.

use unicode_linebreak::linebreaks;
use unicode_width::UnicodeWidthChar;

use crate::budget::{Meter, Stop};
use crate::common::wrap::wrap;
use crate::picture::drawing::{Colour, Point, Shape};
use crate::picture::font::{self, Font, Shaper};

const POINT: f64 = 25.4 / 72.0;
const SOFT_HYPHEN: char = '\u{ad}';

/// A text that was measured to fit must not be broken for an error of rounding.
const SLACK: f64 = 1e-6;

#[derive(Clone, Copy)]
pub struct Type {
    pub font: Font,
    pub size: f64,
    /// From line to line, as a share of the size.
    pub leading: f64,
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Type {
    pub const TITLE: Self = Self { font: Font::Bold, size: 20.0 * POINT, leading: 1.25 };
    pub const HEADING: Self = Self { font: Font::Bold, size: 13.0 * POINT, leading: 1.3 };
    pub const BODY: Self = Self { font: Font::Sans, size: 10.5 * POINT, leading: 1.45 };
    /// For captions, tables and page numbers.
    pub const SMALL: Self = Self { font: Font::Sans, size: 9.5 * POINT, leading: 1.35 };
    pub const TABLE_HEADER: Self = Self { font: Font::Bold, ..Self::SMALL };

    pub fn line_height(self) -> f64 {
        self.size * self.leading
    }

    pub fn width(self, text: &str, shaper: &Shaper) -> f64 {
        shaper.width(self.font, text) * self.size
    }

    /// The widths of the widest word, and of the widest line if none is broken.
    pub fn width_range(self, text: &str, shaper: &Shaper) -> [f64; 2] {
        let mut range = [0.0_f64; 2];
        for line in text.lines().map(font::printable) {
            let widths: Vec<f64> =
                words(&line).iter().map(|word| self.width(word, shaper)).collect();
            range[0] = widths.iter().copied().fold(range[0], f64::max);
            range[1] = range[1].max(widths.iter().sum());
        }
        range
    }

    /// At least one line. The text's own line ends and spaces are kept.
    pub fn lines(
        self,
        text: &str,
        room: f64,
        shaper: &Shaper,
        meter: &mut Meter,
    ) -> Result<Vec<String>, Stop> {
        let room = room + SLACK;
        let mut lines = Vec::new();
        for line in text.lines().map(font::printable) {
            let mut parts = Vec::new();
            for word in words(&line) {
                meter.poll()?;
                if self.width(word.trim_end(), shaper) <= room {
                    parts.push(word);
                } else {
                    parts.extend(letters(word));
                }
            }
            lines.extend(
                wrap(&parts, "", room, |part| self.width(part, shaper)).iter().map(finished),
            );
        }

        if lines.is_empty() {
            lines.push(String::new());
        }
        Ok(lines)
    }

    /// A line in a box that is `room` wide and has this top left corner.
    pub fn shape(
        self,
        text: String,
        [left, top]: Point,
        room: f64,
        align: Align,
        shaper: &Shaper,
    ) -> Shape {
        let spare = || room - self.width(&text, shaper);
        let indent = match align {
            Align::Left => 0.0,
            Align::Centre => spare() / 2.0,
            Align::Right => spare(),
        };
        Shape::Text {
            at: [left + indent, top + self.line_height() / 2.0],
            is_centred: false,
            font: self.font,
            size: self.size,
            text,
            colour: Colour::BLACK,
        }
    }
}

/// The parts between the places where Unicode allows a break, each with the spaces after it. A move
/// such as `A->C` stays whole.
fn words(line: &str) -> Vec<&str> {
    let ends = linebreaks(line).map(|(end, _)| end);
    cut(line, ends.filter(|&end| !(line[..end].ends_with('-') && line[end..].starts_with('>'))))
}

/// Each with its accents.
fn letters(word: &str) -> Vec<&str> {
    let starts = word.char_indices().skip(1).filter(|(_, letter)| letter.width() != Some(0));
    cut(word, starts.map(|(start, _)| start).chain([word.len()]))
}

fn cut(text: &str, ends: impl Iterator<Item = usize>) -> Vec<&str> {
    let mut start = 0;
    ends.map(|end| &text[std::mem::replace(&mut start, end)..end]).collect()
}

/// A soft hyphen shows only at the end of a line.
fn finished(line: impl AsRef<str>) -> String {
    let line = line.as_ref();
    let hyphen = if line.ends_with(SOFT_HYPHEN) { "-" } else { "" };
    line.trim_end().replace(SOFT_HYPHEN, "") + hyphen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::picture::font::FontFiles;

    /// In monospaced type, with so many columns.
    fn broken(text: &str, columns: usize) -> Vec<String> {
        let style = Type { font: Font::Mono, size: 1.0, leading: 1.0 };
        let fonts = FontFiles::built_in(Budget::default().host()).unwrap();
        let room = columns as f64 * font::COLUMN;
        style.lines(text, room, &Shaper::new(&fonts), &mut Budget::default().meter()).unwrap()
    }

    #[test]
    fn lines_break_where_a_reader_expects() {
        assert_eq!(broken("one two three", 8), ["one two", "three"]);
        assert_eq!(broken("  a  b\r\n\nc\n", 8), ["  a  b", "", "c"]);
        assert_eq!(broken("A->B A->C", 8), ["A->B", "A->C"]);
        assert_eq!(broken("Rössel\u{ad}sprung", 8), ["Rössel-", "sprung"]);
        assert_eq!(broken("漢字漢字。漢", 8), ["漢字漢", "字。漢"]);
        assert_eq!(broken("", 8), [""]);
    }

    #[test]
    fn a_word_that_is_too_long_is_cut() {
        assert_eq!(broken("abcdefghij", 4), ["abcd", "efgh", "ij"]);
    }
}
