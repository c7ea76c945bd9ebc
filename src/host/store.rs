//! Where what the solvers learn outlives the process.

use std::path::PathBuf;

/// Batches of bytes that are only ever added to. What they mean is an engine's business.
pub trait Store: Send + Sync {
    /// Keeps the batch whole or not at all, whenever the process is killed.
    fn append(&self, batch: &[u8]) -> Result<(), StoreError>;
}

/// A place for the last checkpoint of each question.
pub trait Shelves: Send + Sync {
    fn open(&self, question: &[u8]) -> Result<Box<dyn Shelf + '_>, StoreError>;
}

/// One question's checkpoint: a small head, and pieces that may be large. Whenever the process is
/// killed, the last one that was committed stays whole.
pub trait Shelf {
    fn find(&self) -> Found;

    fn piece(&self, index: usize) -> Result<Vec<u8>, StoreError>;

    /// Starts the next checkpoint, with no pieces. Any that were added are deleted.
    fn begin(&mut self);

    fn add(&mut self, piece: &[u8]) -> Result<(), StoreError>;

    /// Puts the next checkpoint in place of the last.
    fn commit(&mut self, head: &[u8]) -> Result<(), StoreError>;

    /// Gives the last checkpoint another head.
    fn amend(&mut self, head: &[u8]) -> Result<(), StoreError>;
}

pub enum Found {
    Nothing,
    /// The file with the pieces is not as it was written.
    Damaged {
        path: PathBuf,
    },
    Checkpoint {
        head: Vec<u8>,
        pieces: usize,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot open the store {}: {source}", path.display())]
    Unopened { path: PathBuf, source: Box<dyn std::error::Error + Send + Sync> },
    #[error("cannot open the store {}: another process is using it", path.display())]
    InUse { path: PathBuf },
    #[error("{} is damaged, or is not a store of puz; it was left as it is", path.display())]
    Damaged { path: PathBuf },
    #[error(
        "the store {} has format {found}, and this puz reads up to {known}; use a newer puz",
        path.display()
    )]
    TooNew { path: PathBuf, found: u64, known: u64 },
    #[error("cannot write the store {}: {source}", path.display())]
    Unwritten { path: PathBuf, source: Box<dyn std::error::Error + Send + Sync> },
}
