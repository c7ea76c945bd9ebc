//! Listing tilings.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::folding::whole;
use super::rules::Placement;
use super::symmetry::Symmetry;
use super::task::Task;
use crate::budget::{Meter, Stop};
use crate::engines::cover::solutions::Solutions;

pub struct Tilings {
    task: Task,
    solutions: Solutions,
    /// Empty unless only one tiling of each class is wanted.
    group: Vec<Symmetry>,
    /// The least tiling of each class that has been met. The search may take ages to come to that
    /// one itself.
    classes: FxHashSet<Vec<u32>>,
}

impl Tilings {
    pub fn new(task: Task, is_distinct: bool, meter: &mut Meter) -> Result<Self, Stop> {
        let group = if is_distinct { Symmetry::all(&task, meter)? } else { Vec::new() };
        let solutions = Solutions::new(Rc::new(whole(&task, meter)?));
        Ok(Self { task, solutions, group, classes: FxHashSet::default() })
    }

    /// The pieces that complete the next tiling, in the order of their first cells.
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<Placement>>, Stop> {
        while let Some(chosen) = self.solutions.next(meter)? {
            let least = self.group.iter().filter_map(|it| self.image(it, &chosen)).min();
            if least.is_none_or(|least| self.classes.insert(least)) {
                let mut pieces = Vec::from_iter(chosen.iter().map(|&it| self.task.placement(it)));
                pieces.sort_unstable();
                return Ok(Some(pieces));
            }
        }
        Ok(None)
    }

    fn image(&self, symmetry: &Symmetry, tiling: &[u32]) -> Option<Vec<u32>> {
        let images = tiling.iter().map(|&placement| symmetry.image(&self.task, placement));
        let mut images: Vec<u32> = images.collect::<Option<_>>()?;
        images.sort_unstable();
        Some(images)
    }
}
