//! The code of a session, with its constants and its sources.

use std::rc::Rc;

use super::code::{CallSite, Global, Op, Prototype};
use super::fused::FusedCode;
use super::values::Value;
use crate::syntax::{Source, SourceId, Span};

/// All the code of a session. It only grows, so addresses stay valid.
#[derive(Clone, Default)]
pub struct Program {
    pub(super) code: Vec<Op>,
    /// The source of each instruction.
    pub(super) spans: Vec<Span>,
    pub(super) fused: FusedCode,
    pub(super) constants: Vec<Value>,
    pub(super) prototypes: Vec<Rc<Prototype>>,
    pub(super) calls: Vec<CallSite>,
    /// The name of each top-level variable.
    pub(super) globals: Vec<Rc<str>>,
    sources: Vec<Rc<Source>>,
}

impl Program {
    pub fn add_source(&mut self, source: Source) -> SourceId {
        self.sources.push(Rc::new(source));
        self.sources.len() as SourceId - 1
    }

    pub fn source(&self, id: SourceId) -> &Rc<Source> {
        &self.sources[id as usize]
    }

    pub fn text(&self, span: Span) -> &str {
        &self.source(span.source).text[span.bytes()]
    }

    pub(super) fn add_global(&mut self, name: &Rc<str>) -> Global {
        self.globals.push(name.clone());
        self.globals.len() as Global - 1
    }
}
