//! Binds every name to a slot before anything runs.
//!
//! A name becomes a global, a local or a builtin. A local gets a heap cell only if it is both
//! captured and changed; closures copy all others.

mod faults;
mod lookup;
mod mentions;
mod namespace;
mod walk;

use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use faults::Misplaced;
pub use mentions::{Content, Mention, MentionKind, Referent};
pub use namespace::Namespace;

use super::builtins::Builtin;
use super::code::Global;
use super::fault::{Cause, Fault};
use super::module::Imports;
use super::program::Program;
use crate::syntax::Span;
use crate::syntax::tree::{Block, Name, StatementKind};

/// Finds a builtin by name, and lists them all for suggestions.
pub type Library = &'static FxHashMap<&'static str, &'static Builtin>;

/// How many errors to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    /// The first wrong name or misplaced `import`. The compiler finds any other misplaced
    /// statement.
    FirstError,
    UpTo(usize),
}

/// The search has found all the errors that it was to look for.
struct Enough;

type Resolved<T> = Result<T, Enough>;

#[derive(Clone, Copy)]
pub enum Target {
    Global(Global),
    Local(usize),
    Builtin(&'static Builtin),
}

/// A variable inside a function or a block.
#[derive(Default)]
pub struct Local {
    /// How many functions enclose its declaration.
    level: usize,
    captured: bool,
    /// It is assigned to, or captured before its `let` has run.
    pub changes: bool,
    /// How many names may mean it, apart from its declaration.
    pub uses: usize,
}

impl Local {
    /// A closure can copy any other variable.
    pub fn needs_cell(&self) -> bool {
        self.captured && self.changes
    }
}

/// What the names of one file mean. A name is known by its offset.
#[derive(Default)]
pub struct Resolution {
    pub locals: Vec<Local>,
    targets: FxHashMap<u32, Target>,
    /// For calls that go to the first of several candidates that holds a function.
    callees: FxHashMap<u32, Vec<Target>>,
    /// Top-level functions that exist from the file's first line on.
    hoisted: FxHashSet<u32>,
    pub faults: Vec<Fault>,
    /// Only a search for several errors notes them.
    pub mentions: Vec<Mention>,
    /// A statement is broken, an import is missing, or a name was let pass because of such a thing.
    pub has_gaps: bool,
    /// The file may have top-level names that nobody can tell, as from a missing import.
    pub may_lack_names: bool,
}

impl Resolution {
    pub fn target(&self, name: &Name) -> Target {
        self.targets[&name.span.start]
    }

    pub fn callees(&self, name: &Name) -> &[Target] {
        &self.callees[&name.span.start]
    }

    pub fn is_hoisted(&self, name: &Name) -> bool {
        self.hoisted.contains(&name.span.start)
    }
}

#[derive(Clone, Copy)]
struct Binding {
    target: Target,
    /// While its `let` is being resolved, a variable is seen only from this many functions deep.
    from_level: usize,
}

struct Resolver<'a> {
    namespace: &'a mut Namespace,
    library: Library,
    imports: &'a Imports,
    resolution: Resolution,
    /// The names declared in each open block. Empty at the top level.
    scopes: Vec<Vec<Rc<str>>>,
    level: usize,
    /// Top-level variables whose `let` is still to come; function bodies see them already.
    upcoming: FxHashMap<Rc<str>, VecDeque<Global>>,
    /// The same for all that the file imports.
    upcoming_imports: FxHashMap<Rc<str>, Global>,
    search: Search,
    /// Whether a loop of the innermost function is open.
    in_loop: bool,
    /// Names that are never reported as unknown, since their declaration is reported as wrong.
    excused: IndexSet<Rc<str>, FxBuildHasher>,
    /// A statement that may declare any name has been passed.
    has_passed_unknown_names: bool,
}

