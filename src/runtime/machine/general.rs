//! What the fast loop does with values other than small integers and elements of lists.
//!
//! `None` gives way, and then nothing has changed. So does any error, which the register code meets
//! again. Objects other than ranges are left to it, since reading one may be a search.

use std::rc::Rc;

use super::slots::Slots;
use crate::budget::Meter;
use crate::runtime::Value;
use crate::runtime::code::Register;
use crate::runtime::divisor::Divisor;
use crate::runtime::fused::{Slot, Test};
use crate::runtime::intrinsics::Binary;
use crate::runtime::values::{List, Range, compare, indexing, number};
use crate::syntax::tree::{Operator, Relation};

#[inline(always)]
fn data(value: &Value) -> Option<&Value> {
    Some(value).filter(|value| !matches!(value, Value::Unset | Value::Object(_)))
}

#[inline(never)]
pub fn arithmetic(
    slots: &mut Slots,
    operator: Operator,
    to: &Slot,
    a: &Slot,
    b: &Slot,
    meter: &mut Meter,
) -> Option<()> {
    slots.variable(to)?;
    let result = match (slots.get(a), slots.get(b)) {
        (Value::List(head), Value::List(tail)) if operator == Operator::Add => {
            let is_own = Rc::strong_count(head) == 1 && (a.is_spent || a == to);
            // To copy or to move a long list needs a look at the budget.
            let stays = is_own && head.len() + tail.len() <= head.capacity();
            if tail.len() + if stays { 0 } else { head.len() } > List::SHORT {
                return None;
            }

            let tail = slots.fetch(b)?;
            let mut head = slots.fetch(a)?;
            // The variable may be all that shares the list.
            slots.variable(to)?.release();
            append(&mut head, tail);
            head
        }
        (left, right) => {
            let result = calculate(operator, left, right, meter)?;
            slots.release(a);
            slots.release(b);
            result
        }
    };
    slots.variable(to)?.set(result);
    Some(())
}

#[inline(never)]
pub fn multiply_add(
    slots: &mut Slots,
    to: &Slot,
    [a, b, c]: [&Slot; 3],
    meter: &mut Meter,
) -> Option<()> {
    slots.variable(to)?;
    let product = calculate(Operator::Multiply, slots.get(a), slots.get(b), meter)?;
    let result = calculate(Operator::Add, &product, slots.get(c), meter)?;
    for operand in [a, b, c] {
        slots.release(operand);
    }
    slots.variable(to)?.set(result);
    Some(())
}

#[inline(never)]
pub fn divide(
    slots: &mut Slots,
    operator: Operator,
    to: &Slot,
    a: &Slot,
    divisor: &Divisor,
    meter: &mut Meter,
) -> Option<()> {
    slots.variable(to)?;
    let result = calculate(operator, slots.get(a), &Value::Int(divisor.get()), meter)?;
    slots.release(a);
    slots.variable(to)?.set(result);
    Some(())
}

#[inline(never)]
pub fn bits(
    slots: &mut Slots,
    function: Binary,
    to: &Slot,
    a: &Slot,
    b: &Slot,
    meter: &mut Meter,
) -> Option<()> {
    slots.variable(to)?;
    meter.poll().ok()?;
    let result = function.apply_to_long(slots.get(a).as_integer()?, slots.get(b).as_integer()?)?;
    slots.release(a);
    slots.release(b);
    slots.variable(to)?.set(result);
    Some(())
}

fn calculate(operator: Operator, a: &Value, b: &Value, meter: &mut Meter) -> Option<Value> {
    if !a.is_number() || !b.is_number() {
        return None;
    }
    meter.poll().ok()?;
    number::apply(operator, a, b).ok()
}

/// Both are lists.
#[inline]
pub fn append(head: &mut Value, tail: Value) {
    if let (Value::List(head), Value::List(items)) = (head, &tail) {
        List::append_to(head, items);
    }
    tail.discard();
}

#[inline(never)]
pub fn compare(
    slots: &mut Slots,
    test: &Test,
    a: &Slot,
    b: &Slot,
    meter: &mut Meter,
) -> Option<bool> {
    let holds = holds(test.relation, slots.get(a), slots.get(b), meter)?;
    slots.release(a);
    slots.release(b);
    Some(holds == test.when)
}

