//! Moves a layer's groups: to their new owners, or to a checkpoint and back.
//!
//! They go by *slices*, which are ranges of patterns that all members agree on. So whoever gets
//! groups from several others can put them in order slice by slice, and what has been sent can be
//! freed as the new layer grows.

use std::ops::Range;

use itertools::Itertools;

use super::chunk::Chunk;
use super::{Layer, WAVES};
use crate::budget::{Budget, Meter, Stop};
use crate::engines::board::frontier::division::{Divisible, Division, Hands};
use crate::engines::board::frontier::group::Group;
use crate::engines::board::frontier::packed;
use crate::engines::board::frontier::pattern::Pattern;
use crate::engines::board::frontier::sample::{END, Sample};
use crate::engines::shards::{Team, map_jobs};
use crate::host::Parcel;

/// A group is as much work as so many more states.
const STATES_PER_GROUP: usize = 5;

/// A member's part of a slice has about so many states, which fit into the processor's cache.
const STATES_PER_SLICE: u64 = 1 << 14;

/// A wave has at least so many slices, and two for each thread.
const FEWEST_SLICES_PER_WAVE: usize = 8;

/// The chunks of an assembled layer have `1 << 8` groups.
const CHUNK_BITS: u32 = 8;

/// A layer that is being put together from packed groups.
#[derive(Default)]
pub struct Assembly {
    patterns: Vec<Pattern>,
    chunks: Vec<Chunk>,
    /// The last groups, which are too few for a chunk.
    rest: Vec<u8>,
}

impl Divisible for Layer {
    fn sample(&self, team: &Team) -> Result<Sample, Stop> {
        let lengths = self.chunks.iter().flat_map(Chunk::group_lengths);
        let weights = lengths.map(|states| (states + STATES_PER_GROUP) as u64);
        let total = self.states + STATES_PER_GROUP * self.patterns.len();
        Sample::of(self.patterns.iter().copied().zip(weights), total as u64, team)
    }

    fn deal(mut self, division: &Division, sample: &Sample, team: &Team) -> Result<Self, Stop> {
        let slices = slices(sample, team);
        let fewest = FEWEST_SLICES_PER_WAVE.max(2 * team.threads() / team.size());
        let mut assembly = Assembly::default();

        for wave in slices.chunks(slices.len().div_ceil(WAVES).max(fewest)) {
            let pack = |(): &mut (), slice: usize| {
                Ok(self.hands(&wave[slice], division, team).into_parcels(slice as u32))
            };
            let parcels = map_jobs(team.budget, wave.len(), wave.len() > 1, || (), pack)?;
            let end = wave[wave.len() - 1].end;
            self.release_first(self.patterns.partition_point(|&pattern| pattern < end));

            let received = team.exchange(parcels.into_iter().flatten().collect())?;
            assembly.append(received, team.budget)?;
        }
        Ok(assembly.finish())
    }
}

impl Layer {
    /// Hands `keep` this member's part of each slice, with the slice's number. It involves all.
    pub fn save(
        &self,
        team: &Team,
        mut keep: impl FnMut(u32, &[u8]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut bytes = Vec::new();
        for (number, slice) in (0..).zip(slices(&self.sample(team)?, team)) {
            bytes.clear();
            for group in self.groups_within(&slice) {
                packed::pack(group, &mut bytes);
            }
            keep(number, &bytes)?;
        }
        Ok(())
    }

    /// A slice's groups, packed for their owners.
    fn hands(&self, slice: &Range<Pattern>, division: &Division, team: &Team) -> Hands {
        let owners =
            self.groups_within(slice).map(|group| division.owner(group.pattern)).collect_vec();

        let mut sizes = vec![0; team.size()];
        for (group, &owner) in self.groups_within(slice).zip(&owners) {
            sizes[owner] += packed::size(group);
        }
        let mut hands = Hands::with_capacities(&sizes);
        for (group, &owner) in self.groups_within(slice).zip(&owners) {
            packed::pack(group, hands.of(owner));
        }
        hands
    }

    fn groups_within(&self, slice: &Range<Pattern>) -> impl Iterator<Item = Group<'_>> {
        let index = |bound: Pattern| self.patterns.partition_point(|&pattern| pattern < bound);
        (index(slice.start)..index(slice.end)).map(|index| self.group(index, self.patterns[index]))
    }
}

fn slices(sample: &Sample, team: &Team) -> Vec<Range<Pattern>> {
    sample.split(0..END, STATES_PER_SLICE * team.size() as u64)
}

impl Assembly {
    /// Adds whole slices that come after all earlier ones. A parcel's label is its slice's number.
    pub fn append(&mut self, mut parcels: Vec<Parcel>, budget: &Budget) -> Result<(), Stop> {
        parcels.sort_by_key(|parcel| parcel.label);
        let slices = parcels.chunk_by(|a, b| a.label == b.label).collect_vec();
        let is_large = slices.len() > 1;
        let in_order = |(): &mut (), slice: usize| {
            let groups = slices[slice].iter().flat_map(|parcel| packed::groups(&parcel.bytes));
            // This sort merges the runs that it finds.
            Ok(groups.sorted_by_key(|group| group.pattern))
        };
        let sorted = map_jobs(budget, slices.len(), is_large, || (), in_order)?;

        let rest = std::mem::take(&mut self.rest);
        let groups = packed::groups(&rest).chain(sorted.into_iter().flatten()).collect_vec();
        let (full, left) = groups.as_chunks::<{ 1 << CHUNK_BITS }>();
        let unpack = |meter: &mut Meter, index: usize| {
            meter.poll()?;
            Ok(Chunk::unpacking(&full[index]))
        };
        self.chunks.extend(map_jobs(budget, full.len(), is_large, || budget.meter(), unpack)?);

        self.patterns.extend(full.as_flattened().iter().map(|group| group.pattern));
        self.rest = left.iter().map(|group| group.bytes).collect_vec().concat();
        Ok(())
    }

    pub fn finish(mut self) -> Layer {
        let last = packed::groups(&self.rest).collect_vec();
        self.patterns.extend(last.iter().map(|group| group.pattern));
        self.chunks.push(Chunk::unpacking(&last));
        Layer::of(self.patterns.into(), self.chunks, CHUNK_BITS)
    }
}
