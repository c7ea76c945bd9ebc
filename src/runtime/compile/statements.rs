//! Blocks and their statements.

use super::calls::Callee;
use super::{Compiled, Compiler, Destination};
use crate::runtime::Value;
use crate::runtime::code::{Op, Operand};
use crate::runtime::fault::Fault;
use crate::runtime::resolve::Misplaced;
use crate::syntax::Span;
use crate::syntax::tree::*;

impl Compiler<'_> {
    pub(super) fn hoist_functions(&mut self, file: &Block) -> Compiled<()> {
        file.statements.iter().try_for_each(|statement| match &statement.kind {
            StatementKind::Function { name, function } if self.resolution.is_hoisted(name) => {
                self.function_statement(name, function)
            }
            _ => Ok(()),
        })
    }

    pub(super) fn block(&mut self, block: &Block, destination: Destination) -> Compiled<()> {
        self.with_temporaries(|compiler| {
            let first_local = compiler.function.free;
            let (value, statements) = match block.statements.split_last() {
                Some((Statement { kind: StatementKind::Expr(value), .. }, before)) => {
                    (Some(value), before)
                }
                _ => (None, &block.statements[..]),
            };
            for statement in statements {
                compiler.boundaries.push(compiler.here());
                compiler.statement(statement)?;
                compiler.boundaries.push(compiler.here());
            }
            match value {
                Some(value) => compiler.deliver(value, destination)?,
                None => compiler.deliver_none(destination, block.span)?,
            }
            if !matches!(destination, Destination::Return) {
                compiler.clear_from(first_local, block.span);
            }
            Ok(())
        })
    }

    fn statement(&mut self, statement: &Statement) -> Compiled<()> {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Let { pattern, value } => self.let_statement(pattern, value),
            StatementKind::Function { name, .. } if self.resolution.is_hoisted(name) => Ok(()),
            StatementKind::Function { name, function } => self.function_statement(name, function),
            StatementKind::Assign { target, value } => self.assign(target, value),
            StatementKind::Update { place, operator, value } => {
                self.update(place, *operator, value)
            }
            StatementKind::For { pattern, source, body } => {
                self.for_statement(pattern, source, body)
            }
            StatementKind::While { condition, body } => self.while_statement(condition, body),
            StatementKind::Break => self.leave_turn(true, span),
            StatementKind::Continue => self.leave_turn(false, span),
            StatementKind::Return(_) if self.function.is_top_level => {
                Err(Fault::from(Misplaced::Return).within(span))
            }
            StatementKind::Return(Some(value)) => self.deliver(value, Destination::Return),
            StatementKind::Return(None) => self.deliver_none(Destination::Return, span),
            StatementKind::Assert { condition, message } => {
                self.assert(condition, message.as_ref())
            }
            StatementKind::Import(_) => self.import(span),
            StatementKind::Expr(expr) => self.deliver(expr, Destination::Discard),
            StatementKind::Broken(_) => unreachable!("a file with errors is not compiled"),
        }
    }

    fn let_statement(&mut self, pattern: &Pattern<Name>, value: &Expr) -> Compiled<()> {
        pattern.leaves().into_iter().try_for_each(|name| self.declare(name))?;
        self.with_temporaries(|compiler| {
            if let Pattern::One(name) = pattern {
                if let ExprKind::Function(function) = &value.kind {
                    return compiler.named_function(name, function, false);
                }
                if let Some(register) = compiler.register_of(compiler.resolution.target(name)) {
                    return compiler.expression(value, register);
                }
            }
            let from = compiler.operand(value)?;
            compiler.define(pattern, from)
        })
    }

    fn function_statement(&mut self, name: &Name, function: &Function) -> Compiled<()> {
        self.declare(name)?;
        self.with_temporaries(|compiler| compiler.named_function(name, function, true))
    }

    fn named_function(
        &mut self,
        name: &Name,
        function: &Function,
        is_statement: bool,
    ) -> Compiled<()> {
        let closure = self.reserve(1, name.span)?;
        self.closure(function, &name.text, is_statement.then_some(name), closure)?;
        self.write(name, Operand::spent(closure), false)
    }

    /// A single comparison keeps both sides, so that a failure can show them.
    fn assert(&mut self, condition: &Expr, message: Option<&Expr>) -> Compiled<()> {
        let span = condition.span;
        self.with_temporaries(|compiler| {
            let first = compiler.reserve(3, span)?;
            let comparison = match &condition.kind {
                ExprKind::Comparison(left, steps) if steps.len() == 1 => Some((left, &steps[0])),
                _ => None,
            };
            let passes = match comparison {
                Some((left, (relation, right))) => {
                    compiler.expression(left, first + 1)?;
                    compiler.expression(right, first + 2)?;
                    let a = Operand::kept(first + 1);
                    let b = Operand::kept(first + 2);
                    vec![compiler.emit(
                        Op::JumpCompare { when: true, relation: *relation, a, b, target: 0 },
                        span,
                    )]
                }
                None => compiler.jump_if(condition, true)?,
            };
            match message {
                Some(message) => compiler.expression(message, first)?,
                None => compiler.load(Value::None, first, span),
            }
            compiler.emit(Op::Fail { first, compared: comparison.is_some() }, span);
            compiler.land(passes);
            compiler.clear_from(first, span);
            Ok(())
        })
    }

    fn import(&mut self, span: Span) -> Compiled<()> {
        let module = self.imports[&span.start].clone();
        self.with_temporaries(|compiler| {
            let register = compiler.reserve(1, span)?;
            let global = module.imported;
            compiler.emit(Op::GetGlobal { to: register, global, checked: false }, span);
            let has_run = compiler.emit(Op::JumpIfSet { register, target: 0 }, span);
            compiler.load(module.main.clone(), register, span);
            compiler.call(register, Callee::at(span), None, &[], span)?;
            compiler.load(Value::True, register, span);
            compiler.emit(
                Op::SetGlobal { global, from: Operand::spent(register), checked: false },
                span,
            );
            compiler.land([has_run]);
            Ok(())
        })
    }
}
