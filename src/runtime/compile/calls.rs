//! Chains of calls, indexes and fields.

use super::{Compiled, Compiler};
use crate::runtime::code::{ArgumentSite, CallSite, Op, Operand, Register};
use crate::runtime::resolve::Target;
use crate::syntax::Span;
use crate::syntax::tree::*;

/// What is known of the function in a call.
pub struct Callee {
    span: Span,
    builtin: Option<&'static str>,
}

impl Callee {
    pub fn at(span: Span) -> Self {
        Self { span, builtin: None }
    }
}

impl Compiler<'_> {
    pub(super) fn postfix(
        &mut self,
        base: &Expr,
        suffixes: &[Suffix],
        to: Register,
    ) -> Compiled<()> {
        let work = self.workspace(to, base.span)?;
        let result = |index: usize| if index + 1 == suffixes.len() { to } else { work };
        let (mut current, done) = self.chain_start(base, &suffixes[0], work, result(0))?;
        let mut so_far = if done == 0 { base.span } else { base.span.to(suffixes[0].span) };
        for (index, suffix) in suffixes.iter().enumerate().skip(done) {
            let to = result(index);
            let span = base.span.to(suffix.span);
            current = self.with_temporaries(|compiler| {
                let key = match &suffix.kind {
                    SuffixKind::Call(arguments) => {
                        compiler.move_to(work, current, span);
                        let callee = match &base.kind {
                            ExprKind::Name(name) if index == 0 => compiler.named(name, so_far),
                            _ => Callee::at(so_far),
                        };
                        return compiler.call(work, callee, None, arguments, span);
                    }
                    SuffixKind::Method(name, arguments) => {
                        let receiver = compiler.reserve(1, span)?;
                        compiler.move_to(receiver, current, span);
                        compiler.callee(name, work)?;
                        return compiler.call(
                            work,
                            compiler.named(name, name.span),
                            Some(so_far),
                            arguments,
                            suffix.span,
                        );
                    }
                    SuffixKind::Field(name) => {
                        compiler.operand(&Expr::text(&*name.text, name.span))?
                    }
                    SuffixKind::Index(key) => compiler.operand(key)?,
                };
                compiler.emit(Op::Index { to, collection: current, key }, span);
                Ok(Operand::spent(to))
            })?;
            so_far = span;
        }
        self.move_to(to, current, so_far);
        Ok(())
    }

    /// Evaluates the base, and perhaps the first suffix with it. Returns the value and the suffixes
    /// done.
    fn chain_start(
        &mut self,
        base: &Expr,
        first: &Suffix,
        work: Register,
        to: Register,
    ) -> Compiled<(Operand, usize)> {
        match (&base.kind, &first.kind) {
            (ExprKind::Name(name), SuffixKind::Call(_)) => {
                self.callee(name, work)?;
                return Ok((Operand::spent(work), 0));
            }
            (ExprKind::Name(name), SuffixKind::Index(key)) if !key.may_assign(true) => {
                if let Target::Global(global) = self.resolution.target(name) {
                    let key = self.with_temporaries(|compiler| compiler.operand(key))?;
                    self.emit(Op::IndexGlobal { to, global, key }, base.span.to(first.span));
                    return Ok((Operand::spent(to), 1));
                }
            }
            _ => {}
        }
        let may_assign = matches!(&first.kind, SuffixKind::Index(key) if key.may_assign(false));
        match self.variable_operand(base, may_assign) {
            Some(operand) => Ok((operand, 0)),
            None => Ok((self.fill(base, work)?, 0)),
        }
    }

    pub(super) fn construct(
        &mut self,
        kind: &Name,
        fields: &[Argument],
        to: Register,
        span: Span,
    ) -> Compiled<()> {
        let base = self.workspace(to, span)?;
        self.callee(kind, base)?;
        let result = self.call(base, Callee::at(kind.span), None, fields, span)?;
        self.move_to(to, result, span);
        Ok(())
    }

    fn named(&self, name: &Name, span: Span) -> Callee {
        match self.resolution.callees(name) {
            [Target::Builtin(builtin)] => Callee { span, builtin: Some(builtin.name) },
            _ => Callee::at(span),
        }
    }

    /// Loads the first of the name's candidates that holds a function, or else the last.
    fn callee(&mut self, name: &Name, to: Register) -> Compiled<()> {
        let candidates = self.resolution.callees(name);
        let mut found = Vec::new();
        for (index, &target) in candidates.iter().enumerate() {
            let is_last = index + 1 == candidates.len();
            self.read(target, to, is_last, name.span)?;
            if !is_last {
                found.push(self.emit(Op::JumpIfFunction { register: to, target: 0 }, name.span));
            }
        }
        self.land(found);
        Ok(())
    }

    /// Calls the function in `base`, which only the `receiver` of a method call lies above.
    pub(super) fn call(
        &mut self,
        base: Register,
        Callee { span: callee, builtin }: Callee,
        receiver: Option<Span>,
        arguments: &[Argument],
        span: Span,
    ) -> Compiled<Operand> {
        let receiver = receiver.map(|span| ArgumentSite {
            name: None,
            span,
            items: Vec::new(),
            text_start: None,
        });
        let sites: Vec<ArgumentSite> =
            receiver.into_iter().chain(arguments.iter().map(argument_site)).collect();
        for argument in arguments {
            self.temporary(&argument.value)?;
        }

        let count = sites.len() as u16;
        let named = sites.iter().any(|site| site.name.is_some());
        self.program.calls.push(CallSite { callee, builtin, arguments: sites });
        self.emit(Op::Call { base, count, named, site: self.program.calls.len() as u32 - 1 }, span);
        Ok(Operand::spent(base))
    }
}

fn argument_site(Argument { name, value }: &Argument) -> ArgumentSite {
    let parts = |item: &Expr| match &item.kind {
        ExprKind::List(parts) => parts.iter().map(|part| part.span).collect(),
        _ => Vec::new(),
    };
    let items = match &value.kind {
        ExprKind::List(items) => items.iter().map(|item| (item.span, parts(item))).collect(),
        ExprKind::Map(entries) => {
            entries.iter().map(|(key, value)| (key.span.to(value.span), parts(value))).collect()
        }
        _ => Vec::new(),
    };
    let is_verbatim = match &value.kind {
        ExprKind::Literal(Literal::Text(text)) => text.len() + 2 == value.span.bytes().len(),
        _ => false,
    };
    ArgumentSite {
        name: name.as_ref().map(|name| name.text.clone()),
        span: name.as_ref().map_or(value.span, |name| name.span.to(value.span)),
        items,
        text_start: is_verbatim.then_some(value.span.start + 1),
    }
}
