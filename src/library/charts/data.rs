//! The data of a chart, as scripts give them.

use std::cmp::Ordering;

use super::faults::ChartFault;
use crate::common::order::Order;
use crate::library::prelude::*;
use crate::runtime::values::display::{brief, mention, plain};
use crate::runtime::values::number;

const MOST_POINTS: usize = 1_000_000;
const MOST_SERIES: usize = 50;

/// At least one pair has a `y`.
pub struct Data {
    pub series: Vec<NamedPairs>,
}

pub struct NamedPairs {
    pub name: String,
    pub pairs: Vec<Pair>,
}

pub struct Pair {
    /// A number, or else a category.
    pub x: Value,
    /// A number, unless there is a gap.
    pub y: Option<Value>,
}

impl Data {
    /// Of one series after the other.
    pub fn pairs(&self) -> impl Iterator<Item = &Pair> + Clone {
        self.series.iter().flat_map(|series| &series.pairs)
    }

    /// Each `y` that is no gap.
    pub fn numbers(&self) -> impl Iterator<Item = &Value> + Clone {
        self.pairs().filter_map(|pair| pair.y.as_ref())
    }
}

impl FromValue for Data {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        let is_series = |value: &Value| value.is_listlike() || matches!(value, Value::Map(_));
        let series = match &value {
            Value::Map(map) if map.iter().any(|(_, inner)| is_series(inner)) => named(map, meter)?,
            _ => {
                vec![NamedPairs { name: String::new(), pairs: pairs(&value, MOST_POINTS, meter)? }]
            }
        };

        let data = Self { series };
        if data.numbers().next().is_none() {
            return Err(ChartFault::NoNumbers.into());
        }
        Ok(data)
    }
}

fn named(map: &Map, meter: &mut Meter) -> Outcome<Vec<NamedPairs>> {
    if map.len() > MOST_SERIES {
        return Err(ChartFault::TooManySeries { series: map.len(), most: MOST_SERIES }.into());
    }

    let mut all = Vec::new();
    let mut room = MOST_POINTS;
    for (name, series) in map.iter() {
        let pairs = pairs(series, room, meter).map_err(|mut fault| {
            // An item of the series is no item of the argument.
            fault.blame = Default::default();
            fault.explained(|why| ChartFault::InSeries { name: brief(name), why })
        })?;
        room -= pairs.len();
        all.push(NamedPairs { name: plain(name, meter)?, pairs });
    }
    Ok(all)
}

/// One series, for which there is `room` for so many points.
fn pairs(series: &Value, room: usize, meter: &mut Meter) -> Outcome<Vec<Pair>> {
    let pairs = match series {
        Value::Map(map) => of_map(map)?,
        _ if series.is_listlike() => of_list(&Elements::of(series)?.take(room + 1, meter)?, meter)?,
        _ => return Err(Fault::expected("a list of numbers, a list of pairs or a map", series)),
    };
    if pairs.len() > room {
        return Err(ChartFault::TooManyPoints { most: MOST_POINTS }.into());
    }
    Ok(pairs)
}

/// Numbers as keys are put in order, since a tally has them as they came.
fn of_map(map: &Map) -> Outcome<Vec<Pair>> {
    let pair = |(x, y): (&Value, &Value)| Ok(Pair { x: x.clone(), y: height(y)? });
    let mut pairs = map.iter().map(pair).collect::<Outcome<Vec<_>>>()?;
    if pairs.iter().all(|pair| pair.x.is_number()) {
        pairs.order_by(|a, b| number::order(&a.x, &b.x).unwrap_or(Ordering::Equal));
    }
    Ok(pairs)
}

fn of_list(items: &[Value], meter: &mut Meter) -> Outcome<Vec<Pair>> {
    let has_pairs = items.iter().any(Value::is_listlike);
    let mut pairs: Vec<Pair> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        meter.poll()?;
        let pair = match item {
            // A gap among pairs has no x of its own, and before the first pair it parts nothing.
            Value::None if has_pairs => {
                Ok(pairs.last().map(|last| Pair { x: last.x.clone(), y: None }))
            }
            _ if has_pairs => pair(item, meter).map(Some),
            _ => height(item).map(|y| Some(Pair { x: (index + 1).into(), y })),
        };
        pairs.extend(pair.map_err(|fault| fault.at_item(index))?);
    }
    Ok(pairs)
}

fn pair(item: &Value, meter: &mut Meter) -> Outcome<Pair> {
    let parts = if item.is_listlike() { Elements::of(item)?.take(3, meter)? } else { Vec::new() };
    match &parts[..] {
        [x, y] => Ok(Pair { x: x.clone(), y: height(y)? }),
        _ => Err(ChartFault::NoPair { found: mention(item) }.into()),
    }
}

fn height(y: &Value) -> Outcome<Option<Value>> {
    match y {
        Value::None => Ok(None),
        Value::Map(_) => Err(ChartFault::Record { found: mention(y) }.into()),
        _ if y.is_number() => Ok(Some(y.clone())),
        _ => Err(ChartFault::NoNumber { found: mention(y), is_text: y.as_str().is_some() }.into()),
    }
}
