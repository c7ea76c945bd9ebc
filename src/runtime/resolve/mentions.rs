//! What each name in a file refers to, noted for editors while the file is checked.

use super::{Resolver, Search, Target};
use crate::runtime::code::Global;
use crate::syntax::tree::{Argument, Function, Name, Pattern};
use crate::syntax::{SourceId, Span};

/// It is the same in all files of a program.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Referent {
    Global(Global),
    Local(SourceId, usize),
    Builtin,
}

pub struct Mention {
    pub span: Span,
    pub role: Role,
}

pub enum Role {
    /// If it is declared as a function, it has the parameters that a call can name.
    Declaration { referent: Referent, parameters: Option<Vec<Span>> },
    /// Nearest first. Where there are several, it means the first that holds a function.
    Use { candidates: Vec<Referent> },
    /// The name of an argument.
    Label { callee: Span },
    /// A whole statement with a syntax error, whose names may be missing.
    Broken,
}

impl Referent {
    fn of(target: Target, source: SourceId) -> Self {
        match target {
            Target::Global(global) => Self::Global(global),
            Target::Local(index) => Self::Local(source, index),
            Target::Builtin(_) => Self::Builtin,
        }
    }
}

impl Resolver<'_> {
    pub(super) fn note_declaration(&mut self, name: &Name, target: Target) {
        let referent = Referent::of(target, name.span.source);
        self.note(name.span, || Role::Declaration { referent, parameters: None });
    }

    /// The name that was declared last is this function's.
    pub(super) fn note_parameters(&mut self, function: &Function) {
        if let Some(Mention { role: Role::Declaration { parameters, .. }, .. }) =
            self.resolution.mentions.last_mut()
        {
            let spans = function.parameters.iter().filter_map(|it| match &it.pattern {
                Pattern::One(name) => Some(name.span),
                Pattern::List(..) => None,
            });
            *parameters = Some(spans.collect());
        }
    }

    pub(super) fn note_use(&mut self, name: &Name, targets: impl Iterator<Item = Target>) {
        let candidates = targets.map(|target| Referent::of(target, name.span.source));
        self.note(name.span, || Role::Use { candidates: candidates.collect() });
    }

    pub(super) fn note_labels(&mut self, callee: &Name, arguments: &[Argument]) {
        for label in arguments.iter().filter_map(|argument| argument.name.as_ref()) {
            self.note(label.span, || Role::Label { callee: callee.span });
        }
    }

    pub(super) fn note(&mut self, span: Span, role: impl FnOnce() -> Role) {
        if self.search != Search::FirstError {
            self.resolution.mentions.push(Mention { span, role: role() });
        }
    }
}
