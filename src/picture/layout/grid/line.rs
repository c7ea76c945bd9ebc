//! A walk as a line.

use itertools::Itertools;

use super::page::Page;
use crate::common::order::Ordered;
use crate::picture::drawing::{Colour, Pen, Point, between};
use crate::picture::{Leap, Medium};

impl Page<'_> {
    /// A long line changes colour as it goes, which shows how it is built.
    fn pen(&self, index: usize) -> Pen {
        const COLOURS: [Colour; 6] = [
            Colour::BLUE,
            Colour(0x12878c),
            Colour::GREEN,
            Colour(0xc98a00),
            Colour::RED,
            Colour(0x7b3294),
        ];
        const SHADES: usize = 12;
        let shade = index * SHADES * (COLOURS.len() - 1) / self.grid.leaps.len();
        let colour = match self.grid.leaps.len() {
            _ if self.grid.is_for_print => return Colour::GREY.pen(0.45),
            ..=400 => Colour::BLUE,
            _ => COLOURS[shade / SHADES]
                .mixed(COLOURS[shade / SHADES + 1], (shade % SHADES) as f64 / SHADES as f64),
        };
        colour.pen((0.055 * self.cell).max(0.24))
    }

    /// A move that wraps leaves by one edge and comes in at the other.
    fn pieces(&self, &Leap { ends: [from, to], shift: [down, right] }: &Leap) -> Vec<[Point; 2]> {
        let start = [from[2] as f64 + 0.5, from[1] as f64 + 0.5];
        let shift = [right as f64, down as f64];
        let end = [start[0] + shift[0], start[1] + shift[1]];
        let laps = [0, 1].map(|axis| (end[axis] / self.count[axis]).floor() as i64);
        if from[0] != to[0] || laps == [0; 2] || laps.iter().any(|laps| laps.abs() > 20) {
            return vec![[self.centre(from), self.centre(to)]];
        }
        let crossings = |axis: usize| {
            let edges = laps[axis].min(0) + 1..=laps[axis].max(0);
            edges.map(move |lap| (lap as f64 * self.count[axis] - start[axis]) / shift[axis])
        };
        let cuts = [0.0, 1.0]
            .into_iter()
            .chain(crossings(0))
            .chain(crossings(1))
            .ordered_by(f64::total_cmp)
            .dedup();
        let piece = |(first, last): (f64, f64)| {
            let middle = between(start, end, (first + last) / 2.0);
            let fold = |point: Point| {
                [0, 1].map(|axis| {
                    point[axis] - (middle[axis] / self.count[axis]).floor() * self.count[axis]
                })
            };
            [first, last].map(|share| self.at(from[0], fold(between(start, end, share))))
        };
        cuts.tuple_windows().map(piece).collect()
    }

    pub fn line(&mut self) {
        const LONGEST_RUN: usize = 24;
        let avoids_text = self.medium != Medium::Terminal
            && self.tiles().any(|(_, tile)| tile.is_some_and(|tile| !tile.text.is_empty()));
        let mut run: Vec<Point> = Vec::new();
        for (index, leap) in self.grid.leaps.iter().enumerate() {
            let pieces = self.pieces(leap);
            let pen = self.pen(index);
            let layers = leap.ends.map(|[layer, ..]| layer);
            let is_broken = avoids_text || pieces.len() > 1 || layers[0] != layers[1];
            if self.medium == Medium::Film || is_broken {
                self.flush(&mut run, pen);
                self.appear_at(index + 1);
                let pen = match pieces.len() {
                    2.. if !self.grid.is_for_print => Colour::RED.pen(pen.width),
                    _ if layers[0] == layers[1] => pen,
                    _ if self.grid.has_numbers => continue,
                    _ => Colour::GREY.pen(0.2),
                };
                for piece in pieces {
                    let parts =
                        if avoids_text { self.clear_parts(piece, layers) } else { vec![piece] };
                    for part in parts {
                        self.drawing.line(part, pen);
                    }
                }
                continue;
            }
            run.extend(&pieces[0][usize::from(!run.is_empty())..]);
            if run.len() > LONGEST_RUN || index + 1 == self.grid.leaps.len() {
                self.flush(&mut run, pen);
            }
        }
    }

    fn flush(&mut self, run: &mut Vec<Point>, pen: Pen) {
        if !run.is_empty() {
            self.drawing.line(std::mem::take(run), pen);
        }
    }
}
