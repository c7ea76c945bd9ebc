//! Reading and changing a map by key.

use std::rc::Rc;

use super::equality::find_key;
use super::{Map, Value};
use crate::budget::Meter;
use crate::runtime::Outcome;

/// A map with up to so many entries may be a record.
const MOST_FIELDS: usize = 8;

impl Map {
    /// Finds a field without hashing its name. The equal strings that a file spells out are one.
    #[inline]
    fn same_field(&self, key: &Value) -> Option<usize> {
        let name = match key {
            Value::Text(name) if self.len() <= MOST_FIELDS => name,
            _ => return None,
        };
        self.iter().position(|(key, _)| matches!(key, Value::Text(it) if Rc::ptr_eq(it, name)))
    }

    #[inline]
    pub fn index_of(&self, key: &Value, meter: &mut Meter) -> Outcome<Option<usize>> {
        if let Some(index) = self.same_field(key) {
            return Ok(Some(index));
        }
        let (_, found) = find_key(self, key, meter, 0)?;
        Ok(found)
    }

    #[inline]
    pub fn get(&self, key: &Value, meter: &mut Meter) -> Outcome<Option<&Value>> {
        Ok(self.index_of(key, meter)?.map(|index| self.value_at(index)))
    }

    pub fn get_mut(&mut self, key: &Value, meter: &mut Meter) -> Outcome<Option<&mut Value>> {
        Ok(self.index_of(key, meter)?.map(|index| self.value_at_mut(index)))
    }

    /// The key's value, which is `initial()` if the key is new.
    pub fn get_or_insert(
        &mut self,
        key: Value,
        initial: fn() -> Value,
        meter: &mut Meter,
    ) -> Outcome<&mut Value> {
        let (hash, found) = find_key(self, &key, meter, 0)?;
        let index = found.unwrap_or(self.len());
        if found.is_none() {
            self.put(hash, None, key, initial());
        }
        Ok(self.value_at_mut(index))
    }

    /// Returns whether the key is new.
    pub fn insert(&mut self, key: Value, value: Value, meter: &mut Meter) -> Outcome<bool> {
        if let Some(index) = self.same_field(&key) {
            self.value_at_mut(index).set(value);
            return Ok(false);
        }
        let (hash, found) = find_key(self, &key, meter, 0)?;
        self.put(hash, found, key, value);
        Ok(found.is_none())
    }

    pub fn remove(&mut self, key: &Value, meter: &mut Meter) -> Outcome<()> {
        if let Some(index) = self.index_of(key, meter)? {
            self.remove_at(index);
        }
        Ok(())
    }
}
