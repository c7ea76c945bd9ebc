//! JSON.

use serde_json::Value as Json;

use super::faults::FileFault;
use crate::library::prelude::*;
use crate::library::puzzles;
use crate::runtime::values::descend;
use crate::runtime::values::display::{mention, plain, write_plain};
use crate::runtime::values::json::from_json;

pub fn write(value: &Value, meter: &mut Meter) -> Outcome<String> {
    let mut out = String::new();
    write_value(&mut out, value, meter, 0)?;
    Ok(out)
}

fn write_value(out: &mut String, value: &Value, meter: &mut Meter, depth: usize) -> Outcome<()> {
    match value {
        Value::None => out.push_str("null"),
        Value::Text(text) => out.push_str(&Json::from(&text[..]).to_string()),
        Value::Map(map) => descend(depth, |depth| write_map(out, map, meter, depth))?,
        _ if value.is_listlike() => {
            descend(depth, |depth| write_list(out, Elements::of(value)?, meter, depth))?
        }
        _ if value.is_number() || value.as_bool().is_some() => write_plain(out, value, meter)?,
        _ if value.as_quantity().is_some() => {
            out.push_str(&Json::from(plain(value, meter)?).to_string());
        }
        _ => match puzzles::view(value).and_then(|puzzle| puzzle.data()) {
            Some(data) => write_value(out, &data, meter, depth)?,
            None => return Err(FileFault::NoJsonForm { subject: mention(value) }.into()),
        },
    }
    Ok(())
}

fn write_list(
    out: &mut String,
    mut elements: Elements,
    meter: &mut Meter,
    depth: usize,
) -> Outcome<()> {
    elements.reserve(f64::INFINITY, meter)?;
    out.push('[');
    let start = out.len();
    while let Some(element) = elements.next(meter)? {
        if out.len() > start {
            out.push(',');
        }
        write_value(out, &element, meter, depth)?;
    }
    out.push(']');
    Ok(())
}

/// A key that is no string becomes its text.
fn write_map(out: &mut String, map: &Map, meter: &mut Meter, depth: usize) -> Outcome<()> {
    out.push('{');
    for (index, (key, value)) in map.iter().enumerate() {
        meter.poll()?;
        let name = plain(key, meter)?;
        if key.as_str().is_none() && map.field(&name).is_some() {
            return Err(FileFault::ClashingJsonKeys { name }.into());
        }

        if index > 0 {
            out.push(',');
        }
        out.push_str(&format!("{}:", Json::from(name)));
        write_value(out, value, meter, depth)?;
    }
    out.push('}');
    Ok(())
}

pub fn read(text: &str, meter: &mut Meter) -> Outcome<Value> {
    let json = serde_json::from_str(text).map_err(FileFault::MalformedJson)?;
    from_json(json, meter)
}
