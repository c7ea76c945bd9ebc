//! Numbers.

mod faults;

use dashu_int::ops::{Abs, Gcd, SquareRootRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::prelude::*;
use super::totals::fold_integers;
use crate::runtime::values::display::{brief, plain};
use crate::runtime::values::{Text, logarithm, number};
use faults::NumberFault;

options!(
    struct LogOptions {
        /// A positive number other than 1.
        base: Option<Number>,
    }
);

/// An int or a float, as it is.
struct Number(Value);

impl FromValue for Number {
    fn from_value(value: Value, _: &mut Meter) -> Outcome<Self> {
        if value.is_number() { Ok(Self(value)) } else { Err(Fault::expected("a number", &value)) }
    }
}

builtins!(
    /// A whole number from a string or a bool, or from a float by dropping its fraction.
    ///
    /// ```puz
    /// assert [int("42"), int(-2.7), int(true)] == [42, -2, 1]
    /// ```
    fn int(_: &mut Machine, x: Value) -> Outcome<Value> {
        let x = x.as_plain_number().unwrap_or(x);
        match &x {
            Value::Int(_) | Value::Big(_) => Ok(x),
            Value::Float(x) => Ok(number::floor(x.get().trunc()).into()),
            Value::True | Value::False => Ok(u8::from(matches!(x, Value::True)).into()),
            Value::Text(text) => {
                number::check_bits(text.len() as f64 * std::f64::consts::LOG2_10)?;
                tidy_number(text)
                    .parse::<IBig>()
                    .map(Value::from)
                    .map_err(|_| unreadable(&x, "a whole number"))
            }
            _ => Err(Fault::expected("a number, a string or a bool", &x).at("x")),
        }
    }

    /// A float from a number or a string.
    ///
    /// ```puz
    /// assert float("0.5") == 1 / 2
    /// ```
    fn float(_: &mut Machine, x: Value) -> Outcome<Value> {
        let x = x.as_plain_number().unwrap_or(x);
        let parsed = |text: &str| tidy_number(text).parse().ok().filter(|x: &f64| x.is_finite());
        let float = x.as_f64().or_else(|| parsed(x.as_str()?));
        Value::float(float.ok_or_else(|| unreadable(&x, "a number"))?)
    }

    /// The number without its sign.
    ///
    /// ```puz
    /// assert abs(-3) == 3
    /// ```
    fn abs(_: &mut Machine, x: Number) -> Outcome<Value> {
        match x.0 {
            Value::Int(n) => Ok(n.unsigned_abs().into()),
            Value::Float(x) => Value::float(x.get().abs()),
            other => Ok(other.as_integer().map(Abs::abs).into()),
        }
    }

    /// The nearest whole number, or the nearest number with that many decimals. Halves go away from
    /// zero.
    ///
    /// ```puz
    /// assert [round(2.5), round(3.14159, 2), round(1250, -2)] == [3, 3.14, 1300]
    /// ```
    fn round(_: &mut Machine, x: Number, digits: Option<IBig>) -> Outcome<Value> {
        let digits = digits.map_or(0.0, |digits| digits.to_f64().value());
        let whole = match x.0 {
            Value::Float(x) if digits > 0.0 => {
                return Value::float(round_decimals(x.get(), digits));
            }
            Value::Float(x) => {
                number::floor(if digits == 0.0 { x.get().round() } else { x.get().trunc() })
            }
            other => other.as_integer().expect("a number is a float or an integer"),
        };

        number::check_bits(-digits * std::f64::consts::LOG2_10)?;
        let unit = UBig::from(10u8).pow(-digits as usize);
        let (sign, magnitude) = whole.into_parts();
        Ok(IBig::from_parts(sign, (magnitude + (&unit >> 1)) / &unit * unit).into())
    }

    /// The greatest whole number that is not above `x`.
    ///
    /// ```puz
    /// assert floor(-2.5) == -3
    /// ```
    fn floor(_: &mut Machine, x: Number) -> Outcome<Value> {
        Ok(if let Value::Float(x) = x.0 { number::floor(x.get()).into() } else { x.0 })
    }

    /// The least whole number that is not below `x`.
    ///
    /// ```puz
    /// assert ceil(2.1) == 3 and ceil(-2.5) == -2
    /// ```
    fn ceil(_: &mut Machine, x: Number) -> Outcome<Value> {
        Ok(if let Value::Float(x) = x.0 { number::floor(x.get().ceil()).into() } else { x.0 })
    }

    /// The number as a string with just that many decimals, rounded as `round` does it.
    ///
    /// ```puz
    /// assert fixed(2 / 3, 2) == "0.67" and fixed(5, 1) == "5.0" and fixed(2.5, 0) == "3"
    /// ```
    fn fixed(machine: &mut Machine, x: Number, digits: Count) -> Outcome<String> {
        /// No float has more decimals than this.
        const FLOAT_DECIMALS: usize = 1074;
        let Count(digits) = digits;
        Text::reserve(digits as f64, &machine.meter)?;

        let (mut text, written) = match round(machine, x, Some(digits.into()))? {
            Value::Float(x) => {
                let decimals = digits.min(FLOAT_DECIMALS);
                let text = format!("{:.decimals$}", x.get().abs());
                let is_negative = x.get() < 0.0 && text.contains(|c| matches!(c, '1'..='9'));
                (if is_negative { format!("-{text}") } else { text }, decimals)
            }
            whole => {
                let point = if digits > 0 { "." } else { "" };
                (plain(&whole, &mut machine.meter)? + point, 0)
            }
        };
        text.push_str(&"0".repeat(digits - written));
        Ok(text)
    }

    /// The square root: an int for a perfect square, else a float.
    ///
    /// ```puz
    /// assert sqrt(10^40) == 10^20 and floor(sqrt(2) * 100) == 141
    /// ```
    fn sqrt(_: &mut Machine, x: Number) -> Outcome<Value> {
        let approximate = number::to_float(&x.0);
        if approximate < 0.0 {
            return Err(Fault::from(NumberFault::NegativeSquareRoot).at("x"));
        }
        match x.0.as_integer().map(|n| n.unsigned_abs().sqrt_rem()) {
            Some((root, rest)) if rest.is_zero() => Ok(root.into()),
            Some((root, _)) if approximate.is_infinite() => Value::float(root.to_f64().value()),
            _ => Value::float(approximate.sqrt()),
        }
    }

    /// The natural logarithm, or that to another base. It is an int if `x` is a whole power of a
    /// whole base, and else a float.
    ///
    /// ```puz
    /// assert log(1000, base: 10) == 3 and floor(log(2^5000 - 1, base: 2)) == 4999
    /// assert round(log(10), 3) == 2.303
    /// ```
    fn log(_: &mut Machine, x: Number, options: LogOptions) -> Outcome<Value> {
        let is_positive = |n: &Value| n.as_f64().is_some_and(|n| n > 0.0);
        if !is_positive(&x.0) {
            return Err(Fault::from(NumberFault::NoLogarithm { value: brief(&x.0) }).at("x"));
        }

        match options.base {
            None => Value::float(logarithm::natural(&x.0)),
            Some(Number(base)) if is_positive(&base) && base.as_f64() != Some(1.0) => {
                logarithm::to_base(&x.0, &base)
            }
            Some(Number(base)) => {
                Err(Fault::expected("a positive base other than 1", &base).at("base"))
            }
        }
    }

    /// The number e to the power `x`.
    ///
    /// ```puz
    /// assert exp(0) == 1 and round(exp(1), 3) == 2.718
    /// ```
    fn exp(_: &mut Machine, x: f64) -> Outcome<Value> {
        Value::float(x.exp())
            .map_err(|fault| fault.at("x").hint("`exp` takes numbers up to about 709.78"))
    }

    /// The greatest common divisor of several whole numbers, or of one list.
    ///
    /// ```puz
    /// assert gcd(12, 18) == 6
    /// ```
    fn gcd(machine: &mut Machine, values: Rest<Value>) -> Outcome<IBig> {
        let gcd = |a: IBig, b: IBig| if a.is_zero() { b.abs() } else { a.gcd(b).into() };
        fold_integers(values, IBig::ZERO, gcd, &mut machine.meter)
    }

    /// The least of 0, 1, 2, ... that the list lacks.
    ///
    /// ```puz
    /// assert mex([0, 1, 3]) == 2
    /// ```
    fn mex(machine: &mut Machine, xs: Items) -> Outcome<usize> {
        let mut numbers = Vec::new();
        for item in xs.iter() {
            let n = IBig::from_value(item.clone(), &mut machine.meter)
                .map_err(|fault| fault.at("xs"))?;
            numbers.extend(usize::try_from(&n).ok());
        }
        Ok(crate::common::mex::mex(numbers.iter().copied()))
    }
);

fn round_decimals(x: f64, decimals: f64) -> f64 {
    /// A float holds about 15 digits, so from here on there is nothing left to round away.
    const FULL_PRECISION: f64 = 1e15;

    let scale = 10f64.powf(decimals);
    let scaled = x * scale;
    if scaled.abs() < FULL_PRECISION { scaled.round() / scale } else { x }
}

fn tidy_number(text: &str) -> String {
    text.trim().replace('−', "-").replace('_', "")
}

#[cold]
fn unreadable(value: &Value, wanted: &'static str) -> Fault {
    Fault::from(NumberFault::Unreadable { value: brief(value), wanted }).at("x")
}
