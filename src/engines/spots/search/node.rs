//! All that is known of one land. Its couples, one for each heap, share the node.
//!
//! Each field stands alone, and a thread that reads a stale one only does needless work. So no
//! access needs more than relaxed ordering.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex};

use smallvec::SmallVec;

use super::expansion::Expansion;
use super::numbers::Prospect;
use crate::engines::spots::nimber::{Heap, MAX_NIMBER};
use crate::engines::spots::records::Note;

/// In the place of a nimber or a hint.
const UNKNOWN: u8 = u8::MAX;

/// A node keeps the prospects of so many heaps. Heap h has place h modulo this.
const PLACES: Heap = 8;

pub type Key = SmallVec<[u8; 32]>;

pub struct Node {
    pub key: Key,

    // What has been proved.
    nimber: AtomicU8,
    /// Bit h: the nimber is not h, so the land plus a heap of h is won.
    excluded: AtomicU64,

    // What only steers the search.
    /// What the nimber is expected to be.
    hint: AtomicU8,
    /// Packed, for the heaps that were last searched.
    prospects: [AtomicU64; PLACES as usize],
    /// The expansions that have been made below it.
    work: AtomicU32,
    /// How many threads are below this node.
    pub visitors: AtomicU8,
    pub expansion: Mutex<Option<Arc<Expansion>>>,
}

/// A land plus a nim heap.
#[derive(Clone, Copy)]
pub struct Couple<'a> {
    pub node: &'a Node,
    pub heap: Heap,
}

/// For the player who is to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
}

impl Outcome {
    /// The outcome of a game with this nimber, plus a heap.
    #[inline]
    pub fn of(nimber: Heap, heap: Heap) -> Self {
        if nimber == heap { Self::Lost } else { Self::Won }
    }
}

impl Couple<'_> {
    #[inline]
    pub fn is_settled(self) -> bool {
        self.node.outcome(self.heap).is_some()
    }
}

impl Node {
    pub fn new(key: &[u8]) -> Self {
        Self {
            key: SmallVec::from_slice(key),
            nimber: UNKNOWN.into(),
            excluded: 0.into(),
            hint: UNKNOWN.into(),
            prospects: Default::default(),
            work: 0.into(),
            visitors: 0.into(),
            expansion: Mutex::default(),
        }
    }

    /// The outcome of the land plus the heap, if it is known.
    #[inline]
    pub fn outcome(&self, heap: Heap) -> Option<Outcome> {
        let by_nimber = self.nimber().map(|nimber| Outcome::of(nimber, heap));
        let is_excluded = self.excluded.load(Relaxed) >> heap & 1 == 1;
        by_nimber.or(is_excluded.then_some(Outcome::Won))
    }

    #[inline]
    pub fn nimber(&self) -> Option<Heap> {
        Some(self.nimber.load(Relaxed)).filter(|&nimber| nimber != UNKNOWN)
    }

    pub fn set_nimber(&self, nimber: Heap) {
        debug_assert!(nimber <= MAX_NIMBER);
        self.nimber.store(nimber, Relaxed);
    }

    /// Bit h of `heaps` says that the nimber is not h.
    pub fn exclude(&self, heaps: u64) {
        self.excluded.fetch_or(heaps, Relaxed);
    }

    #[inline]
    pub fn excluded(&self) -> u64 {
        self.excluded.load(Relaxed)
    }

    /// The wanted heap if the nimber may still be that, and else the least that it may be.
    #[inline]
    pub fn open_heap_near(&self, wanted: Heap) -> Heap {
        let excluded = self.excluded();
        if excluded >> wanted & 1 == 0 { wanted } else { excluded.trailing_ones() as Heap }
    }

    #[inline]
    pub fn hint(&self) -> Option<Heap> {
        Some(self.hint.load(Relaxed)).filter(|&hint| hint != UNKNOWN)
    }

    pub fn set_hint(&self, hint: Heap) {
        self.hint.store(hint, Relaxed);
    }

    /// `None` if the couple has not been searched, or another heap has taken its place.
    #[inline]
    pub fn prospect(&self, heap: Heap) -> Option<Prospect> {
        let (own_heap, prospect) = Prospect::unpack(self.word(heap).load(Relaxed))?;
        (own_heap == heap).then_some(prospect)
    }

    pub fn set_prospect(&self, heap: Heap, prospect: Prospect) {
        self.word(heap).store(prospect.pack(heap), Relaxed);
    }

    #[inline]
    fn word(&self, heap: Heap) -> &AtomicU64 {
        &self.prospects[usize::from(heap % PLACES)]
    }

    pub fn work(&self) -> u32 {
        self.work.load(Relaxed)
    }

    /// Gives the work before.
    #[inline]
    pub fn add_work(&self, expansions: u32) -> u32 {
        self.work.fetch_add(expansions, Relaxed)
    }

    /// How the couple with this heap stands, for a store.
    pub fn note(&self, heap: Heap) -> Note<'_> {
        Note { key: &self.key, excluded: self.excluded(), prospect: self.word(heap).load(Relaxed) }
    }

    /// Some heaps whose [notes](Self::note) together tell all that is known, apart from the hint.
    pub fn telling_heaps(&self) -> impl Iterator<Item = Heap> {
        let is_searched =
            |heap: Heap| self.nimber().is_none() && self.word(heap).load(Relaxed) != 0;
        (0..PLACES).filter(move |&heap| heap == 0 || is_searched(heap))
    }

    pub fn restore(&self, note: &Note) {
        self.exclude(note.excluded);
        if let Some((heap, prospect)) = Prospect::unpack(note.prospect) {
            self.set_prospect(heap, Prospect { numbers: prospect.numbers.capped(), ..prospect });
        }
    }
}
