//! All the errors and names of one file and its imports, gathered without running it.

use std::path::PathBuf;

use super::Diagnostic;
use crate::common::order::Order;
use crate::library;
use crate::runtime::{self, Cause, Fault, FaultKind, Imports, Mention, Module};
use crate::runtime::{Namespace, Program, Wording};
use crate::syntax::tree::File;
use crate::syntax::{Recovered, SourceId, Span, parse_past_errors};

/// More than anybody mends in one go. It also bounds the work, since each error may cost a pass
/// over the text or over all names.
const MOST_REPORTS: usize = 100;

/// One more shows that there are too many.
const MOST_SOUGHT: usize = MOST_REPORTS + 1;

/// The last report when some errors are left out.
#[derive(Debug)]
struct TooManyErrors {
    reported: usize,
}

impl Cause for TooManyErrors {
    fn wording(&self) -> Wording {
        let message = format!("too many errors: stopped after the first {}", self.reported);
        Wording::new(FaultKind::Syntax, message).hint("mend these, and check again")
    }
}

#[derive(Default)]
pub struct Findings {
    /// Each with its place in this file, which for one of another file is the `import`.
    faults: Vec<(Span, Fault)>,
    is_cut_short: bool,
    /// Here or in an imported file.
    pub(super) has_unread_import: bool,
    pub(super) mentions: Vec<Mention>,
    /// This file's `import` statements, each with the real path that it reads.
    pub(super) imports: Vec<(Span, PathBuf)>,
    /// With their real paths. Each comes after those that it imports.
    pub(super) files: Vec<(SourceId, PathBuf)>,
}

impl Findings {
    /// Parses a file, and finds its syntax errors.
    pub fn parse(&mut self, text: &str, source: SourceId) -> File {
        let Recovered { file, errors, is_complete } =
            parse_past_errors(text, source, library::declarable_kinds(), MOST_SOUGHT);
        self.is_cut_short |= !is_complete;
        for error in errors {
            self.add(error.into());
        }
        file
    }

    /// Finds the wrong names and misplaced statements. The module must not be run.
    pub fn resolve(
        &mut self,
        file: &File,
        program: &mut Program,
        namespace: &mut Namespace,
        imports: &Imports,
    ) -> Module {
        let (module, faults, mentions) =
            runtime::check(&file.body, program, namespace, &library::BY_NAME, imports, MOST_SOUGHT);
        for fault in faults {
            self.add(fault);
        }
        self.mentions.extend(mentions);
        module
    }

    /// Adds a fault that points into this file.
    pub fn add(&mut self, fault: Fault) {
        let span = fault.span.expect("an error in code has a place");
        self.faults.push((span, fault));
    }

    pub fn add_unread_import(&mut self, fault: Fault) {
        self.has_unread_import = true;
        self.add(fault);
    }

    /// The errors of an imported file stand where its `import` does.
    pub fn add_imported(&mut self, import: Span, path: PathBuf, mut imported: Self) {
        imported.sort_and_cap();
        self.is_cut_short |= imported.is_cut_short;
        self.faults.extend(imported.faults.into_iter().map(|(_, fault)| (import, fault)));
        self.has_unread_import |= imported.has_unread_import;
        self.mentions.extend(imported.mentions);
        self.files.extend(imported.files);
        self.imports.push((import, path));
    }

    /// Tells where this file is, once its imports have been added.
    pub fn set_path(&mut self, source: SourceId, real_path: PathBuf) {
        self.files.push((source, real_path));
    }

    /// Whether the search may have ended before the file did.
    pub fn has_too_many(&self) -> bool {
        self.is_cut_short || self.faults.len() > MOST_REPORTS
    }

    /// In order of position. If some are left out, a last one with no place says so.
    pub fn into_faults(mut self) -> Vec<Fault> {
        self.sort_and_cap();
        let mut faults: Vec<Fault> = self.faults.into_iter().map(|(_, fault)| fault).collect();
        if self.is_cut_short {
            faults.push(TooManyErrors { reported: faults.len() }.into());
        }
        faults
    }

    /// The same for an editor, which shows the errors of another file at its `import`.
    pub fn into_diagnostics(mut self, program: &Program) -> Vec<Diagnostic> {
        self.sort_and_cap();
        let places: Vec<Span> = self.faults.iter().map(|&(place, _)| place).collect();

        let diagnostics = self.into_faults().into_iter().enumerate().map(|(index, fault)| {
            let place = places.get(index);
            let elsewhere = fault.span.filter(|span| Some(span) != place).map(|span| {
                let source = program.source(span.source);
                let (line, column) = source.locate(span.start as usize);
                format!("in {}:{line}:{column}: ", source.name)
            });
            Diagnostic {
                range: place.map(|it| program.source(it.source).original_range(it.bytes())),
                message: elsewhere.unwrap_or_default() + fault.message(),
                hint: fault.hint.clone(),
            }
        });
        diagnostics.collect()
    }

    fn sort_and_cap(&mut self) {
        self.faults.order_by_key(|(place, _)| place.start);
        self.is_cut_short = self.has_too_many();
        self.faults.truncate(MOST_REPORTS);
    }
}
