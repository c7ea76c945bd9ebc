//! The editor's folders, and the documents that it has open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use lsp_types::{TextDocumentContentChangeEvent, Url, WorkspaceFolder};
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use super::positions::Lines;
use super::wire::{Answer, Code};
use crate::analysis::{Location, Review};
use crate::host::SystemHost;
use crate::session::{Error, Project};

/// A home folder may be the workspace, and the search for scripts must still end soon.
const MOST_ENTRIES: usize = 200_000;

pub struct Document {
    /// The real one. A document that is not saved has one in the working directory.
    pub path: PathBuf,
    pub version: i32,
    /// Whether the editor has the diagnostics of its present review.
    pub is_published: bool,
    /// Kept until the text changes, or a file that it could import.
    review: Option<Result<Rc<Review>, Error>>,
}

pub struct Workspace {
    pub project: Project,
    pub documents: BTreeMap<Url, Document>,
    /// The editor's, as it states them in `initialize`.
    pub capabilities: Value,
    folders: Vec<PathBuf>,
    allowed: Vec<PathBuf>,
}

impl Workspace {
    pub fn new(allowed: Vec<PathBuf>) -> Self {
        let project = Project::new(Arc::new(SystemHost::default()));
        Self {
            project,
            documents: BTreeMap::new(),
            capabilities: Value::Null,
            folders: Vec::new(),
            allowed,
        }
    }

    /// Whether the editor has the capability at this JSON pointer.
    pub fn can(&self, capability: &str) -> bool {
        self.capabilities.pointer(capability) == Some(&Value::Bool(true))
    }

    pub fn change_folders(&mut self, added: &[WorkspaceFolder], removed: &[WorkspaceFolder]) {
        let path = |folder: &WorkspaceFolder| folder.uri.to_file_path().ok();
        self.folders.retain(|known| !removed.iter().filter_map(path).contains(known));
        self.folders.extend(added.iter().filter_map(path));
        self.project.folders = [&self.folders[..], &self.allowed].concat();
        self.forget_reviews();
    }

    pub fn open(&mut self, uri: Url, version: i32, text: &str) {
        let unsaved = || uri.as_str().replace(['/', '\\', ':'], "-").into();
        let file = uri.to_file_path().ok().filter(|_| uri.scheme() == "file");
        let path = self.project.real_path(&file.unwrap_or_else(unsaved));
        self.project.set_draft(path.clone(), text);
        self.forget_reviews_of(&path);
        self.documents.insert(uri, Document { path, version, is_published: false, review: None });
    }

    pub fn change(
        &mut self,
        uri: Url,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) -> Answer<()> {
        let mut text = self.text(&uri)?.to_owned();
        for change in changes {
            let bytes = change.range.map_or(0..text.len(), |range| {
                let lines = Lines::of(&text);
                let [start, end] = [range.start, range.end].map(|it| lines.offset(it));
                start.min(end)..start.max(end)
            });
            text.replace_range(bytes, &change.text);
        }
        self.open(uri, version, &text);
        Ok(())
    }

    pub fn close(&mut self, uri: &Url) {
        let Some(Document { path, .. }) = self.documents.remove(uri) else { return };
        // A file may be open under a second name, through a link.
        if self.documents.values().all(|other| other.path != path) {
            self.project.drop_draft(&path);
        }
        self.forget_reviews_of(&path);
    }

    /// For when saved files may have changed.
    pub fn forget_reviews(&mut self) {
        for document in self.documents.values_mut() {
            (document.review, document.is_published) = (None, false);
        }
    }

    pub fn path(&self, uri: &Url) -> Answer<&Path> {
        let document = self.documents.get(uri);
        let unknown = || Code::InvalidParams.because(format!("{uri} is not open"));
        document.map(|document| &*document.path).ok_or_else(unknown)
    }

    pub fn text(&self, uri: &Url) -> Answer<&str> {
        Ok(self.project.draft(self.path(uri)?).expect("an open document has a draft"))
    }

    /// It fails if the document is no script at all.
    pub fn review(&mut self, uri: &Url) -> Answer<Rc<Review>> {
        self.path(uri)?;
        let document = self.documents.get_mut(uri).expect("it has a path");
        let make = || self.project.review(&document.path).map(Rc::new);
        let review = document.review.get_or_insert_with(make);
        review.clone().map_err(|error| Code::RequestFailed.because(error))
    }

    /// For answers with places in saved files, which may have changed without a word from the editor.
    pub fn fresh_review(&mut self, uri: &Url) -> Answer<Rc<Review>> {
        let old = self.review(uri)?;
        self.documents.get_mut(uri).expect("it has a review").review = None;
        let new = self.review(uri);
        let is_same = new.as_ref().is_ok_and(|new| new.diagnostics == old.diagnostics);
        self.documents.get_mut(uri).expect("it has a review").is_published &= is_same;
        new
    }

    /// The real paths of the scripts that are open, below the editor's folders, or right in
    /// `folder`.
    pub fn scripts(&self, folder: Option<&Path>) -> Vec<PathBuf> {
        let is_searched =
            |entry: &DirEntry| entry.depth() == 0 || Project::may_hold_scripts(entry.file_name());
        let beside = folder.map(|folder| WalkDir::new(folder).max_depth(1));
        let walks = beside.into_iter().chain(self.folders.iter().map(WalkDir::new));
        let entries = walks.flat_map(|walk| walk.into_iter().filter_entry(is_searched).flatten());
        let saved = (entries.take(MOST_ENTRIES).map(DirEntry::into_path))
            .filter(|file| file.extension().is_some_and(|it| it == "puz") && file.is_file())
            .map(|file| self.project.real_path(&file));

        let open = self.documents.values().map(|document| document.path.clone());
        open.chain(saved).sorted().dedup().collect()
    }

    /// The places are in one file after the other.
    pub fn locations(&self, places: &[Location]) -> Vec<lsp_types::Location> {
        let mut locations = Vec::new();
        for file in places.chunk_by(|a, b| a.path == b.path) {
            let Some((uri, lines)) = self.view_of(&file[0].path, file[0].code()) else { continue };
            let locate = |it: &Location| {
                lsp_types::Location::new(uri.clone(), lines.range(it.range.clone()))
            };
            locations.extend(file.iter().map(locate));
        }
        locations
    }

    /// What the editor calls a file with this text, and how it counts the positions in it.
    pub fn view_of<'a>(&self, path: &Path, code: &'a str) -> Option<(Url, Lines<'a>)> {
        match self.documents.iter().find(|(_, document)| document.path == path) {
            Some((uri, _)) => Some((uri.clone(), Lines::of(code))),
            None => Some((self.uri_of_saved(path)?, Lines::of_saved(code))),
        }
    }

    /// Below a folder as the editor names it, which may be through a link.
    fn uri_of_saved(&self, path: &Path) -> Option<Url> {
        let named = self.folders.iter().find_map(|folder| {
            Some(folder.join(path.strip_prefix(self.project.real_path(folder)).ok()?))
        });
        Url::from_file_path(named.as_deref().unwrap_or(path)).ok()
    }

    fn forget_reviews_of(&mut self, path: &Path) {
        let is_unaffected = |review: &Review| !review.has_unread_import && !review.reads(path);
        for document in self.documents.values_mut() {
            if !matches!(&document.review, Some(Ok(review)) if is_unaffected(review)) {
                (document.review, document.is_published) = (None, false);
            }
        }
    }
}
