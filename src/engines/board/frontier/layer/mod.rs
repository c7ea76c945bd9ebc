//! All the states after one step, in groups by pattern.
//!
//! A step does not push each old state to its successors, which would write all over a huge table.
//! It pulls: each new group is gathered from the few old groups that the step's choices lead from.
//! That takes only a small table, and no group depends on another, so threads share nothing and
//! groups that are not needed are never made.
//!
//! The groups are made and kept in *chunks*. A group is empty if every way to its pattern closes a
//! cycle. In a team, each member has a layer with its own part of the groups.

mod chunk;
mod transfer;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::group::Group;
use super::pattern::Pattern;
use super::pattern_sets::{Cursor, Patterns};
use super::step::{Choice, Step};
use super::tally::{Source, Tally};
use crate::budget::{Budget, Meter, Stop};
use crate::engines::shards::map_jobs;
use chunk::Chunk;
pub use transfer::Assembly;

/// A step from fewer states than this is too small to share among threads, or to watch the memory
/// for.
const FEWEST_STATES_TO_SHARE: usize = 1 << 14;

/// Such a small step has chunks of `1 << 20` groups, so that one chunk holds them all.
const SMALL_STEP_CHUNK_BITS: u32 = 20;

/// A larger step has at least this many chunks for each thread if it can, and so has each of its
/// waves. Chunks differ a lot in their work, and the threads should finish together.
const FEWEST_CHUNKS_PER_THREAD: usize = 32;

/// This keeps a thread's own copy of its chunk small beside the layer.
const MOST_GROUPS_PER_CHUNK: usize = 512;

/// A large layer is made in so many *waves* of chunks. After each, the chunks of the old layer that
/// no later group comes from are freed, so that the two layers are never whole at once.
const WAVES: usize = 16;

/// A wave may fill so many eighths of the free memory. The rest is for the threads' scratch.
const USABLE_EIGHTHS: usize = 7;

/// Cheap to clone.
#[derive(Clone)]
pub struct Layer {
    /// The pattern of each group, in increasing order.
    patterns: Patterns,
    /// The groups, `1 << chunk_bits` to a chunk.
    chunks: Arc<Vec<Chunk>>,
    chunk_bits: u32,
    /// The most limbs in a weight.
    pub limbs: usize,
    pub states: usize,
}

/// What a thread keeps from one chunk to the next.
struct Scratch {
    tally: Tally,
    chunk: Chunk,
    meter: Meter,
}

impl Layer {
    /// Before the first step there is one state, with no edges, and one way to get it.
    pub fn start() -> Self {
        let mut chunk = Chunk::new();
        chunk.push(Group { pattern: 0, len: 1, pairings: &[0], weights: &[1], limbs: 1 });
        Self::of(vec![0].into(), vec![chunk], 0)
    }

    pub fn empty() -> Self {
        Self::of(Patterns::default(), Vec::new(), 0)
    }

    fn of(patterns: Patterns, chunks: Vec<Chunk>, chunk_bits: u32) -> Self {
        debug_assert_eq!(patterns.len(), chunks.iter().map(Chunk::group_count).sum::<usize>());
        let limbs = chunks.iter().map(|chunk| chunk.limbs).fold(1, usize::max);
        let states = chunks.iter().map(Chunk::state_count).sum();
        Self { patterns, chunks: chunks.into(), chunk_bits, limbs, states }
    }

    pub fn patterns(&self) -> &Patterns {
        &self.patterns
    }

    /// Whether one is a clone of the other.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.patterns, &other.patterns)
    }

    /// The group of the pattern, which has this index.
    #[inline(always)]
    pub fn group(&self, index: usize, pattern: Pattern) -> Group<'_> {
        debug_assert_eq!(self.patterns[index], pattern);
        let chunk = &self.chunks[index >> self.chunk_bits];
        chunk.group(index & ((1 << self.chunk_bits) - 1), pattern)
    }

    /// The groups of the given patterns after the step. `report` is told the share that is done.
    pub fn advance(
        mut self,
        step: &Step,
        patterns: Patterns,
        budget: &Budget,
        report: &(dyn Fn(f64) + Sync),
    ) -> Result<Self, Stop> {
        let is_large = self.states >= FEWEST_STATES_TO_SHARE;
        let fewest_chunks = FEWEST_CHUNKS_PER_THREAD * budget.threads();
        let chunk_bits = if is_large {
            (patterns.len() / fewest_chunks).clamp(1, MOST_GROUPS_PER_CHUNK).ilog2()
        } else {
            SMALL_STEP_CHUNK_BITS
        };
        let chunk_count = patterns.len().div_ceil(1 << chunk_bits);

        let scratch =
            || Scratch { tally: Tally::default(), chunk: Chunk::new(), meter: budget.meter() };
        let mut chunks = Vec::with_capacity(chunk_count);

        while chunks.len() < chunk_count {
            let first = chunks.len();
            let wave = (chunk_count - first).min(fewest_chunks.max(chunk_count / WAVES));
            self.release_unneeded(step, patterns[first << chunk_bits]);
            let room =
                if is_large { budget.spare_memory() / 8 * USABLE_EIGHTHS } else { usize::MAX };
            let used = AtomicUsize::new(0);

            chunks.extend(map_jobs(budget, wave, is_large, scratch, |scratch, index| {
                report((first + index) as f64 / chunk_count as f64);
                let rest = &patterns[(first + index) << chunk_bits..];
                self.fill_chunk(step, &rest[..rest.len().min(1 << chunk_bits)], scratch)?;

                let bytes = scratch.chunk.bytes();
                if used.fetch_add(bytes, Relaxed) + bytes > room {
                    return Err(budget.out_of_memory("the states of the sweep"));
                }
                // The clone has no spare capacity.
                Ok(scratch.chunk.clone())
            })?);
        }
        Ok(Self::of(patterns, chunks, chunk_bits))
    }

    /// Frees the chunks from which the step leads only to patterns below this one.
    fn release_unneeded(&mut self, step: &Step, least_wanted: Pattern) {
        let Some(shift) = step.choices.iter().map(Choice::shift).max() else { return };
        let is_done = |&pattern: &Pattern| i128::from(pattern) + shift < least_wanted.into();
        self.release_first(self.patterns.partition_point(is_done));
    }

    /// Frees the chunks of so many groups, unless a clone of the layer still needs them.
    fn release_first(&mut self, groups: usize) {
        if let Some(chunks) = Arc::get_mut(&mut self.chunks) {
            chunks[..groups >> self.chunk_bits].fill_with(Chunk::default);
        }
    }

    /// Gathers the groups of these patterns after the step, into the scratch chunk.
    #[inline]
    fn fill_chunk(
        &self,
        step: &Step,
        patterns: &[Pattern],
        Scratch { tally, chunk, meter }: &mut Scratch,
    ) -> Result<(), Stop> {
        // The patterns are in order, and so are their sources under any one choice.
        let mut cursors = vec![Cursor::new(&self.patterns); step.choices.len()];
        let mut sources: Vec<Source> = Vec::new();
        chunk.clear();

        for &pattern in patterns {
            sources.clear();
            for (choice, cursor) in step.choices.iter().zip(&mut cursors) {
                if let Some(source) = choice.source(pattern)
                    && let Some(index) = cursor.find(source)
                {
                    sources.push((self.group(index, source), &choice.links));
                }
            }

            let group = tally.gather(pattern, &sources, self.limbs);
            meter.add_nodes(group.len as u64)?;
            chunk.push(group);
        }
        Ok(())
    }
}
