//! A small part of puz, which displays as source text.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

/// They start as two numbers, a list and a list of lists. With so few names, shadowing is common.
pub const VARIABLES: [&str; 4] = ["a", "b", "xs", "rows"];

pub type Name = &'static str;

#[derive(Clone, Debug)]
pub enum Expr {
    Int(i128),
    Variable(Name),
    List(Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Negate(Box<Expr>),
    Binary(Box<Expr>, &'static str, Box<Expr>),
    If(Box<Condition>, Block, Block),
    Try(Block, Block),
    /// `[item for name in list if condition]`
    Each(Box<Expr>, Name, Box<Expr>, Option<Box<Condition>>),
    /// Only after `in`.
    Range(Box<Expr>, &'static str, Box<Expr>),
    /// A condition as a value, which only `Condition::Flag` and `any` and `all` read.
    Truth(Box<Condition>),
    Builtin(&'static str, Vec<Expr>),
    /// `f(argument)`
    Call(Box<Expr>),
}

#[derive(Clone, Debug)]
pub enum Condition {
    Chain(Expr, Vec<(&'static str, Expr)>),
    Flag(Expr),
    Not(Box<Condition>),
    Logic(Box<Condition>, &'static str, Box<Condition>),
}

#[derive(Clone, Debug)]
pub enum Statement {
    Let(Name, Expr),
    /// The variable, the indexes, the operator before `=` if any, and the value.
    Assign(Name, Vec<Expr>, &'static str, Expr),
    Log(Expr),
    /// `let [a, b] = list`
    Unpack([Name; 2], Expr),
    For(Name, Expr, Block),
    /// `f = fn(a) { ... }`
    Define(Block),
    /// `break`, `continue` or `return 0`, where that is allowed.
    Leave(&'static str),
}

/// Statements, then the block's value.
#[derive(Clone, Debug)]
pub struct Block(pub Vec<Statement>, pub Box<Expr>);

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Int(n) => write!(out, "({n})"),
            Self::Variable(name) => write!(out, "{name}"),
            Self::List(items) => write!(out, "[{}]", items.iter().join(", ")),
            Self::Index(list, index) => write!(out, "{list}[{index}]"),
            Self::Negate(operand) => write!(out, "(-{operand})"),
            Self::Binary(left, operator, right) => write!(out, "({left} {operator} {right})"),
            Self::If(condition, then, otherwise) => {
                write!(out, "(if {condition} {then} else {otherwise})")
            }
            Self::Try(body, handler) => write!(out, "(try {body} catch {handler})"),
            Self::Each(item, name, list, None) => write!(out, "[{item} for {name} in {list}]"),
            Self::Each(item, name, list, Some(condition)) => {
                write!(out, "[{item} for {name} in {list} if {condition}]")
            }
            Self::Range(start, dots, end) => write!(out, "{start}{dots}{end}"),
            Self::Truth(condition) => write!(out, "({condition})"),
            Self::Builtin(name, arguments) => {
                write!(out, "{name}({})", arguments.iter().join(", "))
            }
            Self::Call(argument) => write!(out, "f({argument})"),
        }
    }
}

impl Display for Condition {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Chain(first, steps) => {
                write!(
                    out,
                    "{first} {}",
                    steps.iter().map(|(relation, next)| format!("{relation} {next}")).join(" ")
                )
            }
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Not(operand) => write!(out, "(not {operand})"),
            Self::Logic(left, word, right) => write!(out, "({left} {word} {right})"),
        }
    }
}

impl Display for Statement {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Let(name, value) => write!(out, "let {name} = {value}"),
            Self::Assign(name, keys, operator, value) => {
                write!(
                    out,
                    "{name}{} {operator}= {value}",
                    keys.iter().map(|key| format!("[{key}]")).join("")
                )
            }
            Self::Log(value) => write!(out, "if true {{ let entry = {value}; log += [entry] }}"),
            Self::Unpack([first, second], list) => write!(out, "let [{first}, {second}] = {list}"),
            Self::For(name, source, body) => write!(out, "for {name} in {source} {body}"),
            Self::Define(body) => write!(out, "f = fn(a) {body}"),
            Self::Leave(words) => write!(out, "{words}"),
        }
    }
}

impl Display for Block {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(
            out,
            "{{ {}{} }}",
            self.0.iter().map(|statement| format!("{statement}; ")).join(""),
            self.1
        )
    }
}
