//! Where the two sweeps meet, and their states are joined into Hamiltonian cycles.
//!
//! Degrees must add up to 2, so a pattern of side 0 fits just one pattern of side 1, its
//! *complement*. Each such pair of patterns is a job, which needs nothing from any other:
//!
//! 1. `jobs` lists them, and only one of any that are images of each other under a symmetry.
//! 2. `lazy` makes a job's two groups, by taking stored groups through the lazy steps.
//! 3. `cycles` adds up the products of the weights, over the pairs of pairings that make a single
//!    cycle. It writes the pairings out as `pair_lists`, and tests many at once in `bitslice`.
//! 4. In a team, `fetch` has each group made by the member that owns its sources.
//! 5. With several threads, `heavy` divides the few jobs that are too much for one.

mod bitslice;
mod cycles;
mod fetch;
mod heavy;
mod jobs;
mod lazy;
mod pair_lists;
mod sum;

use std::ops::Range;

use dashu_int::UBig;

use super::division::{Divided, Divisible, unchanged_by};
use super::group::Group;
use super::layer::Layer;
use super::packed::Unpacker;
use super::plan::Plan;
use super::route::{Lane, Sides};
use super::sample::Sample;
use super::tally::Tally;
use crate::budget::{Budget, Stop};
use crate::engines::shards::{Team, map_jobs};
use fetch::Fetched;
use heavy::HeavyJob;
pub use jobs::{Job, JobKey, jobs, patterns, within};
use lazy::{GroupIndex, LazyLayer, Sources};
use sum::Sum;

/// A pass does its jobs in up to so many *waves*. A team holds the groups of one wave at a time, and
/// a checkpoint the sum of the waves so far.
const MOST_WAVES: u64 = 32;

/// The waves average at least so many jobs for each thread, so that the threads finish together.
const FEWEST_JOBS_PER_THREAD: u64 = 512;

/// A thread takes a batch of jobs at a time, and gets at least so many if there are jobs enough.
const FEWEST_BATCHES_PER_THREAD: usize = 32;

const MOST_JOBS_PER_BATCH: usize = 256;

/// A meeting of up to so many states is not worth a second thread.
const MOST_STATES_FOR_ONE_THREAD: usize = 10_000;

pub struct Meeting<'a> {
    plan: &'a Plan,
    /// Each side's last stored layer.
    layers: [&'a Divided<Layer>; 2],
    /// One for each, or just one if both are the same.
    indexes: Vec<GroupIndex>,
    team: &'a Team<'a>,
}

/// What a thread keeps from one batch to the next.
struct Scratch<'a> {
    tallies: [Tally; 2],
    unpackers: [Unpacker; 2],
    done: Done<'a>,
}

/// What a batch's jobs have come to so far.
struct Done<'a> {
    sum: Sum<'a>,
    put_aside: Vec<HeavyJob>,
}

/// Divides each side's last stored layer, or its patterns, so that each member can make the lazy
/// steps by itself. It involves all.
pub fn ready<T: Divisible + Clone>(
    plan: &Plan,
    mut sides: Sides<Divided<T>>,
    team: &Team,
) -> Result<Sides<Divided<T>>, Stop> {
    let [first, second] = plan.sides.each_ref().map(|side| &side.lazy[..]);
    let lanes = if sides.are_together() && unchanged_by(first) == unchanged_by(second) {
        vec![(Lane::Trunk, first)]
    } else {
        vec![(Lane::Side(0), first), (Lane::Side(1), second)]
    };
    for (lane, lazy) in lanes {
        sides.change(lane, |stored| stored.ready_for(lazy, lazy.len(), team))?;
    }
    Ok(sides)
}

/// Divides the range of the jobs' keys into waves whose groups are about equally large. Equally
/// many jobs would not do, since the largest have close keys. It involves all.
pub fn waves(jobs: &[Job], keys: Range<JobKey>, team: &Team) -> Result<Vec<Range<JobKey>>, Stop> {
    let all_jobs: u64 = team.share(jobs.len() as u64)?.into_iter().sum();
    let count = (all_jobs / (FEWEST_JOBS_PER_THREAD * team.threads() as u64)).clamp(1, MOST_WAVES);

    let sizes = jobs.iter().map(|job| (job.key, job.guessed_size()));
    let sample = Sample::of(sizes, jobs.iter().map(Job::guessed_size).sum(), team)?;
    Ok(sample.split(keys, sample.total().div_ceil(count)))
}

