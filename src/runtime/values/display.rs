//! Values as text.

use std::borrow::Borrow;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::sequence::LazyList;
use super::{Map, Object, Sequence, Text, Value, descend};
use crate::budget::Meter;
use crate::runtime::Outcome;
use crate::syntax::tokens::is_word;

/// A lazy sequence may be endless for all purposes, so its text is cut off here.
const SEQUENCE_ROOM: usize = 100_000;

/// A description has no budget, so it stays quick by showing only this many objects inside each
/// other.
const MAX_DESCRIBED_NESTING: usize = 10;

/// Appends what `print` shows: a string as it is, anything else as it would be written.
pub fn write_plain(out: &mut String, value: &Value, meter: &mut Meter) -> Outcome<()> {
    if let Some(text) = value.as_str() {
        Text::reserve(text.len() as f64, meter)?;
        out.push_str(text);
        return Ok(());
    }

    let mut printer = Printer { out, meter: Some(meter), room: usize::MAX, nesting: 0 };
    printer.value(value, 0)
}

pub fn plain(value: &Value, meter: &mut Meter) -> Outcome<String> {
    let mut out = String::new();
    write_plain(&mut out, value, meter)?;
    Ok(out)
}

/// The value as it would be written, cut to about `room` bytes. It reads no lazy sequence.
pub fn abbreviated(value: &Value, room: usize) -> String {
    abbreviated_within(value, room, 0)
}

/// The same, for a value that stands inside the descriptions of `nesting` objects.
pub fn abbreviated_within(value: &Value, room: usize, nesting: usize) -> String {
    if nesting > MAX_DESCRIBED_NESTING {
        return "...".to_owned();
    }

    let mut out = String::new();
    let mut printer = Printer { out: &mut out, meter: None, room, nesting };
    if printer.value(value, 0).is_err() {
        out.push_str("...");
    }
    out
}

/// Short enough for an error message.
pub fn brief(value: &Value) -> String {
    const ROOM: usize = 60;
    abbreviated(value, ROOM)
}

/// The value with its kind, to stand in a sentence.
pub fn mention(value: &Value) -> String {
    match value {
        Value::None | Value::True | Value::False => format!("`{}`", brief(value)),
        Value::Builtin(builtin) => format!("the function `{}`", builtin.name),
        Value::Closure(_) | Value::Object(_) if value.is_function() => "a function".to_owned(),
        Value::Object(object) if !object.has_notation() && !value.is_list() => object.mention(),
        _ => format!("the {} {}", value.type_name(), brief(value)),
    }
}

/// The shortest text that reads back as the same float.
pub fn float_text(x: f64) -> String {
    format!("{x:?}")
}

struct Printer<'a> {
    out: &'a mut String,
    /// Without a meter, lazy sequences only describe themselves.
    meter: Option<&'a mut Meter>,
    /// Once the text is this long, the rest is left out.
    room: usize,
    /// The number of objects whose descriptions the text stands in.
    nesting: usize,
}

