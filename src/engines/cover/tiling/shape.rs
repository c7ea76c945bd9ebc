//! Pieces, and the ways to turn them.

use itertools::{Itertools, iproduct};

use crate::common::union_find::UnionFind;

/// Row, column and layer.
pub type Point = [i32; 3];

/// Points in ascending order, which touch the low end of each axis.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(Vec<Point>);

/// A rotation or reflection. For each axis: which one it is taken from, and whether backwards.
#[derive(Clone, Copy, Debug)]
pub struct Motion(pub [(usize, bool); 3]);

impl Motion {
    pub const MIRROR: Self = Self([(0, false), (1, true), (2, false)]);

    /// Those of space, or else of the plane. The first moves nothing.
    pub fn all(is_solid: bool) -> Vec<Self> {
        let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let (orders, signs) = if is_solid { (&orders[..], 8) } else { (&orders[..2], 4) };
        let motion = |(order, signs): (&[usize; 3], u8)| {
            Self([0, 1, 2].map(|axis| (order[axis], signs >> axis & 1 == 1)))
        };
        iproduct!(orders, 0..signs).map(motion).collect()
    }

    /// Of a motion of the plane: whether it turns a piece over.
    pub fn flips(self) -> bool {
        let [(source, down), (_, across), _] = self.0;
        (source == 1) ^ down ^ across
    }

    pub fn apply(self, point: Point) -> Point {
        self.0
            .map(|(source, is_backwards)| if is_backwards { -point[source] } else { point[source] })
    }
}

impl Shape {
    pub fn new(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter().collect_vec();
        let low = points.iter().fold([i32::MAX; 3], |low, at| [0, 1, 2].map(|i| low[i].min(at[i])));
        for point in &mut points {
            *point = [0, 1, 2].map(|axis| point[axis] - low[axis]);
        }
        points.sort_unstable();
        Self(points)
    }

    pub fn points(&self) -> &[Point] {
        &self.0
    }

    pub fn area(&self) -> usize {
        self.0.len()
    }

    /// The sides of the box around it.
    pub fn size(&self) -> [usize; 3] {
        let widen =
            |size: [usize; 3], at: &Point| [0, 1, 2].map(|i| size[i].max(at[i] as usize + 1));
        self.0.iter().fold([0; 3], widen)
    }

    /// The number of its parts, within which cells are joined by their sides.
    pub fn part_count(&self) -> usize {
        let mut parts = UnionFind::new(self.area());
        for ((index, point), axis) in iproduct!(self.0.iter().enumerate(), 0..3) {
            let mut next = *point;
            next[axis] += 1;
            if let Ok(neighbour) = self.0.binary_search(&next) {
                parts.unite(index, neighbour);
            }
        }
        parts.set_count()
    }

    /// The first layer, with `#` for a cell and `.` for none.
    pub fn rows(&self) -> Vec<String> {
        let [rows, columns, _] = self.size().map(|side| side as i32);
        let mark = |point| if self.0.binary_search(&point).is_ok() { '#' } else { '.' };
        (0..rows).map(|row| (0..columns).map(|column| mark([row, column, 0])).collect()).collect()
    }

    pub(super) fn moved(&self, motion: Motion) -> Self {
        Self::new(self.0.iter().map(|&point| motion.apply(point)))
    }

    /// The different shapes that the motions make of it, in ascending order.
    pub(super) fn orientations(&self, motions: &[Motion]) -> Vec<Self> {
        motions.iter().map(|&motion| self.moved(motion)).sorted().dedup().collect()
    }

    /// The same for all shapes that the motions make of each other.
    pub(super) fn canonical(&self, motions: &[Motion]) -> Self {
        motions.iter().map(|&motion| self.moved(motion)).min().expect("one motion moves nothing")
    }
}
