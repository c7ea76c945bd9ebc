//! A canonical form as a script's value, with its operators.

use std::any::Any;
use std::cmp::Ordering;

use super::faults::GameValueFault;
use super::store::FormStore;
use crate::engines::games::Winner;
use crate::engines::partisan::{Dyadic, Form};
use crate::library::prelude::*;
use crate::runtime::values::{Quantity, compare, number};
use crate::syntax::tree::Operator;

/// A fraction that needs more of a float's 53 bits is taken to be rounded, as `1/3` and `0.1` are.
const MOST_EXACT_BITS: usize = 44;

pub struct GameValue {
    store: FormStore,
    form: Form,
}

impl FormStore {
    pub fn value(&self, form: Form) -> Value {
        Value::object(GameValue { store: self.clone(), form })
    }
}

impl GameValue {
    pub fn winner(&self, meter: &mut Meter) -> Outcome<Winner> {
        Ok(self.store.theory().winner(self.form, meter)?)
    }

    fn add(&self, operator: Operator, a: &Value, b: &Value, meter: &mut Meter) -> Outcome<Value> {
        let a = exact_form(&self.store, a, meter)?;
        let b = exact_form(&self.store, b, meter)?;
        let sum = self.store.try_with(|forms| {
            let b = if operator == Operator::Subtract { forms.negative(b, meter)? } else { b };
            forms.sum(a, b, meter)
        })?;
        Ok(self.store.value(sum))
    }

    fn multiply(&self, a: &Value, b: &Value, meter: &mut Meter) -> Outcome<Value> {
        let whole = |value: &Value| value.as_plain_number()?.as_whole();
        let (times, game) = (whole(a).zip(Some(b)).or_else(|| whole(b).zip(Some(a))))
            .ok_or_else(|| GameValueFault::no_product(a, b))?;

        let game = exact_form(&self.store, game, meter)?;
        let bits = self.store.with(|forms| forms.bits(game));
        number::check_bits((bits + Dyadic::from(times.clone()).numerator_bits()) as f64)?;
        Ok(self.store.value(self.store.try_with(|forms| forms.multiple(game, &times, meter))?))
    }
}

impl Object for GameValue {
    fn type_name(&self) -> &'static str {
        "game value"
    }

    fn describe(&self) -> String {
        const ROOM: usize = 120;
        self.store.with(|forms| forms.abbreviated(self.form, ROOM))
    }

    fn has_notation(&self) -> bool {
        true
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| other.form == self.form)
    }

    fn hash(&self) -> u64 {
        compare::hash_of(self.form)
    }

    fn as_quantity(&self) -> Option<&dyn Quantity> {
        Some(self)
    }
}

impl Quantity for GameValue {
    fn as_number(&self) -> Option<Value> {
        self.store.with(|forms| {
            let number = forms.as_number(self.form)?;
            match number.as_integer() {
                Some(integer) => Some(integer.clone().into()),
                None => Value::float(number.as_float()?).ok(),
            }
        })
    }

    fn text(&self, meter: &mut Meter) -> Outcome<String> {
        Ok(self.store.with(|forms| forms.text(self.form, meter))?)
    }

    fn negative(&self, meter: &mut Meter) -> Outcome<Value> {
        Ok(self.store.value(self.store.try_with(|forms| forms.negative(self.form, meter))?))
    }

    fn apply(&self, operator: Operator, a: &Value, b: &Value, meter: &mut Meter) -> Outcome<Value> {
        match operator {
            Operator::Add | Operator::Subtract => self.add(operator, a, b, meter),
            Operator::Multiply => self.multiply(a, b, meter),
            _ => Err(GameValueFault::NoOperator { operator: operator.symbol() }.into()),
        }
    }

    /// Any float will do here, as among numbers: `v < 1/3` means what it says.
    fn compare(&self, a: &Value, b: &Value, meter: &mut Meter) -> Outcome<Option<Ordering>> {
        let a = form_of(&self.store, a, meter)?;
        let b = form_of(&self.store, b, meter)?;
        Ok(self.store.try_with(|forms| forms.compare(a, b, meter))?)
    }
}

/// For a game value or a number. A float that looks rounded is an error.
pub(super) fn exact_form(store: &FormStore, value: &Value, meter: &mut Meter) -> Outcome<Form> {
    if let Value::Float(x) = value
        && value.as_whole().is_none()
        && Dyadic::from_float(x.get()).numerator_bits() > MOST_EXACT_BITS
    {
        return Err(GameValueFault::Rounded { number: x.get() }.into());
    }
    form_of(store, value, meter)
}

/// For a game value or a number.
fn form_of(store: &FormStore, value: &Value, meter: &mut Meter) -> Outcome<Form> {
    if let Some(game) = value.downcast::<GameValue>() {
        return Ok(game.form);
    }
    let number = match value.as_integer() {
        Some(integer) => integer.into(),
        None => Dyadic::from_float(number::to_float(value)),
    };
    Ok(store.try_with(|forms| forms.number(number, meter))?)
}
