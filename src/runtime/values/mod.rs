//! The value model: shared until written to, so every value behaves as a copy.
//!
//! A value is two words. Integers are `i64` until they overflow. Strings, lists and maps are
//! reference-counted, and are copied on a write only if they are shared.
//!
//! Puzzles, ranges and other library types implement [`Object`], and [`Sequence`] if they can be
//! read as a list. An object that holds script values gives them as its `contents`, which are
//! compared and hashed within the caller's limits. Long permutations and combinations are sequences
//! that scripts know as lists, so library code asks `is_list` or `is_listlike`, and matches on
//! `Value::List` only as a fast path.
//!
//! A module imports only from the rows above its own, apart from [`Value`] itself.
//!
//! | Modules | Job |
//! |---|---|
//! | `faults` | The wording of faults |
//! | `amount`, `hash`, `nesting` | Small tools |
//! | `text`, `list` with its `spares`, `map`, `function`, `arguments`, `sequence` | What values are made of |
//! | `builtin`, `object` | The values that the library defines |
//! | `conversions` | Values from Rust's own types |
//! | `display` | Values as text, which most faults quote |
//! | `expected` | The fault of a value of the wrong kind |
//! | `number`, `elements` | Arithmetic on numbers, and reading any collection |
//! | `equality`, `counting`, `logarithm` | Equality and hashing; more arithmetic |
//! | `lookup`, `range`, `arrangements` | Maps by key, and the runtime's own sequences |
//! | `compare`, `arithmetic`, `indexing` | The operators |

mod amount;
mod arguments;
pub mod arithmetic;
pub mod arrangements;
mod builtin;
pub mod compare;
mod conversions;
pub mod counting;
pub mod display;
mod elements;
mod equality;
mod expected;
mod faults;
mod function;
mod hash;
pub mod indexing;
pub mod json;
mod list;
pub mod logarithm;
mod lookup;
mod map;
mod nesting;
pub mod number;
mod object;
mod range;
mod sequence;
mod spares;
mod text;

use std::any::Any;
use std::hint::cold_path;
use std::rc::Rc;

use dashu_int::IBig;

pub(crate) use arguments::usual_spelling;
pub use arguments::{Arguments, Parameter, Role, check_names};
pub use builtin::Builtin;
pub use elements::Elements;
pub(super) use faults::CallFault;
pub use function::{Cell, Closure};
pub use list::List;
pub use map::Map;
pub use nesting::descend;
pub use number::Real;
pub use object::{AfterCall, Callable, Contents, Delegation, Object, Quantity};
pub use range::Range;
pub use sequence::{Cursor, LazyList, Sequence};
pub use text::Text;

use super::{Fault, Outcome};

/// Every payload is one integer-like word, so a value travels in two registers.
#[derive(Clone, Default)]
pub enum Value {
    /// A variable whose `let` has not run. Scripts never hold this.
    Unset,
    #[default]
    None,
    False,
    True,
    Int(i64),
    Float(Real),
    Builtin(&'static Builtin),
    /// Always outside the range of `Int`.
    Big(Rc<IBig>),
    Text(Rc<Text>),
    List(Rc<List>),
    Map(Rc<Map>),
    Closure(Rc<Closure>),
    Object(Rc<Box<dyn Object>>),
    /// The home of a captured variable that changes. Scripts never hold this.
    Cell(Rc<Cell>),
}

impl Value {
    pub fn object(object: impl Object) -> Self {
        Self::Object(Rc::new(Box::new(object)))
    }

    /// A map with string keys.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let mut map = Map::default();
        for (name, value) in fields {
            map.set_field(name, value);
        }
        map.into()
    }

