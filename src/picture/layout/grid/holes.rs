//! Which holes of a board lie inside it.

use itertools::iproduct;
use rustc_hash::FxHashSet;

use crate::picture::Layer;

/// The row and column of each hole from which no way leads out, side to side through other holes.
pub fn enclosed(layer: &Layer) -> FxHashSet<[usize; 2]> {
    let rows = layer.rows.len();
    let columns = layer.rows.first().map_or(0, Vec::len);
    let mut holes: FxHashSet<[usize; 2]> = iproduct!(0..rows, 0..columns)
        .filter(|&(row, column)| layer.rows[row][column].is_none())
        .map(Into::into)
        .collect();

    let is_at_edge = |&[row, column]: &[usize; 2]| {
        row == 0 || column == 0 || row == rows - 1 || column == columns - 1
    };
    let mut open: Vec<[usize; 2]> = holes.iter().copied().filter(is_at_edge).collect();
    while let Some([row, column]) = open.pop() {
        if holes.remove(&[row, column]) {
            open.extend([[row.wrapping_sub(1), column], [row + 1, column]]);
            open.extend([[row, column.wrapping_sub(1)], [row, column + 1]]);
        }
    }
    holes
}
