//! The tilings that a symmetry keeps, as an exact cover.
//!
//! Such a tiling is made of whole orbits of placements, which cover whole orbits of cells. So those
//! are its options and items. The symmetry that moves nothing gives the puzzle itself.

use itertools::Itertools;

use super::symmetry::Symmetry;
use super::task::Task;
use crate::budget::{Meter, Stop};
use crate::engines::cover::matrix::{Draw, Matrix};

/// How the pieces of a kind are kept from being used too often.
#[derive(Clone, Copy)]
enum Supply {
    Endless,
    Item(u32),
    Stock(u32),
}

/// The puzzle, with an option for each placement, in their order.
pub fn whole(task: &Task, meter: &mut Meter) -> Result<Matrix, Stop> {
    folded(task, &Symmetry::identity(task), &task.stock, |_| true, meter)
}

/// Only with this stock of each kind, and the placements that are `allowed`. Those must be whole
/// orbits.
pub fn folded(
    task: &Task,
    symmetry: &Symmetry,
    stock: &[u32],
    allowed: impl Fn(u32) -> bool,
    meter: &mut Meter,
) -> Result<Matrix, Stop> {
    const BYTES_PER_ENTRY: f64 = 12.0;
    let bytes = BYTES_PER_ENTRY * task.placements.entry_count() as f64;
    meter.budget().reserve(bytes, || "the list of the pieces' places".into())?;

    let (item_of_rank, orbit_sizes) = cell_orbits(symmetry);
    let (mut matrix, supplies) = empty_matrix(task, symmetry, stock, orbit_sizes.len());
    let moves_nothing = orbit_sizes.len() == task.cells.len() && !symmetry.is_mirror;

    let mut items = Vec::new();
    for placement in (0..task.placement_count() as u32).filter(|&placement| allowed(placement)) {
        meter.poll()?;
        let copies = if moves_nothing { Some(1) } else { orbit_size(task, symmetry, placement) };
        let Some(copies) = copies else { continue };

        let ranks = task.placements.get(placement);
        items.clear();
        items.extend(ranks.iter().map(|&rank| item_of_rank[rank as usize]));
        items.sort_unstable();
        items.dedup();
        let covered: usize = items.iter().map(|&item| orbit_sizes[item as usize]).sum();
        if covered != copies as usize * ranks.len() {
            // The copies overlap.
            continue;
        }

        // A kind and its mirror image are used equally often, so the lower stands for both.
        let kind = task.kinds[placement as usize];
        let partner = symmetry.kinds[kind as usize].unwrap_or(kind);
        let amount = if partner == kind { copies } else { copies / 2 };
        match supplies[kind.min(partner) as usize] {
            Supply::Endless => matrix.add(&items),
            _ if amount > stock[kind as usize] => {}
            Supply::Item(item) => {
                items.push(item);
                matrix.add(&items);
            }
            Supply::Stock(stock) => matrix.add_drawing(&items, Some(Draw { stock, amount })),
        }
    }
    Ok(matrix)
}

/// The orbit of each rank, and the size of each orbit.
fn cell_orbits(symmetry: &Symmetry) -> (Vec<u32>, Vec<usize>) {
    const NONE: u32 = u32::MAX;
    let mut orbits = vec![NONE; symmetry.ranks.len()];
    let mut sizes = Vec::new();
    for first in 0..orbits.len() {
        let mut rank = first;
        let mut size = 0;
        while orbits[rank] == NONE {
            orbits[rank] = sizes.len() as u32;
            rank = symmetry.ranks[rank] as usize;
            size += 1;
        }
        sizes.extend((size > 0).then_some(size));
    }
    (orbits, sizes)
}

/// `None` unless the placement is the first of a whole orbit.
fn orbit_size(task: &Task, symmetry: &Symmetry, first: u32) -> Option<u32> {
    let mut size = 1;
    let mut next = symmetry.image(task, first)?;
    while next > first {
        next = symmetry.image(task, next)?;
        size += 1;
    }
    (next == first).then_some(size)
}

fn empty_matrix(
    task: &Task,
    symmetry: &Symmetry,
    stock: &[u32],
    cell_items: usize,
) -> (Matrix, Vec<Supply>) {
    let mut items = cell_items as u32;
    let mut stocks = Vec::new();
    let supply = |(&left, kind): (&u32, u32)| {
        let has_lower_partner = symmetry.kinds[kind as usize].is_some_and(|partner| partner < kind);
        if task.rules.repeats || left == 0 || has_lower_partner {
            Supply::Endless
        } else if left == 1 {
            items += 1;
            Supply::Item(items - 1)
        } else {
            stocks.push(left);
            Supply::Stock(stocks.len() as u32 - 1)
        }
    };
    let supplies = stock.iter().zip(0..).map(supply).collect_vec();

    let required = if task.needs_every_piece() { items as usize } else { cell_items };
    let mut matrix = Matrix::new(required, items as usize - required);
    matrix.is_along_board = true;
    matrix.stocks = stocks;
    (matrix, supplies)
}
