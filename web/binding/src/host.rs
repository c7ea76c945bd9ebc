//! All that a script can reach in the browser: files in the worker's memory, a clock and the fonts.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use cap::Cap;
use puzlang::{Host, OpenFile};
use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

use crate::worker;

/// WebAssembly has 4 GiB at most and never gives any back, and a table that grows needs its old
/// and its new size at once.
const MEMORY_LIMIT: u64 = 1 << 30;

/// It counts the bytes in use, and is faster than the standard one.
#[global_allocator]
static ALLOCATOR: Cap<WasmDynamicTalc> = Cap::new(new_wasm_dynamic_allocator(), usize::MAX);

/// The contents by their real paths.
pub type Files = BTreeMap<PathBuf, Arc<[u8]>>;

#[derive(Default)]
pub struct WorkerHost {
    files: Mutex<Files>,
    fonts: OnceLock<[&'static [u8]; 3]>,
    /// Set to end a run that must wait for the person.
    is_waiting: AtomicBool,
}

impl WorkerHost {
    pub fn files(&self) -> MutexGuard<'_, Files> {
        self.files.lock().expect("a panic ends the worker")
    }

    pub fn set_files(&self, files: Files) {
        *self.files() = files;
    }

    /// Unlike a file that a script writes, it is not offered as a download.
    pub fn put_file(&self, path: &Path, bytes: &[u8]) {
        self.files().insert(self.real_path(path), bytes.into());
    }

    pub fn has_loaded_fonts(&self) -> bool {
        self.fonts.get().is_some()
    }

    pub fn set_waiting(&self, is_waiting: bool) {
        self.is_waiting.store(is_waiting, Relaxed);
    }

    /// The real path, unless it is a folder.
    fn file_path(&self, path: &Path) -> io::Result<PathBuf> {
        let real = self.real_path(path);
        let files = self.files();
        let next = files.range(real.clone()..).next();
        let has_files = next.is_some_and(|(file, _)| *file != real && file.starts_with(&real));
        if has_files || real.parent().is_none() {
            return Err(ErrorKind::IsADirectory.into());
        }
        Ok(real)
    }
}

/// What the page calls the file with this real path.
fn file_name(real: &Path) -> String {
    real.to_string_lossy().trim_start_matches('/').to_owned()
}

impl Host for WorkerHost {
    fn open(&self, path: &Path) -> io::Result<OpenFile> {
        let path = self.file_path(path)?;
        let bytes = self.files().get(&path).cloned().ok_or(ErrorKind::NotFound)?;
        worker::note_read(&file_name(&path));
        let size = bytes.len() as u64;
        Ok(OpenFile::new(Cursor::new(bytes), size))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = self.file_path(path)?;
        self.put_file(&path, bytes);
        worker::emit_file(&file_name(&path), bytes);
        Ok(())
    }

    fn built_in_fonts(&self) -> io::Result<[&'static [u8]; 3]> {
        if let Some(&fonts) = self.fonts.get() {
            return Ok(fonts);
        }
        let files = [0, 1, 2].map(worker::font_file);
        if files.iter().any(Vec::is_empty) {
            return Err(io::Error::other("this site cannot be reached"));
        }
        Ok(*self.fonts.get_or_init(|| files.map(|file| &*file.leak())))
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(worker::milliseconds() / 1000.0)
    }

    fn memory_limit(&self) -> u64 {
        MEMORY_LIMIT
    }

    fn memory_in_use(&self) -> u64 {
        ALLOCATOR.allocated() as u64
    }

    fn is_interrupted(&self) -> bool {
        self.is_waiting.load(Relaxed) || worker::should_stop()
    }
}
