//! Additive pattern databases, and the breadth-first search that fills them.
//!
//! A *placement* says where the tiles of one group are. Its index has their cells as digits, so a
//! move changes it by one product. Indexes with a repeated digit go unused.
//!
//! The other tiles move for nothing, so the gap roams freely within a region that the group's tiles
//! wall in. The search keeps for each placement the cells that the gap has reached, and the table
//! gets the depth at which the first did. A move changes the colour of one tile's cell on a
//! chessboard, so no placement is in two successive layers: one that is being expanded gains no cells.

use super::frame::Frame;
use super::position::{Cell, Shape, Tile};
use crate::budget::{Meter, Stop};

/// The groups for one frame, and the room that their tables take.
pub struct Layout {
    pub frame: Frame,
    pub groups: Vec<Vec<Tile>>,
}

pub struct Database {
    pub layout: Layout,
    /// The tables of the groups, one after the other.
    pub distances: Vec<u8>,
}

/// A database that is being filled. It can be left between any two steps, and go on later.
pub struct Builder {
    database: Database,
    /// The group whose table is being filled.
    group: usize,
    wave: Wave,
}

/// The search for one table.
struct Wave {
    walls: Walls,
    /// What a step of each tile to the next cell adds to the index.
    strides: Vec<usize>,
    reached: CellSets,
    /// A bit for each placement: those left in this layer, and those in the next.
    layer: Vec<u64>,
    next_layer: Vec<u64>,
    /// The first word of `layer` that may not be empty.
    cursor: usize,
    depth: u8,
    has_next_layer: bool,
}

/// A set of cells for each placement, packed into words.
struct CellSets {
    words: Vec<u64>,
    /// The bits of one set: a power of two.
    width: usize,
}

/// The board as bits.
struct Walls {
    shape: Shape,
    all: u64,
    not_first_column: u64,
    not_last_column: u64,
}

impl Layout {
    pub fn new(frame: Frame, group_size: usize) -> Self {
        Self { frame, groups: frame.groups(group_size) }
    }

    pub fn group_size(&self) -> usize {
        self.groups[0].len()
    }

    /// The bytes of one group's table.
    pub fn entries(&self, group: usize) -> u64 {
        u64::from(self.frame.shape.cells()).pow(self.groups[group].len() as u32)
    }

    /// The bytes of the tables before this group's.
    pub fn offset(&self, group: usize) -> u64 {
        (0..group).map(|earlier| self.entries(earlier)).sum()
    }

    pub fn bytes(&self) -> u64 {
        self.offset(self.groups.len())
    }

    /// What a [`Builder`] takes: the tables, a set of cells and two bits for each entry of one.
    pub fn bytes_to_build(&self) -> u64 {
        self.bytes() + self.entries(0) * (CellSets::width(self.frame.shape) as u64 + 2) / 8
    }

    /// The placements of all groups, which is about the work of a [`Builder`].
    pub fn placements(&self) -> u64 {
        let cells = u64::from(self.frame.shape.cells());
        let of_group = |tiles: usize| (0..tiles as u64).map(|taken| cells - taken).product::<u64>();
        self.groups.iter().map(|group| of_group(group.len())).sum()
    }
}

impl Builder {
    pub fn new(layout: Layout) -> Self {
        let wave = Wave::new(&layout, 0);
        let distances = vec![0; layout.bytes() as usize];
        Self { database: Database { layout, distances }, group: 0, wave }
    }

    pub fn layout(&self) -> &Layout {
        &self.database.layout
    }

    /// Expands about so many placements, and gives whether all tables are full.
    pub fn advance(&mut self, mut work: u64, meter: &mut Meter) -> Result<bool, Stop> {
        let Database { layout, distances } = &mut self.database;
        while self.group < layout.groups.len() {
            let table = &mut distances[layout.offset(self.group) as usize..];
            if !self.wave.advance(table, &mut work, meter)? {
                return Ok(false);
            }

            self.group += 1;
            self.wave.release();
            if self.group < layout.groups.len() {
                self.wave = Wave::new(layout, self.group);
            }
        }
        Ok(true)
    }

    pub fn finish(self) -> Database {
        debug_assert_eq!(self.group, self.database.layout.groups.len());
        self.database
    }
}

