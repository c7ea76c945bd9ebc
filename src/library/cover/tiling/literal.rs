//! A list of moves that has become text, as it does in `str(solve(t))` or a spreadsheet's cell.

use crate::library::prelude::*;

/// Moves are lists of cells in maps in a list. The rest is for names that are lists.
const DEEPEST: usize = 8;

/// The list or map that is all of the text.
pub fn read(text: &str, meter: &mut Meter) -> Outcome<Option<Value>> {
    let mut rest = text.trim_start_matches('\u{feff}').trim();
    if !rest.starts_with(['[', '{']) {
        return Ok(None);
    }
    Ok(value(&mut rest, DEEPEST, meter)?.filter(|_| rest.is_empty()))
}

fn value(rest: &mut &str, depth: usize, meter: &mut Meter) -> Outcome<Option<Value>> {
    meter.poll()?;
    if depth == 0 {
        Ok(None)
    } else if skip(rest, '[') {
        list(rest, depth - 1, meter)
    } else if skip(rest, '{') {
        map(rest, depth - 1, meter)
    } else if skip(rest, '"') {
        Ok(string(rest))
    } else {
        Ok(word(rest))
    }
}

fn list(rest: &mut &str, depth: usize, meter: &mut Meter) -> Outcome<Option<Value>> {
    let mut items = Vec::new();
    while !skip(rest, ']') {
        let Some(item) = value(rest, depth, meter)? else { return Ok(None) };
        items.push(item);
        skip(rest, ',');
    }
    Ok(Some(items.into()))
}

fn map(rest: &mut &str, depth: usize, meter: &mut Meter) -> Outcome<Option<Value>> {
    let mut map = Map::default();
    while !skip(rest, '}') {
        let Some(key) = value(rest, depth, meter)?.filter(|_| skip(rest, ':')) else {
            return Ok(None);
        };
        let Some(item) = value(rest, depth, meter)? else { return Ok(None) };
        map.insert(key, item, meter)?;
        skip(rest, ',');
    }
    Ok(Some(map.into()))
}

/// From after its opening quote.
fn string(rest: &mut &str) -> Option<Value> {
    let mut text = String::new();
    let mut marks = rest.chars();
    loop {
        match marks.next()? {
            '"' => break,
            '\\' => text.push(marks.next()?),
            mark => text.push(mark),
        }
    }
    *rest = marks.as_str();
    Some(text.as_str().into())
}

/// A whole number, or else text without quotes.
fn word(rest: &mut &str) -> Option<Value> {
    let (word, after) = rest.split_at(rest.find([',', ':', '[', ']', '{', '}'])?);
    *rest = after;
    let word = Some(word.trim()).filter(|word| !word.is_empty())?;
    Some(word.parse().map_or_else(|_| word.into(), Value::Int))
}

/// Goes past blanks, and past the sign if that is next.
fn skip(rest: &mut &str, sign: char) -> bool {
    *rest = rest.trim_start();
    let after = rest.strip_prefix(sign);
    *rest = after.unwrap_or(rest);
    after.is_some()
}
