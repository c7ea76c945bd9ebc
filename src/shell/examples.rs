//! The example scripts, from inside the binary.

use include_dir::{Dir, include_dir};
use itertools::Itertools;

use super::faults::ShellFault;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

const NOTEBOOK: &str = "notebook.ipynb";

/// Each example's name and text.
fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    EXAMPLES.files().filter_map(|file| {
        Some((file.path().to_str()?.strip_suffix(".puz")?, file.contents_utf8()?))
    })
}

/// The names, each with the first line of its opening comment.
pub fn list() -> String {
    let width = all().map(|(name, _)| name.len()).max().unwrap_or(0);
    let summary =
        |text: &'static str| text.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']);
    let lines = all().map(|(name, text)| format!("{name:width$}  {}", summary(text))).join("\n");
    format!(
        "{lines}\n\n`puz examples NAME` prints one, and `puz examples NAME | puz` runs it.\n\
         `puz examples {NOTEBOOK}` prints a notebook for Jupyter."
    )
}

pub fn script(name: &str) -> Result<String, ShellFault> {
    let wanted = name.trim_end_matches(".puz");
    let notebook = EXAMPLES.get_file(NOTEBOOK).and_then(|it| Some((NOTEBOOK, it.contents_utf8()?)));
    match all().chain(notebook).find(|&(known, _)| known == wanted) {
        Some((_, text)) => Ok(text.trim_end().to_owned()),
        None => {
            let known = all().chain(notebook).map(|(known, _)| known).collect();
            Err(ShellFault::NoSuchExample { name: name.to_owned(), known })
        }
    }
}
