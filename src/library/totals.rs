//! One value that stands for many: the least, the greatest, the sum, the product and the mean.

mod faults;

use std::cmp::Ordering;

use dashu_int::IBig;

use super::prelude::*;
use crate::runtime::values::counting::Product;
use crate::runtime::values::{arithmetic, compare, number};
use crate::syntax::tree::Operator;
use faults::TotalFault;

options!(
    pub(super) struct OrderOptions {
        /// A function that gives the value to compare for each element.
        pub by: Option<Function>,
    }
);

builtins!(
    /// The least of several values, or of one list. The first wins a tie.
    ///
    /// ```puz
    /// assert min(3, 1, 2) == 1 and min(["pear", "fig"], by: len) == "fig"
    /// ```
    fn min(machine: &mut Machine, values: Rest<Value>, options: OrderOptions) -> Outcome<Value> {
        extreme(machine, values, options, Ordering::Less)
    }

    /// The greatest of several values, or of one list. The first wins a tie.
    ///
    /// ```puz
    /// assert max([3, 1, 2]) == 3 and max(-5, 4, by: abs) == -5
    /// ```
    fn max(machine: &mut Machine, values: Rest<Value>, options: OrderOptions) -> Outcome<Value> {
        extreme(machine, values, options, Ordering::Greater)
    }

    /// The sum of the numbers or game values in a list.
    ///
    /// ```puz
    /// assert sum(1..100) == 5050
    /// ```
    fn sum(machine: &mut Machine, xs: Elements) -> Outcome<Value> {
        let can_add = |term: &Value| term.is_number() || term.as_quantity().is_some();
        Ok(add_up(xs, can_add, &mut machine.meter)?.total)
    }

    /// The product of the numbers in a list.
    ///
    /// ```puz
    /// assert product(1..5) == 120 and product([]) == 1
    /// ```
    fn product(machine: &mut Machine, xs: Elements) -> Outcome<Value> {
        let mut xs = xs;
        let meter = &mut machine.meter;

        // Integers may be grouped in the quickest way. From the first float or zero on, the order
        // matters.
        let mut integers = Product::default();
        let mut next = xs.next(meter)?;
        while let Some(factor) =
            next.as_ref().and_then(Value::as_integer).filter(|factor| !factor.is_zero())
        {
            integers.push(factor, meter)?;
            number::check_bits(integers.fewest_bits() as f64)?;
            next = xs.next(meter)?;
        }
        let mut total = number::checked(integers.finish(meter)?)?;

        while let Some(factor) = next {
            if !factor.is_number() {
                let hint = "for all pairs of two lists, write `[[a, b] for a in xs for b in ys]`";
                return Err(Fault::expected("numbers to multiply", &factor).at("xs").hint(hint));
            }
            arithmetic::apply(Operator::Multiply, &mut total, &factor, meter)?;
            next = xs.next(meter)?;
        }
        Ok(total)
    }

    /// The sum of the numbers in a list, divided by how many there are. Like `/`, it gives an int
    /// if it can.
    ///
    /// ```puz
    /// assert mean(1..5) == 3 and mean([1, 2]) == 1.5
    /// ```
    fn mean(machine: &mut Machine, xs: Elements) -> Outcome<Value> {
        let Sum { total, terms } = add_up(xs, Value::is_number, &mut machine.meter)?;
        if terms == 0 {
            return Err(Fault::from(TotalFault::NoMean).at("xs"));
        }
        number::apply(Operator::Divide, &total, &terms.into())
    }
);

struct Sum {
    total: Value,
    terms: u64,
}

fn add_up(mut xs: Elements, can_add: impl Fn(&Value) -> bool, meter: &mut Meter) -> Outcome<Sum> {
    let mut sum = Sum { total: Value::Int(0), terms: 0 };
    while let Some(term) = xs.next(meter)? {
        if !can_add(&term) {
            let hint = "`flatten` joins lists, `join` strings, and `len(filter(xs, f))` counts";
            return Err(Fault::expected("numbers to add up", &term).at("xs").hint(hint));
        }
        arithmetic::apply(Operator::Add, &mut sum.total, &term, meter)?;
        sum.terms += 1;
    }
    Ok(sum)
}

/// The elements of a lone collection, or else the arguments themselves.
fn spread(Rest(values): Rest<Value>) -> Outcome<Elements> {
    match &values[..] {
        [only] if !only.is_number() => Elements::of(only),
        _ => Elements::of(&values.into()),
    }
}

fn extreme(
    machine: &mut Machine,
    values: Rest<Value>,
    options: OrderOptions,
    wanted: Ordering,
) -> Outcome<Value> {
    if let ([Value::Int(a), Value::Int(b)], None) = (&values.0[..], &options.by) {
        return Ok(Value::Int(if b.cmp(a) == wanted { *b } else { *a }));
    }

    let mut elements = spread(values)?;
    let mut best = None;
    while let Some(element) = elements.next(&mut machine.meter)? {
        let key = match &options.by {
            Some(by) => machine.call(by, [element.clone()])?,
            None => element.clone(),
        };
        match &best {
            Some((best_key, _))
                if compare::order(&key, best_key, &mut machine.meter)? != wanted => {}
            _ => best = Some((key, element)),
        }
    }
    best.map(|(_, element)| element).ok_or_else(|| TotalFault::NoExtreme.into())
}

/// Combines several whole numbers, or those of one list.
pub(super) fn fold_integers(
    values: Rest<Value>,
    identity: IBig,
    combine: fn(IBig, IBig) -> IBig,
    meter: &mut Meter,
) -> Outcome<IBig> {
    let mut elements = spread(values)?;
    let mut result = identity;
    while let Some(element) = elements.next(meter)? {
        result = combine(result, IBig::from_value(element, meter)?);
    }
    Ok(result)
}
