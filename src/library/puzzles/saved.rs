//! Opens the map that `load` gives for a saved puzzle.

use super::faults::PuzzleFault;
use crate::library::prelude::*;
use crate::runtime::FaultKind;
use crate::runtime::builtins::{Arguments, Parameters, check_names};
use crate::runtime::values::display::{brief, plain};

/// A puzzle that version 1 can hold is saved without a version. Any other has this entry.
pub const LATEST_VERSION: (&str, Value) = ("version", Value::Int(2));

/// The entries of a saved puzzle, which are read as named arguments are.
pub struct Saved {
    entries: Arguments,
    pub is_first_version: bool,
}

impl Saved {
    /// Has `build` make the puzzle. `kind` is the builtin whose first argument the map is.
    pub fn open<T>(
        kind: &'static str,
        map: &Map,
        machine: &mut Machine,
        build: impl FnOnce(Self, &mut Machine) -> Outcome<T>,
    ) -> Outcome<T> {
        let built =
            Self::new(kind, map, &mut machine.meter).and_then(|saved| build(saved, machine));
        built.map_err(|mut fault| {
            if fault.kind == FaultKind::Value {
                fault = fault.explained(|fault| PuzzleFault::Unopened { kind, fault });
            }
            fault.blame = Default::default();
            fault.at_position(0)
        })
    }

    pub fn new(kind: &'static str, map: &Map, meter: &mut Meter) -> Outcome<Self> {
        let is_first_version = match map.field("version") {
            None | Some(Value::Int(1)) => true,
            Some(Value::Int(2)) => false,
            Some(other) => return Err(PuzzleFault::NewerVersion { version: brief(other) }.into()),
        };

        let mut entries = Arguments::default();
        entries.callee = kind;
        for (key, value) in map.iter().filter(|(key, _)| key.as_str() != Some("version")) {
            entries.named.push((plain(key, meter)?.into(), value.clone()));
        }
        Ok(Self { entries, is_first_version })
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.entries.named.iter_mut().map(|(_, value)| value)
    }

    /// The fields that a declaration has too, and those that only a file has. There are no others.
    pub fn read<A: Parameters, B: Parameters>(mut self, meter: &mut Meter) -> Outcome<(A, B)> {
        let known = [A::describe(""), B::describe("")].concat();
        check_names(self.entries.callee, &self.entries, &known)?;
        Ok((A::take(&mut self.entries, "", meter)?, B::take(&mut self.entries, "", meter)?))
    }
}
