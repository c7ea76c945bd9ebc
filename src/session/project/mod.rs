//! Scripts as an editor holds them: checked with their imports, and never run.

mod drafts;
mod rename;
#[cfg(test)]
mod tests;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::{Error, Script, Session, Settings};
use crate::analysis::text::clean;
use crate::analysis::{Location, Reference, Review};
use crate::host::Host;
use drafts::Drafts;

/// All paths are real ones.
#[derive(Clone)]
pub struct Project {
    files: Drafts,
    /// Further folders from which scripts may import.
    pub folders: Vec<PathBuf>,
}

impl Project {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { files: Drafts::over(host), folders: Vec::new() }
    }

    /// Whether a search for scripts takes in a file or folder of this name.
    pub fn may_hold_scripts(name: &OsStr) -> bool {
        !name.as_encoded_bytes().starts_with(b".") && name != "node_modules"
    }

    pub fn real_path(&self, path: &Path) -> PathBuf {
        self.files.real_path(path)
    }

    /// The text of a file that is being edited, which hides the saved one.
    pub fn draft(&self, path: &Path) -> Option<&str> {
        self.files.texts.get(path).map(|text| &**text)
    }

    pub fn set_draft(&mut self, path: PathBuf, text: &str) {
        self.files.texts.insert(path, text.into());
    }

    pub fn drop_draft(&mut self, path: &Path) {
        self.files.texts.remove(path);
    }

    /// As it was written, whether it is a draft or saved.
    pub fn text(&self, path: &Path) -> Result<String, Error> {
        Ok(self.session().read(path)?.as_written().to_owned())
    }

    pub fn review(&self, path: &Path) -> Result<Review, Error> {
        let mut session = self.session();
        let script = session.read(path)?;
        session.review(script)
    }

    pub fn format(&self, path: &Path) -> Result<String, Error> {
        let mut session = self.session();
        let script = session.read(path)?;
        session.format(script)
    }

    /// Those in the file of the definition, and in any of `scripts`.
    pub fn references(&self, definition: &Location, scripts: &[PathBuf]) -> Vec<Reference> {
        let users = self.users(definition, scripts, &[&clean(definition.text())]);
        users.iter().flat_map(|(_, review)| review.references(definition)).collect()
    }

    /// The scripts that may see a definition, and have one of the words in them.
    fn users(
        &self,
        definition: &Location,
        scripts: &[PathBuf],
        words: &[&str],
    ) -> Vec<(PathBuf, Review)> {
        let has_word = |script: &Script| words.iter().any(|word| script.text().contains(word));
        let user = |path: &PathBuf| {
            let mut session = self.session();
            let script = session.read(path).ok().filter(has_word)?;
            let review = session.review(script).ok()?;
            let may_read = review.reads(&definition.path) || review.hidden_use("import").is_some();
            may_read.then(|| (path.clone(), review))
        };
        [&definition.path].into_iter().chain(scripts).unique().filter_map(user).collect()
    }

    fn session(&self) -> Session {
        let settings = Settings { allowed: self.folders.clone(), ..Settings::default() };
        Session::with_host(Arc::new(self.files.clone()), settings, |_| Ok(()))
    }
}
