//! All the states after one step, in groups by pattern.
//!
//! A step does not push each old state to its successors, which would write all over a huge table.
//! It pulls: each new group is gathered from the few old groups that the step's choices lead from.
//! That takes only a small table, and no group depends on another, so threads share nothing and
//! groups that are not needed are never made.
//!
//! The groups are made and kept in *chunks*. A chunk's weights all have the same number of *limbs*,
//! which are digits of 32 bits. A group is empty if every way to its pattern closes a cycle.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::group::{Group, Limb};
use super::pattern::Pattern;
use super::pattern_sets::Cursor;
use super::step::{Choice, Step};
use super::tally::{Source, Tally};
use crate::budget::{Budget, Meter, Stop};
use crate::engines::shards::map_jobs;

/// A step from fewer states than this is too small to share among threads, or to watch the memory
/// for.
const FEWEST_STATES_TO_SHARE: usize = 1 << 14;

/// Such a small step has chunks of `1 << 20` groups, so that one chunk holds them all.
const SMALL_STEP_CHUNK_BITS: u32 = 20;

/// A larger step has at least this many chunks if it can, so that the threads finish together.
const FEWEST_CHUNKS: usize = 32;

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
    patterns: Arc<Vec<Pattern>>,
    /// The groups, `1 << chunk_bits` to a chunk.
    chunks: Arc<Vec<Chunk>>,
    chunk_bits: u32,
    /// The most limbs in a weight.
    pub limbs: usize,
    pub states: usize,
}

/// Consecutive groups, which one thread makes at a time.
#[derive(Clone, Default)]
struct Chunk {
    /// For each group, and one more for the end: how many states and how many words come before it.
    starts: Vec<[u32; 2]>,
    pairings: Vec<u64>,
    /// `limbs` for each state.
    weights: Vec<Limb>,
    limbs: usize,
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
        Self::of(vec![0], vec![chunk], 0)
    }

    fn of(patterns: Vec<Pattern>, chunks: Vec<Chunk>, chunk_bits: u32) -> Self {
        debug_assert_eq!(patterns.len(), chunks.iter().map(Chunk::group_count).sum::<usize>());
        let limbs = chunks.iter().map(|chunk| chunk.limbs).fold(1, usize::max);
        let states = chunks.iter().map(Chunk::state_count).sum();
        Self { patterns: patterns.into(), chunks: chunks.into(), chunk_bits, limbs, states }
    }

    pub fn patterns(&self) -> &[Pattern] {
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
        patterns: Vec<Pattern>,
        budget: &Budget,
        report: &(dyn Fn(f64) + Sync),
    ) -> Result<Self, Stop> {
        let is_large = self.states >= FEWEST_STATES_TO_SHARE;
        let chunk_bits = if is_large {
            (patterns.len() / FEWEST_CHUNKS).clamp(1, MOST_GROUPS_PER_CHUNK).ilog2()
        } else {
            SMALL_STEP_CHUNK_BITS
        };
        let chunk_count = patterns.len().div_ceil(1 << chunk_bits);

        let scratch =
            || Scratch { tally: Tally::default(), chunk: Chunk::new(), meter: budget.meter() };
        let mut chunks = Vec::with_capacity(chunk_count);

        while chunks.len() < chunk_count {
            let first = chunks.len();
            let wave = (chunk_count - first).min(FEWEST_CHUNKS.max(chunk_count / WAVES));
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

    /// Frees the chunks from which the step leads only to patterns below this one, unless a clone of
    /// the layer still needs them.
    fn release_unneeded(&mut self, step: &Step, least_wanted: Pattern) {
        let Some(shift) = step.choices.iter().map(Choice::shift).max() else { return };
        let is_done = |&pattern: &Pattern| i128::from(pattern) + shift < least_wanted.into();
        let groups = self.patterns.partition_point(is_done);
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

impl Chunk {
    fn new() -> Self {
        Self { starts: vec![[0; 2]], pairings: Vec::new(), weights: Vec::new(), limbs: 1 }
    }

    fn clear(&mut self) {
        self.starts.truncate(1);
        self.pairings.clear();
        self.weights.clear();
        self.limbs = 1;
    }

    fn group_count(&self) -> usize {
        self.starts.len() - 1
    }

    fn state_count(&self) -> usize {
        self.starts[self.group_count()][0] as usize
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.pairings[..])
            + size_of_val(&self.weights[..])
            + size_of_val(&self.starts[..])
    }

    #[inline(always)]
    fn group(&self, index: usize, pattern: Pattern) -> Group<'_> {
        let [start, first_word] = self.starts[index].map(|count| count as usize);
        let [end, last_word] = self.starts[index + 1].map(|count| count as usize);
        Group {
            pattern,
            len: end - start,
            pairings: &self.pairings[first_word..last_word],
            weights: &self.weights[start * self.limbs..end * self.limbs],
            limbs: self.limbs,
        }
    }

    fn push(&mut self, group: Group) {
        if group.limbs > self.limbs {
            self.widen(group.limbs);
        }
        self.push_weights(group.weights, group.limbs);
        self.pairings.extend_from_slice(group.pairings);
        self.starts
            .push([self.state_count() + group.len, self.pairings.len()].map(|count| count as u32));
    }

    /// Gives every weight so far more limbs.
    fn widen(&mut self, limbs: usize) {
        let weights = std::mem::take(&mut self.weights);
        let old_limbs = std::mem::replace(&mut self.limbs, limbs);
        self.push_weights(&weights, old_limbs);
    }

    /// Pads weights of so many limbs to the chunk's own number.
    fn push_weights(&mut self, weights: &[Limb], limbs: usize) {
        if limbs == self.limbs {
            self.weights.extend_from_slice(weights);
            return;
        }
        for weight in weights.chunks_exact(limbs) {
            let padding = std::iter::repeat_n(0, self.limbs - limbs);
            self.weights.extend(weight.iter().copied().chain(padding));
        }
    }
}
