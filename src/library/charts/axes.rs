//! The axes that suit a chart's data, and each pair's coordinates on them.

use std::cmp::Ordering;
use std::f64::consts::LN_10;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::data::Data;
use crate::common::order::Ordered;
use crate::library::prelude::*;
use crate::picture::chart::{Axis, Form, Scale};
use crate::runtime::values::display::plain;
use crate::runtime::values::{logarithm, number};

/// Numbers with a greater or lesser power of ten are scaled, so that floats can work with them.
const MOST_POWER: f64 = 100.0;

/// The x axis.
pub fn across(
    data: &Data,
    form: Form,
    label: String,
    meter: &mut Meter,
) -> Outcome<(Axis, Vec<f64>)> {
    let xs = data.pairs().map(|pair| &pair.x);
    let is_numeric = xs.clone().all(Value::is_number);
    if is_numeric && form != Form::Bar {
        let power = common_power(xs.clone());
        let coordinates = xs.clone().map(|x| scaled(x, power)).collect();
        return Ok((
            Axis { label, scale: Scale::Linear(power), is_whole: all_whole(xs) },
            coordinates,
        ));
    }

    // A category that a series repeats gets a further place, where a bar would hide another.
    let mut keys = Vec::new();
    for series in &data.series {
        let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
        for pair in &series.pairs {
            let name = plain(&pair.x, meter)?;
            let mut repeat = 0;
            if form == Form::Bar && pair.y.is_some() {
                let count = repeats.entry(name.clone()).or_default();
                repeat = std::mem::replace(count, *count + 1);
            }
            keys.push((name, repeat));
        }
    }

    let by_size = |a: &Value, b: &Value| number::order(a, b).filter(|_| is_numeric);
    let ordered = xs.zip(&keys).ordered_by(|a, b| by_size(a.0, b.0).unwrap_or(Ordering::Equal));
    let places: IndexSet<&(String, usize)> = ordered.map(|(_, key)| key).collect();
    meter.poll()?;

    let place = |key| places.get_index_of(&key).expect("each key has a place") as f64;
    let coordinates = keys.iter().map(place).collect();
    let names = places.iter().map(|(name, _)| name.clone()).collect();
    Ok((Axis { label, scale: Scale::Categories(names), is_whole: true }, coordinates))
}

/// The y axis. A number that it cannot show has no coordinate, like a gap.
pub fn up(
    data: &Data,
    is_log: bool,
    label: String,
    meter: &mut Meter,
) -> Outcome<(Axis, Vec<Option<f64>>)> {
    let power = common_power(data.numbers());
    let coordinate = |y: &Value| {
        if is_log { (number::to_float(y) > 0.0).then(|| log10(y)) } else { Some(scaled(y, power)) }
    };

    let mut coordinates = Vec::new();
    for pair in data.pairs() {
        meter.poll()?;
        coordinates.push(pair.y.as_ref().and_then(coordinate));
    }
    let scale = if is_log { Scale::Log } else { Scale::Linear(power) };
    Ok((Axis { label, scale, is_whole: all_whole(data.numbers()) }, coordinates))
}

fn all_whole<'a>(mut numbers: impl Iterator<Item = &'a Value>) -> bool {
    numbers.all(|number| !matches!(number, Value::Float(x) if x.get().fract() != 0.0))
}

/// Of the number without its sign.
fn log10(number: &Value) -> f64 {
    match number {
        Value::Big(n) if number::to_float(number).is_infinite() => {
            logarithm::natural(&IBig::from((&**n).unsigned_abs()).into()) / LN_10
        }
        _ => number::to_float(number).abs().log10(),
    }
}

/// The power of ten by which to divide all the numbers.
fn common_power<'a>(numbers: impl Iterator<Item = &'a Value>) -> i64 {
    let greatest = numbers.map(log10).fold(f64::NEG_INFINITY, f64::max);
    if greatest.is_finite() && greatest.abs() > MOST_POWER { greatest.floor() as i64 } else { 0 }
}

fn scaled(number: &Value, power: i64) -> f64 {
    let float = number::to_float(number);
    if power == 0 { float } else { 10_f64.powf(log10(number) - power as f64).copysign(float) }
}
