//! The rotations and reflections of a board, and what they do to placements.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::region::{Cell, Region};
use super::shape::{Motion, Point};
use super::task::Task;
use crate::budget::{Meter, Stop};

pub struct Symmetry {
    /// The image of each free cell, by their ranks.
    pub ranks: Vec<u32>,
    /// The image of each kind, if there is such a piece.
    pub kinds: Vec<Option<u32>>,
    /// Whether it turns over pieces that may not be turned over.
    pub is_mirror: bool,
}

impl Symmetry {
    pub fn identity(task: &Task) -> Self {
        let kinds = (0..task.stock.len() as u32).map(Some).collect();
        Self { ranks: (0..task.cells.len() as u32).collect(), kinds, is_mirror: false }
    }

    /// Those that keep the board and the pieces on it, and may take a tiling to a tiling. They are
    /// a group, and the first moves nothing.
    pub fn all(task: &Task, meter: &mut Meter) -> Result<Vec<Self>, Stop> {
        let region = &task.rules.region;
        let spans = spans(region);
        let mirrored_kinds = mirrored_kinds(task);
        let laid: FxHashSet<&[Cell]> = task.laid.iter().map(|piece| &piece.cells[..]).collect();

        let mut all = Vec::new();
        for motion in Motion::all(region.is_solid()) {
            meter.poll()?;
            let image = |cell: Cell| region.cell_at(turned(motion, &spans, region.point(cell)));
            let keeps = |cells: &&[Cell]| {
                laid.contains(&cells.iter().filter_map(|&it| image(it)).sorted().collect_vec()[..])
            };
            if !fits(motion, region, &spans) || !laid.iter().all(keeps) {
                continue;
            }

            let is_mirror = task.rules.is_one_sided() && motion.flips();
            let kinds =
                if is_mirror { mirrored_kinds.clone() } else { Some(Self::identity(task).kinds) };
            let ranks = task.cells.iter().map(|&cell| Some(task.ranks[image(cell)? as usize]));
            if let (Some(ranks), Some(kinds)) = (ranks.collect(), kinds) {
                all.push(Self { ranks, kinds, is_mirror });
            }
        }
        Ok(all)
    }

    /// `None` if there is no piece for it.
    pub fn image(&self, task: &Task, placement: u32) -> Option<u32> {
        let kind = self.kinds[task.kinds[placement as usize] as usize]?;
        let ranks = task.placements.get(placement).iter().map(|&rank| self.ranks[rank as usize]);
        task.find(ranks.sorted_unstable().as_slice(), kind)
    }
}

/// The lowest and the highest coordinate on each axis. A rim of holes does not count.
fn spans(region: &Region) -> [(i32, i32); 3] {
    [0, 1, 2].map(|axis| {
        region
            .span(axis)
            .filter(|_| !region.wraps[axis])
            .unwrap_or((0, region.size[axis] as i32 - 1))
    })
}

/// Whether the motion takes the box around the cells to itself.
fn fits(motion: Motion, region: &Region, spans: &[(i32, i32); 3]) -> bool {
    let side = |axis: usize| (spans[axis].1 - spans[axis].0, region.wraps[axis]);
    (0..3).all(|axis| side(axis) == side(motion.0[axis].0))
}

fn turned(motion: Motion, spans: &[(i32, i32); 3], point: Point) -> Point {
    [0, 1, 2].map(|axis| {
        let (source, is_backwards) = motion.0[axis];
        let offset = point[source] - spans[source].0;
        if is_backwards { spans[axis].1 - offset } else { spans[axis].0 + offset }
    })
}

/// The mirror image of each kind. `None` if all pieces must be used, and their images are others.
fn mirrored_kinds(task: &Task) -> Option<Vec<Option<u32>>> {
    let rules = &task.rules;
    let kinds = rules.shapes.iter().map(|shape| rules.kind_of(&shape.moved(Motion::MIRROR)));
    let kinds = kinds.collect_vec();

    let stock_of = |kind: &Option<usize>| kind.map_or(0, |kind| task.stock[kind]);
    let is_possible =
        !task.needs_every_piece() || kinds.iter().map(stock_of).eq(task.stock.iter().copied());
    is_possible.then(|| kinds.iter().map(|kind| kind.map(|kind| kind as u32)).collect())
}
