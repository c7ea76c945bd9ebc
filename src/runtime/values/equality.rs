//! Equality and hashing, both by content. A sequence counts as its list.
//!
//! Equal values have equal hashes. Finding a key in a map belongs here too: it hashes and compares
//! keys, and comparing two maps finds the keys of one in the other.

use std::any::Any;
use std::cmp::Ordering;
use std::mem::discriminant;
use std::rc::Rc;

use super::hash::{hash_of, hash_text, mix};
use super::{Elements, Map, Object, Value, descend, number};
use crate::budget::Meter;
use crate::runtime::Outcome;

#[inline]
pub fn equal(a: &Value, b: &Value, meter: &mut Meter) -> Outcome<bool> {
    equal_at(a, b, meter, 0)
}

/// For values that lie `depth` levels inside those that the script compares.
#[inline]
pub(super) fn equal_at(a: &Value, b: &Value, meter: &mut Meter, depth: usize) -> Outcome<bool> {
    equal_at_sight(a, b).map_or_else(|| equal_other(a, b, meter, depth), Ok)
}

/// Settles the commonest cases without a jump table.
#[inline(always)]
pub fn equal_at_sight(a: &Value, b: &Value) -> Option<bool> {
    let is_word = |value: &Value| matches!(value, Value::None | Value::False | Value::True);
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(a == b),
        (Value::Text(a), Value::Text(b)) => Some(match (a.as_bytes(), b.as_bytes()) {
            ([a], [b]) => a == b,
            (a, b) => a == b,
        }),
        _ if is_word(a) || is_word(b) => Some(discriminant(a) == discriminant(b)),
        _ => None,
    }
}

fn equal_other(a: &Value, b: &Value, meter: &mut Meter, depth: usize) -> Outcome<bool> {
    Ok(match (a, b) {
        (Value::List(a), Value::List(b)) => {
            Rc::ptr_eq(a, b)
                || (a.len() == b.len() && descend(depth, |depth| equal_lists(a, b, meter, depth))?)
        }
        (Value::Map(a), Value::Map(b)) => {
            Rc::ptr_eq(a, b)
                || (a.len() == b.len() && descend(depth, |depth| equal_maps(a, b, meter, depth))?)
        }
        (Value::Closure(a), Value::Closure(b)) => Rc::ptr_eq(a, b),
        (Value::Builtin(a), Value::Builtin(b)) => a.name == b.name,
        (Value::Object(a), Value::Object(b)) if Rc::ptr_eq(a, b) => true,
        (Value::Object(a), Value::Object(b)) if a.equals(&***b as &dyn Any) => {
            descend(depth, |depth| equal_contents(&***a, &***b, meter, depth))?
        }
        _ if a.is_listlike() && b.is_listlike() => {
            let a = Elements::of(a)?;
            let b = Elements::of(b)?;
            let lengths_differ =
                a.known_length().zip(b.known_length()).is_some_and(|(a, b)| a != b);
            !lengths_differ && descend(depth, |depth| equal_elements(a, b, meter, depth))?
        }
        _ => equal_numbers(a, b),
    })
}

/// Whether both are the same number, as which a quantity may count.
pub(super) fn equal_numbers(a: &Value, b: &Value) -> bool {
    let ordering = match (a, b) {
        (Value::Object(_), other) | (other, Value::Object(_)) if other.is_number() => {
            a.as_plain_number().zip(b.as_plain_number()).and_then(|(a, b)| number::order(&a, &b))
        }
        _ => number::order(a, b),
    };
    ordering == Some(Ordering::Equal)
}

