//! Visits the tree in the order of its text, opening and closing scopes.

use super::faults::Misplaced;
use super::lookup::Use;
use super::mentions::{Content, MentionKind};
use super::{Resolved, Resolver, Search};
use crate::syntax::Span;
use crate::syntax::tree::*;

impl Resolver<'_> {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Resolved<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> Resolved<()> {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Let { pattern, value } => {
                let names = pattern.leaves();
                for name in &names {
                    self.declare(name, self.level + 1);
                }
                if matches!(pattern, Pattern::One(_)) {
                    self.note_content(|| Content::of(value));
                }
                self.expression(value)?;
                for name in &names {
                    self.namespace.reveal(&name.text);
                }
                Ok(())
            }
            StatementKind::Function { name, function } => {
                self.declare_function(name);
                self.note_content(|| Content::of_function(function));
                self.function(function)
            }
            StatementKind::Assign { target, value } => {
                target.leaves().into_iter().try_for_each(|place| self.place(place))?;
                self.expression(value)
            }
            StatementKind::Update { place, value, .. } => {
                self.place(place)?;
                self.expression(value)
            }
            StatementKind::For { pattern, source, body } => {
                self.expression(source)?;
                self.scoped(|resolver| {
                    resolver.pattern(pattern);
                    resolver.loop_body(body)
                })
            }
            StatementKind::While { condition, body } => {
                self.expression(condition)?;
                self.loop_body(body)
            }
            StatementKind::Break => self.jump(self.in_loop, Misplaced::Break, span),
            StatementKind::Continue => self.jump(self.in_loop, Misplaced::Continue, span),
            StatementKind::Return(value) => {
                self.jump(self.level > 0, Misplaced::Return, span)?;
                self.all(value)
            }
            StatementKind::Assert { condition, message } => {
                self.all(std::iter::once(condition).chain(message))
            }
            StatementKind::Import(_) => self.import(span),
            StatementKind::Expr(expr) => self.expression(expr),
            StatementKind::Broken(broken) => {
                self.note(span, || MentionKind::Broken);
                self.broken(broken)
            }
        }
    }

    fn jump(&mut self, has_target: bool, otherwise: Misplaced, span: Span) -> Resolved<()> {
        if has_target || self.search == Search::FirstError {
            return Ok(());
        }
        self.report(otherwise, span)
    }

    fn import(&mut self, span: Span) -> Resolved<()> {
        if !self.scopes.is_empty() {
            self.has_passed_unknown_names = true;
            return self.report(Misplaced::Import, span);
        }

        let module = self.imports.get(&span.start);
        self.has_passed_unknown_names |= module.is_none_or(|module| module.may_export_more);
        match module {
            Some(module) => self.namespace.imported.extend(module.exports.iter().cloned()),
            None => self.resolution.has_gaps = true,
        }
        Ok(())
    }

    /// Its blocks may be those of a function or of a loop, so they are allowed what either is.
    fn broken(&mut self, broken: &Broken) -> Resolved<()> {
        self.resolution.has_gaps = true;
        self.has_passed_unknown_names |= broken.declares_anything;
        if !self.scopes.is_empty() {
            for name in &broken.declares {
                self.declare(name, 0);
            }
        }

        self.level += 1;
        self.scoped(|resolver| {
            for name in &broken.mentions {
                resolver.declare(name, 0);
            }
            broken.blocks.iter().try_for_each(|block| resolver.loop_body(block))
        })?;
        self.level -= 1;
        Ok(())
    }

    fn block(&mut self, block: &Block) -> Resolved<()> {
        self.scoped(|resolver| resolver.statements(&block.statements))
    }

    fn loop_body(&mut self, body: &Block) -> Resolved<()> {
        let was_in_loop = std::mem::replace(&mut self.in_loop, true);
        self.block(body)?;
        self.in_loop = was_in_loop;
        Ok(())
    }

    fn pattern(&mut self, pattern: &Pattern<Name>) {
        for name in pattern.leaves() {
            self.declare(name, 0);
        }
    }

    fn place(&mut self, place: &Place) -> Resolved<()> {
        self.use_name(&place.variable, Use::Assign)?;
        self.all(&place.keys)
    }

    fn function(&mut self, function: &Function) -> Resolved<()> {
        let was_in_loop = std::mem::replace(&mut self.in_loop, false);
        self.level += 1;
        self.scoped(|resolver| {
            for parameter in &function.parameters {
                resolver.all(&parameter.default)?;
                resolver.pattern(&parameter.pattern);
            }
            resolver.block(&function.body)
        })?;
        self.level -= 1;
        self.in_loop = was_in_loop;
        Ok(())
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Resolved<()> {
        exprs.into_iter().try_for_each(|expr| self.expression(expr))
    }

    fn expression(&mut self, expr: &Expr) -> Resolved<()> {
        match &expr.kind {
            ExprKind::Literal(_) => Ok(()),
            ExprKind::Name(name) => self.use_name(name, Use::Read),
            ExprKind::Template(items) | ExprKind::List(items) | ExprKind::Logic(_, items) => {
                self.all(items)
            }
            ExprKind::Map(entries) => {
                self.all(entries.iter().flat_map(|(key, value)| [key, value]))
            }
            ExprKind::Negate(operand) | ExprKind::Not(operand) => self.expression(operand),
            ExprKind::Arithmetic(first, steps) => {
                self.all([&**first].into_iter().chain(steps.iter().map(|step| &step.1)))
            }
            ExprKind::Comparison(first, steps) => {
                self.all([&**first].into_iter().chain(steps.iter().map(|step| &step.1)))
            }
            ExprKind::Comprehension(item, clauses) => self.scoped(|resolver| {
                for clause in clauses {
                    let (Clause::For(_, expr) | Clause::If(expr)) = clause;
                    resolver.expression(expr)?;
                    if let Clause::For(pattern, _) = clause {
                        resolver.pattern(pattern);
                    }
                }
                resolver.expression(item)
            }),
            ExprKind::Postfix(base, suffixes) => self.postfix(base, suffixes),
            ExprKind::Function(function) => self.function(function),
            ExprKind::If(branches, otherwise) => {
                for (condition, block) in branches {
                    self.expression(condition)?;
                    self.block(block)?;
                }
                otherwise.iter().try_for_each(|block| self.block(block))
            }
            ExprKind::Try(attempt) => {
                self.block(&attempt.body)?;
                self.scoped(|resolver| {
                    if let Some(name) = &attempt.error {
                        resolver.declare(name, 0);
                    }
                    resolver.block(&attempt.handler)
                })
            }
            ExprKind::Construct(kind, arguments) => {
                self.use_builtin(kind)?;
                self.arguments(arguments)
            }
        }
    }

    fn postfix(&mut self, base: &Expr, suffixes: &[Suffix]) -> Resolved<()> {
        match (&base.kind, &suffixes[0].kind) {
            (ExprKind::Name(name), SuffixKind::Call(arguments)) => {
                self.use_name(name, Use::Call)?;
                self.note_labels(name, arguments);
            }
            _ => self.expression(base)?,
        }
        suffixes.iter().try_for_each(|suffix| match &suffix.kind {
            SuffixKind::Call(arguments) => self.arguments(arguments),
            SuffixKind::Method(name, arguments) => {
                self.use_name(name, Use::Method)?;
                self.note_labels(name, arguments);
                self.arguments(arguments)
            }
            SuffixKind::Field(_) => Ok(()),
            SuffixKind::Index(index) => self.expression(index),
        })
    }

    fn arguments(&mut self, arguments: &[Argument]) -> Resolved<()> {
        self.all(arguments.iter().map(|argument| &argument.value))
    }
}
