//! Conway's values of games, which can be added, negated and compared.

mod faults;
mod store;
mod value;

use super::prelude::*;
use crate::engines::partisan::ReadError;
pub use faults::GameValueFault;
pub use store::FormStore;
pub use value::GameValue;

/// The value of an impartial game, given the answer to `nimber`.
pub fn from_nimber(nimber: &Value, meter: &mut Meter) -> Outcome<Value> {
    let nimber = nimber.as_integer().and_then(|n| u32::try_from(n).ok());
    let nimber = nimber.expect("the solvers' nimbers have 32 bits");

    let store = FormStore::shared();
    Ok(store.value(store.try_with(|forms| forms.nimber(nimber, meter))?))
}

/// The game value that a number or a text stands for.
pub fn convert(value: &Value, meter: &mut Meter) -> Outcome<Value> {
    let store = FormStore::shared();
    let form = if let Some(text) = value.as_str() {
        store.try_with(|forms| forms.read(text, meter)).map_err(|error| match error {
            ReadError::At { offset, problem } => GameValueFault::unreadable(text, offset, problem),
            ReadError::Stop(stop) => stop.into(),
        })
    } else if value.is_number() || value.downcast::<GameValue>().is_some() {
        value::exact_form(&store, value, meter)
    } else {
        Err(Fault::expected("a game, a number or a game value as text", value))
    };
    Ok(store.value(form.map_err(|fault| fault.at("g"))?))
}
