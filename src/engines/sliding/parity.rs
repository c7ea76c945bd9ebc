//! Whether there is a plan, without a search.
//!
//! Read the tiles row by row. A move sideways keeps their order, and a move up or down takes one
//! tile past `columns - 1` others. That gives the rules below, and on a board of at least two rows
//! and two columns nothing else stands in the way (Johnson and Story, 1879).

use super::position::Position;
use crate::budget::{Meter, Stop};

/// Why there is no plan. An inversion is a pair of tiles whose order is not that of the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// In one row or column no move changes the order.
    Line { inversions: u64 },
    /// The number of columns is odd, so that of the inversions stays odd.
    OddWidth { inversions: u64 },
    /// The number of columns is even, so the sum of these two stays odd.
    EvenWidth { inversions: u64, gap_rows_from_home: u32 },
}

pub fn obstacle(position: &Position, meter: &mut Meter) -> Result<Option<Obstacle>, Stop> {
    let shape = position.shape();
    let inversions = inversions(position, meter)?;
    if shape.is_line() {
        return Ok((inversions > 0).then_some(Obstacle::Line { inversions }));
    }
    if shape.columns % 2 == 1 {
        return Ok((inversions % 2 == 1).then_some(Obstacle::OddWidth { inversions }));
    }

    let [row, home_row] = [position.gap(), position.gap_home()].map(|cell| shape.place(cell)[0]);
    let gap_rows_from_home = row.abs_diff(home_row);
    let is_odd = (inversions + u64::from(gap_rows_from_home)) % 2 == 1;
    Ok(is_odd.then_some(Obstacle::EvenWidth { inversions, gap_rows_from_home }))
}

/// Goes through the tiles backwards, with a Fenwick tree of those that it has met.
fn inversions(position: &Position, meter: &mut Meter) -> Result<u64, Stop> {
    let lowest_bit = |node: usize| node & node.wrapping_neg();
    let mut tree = vec![0_u32; position.tiles().len() + 1];
    let mut inversions = 0;
    for &tile in position.tiles().iter().rev().filter(|&&tile| tile != position.gap_home()) {
        meter.poll()?;
        let mut node = tile as usize;
        while node > 0 {
            inversions += u64::from(tree[node]);
            node -= lowest_bit(node);
        }

        let mut node = tile as usize + 1;
        while node < tree.len() {
            tree[node] += 1;
            node += lowest_bit(node);
        }
    }
    Ok(inversions)
}
