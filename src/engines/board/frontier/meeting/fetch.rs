//! Brings a member the groups of its jobs, which other members may own the sources of.
//!
//! It sends each pattern to its owner, which makes the group and sends that back. The jobs come in
//! batches. A parcel has patterns or groups for one side of one batch, in the order of the jobs.

use super::Job;
use super::lazy::{LazyLayer, Sources};
use crate::budget::Stop;
use crate::engines::board::frontier::division::{Division, Hands, unpack_patterns};
use crate::engines::board::frontier::packed::{self, Packed};
use crate::engines::board::frontier::tally::Tally;
use crate::engines::shards::{Team, map_jobs};
use crate::host::Parcel;

/// The groups for some batches of jobs.
pub struct Fetched<'a> {
    divisions: [&'a Division; 2],
    /// By their labels, and then by their senders.
    parcels: Vec<Parcel>,
}

fn label(batch: usize, side: usize) -> u32 {
    (2 * batch + side) as u32
}

impl<'a> Fetched<'a> {
    /// It involves all members.
    pub fn new(
        batches: &[&[Job]],
        sides: &[LazyLayer; 2],
        divisions: [&'a Division; 2],
        team: &Team,
    ) -> Result<Self, Stop> {
        let mut requests = Vec::new();
        for (index, batch) in batches.iter().enumerate() {
            for (side, division) in divisions.into_iter().enumerate() {
                let mut hands = Hands::new(team);
                for pattern in batch.iter().map(|job| job.patterns[side]) {
                    hands.of(division.owner(pattern)).extend(pattern.to_le_bytes());
                }
                requests.extend(hands.into_parcels(label(index, side)));
            }
        }
        let requests = team.exchange(requests)?;

        let budget = team.budget;
        let scratch = || (Tally::default(), Sources::default(), budget.meter());
        let replies = map_jobs(budget, requests.len(), true, scratch, |scratch, index| {
            let (tally, ways, meter) = scratch;
            let request = &requests[index];
            let side = &sides[request.label as usize % 2];

            let mut bytes = Vec::new();
            for pattern in unpack_patterns(&request.bytes) {
                meter.poll()?;
                packed::pack(side.group(pattern, ways, tally), &mut bytes);
            }
            Ok(Parcel { bytes, ..*request })
        })?;

        let mut parcels = team.exchange(replies)?;
        parcels.sort_by_key(|parcel| parcel.label);
        Ok(Self { divisions, parcels })
    }

    /// One side's group for each job of a batch, which has this index.
    pub fn groups(
        &self,
        index: usize,
        batch: &[Job],
        side: usize,
    ) -> impl Iterator<Item = Packed<'_>> {
        let start_of = |label: u32| self.parcels.partition_point(|parcel| parcel.label < label);
        let parcels = &self.parcels[start_of(label(index, side))..start_of(label(index, side) + 1)];
        let mut readers: Vec<_> =
            parcels.iter().map(|parcel| packed::groups(&parcel.bytes)).collect();

        batch.iter().map(move |job| {
            let owner = self.divisions[side].owner(job.patterns[side]);
            let reader = &mut readers[parcels.partition_point(|parcel| parcel.peer < owner)];
            reader.next().expect("each pattern that was sent has got its group")
        })
    }
}
