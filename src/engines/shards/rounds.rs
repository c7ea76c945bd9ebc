//! Shards: the parts of a table that is divided by key, and works in rounds.
//!
//! Each key has one *owner* among the shards, which its hash picks. In a *round*, each shard takes
//! a turn: it reads the messages of the round before, changes its own state, and posts messages to
//! the owners of other keys. This is the bulk-synchronous style of parallel work.
//!
//! Shards share no state, and messages are plain bytes. Each member of a team holds a range of the
//! shards, and runs their turns as jobs on its threads.

use std::sync::{Arc, Mutex, PoisonError};

use super::jobs::map_jobs;
use super::mailboxes::{Inbox, Outbox};
use super::team::Team;
use crate::budget::{Meter, Stop, lock};
use crate::host::Parcel;

/// A team has at least so many shards for each thread, so that the threads finish together.
const SHARDS_PER_THREAD: usize = 4;

/// Each turn looks for messages from every shard of its member. With more shards than this, that
/// alone makes a round large.
const MOST_SHARDS_FOR_ONE_THREAD: usize = 64;

/// This member's shards, each of which has a state `S`.
pub struct Shards<'a, S> {
    team: &'a Team<'a>,
    states: Vec<Mutex<S>>,
    /// What each posts in this round.
    outgoing: Vec<Mutex<Outbox>>,
    /// What each posted in the last round, and then what each member sent.
    posted: Vec<Outbox>,
}

/// All that one shard works with in a round.
pub struct Turn<'a, S> {
    pub state: &'a mut S,
    pub inbox: Inbox<'a>,
    pub outbox: &'a mut Outbox,
}

impl<'a, S: Default + Send> Shards<'a, S> {
    /// The team has at least so many as are `wanted`.
    pub fn new(team: &'a Team<'a>, wanted: usize) -> Self {
        let count =
            if team.is_alone() { wanted } else { wanted.max(SHARDS_PER_THREAD * team.threads()) };
        let ends: Arc<[usize]> =
            (0..team.size()).map(|member| team.part(member, count).end).collect();
        let own = team.part(team.rank(), count);
        let outboxes = || own.clone().map(|shard| Outbox::new(shard, own.clone(), ends.clone()));
        Self {
            team,
            states: own.clone().map(|_| Mutex::default()).collect(),
            outgoing: outboxes().map(Mutex::new).collect(),
            posted: outboxes().collect(),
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
        let is_large = is_large || self.states.len() > MOST_SHARDS_FOR_ONE_THREAD;
        let take_turn = |meter: &mut Meter, index: usize| {
            let state = &mut *lock(&self.states[index]);
            let outbox = &mut *lock(&self.outgoing[index]);
            // The messages of two rounds ago leave their memory for this one's.
            outbox.clear();
            work(Turn { state, inbox: Inbox::new(&self.posted, index), outbox }, meter)
        };
        let budget = self.team.budget;
        let results = map_jobs(budget, self.states.len(), is_large, || budget.meter(), take_turn)?;

        for (posted, outgoing) in self.posted.iter_mut().zip(&mut self.outgoing) {
            std::mem::swap(posted, outgoing.get_mut().unwrap_or_else(PoisonError::into_inner));
        }
        if !self.team.is_alone() {
            self.exchange(is_large)?;
        }
        Ok(results)
    }

    /// Each member gets one parcel, and sorts it for its own shards.
    fn exchange(&mut self, is_large: bool) -> Result<(), Stop> {
        let team = self.team;
        self.posted.truncate(self.states.len());
        let pack = |(): &mut (), peer: usize| {
            let parts = Vec::from_iter(self.posted.iter().map(|outbox| outbox.for_member(peer)));
            Ok(Parcel { peer, label: 0, bytes: parts.concat() })
        };
        let mut parcels = map_jobs(team.budget, team.size(), is_large, || (), pack)?;
        parcels.retain(|parcel| !parcel.bytes.is_empty());

        let parcels = team.exchange(parcels)?;
        let sort = |(): &mut (), index: usize| Ok(self.posted[0].sorting(&parcels[index].bytes));
        let sorted = map_jobs(team.budget, parcels.len(), is_large, || (), sort)?;
        self.posted.extend(sorted);
        Ok(())
    }
}
