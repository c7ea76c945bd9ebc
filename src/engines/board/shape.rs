//! Boards: their cells, and the moves between them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use smallvec::SmallVec;

use super::errors::Limit;
use super::graph::{Graph, NONE, Vertex};
use crate::budget::{Meter, Stop};

pub const MAX_AREA: u64 = 1_000_000_000_000_000_000;
pub const MAX_AXES: usize = 24;
/// The most cells that are ever kept in memory. Full rectangles need not be.
pub(super) const MAX_STORED: u64 = 20_000_000;

/// Cells are numbered row by row, holes included.
pub type Cell = u64;

/// Row, column and any further coordinates, from the top left.
pub type Point = SmallVec<[u64; 4]>;

/// A move of so many cells along one axis and so many along another, smaller first.
pub type Leap = [u64; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    #[default]
    Flat,
    /// The columns wrap.
    Cylinder,
    /// Every axis wraps.
    Torus,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// Two or more sides, or for a network the number of its cells.
    pub size: Vec<u64>,
    pub holes: BTreeSet<Cell>,
    pub labels: BTreeMap<Cell, String>,
    /// The text that the labels of a word puzzle hide. A solver sees it only among a demand's texts.
    pub spelling: Option<String>,
    /// The cells that the puzzle prescribes, by their step from 0. A solver sees them only among a
    /// demand's pins.
    pub clues: BTreeMap<u64, Cell>,
    pub leaps: BTreeSet<Leap>,
    pub wrap: Wrap,
    pub network: Option<Network>,
}

/// A graph in place of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub names: Arc<[String]>,
    pub graph: Graph,
}

/// Lists the moves from any cell, without storing the board.
pub struct Mover<'a> {
    board: &'a Board,
    moves: Vec<[Shift; 2]>,
}

#[derive(Clone, Copy)]
struct Shift {
    axis: usize,
    stride: u64,
    by: i64,
}

impl Board {
    /// A full, flat board for the knight.
    pub fn rectangle(rows: u64, columns: u64) -> Self {
        Self { size: vec![rows, columns], leaps: [[1, 2]].into(), ..Self::default() }
    }

    pub fn area(&self) -> u64 {
        self.size.iter().product()
    }

    pub fn cell_count(&self) -> u64 {
        self.area() - self.holes.len() as u64
    }

    pub fn has(&self, cell: Cell) -> bool {
        cell < self.area() && !self.holes.contains(&cell)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let mut holes = self.holes.iter().peekable();
        (0..self.area()).filter(move |cell| holes.next_if_eq(&cell).is_none())
    }

    /// Refuses a board that is too large to keep cell by cell.
    pub fn check_storable(&self) -> Result<(), Stop> {
        if self.area() <= MAX_STORED {
            return Ok(());
        }
        Err(Stop::limit(Limit::StoredCells { cells: self.area(), most: MAX_STORED }))
    }

    /// Rows and columns, if the board has just those two axes.
    pub fn plane(&self) -> Option<[u64; 2]> {
        self.size[..].try_into().ok()
    }

    /// Rows and columns, if this is the classic puzzle: a knight on a flat board without holes.
    pub fn knights_rectangle(&self) -> Option<[u64; 2]> {
        self.plane().filter(|_| {
            self.holes.is_empty() && self.wrap == Wrap::Flat && self.leaps.iter().eq(&[[1, 2]])
        })
    }

    pub fn wraps(&self, axis: usize) -> bool {
        self.wrap == Wrap::Torus || (self.wrap == Wrap::Cylinder && axis == 1)
    }

    /// The coordinates on an axis, without the lines at its rim that have only holes.
    pub fn span(&self, axis: usize) -> Range<u64> {
        let side = self.size[axis];
        let holes = self.holes.iter().map(|&hole| self.point(hole)[axis]).counts();
        let has_cells = |line: &u64| {
            self.wraps(axis)
                || holes.get(line).is_none_or(|&count| (count as u64) < self.area() / side)
        };
        (0..side).find(has_cells).unwrap_or(0)
            ..(0..side).rfind(has_cells).map_or(side, |last| last + 1)
    }

