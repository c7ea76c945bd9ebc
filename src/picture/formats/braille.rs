//! A drawing's lines and text in a terminal. A Braille character has two dots across and four down.

use unicode_width::UnicodeWidthStr;

use super::style::Style;
use crate::picture::drawing::{Colour, Drawing, Point, Shape, between};

#[derive(Clone, Default)]
struct Spot {
    dots: u8,
    /// Text hides the dots. The further columns of a text hold empty ones.
    text: Option<String>,
    colour: Option<Colour>,
}

struct Canvas(Vec<Vec<Spot>>);

/// With so many dots to the millimetre, or fewer if the terminal is too narrow.
pub fn lines(drawing: &Drawing, wanted: f64, style: Style) -> Vec<String> {
    const MOST_DOTS: f64 = 2000.0;
    let scale = wanted
        .min((2.0 * style.width as f64 - 2.0).clamp(1.0, MOST_DOTS) / drawing.size[0])
        .min(MOST_DOTS / drawing.size[1]);
    let [width, height] = drawing.size.map(|length| (length * scale).round() as usize);
    let mut canvas = Canvas(vec![vec![Spot::default(); width / 2 + 1]; height / 4 + 1]);
    let dot = |point: Point| point.map(|length| length * scale);
    for item in &drawing.items {
        match &item.shape {
            Shape::Line { points, pen } => {
                for pair in points.windows(2) {
                    canvas.line(dot(pair[0]), dot(pair[1]), pen.colour);
                }
            }
            Shape::Text { at, text, colour, .. } => canvas.text(dot(*at), text, *colour),
            Shape::Patch { .. } => {}
        }
    }
    let lines: Vec<String> =
        canvas.0.iter().map(|row| row.iter().map(|spot| spot.draw(style)).collect()).collect();
    let inked = || {
        lines.iter().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(|(index, _)| index)
    };
    inked()
        .next()
        .zip(inked().next_back())
        .map_or_else(Vec::new, |(first, last)| lines[first..=last].to_vec())
}

/// A dot's bit in the character that it lies in.
pub fn bit(x: usize, y: usize) -> u8 {
    const BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
    BITS[y % 4][x % 2]
}

pub fn character(dots: u8) -> char {
    char::from_u32(0x2800 + u32::from(dots)).filter(|_| dots != 0).unwrap_or(' ')
}

impl Canvas {
    fn line(&mut self, from: Point, to: Point, colour: Colour) {
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).ceil().max(1.0);
        for step in 0..=steps as usize {
            let [x, y] =
                between(from, to, step as f64 / steps).map(|length| length.round() as usize);
            if let Some(spot) = self
                .0
                .get_mut(y / 4)
                .and_then(|row| row.get_mut(x / 2))
                .filter(|spot| spot.text.is_none())
            {
                spot.dots |= bit(x, y);
                spot.colour = Some(colour);
            }
        }
    }

    /// It goes as near to its place as other text allows.
    fn text(&mut self, [x, y]: Point, text: &str, colour: Colour) {
        let width = text.width().max(1);
        let columns = self.0[0].len();
        let left = ((x.round() / 2.0 - width as f64 / 2.0 + 0.5) as usize)
            .min(columns.saturating_sub(width));
        for (down, right) in
            [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (0, 2), (0, -2), (1, 2), (-1, -2)]
        {
            let row = (y.round() as usize / 4).wrapping_add_signed(down);
            let left = left.wrapping_add_signed(right);
            let spots = self.0.get_mut(row).and_then(|row| row.get_mut(left..)?.get_mut(..width));
            if let Some(spots) = spots.filter(|spots| spots.iter().all(|spot| spot.text.is_none()))
            {
                spots.fill(Spot { text: Some(String::new()), ..Spot::default() });
                spots[0] = Spot { dots: 0, text: Some(text.to_owned()), colour: Some(colour) };
                return;
            }
        }
    }
}

impl Spot {
    /// Only red and green stand out; all else takes the terminal's own colour, which suits its
    /// background.
    fn draw(&self, style: Style) -> String {
        let text = self.text.clone().unwrap_or_else(|| character(self.dots).into());
        match self.colour {
            Some(Colour::RED) => style.paint("31", &text),
            Some(Colour::GREEN) => style.paint("1;32", &text),
            _ => text,
        }
    }
}
