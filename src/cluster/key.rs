//! The secret that all processes of a cluster share.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use blake2::{Blake2s256, Digest};

use super::faults::ClusterFault;

/// A larger file was named by mistake, and may have no end.
const MOST_BYTES: usize = 1 << 16;

/// The default is no key.
#[derive(Clone, Copy, Default)]
pub struct Key(Option<[u8; 32]>);

impl Key {
    /// A byte-order mark, UTF-16, the kind of line end and the number of blanks make no difference.
    pub fn read(path: &Path) -> Result<Self, ClusterFault> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| ClusterFault::UnreadKey { path: path.to_owned(), error })?;
        if bytes.len() > MOST_BYTES {
            return Err(ClusterFault::NotAKey { path: path.to_owned() });
        }

        // This encoding has a character for every byte, so a binary key works too.
        let (text, ..) = encoding_rs::WINDOWS_1252.decode(&bytes);
        let words: Vec<&str> = text.split_ascii_whitespace().collect();
        if words.is_empty() {
            return Err(ClusterFault::EmptyKey { path: path.to_owned() });
        }
        Ok(Self(Some(Blake2s256::digest(words.join(" ")).into())))
    }

    pub fn is_set(self) -> bool {
        self.0.is_some()
    }

    /// With no key, the handshake is the same, on a secret that everyone knows.
    pub fn secret(self) -> [u8; 32] {
        self.0.unwrap_or_default()
    }
}