    /// Whether the value owns nothing, so that dropping it is no work.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        matches!(
            self,
            Self::Unset
                | Self::None
                | Self::False
                | Self::True
                | Self::Int(_)
                | Self::Float(_)
                | Self::Builtin(_)
        )
    }

    /// Assignment that keeps the call to the destructor off the common path.
    #[inline(always)]
    pub fn set(&mut self, value: Self) {
        if !self.is_plain() {
            cold_path();
            return discard_old(std::mem::replace(self, value));
        }
        // With pointers of 32 bits a value travels through memory, and reading it back whole just
        // after its two parts were written stalls the processor. An int made anew avoids that.
        let old = match value {
            Self::Int(n) if cfg!(target_pointer_width = "32") => {
                std::mem::replace(self, Self::Int(n))
            }
            value => std::mem::replace(self, value),
        };
        std::mem::forget(old);
    }

    /// Lets go of whatever the value owns. One that owns nothing stays.
    #[inline(always)]
    pub fn release(&mut self) {
        if !self.is_plain() {
            match std::mem::take(self).into_list() {
                Ok(list) => List::discard(list),
                Err(other) => discard_other(other),
            }
        }
    }

    /// Like `drop`, but a list is kept to be used again.
    #[inline(always)]
    pub fn discard(mut self) {
        self.release();
        std::mem::forget(self);
    }

    /// Unlike a `match` in the caller, it leaves nothing that might have to be dropped later.
    #[inline(always)]
    pub(super) fn into_list(self) -> Result<Rc<List>, Self> {
        if let Self::List(list) = self { Ok(list) } else { Err(self) }
    }

    #[inline(always)]
    pub(super) fn into_closure(self) -> Result<Rc<Closure>, Self> {
        if let Self::Closure(closure) = self { Ok(closure) } else { Err(self) }
    }

    /// `clone` without a jump table for the commonest values.
    #[inline(always)]
    pub fn share(&self) -> Self {
        // See `set`.
        if let (Self::Int(n), 32) = (self, usize::BITS) {
            return Self::Int(*n);
        }
        if self.is_plain() {
            // SAFETY: a plain value owns nothing, so its bits are a copy of it. A `match` would
            // branch on whether a flag is `true` or `false`, which the processor cannot foresee.
            return unsafe { std::ptr::read(self) };
        }
        match self {
            Self::List(list) => Self::List(list.clone()),
            Self::Text(text) => Self::Text(text.clone()),
            _ => clone_other(self),
        }
    }

    #[inline(always)]
    pub(super) fn is_set(&self) -> bool {
        !matches!(self, Self::Unset)
    }

    /// An integer that fits a machine word.
    #[inline(always)]
    pub(super) fn as_small(&self) -> Option<i64> {
        if let Self::Int(n) = self { Some(*n) } else { None }
    }

    #[inline(always)]
    pub fn as_bool(&self) -> Option<bool> {
        matches!(self, Self::False | Self::True).then_some(matches!(self, Self::True))
    }

    /// The value as a condition, which takes a bool and nothing else.
    pub fn truth(&self) -> Outcome<bool> {
        self.as_bool().ok_or_else(|| self.not_a_condition())
    }

    #[cold]
    fn not_a_condition(&self) -> Fault {
        let hint = match self {
            Self::Int(_) | Self::Big(_) | Self::Float(_) => "compare it, as in `n != 0`",
            _ if self.is_list() || matches!(self, Self::Text(_) | Self::Map(_)) => {
                "test its length, as in `len(xs) > 0`"
            }
            _ if self.is_function() => faults::CALL_HINT,
            _ => "compare it, as in `x != none`",
        };
        Fault::expected("`true` or `false`", self).hint(hint)
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_object(&self) -> Option<&dyn Object> {
        match self {
            Self::Object(object) => Some(&***object),
            _ => None,
        }
    }

    pub fn downcast<T: Object>(&self) -> Option<&T> {
        (self.as_object()? as &dyn Any).downcast_ref()
    }

    pub fn as_sequence(&self) -> Option<&dyn Sequence> {
        self.as_object()?.as_sequence()
    }

    /// Whether scripts know it as a list. Unlike a match on `List`, this takes in long permutations
    /// and combinations.
    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
            || self.as_object().is_some_and(|object| object.as_lazy_list().is_some())
    }

    /// A list, or a sequence that stands for one.
    pub fn is_listlike(&self) -> bool {
        matches!(self, Self::List(_)) || self.as_sequence().is_some()
    }

    pub fn is_function(&self) -> bool {
        matches!(self, Self::Closure(_) | Self::Builtin(_))
            || self.as_object().is_some_and(|object| object.as_callable().is_some())
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Unset | Self::None | Self::Cell(_) => "none",
            Self::False | Self::True => "bool",
            Self::Int(_) | Self::Big(_) => "int",
            Self::Float(_) => "float",
            Self::Text(_) => "string",
            Self::List(_) => "list",
            Self::Map(_) => "map",
            Self::Builtin(_) | Self::Closure(_) => "function",
            Self::Object(object) => object.type_name(),
        }
    }
}

#[inline(never)]
fn discard_old(value: Value) {
    value.discard();
}

#[inline(never)]
fn discard_other(value: Value) {
    match value {
        // Strings are most common here, and this spares them the general drop's dispatch.
        Value::Text(text) => drop(text),
        other => drop(other),
    }
}

#[inline(never)]
fn clone_other(value: &Value) -> Value {
    value.clone()
}

#[test]
fn a_value_is_two_words() {
    assert_eq!(size_of::<Value>(), 16);
    assert_eq!(size_of::<Outcome<Value>>(), 16);
}
