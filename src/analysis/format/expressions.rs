//! The style of operators, calls, lists and maps.

use itertools::Itertools;

use super::layout::{GroupId, Kind};
use super::parts;
use super::values::{is_collection, is_data, is_word};
use super::writer::{Gap, Writer};
use crate::syntax::{Node, Rule};

/// Loosest first.
const OPERATORS: [Rule; 7] =
    [Rule::or, Rule::and, Rule::comparison, Rule::range, Rule::sum, Rule::product, Rule::power];

impl Writer<'_> {
    /// [`Self::node`] for an expression or a part of one.
    pub fn expression_part(&mut self, node: Node) -> Option<GroupId> {
        match node.as_rule() {
            Rule::expression => return self.operations(&parts(node)),
            Rule::term => return self.term(&parts(node)),
            Rule::arguments | Rule::parameters => return self.members("(", node),
            Rule::map => return self.members("{", node),
            Rule::list | Rule::list_pattern => return self.members("[", node),
            Rule::access => {
                self.sign(".");
                return self.unspaced(&parts(node));
            }
            Rule::group => self.enclosed("(", parts(node)),
            Rule::index => self.enclosed("[", parts(node)),
            Rule::key => {
                self.unspaced(&parts(node));
                self.sign(":");
            }
            Rule::size => self.respell(&node, node.as_str().replace(' ', "")),
            _ => self.copy(&node),
        }
        None
    }

    fn unspaced(&mut self, nodes: &[Node]) -> Option<GroupId> {
        let mut last_bracket = None;
        for node in nodes {
            last_bracket = self.node(node.clone());
            if node.as_rule() == Rule::not {
                self.gap(Gap::Space);
            }
        }
        last_bracket
    }

    /// A line that is too long ends after each of its loosest operators.
    fn operations(&mut self, nodes: &[Node]) -> Option<GroupId> {
        let is_used = |operator: &Rule| nodes.iter().any(|node| node.as_rule() == *operator);
        let loosest = match OPERATORS.into_iter().find(is_used) {
            None | Some(Rule::power) => return self.unspaced(nodes),
            Some(loosest) => loosest,
        };
        let steps = nodes.split_inclusive(|node| node.as_rule() == loosest).collect_vec();
        let (last, steps) = steps.split_last().expect("an operator has operands");
        // `== 0` is no better on a line of its own.
        let is_short_test = loosest == Rule::comparison && steps.len() == 1 && is_word(last);

        self.group(Kind::Chain, |writer| {
            for step in steps {
                let (operator, operand) = step.split_last().expect("it ends in the operator");
                writer.operations(operand);
                // `not in` is one token.
                let sign = operator.as_str().split_whitespace().join(" ");
                if loosest == Rule::range {
                    writer.operator(operator, sign);
                    continue;
                }
                writer.operator(operator, format!(" {sign}"));
                if is_short_test {
                    writer.gap(Gap::Space);
                } else {
                    writer.kept_gap(Gap::First(" "));
                }
            }
            let last_bracket = writer.operations(last);
            last_bracket.filter(|_| loosest == Rule::comparison && is_collection(last))
        });
        None
    }

    /// A line of several method calls that is too long ends before each of them.
    fn term(&mut self, nodes: &[Node]) -> Option<GroupId> {
        let is_method =
            |node: &Node| node.as_rule() == Rule::access && parts(node.clone()).len() > 1;
        let methods = nodes.iter().filter(|node| is_method(node)).count();
        if methods == 0 {
            return self.unspaced(nodes);
        }

        let mut last_bracket = None;
        self.group(Kind::Chain, |writer| {
            for node in nodes {
                if is_method(node) && (methods > 1 || writer.is_at_line_end()) {
                    writer.kept_gap(Gap::First(""));
                }
                last_bracket = writer.node(node.clone());
            }
            None
        });
        last_bracket.filter(|_| methods == 1)
    }

    /// Brackets around one expression, which only their author opens.
    fn enclosed(&mut self, opener: &'static str, nodes: Vec<Node>) {
        let [inside, closer] = &nodes[..] else { unreachable!("an expression and a closer") };
        self.sign(opener);
        if self.is_at_line_end() {
            self.group(Kind::Bracket, |writer| {
                writer.kept_gap(Gap::First(""));
                writer.node(inside.clone());
                writer.gap(Gap::Last(""));
                None
            });
        } else {
            self.node(inside.clone());
        }
        self.copy(closer);
    }

    /// Brackets around any number of members. Gives the group that opens if they are too long.
    fn members(&mut self, opener: &'static str, node: Node) -> Option<GroupId> {
        let rule = node.as_rule();
        let mut members = parts(node);
        let closer = members.pop().expect("a bracket is closed");
        self.sign(opener);
        if members.is_empty() && !self.is_at_comment() {
            self.copy(&closer);
            return None;
        }

        let mut stand_in = None;
        let group = self.group(Kind::Bracket, |writer| {
            if !members.is_empty() {
                writer.kept_gap(Gap::First(""));
            }
            match (rule, &members[..]) {
                (_, []) => {}
                (Rule::list, [_, second, ..]) if second.as_rule() == Rule::for_clause => {
                    writer.comprehension(&members);
                }
                (Rule::list, items) if items.iter().all(is_data) => writer.rows(items),
                (Rule::list_pattern, items) => writer.rows(items),
                (Rule::arguments, arguments) => {
                    // A lone argument, or a function's block, opens in place of the call.
                    let last_bracket = writer.one_to_a_line(arguments);
                    stand_in = last_bracket
                        .filter(|&last| arguments.len() == 1 || writer.kind(last) == Kind::Block);
                }
                (Rule::list, [item]) if is_collection(&parts(item.clone())) => {
                    stand_in = writer.one_to_a_line(&members);
                }
                _ => drop(writer.one_to_a_line(&members)),
            }
            writer.gap(Gap::Last(""));
            stand_in
        });
        self.copy(&closer);
        stand_in.or(Some(group))
    }

    fn one_to_a_line(&mut self, members: &[Node]) -> Option<GroupId> {
        let mut last_bracket = None;
        for (index, member) in members.iter().enumerate() {
            if index > 0 {
                self.comma();
                self.gap(Gap::Between(" "));
            }
            last_bracket = self.node(member.clone());
        }
        self.comma_if_open();
        last_bracket
    }

    /// Data keeps its author's rows, and a row that is too long is wrapped.
    fn rows(&mut self, items: &[Node]) {
        self.node(items[0].clone());
        for item in &items[1..] {
            self.comma();
            self.group(Kind::Flush, |writer| {
                writer.kept_gap(Gap::Between(" "));
                writer.node(item.clone());
                None
            });
        }
        self.comma_if_open();
    }

    fn comprehension(&mut self, nodes: &[Node]) {
        self.node(nodes[0].clone());
        for clause in &nodes[1..] {
            self.gap(Gap::First(" "));
            self.node(clause.clone());
        }
    }
}
