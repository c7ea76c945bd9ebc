//! A chart's drawing, which grows downwards, and the text on it.

use itertools::Itertools;

use crate::common::wrap::{shortened, wrap};
use crate::picture::drawing::{Colour, Drawing, Point};
use crate::picture::font::{self, Font};

pub const WIDTH: f64 = 150.0;
pub const SIZE: f64 = 3.3;
pub const LINE_HEIGHT: f64 = 4.4;

/// A longer title or label ends in an ellipsis.
const MOST_LINES: usize = 3;

pub struct Page {
    pub drawing: Drawing,
}

impl Page {
    pub fn new() -> Self {
        Self { drawing: Drawing::new([WIDTH, 0.0]) }
    }

    /// Adds a strip at the bottom, and gives the middle of its height.
    pub fn take(&mut self, height: f64) -> f64 {
        self.drawing.size[1] += height;
        self.drawing.size[1] - height / 2.0
    }

    pub fn text(&mut self, centre: Point, text: &str) {
        self.drawing.label(centre, text, SIZE, WIDTH, Colour::INK);
    }

    /// In strips of its own, centred on `x`.
    pub fn paragraph(&mut self, x: f64, text: &str, font: Font, size: f64) {
        let lines = lines_in(text, 2.0 * x.min(WIDTH - x), |text| font.width(text) * size);
        for line in &lines {
            let at = [x, self.take(size * LINE_HEIGHT / SIZE)];
            self.drawing.label_in(font, at, line, size, WIDTH, Colour::INK);
        }
        if !lines.is_empty() {
            self.take(2.0);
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
    lines_in(text, room, width)
}

/// Whether [`lines`] leaves nothing out.
pub fn fits(text: &str, room: f64) -> bool {
    let lines = wrapped(text, room, width);
    lines.len() <= MOST_LINES && lines.iter().all(|line| width(line) <= room)
}

fn lines_in(text: &str, room: f64, measure: impl Fn(&str) -> f64 + Copy) -> Vec<String> {
    let mut lines = wrapped(text, room, measure);
    if lines.len() > MOST_LINES {
        let rest = lines.split_off(MOST_LINES - 1).join(" ");
        lines.push(rest);
    }
    lines.iter().map(|line| shortened(line, room, measure)).collect()
}

fn wrapped(text: &str, room: f64, measure: impl Fn(&str) -> f64) -> Vec<String> {
    let text = font::printable(text);
    let words = text.split(' ').filter(|word| !word.is_empty()).collect_vec();
    if words.is_empty() { Vec::new() } else { wrap(&words, " ", room, measure) }
}
