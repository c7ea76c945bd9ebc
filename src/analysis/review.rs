//! What a check has found out about a script and all that it imports.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::findings::Findings;
use super::links::{Link, link};
use super::names::{Context, Meaning, Names};
use super::tokens::{Scanner, TokenKind};
use super::{Diagnostic, clean_offset};
use crate::runtime::{MentionKind, Program};
use crate::syntax::{Source, SourceId, Span};

/// Some bytes of a file as it was written.
#[derive(Clone)]
pub struct Location {
    /// The real one.
    pub path: PathBuf,
    pub range: Range<usize>,
    source: Rc<Source>,
}

impl Location {
    /// The whole text of the file.
    pub fn code(&self) -> &str {
        self.source.original()
    }

    /// From 1.
    pub fn line(&self) -> usize {
        super::text::clean(&self.code()[..self.range.start]).matches('\n').count() + 1
    }

    pub fn text(&self) -> &str {
        &self.code()[self.range.clone()]
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.range == other.range
    }
}

/// A place where a variable is named.
pub struct Reference {
    pub location: Location,
    pub is_declaration: bool,
}

/// Offsets are bytes of the script as it was written.
pub struct Review {
    pub diagnostics: Vec<Diagnostic>,
    /// So a file that comes to exist could change this review.
    pub has_unread_import: bool,
    program: Program,
    /// Each comes after those that it imports, so the script itself is the last.
    files: Vec<(SourceId, PathBuf)>,
    /// The script's own `import` statements.
    imports: Vec<(Span, PathBuf)>,
    links: Vec<Link>,
    /// The parts of the script in which names may have gone unseen.
    gaps: Vec<Span>,
}

impl Review {
    /// The findings are those of a script file.
    pub fn new(mut findings: Findings, program: Program) -> Self {
        let files = std::mem::take(&mut findings.files);
        let &(id, _) = files.last().expect("the script is a file");

        let broken = findings.mentions.iter().filter(|it| matches!(it.kind, MentionKind::Broken));
        let whole = Span::new(id, 0..program.source(id).text.len());
        let gaps = broken.map(|it| it.span).chain(findings.has_too_many().then_some(whole));
        Self {
            gaps: gaps.filter(|gap| gap.source == id).collect(),
            links: link(&findings.mentions, &program),
            imports: std::mem::take(&mut findings.imports),
            has_unread_import: findings.has_unread_import,
            diagnostics: findings.into_diagnostics(&program),
            program,
            files,
        }
    }

    /// The texts of all that the script imports, for a [`Context`].
    pub fn imported(&self) -> Vec<&str> {
        let (_, imported) = self.files.split_last().expect("the script is a file");
        imported.iter().map(|&(id, _)| &*self.program.source(id).text).collect()
    }

    pub fn reads(&self, path: &Path) -> bool {
        self.files.iter().any(|(_, known)| known == path)
    }

    /// Where the name at the offset is declared, or the start of the file that is imported there.
    pub fn definition(&self, offset: usize) -> Option<Location> {
        let offset = self.clean_offset(offset);
        if let Some((_, path)) = self.imports.iter().find(|(span, _)| touches(*span, offset)) {
            let &(id, _) = self.files.iter().find(|(_, known)| known == path)?;
            return Some(self.locate(Span::new(id, 0..0)));
        }
        self.variable_at(offset).map(|(_, definition)| self.locate(definition))
    }

    /// The name of a variable at the offset, and its definition.
    pub fn variable(&self, offset: usize) -> Option<(Location, Location)> {
        let (name, definition) = self.variable_at(self.clean_offset(offset))?;
        Some((self.locate(name), self.locate(definition)))
    }

    /// Those in the script itself, in order.
    pub fn references(&self, definition: &Location) -> Vec<Reference> {
        let name = super::text::clean(definition.text());
        let is_meant =
            |span: Span| self.program.text(span) == name && self.locate(span) == *definition;
        let links = self.own_links().filter(|link| link.definition.is_some_and(is_meant));
        let refer = |link: &Link| Reference {
            location: self.locate(link.span),
            is_declaration: link.is_declaration,
        };
        links.map(refer).collect()
    }

    /// The line of the first use of a word that a syntax error hides from [`Self::references`].
    pub fn hidden_use(&self, word: &str) -> Option<usize> {
        let start = self.gaps.iter().find_map(|&gap| {
            let mut tokens = Scanner::new(self.program.text(gap));
            let token = tokens.find(|token| token.kind == TokenKind::Word && token.text == word)?;
            Some(gap.start as usize + token.start)
        })?;
        Some(self.script().locate(start).0)
    }

    /// The line of the first call of which only a run can tell whether it means this definition.
    pub fn doubtful_use(&self, definition: &Location) -> Option<usize> {
        let is_in_doubt =
            |link: &&Link| link.rivals.iter().any(|&it| self.locate(it) == *definition);
        let link = self.own_links().find(is_in_doubt)?;
        Some(self.script().locate(link.span.start as usize).0)
    }

    /// Whether each name has the same definition in both, however it is spelt.
    pub fn is_linked_like(&self, other: &Self) -> bool {
        self.definition_numbers().eq(other.definition_numbers())
    }

    fn definition_numbers(&self) -> impl Iterator<Item = Option<usize>> {
        let place = |span: Span| (span.source, span.start);
        let number = move |span| self.links.partition_point(|it| place(it.span) < place(span));
        self.links.iter().map(move |link| link.definition.map(number))
    }

    fn variable_at(&self, offset: usize) -> Option<(Span, Span)> {
        if self.gaps.iter().any(|&gap| touches(gap, offset)) {
            return self.guess_variable(offset);
        }
        match self.own_links().find(|link| touches(link.span, offset)) {
            Some(link) => Some((link.span, link.definition?)),
            // Its declaration may have a syntax error.
            None if !self.gaps.is_empty() => self.guess_variable(offset),
            None => None,
        }
    }

    /// Goes by the tokens, where there is no tree.
    fn guess_variable(&self, offset: usize) -> Option<(Span, Span)> {
        let scripts = self.imported();
        let names = Names::of(&self.script().text, Context { variables: &[], scripts: &scripts });
        let place = names.outline.word_at(offset)?;
        let Meaning::Declared(declared) = names.meaning(place) else { return None };

        let file = declared.script.map_or(self.id(), |script| self.files[script].0);
        let definition = declared.outline.tokens[declared.declaration.name].bytes();
        Some((
            Span::new(self.id(), names.outline.tokens[place].bytes()),
            Span::new(file, definition),
        ))
    }

    fn own_links(&self) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(|link| link.span.source == self.id())
    }

    fn locate(&self, span: Span) -> Location {
        let (_, path) = self.files.iter().find(|(id, _)| *id == span.source).expect("it was read");
        let source = self.program.source(span.source).clone();
        Location { path: path.clone(), range: source.original_range(span.bytes()), source }
    }

    fn clean_offset(&self, offset: usize) -> usize {
        clean_offset(self.script().original(), self.script(), offset)
    }

    fn script(&self) -> &Source {
        self.program.source(self.id())
    }

    fn id(&self) -> SourceId {
        self.files.last().expect("the script is a file").0
    }
}

/// A cursor at the end of a word is still on it.
fn touches(span: Span, offset: usize) -> bool {
    (span.start as usize..=span.end as usize).contains(&offset)
}
