//! Home's account of the tasks that are out, and of how large the next ones should be.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::messages::Task;
use crate::engines::spots::nimber::Heap;
use crate::engines::spots::search::node::{Couple, Key};

/// The bounds of the grain, and where it starts.
const FINEST_GRAIN: f32 = 100.0;
const COARSEST_GRAIN: f32 = 1e9;
const FIRST_GRAIN: f32 = 1e4;

/// Home walks the top tree alone. With many seats, a finer grain would keep them all waiting.
const FINEST_GRAIN_PER_SEAT: f32 = 4.0;

/// The factors on the grain when every seat has got a job that is needed, and when none has.
const COARSENING: f32 = 1.44;
const REFINING: f32 = 0.72;

/// A bundle is full at so many expansions, which take some milliseconds. The more seats there are,
/// the less time home has for each, so a bundle also has so many for each seat.
const BUNDLE_WORK: f32 = 200.0;
const BUNDLE_WORK_PER_SEAT: f32 = 8.0;

/// While work is scarce, a bundle is full at this part of the grain.
const BUNDLES_PER_GRAIN: f32 = 8.0;

/// By its thresholds alone, a task would mostly end after a few expansions, and the messages would
/// take longer. So it first gets at least so many.
const LEAST_EXPANSIONS: f32 = 10.0;

/// A job comes back after the expansions of so many full bundles, whatever it has left to do.
const MOST_BUNDLES_PER_JOB: f32 = 3.0;

/// A couple, by what outlasts any change of the table.
pub type Name = (Key, Heap);

/// The tasks of one job.
#[derive(Default)]
pub struct Bundle {
    pub tasks: Vec<Task>,
    /// The couples of the top tree that lead to them, each before those that lead to it.
    pub above: Vec<Name>,
    /// The expansions that the tasks are expected to take.
    pub work: f32,
}

pub struct Ledger {
    seats: usize,
    /// Each with its size: the expansions that it had taken or was expected to, whichever is more.
    out: FxHashMap<Name, f32>,
    /// The couples that lead to tasks which are out, each with the number of such bundles.
    above: FxHashMap<Name, usize>,
    /// A couple that has taken so many expansions, or is expected to, is part of the top tree.
    grain: f32,
}

pub fn name(couple: Couple) -> Name {
    (couple.node.key.clone(), couple.heap)
}

impl Ledger {
    pub fn new(seats: usize) -> Self {
        Self { seats, out: FxHashMap::default(), above: FxHashMap::default(), grain: FIRST_GRAIN }
    }

    pub fn tasks_out(&self) -> usize {
        self.out.len()
    }

    pub fn is_out(&self, couple: &Name) -> bool {
        self.out.contains_key(couple)
    }

    pub fn is_in_top_tree(&self, couple: &Name, size: f32) -> bool {
        size >= self.grain || self.above.contains_key(couple)
    }

    /// The expansions that fill a bundle.
    pub fn bundle_work(&self) -> f32 {
        BUNDLE_WORK
            .max(BUNDLE_WORK_PER_SEAT * self.seats as f32)
            .min(self.grain / BUNDLES_PER_GRAIN)
    }

    /// What a task gets before its thresholds count. With many seats, that is a whole bundle's.
    pub fn least_expansions(&self) -> f32 {
        (BUNDLE_WORK_PER_SEAT * self.seats as f32).min(self.bundle_work()).max(LEAST_EXPANSIONS)
    }

    pub fn most_expansions(&self) -> u32 {
        (MOST_BUNDLES_PER_JOB * self.bundle_work()) as u32
    }

    /// The top tree should be as small as it can be and still fill the seats with work that is
    /// needed. A walk has wanted so many bundles, and `found` so many of those.
    pub fn adjust_grain(&mut self, wanted: usize, found: usize) {
        let share = |seats: usize| seats as f32 / self.seats as f32;
        let grain = if found == wanted {
            self.grain * COARSENING.powf(share(found))
        } else {
            // The largest task is split when it comes back.
            let largest = self.out.values().copied().fold(0.0, f32::max);
            self.grain.min(largest) * REFINING.powf(share(wanted - found))
        };
        let finest = FINEST_GRAIN.max(FINEST_GRAIN_PER_SEAT * self.seats as f32);
        self.grain = grain.max(finest).min(COARSEST_GRAIN);
    }

    pub fn add_task(&mut self, couple: Name, size: f32) {
        self.out.insert(couple, size);
    }

    pub fn add_above(&mut self, couple: Name, bundles: usize) {
        *self.above.entry(couple).or_default() += bundles;
    }

    /// For a job that is done.
    pub fn remove(&mut self, bundle: &Bundle) {
        for task in &bundle.tasks {
            self.out.remove(&(task.key.clone(), task.heap));
        }
        for couple in &bundle.above {
            if let Entry::Occupied(mut bundles) = self.above.entry(couple.clone()) {
                *bundles.get_mut() -= 1;
                if *bundles.get() == 0 {
                    bundles.remove();
                }
            }
        }
    }
}