#[inline(never)]
pub fn compare_element(
    slots: &mut Slots,
    test: &Test,
    collection: &Slot,
    key: &Slot,
    b: &Slot,
    meter: &mut Meter,
) -> Option<bool> {
    let made;
    let a = match look_up(slots, slots.get(collection), slots.get(key), meter) {
        Some(element) => element,
        None => {
            made = make_element(slots.get(collection), slots.get(key), meter)?;
            &made
        }
    };
    let holds = holds(test.relation, a, slots.get(b), meter)?;
    for operand in [collection, key, b] {
        slots.release(operand);
    }
    Some(holds == test.when)
}

#[inline(always)]
fn holds(relation: Relation, a: &Value, b: &Value, meter: &mut Meter) -> Option<bool> {
    let is_in_range = a.as_small().is_some() && b.downcast::<Range>().is_some();
    let (a, b) = if is_in_range { (a, b) } else { (data(a)?, data(b)?) };
    if matches!(relation, Relation::Equal | Relation::NotEqual)
        && let Some(are_equal) = compare::equal_at_sight(a, b)
    {
        return Some(are_equal == (relation == Relation::Equal));
    }
    compare::holds(relation, a, b, meter).ok()
}

#[inline(always)]
fn look_up<'a>(
    slots: &'a Slots,
    collection: &'a Value,
    key: &Value,
    meter: &mut Meter,
) -> Option<&'a Value> {
    match collection {
        Value::List(list) => Some(&list[position(list.len(), key)?]),
        Value::Map(map) => map.get(data(key)?, meter).ok()?,
        Value::Text(text) => {
            let bytes = text.as_ascii()?;
            let characters = slots.characters.get_or_init(ascii_characters);
            characters.get(usize::from(bytes[position(bytes.len(), key)?]))
        }
        _ => None,
    }
}

/// An element that is not stored as a value.
#[inline(never)]
fn make_element(collection: &Value, key: &Value, meter: &mut Meter) -> Option<Value> {
    let is_quick = collection.as_str().is_some() || collection.downcast::<Range>().is_some();
    key.as_small().filter(|_| is_quick)?;
    indexing::get(collection, key, meter).ok()
}

fn ascii_characters() -> Vec<Value> {
    ('\0'..='\x7f').map(|character| String::from(character).into()).collect()
}

#[inline(never)]
pub fn index(
    slots: &mut Slots,
    to: Register,
    collection: &Slot,
    keys: &[Slot],
    meter: &mut Meter,
) -> Option<()> {
    let (last, path) = keys.split_last()?;
    let mut inner = slots.get(collection);
    for key in path {
        inner = look_up(slots, inner, slots.get(key), meter)?;
    }
    let element = match look_up(slots, inner, slots.get(last), meter) {
        Some(element) => element.share(),
        None => make_element(inner, slots.get(last), meter)?,
    };

    slots.release(collection);
    keys.iter().for_each(|key| slots.release(key));
    slots.register(to).set(element);
    Some(())
}

/// An element that must be `true` or `false`.
#[inline(never)]
pub fn flag(slots: &mut Slots, collection: &Slot, key: &Slot, meter: &mut Meter) -> Option<bool> {
    let flag = look_up(slots, slots.get(collection), slots.get(key), meter)?.as_bool()?;
    slots.release(collection);
    slots.release(key);
    Some(flag)
}

#[inline(never)]
pub fn set_index(
    slots: &mut Slots,
    collection: &Slot,
    key: &Slot,
    from: &Slot,
    meter: &mut Meter,
) -> Option<()> {
    // The value comes first: in `xs[0] = xs` it makes the list a shared one.
    let value = Some(slots.get(from)).filter(|value| value.is_set())?.share();
    let index = data(slots.get(key))?.share();
    match slots.variable(collection)? {
        Value::List(list) => {
            let at = position(list.len(), &index)?;
            List::own(list)[at].set(value);
            index.discard();
        }
        Value::Map(map) => drop(Rc::make_mut(map).insert(index, value, meter).ok()?),
        _ => return None,
    }
    slots.release(key);
    slots.release(from);
    Some(())
}

/// Where an index points, from the start or from the end, if that is inside the collection.
#[inline(always)]
pub fn position(length: usize, key: &Value) -> Option<usize> {
    let index = key.as_small()?;
    let from_start = if index < 0 { index + length as i64 } else { index };
    usize::try_from(from_start).ok().filter(|&at| at < length)
}
