//! Tables as strips. A table that is too wide wraps its cells, then takes smaller type, and at last
//! goes on below in further bands of columns, each of which repeats the first.

use std::rc::Rc;

use itertools::Itertools;

use super::Table;
use super::lines::{Align, Type};
use super::strip::Strip;
use crate::budget::{Meter, Stop};
use crate::picture::drawing::{Colour, Drawing, Pen};
use crate::picture::font::{Font, Shaper};

/// Beside the text of a cell, and above and below it.
const PADDING: [f64; 2] = [2.0, 1.3];
const RULE: Pen = Pen { colour: Colour::GREY, width: 0.15 };
const HEADER_FILL: Colour = Colour(0xf0f0f0);

/// A column with nothing in it is there to be filled in by hand.
const BLANK_WIDTH: f64 = 28.0;

/// A longer word is cut sooner than the type is made smaller.
const LONGEST_WORD: f64 = 40.0;
const SMALLEST_SCALE: f64 = 0.75;

/// A row with more lines may be divided between pages.
const MOST_LINES: usize = 20;

/// The widths that a column can do with and would like, padding included.
#[derive(Clone, Copy)]
struct Wish {
    least: f64,
    most: f64,
}

pub fn bands(
    table: &Table,
    room: f64,
    shaper: &Shaper,
    meter: &mut Meter,
) -> Result<Vec<Vec<Strip>>, Stop> {
    let wishes: Vec<Wish> =
        (0..table.columns.len()).map(|column| wish(table, column, shaper, meter)).try_collect()?;

    let mut bands = Vec::new();
    for columns in divided(&wishes, room / SMALLEST_SCALE) {
        let wishes = columns.iter().map(|&column| wishes[column]).collect_vec();
        let scale = (room / wishes.iter().map(|wish| wish.least).sum::<f64>()).min(1.0);
        let widths = shared(&wishes, room / scale);
        bands.push(Band { table, columns, widths, scale, shaper }.strips(meter)?);
    }
    Ok(bands)
}

fn bold() -> Type {
    Type { font: Font::Bold, ..Type::SMALL }
}

fn wish(table: &Table, column: usize, shaper: &Shaper, meter: &mut Meter) -> Result<Wish, Stop> {
    let [mut word, mut line] = bold().width_range(&table.columns[column].title, shaper);
    for row in &table.rows {
        meter.poll()?;
        let [own_word, own_line] = Type::SMALL.width_range(&row[column], shaper);
        word = word.max(own_word);
        line = line.max(own_line);
    }

    if table.rows.iter().all(|row| row[column].trim().is_empty()) {
        line = line.max(BLANK_WIDTH);
    }
    Ok(Wish { least: word.min(LONGEST_WORD) + 2.0 * PADDING[0], most: line + 2.0 * PADDING[0] })
}

/// The columns of each band.
fn divided(wishes: &[Wish], room: f64) -> Vec<Vec<usize>> {
    let mut bands: Vec<Vec<usize>> = Vec::new();
    let mut taken = 0.0;
    for (column, wish) in wishes.iter().enumerate() {
        taken += wish.least;
        match bands.last_mut() {
            None => bands.push(vec![column]),
            Some(band) if taken <= room || band.len() == 1 => band.push(column),
            Some(_) => {
                bands.push(vec![0, column]);
                taken = wishes[0].least + wish.least;
            }
        }
    }
    bands
}

/// Each column gets its least. The rest goes to them in equal shares, up to what each would like.
fn shared(wishes: &[Wish], room: f64) -> Vec<f64> {
    let mut widths = wishes.iter().map(|wish| wish.least).collect_vec();
    let mut spare = (room - widths.iter().sum::<f64>()).max(0.0);
    let lack = |column: usize| wishes[column].most - wishes[column].least;
    let modest_first =
        (0..wishes.len()).sorted_by(|&one, &other| lack(one).total_cmp(&lack(other)));
    for (served, column) in modest_first.enumerate() {
        let share = lack(column).min(spare / (wishes.len() - served) as f64);
        widths[column] += share;
        spare -= share;
    }
    widths
}

/// Some columns of a table. They are set at full size, and then scaled.
struct Band<'a> {
    table: &'a Table,
    columns: Vec<usize>,
    widths: Vec<f64>,
    scale: f64,
    shaper: &'a Shaper<'a>,
}

impl Band<'_> {
    /// Neither the first nor the last row is alone on a page.
    fn strips(&self, meter: &mut Meter) -> Result<Vec<Strip>, Stop> {
        let title = |column: usize| &self.table.columns[column].title[..];
        let header = self.row(title, bold(), Some(HEADER_FILL), meter)?;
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
        for (&column, width) in self.columns.iter().zip(&self.widths) {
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
        for ((lines, &column), &width) in cells.iter().zip(&self.columns).zip(&self.widths) {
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

        let width = drawing.size[0] * self.scale;
        drawing.with_width(width)
    }
}
