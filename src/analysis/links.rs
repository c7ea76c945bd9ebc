//! Each name of a checked program, linked to its definition.

use rustc_hash::FxHashMap;

use crate::common::order::Order;
use crate::runtime::{Mention, Program, Referent, Role};
use crate::syntax::Span;

#[derive(Clone, Copy)]
pub struct Link {
    pub span: Span,
    /// The name in the variable's first declaration. `None` for a builtin and its options.
    pub definition: Option<Span>,
    pub is_declaration: bool,
}

struct Definition<'a> {
    span: Span,
    parameters: Option<&'a [Span]>,
}

/// In the order of their files and places.
pub fn link(mentions: &[Mention], program: &Program) -> Vec<Link> {
    let mut definitions: FxHashMap<Referent, Definition> = FxHashMap::default();
    for Mention { span, role } in mentions {
        if let Role::Declaration { referent, parameters } = role {
            let definition = Definition { span: *span, parameters: parameters.as_deref() };
            definitions.entry(*referent).or_insert(definition);
        }
    }

    let mut meant: FxHashMap<Span, &Definition> = FxHashMap::default();
    let mut links = Vec::new();
    for &Mention { span, ref role } in mentions {
        let definition = match role {
            Role::Declaration { referent, .. } => Some(definitions[referent].span),
            Role::Use { candidates } => likeliest(candidates, &definitions).map(|definition| {
                meant.insert(span, definition);
                definition.span
            }),
            Role::Label { callee } => {
                let parameters = meant.get(callee).and_then(|function| function.parameters);
                let mut parameters = parameters.into_iter().flatten().copied();
                parameters.find(|&parameter| program.text(parameter) == program.text(span))
            }
            Role::Broken => continue,
        };
        let is_declaration = matches!(role, Role::Declaration { .. });
        links.push(Link { span, definition, is_declaration });
    }
    links.order_by_key(|link| (link.span.source, link.span.start));
    links
}

/// Only a run can tell which variable holds a function. One that is declared as such surely does.
fn likeliest<'d, 'a>(
    candidates: &[Referent],
    definitions: &'d FxHashMap<Referent, Definition<'a>>,
) -> Option<&'d Definition<'a>> {
    let is_function = |candidate: &&Referent| {
        **candidate == Referent::Builtin
            || definitions.get(candidate).is_some_and(|it| it.parameters.is_some())
    };
    definitions.get(candidates.iter().find(is_function).or(candidates.first())?)
}