impl Printer<'_> {
    fn value(&mut self, value: &Value, depth: usize) -> Outcome<()> {
        if let Some(meter) = &mut self.meter {
            meter.poll()?;
        }
        let text = match value {
            Value::Unset | Value::None | Value::Cell(_) => "none".to_owned(),
            Value::True => "true".to_owned(),
            Value::False => "false".to_owned(),
            Value::Int(n) => n.to_string(),
            Value::Big(n) => self.integer(n),
            Value::Float(x) => float_text(x.get()),
            Value::Text(text) => self.quoted(text),
            Value::Builtin(builtin) => format!("fn {}", builtin.name),
            Value::Closure(closure) => closure.prototype.signature(),
            Value::List(list) => {
                return descend(depth, |depth| self.list(list.iter(), &list.len().into(), depth));
            }
            Value::Map(map) => return descend(depth, |depth| self.map(map, depth)),
            Value::Object(object) => return descend(depth, |depth| self.object(&***object, depth)),
        };
        self.out.push_str(&text);
        Ok(())
    }

    fn integer(&self, n: &IBig) -> String {
        const LAST_DIGITS: usize = 12;
        if n.bit_len() / 4 <= self.room {
            return n.to_string();
        }

        // The leading digits would cost a long division; the last ones are cheap.
        let digits = (n.bit_len() as f64 * std::f64::consts::LOG10_2).round();
        let tail = n.unsigned_abs() % UBig::from(10u8).pow(LAST_DIGITS);
        let sign = if *n < IBig::ZERO { "-" } else { "" };
        format!("{sign}...{tail:0LAST_DIGITS$} (about {digits} digits)")
    }

    fn quoted(&self, text: &str) -> String {
        let mut quoted = String::from('"');
        for c in text.chars() {
            match c {
                _ if quoted.len() > self.room => return quoted + "...\"",
                '"' | '\\' | '{' => quoted.extend(['\\', c]),
                '\n' | '\t' | '\r' => quoted.extend(c.escape_default()),
                _ if c.is_control() => quoted.extend(c.escape_unicode()),
                _ => quoted.push(c),
            }
        }
        quoted + "\""
    }

    /// Starts element `index` of a collection, or says that there is no room for it.
    fn start_element(&mut self, index: usize, length: Option<UBig>, room: usize) -> bool {
        if index > 0 {
            self.out.push_str(", ");
        }
        let fits = self.out.len() < room;
        if !fits {
            self.out.push_str("...");
            if let Some(length) = length {
                self.out.push_str(&format!(" {} more", brief(&(length - index).into())));
            }
        }
        fits
    }

    fn list(
        &mut self,
        items: impl Iterator<Item: Borrow<Value>>,
        length: &UBig,
        depth: usize,
    ) -> Outcome<()> {
        self.out.push('[');
        for (index, item) in items.enumerate() {
            if !self.start_element(index, Some(length.clone()), self.room) {
                break;
            }
            self.value(item.borrow(), depth)?;
        }
        self.out.push(']');
        Ok(())
    }

    fn map(&mut self, map: &Map, depth: usize) -> Outcome<()> {
        self.out.push('{');
        for (index, (key, value)) in map.iter().enumerate() {
            if !self.start_element(index, Some(map.len().into()), self.room) {
                break;
            }
            match key.as_str() {
                Some(name) if is_word(name) && name.len() <= self.room => self.out.push_str(name),
                // Bare, these three would read back as strings.
                _ if matches!(key, Value::None | Value::True | Value::False) => {
                    self.out.push_str(&format!("({})", brief(key)));
                }
                _ => self.value(key, depth)?,
            }
            self.out.push_str(": ");
            self.value(value, depth)?;
        }
        self.out.push('}');
        Ok(())
    }

    fn object(&mut self, object: &dyn Object, depth: usize) -> Outcome<()> {
        if let Some(list) = object.as_lazy_list() {
            return self.lazy_list(list, depth);
        }

        if let (Some(quantity), Some(meter)) = (object.as_quantity(), &mut self.meter) {
            self.out.push_str(&quantity.text(meter)?);
            return Ok(());
        }

        match object.as_sequence() {
            Some(sequence) if self.meter.is_some() && !object.has_notation() => {
                self.sequence(sequence, depth)?;
                if let Some(caveat) = object.caveat() {
                    self.out.push_str(&format!(" ({caveat})"));
                }
            }
            _ => self.out.push_str(&object.describe_within(self.nesting)),
        }
        Ok(())
    }

    /// Like any list, and unlike other sequences, it is printed whole.
    fn lazy_list(&mut self, list: &dyn LazyList, depth: usize) -> Outcome<()> {
        if let Some(meter) = &self.meter {
            Text::reserve(list.fewest_text_bytes(), meter)?;
        }
        self.list(list.items(), list.len(), depth)
    }

    fn sequence(&mut self, sequence: &dyn Sequence, depth: usize) -> Outcome<()> {
        let length = sequence.known_length();
        let room = self.out.len() + SEQUENCE_ROOM;
        let mut cursor = sequence.cursor(&UBig::ZERO);

        self.out.push('[');
        let mut index = 0;
        while let Some(meter) = &mut self.meter {
            meter.poll()?;
            let Some(element) = cursor(meter)? else { break };
            if !self.start_element(index, length.clone(), room) {
                break;
            }
            self.value(&element, depth)?;
            index += 1;
        }
        self.out.push(']');
        Ok(())
    }
}
