//! Pegs as plain data, and back.

use super::discs::{WrittenStacks, stacks_value};
use super::faults::PegsFault;
use super::fields::PegsFields;
use crate::engines::pegs::{Pegs, Rules, Stacking, peg_name};
use crate::library::console::Console;
use crate::library::prelude::*;
use crate::library::puzzles::{LATEST_VERSION, Saved};

options!(
    struct SavedFields {
        /// The present position.
        stacks: Option<WrittenStacks>,
        /// Those of the pegs, in order.
        names: Option<Vec<Value>>,
    }
);

pub fn record(Pegs { rules, stacks, goal }: &Pegs) -> Value {
    let unusual = unusual_rules(rules);
    let version = (!unusual.is_empty()).then_some(LATEST_VERSION);
    let positions = [("stacks", stacks_value(rules, stacks)), ("goal", stacks_value(rules, goal))];
    Value::record(version.into_iter().chain(positions).chain(unusual))
}

/// The fields that differ from those of the classic puzzle.
fn unusual_rules(rules: &Rules) -> Vec<(&'static str, Value)> {
    let mut fields = Vec::new();
    if rules.names.iter().enumerate().any(|(index, name)| *name != peg_name(index)) {
        fields.push(("names", rules.names.clone().into()));
    }
    if !rules.routes.are_all() {
        let routes = rules.routes.hops().map(|hop| hop.map(|peg| rules.name(peg)).to_vec());
        fields.push(("routes", routes.collect()));
    }
    if rules.stacking != Stacking::Size {
        fields.push(("stacking", stacking_name(rules.stacking).into()));
    }
    if let Some(rooms) = &rules.capacity {
        let limited = rules.names.iter().zip(rooms).filter(|&(_, &room)| room != usize::MAX);
        let rooms = limited.map(|(name, &room)| (name.as_str(), room.into()));
        fields.push(("capacity", Value::record(rooms)));
    }
    fields
}

fn stacking_name(stacking: Stacking) -> &'static str {
    Stacking::CHOICES[stacking as usize]
}

/// The fields that are `given` beside the data take the place of its own.
pub fn open(data: &Map, given: &PegsFields, machine: &mut Machine) -> Outcome<Pegs> {
    Saved::open("pegs", data, machine, |saved, machine| {
        let is_first_version = saved.is_first_version;
        let (mut fields, SavedFields { stacks, names }): (PegsFields, _) =
            saved.read(&mut machine.meter)?;

        if let Some(mut stacks) = stacks {
            let count = stacks.stacks.len();
            if let Some(names) = names.as_ref().filter(|names| names.len() != count) {
                return Err(PegsFault::StackCount { stacks: count, pegs: names.len() }.into());
            }
            stacks.names = names.or(stacks.names);
            fields.start = Some(stacks);
        }

        match given.or(&fields).pegs(None, &mut machine.meter) {
            Err(fault) if is_first_version && given.or(&fields).stacking.is_none() => {
                under_other_stacking(given, fields, machine).ok_or(fault)
            }
            built => built,
        }
    })
}

/// Version 1 has no rules, so its stacks may break the usual one.
fn under_other_stacking(
    given: &PegsFields,
    mut fields: PegsFields,
    machine: &mut Machine,
) -> Option<Pegs> {
    let pegs = [Stacking::Magnetic, Stacking::Free].into_iter().find_map(|stacking| {
        fields.stacking = Some(stacking);
        given.or(&fields).pegs(None, &mut machine.meter).ok()
    })?;

    let name = stacking_name(pegs.rules.stacking);
    machine.state::<Console>().warn_once(format!(
        "the saved pegs name no rules, and their stacks need `stacking: \"{name}\"`, so they get it"
    ));
    Some(pegs)
}
