//! Keeps account of what the search has found, and saves it if there is a store.

use std::sync::Arc;

use itertools::Itertools;

use super::node::{Couple, Node};
use super::rules::Rules;
use crate::budget::Stop;
use crate::engines::spots::nimber::Heap;
use crate::engines::spots::records::{Batch, Note};
use crate::host::Store;

#[derive(Default)]
pub struct Journal {
    pub store: Option<Arc<dyn Store>>,
    /// What has been found since the last save. Without a store it stays empty.
    unsaved: Batch,
    /// How many lands have got their nimbers, in this run or in the store.
    pub solved: u64,
}

/// What is worth saving.
#[derive(Default)]
pub struct Results<'a> {
    /// The nodes that have got their nimbers.
    pub solved: Vec<&'a Node>,
    /// The couples that have taken much work since they were last here.
    pub laboured: Vec<Couple<'a>>,
}

impl<'a> Results<'a> {
    pub fn append(&mut self, mut other: Self) {
        self.solved.append(&mut other.solved);
        self.laboured.append(&mut other.laboured);
    }

    /// The laboured couples whose lands are not solved, each once.
    pub fn unsolved(&self) -> impl Iterator<Item = Couple<'a>> {
        let unsolved = self.laboured.iter().filter(|couple| couple.node.nimber().is_none());
        unsolved.unique_by(|couple| (&couple.node.key, couple.heap)).copied()
    }
}

impl Journal {
    pub fn add(&mut self, rules: &impl Rules, results: &Results) {
        for node in &results.solved {
            let nimber = node.nimber().expect("a solved node has its nimber");
            self.add_nimber(rules, &node.key, nimber);
        }
        if self.store.is_some() {
            for couple in results.unsolved() {
                self.add_note(rules, couple.node.note(couple.heap));
            }
        }
    }

    pub fn add_nimber(&mut self, rules: &impl Rules, key: &[u8], nimber: Heap) {
        self.solved += 1;
        if self.store.is_some() {
            rules.record_nimber(key, nimber, &mut self.unsaved);
        }
    }

    pub fn add_note(&mut self, rules: &impl Rules, note: Note) {
        if self.store.is_some() {
            rules.record_note(note, &mut self.unsaved);
        }
    }

    pub fn save(&mut self) -> Result<(), Stop> {
        if let Some(store) = &self.store
            && !self.unsaved.bytes().is_empty()
        {
            store.append(self.unsaved.bytes()).map_err(Stop::io)?;
            self.unsaved = Batch::default();
        }
        Ok(())
    }
}
