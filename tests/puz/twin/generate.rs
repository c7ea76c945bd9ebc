//! Random programs. Most are well typed, so that they run for a while before any error.

use proptest::prelude::*;

use super::tree::{Block, Condition, Expr, Name, Statement};

const EDGES: [i128; 6] =
    [i64::MAX as i128, i64::MIN as i128, 1 << 63, 1 << 32, i32::MAX as i128, i32::MIN as i128];

pub fn program() -> impl Strategy<Value = Block> {
    any::<u64>().prop_map(|seed| {
        let mut generator = Generator {
            random: fastrand::Rng::with_seed(seed),
            in_loop: false,
            in_function: false,
        };
        Block((0..6).map(|_| generator.statement(4)).collect(), Box::new(Expr::Int(0)))
    })
}

struct Generator {
    random: fastrand::Rng,
    in_loop: bool,
    in_function: bool,
}

impl Generator {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())]
    }

    fn number_name(&mut self) -> Name {
        self.pick(&["a", "b"])
    }

    fn number(&mut self, depth: u32) -> Expr {
        let inner = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 5 } else { 20 }) {
            0 => Expr::Int(self.random.i128(-3..=3)),
            1 if self.random.bool() => Expr::Int(self.pick(&EDGES) + self.random.i128(-1..=1)),
            1..=4 => Expr::Variable(self.number_name()),
            5 => Expr::Index(self.list(inner).into(), self.index(inner).into()),
            6 => Expr::Negate(self.number(inner).into()),
            7 | 8 => Expr::If(self.condition(inner).into(), self.block(inner), self.block(inner)),
            9 => Expr::Try(self.block(inner), self.block(inner)),
            10 => Expr::Call(self.number(inner).into()),
            11 | 12 => self.builtin(inner),
            13 => {
                let divisor = Expr::Int(self.pick(&[2, 3, 7, 8, 1_000_003, i32::MAX.into()]));
                Expr::Binary(self.number(inner).into(), self.pick(&["//", "%"]), divisor.into())
            }
            14 => {
                let product = Expr::Binary(self.number(inner).into(), "*", self.number(0).into());
                let (a, b) = (product.into(), self.number(0).into());
                if self.random.bool() { Expr::Binary(a, "+", b) } else { Expr::Binary(b, "+", a) }
            }
            15 => {
                Expr::Binary(Expr::Int(2).into(), "^", Expr::Int(self.pick(&[0, 5, 62, 63])).into())
            }
            _ => {
                let operator = self.pick(&["+", "+", "-", "-", "*", "//", "%"]);
                Expr::Binary(self.number(inner).into(), operator, self.number(inner).into())
            }
        }
    }

    fn builtin(&mut self, depth: u32) -> Expr {
        let (name, arguments) = match self.random.u32(..6) {
            0 => ("abs", vec![self.number(depth)]),
            1 => {
                let places = Expr::Int(self.pick(&[-64, -63, -1, 0, 1, 31, 62, 63, 64]));
                ("shift", vec![self.number(depth), places])
            }
            2 | 3 => (self.pick(&["len", "sum", "min", "max"]), vec![self.list(depth)]),
            _ => {
                let numbers = (0..self.random.usize(2..=3)).map(|_| self.number(depth)).collect();
                (self.pick(&["min", "max", "bit_and", "bit_or", "xor"]), numbers)
            }
        };
        Expr::Builtin(name, arguments)
    }

    /// A list or a range.
    fn source(&mut self, depth: u32) -> Expr {
        if self.random.bool() {
            return self.list(depth);
        }
        let end = Expr::Binary(self.index(depth).into(), "+", Expr::Int(2).into());
        let end = if self.random.bool() { end } else { Expr::Int(self.random.i128(0..6)) };
        Expr::Range(self.index(depth).into(), self.pick(&["..", "..<"]), end.into())
    }

    fn each(&mut self, item: Expr, depth: u32) -> Expr {
        let condition = (self.random.u32(..3) == 0).then(|| self.condition(depth).into());
        Expr::Each(item.into(), self.number_name(), self.source(depth).into(), condition)
    }

    fn short_list(&mut self, depth: u32) -> Expr {
        Expr::List((0..self.pick(&[1, 2, 2, 3])).map(|_| self.number(depth)).collect())
    }

    fn truth(&mut self, depth: u32) -> Expr {
        Expr::Truth(self.condition(depth).into())
    }

    fn index(&mut self, depth: u32) -> Expr {
        match self.random.u32(..3) {
            0 => Expr::Binary(self.number(depth).into(), "%", Expr::Int(2).into()),
            _ => Expr::Int(self.random.i128(-1..=0)),
        }
    }

    fn list(&mut self, depth: u32) -> Expr {
        let inner = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 2 } else { 8 }) {
            0 | 1 => Expr::Variable("xs"),
            2 => Expr::Index(Expr::Variable("rows").into(), self.index(inner).into()),
            3 => self.short_list(inner),
            4 => {
                let item = self.number(inner);
                self.each(item, inner)
            }
            5 => {
                // The whole body of this comprehension is one step.
                let element = Expr::Index(Expr::Variable("xs").into(), self.number(0).into());
                let indexes = Expr::List(vec![self.index(0), self.index(0)]);
                Expr::Each(element.into(), self.number_name(), indexes.into(), None)
            }
            6 => {
                let row = self.short_list(inner);
                Expr::Index(self.each(row, inner).into(), self.index(inner).into())
            }
            _ => Expr::Binary(self.list(inner).into(), "+", self.list(inner).into()),
        }
    }

    fn condition(&mut self, depth: u32) -> Condition {
        let inner = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 2 } else { 9 }) {
            0 | 1 => {
                let length = self.random.usize(1..=2);
                let step = |_| (self.pick(&["<", "<=", "==", "!=", ">", ">="]), self.number(inner));
                let steps = (0..length).map(step).collect();
                Condition::Chain(self.number(inner), steps)
            }
            2 => Condition::Not(self.condition(inner).into()),
            3 => Condition::Chain(
                self.number(inner),
                vec![(self.pick(&["in", "not in"]), self.source(inner))],
            ),
            4 => Condition::Chain(
                self.list(inner),
                vec![(self.pick(&["==", "!=", "<"]), self.list(inner))],
            ),
            5 => {
                let flags = Expr::List(vec![self.truth(inner), self.truth(inner)]);
                Condition::Flag(Expr::Index(flags.into(), self.index(inner).into()))
            }
            6 => {
                let flag = self.truth(inner);
                Condition::Flag(Expr::Builtin(
                    self.pick(&["any", "all"]),
                    vec![self.each(flag, inner)],
                ))
            }
            _ => Condition::Logic(
                self.condition(inner).into(),
                self.pick(&["and", "or"]),
                self.condition(inner).into(),
            ),
        }
    }

    fn block(&mut self, depth: u32) -> Block {
        Block(
            (0..self.random.usize(..3)).map(|_| self.statement(depth)).collect(),
            self.number(depth).into(),
        )
    }

    fn body(&mut self, depth: u32, in_loop: bool, in_function: bool) -> Block {
        let outer = (self.in_loop, self.in_function);
        (self.in_loop, self.in_function) = (in_loop, in_function);
        let body = self.block(depth);
        (self.in_loop, self.in_function) = outer;
        body
    }

    fn statement(&mut self, depth: u32) -> Statement {
        let (inner, operator) = (depth.saturating_sub(1), self.pick(&["", "", "+", "+", "-", "*"]));
        match self.random.u32(..15) {
            0 | 1 => Statement::Let(self.number_name(), self.number(depth)),
            2 => Statement::Let("xs", self.list(depth)),
            3 | 4 => Statement::Assign(self.number_name(), vec![], operator, self.number(depth)),
            5 => Statement::Assign("xs", vec![], self.pick(&["", "+"]), self.list(depth)),
            6 => Statement::Assign("xs", vec![self.index(inner)], operator, self.number(depth)),
            7 => Statement::Assign(
                "rows",
                vec![self.index(inner)],
                self.pick(&["", "+"]),
                self.list(depth),
            ),
            8 => Statement::Assign(
                "rows",
                vec![self.index(inner), self.index(inner)],
                operator,
                self.number(depth),
            ),
            9 if depth > 0 => Statement::For(
                self.number_name(),
                self.source(inner),
                self.body(inner, true, self.in_function),
            ),
            10 if depth > 0 => Statement::Define(self.body(inner, false, true)),
            11 if self.in_loop => Statement::Leave(self.pick(&["break", "continue"])),
            11 if self.in_function => Statement::Leave("return 0"),
            12 => Statement::Unpack(self.pick(&[["a", "b"], ["b", "a"]]), self.list(depth)),
            _ => Statement::Log(self.number(depth)),
        }
    }
}
