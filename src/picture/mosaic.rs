//! Pieces on a grid, each of several cells.

use super::drawing::Colour;

#[derive(Default)]
pub struct Mosaic {
    /// They are equally long.
    pub rows: Vec<Vec<Spot>>,
    pub pieces: Vec<Piece>,
    /// Empty for none.
    pub row_names: Vec<String>,
    pub column_names: Vec<String>,
    /// Whether it holds the pieces that lie beside a board, which are drawn smaller.
    pub is_tray: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Hole,
    Empty,
    /// With its index.
    Piece(usize),
}

#[derive(Clone)]
pub struct Piece {
    pub label: String,
    /// Light enough for black text.
    pub fill: Colour,
}

impl Mosaic {
    pub(super) fn columns(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    /// Beyond the edges there are only holes.
    pub(super) fn get(&self, row: usize, column: usize) -> Spot {
        self.rows.get(row).and_then(|row| row.get(column)).copied().unwrap_or(Spot::Hole)
    }

    /// Whether an outline runs along the top of this place.
    pub(super) fn has_top(&self, row: usize, column: usize) -> bool {
        self.get(row.wrapping_sub(1), column) != self.get(row, column)
    }

    pub(super) fn has_left_side(&self, row: usize, column: usize) -> bool {
        self.get(row, column.wrapping_sub(1)) != self.get(row, column)
    }
}
