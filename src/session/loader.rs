//! Reads and compiles a script with all that it imports.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::faults::ImportFault;
use crate::analysis::{Findings, format};
use crate::common::stack::with_stack_for_code;
use crate::library;
use crate::library::disk::{self, Access};
use crate::runtime::{Imports, Machine, Module, Namespace, Outcome, compile};
use crate::syntax::tree::{Block, ExprKind, Pattern, StatementKind, SuffixKind};
use crate::syntax::{MAX_SOURCE_BYTES, Source, SourceId, parse};

/// The imported files, by their real paths.
pub type Modules = FxHashMap<PathBuf, Rc<Module>>;

/// Code that is ready to be compiled.
pub struct Script {
    source: Source,
    origin: Origin,
    /// Its bytes were not Unicode.
    pub is_guessed: bool,
}

enum Origin {
    Typed,
    Piped,
    File(PathBuf),
}

/// What is known about a compiled script besides its code.
pub struct Entry {
    pub source: SourceId,
    /// Each `import` statement, with the real path of its file.
    pub imports: Vec<(Range<usize>, PathBuf)>,
    pub ending: Ending,
    /// The variable that the last statement declares or changes.
    pub assigned: Option<Rc<str>>,
}

/// The last statement, and where it starts if it is an expression.
#[derive(Clone, Copy)]
pub enum Ending {
    Statement,
    Call(usize),
    /// An `if` or a `try`.
    Branch(usize),
    Other(usize),
}

impl Script {
    pub fn typed(name: &str, code: &str) -> Self {
        let source = Source::new(name.to_owned(), code.to_owned());
        Self { source, origin: Origin::Typed, is_guessed: false }
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// With its own line ends and byte-order mark.
    pub fn as_written(&self) -> &str {
        self.source.original()
    }

    pub fn format(self, machine: &mut Machine) -> Outcome<String> {
        let id = machine.program_mut().add_source(self.source);
        format(machine.program().source(id), id)
    }

    pub fn read(machine: &mut Machine, path: &Path) -> Outcome<Self> {
        // UTF-16 takes two bytes for each one of the text.
        let most_bytes = 2 * MAX_SOURCE_BYTES as u64 + 2;
        let (name, origin, bytes) = if path == Path::new("-") {
            let input = machine.meter.budget().host().standard_input();
            let bytes = disk::read_stream(input, "stdin", most_bytes, &mut machine.meter)?;
            ("stdin".to_owned(), Origin::Piped, bytes)
        } else {
            let name = path.display().to_string();
            let bytes = disk::read(path, &name, most_bytes, &mut machine.meter)?;
            (name, Origin::File(path.to_owned()), bytes)
        };
        let decoded = disk::decode(machine, &bytes, &name)?;
        Ok(Self { source: Source::new(name, decoded.text), origin, is_guessed: decoded.guessed })
    }
}

pub struct Loader<'a> {
    machine: &'a mut Machine,
    modules: &'a mut Modules,
    /// The files being loaded, outermost first.
    chain: Vec<PathBuf>,
    /// While checking, the errors of the file that was loaded last. Loading then goes past them.
    findings: Option<Findings>,
}

impl<'a> Loader<'a> {
    pub fn new(machine: &'a mut Machine, modules: &'a mut Modules) -> Self {
        Self { machine, modules, chain: Vec::new(), findings: None }
    }

    pub fn load(&mut self, script: Script, namespace: &mut Namespace) -> Outcome<(Module, Entry)> {
        self.load_for(None, script, namespace)
    }

    /// All the errors in a script and in what it imports. The modules must not be run afterwards.
    pub fn check(mut self, script: Script, namespace: &mut Namespace) -> Outcome<Findings> {
        self.findings = Some(Findings::default());
        self.load(script, namespace)?;
        Ok(self.take_findings())
    }

    fn load_for(
        &mut self,
        importer: Option<SourceId>,
        script: Script,
        names: &mut Namespace,
    ) -> Outcome<(Module, Entry)> {
        let source = self.machine.program_mut().add_source(script.source);
        let folder = match &script.origin {
            Origin::Typed => PathBuf::new(),
            Origin::Piped => {
                self.machine.state::<Access>().add_script(source, None, None);
                PathBuf::new()
            }
            Origin::File(path) => {
                let host = self.machine.meter.budget().host();
                let real = host.real_path(path);
                let is_link = host.is_link(path);
                self.machine.state::<Access>().add_script(source, real.parent(), importer);
                let beside = if is_link { &real } else { path }.parent().map(Path::to_owned);
                self.chain.push(real);
                beside.unwrap_or_default()
            }
        };
        with_stack_for_code(|| self.compile(source, &folder, names))
    }

