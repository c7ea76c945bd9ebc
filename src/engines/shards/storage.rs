//! Home's side of the checkpoints: one question's place in the store.

use super::checkpoints::Head;
use super::letters::{Checkpoint, Errand, Nonsense, decode, encode};
use crate::budget::{Budget, Stop};
use crate::host::{Found, Shelf, Shelves};

pub struct Storage<'a> {
    pub budget: &'a Budget,
    /// `None` without a store.
    shelf: Option<Box<dyn Shelf + 'a>>,
    /// A full disk is no reason to give a search up, so after one failure it only stops saving.
    has_failed: bool,
}

pub enum Saved {
    Answer(Vec<u8>),
    Checkpoint(Checkpoint),
    Damaged,
}

impl<'a> Storage<'a> {
    pub fn open(
        shelves: Option<&'a dyn Shelves>,
        kind: &str,
        question: &[u8],
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let shelf = shelves.map(|shelves| shelves.open(&[kind.as_bytes(), question].concat()));
        Ok(Self { budget, shelf: shelf.transpose().map_err(Stop::io)?, has_failed: false })
    }

    pub fn has_store(&self) -> bool {
        self.shelf.is_some()
    }

    pub fn find(&self) -> Result<Option<Saved>, Stop> {
        match self.shelf.as_ref().map_or(Found::Nothing, |shelf| shelf.find()) {
            Found::Nothing => Ok(None),
            Found::Damaged { path } => {
                let path = path.display();
                self.budget
                    .warn(&format!("the checkpoint {path} is missing or damaged; starting over"));
                Ok(Some(Saved::Damaged))
            }
            Found::Checkpoint { head, pieces } => Ok(Some(match decode(&head)? {
                Head::Answer(answer) => Saved::Answer(answer),
                Head::Standing(head) => Saved::Checkpoint(Checkpoint { head, pieces }),
            })),
        }
    }

    pub fn last_checkpoint(&self) -> Result<Option<Checkpoint>, Stop> {
        Ok(match self.find()? {
            Some(Saved::Checkpoint(checkpoint)) => Some(checkpoint),
            _ => None,
        })
    }

    /// Gives the reply, which has bytes only for a piece.
    pub fn run(&mut self, errand: Errand) -> Result<Vec<u8>, Stop> {
        let shelf = self.shelf.as_mut().ok_or_else(|| Stop::io(Nonsense))?;
        let written = match errand {
            Errand::Piece(index) => return shelf.piece(index).map_err(Stop::io),
            _ if self.has_failed => Ok(()),
            Errand::Begin => {
                shelf.begin();
                Ok(())
            }
            Errand::Add(piece) => shelf.add(&piece),
            Errand::Commit(head) => shelf.commit(&head),
            Errand::Amend(head) => shelf.amend(&head),
        };

        if let Err(error) = written {
            shelf.begin();
            self.has_failed = true;
            self.budget.warn(&format!("{error}; going on without checkpoints"));
        }
        Ok(Vec::new())
    }

    /// In place of the last checkpoint.
    pub fn keep_answer(&mut self, answer: Vec<u8>) {
        let Some(shelf) = &mut self.shelf else { return };
        shelf.begin();
        if let Err(error) = shelf.commit(&encode(&Head::Answer(answer))) {
            self.budget.warn(&format!("{error}; the answer is not kept"));
        }
    }
}
