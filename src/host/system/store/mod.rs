//! The file of `--store`: a redb database of numbered batches, and of checkpoints.
//!
//! Batches are appended because inserting each record into a B-tree would rewrite a page for every
//! few bytes.

mod checksums;
mod shelf;

use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Bound::Unbounded;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use redb::backends::{FileBackend, InMemoryBackend};
use redb::{Builder, Database, ReadableDatabase, ReadableTable, StorageBackend, TableDefinition};

use super::files::draft_beside;
use crate::host::{Shelf, Shelves, Store, StoreError};
use shelf::StoreShelf;

/// Format 1 only lacks some kinds of record, so such a store moves up with its next batch.
const FORMAT: u64 = 2;

const ABOUT: TableDefinition<&str, u64> = TableDefinition::new("puz");
const BATCHES: TableDefinition<u64, &[u8]> = TableDefinition::new("sprouts");

/// Each page is read only once, so a larger cache would gain nothing.
const CACHE_BYTES: usize = 1 << 20;

/// A store that is locked against other processes, and has not been written to.
pub struct StoreFile {
    path: PathBuf,
    file: File,
    /// Only redb's own kind of lock shows a writer, whose file would look damaged halfway through
    /// a commit.
    lock: FileBackend,
    size: u64,
}

struct OpenStore {
    path: PathBuf,
    database: Database,
}

impl StoreFile {
    /// The file is made if it is missing or empty.
    pub fn lock(path: &Path) -> Result<Self, StoreError> {
        let attempt = || -> Result<Option<Self>, Box<dyn Error + Send + Sync>> {
            if !path.metadata().is_ok_and(|about| about.len() > 0 || !about.is_file()) {
                create(path)?;
            }
            let file = File::options().read(true).write(true).open(path)?;
            let lock = FileBackend::new(file.try_clone()?);
            let is_free = lock.try_lock_range(Unbounded, Unbounded)?;
            let size = file.metadata()?.len();
            Ok(is_free.then(|| Self { path: path.to_owned(), file, lock, size }))
        };
        let locked = attempt().map_err(|error| unopened(path, error))?;
        locked.ok_or_else(|| StoreError::InUse { path: path.to_owned() })
    }

    /// The bytes of memory that [`Self::read`] takes.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Hands every batch to `load`, in order.
    pub fn read<E: From<StoreError>>(
        &self,
        load: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        // redb repairs a file as it opens it, so it gets copies.
        let read = || {
            checksums::verify(self.copy()?, &builder()).map_err(|_| self.damaged())?;
            self.read_copy(self.copy()?, load)
        };
        // Wrong pages under right checksums, which no accident makes, can still make it panic.
        catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(self.damaged().into()))
    }

    /// To be called once all of it has been read.
    pub fn open_for_writing(self) -> Result<impl Store + Shelves, StoreError> {
        let Self { path, file, lock, .. } = self;
        lock.unlock_range(Unbounded, Unbounded).map_err(|error| unopened(&path, error))?;
        match open_database(file) {
            Ok(database) => Ok(OpenStore { path, database }),
            Err(redb::Error::DatabaseAlreadyOpen) => Err(StoreError::InUse { path }),
            Err(error) => Err(unopened(&path, error)),
        }
    }

    pub fn damaged(&self) -> StoreError {
        StoreError::Damaged { path: self.path.clone() }
    }

    fn copy(&self) -> Result<InMemoryBackend, StoreError> {
        self.copy_to_memory().map_err(|error| unopened(&self.path, error))
    }

    fn copy_to_memory(&self) -> io::Result<InMemoryBackend> {
        let copy = InMemoryBackend::new();
        copy.set_len(self.size)?;

        (&self.file).rewind()?;
        let mut chunk = vec![0; CACHE_BYTES];
        let mut done = 0;
        while done < self.size {
            let chunk = &mut chunk[..(self.size - done).min(CACHE_BYTES as u64) as usize];
            (&self.file).read_exact(chunk)?;
            copy.write(done, chunk)?;
            done += chunk.len() as u64;
        }
        Ok(copy)
    }

    fn read_copy<E: From<StoreError>>(
        &self,
        copy: InMemoryBackend,
        mut load: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (database, format) = open_copy(copy).map_err(|_| self.damaged())?;
        match format {
            Some(1..=FORMAT) => {}
            Some(found) if found > FORMAT => {
                let path = self.path.clone();
                return Err(StoreError::TooNew { path, found, known: FORMAT }.into());
            }
            _ => return Err(self.damaged().into()),
        }

        let transaction = database.begin_read().map_err(|_| self.damaged())?;
        let batches = transaction.open_table(BATCHES).map_err(|_| self.damaged())?;
        for entry in batches.iter().map_err(|_| self.damaged())? {
            let (_, batch) = entry.map_err(|_| self.damaged())?;
            load(batch.value())?;
        }
        Ok(())
    }
}

impl Store for OpenStore {
    fn append(&self, batch: &[u8]) -> Result<(), StoreError> {
        let commit = || -> Result<(), redb::Error> {
            let transaction = self.database.begin_write()?;
            let mut batches = transaction.open_table(BATCHES)?;
            let number = batches.last()?.map_or(0, |(last, _)| last.value() + 1);
            batches.insert(number, batch)?;
            drop(batches);
            transaction.open_table(ABOUT)?.insert("format", FORMAT)?;
            Ok(transaction.commit()?)
        };
        commit().map_err(|error| StoreError::Unwritten {
            path: self.path.clone(),
            source: error.into(),
        })
    }
}

impl Shelves for OpenStore {
    fn open(&self, question: &[u8]) -> Result<Box<dyn Shelf + '_>, StoreError> {
        let shelf = StoreShelf::open(&self.database, self.path.clone(), question);
        Ok(Box::new(shelf.map_err(|error| unopened(&self.path, error))?))
    }
}

fn unopened(path: &Path, source: impl Into<Box<dyn Error + Send + Sync>>) -> StoreError {
    StoreError::Unopened { path: path.to_owned(), source: source.into() }
}

fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.set_cache_size(CACHE_BYTES);
    builder
}

fn open_database(file: File) -> Result<Database, redb::Error> {
    Ok(builder().create_with_backend(FileBackend::new(file))?)
}

/// The database, with its format if it is whole.
fn open_copy(copy: InMemoryBackend) -> Result<(Database, Option<u64>), redb::Error> {
    let mut database = builder().create_with_backend(copy)?;
    let is_whole = database.check_integrity()?;
    let about = database.begin_read()?.open_table(ABOUT)?;
    let format = about.get("format")?.map(|format| format.value());
    Ok((database, format.filter(|_| is_whole)))
}

/// The store gets its name only when it is complete.
fn create(path: &Path) -> Result<(), redb::Error> {
    let draft = draft_beside(path)?;
    let database = open_database(draft.as_file().try_clone()?)?;
    let transaction = database.begin_write()?;
    transaction.open_table(ABOUT)?.insert("format", FORMAT)?;
    transaction.open_table(BATCHES)?;
    transaction.commit()?;
    drop(database);

    let is_empty = path.metadata().is_ok_and(|about| about.len() == 0);
    match if is_empty { draft.persist(path) } else { draft.persist_noclobber(path) } {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => {
            Err(failure.error.into())
        }
        _ => Ok(()),
    }
}
