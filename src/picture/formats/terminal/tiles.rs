//! A user's own grid in characters.

use unicode_width::UnicodeWidthStr;

use super::text::{centre, one_line};
use crate::budget::{Meter, Stop};
use crate::picture::formats::style::Style;
use crate::picture::{Colour, PaintedTile, Tiles};

/// A taller grid has no lines between its tiles, so that it stays on the screen.
const MOST_RULED_ROWS: usize = 9;

/// A longer text would leave no room for the other tiles.
const WIDEST_TEXT: usize = 40;

struct Table<'a> {
    tiles: &'a Tiles,
    style: Style,
    /// The width of a tile, and how many are shown in a row.
    width: usize,
    columns: usize,
}

/// Columns that do not fit are left out, and the last line says so.
pub fn lines(tiles: &Tiles, style: Style, meter: &mut Meter) -> Result<Vec<String>, Stop> {
    let texts = tiles.rows.iter().flatten().flatten().map(text);
    let Some(widest) = texts.map(|text| text.width().max(1)).max() else { return Ok(Vec::new()) };
    let columns = tiles.columns();
    let is_ruled = tiles.rows.len() <= MOST_RULED_ROWS && columns * (widest + 3) < style.width;

    let width = widest + if is_ruled { 2 } else { 1 };
    let table = Table { tiles, style, width, columns: columns.min((style.width / width).max(1)) };
    let mut lines = Vec::new();
    for row in 0..tiles.rows.len() {
        meter.poll()?;
        if is_ruled {
            lines.extend([table.rule(row), table.ruled_row(row)]);
        } else {
            lines.push((0..table.columns).map(|column| table.face(row, column)).collect());
        }
    }
    lines.extend(is_ruled.then(|| table.rule(tiles.rows.len())));

    let hidden = columns - table.columns;
    if hidden > 0 {
        lines.push(format!("{hidden} more columns do not fit; `save(x, \"x.txt\")` has them all"));
    }
    Ok(lines)
}

impl Table<'_> {
    /// The line above a row.
    fn rule(&self, row: usize) -> String {
        let above = row.wrapping_sub(1);
        let mut line = String::new();
        for column in 0..=self.columns {
            let has_top = |column| self.has(above, column) || self.has(row, column);
            let arms = [
                self.has_left_side(above, column),
                self.has_left_side(row, column),
                has_top(column.wrapping_sub(1)),
                has_top(column),
            ];
            line.push(joint(arms));
            line += &if has_top(column) { "─" } else { " " }.repeat(self.width);
        }
        line
    }

    fn ruled_row(&self, row: usize) -> String {
        let mut line = String::new();
        for column in 0..=self.columns {
            line.push(if self.has_left_side(row, column) { '│' } else { ' ' });
            line += &self.face(row, column);
        }
        line
    }

    fn has(&self, row: usize, column: usize) -> bool {
        self.tiles.get(row, column).is_some()
    }

    fn has_left_side(&self, row: usize, column: usize) -> bool {
        self.has(row, column.wrapping_sub(1)) || self.has(row, column)
    }

    fn face(&self, row: usize, column: usize) -> String {
        const SHADES: [&str; 4] = ["█", "▓", "▒", "░"];
        let Some(tile) = self.tiles.get(row, column) else { return " ".repeat(self.width) };
        let text = text(tile);
        match tile.fill {
            Some(fill) if self.style.color => {
                let ink = if tile.is_dark() { Colour::WHITE } else { Colour::BLACK };
                let code = format!("38;5;{};48;5;{}", palette_index(ink), palette_index(fill));
                self.style.paint(&code, &centre(&text, self.width))
            }
            _ if !text.is_empty() => centre(&text, self.width),
            None | Some(Colour::WHITE) => centre("·", self.width),
            Some(_) => SHADES[((tile.lightness() * 4.0) as usize).min(3)].repeat(self.width),
        }
    }
}

fn text(tile: &PaintedTile) -> String {
    one_line(tile.text.trim(), WIDEST_TEXT)
}

/// Where lines meet, by the arms that it has: up, down, left and right.
pub(super) fn joint(arms: [bool; 4]) -> char {
    const JOINTS: [char; 16] =
        [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];
    JOINTS[arms.iter().rfold(0, |bits, &arm| 2 * bits + usize::from(arm))]
}

/// The nearest colour in the cube that a terminal of 256 colours has.
pub(super) fn palette_index(colour: Colour) -> usize {
    const FIRST: usize = 16;
    // Halfway between the cube's six levels.
    const BORDERS: [u8; 5] = [48, 115, 155, 195, 235];
    let levels = colour.channels().map(|channel| BORDERS.partition_point(|&low| low <= channel));
    FIRST + levels.iter().fold(0, |index, level| 6 * index + level)
}
