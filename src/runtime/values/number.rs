//! Arithmetic on exact integers and finite floats.

use std::cmp::Ordering;

use dashu_int::ops::{BitTest, DivRem, EstimatedLog2, UnsignedAbs};
use dashu_int::{IBig, Sign};

use super::Value;
use super::faults::ValueFault;
use crate::runtime::Outcome;
use crate::syntax::tree::Operator;

pub const MAX_INTEGER_BITS: usize = 1 << 26;

/// A finite float, stored as its bits.
#[derive(Clone, Copy)]
pub struct Real(u64);

impl Real {
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Value {
    pub fn float(x: f64) -> Outcome<Self> {
        if x.is_nan() {
            Err(ValueFault::NotReal.into())
        } else if x.is_infinite() {
            Err(ValueFault::FloatTooLarge.into())
        } else {
            Ok(Self::Float(Real(x.to_bits())))
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Big(_) | Self::Float(_))
    }

    pub fn as_integer(&self) -> Option<IBig> {
        match self {
            Self::Int(n) => Some(IBig::from(*n)),
            Self::Big(n) => Some((**n).clone()),
            _ => None,
        }
    }

    /// The integer that this number equals.
    pub fn as_whole(&self) -> Option<IBig> {
        match self {
            Self::Float(x) => (x.get().fract() == 0.0).then(|| floor(x.get())),
            _ => self.as_integer(),
        }
    }

    /// Infinite for an integer beyond the floats.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Int(n) => Some(*n as f64),
            Self::Big(n) => Some(n.to_f64().value()),
            Self::Float(x) => Some(x.get()),
            _ => None,
        }
    }
}

/// The exact floor of a finite float.
pub fn floor(x: f64) -> IBig {
    /// A round number just below 2^63.
    const FITS_I64: f64 = 9e18;
    /// An `f64` is `(2^52 + fraction) * 2^(exponent - 1023 - 52)`.
    const FRACTION_BITS: usize = 52;
    const EXPONENT_BIAS: usize = 1023;

    let whole = x.floor();
    if whole.abs() < FITS_I64 {
        return IBig::from(whole as i64);
    }

    let bits = whole.abs().to_bits();
    let fraction = bits & ((1 << FRACTION_BITS) - 1);
    let exponent = (bits >> FRACTION_BITS) as usize;
    let significand = IBig::from(1 << FRACTION_BITS | fraction);
    let magnitude = significand << (exponent - EXPONENT_BIAS - FRACTION_BITS);
    if whole < 0.0 { -magnitude } else { magnitude }
}

/// Compares two numbers exactly; `None` if either is no number.
pub fn order(a: &Value, b: &Value) -> Option<Ordering> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(a.cmp(b)),
        (Value::Big(a), Value::Big(b)) => Some(a.cmp(b)),
        (Value::Float(a), Value::Float(b)) => a.get().partial_cmp(&b.get()),
        (Value::Float(_), _) => order(b, a).map(Ordering::reverse),
        (_, Value::Float(x)) => {
            let on_tie = if x.get().fract() == 0.0 { Ordering::Equal } else { Ordering::Less };
            Some(a.as_integer()?.cmp(&floor(x.get())).then(on_tie))
        }
        _ => Some(a.as_integer()?.cmp(&b.as_integer()?)),
    }
}

/// The result if it fits a machine word and is no error.
#[inline(always)]
pub fn small(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => product(a, b),
        Operator::FloorDivide if b > 0 => Some(a.div_euclid(b)),
        Operator::Remainder if b > 0 => Some(a.rem_euclid(b)),
        Operator::Power => a.checked_pow(u32::try_from(b).ok()?),
        _ => None,
    }
}

/// WebAssembly tells of no overflow, so there the check costs a call. Most factors need none.
#[inline(always)]
fn product(a: i64, b: i64) -> Option<i64> {
    let are_short = i32::try_from(a).is_ok() && i32::try_from(b).is_ok();
    if cfg!(target_family = "wasm") && are_short { Some(a * b) } else { a.checked_mul(b) }
}