    fn compile(
        &mut self,
        source: SourceId,
        folder: &Path,
        namespace: &mut Namespace,
    ) -> Outcome<(Module, Entry)> {
        if self.findings.is_some() {
            let entry =
                Entry { source, imports: Vec::new(), ending: Ending::Statement, assigned: None };
            return Ok((self.examine(source, folder, namespace), entry));
        }

        let text = &self.machine.program().source(source).text;
        let file = parse(text, source, library::declarable_kinds())?.body;
        let mut entry =
            Entry { source, imports: Vec::new(), ending: ending(&file), assigned: assigned(&file) };
        let mut imports = Imports::default();
        for statement in &file.statements {
            if let StatementKind::Import(path) = &statement.kind {
                let real = self
                    .import(source, &folder.join(path))
                    .map_err(|fault| fault.within(statement.span))?;
                imports.insert(statement.span.start, self.modules[&real].clone());
                entry.imports.push((statement.span.bytes(), real));
            }
        }
        Ok((
            compile(&file, self.machine.program_mut(), namespace, &library::BY_NAME, &imports)?,
            entry,
        ))
    }

    /// Like `compile`, but it leaves the errors in `findings`.
    fn examine(&mut self, source: SourceId, folder: &Path, namespace: &mut Namespace) -> Module {
        let mut findings = Findings::default();
        let file = findings.parse(&self.machine.program().source(source).text, source);

        let mut imports = Imports::default();
        for statement in &file.body.statements {
            let StatementKind::Import(path) = &statement.kind else { continue };
            match self.import(source, &folder.join(path)) {
                Ok(real) => {
                    imports.insert(statement.span.start, self.modules[&real].clone());
                    findings.add_imported(statement.span, real, self.take_findings());
                }
                Err(fault) => findings.add_unread_import(fault.within(statement.span)),
            }
        }

        let module = findings.resolve(&file, self.machine.program_mut(), namespace, &imports);
        if let Some(path) = self.chain.last() {
            findings.set_path(source, path.clone());
        }
        self.findings = Some(findings);
        module
    }

    fn take_findings(&mut self) -> Findings {
        std::mem::take(self.findings.as_mut().expect("the loader is checking"))
    }

    fn import(&mut self, importer: SourceId, path: &Path) -> Outcome<PathBuf> {
        const LONGEST_CHAIN: usize = 256;
        let real = Access::confine_for(self.machine, importer, path)?;
        if let Some(start) = self.chain.iter().position(|file| *file == real) {
            let names =
                self.chain[start..].iter().chain([&real]).filter_map(|file| file.file_name());
            let files = names.map(|name| name.display().to_string()).collect();
            return Err(ImportFault::Cycle { files }.into());
        }
        if self.chain.len() > LONGEST_CHAIN {
            return Err(ImportFault::TooDeep { most: LONGEST_CHAIN }.into());
        }
        if !self.modules.contains_key(&real) {
            let script =
                Script::read(self.machine, if path == Path::new("-") { &real } else { path })?;
            let (module, _) = self.load_for(Some(importer), script, &mut Namespace::default())?;
            self.chain.pop();
            self.modules.insert(real.clone(), Rc::new(module));
        }
        Ok(real)
    }
}

fn assigned(file: &Block) -> Option<Rc<str>> {
    match &file.statements.last()?.kind {
        StatementKind::Let { pattern: Pattern::One(name), .. } => Some(name.text.clone()),
        StatementKind::Assign { target: Pattern::One(place), .. }
        | StatementKind::Update { place, .. } => {
            place.keys.is_empty().then(|| place.variable.text.clone())
        }
        _ => None,
    }
}

fn ending(file: &Block) -> Ending {
    let Some(last) = file.statements.last() else { return Ending::Statement };
    let (StatementKind::Expr(expr), start) = (&last.kind, last.span.start as usize) else {
        return Ending::Statement;
    };
    match &expr.kind {
        ExprKind::If(..) | ExprKind::Try(_) => Ending::Branch(start),
        ExprKind::Postfix(_, suffixes) => match suffixes.last().map(|suffix| &suffix.kind) {
            Some(SuffixKind::Call(_) | SuffixKind::Method(..)) => Ending::Call(start),
            _ => Ending::Other(start),
        },
        _ => Ending::Other(start),
    }
}
