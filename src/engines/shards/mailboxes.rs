//! The messages between shards.
//!
//! A box for every two shards would make each round cost the square of their number. So a sender has
//! one for each shard of its own member, and just one for each other member. In those, a message has
//! a header: its shard and its length, in 32 bits each.

use std::ops::Range;
use std::sync::Arc;

use crate::common::hash::spread;

/// The messages that one shard receives in a round.
#[derive(Clone, Copy)]
pub struct Inbox<'a> {
    posted: &'a [Outbox],
    /// Among the shards of its member.
    index: usize,
}

/// The messages that one shard posts in a round.
pub struct Outbox {
    sender: usize,
    /// The shards of the team.
    count: usize,
    /// The first of this member's.
    first: usize,
    /// Where each member's end.
    ends: Arc<[usize]>,
    for_shards: Vec<Vec<u8>>,
    for_members: Vec<Vec<u8>>,
}

impl<'a> Inbox<'a> {
    pub(super) fn new(posted: &'a [Outbox], index: usize) -> Self {
        Self { posted, index }
    }

    /// All the messages, end to end in some slices. Their order is left open.
    #[inline(always)]
    pub fn batches(self) -> impl Iterator<Item = &'a [u8]> {
        let batches = self.posted.iter().map(move |outbox| &outbox.for_shards[self.index][..]);
        batches.filter(|batch| !batch.is_empty())
    }
}

impl Outbox {
    /// For one of this member's `own` shards.
    pub(super) fn new(sender: usize, own: Range<usize>, ends: Arc<[usize]>) -> Self {
        Self {
            sender,
            count: ends[ends.len() - 1],
            first: own.start,
            for_shards: vec![Vec::new(); own.len()],
            for_members: vec![Vec::new(); ends.len()],
            ends,
        }
    }

    /// Sends bytes to the owner of the key, which must be able to tell where they end.
    #[inline(always)]
    pub fn post(&mut self, key: u64, message: &[u8]) {
        let shard = self.owner(key);
        match self.for_shards.get_mut(shard.wrapping_sub(self.first)) {
            Some(messages) => messages.extend_from_slice(message),
            None => self.post_to_member(shard, message),
        }
    }

    /// Whether the key belongs to the shard that has this outbox.
    #[inline(always)]
    pub fn is_own(&self, key: u64) -> bool {
        self.owner(key) == self.sender
    }

    /// Its part of `0..count`, for work that any shard could do.
    pub fn own_share(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        (self.sender..count).step_by(self.count)
    }

    pub(super) fn clear(&mut self) {
        for messages in self.for_shards.iter_mut().chain(&mut self.for_members) {
            messages.clear();
        }
    }

    pub(super) fn for_member(&self, member: usize) -> &[u8] {
        &self.for_members[member]
    }

    /// An outbox like this one, with the messages that another member had for this member.
    pub(super) fn sorting(&self, mut bytes: &[u8]) -> Self {
        let own = self.first..self.first + self.for_shards.len();
        let mut sorted = Self::new(self.sender, own, self.ends.clone());
        while let Some((&header, rest)) = bytes.split_first_chunk() {
            let header = u64::from_le_bytes(header);
            let (message, rest) = rest.split_at((header >> 32) as usize);
            sorted.for_shards[header as u32 as usize - self.first].extend_from_slice(message);
            bytes = rest;
        }
        sorted
    }

    fn post_to_member(&mut self, shard: usize, message: &[u8]) {
        let messages = &mut self.for_members[self.ends.partition_point(|&end| end <= shard)];
        messages.extend((shard as u64 | (message.len() as u64) << 32).to_le_bytes());
        messages.extend_from_slice(message);
    }

    /// The high half of the hash, as a fraction, times the number of shards.
    #[inline(always)]
    fn owner(&self, key: u64) -> usize {
        (((spread(key) >> 32) * self.count as u64) >> 32) as usize
    }
}
