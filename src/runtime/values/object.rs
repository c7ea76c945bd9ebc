//! The one trait through which the runtime knows puzzle values.

use std::any::Any;
use std::cmp::Ordering;
use std::rc::Rc;

use super::sequence::LazyList;
use super::{Arguments, Closure, Sequence, Value};
use crate::budget::Meter;
use crate::runtime::{Machine, Outcome};
use crate::syntax::tree::Operator;

/// An immutable value that the library defines.
pub trait Object: Any {
    /// What `type(x)` gives.
    fn type_name(&self) -> &'static str;

    /// One line of text, which must be quick to make.
    fn describe(&self) -> String;

    /// The same, where `nesting` other objects show this one in their own line.
    /// Only an object that shows script values needs to know.
    fn describe_within(&self, _nesting: usize) -> String {
        self.describe()
    }

    /// Whether the description is how a script writes the value, such as `1..9`. Then it is
    /// printed, and quoted in messages, in place of the elements or the type.
    fn has_notation(&self) -> bool {
        false
    }

    /// What messages call it, unless it has a notation.
    fn mention(&self) -> String {
        let name = self.type_name();
        let article = if name.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
        format!("{article} {name} value")
    }

    /// The hint where an operator does not work on it.
    fn operator_hint(&self) -> Option<&'static str> {
        None
    }

    /// Whether another object has the same content, apart from [`Self::contents`]. An object always
    /// equals itself, and sequences that are not known to be equal are compared by their elements.
    fn equals(&self, _other: &dyn Any) -> bool {
        false
    }

    /// The same for objects that are equal.
    fn hash(&self) -> u64 {
        0
    }

    /// The script values that are part of the object's content. They may be endless or deeply
    /// nested, so the runtime compares and hashes them, within the caller's limits.
    fn contents(&self) -> Contents {
        Contents::default()
    }

    /// For a sequence that is not proved to be what was asked for, the words that are printed after
    /// it.
    fn caveat(&self) -> Option<&'static str> {
        None
    }

    /// What `len` gives, for an object that is no sequence.
    fn size(&self) -> Option<usize> {
        None
    }

    /// `self + other`, if that means something.
    fn plus(&self, _other: &Value, _: &Meter) -> Option<Outcome<Value>> {
        None
    }

    fn as_sequence(&self) -> Option<&dyn Sequence> {
        None
    }

    fn as_lazy_list(&self) -> Option<&dyn LazyList> {
        None
    }

    fn as_callable(&self) -> Option<&dyn Callable> {
        None
    }

    fn as_quantity(&self) -> Option<&dyn Quantity> {
        None
    }
}

/// An object that has arithmetic and a partial order, which it shares with the numbers.
pub trait Quantity {
    /// The int or float that it equals, if any does. It then hashes like that too.
    fn as_number(&self) -> Option<Value>;

    /// What is printed and saved. Unlike a description, it is never cut short.
    fn text(&self, meter: &mut Meter) -> Outcome<String>;

    fn negative(&self, meter: &mut Meter) -> Outcome<Value>;

    /// One of the operands is this quantity, and the other a number or one of the same type.
    fn apply(&self, operator: Operator, a: &Value, b: &Value, meter: &mut Meter) -> Outcome<Value>;

    /// For the same operands. `None` if they are unequal, and neither is the greater.
    fn compare(&self, a: &Value, b: &Value, meter: &mut Meter) -> Outcome<Option<Ordering>>;
}

impl Value {
    pub fn as_quantity(&self) -> Option<&dyn Quantity> {
        self.as_object()?.as_quantity()
    }

    /// A number itself, or the one that a quantity equals.
    pub fn as_plain_number(&self) -> Option<Self> {
        if self.is_number() { Some(self.clone()) } else { self.as_quantity()?.as_number() }
    }
}

/// The quantity that can apply an operator to the two, or compare them.
pub(super) fn quantity_of<'a>(a: &'a Value, b: &'a Value) -> Option<&'a dyn Quantity> {
    let quantity = a.as_quantity().or_else(|| b.as_quantity())?;
    (a.is_number() || b.is_number() || a.type_name() == b.type_name()).then_some(quantity)
}

/// The script values inside an object. In equal objects they are equal one by one.
#[derive(Default)]
pub struct Contents {
    /// What many objects share, such as the rules of a puzzle. It is compared first, and is not
    /// hashed.
    pub setting: Vec<Value>,
    /// What tells objects with the same setting apart.
    pub state: Vec<Value>,
}

/// A function that the library makes while a script runs.
pub trait Callable {
    fn call(&self, machine: &mut Machine, arguments: &mut Arguments) -> Outcome<Value>;

    /// Leaves the work of [`Self::call`] to the machine, if it can. Recursion through it then needs
    /// no stack of Rust's, of which a browser has little.
    fn delegate(&self, _: &Arguments, _: &mut Meter) -> Outcome<Option<Delegation>> {
        Ok(None)
    }
}

pub enum Delegation {
    /// The result is known already.
    Result(Value),
    /// It is that of this closure, with the same arguments.
    Call(Rc<Closure>, AfterCall),
}

/// What is to be done with the result of a delegated call.
pub type AfterCall = Box<dyn FnOnce(&Value, &mut Meter) -> Outcome<()>>;