/// Adds the file's top-level names to `namespace`, which no code may run with after an error.
pub fn resolve(
    file: &Block,
    program: &mut Program,
    namespace: &mut Namespace,
    library: Library,
    imports: &Imports,
    search: Search,
) -> Resolution {
    let mut resolver = Resolver {
        namespace,
        library,
        imports,
        resolution: Resolution::default(),
        scopes: Vec::new(),
        level: 0,
        upcoming: FxHashMap::default(),
        upcoming_imports: FxHashMap::default(),
        search,
        in_loop: false,
        excused: IndexSet::default(),
        has_passed_unknown_names: false,
    };
    resolver.allot_globals(file, program);

    if resolver.statements(&file.statements).is_err() {
        resolver.resolution.may_lack_names = true;
    }
    // Nor are they unknown to the files that import this one.
    for name in &resolver.excused {
        resolver.namespace.define(name, program.add_global(name));
    }
    resolver.resolution
}

impl Resolver<'_> {
    fn report(&mut self, cause: impl Cause, span: Span) -> Resolved<()> {
        self.resolution.faults.push(Fault::from(cause).within(span));
        match self.search {
            Search::UpTo(most) if self.resolution.faults.len() < most => Ok(()),
            _ => Err(Enough),
        }
    }

    fn allot_globals(&mut self, file: &Block, program: &mut Program) {
        for statement in &file.statements {
            match &statement.kind {
                StatementKind::Let { pattern, .. } => {
                    for name in pattern.leaves() {
                        self.upcoming
                            .entry(name.text.clone())
                            .or_default()
                            .push_back(program.add_global(&name.text));
                    }
                }
                StatementKind::Function { name, .. }
                    if !self.namespace.functions.contains_key(&name.text) =>
                {
                    let global = program.add_global(&name.text);
                    self.namespace.functions.insert(name.text.clone(), global);
                    self.namespace.bind(&name.text, Target::Global(global), 0);
                    self.resolution.hoisted.insert(name.span.start);
                }
                StatementKind::Import(_) => {
                    let module = self.imports.get(&statement.span.start);
                    self.resolution.may_lack_names |= module.is_none_or(|it| it.may_export_more);
                    if let Some(module) = module {
                        self.upcoming_imports.extend(module.exports.iter().cloned());
                    }
                }
                StatementKind::Broken(broken) => {
                    self.resolution.may_lack_names |= broken.declares_anything;
                    self.excused.extend(broken.declares.iter().map(|name| name.text.clone()));
                }
                _ => {}
            }
        }
    }

    /// Makes a new variable, which is seen from `from_level` functions deep.
    fn declare(&mut self, name: &Name, from_level: usize) {
        let target = match self.scopes.last_mut() {
            Some(scope) => {
                scope.push(name.text.clone());
                self.resolution.locals.push(Local { level: self.level, ..Local::default() });
                Target::Local(self.resolution.locals.len() - 1)
            }
            None => {
                let allotted = self.upcoming.get_mut(&name.text).and_then(VecDeque::pop_front);
                Target::Global(allotted.expect("every top-level `let` has a slot"))
            }
        };
        self.namespace.bind(&name.text, target, from_level);
        self.resolution.targets.insert(name.span.start, target);
        self.note_declaration(name, target);
    }

    /// All top-level functions of one name share a slot, so a later one replaces the earlier for
    /// all callers.
    fn declare_function(&mut self, name: &Name) {
        if !self.scopes.is_empty() {
            return self.declare(name, 0);
        }
        let global = self.namespace.functions[&name.text];
        let bindings = self.namespace.bindings.entry(name.text.clone()).or_default();
        bindings
            .retain(|binding| !matches!(binding.target, Target::Global(known) if known == global));
        self.namespace.bind(&name.text, Target::Global(global), 0);
        self.resolution.targets.insert(name.span.start, Target::Global(global));
        self.note_declaration(name, Target::Global(global));
    }

    fn scoped(&mut self, inside: impl FnOnce(&mut Self) -> Resolved<()>) -> Resolved<()> {
        self.scopes.push(Vec::new());
        inside(self)?;
        for name in self.scopes.pop().expect("the scope is still open") {
            self.namespace.unbind(&name);
        }
        Ok(())
    }
}
