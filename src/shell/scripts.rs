//! The scripts that a path on the command line stands for.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::faults::ShellFault;

/// A file stands for itself, and a folder for the `.puz` files below it, as far as
/// `is_searched` lets their names and those of their folders pass.
pub fn scripts_below(
    path: &Path,
    is_searched: fn(&OsStr) -> bool,
) -> Result<Vec<PathBuf>, ShellFault> {
    let mut scripts = Vec::new();
    let walk = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || is_searched(entry.file_name())) {
        let file = entry
            .map_err(|error| ShellFault::UnreadFolder { path: path.to_owned(), error })?
            .into_path();
        if file.is_file()
            && (file == path || file.extension().is_some_and(|extension| extension == "puz"))
        {
            scripts.push(file);
        }
    }
    if scripts.is_empty() {
        Err(ShellFault::NoScripts { path: path.to_owned() })
    } else {
        Ok(scripts)
    }
}
