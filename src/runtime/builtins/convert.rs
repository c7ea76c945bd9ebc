//! Values to the Rust types that builtins take.

use std::ops::Deref;
use std::rc::Rc;

use dashu_int::{IBig, UBig};

use super::faults::ArgumentFault;
use crate::budget::Meter;
use crate::runtime::values::display::{brief, mention};
use crate::runtime::values::{Elements, List, Map, Text, usual_spelling};
use crate::runtime::{Fault, Outcome, Value};

pub trait FromValue: Sized {
    /// The names that a script may give, for completion and the reference.
    const CHOICES: &'static [&'static str] = &[];

    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self>;
}

pub type Str = Rc<Text>;

/// The elements of any collection, all at once.
pub type Items = Rc<List>;

/// Anything that can be called.
#[derive(Clone)]
pub struct Function(pub Value);

/// A whole number that is not negative. One too large for memory becomes `usize::MAX`.
#[derive(Clone, Copy)]
pub struct Count(pub usize);

/// Like [`Count`], for a measure of something that need not be stored. It has 64 bits everywhere.
#[derive(Clone, Copy)]
pub struct Length(pub u64);

#[derive(Clone, Copy)]
pub struct Seconds(pub f64);

impl Deref for Function {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

/// The index of the choice that the value names; `what` is a noun such as "method".
pub fn choose(value: &Value, what: &str, choices: &[&str]) -> Outcome<usize> {
    let word = value.as_str().map(|word| word.trim().to_lowercase());
    let found = word
        .as_deref()
        .and_then(|word| choices.iter().position(|&choice| choice == usual_spelling(word)));
    found.ok_or_else(|| no_such_choice(value, word, what, choices))
}

#[cold]
fn no_such_choice(value: &Value, word: Option<String>, what: &str, choices: &[&str]) -> Fault {
    let what = what.to_owned();
    let choices = choices.iter().map(|&choice| choice.to_owned()).collect();
    Fault::from(match word {
        Some(word) => ArgumentFault::UnknownChoice { what, written: brief(value), word, choices },
        None => ArgumentFault::NotAName { what, found: mention(value), choices },
    })
}

macro_rules! conversions {
    ($($type:ty, $wanted:literal, |$value:ident| $convert:expr;)+) => {$(
        impl FromValue for $type {
            #[inline]
            fn from_value($value: Value, _: &mut Meter) -> Outcome<Self> {
                $convert.ok_or_else(|| Fault::expected($wanted, &$value))
            }
        }
    )+};
}

conversions! {
    bool, "`true` or `false`", |value| value.as_bool();
    IBig, "a whole number", |value| value.as_integer();
    UBig, "a whole number, 0 or more",
        |value| value.as_integer().and_then(|n| UBig::try_from(n).ok());
    f64, "a number", |value| value.as_f64();
    Seconds, "a number of seconds, 0 or more",
        |value| value.as_f64().filter(|&x| x >= 0.0).map(Seconds);
    Function, "a function", |value| value.is_function().then(|| Function(value.clone()));
    Str, "a string", |value| if let Value::Text(text) = &value { Some(text.clone()) } else { None };
    Rc<Map>, "a map", |value| if let Value::Map(map) = &value { Some(map.clone()) } else { None };
}

impl FromValue for Value {
    #[inline]
    fn from_value(value: Value, _: &mut Meter) -> Outcome<Self> {
        Ok(value)
    }
}

impl FromValue for Count {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        Ok(Self(usize::try_from(&UBig::from_value(value, meter)?).unwrap_or(usize::MAX)))
    }
}

impl FromValue for Length {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        Ok(Self(u64::try_from(&UBig::from_value(value, meter)?).unwrap_or(u64::MAX)))
    }
}

impl FromValue for Elements {
    fn from_value(value: Value, _: &mut Meter) -> Outcome<Self> {
        Self::of(&value)
    }
}

impl FromValue for Items {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        Elements::of(&value)?.into_list(meter)
    }
}

/// A list, whose errors point at the element.
impl<T: FromValue> FromValue for Vec<T> {
    const CHOICES: &'static [&'static str] = T::CHOICES;

    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        if !value.is_listlike() {
            return Err(Fault::expected("a list", &value));
        }
        let items = Items::from_value(value, meter)?;
        let convert = |(index, item): (usize, &Value)| {
            T::from_value(item.clone(), meter).map_err(|fault| fault.at_item(index))
        };
        items.iter().enumerate().map(convert).collect()
    }
}
