//! A layer's squares, with its rim and its title.

use itertools::iproduct;

use super::holes;
use super::page::{FINEST_DETAIL, Page};
use crate::picture::drawing::{Colour, Point};
use crate::picture::{Medium, Tint};

impl Page<'_> {
    pub fn squares(&mut self, layer: usize) {
        let middle = self.at(layer, self.count.map(|count| count / 2.0));
        let size = self.count.map(|count| count * self.cell);
        let is_fine = self.cell < FINEST_DETAIL;
        let is_for_print = self.grid.is_for_print;
        let own = || iproduct!(0..self.grid.row_names.len(), 0..self.grid.column_names.len());
        let has = |row: usize, column: usize| {
            self.grid.layers[layer]
                .rows
                .get(row)
                .and_then(|row| row.get(column))
                .is_some_and(Option::is_some)
        };
        let enclosed = holes::enclosed(&self.grid.layers[layer]);
        let mut rim = Vec::new();
        for (row, column) in own() {
            let centre = self.centre([layer, row, column]);
            let Some(tile) = &self.grid.layers[layer].rows[row][column] else {
                self.hole(centre, enclosed.contains(&[row, column]));
                continue;
            };
            let fill = match (tile.tint, tile.is_dark) {
                (Some(Tint::Red), is_dark) => Colour(if is_dark { 0xdd7a70 } else { 0xf7c4bd }),
                (Some(Tint::Blue), is_dark) => Colour(if is_dark { 0x79a3d9 } else { 0xc6dbf4 }),
                _ if tile.clue.is_some() && is_for_print => Colour(0xe8e8e8),
                _ if tile.clue.is_some() => Colour::PALE,
                _ if is_fine => continue,
                _ if is_for_print => Colour::WHITE,
                (None, is_dark) => Colour(if is_dark { 0xe2c9a0 } else { 0xfaf2e1 }),
            };
            self.drawing.patch(
                centre,
                [self.cell; 2],
                0.0,
                Some(fill),
                is_for_print.then(|| Colour::BLACK.pen(0.2)),
            );
            let corner = |down: usize, right: usize| {
                self.at(layer, [(column + right) as f64, (row + down) as f64])
            };
            let sides = [
                (has(row.wrapping_sub(1), column), [corner(0, 0), corner(0, 1)]),
                (has(row + 1, column), [corner(1, 0), corner(1, 1)]),
                (has(row, column.wrapping_sub(1)), [corner(0, 0), corner(1, 0)]),
                (has(row, column + 1), [corner(0, 1), corner(1, 1)]),
            ];
            rim.extend(
                sides
                    .into_iter()
                    .filter(|&(is_inner, _)| !is_inner && !is_fine)
                    .map(|(_, side)| side),
            );
        }
        let pen = if is_for_print { Colour::BLACK.pen(0.6) } else { Colour(0x7a6648).pen(0.35) };
        if self.medium != Medium::Terminal {
            for side in rim {
                self.drawing.line(side, pen);
            }
            self.drawing.patch(middle, size, 0.0, None, is_fine.then_some(pen));
        }
        let title = self.grid.layers[layer].title.as_deref().unwrap_or_default();
        self.drawing.label(
            [middle[0], self.corners[layer][1] - 3.2],
            title,
            3.4,
            size[0],
            Colour::INK,
        );
    }

    /// One that the board encloses is filled, or it would pass for an empty cell.
    fn hole(&mut self, centre: Point, is_enclosed: bool) {
        let size = [self.cell; 2];
        if self.cell < FINEST_DETAIL {
            self.drawing.patch(centre, size, 0.0, Some(Colour::INK), None);
        } else if is_enclosed && self.medium != Medium::Terminal {
            let fill = Colour(if self.grid.is_for_print { 0x444444 } else { 0x9c8a6c });
            // The outline closes the seam to the next hole.
            self.drawing.patch(centre, size, 0.0, Some(fill), Some(fill.pen(0.2)));
        }
    }
}
