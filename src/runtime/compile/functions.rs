//! Function bodies and the closures made of them.

use std::rc::Rc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::flow::Exits;
use super::{Compiled, Compiler, Destination};
use crate::runtime::code::{Address, FormalParameter, Handler, Op, Operand, Prototype, Register};
use crate::runtime::resolve::Target;
use crate::syntax::tree::{
    Clause, Expr, ExprKind, Function, Name, Parameter, Pattern, Statement, StatementKind,
};

/// The function being compiled.
#[derive(Default)]
pub struct FunctionState {
    entry: Address,
    pub is_top_level: bool,
    /// The first register that is not in use.
    pub free: Register,
    /// The most registers in use so far.
    pub registers: Register,
    /// The temporary being filled, which no variable lives in.
    pub scratch: Option<Register>,
    /// The register of each of the function's own locals.
    pub homes: FxHashMap<usize, Register>,
    /// The locals of enclosing functions that it uses.
    pub captures: IndexSet<usize>,
    pub handlers: Vec<Handler>,
    pub exits: Option<Exits>,
    is_elementwise: bool,
}

impl FunctionState {
    fn new(entry: Address) -> Self {
        Self { entry, free: 1, registers: 1, ..Self::default() }
    }

    pub fn top_level(entry: Address) -> Self {
        Self { is_top_level: true, ..Self::new(entry) }
    }

    pub fn finish(
        self,
        name: Rc<str>,
        parameters: Vec<FormalParameter>,
    ) -> (Prototype, IndexSet<usize>) {
        let Self { entry, registers, handlers, captures, is_elementwise, .. } = self;
        let fused_entry = Default::default();
        let prototype =
            Prototype { name, entry, fused_entry, registers, parameters, handlers, is_elementwise };
        (prototype, captures)
    }
}

impl Compiler<'_> {
    /// A function that finds `itself` in register 0 need not capture itself, which would leak.
    pub(super) fn closure(
        &mut self,
        function: &Function,
        name: &Rc<str>,
        itself: Option<&Name>,
        to: Register,
    ) -> Compiled<()> {
        let span = function.body.span;
        let skip = self.jump(span);
        let is_elementwise = self.is_elementwise(function);
        let inner = FunctionState { is_elementwise, ..FunctionState::new(self.here()) };
        let outer = std::mem::replace(&mut self.function, inner);
        if let Some(name) = itself {
            self.adopt(name, 0);
        }
        let parameters = self.parameters(function)?;
        self.block(&function.body, Destination::Return)?;
        let (prototype, captures) =
            std::mem::replace(&mut self.function, outer).finish(name.clone(), parameters);
        self.land([skip]);

        let first = self.reserve(captures.len(), span)?;
        for (&local, register) in captures.iter().zip(first..) {
            let home = self.home(local, register, span)?;
            self.move_to(register, Operand::kept(home), span);
        }
        self.program.prototypes.push(Rc::new(prototype));
        let prototype = self.program.prototypes.len() as u32 - 1;
        self.emit(Op::Closure { to, prototype, first, count: captures.len() as u16 }, span);
        Ok(())
    }

    /// So it is with `fn(xs) => [... for x in xs ...]`, if `xs` is named nowhere else.
    fn is_elementwise(&self, function: &Function) -> bool {
        if let [Parameter { pattern: Pattern::One(list), default: None }] = &function.parameters[..]
            && let [Statement { kind: StatementKind::Expr(body), .. }] =
                &function.body.statements[..]
            && let ExprKind::Comprehension(_, clauses) = &body.kind
            && let Some(Clause::For(_, Expr { kind: ExprKind::Name(source), .. })) = clauses.first()
            && source.text == list.text
            && let Target::Local(local) = self.resolution.target(source)
        {
            // A block could `return`, and a call could have an effect.
            self.resolution.locals[local].uses == 1 && !body.may_assign(true)
        } else {
            false
        }
    }

    /// An argument that was left out arrives unset, and its default is evaluated in the callee.
    fn parameters(&mut self, function: &Function) -> Compiled<Vec<FormalParameter>> {
        let first = self.reserve(function.parameters.len(), function.body.span)?;
        let mut formal = Vec::new();
        for (parameter, register) in function.parameters.iter().zip(first..) {
            if let Some(default) = &parameter.default {
                let given = self.emit(Op::JumpIfSet { register, target: 0 }, default.span);
                self.expression(default, register)?;
                self.land([given]);
            }
            self.receive(&parameter.pattern, register)?;
            let name = spelling(&parameter.pattern);
            formal.push(FormalParameter { name, optional: parameter.default.is_some() });
        }
        Ok(formal)
    }
}

/// Scripts can print it, so it does not depend on how the pattern was laid out.
fn spelling(pattern: &Pattern<Name>) -> Rc<str> {
    match pattern {
        Pattern::One(name) => name.text.clone(),
        Pattern::List(items, _) => format!("[{}]", items.iter().map(spelling).join(", ")).into(),
    }
}
