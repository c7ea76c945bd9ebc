//! The meaning of a program, in the plainest way: every variable is a cell, and every value a copy.

use std::cell::RefCell;
use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

use itertools::Itertools;

use super::tree::{Block, Condition, Expr, Name, Statement, VARIABLES};

#[derive(Clone, PartialEq, PartialOrd)]
enum Value {
    Int(i128),
    Bool(bool),
    List(Vec<Value>),
}

use Value::{Bool, Int, List};

enum Exit {
    Error,
    Leave(&'static str),
    /// The program needs more steps or larger numbers than the walker has.
    TooLarge,
}

type Walked<T> = Result<T, Exit>;

/// `None` until the `let` has run.
type Variable = Rc<RefCell<Option<Value>>>;

#[derive(Clone, Default)]
struct Scope {
    variables: Vec<(Name, Variable, Sight)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Everywhere,
    /// On the right side of its own `let`.
    InFunctions,
}

struct Walker<'a> {
    log: Vec<Value>,
    /// `f`, which starts as the identity.
    function: Option<(&'a Block, Scope)>,
    steps: u32,
}

/// The text of the log and the variables at the end, unless the program is too large.
pub fn run(body: &Block) -> Option<String> {
    let list = |numbers: &[i128]| List(numbers.iter().copied().map(Int).collect());
    let starts = [Int(1), Int(2), list(&[3, 4]), List(vec![list(&[5]), list(&[6, 7])])];
    let scope = VARIABLES
        .into_iter()
        .zip(starts)
        .fold(Scope::default(), |scope, (name, start)| scope.with(name, start));
    let mut walker = Walker { log: Vec::new(), function: None, steps: 0 };
    let error = match walker.block(body, &scope) {
        Err(Exit::TooLarge) => return None,
        outcome => outcome.err().map(|_| "\"error\"".to_owned()),
    };
    let log = walker.log.iter().map(Value::to_string).chain(error).join(", ");
    Some(format!(
        "[[{log}], {}]",
        VARIABLES.iter().filter_map(|name| scope.read(name).ok()).join(", ")
    ))
}

impl Scope {
    fn with(&self, name: Name, value: Value) -> Self {
        let mut inner = self.clone();
        inner.variables.push((name, Rc::new(Some(value).into()), Sight::Everywhere));
        inner
    }

    fn captured(&self) -> Self {
        Self {
            variables: self
                .variables
                .iter()
                .map(|(name, cell, _)| (*name, cell.clone(), Sight::Everywhere))
                .collect(),
        }
    }

    fn variable(&self, name: Name) -> &Variable {
        &self
            .variables
            .iter()
            .rfind(|(known, _, sight)| *known == name && *sight == Sight::Everywhere)
            .unwrap()
            .1
    }

    fn read(&self, name: Name) -> Walked<Value> {
        self.variable(name).borrow().clone().ok_or(Exit::Error)
    }
}

impl<'a> Walker<'a> {
    fn block(&mut self, Block(statements, value): &'a Block, outer: &Scope) -> Walked<Value> {
        let mut scope = outer.clone();
        statements.iter().try_for_each(|statement| self.statement(statement, &mut scope))?;
        self.expr(value, &scope)
    }

