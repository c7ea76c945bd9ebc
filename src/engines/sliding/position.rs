//! The board, and the rule of a move.

/// Cells are numbered row by row, from 0.
pub type Cell = u32;

/// A tile is known by its home: the cell that it has in the goal. So is the gap.
pub type Tile = Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    pub columns: u32,
    pub rows: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    shape: Shape,
    /// What lies on each cell, the gap included.
    tiles: Vec<Tile>,
    gap: Cell,
}

impl Shape {
    pub fn cells(self) -> u32 {
        self.rows * self.columns
    }

    /// Whether tiles cannot pass each other.
    pub fn is_line(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    /// The row and the column.
    pub fn place(self, cell: Cell) -> [u32; 2] {
        [cell / self.columns, cell % self.columns]
    }

    /// In reading order.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let [row, column] = self.place(cell);
        let above = (row > 0).then(|| cell - self.columns);
        let left = (column > 0).then(|| cell - 1);
        let right = (column + 1 < self.columns).then_some(cell + 1);
        let below = (row + 1 < self.rows).then_some(cell + self.columns);
        [above, left, right, below].into_iter().flatten()
    }
}

impl Position {
    /// `tiles` has each cell's number once, and `gap_home` is the one that stands for the gap.
    pub fn new(shape: Shape, tiles: Vec<Tile>, gap_home: Cell) -> Self {
        debug_assert_eq!(tiles.len(), shape.cells() as usize);
        let gap = tiles.iter().position(|&tile| tile == gap_home).expect("the gap is somewhere");
        Self { shape, tiles, gap: gap as Cell }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn gap(&self) -> Cell {
        self.gap
    }

    pub fn gap_home(&self) -> Cell {
        self.tiles[self.gap as usize]
    }

    pub fn goal(&self) -> Self {
        Self::new(self.shape, (0..self.shape.cells()).collect(), self.gap_home())
    }

    pub fn is_solved(&self) -> bool {
        self.tiles.is_sorted()
    }

    /// The tiles next to the gap, in reading order.
    pub fn moves(&self) -> impl Iterator<Item = Tile> {
        self.shape.neighbours(self.gap).map(|cell| self.tiles[cell as usize])
    }

    /// Slides a tile into the gap, or gives `false` if it is not next to it.
    #[must_use]
    pub fn slide(&mut self, tile: Tile) -> bool {
        let mut near = self.shape.neighbours(self.gap);
        let Some(cell) = near.find(|&cell| self.tiles[cell as usize] == tile) else { return false };
        self.tiles.swap(cell as usize, self.gap as usize);
        self.gap = cell;
        true
    }
}
