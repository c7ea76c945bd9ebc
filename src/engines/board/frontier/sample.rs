//! A weighted sample of what all members of a team hold, from which each draws the same lines.

use std::ops::Range;

use itertools::Itertools;

use crate::budget::Stop;
use crate::engines::shards::Team;

/// The values that a sample has in all. That places a line to within a few percent.
const SIZE: u64 = 4096;

/// A member of a large team still gives so many, or its own part would be known too roughly.
const FEWEST_PER_MEMBER: u64 = 512;

/// Above every pattern, since no digit is 3.
pub const END: u64 = u64::MAX;

/// Different values in increasing order, each with the weight that it stands for.
pub struct Sample(Vec<(u64, u64)>);

impl Sample {
    /// Of each member's values with their weights, which add up to `total`. It involves all.
    pub fn of(
        weighted: impl Iterator<Item = (u64, u64)>,
        total: u64,
        team: &Team,
    ) -> Result<Self, Stop> {
        let stride = total.div_ceil(FEWEST_PER_MEMBER.max(SIZE / team.size() as u64)).max(1);
        let mut own = Vec::new();
        let mut passed = 0;
        for (value, weight) in weighted {
            passed += weight;
            if passed >= stride {
                own.push((value, passed - passed % stride));
                passed %= stride;
            }
        }
        Ok(Self::merging(team.share(own)?.concat()))
    }

    /// Of values that weigh 1 each. It involves all.
    pub fn of_plain(values: impl ExactSizeIterator<Item = u64>, team: &Team) -> Result<Self, Stop> {
        let total = values.len() as u64;
        Self::of(values.map(|value| (value, 1)), total, team)
    }

    fn merging(mut weighted: Vec<(u64, u64)>) -> Self {
        weighted.sort_unstable();
        let add = |a: (u64, u64), b: (u64, u64)| {
            if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
        };
        Self(weighted.into_iter().coalesce(add).collect())
    }

    pub fn map(&self, image: impl Fn(u64) -> u64) -> Self {
        Self::merging(self.0.iter().map(|&(value, weight)| (image(value), weight)).collect())
    }

    pub fn total(&self) -> u64 {
        self.weight_below(END)
    }

    pub fn weight_below(&self, bound: u64) -> u64 {
        self.0.iter().take_while(|&&(value, _)| value < bound).map(|&(_, weight)| weight).sum()
    }

    pub fn heaviest(&self) -> u64 {
        self.0.iter().map(|&(_, weight)| weight).fold(0, u64::max)
    }

    /// Divides a range into parts, all of which but the last have at least this weight.
    pub fn split(&self, range: Range<u64>, least_weight: u64) -> Vec<Range<u64>> {
        let mut parts = Vec::new();
        let mut start = range.start;
        let mut gathered = 0;
        for &(value, weight) in self.0.iter().filter(|(value, _)| range.contains(value)) {
            if gathered >= least_weight.max(1) {
                parts.push(start..value);
                (start, gathered) = (value, 0);
            }
            gathered += weight;
        }
        parts.push(start..range.end);
        parts
    }

    /// For each of some increasing weights, the bound that has most nearly so much below it.
    pub fn bounds(&self, weights: impl Iterator<Item = u64>) -> Vec<u64> {
        let mut rest = self.0.iter().peekable();
        let mut below = 0;
        let bound = |wanted: u64| {
            while let Some((_, weight)) = rest.next_if(|(_, weight)| below + weight / 2 < wanted) {
                below += weight;
            }
            rest.peek().map_or(END, |&&(value, _)| value)
        };
        weights.map(bound).collect()
    }
}
