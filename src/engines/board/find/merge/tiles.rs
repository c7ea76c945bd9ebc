//! Cuts a huge board into *tiles*, each small enough for the processor's cache.
//!
//! Where moves change colour, a tile can have a cover only with equally many cells of each. Holes
//! upset that, so neighbouring tiles hand cells over. The tiles are halved again and again, and at
//! each cut the surplus of one half crosses it, spread evenly. A surplus grows about like the side
//! of a region, and so does its border. So each pair of tiles hands over only a few cells.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use crate::budget::{Meter, Stop};
use crate::engines::board::find::instance::Instance;
use crate::engines::board::graph::{NONE, Vertex};

const SIDE: usize = 48;

/// Rows and columns of tiles.
type Region = [Range<usize>; 2];

pub struct Tiles<'a> {
    instance: &'a Instance,
    across: usize,
    /// For each vertex, its tile, or `NONE` for the chain.
    pub tile_of: Vec<u32>,
    /// For each tile, in order.
    pub members: Vec<Vec<Vertex>>,
}

impl<'a> Tiles<'a> {
    /// `None` for a graph without rows and columns.
    pub fn of(instance: &'a Instance, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let Some([rows, columns]) = instance.extent() else { return Ok(None) };
        // The tiles of a strip are as large as any, but longer.
        let down = (rows / SIDE.max(SIDE * SIDE / columns)).max(1);
        let across = (columns / SIDE.max(SIDE * SIDE / rows)).max(1);

        let tile_of = vec![NONE; instance.graph.len()];
        let mut tiles =
            Self { instance, across, tile_of, members: vec![Vec::new(); down * across] };
        for vertex in instance.case.graph.vertices() {
            meter.poll()?;
            let [row, column] = instance.place(vertex);
            let share =
                |at: i64, parts: usize, whole: usize| (at * parts as i64 / whole as i64) as usize;
            let tile = share(row, down, rows) * across + share(column, across, columns);
            tiles.tile_of[vertex as usize] = tile as u32;
            tiles.members[tile].push(vertex);
        }

        if let Some(colours) = &instance.colours {
            let mut surpluses = tiles.members.iter().map(|all| surplus(colours, all)).collect_vec();
            tiles.balance([0..down, 0..across], colours, &mut surpluses, meter)?;
        }
        Ok(Some(tiles))
    }

    fn balance(
        &mut self,
        region: Region,
        colours: &[bool],
        surpluses: &mut [i64],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let axis = usize::from(region[1].len() > region[0].len());
        if region[axis].len() < 2 {
            return Ok(());
        }
        let middle = region[axis].start + region[axis].len() / 2;
        let [mut first, mut second, mut border] = [(); 3].map(|()| region.clone());
        first[axis].end = middle;
        second[axis].start = middle;
        border[axis] = middle - 1..middle;

        let mut left: i64 = self.within(&first).iter().map(|&tile| surpluses[tile]).sum();
        let border = self.within(&border);
        for (index, &tile) in border.iter().enumerate() {
            meter.poll()?;
            let beyond = tile + if axis == 0 { self.across } else { 1 };
            let moved =
                self.hand_over([tile, beyond], left / (border.len() - index) as i64, colours);
            surpluses[tile] -= moved;
            surpluses[beyond] += moved;
            left -= moved;
        }
        self.balance(first, colours, surpluses, meter)?;
        self.balance(second, colours, surpluses, meter)
    }

    fn within(&self, [rows, columns]: &Region) -> Vec<usize> {
        iproduct!(rows.clone(), columns.clone()).map(|(row, at)| row * self.across + at).collect()
    }

    /// Moves about so much surplus from one tile to the other, and gives how much it was. It takes
    /// cells that have most moves into the other, from all along the border.
    fn hand_over(&mut self, [from, to]: [usize; 2], amount: i64, colours: &[bool]) -> i64 {
        if amount == 0 {
            return 0;
        }
        let moves_over = |&vertex: &Vertex| {
            let neighbours = self.instance.graph.neighbours(vertex).iter();
            neighbours.filter(|&&next| self.tile_of[next as usize] as usize == to).count()
        };
        let of_colour =
            self.members[from].iter().copied().filter(|&at| colours[at as usize] == (amount > 0));
        let mut best = of_colour.max_set_by_key(moves_over);
        best.retain(|vertex| moves_over(vertex) >= 2);

        let count = best.len().min(amount.unsigned_abs() as usize);
        for vertex in (0..count).map(|index| best[(2 * index + 1) * best.len() / (2 * count)]) {
            self.tile_of[vertex as usize] = to as u32;
            let place = self.members[to].partition_point(|&other| other < vertex);
            self.members[to].insert(place, vertex);
        }
        let tile_of = &self.tile_of;
        self.members[from].retain(|&vertex| tile_of[vertex as usize] as usize == from);
        amount.signum() * count as i64
    }
}

/// How many more of the vertices are `true` than `false`.
pub fn surplus(colours: &[bool], vertices: &[Vertex]) -> i64 {
    vertices.iter().map(|&vertex| if colours[vertex as usize] { 1 } else { -1 }).sum()
}