impl Wave {
    fn new(layout: &Layout, group: usize) -> Self {
        let Frame { shape, gap_home } = layout.frame;
        let tiles = &layout.groups[group];
        let entries = layout.entries(group) as usize;
        let mut wave = Self {
            walls: Walls::new(shape),
            strides: (0..tiles.len()).map(|at| shape.cells().pow(at as u32) as usize).collect(),
            reached: CellSets::new(shape, entries),
            layer: vec![0; entries.div_ceil(64)],
            next_layer: vec![0; entries.div_ceil(64)],
            cursor: 0,
            depth: 0,
            has_next_layer: false,
        };

        let home = tiles.iter().zip(&wave.strides).map(|(&tile, by)| tile as usize * by).sum();
        let taken = tiles.iter().map(|tile| 1_u64 << tile).sum();
        wave.reached.add(home, wave.walls.region(gap_home, taken));
        wave.layer[home / 64] = 1 << (home % 64);
        wave
    }

    /// Frees the memory before the next wave takes its own.
    fn release(&mut self) {
        self.reached.words = Vec::new();
        self.layer = Vec::new();
        self.next_layer = Vec::new();
    }

    /// Uses up `work`, and gives whether the table is full.
    fn advance(
        &mut self,
        table: &mut [u8],
        work: &mut u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        while *work > 0 {
            meter.poll()?;
            if let Some(empty) = self.layer[self.cursor..].iter().position(|&word| word != 0) {
                self.cursor += empty;
                let mut word = std::mem::take(&mut self.layer[self.cursor]);
                *work = work.saturating_sub(word.count_ones().into());
                while word != 0 {
                    self.expand(self.cursor * 64 + word.trailing_zeros() as usize, table);
                    word &= word - 1;
                }
            } else if std::mem::take(&mut self.has_next_layer) {
                std::mem::swap(&mut self.layer, &mut self.next_layer);
                self.cursor = 0;
                self.depth = self.depth.saturating_add(1);
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Slides each tile of a placement into each cell beside it that the gap has reached.
    #[inline]
    fn expand(&mut self, placement: usize, table: &mut [u8]) {
        const MOST_IN_GROUP: usize = 8;
        let mut cells = [0; MOST_IN_GROUP];
        let mut digits = placement as u32;
        let mut taken = 0_u64;
        for cell in &mut cells[..self.strides.len()] {
            *cell = digits % self.walls.shape.cells();
            digits /= self.walls.shape.cells();
            taken |= 1 << *cell;
        }

        let gaps = self.reached.get(placement);
        for (&from, &stride) in cells.iter().zip(&self.strides) {
            let mut targets = self.walls.beside(1 << from) & gaps;
            while targets != 0 {
                let to = targets.trailing_zeros();
                targets &= targets - 1;

                let next = placement - from as usize * stride + to as usize * stride;
                let known = self.reached.get(next);
                if known >> from & 1 == 1 {
                    continue;
                }
                if known == 0 {
                    table[next] = self.depth.saturating_add(1);
                }
                self.reached.add(next, self.walls.region(from, taken ^ 1 << from ^ 1 << to));
                self.next_layer[next / 64] |= 1 << (next % 64);
                self.has_next_layer = true;
            }
        }
    }
}

impl CellSets {
    fn width(shape: Shape) -> usize {
        shape.cells().next_power_of_two() as usize
    }

    fn new(shape: Shape, count: usize) -> Self {
        let width = Self::width(shape);
        Self { words: vec![0; count.div_ceil(64 / width)], width }
    }

    /// The word and the first bit of a set.
    #[inline]
    fn locate(&self, index: usize) -> (usize, u64) {
        let bit = index as u64 * self.width as u64;
        ((bit / 64) as usize, bit % 64)
    }

    #[inline]
    fn get(&self, index: usize) -> u64 {
        let (word, shift) = self.locate(index);
        self.words[word] >> shift & u64::MAX >> (64 - self.width)
    }

    #[inline]
    fn add(&mut self, index: usize, cells: u64) {
        let (word, shift) = self.locate(index);
        self.words[word] |= cells << shift;
    }
}

impl Walls {
    fn new(shape: Shape) -> Self {
        let all = u64::MAX >> (64 - shape.cells());
        let first_column: u64 = (0..shape.rows).map(|row| 1 << (row * shape.columns)).sum();
        let last_column = first_column << (shape.columns - 1);
        Self { shape, all, not_first_column: !first_column, not_last_column: !last_column }
    }

    /// The neighbours of these cells, and perhaps bits past the last cell.
    #[inline]
    fn beside(&self, cells: u64) -> u64 {
        let sideways = (cells & self.not_first_column) >> 1 | (cells & self.not_last_column) << 1;
        sideways | cells << self.shape.columns | cells >> self.shape.columns
    }

    /// The cells that the gap can reach without entering one that is `taken`.
    #[inline]
    fn region(&self, gap: Cell, taken: u64) -> u64 {
        let free = self.all & !taken;
        let mut region = 1 << gap;
        loop {
            let wider = region | self.beside(region) & free;
            if wider == region {
                return region;
            }
            region = wider;
        }
    }
}
