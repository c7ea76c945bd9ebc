//! The sorts of expression that the style tells apart, each given as the nodes that it is made of.

use itertools::Itertools;

use super::parts;
use crate::syntax::{Node, Rule};

/// What the nodes of an expression come to, if that is one literal or name with at most a minus.
fn lone_value<'a>(nodes: &[Node<'a>]) -> Option<Node<'a>> {
    let term = nodes.iter().filter(|node| node.as_rule() != Rule::negate).exactly_one().ok()?;
    term.clone().into_inner().exactly_one().ok()
}

pub fn is_word(nodes: &[Node]) -> bool {
    lone_value(nodes).is_some_and(|value| {
        matches!(
            value.as_rule(),
            Rule::int | Rule::float | Rule::size | Rule::constant | Rule::name
        )
    })
}

pub fn is_collection(nodes: &[Node]) -> bool {
    lone_value(nodes).is_some_and(|value| matches!(value.as_rule(), Rule::list | Rule::map))
}

pub fn is_string(nodes: &[Node]) -> bool {
    lone_value(nodes)
        .is_some_and(|value| matches!(value.as_rule(), Rule::string | Rule::raw_string))
}

/// Whether an expression has only numbers, names, strings, operators, and lists of such.
pub fn is_data(expression: &Node) -> bool {
    let mut terms = expression.clone().into_inner().filter(|node| node.as_rule() == Rule::term);
    terms.all(|term| {
        let term = [term];
        match lone_value(&term).filter(|value| value.as_rule() == Rule::list) {
            Some(list) => {
                parts(list).iter().all(|it| it.as_rule() != Rule::for_clause && is_data(it))
            }
            None => is_word(&term) || is_string(&term),
        }
    })
}
