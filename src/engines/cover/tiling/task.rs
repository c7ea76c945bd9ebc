//! What is left of a puzzle after some pieces are laid, with every way to lay another.

use std::cmp::Reverse;
use std::rc::Rc;

use itertools::Itertools;

use super::region::{Cell, Region};
use super::rules::{Placement, Rules};
use super::shape::{Point, Shape};
use crate::budget::{Meter, Stop};
use crate::engines::cover::errors::Limit;
use crate::engines::cover::lists::Lists;

pub struct Task {
    pub(super) rules: Rc<Rules>,
    pub(super) laid: Vec<Placement>,
    /// The region without the cells that are covered.
    pub(super) free: Region,
    /// How many pieces of each kind are left. With repeats that is 1, and stays so.
    pub(super) stock: Vec<u32>,

    /// The free cells in the order of a sweep along the longest side, and each cell's rank in it.
    pub(super) cells: Vec<Cell>,
    pub(super) ranks: Vec<u32>,
    /// The placements as the ranks of their cells, and their kinds. They are sorted by both.
    pub(super) placements: Lists,
    pub(super) kinds: Vec<u32>,
}

impl Task {
    pub fn new(rules: Rc<Rules>, laid: Vec<Placement>, meter: &mut Meter) -> Result<Self, Stop> {
        let mut task = Self::without_placements(rules, laid);
        task.find_placements(meter)?;
        Ok(task)
    }

    pub(super) fn without_placements(rules: Rc<Rules>, laid: Vec<Placement>) -> Self {
        let mut free = rules.region.clone();
        let mut stock = vec![0; rules.kind_count()];
        for &kind in &rules.kind_of_piece {
            stock[kind] = if rules.repeats { 1 } else { stock[kind] + 1 };
        }
        for placement in &laid {
            stock[placement.kind] -= u32::from(!rules.repeats);
            for &cell in &placement.cells {
                free.has[cell as usize] = false;
            }
        }

        let cells = in_sweep_order(&free);
        let mut ranks = vec![u32::MAX; free.has.len()];
        for (&cell, rank) in cells.iter().zip(0..) {
            ranks[cell as usize] = rank;
        }
        Self {
            rules,
            laid,
            free,
            stock,
            cells,
            ranks,
            placements: Lists::default(),
            kinds: Vec::new(),
        }
    }

    pub(super) fn find_placements(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut found = Lists::default();
        let mut kinds = Vec::new();
        let mut ranks = Vec::new();
        for (kind, shape) in self.shapes_left() {
            for turned in shape.orientations(&self.rules.motions) {
                self.reserve(&turned, found.entry_count(), meter)?;
                for &cell in &self.cells {
                    meter.poll()?;
                    if self.lay(&turned, self.free.point(cell), &mut ranks) {
                        found.push(ranks.iter().copied());
                        kinds.push(kind as u32);
                    }
                }
            }
        }

        // On a narrow torus, two ways to lay a piece may cover the same cells.
        let firsts = found.iter().map(|ranks| ranks[0]).zip(0..);
        for starting_here in Lists::grouped(self.cells.len(), firsts).iter() {
            meter.poll()?;
            let all = starting_here.iter().map(|&index| (found.get(index), kinds[index as usize]));
            for (ranks, kind) in all.sorted_unstable().dedup() {
                self.placements.push(ranks.iter().copied());
                self.kinds.push(kind);
            }
        }
        Ok(())
    }

    /// Asks before the placements of one more shape are added to so many entries.
    fn reserve(&self, shape: &Shape, entries: usize, meter: &Meter) -> Result<(), Stop> {
        const BYTES_PER_ENTRY: f64 = 16.0;
        let Region { size, wraps, .. } = self.free;
        let sides = shape.size();
        let shifts =
            |i: usize| if wraps[i] { size[i] } else { (size[i] + 1).saturating_sub(sides[i]) };
        let places = self.cells.len().min((0..3).map(shifts).product());

        let most = entries as f64 + places as f64 * shape.area() as f64;
        if most > Lists::MOST_ENTRIES as f64 {
            return Err(Stop::limit(Limit::Placements { most: Lists::MOST_ENTRIES }));
        }
        meter.budget().reserve(BYTES_PER_ENTRY * most, || "the list of the pieces' places".into())
    }

    /// Whether the shape fits with its first point there. If so, `ranks` has its cells.
    fn lay(&self, shape: &Shape, at: Point, ranks: &mut Vec<u32>) -> bool {
        let first = shape.points()[0];
        ranks.clear();
        for point in shape.points().iter().rev() {
            match self.free.cell_at([0, 1, 2].map(|axis| at[axis] + point[axis] - first[axis])) {
                Some(cell) => ranks.push(self.ranks[cell as usize]),
                None => return false,
            }
        }
        ranks.sort_unstable();
        ranks.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// With their kinds.
    pub(super) fn shapes_left(&self) -> impl Iterator<Item = (usize, &Shape)> + Clone {
        self.rules.shapes.iter().enumerate().filter(|&(kind, _)| self.stock[kind] > 0)
    }

    /// Of the pieces that are left, each counted once.
    pub(super) fn area_left(&self) -> u64 {
        let area =
            |(kind, shape): (usize, &Shape)| shape.area() as u64 * u64::from(self.stock[kind]);
        self.shapes_left().map(area).sum()
    }

    /// Whether no piece can be spared, so that every tiling has them all.
    pub(super) fn needs_every_piece(&self) -> bool {
        !self.rules.repeats && self.area_left() <= self.cells.len() as u64
    }

    pub fn placement_count(&self) -> usize {
        self.kinds.len()
    }

    /// The sum of the areas of all placements.
    pub fn covered_cells(&self) -> usize {
        self.placements.entry_count()
    }

    pub fn placement(&self, index: u32) -> Placement {
        let cells = self.placements.get(index).iter().map(|&rank| self.cells[rank as usize]);
        Placement {
            cells: cells.sorted_unstable().collect(),
            kind: self.kinds[index as usize] as usize,
        }
    }

    /// The placement of a kind with these ranks, which are in ascending order.
    pub(super) fn find(&self, ranks: &[u32], kind: u32) -> Option<u32> {
        let key = |index: u32| (self.placements.get(index), self.kinds[index as usize]);
        let mut low = 0;
        let mut high = self.kinds.len() as u32;
        while low < high {
            let middle = low.midpoint(high);
            match key(middle).cmp(&(ranks, kind)) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

/// A sweep along an axis that wraps has two fronts, so it pays only if the axis is twice as long.
fn in_sweep_order(region: &Region) -> Vec<Cell> {
    let length = |axis: usize| {
        let span = region.span(axis);
        span.map_or(0, |(low, high)| (high - low + 1) * if region.wraps[axis] { 1 } else { 2 })
    };
    let mut axes = [0, 1, 2];
    axes.sort_by_cached_key(|&axis| Reverse(length(axis)));

    let mut cells = region.cells().collect_vec();
    cells.sort_by_cached_key(|&cell| axes.map(|axis| region.point(cell)[axis]));
    cells
}
