//! Tables as strips.

use std::rc::Rc;

use itertools::Itertools;

use super::Table;
use super::bands::{Band, PADDING};
use super::lines::{Align, Type};
use super::strip::Strip;
use crate::budget::{Meter, Stop};
use crate::picture::drawing::{Colour, Drawing, Pen};
use crate::picture::font::Shaper;

const RULE: Pen = Pen { colour: Colour::GREY, width: 0.15 };
const HEADER_FILL: Colour = Colour(0xf0f0f0);

/// A row with more lines may be divided between pages.
const MOST_LINES: usize = 20;

pub fn strips(
    table: &Table,
    band: &Band,
    shaper: &Shaper,
    meter: &mut Meter,
) -> Result<Vec<Strip>, Stop> {
    Setter { table, band, shaper }.strips(meter)
}

struct Setter<'a> {
    table: &'a Table,
    band: &'a Band,
    shaper: &'a Shaper<'a>,
}

impl Setter<'_> {
    /// Neither the first nor the last row is alone on a page.
    fn strips(&self, meter: &mut Meter) -> Result<Vec<Strip>, Stop> {
        let title = |column: usize| &self.table.columns[column].title[..];
        let header = if self.table.has_titles() {
            self.row(title, Type::TABLE_HEADER, Some(HEADER_FILL), meter)?
        } else {
            Vec::new()
        };
        let repeated = if let [only] = &header[..] { Some(Rc::new(only.clone())) } else { None };
        let mut strips = header
            .into_iter()
            .map(|part| Strip { is_sticky: true, ..Strip::of(part) })
            .collect_vec();

        let count = self.table.rows.len();
        for (row, number) in self.table.rows.iter().zip(1..) {
            let is_sticky = number < count && (number == 1 || number == count - 1);
            for part in self.row(|column| &row[column], Type::SMALL, None, meter)? {
                let is_low = part.size[1] < 4.0 * Type::SMALL.line_height();
                let header = repeated.clone();
                strips.push(Strip { is_sticky: is_sticky && is_low, header, ..Strip::of(part) });
            }
        }
        Ok(strips)
    }

    /// In several parts, if it is very high.
    fn row<'t>(
        &self,
        text: impl Fn(usize) -> &'t str,
        style: Type,
        fill: Option<Colour>,
        meter: &mut Meter,
    ) -> Result<Vec<Drawing>, Stop> {
        let mut cells = Vec::new();
        for (&column, width) in self.band.columns.iter().zip(&self.band.widths) {
            cells.push(style.lines(text(column), width - 2.0 * PADDING[0], self.shaper, meter)?);
        }

        let count = cells.iter().map(Vec::len).max().unwrap_or(1);
        let mut parts = Vec::new();
        for first in (0..count).step_by(MOST_LINES) {
            meter.poll()?;
            let lines = cells.iter().map(|cell| cell.iter().skip(first).take(MOST_LINES));
            parts.push(self.part(&lines.map(Vec::from_iter).collect_vec(), style, fill));
        }
        Ok(parts)
    }

    fn part(&self, cells: &[Vec<&String>], style: Type, fill: Option<Colour>) -> Drawing {
        let count = cells.iter().map(Vec::len).max().unwrap_or(1);
        let height = count as f64 * style.line_height() + 2.0 * PADDING[1];
        let mut drawing = Drawing::new([0.0, height]);
        for ((lines, &column), &width) in
            cells.iter().zip(&self.band.columns).zip(&self.band.widths)
        {
            let left = drawing.size[0];
            drawing.size[0] += width;
            drawing.patch(
                [left + width / 2.0, height / 2.0],
                [width, height],
                0.0,
                fill,
                Some(RULE),
            );

            let align =
                if self.table.columns[column].has_numbers { Align::Right } else { Align::Left };
            for (&line, index) in lines.iter().zip(0..) {
                let corner =
                    [left + PADDING[0], PADDING[1] + f64::from(index) * style.line_height()];
                let room = width - 2.0 * PADDING[0];
                drawing.add(style.shape(line.clone(), corner, room, align, self.shaper));
            }
        }

        let width = drawing.size[0] * self.band.scale;
        drawing.with_width(width)
    }
}
