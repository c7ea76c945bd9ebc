//! Divides patterns, and so groups, among the members of a team.
//!
//! A step changes the digits of only a few slots. So if a pattern's owner depends on other digits
//! alone, its *key*, then every group has the same owner as all that it is gathered from, and the
//! members make the step without a word to each other. One key serves for a *stretch* of steps.
//! Then a step changes one of its digits, and before that the groups are *dealt* anew.
//!
//! A longer stretch leaves the key fewer digits, and so fewer and heavier classes to share out. A
//! sample shows how long it can be.

use std::sync::Arc;

use super::pattern::Pattern;
use super::pattern_sets::{self, Patterns};
use super::sample::Sample;
use super::step::Step;
use crate::budget::Stop;
use crate::common::hash::spread;
use crate::engines::shards::{Team, map_jobs};
use crate::host::Parcel;

/// No class of a good key has more than this part of a member's share.
const CLASSES_PER_SHARE: u64 = 14;

/// Patterns are dealt so many at a time.
const PATTERNS_PER_JOB: usize = 1 << 16;

#[derive(Clone, PartialEq)]
pub struct Division {
    /// The bits of the key's digits.
    key: Pattern,
    /// For each member but the first, the least hash of a key that it owns.
    bounds: Arc<[u64]>,
}

/// This member's part of a whole.
#[derive(Clone)]
pub struct Divided<T> {
    pub part: T,
    /// `None` if the owners follow no rule, and always for a team of one.
    pub division: Option<Division>,
}

/// What a team can divide. Both methods involve all members.
pub trait Divisible: Sized {
    /// The patterns, weighted by the work that they make.
    fn sample(&self, team: &Team) -> Result<Sample, Stop>;

    fn deal(self, division: &Division, sample: &Sample, team: &Team) -> Result<Self, Stop>;
}

impl Division {
    /// By all digits. It is as even as can be, and lasts for no step.
    pub fn by_hash(team: &Team) -> Self {
        let start = |member: usize| (team.part(member, 1 << 16).start as u64) << (u64::BITS - 16);
        Self { key: Pattern::MAX, bounds: (1..team.size()).map(start).collect() }
    }

    /// One that lasts for the first `least` steps, and for as many more as leave it even.
    fn choose(sample: &Sample, steps: &[Step], least: usize, team: &Team) -> Self {
        let classes_by = |key: Pattern| sample.map(|pattern| spread(pattern & key));
        let heaviest_allowed = sample.total() / (CLASSES_PER_SHARE * team.size() as u64);

        let mut key = unchanged_by(&steps[..least]);
        let mut classes = classes_by(key);
        for step in &steps[least..] {
            let shorter_key = key & !step.changed();
            let fewer_classes = classes_by(shorter_key);
            if fewer_classes.heaviest() >= heaviest_allowed {
                break;
            }
            (key, classes) = (shorter_key, fewer_classes);
        }

        let share_before = |member: usize| {
            sample.total() * team.part(member, team.threads()).start as u64 / team.threads() as u64
        };
        Self { key, bounds: classes.bounds((1..team.size()).map(share_before)).into() }
    }

    #[inline]
    pub fn owner(&self, pattern: Pattern) -> usize {
        let hash = spread(pattern & self.key);
        self.bounds.partition_point(|&bound| bound <= hash)
    }
}

/// The bits of the digits that these steps leave alone.
pub fn unchanged_by(steps: &[Step]) -> Pattern {
    steps.iter().fold(Pattern::MAX, |digits, step| digits & !step.changed())
}

impl<T> Divided<T> {
    pub fn anyhow(part: T) -> Self {
        Self { part, division: None }
    }

    /// Something that is divided in the same way.
    pub fn with<U>(&self, part: U) -> Divided<U> {
        Divided { part, division: self.division.clone() }
    }
}

impl<T: Divisible> Divided<T> {
    /// The same whole, divided so that each member can make the first `least` of the steps that lie
    /// ahead by itself. It involves all.
    pub fn ready_for(self, ahead: &[Step], least: usize, team: &Team) -> Result<Self, Stop> {
        let lasts = |division: &Division| division.key & !unchanged_by(&ahead[..least]) == 0;
        if team.is_alone() || self.division.as_ref().is_some_and(lasts) {
            return Ok(self);
        }

        let sample = self.part.sample(team)?;
        let division = Division::choose(&sample, ahead, least, team);
        Ok(Self { part: self.part.deal(&division, &sample, team)?, division: Some(division) })
    }
}

impl Divided<Patterns> {
    /// This member's part under another division. It involves all.
    pub fn under(self, division: Option<&Division>, team: &Team) -> Result<Patterns, Stop> {
        match division {
            Some(other) if !team.is_alone() && self.division.as_ref() != division => {
                deal_patterns(&self.part, other, team)
            }
            _ => Ok(self.part),
        }
    }
}

impl Divisible for Patterns {
    fn sample(&self, team: &Team) -> Result<Sample, Stop> {
        Sample::of_plain(self.iter().copied(), team)
    }

    fn deal(self, division: &Division, _: &Sample, team: &Team) -> Result<Self, Stop> {
        deal_patterns(&self, division, team)
    }
}

fn deal_patterns(patterns: &[Pattern], division: &Division, team: &Team) -> Result<Patterns, Stop> {
    let blocks: Vec<&[Pattern]> = patterns.chunks(PATTERNS_PER_JOB).collect();
    let pack = |(): &mut (), block: usize| {
        let mut hands = Hands::new(team);
        for &pattern in blocks[block] {
            hands.of(division.owner(pattern)).extend(pattern.to_le_bytes());
        }
        Ok(hands.into_parcels(0))
    };
    let parcels = map_jobs(team.budget, blocks.len(), blocks.len() > 1, || (), pack)?;

    // What one member sends is in order.
    let mut sets = vec![Vec::new(); team.size()];
    for Parcel { peer, bytes, .. } in team.exchange(parcels.into_iter().flatten().collect())? {
        sets[peer].extend(unpack_patterns(&bytes));
    }
    Ok(pattern_sets::union_of_many(&sets, team.budget)?.into())
}

pub fn unpack_patterns(bytes: &[u8]) -> impl Iterator<Item = Pattern> {
    bytes.as_chunks().0.iter().copied().map(Pattern::from_le_bytes)
}

/// The bytes that are being dealt to each member.
pub struct Hands(Vec<Vec<u8>>);

impl Hands {
    pub fn new(team: &Team) -> Self {
        Self(vec![Vec::new(); team.size()])
    }

    pub fn with_capacities(bytes: &[usize]) -> Self {
        Self(bytes.iter().copied().map(Vec::with_capacity).collect())
    }

    #[inline]
    pub fn of(&mut self, member: usize) -> &mut Vec<u8> {
        &mut self.0[member]
    }

    pub fn into_parcels(self, label: u32) -> Vec<Parcel> {
        let hands = self.0.into_iter().enumerate().filter(|(_, bytes)| !bytes.is_empty());
        hands.map(|(peer, bytes)| Parcel { peer, label, bytes }).collect()
    }
}
