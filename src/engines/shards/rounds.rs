//! Shards: the parts of a table that is divided by key, and works in rounds.
//!
//! Each key has one *owner* among the shards, which its hash picks. In a *round*, each shard takes
//! a turn: it reads the messages of the round before, changes its own state, and posts messages to
//! the owners of other keys. This is the bulk-synchronous style of parallel work.
//!
//! Shards share no state, and messages are plain bytes. Each member of a team holds a range of the
//! shards, and runs their turns as jobs on its threads.

use std::ops::Range;
use std::sync::Mutex;

use super::jobs::map_jobs;
use super::team::Team;
use crate::budget::{Meter, Stop, lock};
use crate::common::hash::spread;
use crate::host::Parcel;

/// A team has at least so many shards for each thread, so that the threads finish together.
const SHARDS_PER_THREAD: usize = 8;

/// This member's shards, each of which has a state `S`.
pub struct Shards<'a, S> {
    team: &'a Team<'a>,
    /// Those of the whole team.
    count: usize,
    /// The numbers of this member's. The lists below have an entry for each.
    own: Range<usize>,
    states: Vec<Mutex<S>>,
    /// What each posts in this round. Empty between rounds.
    outgoing: Vec<Mutex<Outbox>>,
    /// What each posted in the last round.
    posted: Vec<Outbox>,
    /// What other members posted to each in the last round.
    arrived: Vec<Vec<Vec<u8>>>,
}

/// All that one shard works with in a round.
pub struct Turn<'a, S> {
    pub state: &'a mut S,
    pub inbox: Inbox<'a>,
    pub outbox: &'a mut Outbox,
}

/// The messages that one shard receives in a round.
#[derive(Clone, Copy)]
pub struct Inbox<'a> {
    posted: &'a [Outbox],
    arrived: &'a [Vec<u8>],
    receiver: usize,
}

/// The messages that one shard posts in a round, for each receiver.
pub struct Outbox {
    sender: usize,
    messages: Vec<Vec<u8>>,
}

impl<'a, S: Default + Send> Shards<'a, S> {
    /// There are at least so many as are `wanted`.
    pub fn new(team: &'a Team<'a>, wanted: usize) -> Self {
        let count =
            if team.is_alone() { wanted } else { wanted.max(SHARDS_PER_THREAD * team.threads()) };
        let own = team.part(team.rank(), count);
        let empty_outbox = |sender: usize| Outbox { sender, messages: vec![Vec::new(); count] };
        Self {
            team,
            count,
            states: own.clone().map(|_| Mutex::default()).collect(),
            outgoing: own.clone().map(empty_outbox).map(Mutex::new).collect(),
            posted: own.clone().map(empty_outbox).collect(),
            arrived: vec![Vec::new(); own.len()],
            own,
        }
    }

    /// Shows `visit` each of this member's states, between rounds.
    pub fn for_each(&self, mut visit: impl FnMut(&S) -> Result<(), Stop>) -> Result<(), Stop> {
        self.states.iter().try_for_each(|state| visit(&lock(state)))
    }

    /// Gives each shard its turn, and returns the results of this member's. The turns share the
    /// threads if the round `is_large` enough to pay for them. It involves all members, and after
    /// an error the shards are of no use.
    pub fn round<T: Send>(
        &mut self,
        is_large: bool,
        work: impl Fn(Turn<S>, &mut Meter) -> Result<T, Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        let take_turn = |meter: &mut Meter, index: usize| {
            let shard = self.own.start + index;
            let state = &mut *lock(&self.states[index]);
            let inbox =
                Inbox { posted: &self.posted, arrived: &self.arrived[index], receiver: shard };
            let outbox = &mut *lock(&self.outgoing[index]);
            work(Turn { state, inbox, outbox }, meter)
        };
        let budget = self.team.budget;
        let results = map_jobs(budget, self.own.len(), is_large, || budget.meter(), take_turn)?;

        self.deliver();
        if !self.team.is_alone() {
            self.deliver_to_others(is_large)?;
        }
        Ok(results)
    }

    /// Makes the outgoing messages the posted ones. Those that were read leave their memory for the
    /// next round's.
    fn deliver(&mut self) {
        for (posted, outgoing) in self.posted.iter_mut().zip(&self.outgoing) {
            for messages in &mut posted.messages {
                messages.clear();
            }
            std::mem::swap(posted, &mut lock(outgoing));
        }
    }

    /// Sends one parcel to each shard of another member that has messages.
    fn deliver_to_others(&mut self, is_large: bool) -> Result<(), Stop> {
        let team = self.team;
        let pack = |(): &mut (), peer: usize| {
            let shards = team.part(peer, self.count).filter(|shard| !self.own.contains(shard));
            let parcel = |shard: usize| {
                let inbox = Inbox { posted: &self.posted, arrived: &[], receiver: shard };
                let bytes = Vec::from_iter(inbox.batches()).concat();
                (!bytes.is_empty()).then_some(Parcel { peer, label: shard as u32, bytes })
            };
            Ok(Vec::from_iter(shards.filter_map(parcel)))
        };
        self.arrived.fill_with(Vec::new);
        let parcels = map_jobs(team.budget, team.size(), is_large, || (), pack)?;

        for parcel in team.exchange(parcels.into_iter().flatten().collect())? {
            self.arrived[parcel.label as usize - self.own.start].push(parcel.bytes);
        }
        Ok(())
    }
}

impl<'a> Inbox<'a> {
    /// All the messages, end to end in some slices. Their order is left open.
    #[inline(always)]
    pub fn batches(self) -> impl Iterator<Item = &'a [u8]> {
        let posted = self.posted.iter().map(move |outbox| &outbox.messages[self.receiver]);
        posted.chain(self.arrived).map(Vec::as_slice).filter(|batch| !batch.is_empty())
    }
}

impl Outbox {
    /// Sends bytes to the owner of the key, which must be able to tell where they end.
    #[inline(always)]
    pub fn post(&mut self, key: u64, message: &[u8]) {
        let receiver = owner(key, self.messages.len());
        self.messages[receiver].extend_from_slice(message);
    }

    /// Whether the key belongs to the shard that has this outbox.
    #[inline(always)]
    pub fn is_own(&self, key: u64) -> bool {
        owner(key, self.messages.len()) == self.sender
    }

    /// Its part of `0..count`, for work that any shard could do.
    pub fn own_share(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        (self.sender..count).step_by(self.messages.len())
    }
}

/// The high half of the hash, as a fraction, times the number of shards.
#[inline(always)]
fn owner(key: u64, shards: usize) -> usize {
    (((spread(key) >> 32) * shards as u64) >> 32) as usize
}
