//! The characters inside a chart's axes.

use itertools::Itertools;

use super::legend;
use crate::picture::drawing::{Point, between};
use crate::picture::formats::braille;
use crate::picture::formats::style::Style;

/// A point's coordinates count characters from the middle of the one at the top left.
pub struct Area(Vec<Vec<Spot>>);

#[derive(Clone, Copy, Default)]
struct Spot {
    dots: u8,
    /// It hides the dots.
    symbol: Option<char>,
    series: usize,
}

impl Area {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self(vec![vec![Spot::default(); columns]; rows])
    }

    pub fn symbol(&mut self, [x, y]: Point, symbol: char, series: usize) {
        if let Some(spot) = self.spot(x.round() as usize, y.round() as usize) {
            *spot = Spot { dots: 0, symbol: Some(symbol), series };
        }
    }

    pub fn dot(&mut self, [x, y]: Point, series: usize) {
        let [x, y] = [(2.0 * x + 1.0) as usize, (4.0 * y + 2.0) as usize];
        if let Some(spot) = self.spot(x / 2, y / 4).filter(|spot| spot.symbol.is_none()) {
            spot.dots |= braille::bit(x, y);
            spot.series = series;
        }
    }

    pub fn line(&mut self, from: Point, to: Point, series: usize) {
        let dots = f64::max(2.0 * (to[0] - from[0]).abs(), 4.0 * (to[1] - from[1]).abs());
        let steps = dots.ceil().max(1.0);
        for step in 0..=steps as usize {
            self.dot(between(from, to, step as f64 / steps), series);
        }
    }

    pub fn rows(&self, style: Style) -> impl Iterator<Item = String> {
        self.0.iter().map(move |row| {
            let mut line = String::new();
            for (series, run) in &row.iter().chunk_by(|spot| spot.inked_series()) {
                let text: String =
                    run.map(|spot| spot.symbol.unwrap_or(braille::character(spot.dots))).collect();
                line += &series.map_or(text.clone(), |series| legend::paint(&text, series, style));
            }
            line
        })
    }

    fn spot(&mut self, column: usize, row: usize) -> Option<&mut Spot> {
        self.0.get_mut(row)?.get_mut(column)
    }
}

impl Spot {
    fn inked_series(&self) -> Option<usize> {
        (self.dots != 0 || self.symbol.is_some()).then_some(self.series)
    }
}
