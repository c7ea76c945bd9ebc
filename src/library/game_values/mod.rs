//! Conway's values of games, which can be added, negated and compared.

mod faults;
mod store;
mod value;

use super::prelude::*;
use super::puzzles::{PuzzleFault, SolverOptions, Topic, view};
use crate::engines::partisan::ReadError;
pub use faults::GameValueFault;
pub use store::FormStore;
pub use value::GameValue;

pub static TOPIC: Topic =
    Topic { sections: &[("Game values", BUILTINS)], kinds: &[], declarations: &[], formats: &[] };

builtins!(
    /// Conway's canonical form of a game under normal play. It prints as in the books, and can be
    /// added, negated, multiplied by a whole number and compared, also with numbers. Where two values
    /// are confused, `<`, `<=`, `>` and `>=` are all false. `g` may also be a number, or a value as
    /// text; single quotes keep its braces from being filled in.
    ///
    /// ```puz
    /// let switch = game_value('{1|-1}')
    /// assert switch + switch == 0 and switch < 2 and not (switch <= 0 or switch >= 0)
    /// assert str(game_value('{0|1}')) == "1/2" and str(game_value(spots(3))) == "*"
    /// ```
    fn game_value(machine: &mut Machine, g: Value, options: SolverOptions) -> Outcome<Value> {
        if view(&g).is_some() {
            return options.solve(machine, &g, |game, query| game.game_value(query));
        }
        options.without_solver(machine, &g, |meter| convert(&g, meter))
    }
);

/// The value of an impartial game, given the answer to `nimber`.
pub fn from_nimber(nimber: Outcome<Value>, meter: &mut Meter) -> Outcome<Value> {
    let nimber = nimber.map_err(|fault| match fault.cause() {
        Some(PuzzleFault::MisereNimber) => Fault::from(GameValueFault::Misere).at_position(0),
        _ => fault,
    })?;
    let nimber = nimber.as_integer().and_then(|n| u32::try_from(n).ok());
    let nimber = nimber.expect("the solvers' nimbers have 32 bits");

    let store = FormStore::shared();
    Ok(store.value(store.try_with(|forms| forms.nimber(nimber, meter))?))
}

fn convert(value: &Value, meter: &mut Meter) -> Outcome<Value> {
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