fn equal_lists(a: &[Value], b: &[Value], meter: &mut Meter, depth: usize) -> Outcome<bool> {
    meter.poll()?;
    for (a, b) in a.iter().zip(b) {
        if !equal_at(a, b, meter, depth)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn equal_maps(a: &Map, b: &Map, meter: &mut Meter, depth: usize) -> Outcome<bool> {
    meter.poll()?;
    for (key, value) in a.iter() {
        match find_key(b, key, meter, depth)? {
            (_, Some(index)) if equal_at(value, b.value_at(index), meter, depth)? => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}

fn equal_contents(
    a: &dyn Object,
    b: &dyn Object,
    meter: &mut Meter,
    depth: usize,
) -> Outcome<bool> {
    let a = a.contents();
    let b = b.contents();
    for (a, b) in [(a.setting, b.setting), (a.state, b.state)] {
        if a.len() != b.len() || !equal_lists(&a, &b, meter, depth)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn equal_elements(
    mut a: Elements,
    mut b: Elements,
    meter: &mut Meter,
    depth: usize,
) -> Outcome<bool> {
    loop {
        match (a.next(meter)?, b.next(meter)?) {
            (Some(a), Some(b)) if equal_at(&a, &b, meter, depth)? => {}
            (a, b) => return Ok(a.is_none() && b.is_none()),
        }
    }
}

/// The key's hash, and the index of its entry if the map has one.
pub(super) fn find_key(
    map: &Map,
    key: &Value,
    meter: &mut Meter,
    depth: usize,
) -> Outcome<(u64, Option<usize>)> {
    let hash = hash_at(key, meter, depth)?;

    let mut failure = None;
    let index = map.search(hash, |known| {
        equal_at(known, key, meter, depth).unwrap_or_else(|fault| {
            // A match is the only way to end the search.
            failure = Some(fault);
            true
        })
    });
    failure.map_or(Ok((hash, index)), Err)
}

#[inline]
fn hash_at(value: &Value, meter: &mut Meter, depth: usize) -> Outcome<u64> {
    match value {
        Value::Int(n) => Ok(mix(0, *n as u64)),
        _ => hash_other(value, meter, depth),
    }
}

/// The numbers from 1 to 9 only keep the kinds of value apart.
fn hash_other(value: &Value, meter: &mut Meter, depth: usize) -> Outcome<u64> {
    Ok(match value {
        Value::Unset | Value::None | Value::Cell(_) => 1,
        Value::False => 2,
        Value::True => 3,
        Value::Big(n) => hash_of(n),
        Value::Int(_) => hash_at(value, meter, depth)?,
        Value::Float(x) => match value.as_whole() {
            Some(whole) => hash_at(&whole.into(), meter, depth)?,
            None => mix(4, x.get().to_bits()),
        },
        Value::Text(text) => hash_text(text),
        Value::Builtin(builtin) => hash_of(builtin.name),
        Value::Closure(closure) => mix(5, Rc::as_ptr(closure) as u64),
        Value::List(list) => hash_items(6, list, meter, depth)?,
        // A sum, because equal maps may differ in order.
        Value::Map(map) => descend(depth, |depth| {
            meter.poll()?;
            map.iter().try_fold(7u64, |sum, (key, value)| {
                let key_hash = mix(8, hash_at(key, meter, depth)?);
                let entry_hash = mix(key_hash, hash_at(value, meter, depth)?);
                Ok(sum.wrapping_add(entry_hash))
            })
        })?,
        Value::Object(_) if let Some(number) = value.as_plain_number() => {
            hash_at(&number, meter, depth)?
        }
        Value::Object(object) if object.as_sequence().is_none() => {
            hash_items(mix(9, object.hash()), &object.contents().state, meter, depth)?
        }
        Value::Object(_) => {
            hash_at(&Value::List(Elements::of(value)?.into_list(meter)?), meter, depth)?
        }
    })
}

#[inline]
fn hash_items(seed: u64, items: &[Value], meter: &mut Meter, depth: usize) -> Outcome<u64> {
    descend(depth, |depth| {
        meter.poll()?;
        items.iter().try_fold(seed, |state, item| Ok(mix(state, hash_at(item, meter, depth)?)))
    })
}
