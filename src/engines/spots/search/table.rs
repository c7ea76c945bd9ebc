//! The transposition table: a node for each land that the search has entered.
//!
//! Threads look up lands far more often than they add one, and do so without a lock. That is why
//! it stands on [`Slots`] and not on hashbrown. Nodes stay in place during a round of the search.
//! The table grows and shrinks only between rounds, when one thread has it alone.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use super::expansion::{Expansion, LandRef};
use super::node::Node;
use crate::budget::lock;
use crate::common::hash::{Id, Probe, Slots, short_hash};

const FIRST_CAPACITY: usize = 1 << 10;

/// At least so many, which keeps probes short. Rounding up to a power of two may double them.
const SLOTS_PER_NODE: usize = 2;

pub struct Table {
    slots: Slots,
    /// By id. The first `count` are set, and the rest are the room for more.
    nodes: Vec<OnceLock<Node>>,
    /// A thread holds this lock while it adds a node.
    count: Mutex<usize>,
    /// The memory in all cached expansions.
    expansion_bytes: AtomicUsize,
}

impl Default for Table {
    fn default() -> Self {
        let mut table = Self {
            slots: Slots::default(),
            nodes: Vec::new(),
            count: 0.into(),
            expansion_bytes: 0.into(),
        };
        table.resize(FIRST_CAPACITY);
        table
    }
}

impl Table {
    /// The memory for each node that there is room for.
    pub const NODE_BYTES: usize = {
        /// An allowance for the keys that are too long to lie within their nodes.
        const SPILLED_KEY_BYTES: usize = 16;
        size_of::<OnceLock<Node>>() + 2 * SLOTS_PER_NODE * Slots::SLOT_BYTES + SPILLED_KEY_BYTES
    };

    pub fn len(&self) -> usize {
        *lock(&self.count)
    }

    pub fn is_full(&self) -> bool {
        self.len() == self.capacity()
    }

    pub fn capacity(&self) -> usize {
        self.nodes.len()
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().map_while(OnceLock::get)
    }

    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        self.nodes[id as usize].get().expect("an id is published after its node")
    }

    pub fn get(&self, key: &[u8]) -> Option<&Node> {
        self.find(short_hash(key), key).map(|id| self.node(id))
    }

    #[inline]
    pub fn find(&self, hash: u32, key: &[u8]) -> Option<Id> {
        self.probe(hash, key).found()
    }

    /// The node of a land of the expansion, if it has one yet. Once found, its id is remembered.
    #[inline]
    pub fn resolve(&self, expansion: &Expansion, land: &LandRef) -> Option<&Node> {
        let id = match land.id() {
            Some(id) => id,
            None => {
                let id = self.find(land.hash, expansion.key(land))?;
                land.set_id(id);
                id
            }
        };
        Some(self.node(id))
    }

    /// Finds or adds a land; `None` if the table is full.
    pub fn intern(&self, hash: u32, key: &[u8]) -> Option<Id> {
        debug_assert_eq!(hash, short_hash(key));
        let mut count = lock(&self.count);
        match self.probe(hash, key) {
            Probe::Found(id) => Some(id),
            Probe::Vacant(place) => {
                let id = *count as Id;
                self.nodes.get(*count)?.get_or_init(|| Node::new(key));
                *count += 1;
                self.slots.fill(place, hash, id);
                Some(id)
            }
        }
    }

    #[inline]
    fn probe(&self, hash: u32, key: &[u8]) -> Probe {
        self.slots.probe(hash, |id| self.node(id).key[..] == *key)
    }

    /// Makes room for so many nodes in all. Ids stay as they are.
    pub fn resize(&mut self, capacity: usize) {
        debug_assert!(capacity >= self.nodes.len());
        self.nodes.reserve_exact(capacity - self.nodes.len());
        self.nodes.resize_with(capacity, OnceLock::new);

        // The old slots go first, so that the two sets never take memory together.
        self.slots = Slots::default();
        let mut slots = Slots::new((SLOTS_PER_NODE * capacity).next_power_of_two());
        for (id, node) in (0..).zip(self.nodes()) {
            slots.add_new(short_hash(&node.key), id);
        }
        self.slots = slots;
    }

    /// Forgets the other nodes. All expansions go too, since the ids that they hold change.
    pub fn retain(&mut self, mut keep: impl FnMut(&Node) -> bool) {
        let capacity = self.capacity();
        self.drop_expansions(|_| true);
        self.nodes.retain(|node| node.get().is_some_and(&mut keep));
        self.count = self.nodes.len().into();
        self.resize(capacity);
    }

    #[inline]
    pub fn expansion_bytes(&self) -> usize {
        self.expansion_bytes.load(Relaxed)
    }

    /// To be called for each expansion that is put into a node.
    pub fn count_expansion(&self, expansion: &Expansion) {
        self.expansion_bytes.fetch_add(expansion.bytes(), Relaxed);
    }

    /// Drops the node's expansion, if it has one that is unwanted.
    #[inline]
    pub fn drop_expansion(&self, node: &Node, is_unwanted: impl FnOnce(&Expansion) -> bool) {
        if let Some(dropped) = lock(&node.expansion).take_if(|expansion| is_unwanted(expansion)) {
            let before = self.expansion_bytes.fetch_sub(dropped.bytes(), Relaxed);
            debug_assert!(before >= dropped.bytes(), "each expansion is counted when it is cached");
        }
    }

    pub fn drop_expansions(&self, mut is_unwanted: impl FnMut(&Expansion) -> bool) {
        for node in self.nodes() {
            self.drop_expansion(node, &mut is_unwanted);
        }
    }
}
