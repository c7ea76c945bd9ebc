//! Pieces on a grid in characters. Lines around the pieces tell them apart without colour.

use unicode_width::UnicodeWidthStr;

use super::text::{centre, one_line, right};
use super::tiles::{joint, palette_index};
use crate::budget::{Meter, Stop};
use crate::picture::formats::style::Style;
use crate::picture::mosaic::{Mosaic, Spot};

/// A longer label would leave no room for the other cells.
const WIDEST_LABEL: usize = 8;

struct Table<'a> {
    mosaic: &'a Mosaic,
    style: Style,
    labels: Vec<String>,
    /// The width of a cell without its line, and how many are shown in a row.
    width: usize,
    columns: usize,
}

/// Columns that do not fit are left out, and the last line says so.
pub fn lines(mosaic: &Mosaic, style: Style, meter: &mut Meter) -> Result<Vec<String>, Stop> {
    let labels: Vec<_> = mosaic.pieces.iter().map(|it| one_line(&it.label, WIDEST_LABEL)).collect();
    let widest = |texts: &[String]| texts.iter().map(|text| text.width()).max().unwrap_or(0);
    let margin = widest(&mosaic.row_names) + usize::from(!mosaic.row_names.is_empty());
    let room = style.width.saturating_sub(margin + 1);

    let narrow = widest(&labels).max(widest(&mosaic.column_names)).max(1);
    let is_roomy = !mosaic.is_tray && mosaic.columns() * (narrow + 3) <= room;
    let width = if is_roomy { narrow + 2 } else { narrow };
    let columns = mosaic.columns().min((room / (width + 1)).max(1));
    let table = Table { mosaic, style, labels, width, columns };

    let mut lines = Vec::new();
    let indent = " ".repeat(margin);
    for row in 0..mosaic.rows.len() {
        meter.poll()?;
        if mosaic.is_tray {
            lines.push(table.bare_row(row));
        } else {
            let name = mosaic.row_names.get(row).map_or(String::new(), |name| format!("{name} "));
            lines.push(indent.clone() + &table.rule(row));
            lines.push(right(&name, margin) + &table.ruled_row(row));
        }
    }
    if !mosaic.is_tray {
        let names = mosaic.column_names.iter().take(columns);
        lines.push(indent.clone() + &table.rule(mosaic.rows.len()));
        lines.push(names.fold(indent, |line, name| line + " " + &centre(name, width)));
    }

    let hidden = mosaic.columns() - columns;
    if hidden > 0 {
        lines.push(format!("{hidden} more columns do not fit; `save(x, \"x.txt\")` has them all"));
    }
    Ok(lines)
}

impl Table<'_> {
    /// The line above a row.
    fn rule(&self, row: usize) -> String {
        let mosaic = self.mosaic;
        let mut line = String::new();
        for column in 0..=self.columns {
            let spot = mosaic.get(row, column);
            let arms = [
                mosaic.has_left_side(row.wrapping_sub(1), column),
                mosaic.has_left_side(row, column),
                mosaic.has_top(row, column.wrapping_sub(1)),
                mosaic.has_top(row, column),
            ];
            line +=
                &if arms.contains(&true) { joint(arms).into() } else { self.painted(spot, " ") };
            if column < self.columns {
                let blank = || self.painted(spot, &" ".repeat(self.width));
                line += &if arms[3] { "─".repeat(self.width) } else { blank() };
            }
        }
        line
    }

    fn ruled_row(&self, row: usize) -> String {
        let mut line = String::new();
        for column in 0..=self.columns {
            let spot = self.mosaic.get(row, column);
            let has_side = self.mosaic.has_left_side(row, column);
            line += &if has_side { "│".into() } else { self.painted(spot, " ") };
            if column < self.columns {
                line += &self.face(spot, self.width);
            }
        }
        line
    }

    fn bare_row(&self, row: usize) -> String {
        self.mosaic.rows[row][..self.columns]
            .iter()
            .map(|&it| self.face(it, self.width + 1))
            .collect()
    }

    fn face(&self, spot: Spot, width: usize) -> String {
        let text = match spot {
            Spot::Hole => " ",
            Spot::Empty => "·",
            Spot::Piece(piece) => &self.labels[piece],
        };
        self.painted(spot, &centre(text, width))
    }

    fn painted(&self, spot: Spot, text: &str) -> String {
        let Spot::Piece(piece) = spot else { return text.to_owned() };
        let fill = palette_index(self.mosaic.pieces[piece].fill);
        self.style.paint(&format!("38;5;16;48;5;{fill}"), text)
    }
}
