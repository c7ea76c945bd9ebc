//! Statements, patterns and functions.

use super::{Builder, Built, Node, Rule, next, parts};
use crate::syntax::error::Mistake;
use crate::syntax::tree::*;

impl Builder {
    pub fn statement(&self, node: Node) -> Built<Statement> {
        let rule = node.as_rule();
        let span = self.span(&node);
        let children = &mut parts(node);
        let kind = match rule {
            Rule::let_statement => StatementKind::Let {
                pattern: self.pattern(next(children)),
                value: self.expression(next(children))?,
            },
            Rule::fn_statement => StatementKind::Function {
                name: self.name(&next(children)),
                function: self.function(children)?,
            },
            Rule::for_statement => StatementKind::For {
                pattern: self.pattern(next(children)),
                source: self.expression(next(children))?,
                body: self.block(next(children))?,
            },
            Rule::while_statement => StatementKind::While {
                condition: self.expression(next(children))?,
                body: self.block(next(children))?,
            },
            Rule::break_statement => StatementKind::Break,
            Rule::continue_statement => StatementKind::Continue,
            Rule::return_statement => StatementKind::Return(self.optional(children.next())?),
            Rule::assert_statement => StatementKind::Assert {
                condition: self.expression(next(children))?,
                message: self.optional(children.next())?,
            },
            Rule::import_statement => match self.literal(next(children))? {
                ExprKind::Literal(Literal::Text(path)) => StatementKind::Import(path),
                _ => return Err(Mistake::ComputedImport.at(span)),
            },
            Rule::declaration => self.declaration(children, span)?,
            _ => self.expression_statement(children)?,
        };
        Ok(Statement { kind, span })
    }

    fn optional(&self, node: Option<Node>) -> Built<Option<Expr>> {
        node.map(|node| self.expression(node)).transpose()
    }

    fn expression_statement<'a>(
        &self,
        children: &mut impl Iterator<Item = Node<'a>>,
    ) -> Built<StatementKind> {
        let left = self.expression(next(children))?;
        let Some(sign) = children.next() else { return Ok(StatementKind::Expr(left)) };
        let value = self.expression(next(children))?;
        Ok(match Operator::from_symbol(sign.as_str().trim_end_matches('=')) {
            Some(operator) => StatementKind::Update { place: place(left)?, operator, value },
            None => StatementKind::Assign { target: target(left)?, value },
        })
    }

    pub(super) fn pattern(&self, node: Node) -> Pattern<Name> {
        let span = self.span(&node);
        match node.as_rule() {
            Rule::name => Pattern::One(self.name(&node)),
            _ => Pattern::List(parts(node).map(|child| self.pattern(child)).collect(), span),
        }
    }

    pub(super) fn function<'a>(
        &self,
        children: &mut impl Iterator<Item = Node<'a>>,
    ) -> Built<Function> {
        let parameters: Vec<Parameter> = parts(next(children))
            .map(|node| {
                let children = &mut parts(node);
                Ok(Parameter {
                    pattern: self.pattern(next(children)),
                    default: self.optional(children.next())?,
                })
            })
            .collect::<Built<_>>()?;
        check_parameters(&parameters)?;

        let node = next(children);
        let body = if node.as_rule() == Rule::block {
            self.block(node)?
        } else {
            let value = self.expression(node)?;
            let span = value.span;
            Block { statements: vec![Statement { kind: StatementKind::Expr(value), span }], span }
        };
        Ok(Function { parameters, body })
    }
}

/// Each name but `_` comes once.
fn check_parameters(parameters: &[Parameter]) -> Built<()> {
    let mut seen = rustc_hash::FxHashSet::default();
    for name in parameters.iter().flat_map(|parameter| parameter.pattern.leaves()) {
        if &*name.text != "_" && !seen.insert(&name.text) {
            return Err(Mistake::RepeatedParameter { name: name.text.clone() }.at(name.span));
        }
    }
    Ok(())
}

fn target(expr: Expr) -> Built<Pattern<Place>> {
    match expr.kind {
        ExprKind::List(items) => {
            Ok(Pattern::List(items.into_iter().map(target).collect::<Built<_>>()?, expr.span))
        }
        _ => place(expr).map(Pattern::One),
    }
}

fn place(expr: Expr) -> Built<Place> {
    let span = expr.span;
    let (base, suffixes) = match expr.kind {
        ExprKind::Postfix(base, suffixes) => (base.kind, suffixes),
        other => (other, Vec::new()),
    };
    let ExprKind::Name(variable) = base else {
        return Err(Mistake::NotAssignable { is_call: false }.at(span));
    };

    let key = |suffix: Suffix| match suffix.kind {
        SuffixKind::Field(name) => Ok(Expr::text(&*name.text, name.span)),
        SuffixKind::Index(index) => Ok(index),
        _ => Err(Mistake::NotAssignable { is_call: true }.at(span)),
    };
    Ok(Place { variable, keys: suffixes.into_iter().map(key).collect::<Built<_>>()?, span })
}
