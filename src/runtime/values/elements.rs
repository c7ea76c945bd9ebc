//! Reading the elements of any collection.

use std::rc::Rc;

use dashu_int::UBig;

use super::{Cursor, List, Map, Sequence, Text, Value};
use crate::budget::Meter;
use crate::runtime::{Fault, Outcome};

/// What `for` walks through: elements, the characters of a string, or the keys of a map.
pub enum Elements {
    List(Rc<List>, usize),
    Chars(Rc<Text>, usize),
    Keys(Rc<Map>, usize),
    Lazy {
        cursor: Cursor,
        /// The number of elements left at the start, if known.
        length: Option<UBig>,
        element_bytes: usize,
    },
}

impl Elements {
    pub fn of(value: &Value) -> Outcome<Self> {
        Ok(match value {
            Value::List(list) => Self::List(list.clone(), 0),
            Value::Text(text) => Self::Chars(text.clone(), 0),
            Value::Map(map) => Self::Keys(map.clone(), 0),
            _ => {
                let sequence = value.as_sequence().ok_or_else(|| not_a_collection(value))?;
                Self::from_index(sequence, &UBig::ZERO)
            }
        })
    }

    pub fn from_index(sequence: &dyn Sequence, start: &UBig) -> Self {
        let left = sequence
            .known_length()
            .map(|length| if length > *start { length - start } else { UBig::ZERO });
        Self::Lazy {
            cursor: sequence.cursor(start),
            length: left,
            element_bytes: sequence.element_bytes(),
        }
    }

    #[inline]
    pub fn next(&mut self, meter: &mut Meter) -> Outcome<Option<Value>> {
        meter.poll()?;
        let advance = |at: &mut usize, by: usize| std::mem::replace(at, *at + by);
        Ok(match self {
            Self::List(list, at) => list.get(advance(at, 1)).map(Value::share),
            Self::Keys(map, at) => map.key_at(advance(at, 1)).cloned(),
            Self::Chars(text, at) => text[*at..].chars().next().map(|c| {
                advance(at, c.len_utf8());
                String::from(c).into()
            }),
            Self::Lazy { cursor, .. } => return cursor(meter),
        })
    }

    /// The number of elements at the start, if that takes no search.
    pub fn known_length(&self) -> Option<UBig> {
        match self {
            Self::List(list, _) => Some(list.len().into()),
            Self::Chars(text, _) => Some(text.char_count().into()),
            Self::Keys(map, _) => Some(map.len().into()),
            Self::Lazy { length, .. } => length.clone(),
        }
    }

    /// Asks the budget before one value is kept for each of up to `most` elements.
    pub fn reserve(&self, most: f64, meter: &Meter) -> Outcome<()> {
        self.reserve_sized(most, size_of::<Value>(), meter)
    }

    /// Asks the budget before up to `most` of the elements themselves are kept.
    pub fn reserve_elements(&self, most: f64, meter: &Meter) -> Outcome<()> {
        match self {
            Self::Lazy { element_bytes, .. } => self.reserve_sized(most, *element_bytes, meter),
            _ => self.reserve(most, meter),
        }
    }

    fn reserve_sized(&self, most: f64, bytes_each: usize, meter: &Meter) -> Outcome<()> {
        let Some(length) = self.known_length() else { return Ok(()) };
        List::reserve_sized(length.to_f64().value().min(most), bytes_each, meter).map_err(|fault| {
            match self {
                Self::Lazy { .. } => fault.hint(
                    "a sequence can be read without listing it: use `for`, `take` or `xs[k]`",
                ),
                _ => fault,
            }
        })
    }

    pub fn take(mut self, most: usize, meter: &mut Meter) -> Outcome<Vec<Value>> {
        self.reserve_elements(if most == usize::MAX { f64::INFINITY } else { most as f64 }, meter)?;
        let mut items = Vec::new();
        while items.len() < most
            && let Some(item) = self.next(meter)?
        {
            items.push(item);
        }
        Ok(items)
    }

    pub fn into_list(self, meter: &mut Meter) -> Outcome<Rc<List>> {
        match self {
            Self::List(list, 0) => Ok(list),
            other => Ok(Rc::new(List::new(other.take(usize::MAX, meter)?))),
        }
    }
}

#[cold]
fn not_a_collection(value: &Value) -> Fault {
    let fault = Fault::expected("a list, range, string or map", value);
    match value {
        Value::Int(n) => fault.hint(format!("to count, write a range: `1..{n}` or `0..<{n}`")),
        _ if value.is_function() => fault.hint("the data comes first, as in `map(xs, f)`"),
        Value::None => {
            fault.hint("`solve` gives `none` when there is no solution; test for it with `== none`")
        }
        _ => fault,
    }
}
