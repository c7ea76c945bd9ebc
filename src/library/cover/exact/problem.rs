//! The options and items of an exact cover, numbered.

use super::faults::CoverFault;
use crate::engines::cover::Lists;
use crate::library::cover::keys::index_with_key;
use crate::library::prelude::*;
use crate::runtime::values::display::{brief, mention};

options!(
    pub struct CoverFields {
        /// The items to cover exactly once; by default all in the options that are not optional.
        items: Option<Items>,
        /// The items to cover at most once.
        optional: Option<Items>,
    }
);

pub struct Problem {
    /// All items, the `required` ones first.
    pub items: Vec<Value>,
    pub required: usize,
    pub options: Lists,
    /// Its keys are the names of the options, if they have any.
    pub names: Option<std::rc::Rc<Map>>,
}

/// Numbers the items as they come, the optional ones first.
struct Numbering {
    known: Map,
    is_closed: bool,
    /// The last option that had each item.
    last_seen: Vec<Option<usize>>,
}

impl CoverFields {
    pub fn is_given(&self) -> bool {
        self.items.is_some() || self.optional.is_some()
    }
}

impl Problem {
    pub fn new(options: &Value, fields: CoverFields, meter: &mut Meter) -> Outcome<Self> {
        let (names, lists): (_, Vec<Value>) = match options {
            Value::Map(map) => (Some(map.clone()), map.iter().map(|it| it.1.clone()).collect()),
            _ if options.is_listlike() => (None, Elements::of(options)?.take(usize::MAX, meter)?),
            _ => return Err(Fault::expected("a list or a map of options", options).at("options")),
        };

        let mut known = Map::default();
        let mut add_all = |items: &Option<Items>| {
            for item in items.iter().flat_map(|items| items.iter()) {
                meter.poll()?;
                known.insert(item.clone(), Value::None, meter)?;
            }
            Outcome::Ok(known.len())
        };
        let optional = add_all(&fields.optional)?;
        let last_seen = vec![None; add_all(&fields.items)?];
        let mut numbering = Numbering { known, is_closed: fields.items.is_some(), last_seen };

        let mut problem = Self { items: Vec::new(), required: 0, options: Lists::default(), names };
        let mut read = Lists::default();
        for (index, list) in lists.iter().enumerate() {
            let items = numbering.read(list, index, &problem, meter);
            let items = items.map_err(|fault| fault.at_item(index).at("options"))?;
            if read.entry_count() + items.len() > Lists::MOST_ENTRIES {
                return Err(CoverFault::TooLarge { most: Lists::MOST_ENTRIES }.into());
            }
            read.push(items);
        }

        // The optional items go from the front to the back.
        problem.items.extend(numbering.known.iter().map(|(item, _)| item.clone()));
        problem.items.rotate_left(optional);
        problem.required = problem.items.len() - optional;
        let moved = |&item: &u32| {
            item.checked_sub(optional as u32).unwrap_or(item + problem.required as u32)
        };
        for items in read.iter() {
            problem.options.push(items.iter().map(moved));
        }
        Ok(problem)
    }

    /// The option's name, or else its index.
    pub fn key(&self, option: u32) -> Value {
        let name = self.names.as_ref().and_then(|names| names.key_at(option as usize));
        name.map_or_else(|| option.into(), Value::clone)
    }

    pub fn keys(&self, options: &[u32]) -> Value {
        options.iter().map(|&option| self.key(option)).collect()
    }

    pub fn option_with_key(&self, key: &Value, meter: &mut Meter) -> Outcome<Option<u32>> {
        let index = index_with_key(key, self.names.as_deref(), self.options.len(), meter)?;
        Ok(index.map(|index| index as u32))
    }

    /// Whether it has a required item. No other is ever chosen.
    pub fn is_useful(&self, option: u32) -> bool {
        self.options.get(option).iter().any(|&item| (item as usize) < self.required)
    }

    pub fn option_text(&self, option: u32) -> String {
        brief(&self.key(option))
    }

    pub fn item_text(&self, item: u32) -> String {
        brief(&self.items[item as usize])
    }
}

impl Numbering {
    fn read(
        &mut self,
        list: &Value,
        index: usize,
        problem: &Problem,
        meter: &mut Meter,
    ) -> Outcome<Vec<u32>> {
        let option = || problem.option_text(index as u32);
        if !list.is_listlike() {
            return Err(CoverFault::NoList { option: option(), found: mention(list) }.into());
        }

        let mut numbers = Vec::new();
        for (place, item) in Items::from_value(list.clone(), meter)?.iter().enumerate() {
            meter.poll()?;
            let fault = match self.number(item, meter)? {
                None => CoverFault::UnknownItem { option: option(), item: brief(item) },
                Some(number) if self.last_seen[number].replace(index) == Some(index) => {
                    CoverFault::RepeatedItem { option: option(), item: brief(item) }
                }
                Some(number) => {
                    numbers.push(number as u32);
                    continue;
                }
            };
            return Err(Fault::from(fault).at_item(place));
        }
        Ok(numbers)
    }

    fn number(&mut self, item: &Value, meter: &mut Meter) -> Outcome<Option<usize>> {
        let known = self.known.index_of(item, meter)?;
        if known.is_some() || self.is_closed {
            return Ok(known);
        }
        self.known.insert(item.clone(), Value::None, meter)?;
        self.last_seen.push(None);
        Ok(Some(self.known.len() - 1))
    }
}
