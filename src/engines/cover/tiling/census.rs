//! Counting tilings, and their classes under the board's symmetries.
//!
//! By Burnside's lemma, the number of classes is the average over the symmetries of the number of
//! tilings that each keeps. So no tiling has to be looked at.

use std::collections::BTreeMap;
use std::rc::Rc;

use dashu_int::UBig;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::folding::{folded, whole};
use super::symmetry::Symmetry;
use super::task::Task;
use crate::budget::{Meter, Stop};
use crate::engines::cover::count::count as count_covers;

/// The number of tilings or of their classes, or `limit` if that is less.
pub fn count(
    task: &Task,
    is_distinct: bool,
    limit: Option<&UBig>,
    meter: &mut Meter,
) -> Result<UBig, Stop> {
    let group = Symmetry::all(task, meter)?;
    if let Some(limit) = limit {
        // No class has more tilings than there are symmetries.
        let enough = limit * if is_distinct { group.len() } else { 1 };
        let found = count_covers(Rc::new(whole(task, meter)?), Some(&enough), meter)?;
        if found == enough || !is_distinct {
            return Ok(found.min(limit.clone()));
        }
    }

    let count =
        if is_distinct { classes(task, &group, meter)? } else { total(task, &group, meter)? };
    Ok(limit.filter(|&limit| *limit < count).cloned().unwrap_or(count))
}

/// A piece that there is one of need only be tried in one place of each orbit.
fn total(task: &Task, group: &[Symmetry], meter: &mut Meter) -> Result<UBig, Stop> {
    let Some(pivot) = pivot(task, group) else {
        return count_covers(Rc::new(whole(task, meter)?), None, meter);
    };

    let mut by_orbit_size: BTreeMap<usize, FxHashSet<u32>> = BTreeMap::new();
    for placement in task.kinds.iter().positions(|&kind| kind == pivot).map(|it| it as u32) {
        meter.poll()?;
        let images = keeping(group, pivot).filter_map(|symmetry| symmetry.image(task, placement));
        let orbit = images.sorted_unstable().dedup().collect_vec();
        if orbit[0] == placement {
            by_orbit_size.entry(orbit.len()).or_default().insert(placement);
        }
    }

    let mut total = UBig::ZERO;
    for (size, firsts) in by_orbit_size {
        let allowed = |it: u32| task.kinds[it as usize] != pivot || firsts.contains(&it);
        let matrix = folded(task, &group[0], &task.stock, allowed, meter)?;
        total += count_covers(Rc::new(matrix), None, meter)? * size;
    }
    Ok(total)
}

/// The single piece with the fewest orbits of places.
fn pivot(task: &Task, group: &[Symmetry]) -> Option<u32> {
    if !task.needs_every_piece() {
        return None;
    }
    let places = task.kinds.iter().copied().counts();
    let singles = task.stock.iter().positions(|&left| left == 1).map(|kind| kind as u32);
    singles.min_by_key(|kind| places.get(kind).map(|all| all / keeping(group, *kind).count()))
}

fn keeping(group: &[Symmetry], kind: u32) -> impl Iterator<Item = &Symmetry> {
    group.iter().filter(move |symmetry| symmetry.kinds[kind as usize] == Some(kind))
}

fn classes(task: &Task, group: &[Symmetry], meter: &mut Meter) -> Result<UBig, Stop> {
    let (mirrors, turns): (Vec<_>, Vec<_>) = group.iter().partition(|it| it.is_mirror);
    let kept_by_turns = kept(task, &turns[1..], &task.stock, meter)? + total(task, group, meter)?;
    let Some(mirror) = mirrors.first() else { return Ok(kept_by_turns / turns.len()) };

    // A tiling has a mirror image only if there are enough images of its pieces.
    let stock_of_images = mirror.kinds.iter().map(|it| it.map_or(0, |it| task.stock[it as usize]));
    let stock =
        stock_of_images.zip(&task.stock).map(|(images, &own)| images.min(own)).collect_vec();
    let two_sided = if stock == task.stock {
        kept_by_turns.clone()
    } else {
        kept(task, &turns, &stock, meter)?
    };
    let one_sided_classes = (kept_by_turns - &two_sided) / turns.len();
    Ok(one_sided_classes + (two_sided + kept(task, &mirrors, &stock, meter)?) / group.len())
}

/// The sum over the symmetries of the tilings from this stock that they keep.
fn kept(
    task: &Task,
    symmetries: &[&Symmetry],
    stock: &[u32],
    meter: &mut Meter,
) -> Result<UBig, Stop> {
    let is_in_stock = |placement: u32| stock[task.kinds[placement as usize] as usize] > 0;
    let mut sum = UBig::ZERO;
    for symmetry in symmetries {
        let matrix = folded(task, symmetry, stock, is_in_stock, meter)?;
        sum += count_covers(Rc::new(matrix), None, meter)?;
    }
    Ok(sum)
}