    fn statement(&mut self, statement: &'a Statement, scope: &mut Scope) -> Walked<()> {
        match statement {
            Statement::Let(name, value) => {
                scope.variables.push((name, Variable::default(), Sight::InFunctions));
                let value = self.expr(value, scope)?;
                let (_, cell, sight) = scope.variables.last_mut().unwrap();
                (*cell.borrow_mut(), *sight) = (Some(value), Sight::Everywhere);
            }
            Statement::Assign(name, keys, operator, value) => {
                let keys = self.all(keys, scope)?;
                let new = if operator.is_empty() {
                    self.expr(value, scope)?
                } else {
                    let old = reach(&mut scope.read(name)?, &keys)?.clone();
                    apply(old, operator, self.expr(value, scope)?)?
                };
                *reach(scope.variable(name).borrow_mut().as_mut().ok_or(Exit::Error)?, &keys)? =
                    new;
            }
            Statement::Log(value) => {
                let value = self.expr(value, scope)?;
                self.log.push(value);
            }
            Statement::Unpack(names, list) => {
                let first = scope.variables.len();
                scope
                    .variables
                    .extend(names.map(|name| (name, Variable::default(), Sight::InFunctions)));
                let pieces = self.elements(list, scope)?;
                if pieces.len() != names.len() {
                    return Err(Exit::Error);
                }
                for ((_, cell, sight), piece) in scope.variables[first..].iter_mut().zip(pieces) {
                    (*cell.borrow_mut(), *sight) = (Some(piece), Sight::Everywhere);
                }
            }
            Statement::For(name, source, body) => {
                for element in self.elements(source, scope)? {
                    match self.block(body, &scope.with(name, element)) {
                        Err(Exit::Leave("break")) => break,
                        Ok(_) | Err(Exit::Leave("continue")) => {}
                        Err(exit) => return Err(exit),
                    }
                }
            }
            Statement::Define(body) => self.function = Some((body, scope.captured())),
            Statement::Leave(words) => return Err(Exit::Leave(words)),
        }
        Ok(())
    }

    fn all(&mut self, exprs: &'a [Expr], scope: &Scope) -> Walked<Vec<Value>> {
        exprs.iter().map(|expr| self.expr(expr, scope)).collect()
    }

    fn elements(&mut self, list: &'a Expr, scope: &Scope) -> Walked<Vec<Value>> {
        let List(elements) = self.expr(list, scope)? else { return Err(Exit::Error) };
        Ok(elements)
    }

    fn expr(&mut self, expr: &'a Expr, scope: &Scope) -> Walked<Value> {
        const MOST_STEPS: u32 = 1000;
        self.steps += 1;
        match expr {
            _ if self.steps > MOST_STEPS => Err(Exit::TooLarge),
            Expr::Int(n) => Ok(Int(*n)),
            Expr::Variable(name) => scope.read(name),
            Expr::List(items) => self.all(items, scope).map(List),
            Expr::Index(list, index) => {
                reach(&mut self.expr(list, scope)?, &[self.expr(index, scope)?]).cloned()
            }
            Expr::Negate(operand) => apply(Int(0), "-", self.expr(operand, scope)?),
            Expr::Binary(left, operator, right) => {
                apply(self.expr(left, scope)?, operator, self.expr(right, scope)?)
            }
            Expr::If(condition, then, otherwise) => {
                let branch = if self.holds(condition, scope)? { then } else { otherwise };
                self.block(branch, scope)
            }
            Expr::Try(body, handler) => match self.block(body, scope) {
                Err(Exit::Error) => self.block(handler, scope),
                other => other,
            },
            Expr::Each(item, name, list, condition) => {
                let mut items = Vec::new();
                for element in self.elements(list, scope)? {
                    let inner = scope.with(name, element);
                    if condition.as_ref().map_or(Ok(true), |it| self.holds(it, &inner))? {
                        items.push(self.expr(item, &inner)?);
                    }
                }
                Ok(List(items))
            }
            Expr::Range(start, dots, end) => {
                let (Int(start), Int(end)) = (self.expr(start, scope)?, self.expr(end, scope)?)
                else {
                    return Err(Exit::Error);
                };
                Ok(List((start..end + i128::from(*dots == "..")).map(Int).collect()))
            }
            Expr::Truth(condition) => self.holds(condition, scope).map(Bool),
            Expr::Builtin(name, arguments) => builtin(name, &self.all(arguments, scope)?),
            Expr::Call(argument) => {
                let (function, argument) = (self.function.clone(), self.expr(argument, scope)?);
                let Some((body, captured)) = function else { return Ok(argument) };
                match stacker::maybe_grow(1 << 20, 8 << 20, || {
                    self.block(body, &captured.with("a", argument))
                }) {
                    Err(Exit::Leave(_)) => Ok(Int(0)),
                    other => other,
                }
            }
        }
    }