    pub fn point(&self, mut cell: Cell) -> Point {
        let mut point = Point::from_elem(0, self.size.len());
        for axis in (1..point.len()).rev() {
            (cell, point[axis]) = (cell / self.size[axis], cell % self.size[axis]);
        }
        point[0] = cell;
        point
    }

    /// `None` off the board. A hole has a number too.
    pub fn cell_at(&self, point: &[u64]) -> Option<Cell> {
        let is_inside = point.len() == self.size.len()
            && point.iter().zip(&self.size).all(|(at, side)| at < side);
        is_inside.then(|| point.iter().zip(&self.size).fold(0, |cell, (at, side)| cell * side + at))
    }

    pub fn mover(&self) -> Mover<'_> {
        let shifts = |axis: usize, length: u64| {
            let side = self.size[axis];
            let stride = self.size[axis + 1..].iter().product();
            let by = if self.wraps(axis) { length % side } else { length.min(side) } as i64;
            [by, -by].into_iter().take(if by == 0 { 1 } else { 2 }).map(move |by| Shift {
                axis,
                stride,
                by,
            })
        };
        let axes = iproduct!(0..self.size.len(), 0..self.size.len())
            .filter(|(first, second)| first != second);
        let moves = iproduct!(&self.leaps, axes).flat_map(|(&[a, b], (first, second))| {
            iproduct!(shifts(first, a), shifts(second, b)).map(Into::into)
        });
        Mover { board: self, moves: moves.collect() }
    }

    /// The moves, with a vertex for each of [`Self::cells`].
    pub fn graph(&self, meter: &mut Meter) -> Result<Graph, Stop> {
        self.check_storable()?;
        let mut vertices = vec![NONE; self.area() as usize];
        for (cell, vertex) in self.cells().zip(0..) {
            vertices[cell as usize] = vertex;
        }

        let mover = self.mover();
        let mut cells = self.cells();
        let mut landings = Vec::new();
        Graph::build(self.cell_count() as usize, meter, |_, targets| {
            mover.landings(cells.next().expect("there is a cell for each vertex"), &mut landings);
            targets.extend(
                landings.iter().map(|&cell| vertices[cell as usize]).filter(|&next| next != NONE),
            );
        })
    }

    /// By the definition of a leap, so that checking shares nothing with [`Mover`].
    pub fn is_move(&self, from: Cell, to: Cell) -> bool {
        if let Some(network) = &self.network {
            return network.graph.has_edge(from as Vertex, to as Vertex);
        }
        let start = self.point(from);
        let end = self.point(to);
        let axes = 0..self.size.len();
        let spans = |axis: usize, length: u64| {
            let gap = start[axis].abs_diff(end[axis]);
            let side = self.size[axis];
            gap == length
                || (self.wraps(axis) && (gap == length % side || side - gap == length % side))
        };
        let is_leap = |(&[a, b], first, second): (&Leap, usize, usize)| {
            let stays = |axis: usize| axis == first || axis == second || start[axis] == end[axis];
            first != second && spans(first, a) && spans(second, b) && axes.clone().all(stays)
        };
        from != to && iproduct!(&self.leaps, axes.clone(), axes.clone()).any(is_leap)
    }
}

impl Mover<'_> {
    /// In order.
    pub fn neighbours(&self, cell: Cell) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.landings(cell, &mut cells);
        cells.retain(|cell| !self.board.holes.contains(cell));
        cells
    }

    /// The same with the holes left in.
    pub fn landings(&self, cell: Cell, cells: &mut Vec<Cell>) {
        cells.clear();
        if let Some(network) = &self.board.network {
            return cells.extend(
                network.graph.neighbours(cell as Vertex).iter().map(|&next| Cell::from(next)),
            );
        }
        let point = self.board.point(cell);
        let offset = |Shift { axis, stride, by }: Shift| {
            let from = point[axis] as i64;
            let side = self.board.size[axis] as i64;
            match (0..side).contains(&(from + by)) {
                true => Some(by * stride as i64),
                false => self.board.wraps(axis).then(|| (by - by.signum() * side) * stride as i64),
            }
        };
        let land = |&[first, second]: &[Shift; 2]| {
            Some(cell.wrapping_add_signed(offset(first)? + offset(second)?))
        };
        cells.extend(self.moves.iter().filter_map(land).filter(|&next| next != cell));
        cells.sort_unstable();
        cells.dedup();
    }
}
