//! Where the two sweeps meet, and their states are joined into Hamiltonian cycles.
//!
//! Degrees must add up to 2, so a pattern of side 0 fits just one pattern of side 1, its
//! *complement*. Each such pair of patterns is a job, which needs nothing from any other:
//!
//! 1. `jobs` lists them, and only one of any that are images of each other under a symmetry.
//! 2. `lazy` makes a job's two groups, by taking stored groups through the lazy steps.
//! 3. `cycles` adds up the products of the weights, over the pairs of pairings that make a single
//!    cycle. It writes the pairings out as `pair_lists`, and tests many at once in `bitslice`.

mod bitslice;
mod cycles;
mod jobs;
mod lazy;
mod pair_lists;

use dashu_int::UBig;

use super::layer::Layer;
use super::pattern::{PATH_END, digit};
use super::plan::Plan;
use super::tally::Tally;
use crate::budget::{Budget, Meter, Stop};
use crate::engines::shards::map_jobs;
use cycles::CycleCounter;
pub use jobs::{Job, jobs, sort_for_passes, sources};
use lazy::{GroupIndex, LazyLayer, Sources};

/// A thread takes a batch of jobs at a time. There are at least so many batches, if there are jobs
/// enough, so that the threads finish together.
const FEWEST_BATCHES: usize = 64;

const MOST_JOBS_PER_BATCH: usize = 256;

/// A meeting of up to so many states is not worth a second thread.
const MOST_STATES_FOR_ONE_THREAD: usize = 10_000;

/// Heavy batches lie together. Going through them by a stride spreads them out, which keeps the
/// progress bar honest. It is a prime above any number of batches, so each comes once.
const BATCH_STRIDE: u64 = 2_147_483_647;

/// What a thread keeps from one batch to the next.
struct Scratch {
    tallies: [Tally; 2],
    counter: CycleCounter,
    meter: Meter,
}

/// The cycles that the jobs stand for. `layers` has each side's last stored layer, and `report` is
/// told the share that is done.
pub fn meet(
    plan: &Plan,
    layers: [&Layer; 2],
    jobs: &[Job],
    budget: &Budget,
    report: &(dyn Fn(f64) + Sync),
) -> Result<UBig, Stop> {
    let indexes = index_layers(layers, budget)?;
    let sides = [0, 1].map(|side| LazyLayer {
        stored: layers[side],
        // A single index serves both sides.
        index: &indexes[side % indexes.len()],
        steps: &plan.sides[side].lazy,
    });

    let batch_size = (jobs.len() / FEWEST_BATCHES).clamp(1, MOST_JOBS_PER_BATCH);
    let batches: Vec<&[Job]> = jobs.chunks(batch_size).collect();
    let is_large = layers[0].states + layers[1].states > MOST_STATES_FOR_ONE_THREAD;

    let scratch = || Scratch {
        tallies: [Tally::default(), Tally::default()],
        counter: CycleCounter::default(),
        meter: budget.meter(),
    };
    let counts = map_jobs(budget, batches.len(), is_large, scratch, |scratch, turn| {
        report(turn as f64 / batches.len() as f64);
        let index = turn as u64 * BATCH_STRIDE % batches.len() as u64;
        count_batch(plan, &sides, batches[index as usize], scratch)
    })?;
    Ok(counts.into_iter().sum())
}

/// An index for each side, or just one if both have the same layer.
fn index_layers(layers: [&Layer; 2], budget: &Budget) -> Result<Vec<GroupIndex>, Stop> {
    let distinct = if layers[0].is_same(layers[1]) { &layers[..1] } else { &layers[..] };
    let groups: usize = distinct.iter().map(|layer| layer.patterns().len()).sum();
    let bytes = lazy::INDEX_BYTES_PER_GROUP * groups as f64;
    budget.reserve(bytes, || "the meeting of the sweeps".to_owned())?;

    Ok(distinct.iter().map(|layer| layer.patterns().iter().copied().zip(0..).collect()).collect())
}

#[inline]
fn count_batch(
    plan: &Plan,
    sides: &[LazyLayer; 2],
    batch: &[Job],
    Scratch { tallies, counter, meter }: &mut Scratch,
) -> Result<UBig, Stop> {
    let [mut first_ways, mut second_ways] = [Sources::default(), Sources::default()];
    for job in batch {
        let first = sides[0].sources(job.patterns[0], &mut first_ways);
        let second = sides[1].sources(job.patterns[1], &mut second_ways);
        let [first_tally, second_tally] = tallies;
        let groups = [
            first_tally.gather(job.patterns[0], &first, sides[0].stored.limbs),
            second_tally.gather(job.patterns[1], &second, sides[1].stored.limbs),
        ];

        // Where one side has a path end, so has the other.
        let boundary = plan.boundary.iter().copied();
        let ends = boundary.filter(|slots| digit(job.patterns[0], slots[0]) == PATH_END);
        counter.add(groups, ends, job.orbit_size, meter)?;
    }
    Ok(counter.take_total())
}