impl<'a> Meeting<'a> {
    /// The layers must be [`ready`].
    pub fn new(
        plan: &'a Plan,
        layers: [&'a Divided<Layer>; 2],
        team: &'a Team<'a>,
    ) -> Result<Self, Stop> {
        let indexes = index_layers(layers.map(|layer| &layer.part), team.budget)?;
        Ok(Self { plan, layers, indexes, team })
    }

    /// The cycles that this member's jobs of a wave stand for. `report` is told the share that is
    /// done. It involves all.
    pub fn count(&self, jobs: &[Job], report: &(dyn Fn(f64) + Sync)) -> Result<UBig, Stop> {
        let Self { team, layers, .. } = *self;
        let budget = team.budget;
        let sides = [0, 1].map(|side| LazyLayer {
            stored: &layers[side].part,
            index: &self.indexes[side % self.indexes.len()],
            steps: &self.plan.sides[side].lazy,
        });

        let batch_size = jobs.len() / (FEWEST_BATCHES_PER_THREAD * budget.threads());
        let batches: Vec<&[Job]> = jobs.chunks(batch_size.clamp(1, MOST_JOBS_PER_BATCH)).collect();
        let fetched = match layers.map(|layer| layer.division.as_ref()) {
            [Some(first), Some(second)] if !team.is_alone() => {
                Some(Fetched::new(&batches, &sides, [first, second], team)?)
            }
            _ => None,
        };

        let is_large = layers[0].part.states + layers[1].part.states > MOST_STATES_FOR_ONE_THREAD;
        let scratch = || Scratch {
            tallies: Default::default(),
            unpackers: Default::default(),
            done: Done { sum: Sum::new(self.plan, budget), put_aside: Vec::new() },
        };
        let results = map_jobs(budget, batches.len(), is_large, scratch, |scratch, index| {
            report(index as f64 / batches.len() as f64);
            match &fetched {
                None => self.add_own(batches[index], &sides, scratch)?,
                Some(fetched) => self.add_fetched(index, batches[index], fetched, scratch)?,
            }
            Ok((scratch.done.sum.take(), std::mem::take(&mut scratch.done.put_aside)))
        })?;

        drop(fetched);
        let (counts, put_aside): (Vec<UBig>, Vec<_>) = results.into_iter().unzip();
        let put_aside = put_aside.into_iter().flatten().collect();
        Ok(counts.into_iter().sum::<UBig>() + heavy::count(self.plan, put_aside, team)?)
    }

    #[inline]
    fn add_own(
        &self,
        batch: &[Job],
        sides: &[LazyLayer; 2],
        Scratch { tallies: [first_tally, second_tally], done, .. }: &mut Scratch,
    ) -> Result<(), Stop> {
        let [mut first_ways, mut second_ways] = [Sources::default(), Sources::default()];
        for job in batch {
            // Both sides' sources are found first, so that their cache misses overlap.
            let first = sides[0].sources(job.patterns[0], &mut first_ways);
            let second = sides[1].sources(job.patterns[1], &mut second_ways);
            let groups = [
                first_tally.gather(job.patterns[0], &first, sides[0].stored.limbs),
                second_tally.gather(job.patterns[1], &second, sides[1].stored.limbs),
            ];
            self.add(job, groups, done)?;
        }
        Ok(())
    }

    fn add_fetched(
        &self,
        index: usize,
        batch: &[Job],
        fetched: &Fetched,
        Scratch { unpackers: [first_unpacker, second_unpacker], done, .. }: &mut Scratch,
    ) -> Result<(), Stop> {
        let groups = fetched.groups(index, batch, 0).zip(fetched.groups(index, batch, 1));
        for (job, (first, second)) in batch.iter().zip(groups) {
            self.add(job, [first_unpacker.unpack(first), second_unpacker.unpack(second)], done)?;
        }
        Ok(())
    }

    #[inline]
    fn add(&self, job: &Job, groups: [Group; 2], done: &mut Done) -> Result<(), Stop> {
        if self.team.threads() > 1
            && let Some(heavy) = HeavyJob::of(groups, job.orbit_size)
        {
            done.put_aside.push(heavy);
            return Ok(());
        }
        done.sum.add(groups, job.orbit_size)
    }
}

/// An index for each side, or just one if both have the same layer.
fn index_layers(layers: [&Layer; 2], budget: &Budget) -> Result<Vec<GroupIndex>, Stop> {
    let distinct = if layers[0].is_same(layers[1]) { &layers[..1] } else { &layers[..] };
    let groups: usize = distinct.iter().map(|layer| layer.patterns().len()).sum();
    let bytes = lazy::INDEX_BYTES_PER_GROUP * groups as f64;
    budget.reserve(bytes, || "the meeting of the sweeps".to_owned())?;

    Ok(distinct.iter().map(|layer| layer.patterns().iter().copied().zip(0..).collect()).collect())
}
