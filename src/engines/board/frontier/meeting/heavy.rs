//! Shares out the jobs that one thread would take too long over.
//!
//! A job tests every pair of its two groups. So the few with the most path ends can outweigh all
//! others of their wave, and they are put aside. At the end of the wave every member gets their
//! groups, which are small beside that work, and takes some slices of each.

use dashu_int::UBig;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::sum::Sum;
use crate::budget::Stop;
use crate::engines::board::frontier::group::Group;
use crate::engines::board::frontier::packed::{self, Unpacker};
use crate::engines::board::frontier::plan::Plan;
use crate::engines::shards::{Team, map_jobs};

/// A job with more pairs takes over a tenth of a second. The boards of the tests have none so large.
const MOST_PAIRS: u64 = if cfg!(test) { 1 << 10 } else { 1 << 29 };

/// A slice has so many states of the smaller group, which outweigh reading the larger once more.
const STATES_PER_SLICE: usize = if cfg!(test) { 20 } else { 2048 };

#[derive(Serialize, Deserialize)]
pub struct HeavyJob {
    /// Both, packed.
    #[serde(with = "serde_bytes")]
    groups: Vec<u8>,
    orbit_size: u32,
}

impl HeavyJob {
    /// `None` if the job is not heavy.
    #[inline]
    pub fn of(groups: [Group; 2], orbit_size: u32) -> Option<Self> {
        (groups[0].len as u64 * groups[1].len as u64 > MOST_PAIRS).then(|| {
            let mut bytes = Vec::new();
            for group in groups {
                packed::pack(group, &mut bytes);
            }
            Self { groups: bytes, orbit_size }
        })
    }
}

/// This member's share of the cycles of all members' heavy jobs. It involves all.
pub fn count(plan: &Plan, own: Vec<HeavyJob>, team: &Team) -> Result<UBig, Stop> {
    let jobs = team.share(own)?.into_iter().flatten().collect_vec();
    let mut unpackers: Vec<[Unpacker; 2]> = jobs.iter().map(|_| Default::default()).collect();

    let mut slices = Vec::new();
    for (job, [first, second]) in jobs.iter().zip(&mut unpackers) {
        let [a, b] = packed::groups(&job.groups).collect_array().expect("two were packed");
        let groups = [first.unpack(a), second.unpack(b)];
        let smaller = usize::from(groups[1].len < groups[0].len);

        for start in (0..groups[smaller].len).step_by(STATES_PER_SLICE) {
            let states = start..groups[smaller].len.min(start + STATES_PER_SLICE);
            let mut slice = groups;
            slice[smaller] = groups[smaller].part(states);
            slices.push((slice, job.orbit_size));
        }
    }

    // The slices of different jobs differ in weight, so they are dealt in turn.
    let own_turns = team.part(team.rank(), team.threads());
    let is_own = |&(index, _): &(usize, _)| own_turns.contains(&(index % team.threads()));
    let own = slices.into_iter().enumerate().filter(is_own).collect_vec();

    let scratch = || Sum::new(plan, team.budget);
    let counts = map_jobs(team.budget, own.len(), own.len() > 1, scratch, |sum, index| {
        let (_, (groups, orbit_size)) = own[index];
        sum.add(groups, orbit_size)?;
        Ok(sum.take())
    })?;
    Ok(counts.into_iter().sum())
}
