//! A whole comprehension at once, where it goes through a short list and one step makes each item.
//! That is common in puzzles, as in `[board[i] == player for i in line]`, and its loop would cost
//! more than its items.

use std::rc::Rc;

use super::common::element;
use super::slots::Slots;
use crate::budget::Meter;
use crate::runtime::Value;
use crate::runtime::code::Register;
use crate::runtime::fused::{Fused, Slot};
use crate::runtime::values::List;

/// `step` makes an item from the loop's `variable`. After `None` the loop must run as usual.
#[inline(always)]
pub fn run(
    slots: &mut Slots,
    source: &Slot,
    variable: Register,
    step: &Fused,
    meter: &mut Meter,
) -> Option<Rc<List>> {
    match step {
        Fused::Collect { is_wrapped: true, first, second, .. } => {
            collect(slots, source, variable, meter, |slots, _| slots.short_list(first, second))
        }
        Fused::Index { collection, key, .. } => {
            collect(slots, source, variable, meter, |slots, _| {
                element(slots.get(collection), slots.get(key)).map(Value::share)
            })
        }
        Fused::Compare { test, a, b, .. } => {
            collect(slots, source, variable, meter, |slots, meter| {
                slots.compare(test, a, b, meter).map(Value::from)
            })
        }
        Fused::CompareElement { test, collection, key, b, .. } => {
            collect(slots, source, variable, meter, |slots, meter| {
                slots.compare_element(test, collection, key, b, meter).map(Value::from)
            })
        }
        _ => None,
    }
}

#[inline(never)]
fn collect(
    slots: &mut Slots,
    source: &Slot,
    variable: Register,
    meter: &mut Meter,
    mut make_item: impl FnMut(&mut Slots, &mut Meter) -> Option<Value>,
) -> Option<Rc<List>> {
    let source = match slots.get(source) {
        Value::List(list) if list.len() <= List::SHORT => list.clone(),
        _ => return None,
    };

    let mut result = List::with_room(source.len());
    let items = Rc::get_mut(&mut result)?;
    for element in source.iter() {
        // One comparison of long strings takes long, and only the usual loop can be stopped.
        if meter.is_due() {
            break;
        }
        slots.register(variable).set(element.share());
        let Some(item) = make_item(slots, meter) else { break };
        items.push(item);
    }
    slots.register(variable).release();
    (items.len() == source.len()).then_some(result)
}
