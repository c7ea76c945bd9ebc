//! Conditions, compiled to jumps.

use super::expressions::immediate;
use super::{Compiled, Compiler};
use crate::runtime::code::{Address, Op, Operand, Register};
use crate::syntax::tree::*;

impl Compiler<'_> {
    pub(super) fn truth_value(&mut self, condition: &Expr, to: Register) -> Compiled<()> {
        let fails = self.jump_if(condition, false)?;
        self.emit(Op::Bool { to, value: true }, condition.span);
        let done = self.jump(condition.span);
        self.land(fails);
        self.emit(Op::Bool { to, value: false }, condition.span);
        self.land([done]);
        Ok(())
    }

    /// Returns the jumps that are taken if the condition is `when`; otherwise the code falls
    /// through.
    pub(super) fn jump_if(&mut self, condition: &Expr, when: bool) -> Compiled<Vec<Address>> {
        self.with_temporaries(|compiler| match &condition.kind {
            ExprKind::Literal(Literal::Bool(flag)) if *flag != when => Ok(Vec::new()),
            ExprKind::Not(operand) => compiler.jump_if(operand, !when),
            ExprKind::Logic(connective, operands) => {
                compiler.logic(*connective == Connective::Or, operands, when)
            }
            ExprKind::Comparison(first, steps) if steps.len() == 1 => {
                compiler.comparison(first, &steps[0], when)
            }
            ExprKind::Comparison(first, steps) => compiler.chain(first, steps, when),
            _ => {
                let operand = compiler.operand(condition)?;
                Ok(vec![
                    compiler
                        .emit(Op::JumpIf { when, condition: operand, target: 0 }, condition.span),
                ])
            }
        })
    }

    /// Any operand that is `decisive` settles the whole.
    fn logic(&mut self, decisive: bool, operands: &[Expr], when: bool) -> Compiled<Vec<Address>> {
        let (earlier, last) = operands.split_at(operands.len() - 1);
        let mut settled = Vec::new();
        for operand in earlier {
            settled.extend(self.jump_if(operand, decisive)?);
        }
        let mut jumps = self.jump_if(&last[0], when)?;
        if decisive == when {
            jumps.extend(settled)
        } else {
            self.land(settled)
        }
        Ok(jumps)
    }

    fn comparison(
        &mut self,
        left: &Expr,
        (relation, right): &(Relation, Expr),
        when: bool,
    ) -> Compiled<Vec<Address>> {
        let relation = *relation;
        let a = self.stable_operand(left, right.may_assign(false))?;
        let op = match immediate(right) {
            Some(b) => Op::JumpCompareInt { when, relation, a, b, target: 0 },
            None => Op::JumpCompare { when, relation, a, b: self.operand(right)?, target: 0 },
        };
        Ok(vec![self.emit(op, left.span.to(right.span))])
    }

    /// `a < b < c` evaluates each operand once, into two registers in turn.
    fn chain(
        &mut self,
        first: &Expr,
        steps: &[(Relation, Expr)],
        when: bool,
    ) -> Compiled<Vec<Address>> {
        let pair = self.reserve(2, first.span)?;
        let may_assign = steps.iter().any(|(_, operand)| operand.may_assign(false));
        let mut a = self.link(first, pair, may_assign)?;
        let mut previous = first;
        let mut fails = Vec::new();
        for (index, (relation, operand)) in steps.iter().enumerate() {
            // The two registers take turns, since each right side is the next left side.
            let next = self.link(operand, pair + 1 - (index % 2) as Register, may_assign)?;
            let is_last = index + 1 == steps.len();
            let b = if is_last { next } else { Operand::kept(next.register) };

            let span = previous.span.to(operand.span);
            let jump = |when| Op::JumpCompare { when, relation: *relation, a, b, target: 0 };
            let is_number = immediate(previous).is_some()
                && matches!(relation, Relation::Less | Relation::LessEqual);
            if next.spent && !is_last && !is_number {
                // No later comparison lets go of the right side if this one fails.
                let holds = self.emit(jump(true), span);
                self.emit(Op::Clear { first: b.register, end: b.register + 1 }, span);
                fails.push(self.jump(span));
                self.land([holds]);
            } else {
                fails.push(self.emit(jump(false), span));
            }
            a = next;
            previous = operand;
        }
        if !when {
            return Ok(fails);
        }
        let holds = self.jump(previous.span);
        self.land(fails);
        Ok(vec![holds])
    }

    /// An operand of a chain: a variable where it lives, and anything else in `register`.
    fn link(&mut self, operand: &Expr, register: Register, may_assign: bool) -> Compiled<Operand> {
        if let Some(variable) = self.variable_operand(operand, may_assign) {
            return Ok(variable);
        }
        self.expression(operand, register)?;
        Ok(Operand::spent(register))
    }
}
