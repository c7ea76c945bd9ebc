//! The checkpoints of a store. `docs/formats.md` describes them.
//!
//! A checkpoint's pieces may take gigabytes, and the database is read whole whenever it is opened.
//! So the pieces lie in a file beside it, and the database has their lengths and checksums. Two
//! names take turns for that file, so that a new checkpoint never spoils the last.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use blake2::{Blake2s256, Digest};
use redb::{Database, ReadableDatabase, ReadableTable, TableDefinition, TableError};
use serde::{Deserialize, Serialize};

use crate::host::{Found, Shelf, StoreError};

/// The name holds the version of the format.
const CHECKPOINTS: TableDefinition<&str, &[u8]> = TableDefinition::new("checkpoints 1");

pub struct StoreShelf<'a> {
    database: &'a Database,
    store: PathBuf,
    /// The question's digest, in hexadecimal.
    name: String,
    /// What the database has under that name.
    entry: Option<Entry>,
    /// The file of the next checkpoint, once it has a piece.
    draft: Option<File>,
    draft_pieces: Vec<Piece>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// Which of the two files has the pieces: 0 or 1.
    turn: u8,
    pieces: Vec<Piece>,
    head: Vec<u8>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Piece {
    start: u64,
    length: u64,
    checksum: u32,
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

impl<'a> StoreShelf<'a> {
    pub fn open(database: &'a Database, store: PathBuf, question: &[u8]) -> Result<Self, Failure> {
        let digest = Blake2s256::digest(question);
        let name: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();

        let entry = match database.begin_read()?.open_table(CHECKPOINTS) {
            Err(TableError::TableDoesNotExist(_)) => None,
            table => {
                let table = table?;
                let bytes = table.get(&*name)?;
                bytes.map(|bytes| postcard::from_bytes(bytes.value())).transpose()?
            }
        };
        Ok(Self { database, store, name, entry, draft: None, draft_pieces: Vec::new() })
    }

    fn folder(&self) -> PathBuf {
        self.store.with_added_extension("checkpoints")
    }

    fn file(&self, turn: u8) -> PathBuf {
        self.folder().join(format!("{}.{turn}", self.name))
    }

    fn next_turn(&self) -> u8 {
        self.entry.as_ref().map_or(0, |entry| entry.turn ^ 1)
    }

    fn read_piece(&self, index: usize) -> io::Result<Vec<u8>> {
        let entry = self.entry.as_ref().ok_or(io::ErrorKind::NotFound)?;
        let piece = entry.pieces.get(index).ok_or(io::ErrorKind::NotFound)?;

        let mut file = File::open(self.file(entry.turn))?;
        file.seek(SeekFrom::Start(piece.start))?;
        let mut bytes = Vec::with_capacity(piece.length as usize);
        file.take(piece.length).read_to_end(&mut bytes)?;

        let is_whole = bytes.len() as u64 == piece.length && checksum(&bytes) == piece.checksum;
        if is_whole { Ok(bytes) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn write_piece(&mut self, bytes: &[u8]) -> io::Result<()> {
        let draft = match &mut self.draft {
            Some(draft) => draft,
            None => {
                fs::create_dir_all(self.folder())?;
                self.draft.insert(File::create(self.file(self.next_turn()))?)
            }
        };
        let start = draft.stream_position()?;
        draft.write_all(bytes)?;
        self.draft_pieces.push(Piece {
            start,
            length: bytes.len() as u64,
            checksum: checksum(bytes),
        });
        Ok(())
    }

    fn write_entry(&mut self, entry: Entry) -> Result<(), Failure> {
        let transaction = self.database.begin_write()?;
        transaction.open_table(CHECKPOINTS)?.insert(&*self.name, &*postcard::to_stdvec(&entry)?)?;
        transaction.commit()?;
        self.entry = Some(entry);
        Ok(())
    }

    fn replace_entry(&mut self, head: &[u8]) -> Result<(), Failure> {
        let draft = self.draft.take();
        if let Some(draft) = &draft {
            draft.sync_all()?;
            // Its name must last too. Not every system lets a folder be opened for that.
            File::open(self.folder()).and_then(|folder| folder.sync_all()).ok();
        }
        let turn = self.next_turn();
        let pieces = std::mem::take(&mut self.draft_pieces);
        self.write_entry(Entry { turn, pieces, head: head.to_vec() })?;

        // Nothing leads to these any more, and they may never have been there.
        fs::remove_file(self.file(turn ^ 1)).ok();
        if draft.is_none() {
            fs::remove_file(self.file(turn)).ok();
            fs::remove_dir(self.folder()).ok();
        }
        Ok(())
    }

    fn unwritten(&self, source: impl Into<Failure>) -> StoreError {
        StoreError::Unwritten { path: self.store.clone(), source: source.into() }
    }
}

impl Shelf for StoreShelf<'_> {
    fn find(&self) -> Found {
        let Some(Entry { turn, pieces, head }) = &self.entry else { return Found::Nothing };
        if (0..pieces.len()).any(|index| self.read_piece(index).is_err()) {
            return Found::Damaged { path: self.file(*turn) };
        }
        Found::Checkpoint { head: head.clone(), pieces: pieces.len() }
    }

    fn piece(&self, index: usize) -> Result<Vec<u8>, StoreError> {
        let unopened =
            |error: io::Error| StoreError::Unopened { path: self.folder(), source: error.into() };
        self.read_piece(index).map_err(unopened)
    }

    fn begin(&mut self) {
        if self.draft.take().is_some() {
            fs::remove_file(self.file(self.next_turn())).ok();
        }
        self.draft_pieces.clear();
    }

    fn add(&mut self, piece: &[u8]) -> Result<(), StoreError> {
        let unwritten =
            |path, error: io::Error| StoreError::Unwritten { path, source: error.into() };
        self.write_piece(piece).map_err(|error| unwritten(self.folder(), error))
    }

    fn commit(&mut self, head: &[u8]) -> Result<(), StoreError> {
        self.replace_entry(head).map_err(|error| self.unwritten(error))
    }

    fn amend(&mut self, head: &[u8]) -> Result<(), StoreError> {
        let Some(Entry { turn, pieces, .. }) = &self.entry else { return self.commit(head) };
        let entry = Entry { turn: *turn, pieces: pieces.clone(), head: head.to_vec() };
        self.write_entry(entry).map_err(|error| self.unwritten(error))
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
