//! A chart's drawing, which grows downwards, and the text on it.

use itertools::Itertools;

use crate::common::wrap::{shortened, wrap};
use crate::picture::drawing::{Colour, Drawing, Point};
use crate::picture::font::{self, Font};

pub const USUAL_WIDTH: f64 = 150.0;
pub const SIZE: f64 = 3.3;
pub const LINE_HEIGHT: f64 = 4.4;

/// A longer title or label ends in an ellipsis.
const MOST_LINES: usize = 3;

pub struct Page {
    pub drawing: Drawing,
}

impl Page {
    pub fn new(width: f64) -> Self {
        Self { drawing: Drawing::new([width, 0.0]) }
    }

    pub fn width(&self) -> f64 {
        self.drawing.size[0]
    }

    /// Adds a strip at the bottom, and gives the middle of its height.
    pub fn take(&mut self, height: f64) -> f64 {
        self.drawing.size[1] += height;
        self.drawing.size[1] - height / 2.0
    }

    pub fn text(&mut self, centre: Point, text: &str) {
        self.drawing.label(centre, text, SIZE, self.width(), Colour::INK);
    }

    /// In strips of its own, centred on `x`.
    pub fn paragraph(&mut self, x: f64, text: &str, font: Font, size: f64) {
        let room = 2.0 * x.min(self.width() - x);
        let lines = lines_in(text, room, most_lines(room), |text| font.width(text) * size);
        for line in &lines {
            let at = [x, self.take(size * LINE_HEIGHT / SIZE)];
            self.drawing.label_in(font, at, line, size, self.width(), Colour::INK);
        }
        if !lines.is_empty() {
            self.take(2.0);
        }
    }

    /// In strips of its own, from the left edge.
    pub fn flush_left(&mut self, text: &str) {
        for line in lines_in(text, self.width(), most_lines(self.width()), width) {
            let y = self.take(LINE_HEIGHT);
            self.text([width(&line) / 2.0, y], &line);
        }
    }
}

pub fn width(text: &str) -> f64 {
    Font::Sans.width(text) * SIZE
}

/// On one line.
pub fn fitted(text: &str, room: f64) -> String {
    shortened(&font::printable(text), room, width)
}

pub fn lines(text: &str, room: f64) -> Vec<String> {
    lines_in(text, room, MOST_LINES, width)
}

/// Whether [`lines`] leaves nothing out.
pub fn fits(text: &str, room: f64) -> bool {
    let lines = wrapped(text, room, width);
    lines.len() <= MOST_LINES && lines.iter().all(|line| width(line) <= room)
}

/// Enough for as much text as in the usual width.
fn most_lines(room: f64) -> usize {
    (MOST_LINES as f64 * USUAL_WIDTH / room).round() as usize
}

fn lines_in(
    text: &str,
    room: f64,
    most: usize,
    measure: impl Fn(&str) -> f64 + Copy,
) -> Vec<String> {
    let mut lines = wrapped(text, room, measure);
    if lines.len() > most {
        let rest = lines.split_off(most - 1).join(" ");
        lines.push(rest);
    }
    lines.iter().map(|line| shortened(line, room, measure)).collect()
}

fn wrapped(text: &str, room: f64, measure: impl Fn(&str) -> f64) -> Vec<String> {
    let text = font::printable(text);
    let words = text.split(' ').filter(|word| !word.is_empty()).collect_vec();
    if words.is_empty() { Vec::new() } else { wrap(&words, " ", room, measure) }
}
