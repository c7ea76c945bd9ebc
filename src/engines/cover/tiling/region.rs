//! The cells that are to be covered.

use itertools::Itertools;

use super::shape::Point;

/// Numbered by row, then column, then layer, with the holes.
pub type Cell = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// Rows, columns and layers.
    pub size: [usize; 3],
    pub wraps: [bool; 3],
    /// `false` for a hole.
    pub has: Vec<bool>,
}

impl Region {
    pub fn is_solid(&self) -> bool {
        self.size[2] > 1
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.has.len() as Cell).filter(|&cell| self.has[cell as usize])
    }

    pub fn point(&self, cell: Cell) -> Point {
        let [_, columns, layers] = self.size.map(|side| side as Cell);
        [cell / layers / columns, cell / layers % columns, cell % layers].map(|at| at as i32)
    }

    /// The lowest and the highest coordinate of the cells on an axis, unless there are none.
    pub(super) fn span(&self, axis: usize) -> Option<(i32, i32)> {
        self.cells().map(|cell| self.point(cell)[axis]).minmax().into_option()
    }

    /// A point beyond an edge that wraps comes in at the other. `None` for a hole too.
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let mut cell = 0;
        for ((mut at, side), wraps) in point.into_iter().zip(self.size).zip(self.wraps) {
            let side = side as i32;
            if !(0..side).contains(&at) {
                at = wraps.then(|| at.rem_euclid(side))?;
            }
            cell = cell * side + at;
        }
        self.has[cell as usize].then_some(cell as Cell)
    }

    /// The cells that share a side with it.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let point = self.point(cell);
        let beside = move |way: usize| {
            let mut next = point;
            next[way / 2] += [1, -1][way % 2];
            self.cell_at(next)
        };
        (0..6).filter_map(beside).filter(move |&other| other != cell)
    }

    /// The cells, parted where neighbours are not alike. Each part starts with its lowest cell.
    pub fn parts(&self, are_alike: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
        let mut is_seen = vec![false; self.has.len()];
        let mut is_new = |cell: Cell| !std::mem::replace(&mut is_seen[cell as usize], true);
        let mut parts = Vec::new();
        for first in self.cells() {
            let mut part = Vec::from_iter(is_new(first).then_some(first));
            let mut done = 0;
            while let Some(&cell) = part.get(done) {
                done += 1;
                part.extend(self.neighbours(cell).filter(|&it| are_alike(cell, it) && is_new(it)));
            }
            parts.extend((done > 0).then_some(part));
        }
        parts
    }
}
