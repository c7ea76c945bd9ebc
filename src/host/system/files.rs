//! Opening files, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::host::OpenFile;

pub fn open(path: &Path) -> io::Result<OpenFile> {
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    let file = File::open(path)?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    Ok(OpenFile::new(file, size))
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() || old.permissions().readonly() => {
            return Err(ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }

    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut draft = draft_beside(path)?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// A new file that can take the name `path` in one step, once it is complete.
pub fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // `create_new` honours the umask, whereas a temporary file's own default is private.
    tempfile::Builder::new()
        .prefix(".puz-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))
}
