//! Rows of tiles, as scripts write them and as people type them.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::faults::{Place, SlidingFault};
use super::labels::{Label, is_gap_sign};
use crate::engines::sliding::{Cell, Shape};
use crate::library::prelude::*;
use crate::runtime::values::display::{brief, mention};

const MOST_CELLS: usize = 10_000_000;

/// What a cell takes while a puzzle is made: its label in two grids and their tables.
const BYTES_PER_CELL: f64 = 120.0;

/// A rectangle of different tiles, with one gap.
pub struct Grid {
    pub shape: Shape,
    /// Row by row.
    pub labels: Vec<Label>,
    pub cells: FxHashMap<Label, Cell>,
}

/// The labels of the rows so far.
#[derive(Default)]
struct Rows {
    labels: Vec<Label>,
    count: usize,
}

impl Grid {
    pub fn read(rows: &Value, meter: &mut Meter) -> Outcome<Self> {
        let rows = match rows.as_str() {
            Some(text) => read_text(text, meter)?,
            None if rows.is_listlike() => read_list(rows, meter)?,
            None => return Err(Fault::expected("a list of rows, or text", rows)),
        };
        if rows.labels.is_empty() {
            return Err(SlidingFault::NoRows.into());
        }

        let columns = rows.labels.len() / rows.count;
        Self::new(Shape { rows: rows.count as u32, columns: columns as u32 }, rows.labels, meter)
    }

    /// The same tiles in order, and the gap last.
    pub fn sorted(&self, meter: &mut Meter) -> Outcome<Self> {
        let mut labels = self.labels.clone();
        labels.sort_unstable();
        Self::new(self.shape, labels, meter)
    }

    fn new(shape: Shape, labels: Vec<Label>, meter: &mut Meter) -> Outcome<Self> {
        let mut cells = FxHashMap::with_capacity_and_hasher(labels.len(), Default::default());
        for (label, cell) in labels.iter().zip(0..) {
            meter.poll()?;
            if let Some(earlier) = cells.insert(label.clone(), cell) {
                let places = [earlier, cell].map(|cell| Place::of(shape, cell));
                let missing = first_missing(&labels);
                let fault = SlidingFault::Repeated { label: label.clone(), places, missing };
                let [row, column] = shape.place(cell).map(|index| index as usize);
                return Err(Fault::from(fault).at_item(column).at_item(row));
            }
        }

        if !cells.contains_key(&Label::Gap) {
            let written = brief(&rows_value(shape, labels.iter()));
            return Err(SlidingFault::NoGap { written }.into());
        }
        Ok(Self { shape, labels, cells })
    }
}

/// Labels in reading order, as a list of lists.
pub fn rows_value<'a>(shape: Shape, mut labels: impl Iterator<Item = &'a Label>) -> Value {
    let mut row = || labels.by_ref().take(shape.columns as usize).map(Label::value).collect();
    (0..shape.rows).map(|_| -> Value { row() }).collect()
}

/// If the tiles are numbered from 1 as usual, the first that is not there, or else the gap.
fn first_missing(labels: &[Label]) -> Option<Label> {
    let mut is_there = vec![false; labels.len()];
    for label in labels {
        match label {
            Label::Gap => is_there[0] = true,
            Label::Number(number) => *is_there.get_mut(usize::try_from(*number).ok()?)? = true,
            Label::Text(_) => return None,
        }
    }
    let number = (1..labels.len()).find(|&number| !is_there[number]);
    Some(number.map_or(Label::Gap, |number| Label::Number(number as u64)))
}

fn read_text(text: &str, meter: &mut Meter) -> Outcome<Rows> {
    let lines = || text.split(['\n', '\r', '/', ';']).filter(|line| words(line).next().is_some());
    let is_packed = are_packed(lines());

    let mut rows = Rows::default();
    for line in lines() {
        rows.add_line(line, is_packed, meter)?;
    }
    Ok(rows)
}

fn read_list(list: &Value, meter: &mut Meter) -> Outcome<Rows> {
    let items = Elements::of(list)?.take(MOST_CELLS + 1, meter)?;
    let is_packed = are_packed(items.iter().filter_map(Value::as_str));

    let mut rows = Rows::default();
    for (index, item) in items.iter().enumerate() {
        let added = match item.as_str() {
            Some(line) if words(line).next().is_none() => Ok(()),
            Some(line) => rows.add_line(line, is_packed, meter),
            None if item.is_listlike() => rows.add_list(item, meter),
            None => Err(SlidingFault::NoRow { found: mention(item), items: items.len() }.into()),
        };
        added.map_err(|fault| fault.at_item(index))?;
    }
    Ok(rows)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_unseen = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
    line.split(move |c| is_unseen(c) || ",|[]".contains(c)).filter(|word| !word.is_empty())
}

/// Whether each character is a tile, as in `123/456/780`. Then each line is one word, and the gap
/// lies within one of them.
fn are_packed<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut has_gap = false;
    for line in lines {
        let mut words = words(line);
        let Some(word) = words.next() else { continue };
        if words.next().is_some() || Label::of_word(word) == Some(Label::Gap) {
            return false;
        }
        has_gap |= word.contains(|c| c == '0' || is_gap_sign(c));
    }
    has_gap
}

impl Rows {
    fn add_line(&mut self, line: &str, is_packed: bool, meter: &mut Meter) -> Outcome<()> {
        let line: String = line.nfc().collect();
        let start = self.labels.len();
        for word in words(&line) {
            for tile in word.split_inclusive(|_| is_packed) {
                let label = Label::of_word(tile).ok_or_else(|| no_tile(&tile.into()))?;
                self.push(label, meter)?;
            }
        }
        self.end_row(start, || brief(&line.trim().into()))
    }

    fn add_list(&mut self, row: &Value, meter: &mut Meter) -> Outcome<()> {
        let start = self.labels.len();
        let mut tiles = Elements::of(row)?;
        while let Some(tile) = tiles.next(meter)? {
            let column = self.labels.len() - start;
            self.push(Label::of(&tile).ok_or_else(|| no_tile(&tile).at_item(column))?, meter)?;
        }
        self.end_row(start, || brief(row))
    }

    fn push(&mut self, label: Label, meter: &mut Meter) -> Outcome<()> {
        meter.poll()?;
        let cells = self.labels.len() + 1;
        if cells > MOST_CELLS {
            return Err(SlidingFault::TooManyCells { most: MOST_CELLS }.into());
        }
        if cells.is_power_of_two() {
            let what = || format!("a frame of {cells} or more tiles");
            meter.budget().reserve(cells as f64 * BYTES_PER_CELL, what)?;
        }
        self.labels.push(label);
        Ok(())
    }

    /// The row's labels are those from `start` on.
    fn end_row(&mut self, start: usize, written: impl FnOnce() -> String) -> Outcome<()> {
        let length = self.labels.len() - start;
        let first = start.checked_div(self.count).unwrap_or(length);
        self.count += 1;
        if length != first {
            let row = self.count;
            return Err(SlidingFault::Ragged { row, written: written(), length, first }.into());
        }
        Ok(())
    }
}

fn no_tile(value: &Value) -> Fault {
    SlidingFault::NoTile { written: brief(value) }.into()
}