    fn holds(&mut self, condition: &'a Condition, scope: &Scope) -> Walked<bool> {
        Ok(match condition {
            Condition::Flag(flag) => self.expr(flag, scope)? == Bool(true),
            Condition::Not(operand) => !self.holds(operand, scope)?,
            Condition::Logic(left, "and", right) => {
                self.holds(left, scope)? && self.holds(right, scope)?
            }
            Condition::Logic(left, _, right) => {
                self.holds(left, scope)? || self.holds(right, scope)?
            }
            Condition::Chain(first, steps) => {
                let mut left = self.expr(first, scope)?;
                for (relation, next) in steps {
                    let right = self.expr(next, scope)?;
                    let holds = match *relation {
                        "<" => left < right,
                        "<=" => left <= right,
                        "==" => left == right,
                        "!=" => left != right,
                        ">" => left > right,
                        ">=" => left >= right,
                        word => {
                            matches!(&right, List(items) if items.contains(&left)) == (word == "in")
                        }
                    };
                    if !holds {
                        return Ok(false);
                    }
                    left = right;
                }
                true
            }
        })
    }
}

fn reach<'v>(root: &'v mut Value, keys: &[Value]) -> Walked<&'v mut Value> {
    keys.iter().try_fold(root, |value, key| {
        let (List(items), Int(index)) = (value, key) else { return Err(Exit::Error) };
        let from_start = if *index < 0 { index + items.len() as i128 } else { *index };
        usize::try_from(from_start).ok().and_then(|at| items.get_mut(at)).ok_or(Exit::Error)
    })
}

fn builtin(name: &str, arguments: &[Value]) -> Walked<Value> {
    let values = if let [List(items)] = arguments { items } else { arguments };
    let numbers =
        values.iter().filter_map(|value| if let Int(n) = value { Some(*n) } else { None });
    let combined =
        |combine: fn(i128, i128) -> i128| numbers.clone().reduce(combine).ok_or(Exit::Error);

    Ok(Int(match (name, values) {
        ("any", _) => return Ok(Bool(values.contains(&Bool(true)))),
        ("all", _) => return Ok(Bool(!values.contains(&Bool(false)))),
        ("len", _) => values.len() as i128,
        ("sum", _) => numbers.clone().try_fold(0, i128::checked_add).ok_or(Exit::TooLarge)?,
        ("min", _) => combined(i128::min)?,
        ("max", _) => combined(i128::max)?,
        ("bit_and", _) => combined(|a, b| a & b)?,
        ("bit_or", _) => combined(|a, b| a | b)?,
        ("xor", _) => combined(|a, b| a ^ b)?,
        ("abs", [Int(n)]) => n.checked_abs().ok_or(Exit::TooLarge)?,
        ("shift", [Int(n), Int(places @ ..0)]) => n >> -places,
        ("shift", [Int(n), Int(places)]) => n.checked_mul(1 << places).ok_or(Exit::TooLarge)?,
        _ => unreachable!("no program calls `{name}` like that"),
    }))
}

fn apply(left: Value, operator: &str, right: Value) -> Walked<Value> {
    const LONGEST: usize = 200;
    let (a, b) = match (left, right) {
        (List(a), List(b)) => {
            return (a.len() < LONGEST).then(|| List([a, b].concat())).ok_or(Exit::TooLarge);
        }
        (Int(a), Int(b)) => (a, b),
        _ => return Err(Exit::Error),
    };
    let quotient = || {
        if b > 0 {
            a.checked_div_euclid(b)
        } else {
            a.checked_neg()?.checked_div_euclid(b.checked_neg()?)
        }
    };
    let result = match operator {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "^" => a.checked_pow(b as u32),
        _ if b == 0 => return Err(Exit::Error),
        "//" => quotient(),
        _ => quotient().and_then(|quotient| a.checked_sub(quotient.checked_mul(b)?)),
    };
    result.map(Int).ok_or(Exit::TooLarge)
}

impl Display for Value {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Int(n) => write!(out, "{n}"),
            Bool(flag) => write!(out, "{flag}"),
            List(items) => write!(out, "[{}]", items.iter().join(", ")),
        }
    }
}
