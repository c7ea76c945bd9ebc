//! A host whose files are those in an editor, and else the saved ones. It writes nothing.

use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::host::{Host, OpenFile};

#[derive(Clone)]
pub struct Drafts {
    host: Arc<dyn Host>,
    /// By their real paths.
    pub texts: FxHashMap<PathBuf, Arc<str>>,
}

impl Drafts {
    pub fn over(host: Arc<dyn Host>) -> Self {
        Self { host, texts: FxHashMap::default() }
    }
}

impl Host for Drafts {
    fn open(&self, path: &Path) -> io::Result<OpenFile> {
        let Some(text) = self.texts.get(&self.real_path(path)) else { return self.host.open(path) };
        let bytes = Arc::<[u8]>::from(text.clone());
        Ok(OpenFile::new(Cursor::new(bytes), text.len() as u64))
    }

    fn write(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(ErrorKind::PermissionDenied.into())
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.host.real_path(path)
    }

    fn is_link(&self, path: &Path) -> bool {
        self.host.is_link(path)
    }

    fn now(&self) -> Duration {
        self.host.now()
    }

    fn memory_limit(&self) -> u64 {
        self.host.memory_limit()
    }

    fn memory_in_use(&self) -> u64 {
        self.host.memory_in_use()
    }

    fn is_interrupted(&self) -> bool {
        false
    }
}
