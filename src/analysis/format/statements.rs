//! The style of statements, blocks and declarations.

use super::layout::{GroupId, Kind};
use super::parts;
use super::values::is_string;
use super::writer::{Gap, Writer};
use crate::syntax::{Node, Rule};

impl Writer<'_> {
    pub fn program(&mut self, program: Node) {
        self.group(Kind::Flush, |writer| {
            writer.open();
            writer.lines(parts(program));
            writer.gap(Gap::Last(""));
            None
        });
    }

    /// Writes any node, and gives the bracket at its end if that could stand in for a group around
    /// it.
    pub fn node(&mut self, node: Node) -> Option<GroupId> {
        match node.as_rule() {
            Rule::fn_statement | Rule::function => return self.function(parts(node)),
            Rule::block => return Some(self.blocks(&[node])),
            Rule::if_expression | Rule::try_expression => self.branches(parts(node)),
            Rule::assert_statement => self.assertion(parts(node)),
            Rule::declaration => self.declaration(parts(node)),
            Rule::route_line | Rule::line_line => self.path(parts(node)),

            Rule::let_statement
            | Rule::for_statement
            | Rule::while_statement
            | Rule::return_statement
            | Rule::import_statement
            | Rule::expression_statement
            | Rule::field
            | Rule::peg_line
            | Rule::goal_line
            | Rule::spot_line
            | Rule::parameter
            | Rule::argument
            | Rule::entry
            | Rule::for_clause
            | Rule::if_clause => return self.words(&parts(node)),

            _ => return self.expression_part(node),
        }
        None
    }

    /// Nodes with spaces between them.
    fn words(&mut self, nodes: &[Node]) -> Option<GroupId> {
        let mut last_bracket = None;
        for (index, node) in nodes.iter().enumerate() {
            // Unlike other values, a string has no place for a line end of its own.
            let is_value =
                index > 0 && matches!(nodes[index - 1].as_rule(), Rule::equals | Rule::assign);
            if is_value && is_string(&parts(node.clone())) {
                return self.carried_on(node.clone());
            }
            if index > 0 && !matches!(node.as_rule(), Rule::colon | Rule::parameters) {
                self.gap(Gap::Space);
            }
            last_bracket = self.node(node.clone());
        }
        last_bracket
    }

    fn lines(&mut self, lines: Vec<Node>) {
        for (index, line) in lines.into_iter().enumerate() {
            self.gap(if index == 0 { Gap::First(" ") } else { Gap::Between(" ") });
            self.node(line);
        }
    }

    /// A node that moves to the next line if it is too long for this one.
    fn carried_on(&mut self, node: Node) -> Option<GroupId> {
        let mut last_bracket = None;
        self.group(Kind::Chain, |writer| {
            writer.kept_gap(Gap::First(" "));
            last_bracket = writer.node(node);
            last_bracket
        });
        last_bracket
    }

    fn function(&mut self, nodes: Vec<Node>) -> Option<GroupId> {
        match &nodes[..] {
            [head @ .., body] if body.as_rule() != Rule::block => {
                self.words(head);
                self.carried_on(body.clone())
            }
            _ => self.words(&nodes),
        }
    }

    fn assertion(&mut self, nodes: Vec<Node>) {
        self.words(&nodes[..2]);
        if let Some(message) = nodes.get(2) {
            self.comma();
            self.carried_on(message.clone());
        }
    }

    fn branches(&mut self, nodes: Vec<Node>) {
        let first_block = nodes.iter().position(|node| node.as_rule() == Rule::block);
        let (head, rest) = nodes.split_at(first_block.expect("`if` and `try` have a block"));
        self.words(head);
        self.gap(Gap::Space);
        self.blocks(rest);
    }

    /// Blocks with the words between them, such as `else`. Either all are open or none is.
    fn blocks(&mut self, nodes: &[Node]) -> GroupId {
        self.group(Kind::Block, |writer| {
            for (index, node) in nodes.iter().enumerate() {
                match node.as_rule() {
                    Rule::kw_else | Rule::kw_catch => writer.gap(Gap::SpaceBeforeClause),
                    _ if index > 0 => writer.gap(Gap::Space),
                    _ => {}
                }
                match node.as_rule() {
                    Rule::block => writer.block(node),
                    _ => drop(writer.node(node.clone())),
                }
            }
            None
        })
    }

    /// It stays on one line if it has one statement, and was written so.
    fn block(&mut self, block: &Node) {
        let mut statements = parts(block.clone());
        let closer = statements.pop().expect("a block is closed");
        self.sign("{");
        if !statements.is_empty() || self.is_at_comment() {
            if statements.len() > 1 || block.as_str().contains('\n') {
                self.open();
            }
            self.lines(statements);
            self.gap(Gap::Last(" "));
        }
        self.copy(&closer);
    }

    /// It stays on one line if it has only fields, and was written so.
    fn declaration(&mut self, nodes: Vec<Node>) {
        let [kind, name, members @ .., closer] = &nodes[..] else {
            unreachable!("a declaration has a kind, a name and a closer")
        };
        self.words(&[kind.clone(), name.clone()]);
        self.gap(Gap::Space);
        self.sign("{");
        if members.is_empty() && !self.is_at_comment() {
            return self.copy(closer);
        }

        self.group(Kind::Block, |writer| {
            if members.iter().any(|member| member.as_rule() != Rule::field) {
                writer.open();
            }
            for (index, member) in members.iter().enumerate() {
                writer.kept_gap(if index == 0 { Gap::First(" ") } else { Gap::Between(", ") });
                writer.node(member.clone());
            }
            writer.kept_gap(Gap::Last(" "));
            None
        });
        self.copy(closer);
    }

    /// `line A -- B -- C`, which can go on after any of its signs.
    fn path(&mut self, nodes: Vec<Node>) {
        self.words(&nodes[..2]);
        for step in nodes[2..].chunks(2) {
            self.gap(Gap::Space);
            self.copy(&step[0]);
            self.carried_on(step[1].clone());
        }
    }
}
