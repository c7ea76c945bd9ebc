//! JSON data as values.

use dashu_int::IBig;
use serde_json::Value as Json;

use super::{Map, Value};
use crate::budget::Meter;
use crate::runtime::Outcome;

pub fn from_json(json: Json, meter: &mut Meter) -> Outcome<Value> {
    meter.poll()?;
    Ok(match json {
        Json::Null => Value::None,
        Json::Bool(flag) => flag.into(),
        Json::String(text) => text.into(),
        Json::Number(number) => match number.as_str().parse::<IBig>() {
            Ok(integer) => integer.into(),
            Err(_) => Value::float(number.as_f64().unwrap_or(f64::INFINITY))?,
        },
        Json::Array(items) => {
            items.into_iter().map(|item| from_json(item, meter)).collect::<Outcome<_>>()?
        }
        Json::Object(entries) => {
            let mut map = Map::default();
            for (key, value) in entries {
                map.insert(key.into(), from_json(value, meter)?, meter)?;
            }
            map.into()
        }
    })
}
