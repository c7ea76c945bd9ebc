//! What tables depend on: the shape and the gap's home, up to flips and turns.

use std::cmp::Reverse;

use super::position::{Cell, Position, Shape, Tile};

/// Tables are made for boards whose cells fit into a word, as bits.
pub const MOST_CELLS: usize = 64;

/// Of the frames that are images of each other, the least stands for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frame {
    pub shape: Shape,
    pub gap_home: Cell,
}

/// The cell of a frame for each cell of a puzzle. It renames the tiles too, which are their homes.
pub type Symmetry = Vec<Cell>;

impl Frame {
    /// The frame of a puzzle, and the one or more different ways to lay the puzzle on it.
    pub fn of(position: &Position) -> Option<(Self, Vec<Symmetry>)> {
        if position.tiles().len() > MOST_CELLS || position.shape().is_line() {
            return None;
        }

        let images = (0..8).map(|bits| image(position, [1, 2, 4].map(|bit| bits & bit != 0)));
        let images: Vec<(Self, Symmetry)> = images.collect();
        let least = images.iter().map(|&(frame, _)| frame).min()?;
        let ways = images.into_iter().filter(|&(frame, _)| frame == least);
        Some((least, ways.map(|(_, symmetry)| symmetry).collect()))
    }

    /// Splits the tiles into groups of `size`, and one of the rest.
    ///
    /// Tiles get in each other's way most when their homes are close, so each group is a compact
    /// patch. The first starts far from the gap, where tiles are hardest to bring home.
    pub fn groups(self, size: usize) -> Vec<Vec<Tile>> {
        let mut left: Vec<Tile> =
            (0..self.shape.cells()).filter(|&tile| tile != self.gap_home).collect();
        let mut groups = Vec::new();
        while !left.is_empty() {
            let mut group = Vec::new();
            while group.len() < size
                && let Some(next) = (0..left.len()).min_by_key(|&at| self.misfit(left[at], &group))
            {
                group.push(left.remove(next));
            }
            groups.push(group);
        }
        groups
    }

    /// Lower for a tile that is closer to the group, and then for one further from the gap.
    fn misfit(self, tile: Tile, group: &[Tile]) -> (u32, Reverse<u32>) {
        let [row, column] = self.shape.place(tile);
        let squared_distance = |other: Cell| {
            let [other_row, other_column] = self.shape.place(other);
            row.abs_diff(other_row).pow(2) + column.abs_diff(other_column).pow(2)
        };
        let spread = group.iter().map(|&member| squared_distance(member)).sum();
        (spread, Reverse(squared_distance(self.gap_home)))
    }
}

fn image(position: &Position, [flips_rows, flips_columns, turns]: [bool; 3]) -> (Frame, Symmetry) {
    let old = position.shape();
    let shape = if turns { Shape { rows: old.columns, columns: old.rows } } else { old };
    let moved = |cell: Cell| {
        let [row, column] = old.place(cell);
        let row = if flips_rows { old.rows - 1 - row } else { row };
        let column = if flips_columns { old.columns - 1 - column } else { column };
        if turns { column * shape.columns + row } else { row * shape.columns + column }
    };
    (Frame { shape, gap_home: moved(position.gap_home()) }, (0..old.cells()).map(moved).collect())
}
