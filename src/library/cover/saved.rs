//! What the saved forms of both puzzles share.

use crate::library::prelude::*;

pub const VERSION: (&str, Value) = ("version", Value::Int(1));

/// The map, if it is a saved puzzle. No option is a number, so this cannot be a map of options.
pub fn as_saved(value: &Value) -> Option<&Map> {
    let Value::Map(map) = value else { return None };
    map.field(VERSION.0).is_some_and(Value::is_number).then_some(map)
}

/// The lists by their names, if they have any. JSON would make each key of a map a string.
pub fn named(lists: Vec<Value>, names: Option<Vec<Value>>, meter: &mut Meter) -> Outcome<Value> {
    let Some(names) = names else { return Ok(lists.into()) };
    let mut map = Map::default();
    for (name, list) in names.iter().zip(&lists) {
        map.insert(name.clone(), list.clone(), meter)?;
    }

    if map.len() != lists.len() || names.len() != lists.len() {
        return Err(Fault::expected(&format!("{} different names", lists.len()), &names.into()));
    }
    Ok(map.into())
}
