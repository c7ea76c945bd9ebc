//! Reading and writing `xs[i]`, `xs[a..b]` and `m.key`.

use std::rc::Rc;

use dashu_int::{IBig, Sign, UBig};
use itertools::Itertools;

use super::display::{brief, mention};
use super::faults::{Extent, FLOOR_DIVISION_HINT, IndexFault};
use super::{Elements, List, Map, Range, Sequence, Value};
use crate::budget::Meter;
use crate::runtime::{Fault, Outcome};
use crate::syntax::{name_habit, nearest};

pub fn length(value: &Value, meter: &mut Meter) -> Outcome<UBig> {
    match (value.as_sequence(), value.as_object().and_then(|object| object.size())) {
        (Some(sequence), _) => sequence.length(meter),
        (_, Some(size)) => Ok(size.into()),
        _ => {
            let length = Elements::of(value)?.known_length();
            Ok(length.expect("only a sequence can be of unknown length"))
        }
    }
}

pub fn get(collection: &Value, key: &Value, meter: &mut Meter) -> Outcome<Value> {
    if let (Value::List(list), Some(index)) = (collection, key.as_small())
        && let Some(element) = usize::try_from(index).ok().and_then(|at| list.get(at))
    {
        return Ok(element.share());
    }
    if let Value::Map(map) = collection {
        return map.get(key, meter)?.cloned().ok_or_else(|| missing_key(map, key));
    }
    if !collection.is_listlike() && collection.as_str().is_none() {
        return Err(not_indexable(collection, key));
    }
    if let Some(range) = key.downcast::<Range>() {
        return slice(collection, range, meter);
    }
    let index = key.as_integer().ok_or_else(|| not_an_index(collection, key))?;
    element(collection, &index, meter)?.ok_or_else(|| out_of_range(collection, &index))
}

/// An element of a list, string or sequence; `None` outside it.
pub fn element(collection: &Value, index: &IBig, meter: &mut Meter) -> Outcome<Option<Value>> {
    let from_start = if index.sign() == Sign::Negative {
        index + length(collection, meter)?
    } else {
        index.clone()
    };
    let Ok(at) = UBig::try_from(from_start) else { return Ok(None) };
    let small = usize::try_from(&at).unwrap_or(usize::MAX);
    Ok(match collection {
        Value::List(list) => list.get(small).cloned(),
        Value::Text(text) => {
            (small < text.char_count()).then(|| text.slice(small..small + 1).into())
        }
        _ => match collection.as_sequence() {
            Some(sequence) => sequence.element(&at, meter)?,
            None => Elements::of(collection)?.into_list(meter)?.get(small).cloned(),
        },
    })
}

pub fn slice(collection: &Value, range: &Range, meter: &mut Meter) -> Outcome<Value> {
    if let Some(items) = short_slice(collection, range) {
        let mut part = List::with_room(items.len());
        List::append_to(&mut part, items);
        return Ok(Value::List(part));
    }

    let Some([least, greatest]) = range.extremes() else { return Ok(like(collection, Vec::new())) };
    let Ok(start) = UBig::try_from(least) else {
        return Err(IndexFault::SliceFromEnd.into());
    };

    let known_length = collection.as_sequence().and_then(Sequence::known_length);
    let part = if known_length.is_some_and(|length| greatest >= length.into()) {
        None
    } else if range.is_consecutive() {
        run(collection, &start, &range.len(), meter)?
    } else {
        spaced_elements(collection, range, &greatest, meter)?
    };

    part.ok_or_else(|| {
        out_of_range(collection, &greatest)
            .hint("`a..b` includes b, and `a..<b` does not; `take` and `drop` stop at the end")
    })
}

/// The commonest slice, which needs no long integers.
fn short_slice<'a>(collection: &'a Value, range: &Range) -> Option<&'a [Value]> {
    let Value::List(list) = collection else { return None };
    let bound = |n: &IBig| usize::try_from(n).ok().filter(|_| range.is_consecutive());
    list.get(bound(&range.start)?..bound(&range.end)?)
}

/// The `count` elements from `start` on, if there are that many.
fn run(
    collection: &Value,
    start: &UBig,
    count: &UBig,
    meter: &mut Meter,
) -> Outcome<Option<Value>> {
    let small = |n: &UBig| usize::try_from(n).unwrap_or(usize::MAX);
    let from = small(start);
    let end = small(&(start + count));

    Ok(match (collection, collection.as_sequence()) {
        (Value::List(list), _) => {
            list.get(from..end).map(|items| items.iter().map(Value::share).collect())
        }
        (Value::Text(text), _) => (end <= text.char_count()).then(|| text.slice(from..end).into()),
        (_, Some(sequence)) => {
            let items = Elements::from_index(sequence, start).take(small(count), meter)?;
            (items.len() == small(count)).then(|| items.into())
        }
        _ => None,
    })
}

