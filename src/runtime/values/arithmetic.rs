//! The binary operators, on every kind of value.

use std::rc::Rc;

use super::display::mention;
use super::faults::{OperandSlip, ValueFault};
use super::object::quantity_of;
use super::{Elements, List, Range, Text, Value, number};
use crate::budget::Meter;
use crate::runtime::{Fault, Outcome};
use crate::syntax::tree::Operator;

/// Replaces `left` with the result, in place where nothing shares it. An error leaves it as it was.
pub fn apply(
    operator: Operator,
    left: &mut Value,
    right: &Value,
    meter: &mut Meter,
) -> Outcome<()> {
    if let (Value::Int(a), Value::Int(b)) = (&mut *left, right)
        && let Some(result) = number::small(operator, *a, *b)
    {
        *a = result;
        return Ok(());
    }

    meter.poll()?;
    *left = match (operator, &mut *left, right) {
        (Operator::Through | Operator::Until, start, end) => {
            Value::object(Range::new(start, end, operator == Operator::Through)?)
        }
        (_, a, b) if a.is_number() && b.is_number() => number::apply(operator, a, b)?,
        (Operator::Add, Value::Text(text), Value::Text(tail)) => {
            Text::reserve((copied(text, text.len()) + tail.len()) as f64, meter)?;
            Rc::make_mut(text).append(tail);
            return Ok(());
        }
        (Operator::Add, Value::List(list), tail) if tail.is_listlike() => {
            return extend(list, tail, meter);
        }
        (Operator::Add, head, tail) if head.is_listlike() && tail.is_listlike() => {
            let mut list = Elements::of(head)?.into_list(meter)?;
            extend(&mut list, tail, meter)?;
            Value::List(list)
        }
        (Operator::Multiply, a, b) if is_repeatable(a) && b.as_integer().is_some() => {
            repeat(a, b, meter)?
        }
        (Operator::Multiply, a, b) if is_repeatable(b) && a.as_integer().is_some() => {
            repeat(b, a, meter)?
        }
        (_, &mut ref a, b) if let Some(quantity) = quantity_of(a, b) => {
            quantity.apply(operator, a, b, meter)?
        }
        (_, a, b) => {
            let sum = a
                .as_object()
                .filter(|_| operator == Operator::Add)
                .and_then(|object| object.plus(b, meter));
            sum.unwrap_or_else(|| Err(mismatch(operator, a, b)))?
        }
    };
    Ok(())
}

/// `-value`, for a quantity too.
pub fn minus(value: &Value, meter: &mut Meter) -> Outcome<Value> {
    match value.as_quantity() {
        Some(quantity) => quantity.negative(meter),
        None => negate(value),
    }
}

pub fn negate(value: &Value) -> Outcome<Value> {
    match value {
        Value::Float(x) => Value::float(-x.get()),
        _ => value
            .as_integer()
            .map(|n| (-n).into())
            .ok_or_else(|| Fault::expected("a number after `-`", value)),
    }
}

/// How much of a value must be copied before it can be written to.
fn copied<T>(value: &Rc<T>, length: usize) -> usize {
    if Rc::strong_count(value) > 1 { length } else { 0 }
}

fn extend(list: &mut Rc<List>, tail: &Value, meter: &mut Meter) -> Outcome<()> {
    let tail = Elements::of(tail)?.into_list(meter)?;
    List::reserve((copied(list, list.len()) + tail.len()) as f64, meter)?;
    List::append_to(list, &tail);
    Ok(())
}

fn is_repeatable(value: &Value) -> bool {
    value.is_listlike() || value.as_str().is_some()
}

fn repeat(value: &Value, times: &Value, meter: &mut Meter) -> Outcome<Value> {
    let times = number::to_float(times).clamp(0.0, f64::MAX);
    if let Value::Text(text) = value {
        Text::reserve(text.len() as f64 * times, meter)?;
        return Ok(text.repeat(if text.is_empty() { 0 } else { times as usize }).into());
    }

    let list = Elements::of(value)?.into_list(meter)?;
    let length = list.len() as f64 * times;
    List::reserve(length, meter)?;

    let mut items = Vec::with_capacity(length as usize);
    while items.len() < length as usize {
        meter.poll()?;
        items.extend(list.iter().map(Value::share));
    }
    Ok(items.into())
}

#[cold]
fn mismatch(operator: Operator, a: &Value, b: &Value) -> Fault {
    let slip = likely_slip(operator, a, b);
    ValueFault::Operands { operator: operator.symbol(), left: mention(a), right: mention(b), slip }
        .into()
}

fn likely_slip(operator: Operator, a: &Value, b: &Value) -> Option<OperandSlip> {
    let either = |test: fn(&Value) -> bool| test(a) || test(b);
    Some(match operator {
        _ if either(|value| matches!(value, Value::None)) => OperandSlip::NoResult,
        _ if either(Value::is_function) => OperandSlip::UncalledFunction,
        Operator::Add if matches!((a, b), (Value::Map(_), Value::Map(_))) => OperandSlip::AddedMaps,
        Operator::Add if a.is_listlike() => OperandSlip::UnwrappedElement,
        Operator::Add | Operator::Remainder if either(|value| value.as_str().is_some()) => {
            OperandSlip::StringWithValue
        }
        _ if either(|value| value.as_bool().is_some()) => OperandSlip::BoolAsNumber,
        _ => OperandSlip::Known([a, b].iter().find_map(|it| it.as_object()?.operator_hint())?),
    })
}
