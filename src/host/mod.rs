//! All that the core knows of the outside. No other room of the core touches the system, and
//! `clippy.toml` sees to that.

mod cluster;
mod in_memory;
mod store;
#[cfg(feature = "system")]
mod system;

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use cluster::{Absence, Cluster, Link, Loss, Mark, Member, Parcel, Tracer};
pub use in_memory::MemoryHost;
pub use store::{Found, Shelf, Shelves, Store, StoreError};
#[cfg(feature = "system")]
pub use system::{SystemHost, store::StoreFile};

/// The files, fonts, clock, memory gauge, interrupts and threads that a [`Session`](crate::Session) uses.
///
/// The provided methods suit a host with one thread, no symbolic links and no standard input.
pub trait Host: Send + Sync {
    /// Opens a file for reading. A folder gives [`io::ErrorKind::IsADirectory`].
    fn open(&self, path: &Path) -> io::Result<OpenFile>;

    /// Writes the whole file, or else leaves the old one. Folders that are missing are made.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// The path from the root, without `..` or symbolic links, also where its end does not exist.
    /// It decides which files a script may use.
    fn real_path(&self, path: &Path) -> PathBuf {
        resolve(&Path::new("/").join(path), |_| None)
    }

    /// Whether the path's last part is a symbolic link.
    fn is_link(&self, _path: &Path) -> bool {
        false
    }

    /// Where the script named `-` comes from.
    fn standard_input(&self) -> Box<dyn Read> {
        Box::new(io::empty())
    }

    /// The files of DejaVu Sans, Sans Bold and Sans Mono, version 2.37, which only PDF, PNG, GIF and
    /// documents need. A program whose hosts all fetch them from elsewhere is 1.8 MB smaller.
    fn built_in_fonts(&self) -> io::Result<[&'static [u8]; 3]> {
        Ok([dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()])
    }

    /// Fonts that have as many of the characters as possible, which the built-in fonts lack. Each is
    /// a TrueType or OpenType file, with the font's index if that is a collection, and else 0.
    fn fonts_for(&self, _characters: &[char]) -> Vec<(Vec<u8>, u32)> {
        Vec::new()
    }

    /// The time since any fixed moment. It never runs backwards.
    fn now(&self) -> Duration;

    /// Arranges for `heartbeat` to be advanced in a few milliseconds, and gives whether it could.
    /// That counter, which is the same at every call, is far cheaper to read than the clock.
    /// Without it, searches count their nodes to decide when to look at the clock.
    #[doc(hidden)]
    fn request_beat(&self, _heartbeat: &'static AtomicU32) -> bool {
        false
    }

    /// The bytes that a session may use, unless its settings say otherwise.
    fn memory_limit(&self) -> u64;

    /// The bytes in use now.
    fn memory_in_use(&self) -> u64;

    /// Gives back what has been freed but still counts as in use.
    fn release_memory(&self) {}

    /// Whether the user has asked the running code to stop.
    fn is_interrupted(&self) -> bool;

    /// The threads that a session uses, unless its settings say otherwise.
    fn cores(&self) -> usize {
        1
    }

    /// Runs `work` once on each of up to `threads` threads, and waits for them all.
    fn on_threads(&self, _threads: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}

/// What [`Host::open`] gives.
#[non_exhaustive]
pub struct OpenFile {
    pub content: Box<dyn Read>,
    /// In bytes, or 0 where that is unknown, as for a pipe.
    pub size: u64,
}

impl OpenFile {
    pub fn new(content: impl Read + 'static, size: u64) -> Self {
        Self { content: Box::new(content), size }
    }
}

/// The real machine.
#[cfg(feature = "system")]
pub fn default_host() -> Arc<dyn Host> {
    Arc::new(SystemHost::default())
}

/// This build cannot reach the real machine.
#[cfg(not(feature = "system"))]
pub fn default_host() -> Arc<dyn Host> {
    Arc::new(MemoryHost::default())
}

/// Walks the path from its start. `follow` tells where the part walked so far really is.
fn resolve(path: &Path, follow: impl Fn(&Path) -> Option<PathBuf>) -> PathBuf {
    let mut real = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(real.pop()),
            other => real.push(other),
        }
        if let Some(target) = follow(&real) {
            real = target;
        }
    }
    real
}

/// Locks data that stays valid even if another holder panicked.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