/// Both operands are numbers, and the operator makes no range.
pub fn apply(operator: Operator, a: &Value, b: &Value) -> Outcome<Value> {
    let divides =
        matches!(operator, Operator::Divide | Operator::FloorDivide | Operator::Remainder);
    if divides && b.as_f64() == Some(0.0) {
        return Err(ValueFault::DivisionByZero.into());
    }
    match (a.as_integer(), b.as_integer()) {
        (Some(a), Some(b)) => exact(operator, a, b),
        _ => approximate(operator, to_float(a), to_float(b)),
    }
}

/// For a value that is known to be a number. An integer beyond the floats gives an infinity.
#[inline]
pub fn to_float(number: &Value) -> f64 {
    number.as_f64().expect("the caller has checked that it is a number")
}

fn exact(operator: Operator, a: IBig, b: IBig) -> Outcome<Value> {
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => {
            check_bits((a.bit_len() + b.bit_len()) as f64 - 1.0)?;
            a * b
        }
        Operator::Power => return power(a, b),
        _ => {
            let (quotient, remainder) = (&a).div_rem(&b);
            let rounds_up = !remainder.is_zero() && remainder.sign() != b.sign();
            match operator {
                Operator::Divide if !remainder.is_zero() => return Value::float(ratio(a, &b)),
                Operator::Remainder if rounds_up => remainder + b,
                Operator::Remainder => remainder,
                _ => quotient - u8::from(rounds_up),
            }
        }
    };
    checked(result)
}

fn power(base: IBig, exponent: IBig) -> Outcome<Value> {
    if exponent.sign() == Sign::Negative {
        return approximate(Operator::Power, base.to_f64().value(), exponent.to_f64().value());
    }
    if (&base).unsigned_abs() <= 1u8.into() {
        // For 0, 1 and -1 it only matters whether the exponent is zero, odd or even.
        let small_exponent = if exponent.is_zero() { 0 } else { 2 - usize::from(exponent.bit(0)) };
        return Ok(base.pow(small_exponent).into());
    }

    check_bits(f64::from(base.log2_bounds().0) * exponent.to_f64().value())?;
    let exponent = usize::try_from(&exponent).expect("the limit on bits bounds the exponent");
    checked(base.pow(exponent))
}

/// The integer as a value, if it is within the limit.
pub fn checked(n: IBig) -> Outcome<Value> {
    check_bits(n.bit_len() as f64)?;
    Ok(n.into())
}

pub fn check_bits(bits: f64) -> Outcome<()> {
    // One spare bit, so that 2^(2^26) itself can be written.
    if bits <= (MAX_INTEGER_BITS + 1) as f64 {
        return Ok(());
    }
    Err(ValueFault::IntegerTooLarge { bits }.into())
}

/// `a / b` rounded once, also where neither fits a float.
fn ratio(a: IBig, b: &IBig) -> f64 {
    /// Well over the 53 bits of a float, so that only the conversion rounds.
    const QUOTIENT_BITS: i64 = 66;
    /// Half of this is still the exponent of a float, and all of it overflows or underflows.
    const WIDEST_EXPONENT: i64 = 2040;

    let shift = QUOTIENT_BITS + b.bit_len() as i64 - a.bit_len() as i64;
    let (quotient, remainder) =
        if shift >= 0 { (a << shift as usize).div_rem(b) } else { a.div_rem(b << -shift as usize) };
    let (sign, magnitude) = quotient.into_parts();

    // A last bit for the remainder keeps a near tie from rounding as a tie.
    let scaled =
        IBig::from_parts(sign, magnitude | u8::from(!remainder.is_zero())).to_f64().value();

    let exponent = (-shift).clamp(-WIDEST_EXPONENT, WIDEST_EXPONENT) as i32;
    scaled * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
}

fn approximate(operator: Operator, a: f64, b: f64) -> Outcome<Value> {
    let remainder = || if a % b != 0.0 && (a % b < 0.0) != (b < 0.0) { a % b + b } else { a % b };
    Value::float(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::FloorDivide => ((a - remainder()) / b).round(),
        Operator::Remainder => remainder(),
        _ if a == 0.0 && b < 0.0 => return Err(ValueFault::DivisionByZero.into()),
        _ => a.powf(b),
    })
}
