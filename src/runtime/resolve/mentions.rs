//! What each name in a file refers to, noted for editors while the file is checked.

use super::{Resolver, Search, Target};
use crate::runtime::code::Global;
use crate::syntax::tree::{Argument, Expr, ExprKind, Function, Name, Pattern};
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
    pub kind: MentionKind,
}

/// What a variable holds, as far as its declaration tells.
pub enum Content {
    /// With the parameters that a call can name.
    Function(Vec<Span>),
    Data,
    Unknown,
}

pub enum MentionKind {
    Declaration {
        referent: Referent,
        content: Content,
    },
    /// Nearest first. Where there are several, it means the first that holds a function.
    Use {
        candidates: Vec<Referent>,
    },
    /// The name of an argument.
    Label {
        callee: Span,
    },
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

impl Content {
    pub(super) fn of_function(function: &Function) -> Self {
        let names = function.parameters.iter().filter_map(|parameter| match &parameter.pattern {
            Pattern::One(name) => Some(name.span),
            Pattern::List(..) => None,
        });
        Self::Function(names.collect())
    }

    pub(super) fn of(value: &Expr) -> Self {
        match &value.kind {
            ExprKind::Function(function) => Self::of_function(function),
            ExprKind::Postfix(base, suffixes) => match (&base.kind, &suffixes[..]) {
                (ExprKind::Name(callee), [_]) if &*callee.text == "memo" => {
                    Self::Function(Vec::new())
                }
                _ => Self::Unknown,
            },
            ExprKind::Name(_) | ExprKind::If(..) | ExprKind::Try(_) => Self::Unknown,
            _ => Self::Data,
        }
    }
}

impl Resolver<'_> {
    pub(super) fn note_declaration(&mut self, name: &Name, target: Target) {
        let referent = Referent::of(target, name.span.source);
        self.note(name.span, || MentionKind::Declaration { referent, content: Content::Unknown });
    }

    /// Of the variable that was declared last.
    pub(super) fn note_content(&mut self, known: impl FnOnce() -> Content) {
        if let Some(Mention { kind: MentionKind::Declaration { content, .. }, .. }) =
            self.resolution.mentions.last_mut()
        {
            *content = known();
        }
    }

    pub(super) fn note_use(&mut self, name: &Name, targets: impl Iterator<Item = Target>) {
        let candidates = targets.map(|target| Referent::of(target, name.span.source));
        self.note(name.span, || MentionKind::Use { candidates: candidates.collect() });
    }

    pub(super) fn note_labels(&mut self, callee: &Name, arguments: &[Argument]) {
        for label in arguments.iter().filter_map(|argument| argument.name.as_ref()) {
            self.note(label.span, || MentionKind::Label { callee: callee.span });
        }
    }

    pub(super) fn note(&mut self, span: Span, kind: impl FnOnce() -> MentionKind) {
        if self.search != Search::FirstError {
            self.resolution.mentions.push(Mention { span, kind: kind() });
        }
    }
}
