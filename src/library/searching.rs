//! Looking for elements of a list.

use super::prelude::*;
use crate::runtime::values::compare;

builtins!(
    /// The first element for which `test` gives `true`, or `none`. It reads no further than that.
    ///
    /// ```puz
    /// assert find(1..10^20, fn(n) => n * n > 50) == 8 and find([], fn(n) => true) == none
    /// ```
    fn find(machine: &mut Machine, xs: Elements, test: Value) -> Outcome<Option<Value>> {
        if !test.is_function() {
            let fault = Fault::expected("a function that tests an element", &test).at("test");
            return Err(fault.hint("`index_of(xs, x)` finds a value, or a piece of a string"));
        }
        first_with(machine, xs, Some(&Function(test)), true)
    }

    /// The elements for which `test` gives `true`.
    ///
    /// ```puz
    /// assert filter(1..6, fn(n) => n % 2 == 0) == [2, 4, 6]
    /// ```
    fn filter(machine: &mut Machine, xs: Elements, test: Function) -> Outcome<Vec<Value>> {
        let mut xs = xs;
        let mut kept = Vec::new();
        while let Some(x) = xs.next(&mut machine.meter)? {
            if passes(machine, Some(&test), x.clone())? {
                kept.push(x);
            }
        }
        Ok(kept)
    }

    /// Whether some element is `true`, or passes `test`. It stops at the first that does.
    ///
    /// ```puz
    /// assert any(1..10^20, fn(n) => n > 5) and not any([])
    /// ```
    fn any(machine: &mut Machine, xs: Elements, test: Option<Function>) -> Outcome<bool> {
        Ok(first_with(machine, xs, test.as_ref(), true)?.is_some())
    }

    /// Whether every element is `true`, or passes `test`. It stops at the first that does not.
    ///
    /// ```puz
    /// assert all([n > 0 for n in 1..5])
    /// ```
    fn all(machine: &mut Machine, xs: Elements, test: Option<Function>) -> Outcome<bool> {
        Ok(first_with(machine, xs, test.as_ref(), false)?.is_none())
    }

    /// The index of the first element that equals `x`, or `none`. In a string it finds any piece.
    ///
    /// ```puz
    /// assert index_of([5, 6], 6) == 1 and index_of("knight", "ig") == 2
    /// assert index_of([], 1) == none
    /// ```
    fn index_of(machine: &mut Machine, xs: Value, x: Value) -> Outcome<Value> {
        if let (Some(text), Some(piece)) = (xs.as_str(), x.as_str()) {
            return Ok(text.find(piece).map(|at| text[..at].chars().count()).into());
        }
        Ok(compare::position(&xs, &x, &mut machine.meter).map_err(|fault| fault.at("xs"))?.into())
    }
);

#[inline]
fn passes(machine: &mut Machine, test: Option<&Function>, x: Value) -> Outcome<bool> {
    match test {
        Some(test) => machine.call(test, [x])?.truth().map_err(|fault| fault.at("test")),
        None => x.truth().map_err(|fault| fault.at("xs")),
    }
}

/// The first element that gives this verdict.
fn first_with(
    machine: &mut Machine,
    mut xs: Elements,
    test: Option<&Function>,
    verdict: bool,
) -> Outcome<Option<Value>> {
    while let Some(x) = xs.next(&mut machine.meter)? {
        if passes(machine, test, x.share())? == verdict {
            return Ok(Some(x));
        }
        x.discard();
    }
    Ok(None)
}
