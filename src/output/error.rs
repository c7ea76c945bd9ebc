//! The public face of an error.

use super::report::{Details, Excerpt, render};
use crate::common::text::visible;
use crate::runtime::{Fault, FaultKind, Program};

/// Why some code failed. It displays as one line; [`Error::report`] tells the rest.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Error(Box<Details>);

impl Error {
    pub(crate) fn new(fault: &Fault, program: &Program) -> Self {
        let mut trace: Vec<String> = (fault.trace.iter())
            .map(|step| {
                let source = program.source(step.call.source);
                let (line, column) = source.locate(step.call.start as usize);
                let times =
                    if step.times > 1 { format!(" ({} times)", step.times) } else { String::new() };
                visible(&format!(
                    "in `{}`, called at {}:{line}:{column}{times}",
                    step.function, source.name
                ))
                .into_owned()
            })
            .collect();
        trace.extend((fault.untraced > 0).then(|| format!("and {} more calls", fault.untraced)));
        Self(Box::new(Details {
            kind: fault.kind,
            message: visible(fault.message()).into_owned(),
            hint: fault.hint.as_deref().map(|hint| visible(hint).into_owned()),
            excerpt: fault.span.map(|span| Excerpt::new(program.source(span.source), span)),
            trace,
        }))
    }

    /// An error that belongs to no code.
    pub(crate) fn bare(fault: impl Into<Fault>) -> Self {
        Self::new(&fault.into(), &Program::default())
    }

    /// What `error.kind` would be in a script, or `"syntax"` or `"interrupted"`.
    pub fn kind(&self) -> &'static str {
        self.0.kind.name()
    }

    /// What to try instead.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The name of the code in which it arose, with the line and the column, both from 1.
    pub fn place(&self) -> Option<(&str, usize, usize)> {
        self.0.excerpt.as_ref().map(|excerpt| (&excerpt.name[..], excerpt.line, excerpt.column))
    }

    /// The whole report as the `puz` command shows it: the place, the text underlined, the hint and
    /// the calls.
    pub fn report(&self) -> String {
        self.render(false)
    }

    pub(crate) fn render(&self, color: bool) -> String {
        render(&self.0, color)
    }

    pub(crate) fn fault_kind(&self) -> FaultKind {
        self.0.kind
    }
}
