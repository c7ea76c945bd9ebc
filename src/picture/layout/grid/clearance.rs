//! A line that leaves out what is written in the cells.

use itertools::{Itertools, iproduct};

use super::page::Page;
use crate::picture::drawing::{Point, between, distance, extent};

/// Shorter parts would look like specks, as a share of a cell.
const SHORTEST_PART: f64 = 0.06;

impl Page<'_> {
    /// The parts of a straight line over these layers that pass no writing.
    pub fn clear_parts(&self, [from, to]: [Point; 2], layers: [usize; 2]) -> Vec<[Point; 2]> {
        let places =
            layers.into_iter().dedup().flat_map(|layer| self.places_under([from, to], layer));
        let hidden = places
            .flat_map(|place| self.written_areas(place))
            .filter_map(|area| crossing([from, to], area))
            .sorted_by(|one, other| one[0].total_cmp(&other[0]));

        let mut parts = Vec::new();
        let mut done: f64 = 0.0;
        for [enters, leaves] in hidden.chain([[1.0; 2]]) {
            let part = [done, enters].map(|share| between(from, to, share));
            if enters > done && distance(part[0], part[1]) > SHORTEST_PART * self.cell {
                parts.push(part);
            }
            done = done.max(leaves);
        }
        parts
    }

    /// The cells in the rectangle that the line spans.
    fn places_under(&self, line: [Point; 2], layer: usize) -> impl Iterator<Item = [usize; 3]> {
        let [low, high] = extent(line);
        let [columns, rows] = [0, 1].map(|axis| {
            let index = |at: f64| ((at - self.corners[layer][axis]) / self.cell) as usize;
            index(low[axis])..(index(high[axis]) + 1).min(self.count[axis] as usize)
        });
        iproduct!(rows, columns).map(move |(row, column)| [layer, row, column])
    }
}

/// The shares of the line at which it enters and leaves a rectangle.
fn crossing([from, to]: [Point; 2], [low, high]: [Point; 2]) -> Option<[f64; 2]> {
    let mut inside = [0.0_f64, 1.0];
    for axis in 0..2 {
        // Along an axis these are infinite, which keeps all of the line or none.
        let [one, other] =
            [low, high].map(|edge| (edge[axis] - from[axis]) / (to[axis] - from[axis]));
        inside = [inside[0].max(one.min(other)), inside[1].min(one.max(other))];
    }
    (inside[0] < inside[1]).then_some(inside)
}
