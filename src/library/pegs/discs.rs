//! Discs and stacks as scripts write them.

use crate::engines::pegs::{Disc, Rules, Stacks};
use crate::library::prelude::*;

#[derive(Clone, PartialEq, Eq)]
pub struct WrittenDisc {
    pub size: u64,
    /// In lower case, and empty if there is none.
    pub colour: String,
}

impl WrittenDisc {
    /// A size, and perhaps a colour after it.
    pub fn parse(text: &str) -> Option<Self> {
        let (size, colour) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let colour = colour.trim().to_lowercase();
        Some(Self { size: size.parse().ok()?, colour })
            .filter(|disc| disc.colour.chars().all(char::is_alphabetic))
    }
}

impl FromValue for WrittenDisc {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        meter.poll()?;
        let from_number =
            || Some(Self { size: value.as_integer()?.try_into().ok()?, colour: String::new() });
        let disc = value.as_str().map_or_else(from_number, |text| Self::parse(text.trim()));
        let wanted = "a disc: a size of 1 or more such as 3, or a size and colour such as \"3r\"";
        disc.filter(|disc| disc.size > 0).ok_or_else(|| Fault::expected(wanted, &value))
    }
}

/// A list of stacks, or a map from peg names to stacks.
#[derive(Clone)]
pub struct WrittenStacks {
    pub names: Option<Vec<Value>>,
    pub stacks: Vec<Vec<WrittenDisc>>,
}

impl WrittenStacks {
    pub fn disc_count(&self) -> usize {
        self.stacks.iter().map(Vec::len).sum()
    }
}

impl FromValue for WrittenStacks {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        if let Value::Map(map) = &value {
            let names = map.iter().map(|(name, _)| name.clone()).collect();
            let stacks = map.iter().map(|(_, stack)| stack.clone()).collect();
            return Ok(Self { names: Some(names), stacks: Vec::from_value(stacks, meter)? });
        }
        if !value.is_listlike() {
            return Err(Fault::expected("a list of stacks such as [[3, 2, 1], [], []]", &value));
        }
        Ok(Self { names: None, stacks: Vec::from_value(value, meter)? })
    }
}

pub fn disc_value(rules: &Rules, disc: Disc) -> Value {
    if disc.colour == 0 { disc.size.into() } else { rules.label(disc).into() }
}

pub fn stacks_value(rules: &Rules, stacks: &Stacks) -> Value {
    stacks
        .iter()
        .map(|stack| stack.iter().map(|&disc| disc_value(rules, disc)).collect::<Value>())
        .collect()
}
