//! The cells of a graph that JSON would change: puzzles, and maps whose keys are not all strings.
//!
//! Each becomes a map with one key, its *tag*, as in `{map: [[1, 2]]}` and `{pegs: {...}}`.

use crate::common::stack::with_stack;
use crate::library::BY_NAME;
use crate::library::prelude::*;

const MAP: &str = "map";

/// The builtins that open a saved value of the type that they are named after.
const PUZZLES: [&str; 3] = ["board", "pegs", "spots"];

pub fn are_needed(cell: &Value) -> bool {
    with_stack(|| match cell {
        Value::List(items) => items.iter().any(are_needed),
        Value::Map(map) => map.iter().any(|(key, item)| key.as_str().is_none() || are_needed(item)),
        _ => PUZZLES.contains(&cell.type_name()),
    })
}

/// Every map gets a tag, so that none is mistaken for one.
pub fn put_on(cell: &Value) -> Value {
    with_stack(|| match cell {
        Value::List(items) => items.iter().map(put_on).collect(),
        Value::Map(map) => {
            let pairs = map.iter().map(|(key, item)| vec![put_on(key), put_on(item)]);
            Value::record([(MAP, pairs.collect())])
        }
        _ if PUZZLES.contains(&cell.type_name()) => {
            Value::record([(cell.type_name(), cell.clone())])
        }
        _ => cell.clone(),
    })
}

/// The data with each tagged value in it restored.
pub fn take_off(data: &Value, machine: &mut Machine) -> Outcome<Value> {
    machine.meter.poll()?;
    with_stack(|| match data {
        Value::List(items) => items.iter().map(|item| take_off(item, machine)).collect(),
        Value::Map(map) => restore(map, machine),
        _ => Ok(data.clone()),
    })
}

fn restore(map: &Map, machine: &mut Machine) -> Outcome<Value> {
    for kind in PUZZLES {
        if let Some(saved) = map.field(kind) {
            return machine.call(&Value::Builtin(BY_NAME[kind]), [saved.clone()]);
        }
    }

    let pairs = match map.field(MAP) {
        Some(pairs) => Vec::<Vec<Value>>::from_value(pairs.clone(), &mut machine.meter)?,
        None => map.iter().map(|(key, item)| vec![key.clone(), item.clone()]).collect(),
    };
    let mut restored = Map::default();
    for pair in pairs {
        let [key, item] = &pair[..] else {
            return Err(Fault::expected("a key and its value", &pair.into()));
        };
        let (key, item) = (take_off(key, machine)?, take_off(item, machine)?);
        restored.insert(key, item, &mut machine.meter)?;
    }
    Ok(restored.into())
}
