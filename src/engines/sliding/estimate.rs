//! Lower bounds on the moves that are left, kept up as tiles slide.

use super::database::Database;
use super::frame::{MOST_CELLS, Symmetry};
use super::position::{Cell, Tile};

#[derive(Clone, Copy)]
pub struct Slide {
    pub tile: Tile,
    pub from: Cell,
    pub to: Cell,
}

/// It is never too high, and is 0 only at the goal.
pub trait Estimate {
    /// Whether it would be at most `room` after the move.
    fn allows(&self, slide: Slide, room: u32) -> bool;

    fn follow(&mut self, slide: Slide);
}

/// The rows and columns that lie between the tiles and their homes.
pub struct Manhattan<'a> {
    /// Each cell's row and column.
    places: &'a [[u32; 2]],
    pub total: u64,
}

/// The higher of the sums for a position and for its mirror image.
pub struct Patterns<'a> {
    own: Lookup<'a>,
    mirrored: Option<Lookup<'a>>,
}

/// The sum of the tables, for one way to lay the puzzle on their frame.
struct Lookup<'a> {
    distances: &'a [u8],
    /// The frame's cell for each of the puzzle's.
    cells: [u8; MOST_CELLS],
    /// For each tile: its group, and the weight of its digit in that group's index.
    groups: [u8; MOST_CELLS],
    strides: [u32; MOST_CELLS],
    /// For each group, the place of its entry in `distances`.
    entries: [u32; MOST_CELLS],
    total: u32,
}

/// Each tile but the gap, with its cell.
fn placed(tiles: &[Tile], gap: Cell) -> impl Iterator<Item = (Tile, Cell)> {
    tiles.iter().copied().zip(0..).filter(move |&(_, cell)| cell != gap)
}

impl<'a> Manhattan<'a> {
    pub fn new(places: &'a [[u32; 2]], tiles: &[Tile], gap: Cell) -> Self {
        let empty = Self { places, total: 0 };
        let total = placed(tiles, gap).map(|(tile, cell)| empty.between(tile, cell)).sum();
        Self { places, total }
    }

    #[inline]
    fn between(&self, one: Cell, other: Cell) -> u64 {
        let (one, other) = (self.places[one as usize], self.places[other as usize]);
        (one[0].abs_diff(other[0]) + one[1].abs_diff(other[1])).into()
    }

    #[inline]
    fn after(&self, Slide { tile, from, to }: Slide) -> u64 {
        self.total + self.between(tile, to) - self.between(tile, from)
    }
}

impl Estimate for Manhattan<'_> {
    #[inline]
    fn allows(&self, slide: Slide, room: u32) -> bool {
        self.after(slide) <= room.into()
    }

    #[inline]
    fn follow(&mut self, slide: Slide) {
        self.total = self.after(slide);
    }
}

impl<'a> Patterns<'a> {
    pub fn new(database: &'a Database, ways: &[Symmetry], tiles: &[Tile], gap: Cell) -> Self {
        let lookup = |symmetry| Lookup::new(database, symmetry, tiles, gap);
        Self { own: lookup(&ways[0]), mirrored: ways.get(1).map(lookup) }
    }
}

impl Estimate for Patterns<'_> {
    #[inline]
    fn allows(&self, slide: Slide, room: u32) -> bool {
        let fits = |lookup: &Lookup| lookup.after(slide).total <= room;
        fits(&self.own) && self.mirrored.as_ref().is_none_or(fits)
    }

    #[inline]
    fn follow(&mut self, slide: Slide) {
        self.own.follow(slide);
        if let Some(mirrored) = &mut self.mirrored {
            mirrored.follow(slide);
        }
    }
}

/// What a move does to a [`Lookup`].
struct Change {
    group: usize,
    entry: u32,
    total: u32,
}

impl<'a> Lookup<'a> {
    fn new(database: &'a Database, symmetry: &Symmetry, tiles: &[Tile], gap: Cell) -> Self {
        let Database { layout, distances } = database;
        let mut entries = [0; MOST_CELLS];
        let mut digits = [(0, 0); MOST_CELLS];
        for (group, members) in layout.groups.iter().enumerate() {
            entries[group] = layout.offset(group) as u32;
            for (&member, digit) in members.iter().zip(0..) {
                digits[member as usize] = (group as u8, layout.frame.shape.cells().pow(digit));
            }
        }

        let mut cells = [0; MOST_CELLS];
        let mut groups = [0; MOST_CELLS];
        let mut strides = [0; MOST_CELLS];
        for (cell, &image) in symmetry.iter().enumerate() {
            cells[cell] = image as u8;
            (groups[cell], strides[cell]) = digits[image as usize];
        }

        for (tile, cell) in placed(tiles, gap) {
            let group = usize::from(groups[tile as usize]);
            entries[group] += strides[tile as usize] * symmetry[cell as usize];
        }
        let used = &entries[..layout.groups.len()];
        let total = used.iter().map(|&entry| u32::from(distances[entry as usize])).sum();
        Self { distances, cells, groups, strides, entries, total }
    }

    #[inline(always)]
    fn after(&self, Slide { tile, from, to }: Slide) -> Change {
        // The remainders change nothing, and spare the checks of the bounds.
        let slot = |index: u32| index as usize % MOST_CELLS;
        let group = slot(self.groups[slot(tile)].into());
        let step = u32::from(self.cells[slot(to)]).wrapping_sub(self.cells[slot(from)].into());

        let old = self.entries[group];
        let entry = old.wrapping_add(step.wrapping_mul(self.strides[slot(tile)]));
        let distance = |entry: u32| u32::from(self.distances[entry as usize]);
        Change { group, entry, total: self.total - distance(old) + distance(entry) }
    }

    #[inline(always)]
    fn follow(&mut self, slide: Slide) {
        let Change { group, entry, total } = self.after(slide);
        self.entries[group] = entry;
        self.total = total;
    }
}
