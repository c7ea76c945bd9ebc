//! Renaming a variable in all files, unless that could change what any name means.

use std::path::{Path, PathBuf};

use super::Project;
use crate::analysis::Location;
use crate::analysis::text::clean;
use crate::analysis::tokens::{RESERVED, is_word};
use crate::runtime::{Cause, Wording};
use crate::session::Error;

#[derive(Debug)]
enum RenameFault {
    NoName { name: String },
    Reserved { name: String },
    Hidden { file: String, line: usize },
    Doubtful { file: String, line: usize },
    Clash { name: String, file: String },
}

impl Cause for RenameFault {
    fn wording(&self) -> Wording {
        Wording::value(match self {
            Self::NoName { name } => {
                format!("`{name}` is no name: use letters, digits and `_`, and no digit first")
            }
            Self::Reserved { name } => format!("`{name}` is a reserved word"),
            Self::Hidden { file, line } => {
                format!("{file} has an error in line {line} that may hide a use: mend that first")
            }
            Self::Doubtful { file, line } => {
                format!("only a run can tell what the call in line {line} of {file} means by it")
            }
            Self::Clash { name, file } => {
                format!("`{name}` already means something else in {file}")
            }
        })
    }
}

impl Project {
    /// The places at which to write the new name, each file's in order.
    pub fn rename(
        &self,
        definition: &Location,
        new_name: &str,
        scripts: &[PathBuf],
    ) -> Result<Vec<Location>, Error> {
        let (old_name, name) = (clean(definition.text()), clean(new_name));
        if !is_word(&name) {
            return Err(Error::bare(RenameFault::NoName { name }));
        }
        if RESERVED.contains(&&*name) {
            return Err(Error::bare(RenameFault::Reserved { name }));
        }

        let users = self.users(definition, scripts, &[&old_name, &name]);
        let mut renamed = self.clone();
        let mut all_places = Vec::new();
        for (path, review) in &users {
            if let Some(line) = review.hidden_use(&old_name).or_else(|| review.hidden_use("import"))
            {
                return Err(Error::bare(RenameFault::Hidden { file: file_name(path), line }));
            }
            if let Some(line) = review.doubtful_use(definition) {
                return Err(Error::bare(RenameFault::Doubtful { file: file_name(path), line }));
            }
            let references = review.references(definition);
            let places: Vec<Location> = references.into_iter().map(|it| it.location).collect();
            if let Some(first) = places.first() {
                renamed.set_draft(path.clone(), &replace(first.code(), &places, &name));
            }
            all_places.extend(places);
        }

        if all_places.is_empty() {
            let (file, line) = (file_name(&definition.path), definition.line());
            return Err(Error::bare(RenameFault::Hidden { file, line }));
        }

        // The new name may hide another, or be hidden by one.
        for (path, review) in &users {
            if !renamed.review(path)?.is_linked_like(review) {
                return Err(Error::bare(RenameFault::Clash { name, file: file_name(path) }));
            }
        }
        Ok(all_places)
    }
}

fn replace(code: &str, places: &[Location], name: &str) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for place in places {
        text += &code[copied..place.range.start];
        text += name;
        copied = place.range.end;
    }
    text + &code[copied..]
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