/// The elements at the indexes of a range with a step, if even the `greatest` has one.
fn spaced_elements(
    collection: &Value,
    range: &Range,
    greatest: &IBig,
    meter: &mut Meter,
) -> Outcome<Option<Value>> {
    if element(collection, greatest, meter)?.is_none() {
        return Ok(None);
    }

    let indexes = Elements::from_index(range, &UBig::ZERO).take(usize::MAX, meter)?;
    let indexes: Vec<IBig> = indexes.iter().filter_map(Value::as_integer).collect();
    Ok(Some(like(collection, elements_at(collection, &indexes, meter)?)))
}

/// The elements of any collection at indexes that lie inside it.
pub fn elements_at(collection: &Value, indexes: &[IBig], meter: &mut Meter) -> Outcome<Vec<Value>> {
    let elements = Elements::of(collection)?;
    elements.reserve_elements(indexes.len() as f64, meter)?;
    let source = if collection.is_listlike() {
        collection.clone()
    } else {
        Value::List(elements.into_list(meter)?)
    };

    // In rising order, a sequence that is a search needs to run only once.
    let mut found = vec![Value::None; indexes.len()];
    for (place, index) in indexes.iter().enumerate().sorted_unstable_by_key(|&(_, index)| index) {
        meter.poll()?;
        found[place] =
            element(&source, index, meter)?.ok_or_else(|| out_of_range(collection, index))?;
    }
    Ok(found)
}

/// The items as a string if they came from one, else as a list.
pub fn like(source: &Value, items: Vec<Value>) -> Value {
    match source {
        Value::Text(_) => items.iter().filter_map(Value::as_str).collect::<String>().into(),
        _ => items.into(),
    }
}

/// The element that `keys` lead to, made safe to write to.
pub fn reach<'a>(
    mut root: &'a mut Value,
    keys: &[Value],
    meter: &mut Meter,
) -> Outcome<&'a mut Value> {
    for key in keys {
        if root.as_sequence().is_some() {
            *root = Value::List(Elements::of(root)?.into_list(meter)?);
        }
        root = match root {
            Value::List(list) => {
                let at = list_index(list, key)?;
                &mut List::own(list)[at]
            }
            Value::Map(map) => Rc::make_mut(map)
                .get_mut(key, meter)?
                .ok_or_else(|| missing_key(&Map::default(), key))?,
            Value::Text(_) => return Err(IndexFault::AssignedCharacter.into()),
            other => return Err(not_indexable(other, key)),
        };
    }
    Ok(root)
}

/// Assigns to the element that `keys` lead to. The last key may be new to its map.
pub fn set(root: &mut Value, keys: &[Value], value: Value, meter: &mut Meter) -> Outcome<()> {
    let (path, last) = keys.split_at(keys.len().saturating_sub(1));
    match (reach(root, path, meter)?, last) {
        (Value::Map(map), [key]) => drop(Rc::make_mut(map).insert(key.clone(), value, meter)?),
        (parent, _) => *reach(parent, last, meter)? = value,
    }
    Ok(())
}

fn list_index(list: &Rc<List>, key: &Value) -> Outcome<usize> {
    if let Value::Int(index) = key
        && (*index as u64) < list.len() as u64
    {
        return Ok(*index as usize);
    }

    let whole = || Value::List(list.clone());
    let index = key.as_integer().ok_or_else(|| not_an_index(&whole(), key))?;
    let from_start =
        if index.sign() == Sign::Negative { &index + list.len() } else { index.clone() };
    usize::try_from(&from_start).ok().filter(|&at| at < list.len()).ok_or_else(|| {
        let fault = out_of_range(&whole(), &index);
        if from_start == list.len().into() {
            fault.hint("to add an element, write `xs += [x]`")
        } else {
            fault
        }
    })
}

#[cold]
fn out_of_range(collection: &Value, index: &IBig) -> Fault {
    let extent = match Elements::of(collection).ok().and_then(|elements| elements.known_length()) {
        Some(length) if length.is_zero() => Extent::Empty,
        Some(length) => {
            let last = brief(&(&length - 1u8).into());
            Extent::Known { length: brief(&length.into()), last }
        }
        None => Extent::Unknown,
    };

    let index = brief(&index.clone().into());
    IndexFault::Outside { index, kind: collection.type_name(), extent }.into()
}

#[cold]
fn missing_key(map: &Map, key: &Value) -> Fault {
    let nearest = key.as_str().and_then(|name| nearest(name, map.fields()));
    IndexFault::MissingKey { key: brief(key), nearest: nearest.map(str::to_owned) }.into()
}

#[cold]
fn not_an_index(collection: &Value, key: &Value) -> Fault {
    let fault = Fault::expected("a whole number as an index", key);
    match key {
        Value::Text(_) => not_indexable(collection, key),
        Value::Float(_) => fault.hint(FLOOR_DIVISION_HINT),
        _ if key.is_list() => fault.hint("index one step at a time: `rows[i][j]`"),
        _ => fault,
    }
}

#[cold]
fn not_indexable(collection: &Value, key: &Value) -> Fault {
    let found = mention(collection);
    let Some(name) = key.as_str() else {
        return IndexFault::NoElements { found, is_function: collection.is_function() }.into();
    };

    let is_plain_data = collection.is_list() || !matches!(collection, Value::Object(_));
    let habit = name_habit(name).filter(|_| is_plain_data);
    IndexFault::NoField { found, name: name.to_owned(), habit }.into()
}
