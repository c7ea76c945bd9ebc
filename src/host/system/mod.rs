//! The real machine.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the system")]

mod cgroup;
mod files;
mod fonts;
mod heartbeat;
mod memory;
pub mod store;
mod threads;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::in_memory::platform_clock;
use super::{Host, OpenFile};

/// The [`Host`] of the `puz` command: the operating system's files, clock, memory and threads.
#[derive(Default)]
pub struct SystemHost {
    interrupt: Arc<AtomicBool>,
    pool: threads::Pool,
    fonts: fonts::Installed,
}

impl SystemHost {
    /// A host on which running code stops while `interrupt` is set.
    pub fn with_interrupt(interrupt: Arc<AtomicBool>) -> Self {
        Self { interrupt, ..Self::default() }
    }
}

impl Host for SystemHost {
    fn open(&self, path: &Path) -> io::Result<OpenFile> {
        files::open(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        files::replace(path, bytes)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        let absolute = std::path::absolute(path);
        // A dangling link stays as it is: reading it fails, and writing replaces the link itself.
        super::resolve(absolute.as_deref().unwrap_or(path), |part| part.canonicalize().ok())
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn standard_input(&self) -> Box<dyn Read> {
        Box::new(io::stdin())
    }

    fn fonts_for(&self, characters: &[char]) -> Vec<(Vec<u8>, u32)> {
        self.fonts.covering(characters)
    }

    fn now(&self) -> Duration {
        platform_clock()
    }

    fn request_beat(&self, heartbeat: &'static AtomicU32) -> bool {
        heartbeat::request(heartbeat)
    }

    fn memory_limit(&self) -> u64 {
        memory::default_limit()
    }

    fn memory_in_use(&self) -> u64 {
        memory::in_use()
    }

    fn release_memory(&self) {
        memory::release_free_pages();
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt.load(Relaxed)
    }

    fn cores(&self) -> usize {
        threads::cores()
    }

    fn on_threads(&self, threads: usize, work: &(dyn Fn() + Sync)) {
        self.pool.run(threads, work);
    }
}
