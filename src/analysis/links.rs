//! Each name of a checked program, linked to its definition.

use rustc_hash::FxHashMap;

use crate::common::order::Order;
use crate::runtime::{Content, Mention, MentionKind, Program, Referent};
use crate::syntax::Span;

pub struct Link {
    pub span: Span,
    /// The name in the variable's first declaration. `None` for a builtin and its options.
    pub definition: Option<Span>,
    /// Where only a run can tell which of several definitions is meant, all that could be.
    pub rivals: Vec<Span>,
    pub is_declaration: bool,
}

/// Those of each variable, in order. Only a top-level function can have several.
#[derive(Default)]
struct Declarations<'a>(FxHashMap<Referent, Vec<(Span, &'a Content)>>);

/// In the order of their files and places.
pub fn link(mentions: &[Mention], program: &Program) -> Vec<Link> {
    let mut declarations = Declarations::default();
    for Mention { span, kind } in mentions {
        if let MentionKind::Declaration { referent, content } = kind {
            declarations.0.entry(*referent).or_default().push((*span, content));
        }
    }

    let mut callees: FxHashMap<Span, Referent> = FxHashMap::default();
    let mut links = Vec::new();
    for &Mention { span, ref kind } in mentions {
        // The last is the likeliest.
        let meanings: Vec<Option<Span>> = match kind {
            MentionKind::Declaration { referent, .. } => vec![declarations.first(*referent)],
            MentionKind::Use { candidates } => {
                let possible = declarations.possible(candidates);
                callees.extend(possible.last().map(|&referent| (span, referent)));
                possible.into_iter().map(|referent| declarations.first(referent)).collect()
            }
            MentionKind::Label { callee } => {
                let callee = callees.get(callee).copied().unwrap_or(Referent::Builtin);
                let is_named = |parameter: &Span| program.text(*parameter) == program.text(span);
                declarations.parameters(callee).filter(is_named).map(Some).collect()
            }
            MentionKind::Broken => continue,
        };
        links.push(Link {
            span,
            definition: meanings.last().copied().flatten(),
            rivals: meanings.iter().flatten().copied().filter(|_| meanings.len() > 1).collect(),
            is_declaration: matches!(kind, MentionKind::Declaration { .. }),
        });
    }
    links.order_by_key(|link| (link.span.source, link.span.start));
    links
}

impl Declarations<'_> {
    fn of(&self, referent: Referent) -> &[(Span, &Content)] {
        self.0.get(&referent).map_or(&[], Vec::as_slice)
    }

    fn first(&self, referent: Referent) -> Option<Span> {
        self.of(referent).first().map(|&(span, _)| span)
    }

    /// A call goes to the nearest candidate that holds a function, or else to the last. These are
    /// the ones that could be it.
    fn possible(&self, candidates: &[Referent]) -> Vec<Referent> {
        let mut possible = Vec::new();
        for (index, &candidate) in candidates.iter().enumerate() {
            let content = self.of(candidate).first().map(|&(_, content)| content);
            if !matches!(content, Some(Content::Data)) || index + 1 == candidates.len() {
                possible.push(candidate);
            }
            if matches!(content, Some(Content::Function(_))) {
                break;
            }
        }
        possible
    }

    fn parameters(&self, function: Referent) -> impl Iterator<Item = Span> {
        self.of(function).iter().flat_map(|(_, content)| match content {
            Content::Function(parameters) => parameters.clone(),
            Content::Data | Content::Unknown => Vec::new(),
        })
    }
}
