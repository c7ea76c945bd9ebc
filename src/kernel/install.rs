//! `puz kernel install`: the file by which Jupyter finds the kernel.

use std::path::{Path, PathBuf};
use std::{env, io};

use serde_json::{Value, json};

use super::faults::KernelFault;
use crate::host::{Host, SystemHost};
use crate::session::Error;

/// For the environment at `prefix`, or else for the user. Each kernel starts with the `flags`.
/// Gives the kernel's folder.
pub fn install(prefix: Option<&Path>, flags: &[String]) -> Result<PathBuf, Error> {
    let data = prefix.map(|prefix| prefix.join("share").join("jupyter")).or_else(user_data);
    let folder = data.ok_or(KernelFault::NoDataFolder).map_err(Error::bare)?;
    let folder = folder.join("kernels").join("puz");

    let path = folder.join("kernel.json");
    let written =
        specification(flags).and_then(|it| SystemHost::default().write(&path, it.as_bytes()));
    written.map_err(|error| Error::bare(KernelFault::NotInstalled { path, error }))?;
    Ok(folder)
}

/// What `jupyter --data-dir` prints.
fn user_data() -> Option<PathBuf> {
    match env::var_os("JUPYTER_DATA_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => Some(folder.into()),
        None if cfg!(target_os = "macos") => Some(dirs::home_dir()?.join("Library/Jupyter")),
        None => Some(dirs::data_dir()?.join("jupyter")),
    }
}

fn specification(flags: &[String]) -> io::Result<String> {
    let program = serde_json::to_value(env::current_exe()?)?;
    let command = ["kernel", "start", "--connection-file", "{connection_file}"];
    let words = flags.iter().map(String::as_str).chain(command).map(Value::from);
    let specification = json!({
        "argv": Value::from_iter([program].into_iter().chain(words)),
        "display_name": "puz",
        "language": "puz",
        // Windows has no signal for it.
        "interrupt_mode": "message",
    });
    Ok(format!("{specification:#}\n"))
}
