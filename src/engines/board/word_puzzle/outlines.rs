//! Symmetric shapes with a given number of cells.
//!
//! A shape is a nearly square frame less some *orbits*: sets of cells that are mirror images of
//! each other. Orbits go from the corners inwards, and so that as many dark cells stay as light
//! ones, give or take one, since a knight changes colour with each move.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::budget::{Meter, Stop};
use crate::common::order::Ordered;
use crate::engines::board::{Board, Cell};

/// By so many cells a frame may be wider than high, or the other way round.
const MOST_OBLONG: u64 = 3;

/// The shapes of one frame have about so many cells together. That takes in all of a small frame.
const CELLS_PER_FRAME: u64 = 100_000;

/// How many orbits are looked at, for each shape that is wanted.
const STEPS_PER_SHAPE: u64 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mirror {
    BothAxes,
    LeftAndRight,
}

struct Orbit {
    cells: Vec<Cell>,
    /// How many of them have each colour.
    colours: [u64; 2],
}

/// Knight's boards in one piece, the most compact first. They may have no tour.
pub fn outlines(cells: u64, mirror: Mirror, meter: &mut Meter) -> Result<Vec<Board>, Stop> {
    let most_area = cells + 4 * cells.isqrt() + 12;
    let sides = 3..=most_area.isqrt() + MOST_OBLONG;
    let frames = iproduct!(sides.clone(), sides).filter(|&(rows, columns)| {
        let is_repeat = mirror == Mirror::BothAxes && rows > columns;
        (cells..=most_area).contains(&(rows * columns))
            && rows.abs_diff(columns) <= MOST_OBLONG
            && !is_repeat
    });

    let mut rated = Vec::new();
    for (rows, columns) in frames {
        for holes in hole_sets([rows, columns], cells, mirror) {
            meter.poll()?;
            let board = Board { holes, ..Board::rectangle(rows, columns) };
            rated.extend(rim(&board).map(|rim| (rim + rows.abs_diff(columns), board)));
        }
    }
    Ok(rated.into_iter().ordered_by_key(|(rating, _)| *rating).map(|(_, board)| board).collect())
}

/// Ways to leave so many cells of a frame.
fn hole_sets(frame @ [rows, columns]: [u64; 2], cells: u64, mirror: Mirror) -> Vec<BTreeSet<Cell>> {
    let area = rows * columns;
    let orbits = orbits(frame, mirror);
    let halves = |count: u64| [count.div_ceil(2), count / 2];
    let [more, fewer] = halves(cells);

    let mut sets = Vec::new();
    for kept in [[more, fewer], [fewer, more]].into_iter().dedup() {
        let spare = [0, 1].map(|colour| halves(area)[colour].checked_sub(kept[colour]));
        let [Some(dark), Some(light)] = spare else { continue };

        let wanted = (CELLS_PER_FRAME / area).max(1);
        let steps = wanted * STEPS_PER_SHAPE + area;
        let mut carving = Carving { holes: Vec::new(), found: Vec::new(), wanted, steps };
        carving.remove(&orbits, [dark, light]);
        sets.append(&mut carving.found);
    }
    sets
}

/// The farthest from the centre come first.
fn orbits([rows, columns]: [u64; 2], mirror: Mirror) -> Vec<Orbit> {
    let own_rows = if mirror == Mirror::BothAxes { rows.div_ceil(2) } else { rows };
    let remoteness = |&(row, column): &(u64, u64)| {
        (2 * row + 1).abs_diff(rows).pow(2) + (2 * column + 1).abs_diff(columns).pow(2)
    };
    let orbit = |(row, column): (u64, u64)| {
        let other_row = if mirror == Mirror::BothAxes { rows - 1 - row } else { row };
        let mut orbit = Orbit { cells: Vec::new(), colours: [0; 2] };
        for (row, column) in iproduct!([row, other_row], [column, columns - 1 - column]).unique() {
            orbit.cells.push(row * columns + column);
            orbit.colours[((row + column) % 2) as usize] += 1;
        }
        orbit
    };

    let places = iproduct!(0..own_rows, 0..columns.div_ceil(2));
    places.ordered_by_key(|place| Reverse(remoteness(place))).map(orbit).collect()
}

/// A search for sets of orbits, which ends when it has enough of them or no steps left.
struct Carving {
    holes: Vec<Cell>,
    found: Vec<BTreeSet<Cell>>,
    wanted: u64,
    steps: u64,
}

impl Carving {
    /// So many cells of each colour are still `spare`.
    fn remove(&mut self, orbits: &[Orbit], spare: [u64; 2]) {
        if spare == [0; 2] {
            return self.found.push(self.holes.iter().copied().collect());
        }

        for (index, Orbit { cells, colours }) in orbits.iter().enumerate() {
            if self.steps == 0 || self.found.len() as u64 == self.wanted {
                return;
            }
            self.steps -= 1;
            if colours[0] <= spare[0] && colours[1] <= spare[1] {
                self.holes.extend(cells);
                self.remove(&orbits[index + 1..], [spare[0] - colours[0], spare[1] - colours[1]]);
                self.holes.truncate(self.holes.len() - cells.len());
            }
        }
    }
}

/// The length of the shape's rim, if it is in one piece and reaches each side of its frame.
fn rim(board: &Board) -> Option<u64> {
    let [rows, columns] = board.plane()?;
    let mut seen = vec![false; board.area() as usize];
    let mut waiting = vec![board.cells().next()?];
    let mut reached = 0;
    let mut rim = 0;
    let mut touches_frame = [false; 4];

    while let Some(cell) = waiting.pop() {
        if std::mem::replace(&mut seen[cell as usize], true) {
            continue;
        }
        reached += 1;

        let [row, column] = [cell / columns, cell % columns];
        let beside = [
            (row > 0).then(|| cell - columns),
            (row + 1 < rows).then(|| cell + columns),
            (column > 0).then(|| cell - 1),
            (column + 1 < columns).then(|| cell + 1),
        ];
        for (side, next) in beside.into_iter().enumerate() {
            touches_frame[side] |= next.is_none();
            match next.filter(|next| !board.holes.contains(next)) {
                Some(next) => waiting.push(next),
                None => rim += 1,
            }
        }
    }
    (reached == board.cell_count() && touches_frame == [true; 4]).then_some(rim)
}
