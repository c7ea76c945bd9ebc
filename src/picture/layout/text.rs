//! Lines of text.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{GAP, LINE_HEIGHT, TEXT_SIZE};
use crate::common::wrap::wrap;
use crate::picture::drawing::{Colour, Drawing, Shape};
use crate::picture::font::{self, Font};

/// Long lines break between words.
pub fn prose(lines: &[String], room: f64) -> Drawing {
    let lines = lines.iter().flat_map(|line| broken(&font::printable(line), Font::Sans, room));
    stacked(lines, Font::Sans, LINE_HEIGHT)
}

/// The picture, which has a margin, with centred lines below it.
pub fn captioned(mut picture: Drawing, caption: &str) -> Drawing {
    let width = picture.size[0];
    let room = (width - 2.0 * GAP).max(width / 2.0);
    for line in caption.lines().flat_map(|line| broken(&font::printable(line), Font::Sans, room)) {
        let middle = [width / 2.0, picture.size[1] + LINE_HEIGHT / 2.0];
        picture.label(middle, &line, TEXT_SIZE, room, Colour::INK);
        picture.size[1] += LINE_HEIGHT;
    }
    picture.size[1] += GAP;
    picture
}

/// Each character keeps its row and column. Only a long line that stands alone is broken.
pub fn monospaced(lines: &[String]) -> Drawing {
    const LONGEST_LINE: f64 = 100.0 * font::COLUMN * TEXT_SIZE;
    let lines = lines.iter().flat_map(|line| line.split('\n'));
    let mut lines = lines.map(|line| font::printable(&without_tabs(line))).collect_vec();
    if let [only] = &lines[..] {
        lines = broken(only, Font::Mono, LONGEST_LINE);
    }
    stacked(lines, Font::Mono, font::ROW * TEXT_SIZE)
}

/// With spaces up to each tab stop, as in a terminal.
fn without_tabs(line: &str) -> String {
    const TAB: usize = 8;
    let mut fields = line.split('\t');
    let last = fields.next_back().unwrap_or(line);
    let padded = |field: &str| field.to_owned() + &" ".repeat(TAB - field.width() % TAB);
    fields.map(padded).collect::<String>() + last
}

fn broken(line: &str, font: Font, room: f64) -> Vec<String> {
    wrap(&line.split(' ').collect_vec(), " ", room, |text| font.width(text) * TEXT_SIZE)
}

fn stacked(lines: impl IntoIterator<Item = String>, font: Font, pitch: f64) -> Drawing {
    let mut drawing = Drawing::new([0.0; 2]);
    for text in lines {
        let [width, height] = drawing.size;
        drawing.size = [width.max(font.width(&text) * TEXT_SIZE), height + pitch];
        drawing.add(Shape::Text {
            at: [0.0, height + pitch / 2.0],
            is_centred: false,
            font,
            size: TEXT_SIZE,
            text,
            colour: Colour::INK,
        });
    }
    drawing
}
