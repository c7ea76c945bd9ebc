//! The blocks that one shard owns.
//!
//! A block is *absent* until the wave first reaches it, and then gets a *slot* of memory. It is
//! *active* while it may grow: if it grew in the last layer, or a message has come for it. When all
//! its positions are reached it is *full*. Then only its key is kept, and its slot is used again.

use rustc_hash::FxHashMap;

use super::block::{Block, Borders};
use super::large_moves::{MESSAGE_BYTES, Message};
use super::small_moves::Growth;
use crate::budget::{Meter, Stop};
use crate::engines::shards::Inbox;

type Slot = u32;

/// Stands in place of a full block's slot. It lies past the end of `headers`, as `receive` needs.
const FULL: Slot = Slot::MAX;

/// Blocks are allocated so many at a time, since one growing array would have to be copied.
const BLOCKS_PER_PAGE: usize = 64;

/// So many messages are looked up together, which lets their cache misses overlap.
const BATCH: usize = 256;

#[derive(Default)]
pub struct BlockTable {
    /// For each key that is not absent.
    slots: FxHashMap<u64, Slot>,
    /// One for each slot.
    headers: Vec<Header>,
    /// For each slot, the positions that are reached.
    pages: Vec<Vec<Block>>,
    /// Their blocks are empty, and their headers inactive.
    free_slots: Vec<Slot>,
}

/// All about a slot but its block. It fills one cache line, the only one that a message writes to.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Header {
    key: u64,
    /// The positions that messages have brought for the next layer.
    arrivals: Borders,
    is_active: bool,
}

/// That of a saved block.
pub fn key_of(entry: &[u8]) -> u64 {
    u64::from_le_bytes(*entry.first_chunk().expect("an entry starts with its key"))
}

impl BlockTable {
    /// The positions with this key that are reached, unless the block is absent.
    pub fn get(&self, key: u64) -> Option<&Block> {
        self.slots.get(&key).map(|&slot| match slot {
            FULL => &Block::FULL,
            _ => self.block(slot),
        })
    }

    /// Adds the block that a wave starts from.
    pub fn insert(&mut self, key: u64, block: Block) {
        self.add(Header { key, arrivals: Borders::default(), is_active: true }, block);
    }

    /// Hands `keep` an entry for each block. It is a row of little-endian words: the key, and unless
    /// the block is full, whether it is active, its arrivals and its positions.
    pub fn save(&self, keep: &mut dyn FnMut(&[u8]) -> Result<(), Stop>) -> Result<(), Stop> {
        let mut entry = Vec::new();
        for (&key, &slot) in &self.slots {
            entry.clear();
            entry.extend(key.to_le_bytes());
            if let Some(header) = self.headers.get(slot as usize) {
                for words in [&[header.is_active.into()], &header.arrivals[..], &self.block(slot).0]
                {
                    entry.extend(words.iter().flat_map(|word| word.to_le_bytes()));
                }
            }
            keep(&entry)?;
        }
        Ok(())
    }

    pub fn load(&mut self, entry: &[u8]) {
        let key = key_of(entry);
        let mut words = entry.as_chunks().0.iter().skip(1).copied().map(u64::from_le_bytes);
        let Some(is_active) = words.next().map(|word| word != 0) else {
            self.slots.insert(key, FULL);
            return;
        };

        let mut next = |_| words.next().expect("an entry is whole");
        let arrivals = std::array::from_fn(&mut next);
        self.add(Header { key, arrivals, is_active }, Block(std::array::from_fn(next)));
    }

    #[inline(always)]
    fn block(&self, slot: Slot) -> &Block {
        &self.pages[slot as usize / BLOCKS_PER_PAGE][slot as usize % BLOCKS_PER_PAGE]
    }

    fn add(&mut self, header: Header, block: Block) {
        let slot = self.allocate(header.key) as usize;
        self.pages[slot / BLOCKS_PER_PAGE][slot % BLOCKS_PER_PAGE] = block;
        self.headers[slot] = header;
    }

    /// Notes each message's positions at its block, and makes that active.
    pub fn receive(&mut self, inbox: Inbox, meter: &mut Meter) -> Result<(), Stop> {
        let mut slots = [0; BATCH];
        for batch in
            inbox.batches().flat_map(|bytes| bytes.as_chunks::<MESSAGE_BYTES>().0.chunks(BATCH))
        {
            meter.poll()?;
            let messages = || batch.iter().copied().map(Message::read);
            for (slot, message) in slots.iter_mut().zip(messages()) {
                *slot = self.find_or_allocate(message.key());
            }

            for (&slot, message) in slots.iter().zip(messages()) {
                // A full block has no header, and no use for the message.
                if let Some(header) = self.headers.get_mut(slot as usize) {
                    header.arrivals[message.pair()] |= message.border;
                    header.is_active = true;
                }
            }
        }
        Ok(())
    }

    /// Calls `grow(key, block, arrivals)` for each active block, and frees those that become full.
    #[inline(always)]
    pub fn grow_active_blocks(
        &mut self,
        mut grow: impl FnMut(u64, &mut Block, &Borders) -> Result<Growth, Stop>,
    ) -> Result<(), Stop> {
        let blocks = self.pages.iter_mut().flatten();
        for ((header, block), slot) in self.headers.iter_mut().zip(blocks).zip(0..) {
            if !header.is_active {
                continue;
            }
            let key = header.key;
            let arrivals = std::mem::take(&mut header.arrivals);
            let growth = grow(key, block, &arrivals)?;

            header.is_active = growth.count > 0 && !growth.is_full;
            if growth.is_full {
                *block = Block::EMPTY;
                let freed = self.slots.insert(key, FULL);
                debug_assert_eq!(freed, Some(slot), "a header names the key of its slot");
                self.free_slots.push(slot);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn find_or_allocate(&mut self, key: u64) -> Slot {
        self.slots.get(&key).copied().unwrap_or_else(|| self.allocate(key))
    }

    /// Gives an absent block a slot. Most messages need none, so this stays out of their loop.
    #[inline(never)]
    fn allocate(&mut self, key: u64) -> Slot {
        let slot = self.free_slots.pop().unwrap_or_else(|| self.add_slot());
        let header = &mut self.headers[slot as usize];
        debug_assert!(!header.is_active, "a free slot is inactive");
        header.key = key;

        let previous = self.slots.insert(key, slot);
        debug_assert!(previous.is_none(), "a block is allocated once");
        slot
    }

    fn add_slot(&mut self) -> Slot {
        let slot = self.headers.len();
        if slot.is_multiple_of(BLOCKS_PER_PAGE) {
            self.pages.push(vec![Block::EMPTY; BLOCKS_PER_PAGE]);
        }
        self.headers.push(Header::default());
        slot as Slot
    }
}
