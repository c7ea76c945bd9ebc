//! The relations between values: equality, order and membership. A sequence counts as its list.

use std::cmp::Ordering;

use dashu_int::UBig;

use super::display::mention;
pub use super::equality::{equal, equal_at_sight};
use super::equality::{equal_at, equal_numbers};
use super::faults::ValueFault;
pub use super::hash::hash_of;
use super::object::quantity_of;
use super::{Elements, Quantity, Sequence, Value, descend, number};
use crate::budget::Meter;
use crate::runtime::{Fault, Outcome};
use crate::syntax::tree::Relation;

pub fn holds(relation: Relation, a: &Value, b: &Value, meter: &mut Meter) -> Outcome<bool> {
    Ok(match relation {
        Relation::Equal => equal(a, b, meter)?,
        Relation::NotEqual => !equal(a, b, meter)?,
        Relation::In => contains(b, a, meter)?,
        Relation::NotIn => !contains(b, a, meter)?,
        _ if let Some(quantity) = quantity_of(a, b) => {
            quantity.compare(a, b, meter)?.is_some_and(|ordering| relation.accepts(ordering))
        }
        _ => relation.accepts(order(a, b, meter)?),
    })
}

pub fn order(a: &Value, b: &Value, meter: &mut Meter) -> Outcome<Ordering> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Ok(a.cmp(b)),
        _ if a.is_listlike() && b.is_listlike() => order_lists(a, b, meter, 0),
        _ => order_scalars(a, b, meter),
    }
}

/// The first unequal elements decide, so equal ones need no order of their own.
fn order_lists(a: &Value, b: &Value, meter: &mut Meter, depth: usize) -> Outcome<Ordering> {
    let mut left = Elements::of(a)?;
    let mut right = Elements::of(b)?;

    descend(depth, |depth| {
        loop {
            let ordering = match (left.next(meter)?, right.next(meter)?) {
                (Some(a), Some(b)) if a.is_listlike() && b.is_listlike() => {
                    order_lists(&a, &b, meter, depth)?
                }
                (Some(a), Some(b)) if equal_at(&a, &b, meter, depth)? => Ordering::Equal,
                (Some(a), Some(b)) => order_scalars(&a, &b, meter)?,
                (a, b) => return Ok(a.is_some().cmp(&b.is_some())),
            };
            if ordering.is_ne() {
                return Ok(ordering);
            }
        }
    })
}

fn order_scalars(a: &Value, b: &Value, meter: &mut Meter) -> Outcome<Ordering> {
    let texts = || Some(a.as_str()?.cmp(b.as_str()?));
    let flags = || Some(a.as_bool()?.cmp(&b.as_bool()?));
    number::order(a, b)
        .or_else(texts)
        .or_else(flags)
        .map_or_else(|| order_quantities(a, b, meter), Ok)
}

#[cold]
fn order_quantities(a: &Value, b: &Value, meter: &mut Meter) -> Outcome<Ordering> {
    let Some(quantity) = quantity_of(a, b) else {
        return Err(ValueFault::NoOrder { left: mention(a), right: mention(b) }.into());
    };
    let confused = || ValueFault::Confused { left: mention(a), right: mention(b) }.into();
    quantity.compare(a, b, meter)?.ok_or_else(confused)
}

pub fn contains(collection: &Value, item: &Value, meter: &mut Meter) -> Outcome<bool> {
    Ok(match (collection, item) {
        (Value::Map(map), _) => map.get(item, meter)?.is_some(),
        (Value::Text(text), Value::Text(part)) => text.contains(&part[..]),
        (Value::Text(_), _) => {
            return Err(Fault::expected("a string to look for in a string", item));
        }
        _ => position(collection, item, meter)?.is_some(),
    })
}

/// The index of the first element that equals `item`.
pub fn position(collection: &Value, item: &Value, meter: &mut Meter) -> Outcome<Option<UBig>> {
    if let Some(number) = item.as_quantity().and_then(Quantity::as_number) {
        return position(collection, &number, meter);
    }
    if let Some(ranked) = collection.as_sequence().and_then(Sequence::as_ranked) {
        return ranked.position(item, meter);
    }

    let index = match (collection, item) {
        (Value::List(list), Value::Int(wanted)) => list.iter().position(|element| match element {
            Value::Int(n) => n == wanted,
            _ => equal_numbers(element, item),
        }),
        _ => scan(Elements::of(collection)?, item, meter)?,
    };
    Ok(index.map(UBig::from))
}

fn scan(mut elements: Elements, item: &Value, meter: &mut Meter) -> Outcome<Option<usize>> {
    let mut index = 0;
    while let Some(element) = elements.next(meter)? {
        if equal(&element, item, meter)? {
            return Ok(Some(index));
        }
        index += 1;
    }
    Ok(None)
}
