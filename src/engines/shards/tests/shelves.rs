//! A store of checkpoints in memory.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::host::{Found, Shelf, Shelves, StoreError, lock};

#[derive(Default)]
pub struct Shelved {
    checkpoints: Mutex<BTreeMap<Vec<u8>, Kept>>,
    pub pieces_read: AtomicUsize,
}

#[derive(Clone, Default)]
struct Kept {
    head: Vec<u8>,
    pieces: Vec<Vec<u8>>,
}

struct Place<'a> {
    store: &'a Shelved,
    question: Vec<u8>,
    draft: Vec<Vec<u8>>,
}

impl Shelves for Shelved {
    fn open(&self, question: &[u8]) -> Result<Box<dyn Shelf + '_>, StoreError> {
        Ok(Box::new(Place { store: self, question: question.to_vec(), draft: Vec::new() }))
    }
}

impl Shelf for Place<'_> {
    fn find(&self) -> Found {
        let found =
            |kept: &Kept| Found::Checkpoint { head: kept.head.clone(), pieces: kept.pieces.len() };
        lock(&self.store.checkpoints).get(&self.question).map_or(Found::Nothing, found)
    }

    fn piece(&self, index: usize) -> Result<Vec<u8>, StoreError> {
        self.store.pieces_read.fetch_add(1, Relaxed);
        Ok(lock(&self.store.checkpoints)[&self.question].pieces[index].clone())
    }

    fn begin(&mut self) {
        self.draft.clear();
    }

    fn add(&mut self, piece: &[u8]) -> Result<(), StoreError> {
        self.draft.push(piece.to_vec());
        Ok(())
    }

    fn commit(&mut self, head: &[u8]) -> Result<(), StoreError> {
        let kept = Kept { head: head.to_vec(), pieces: std::mem::take(&mut self.draft) };
        lock(&self.store.checkpoints).insert(self.question.clone(), kept);
        Ok(())
    }

    fn amend(&mut self, head: &[u8]) -> Result<(), StoreError> {
        lock(&self.store.checkpoints).get_mut(&self.question).unwrap().head = head.to_vec();
        Ok(())
    }
}
