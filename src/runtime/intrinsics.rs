//! The commonest cases of small builtins and of the rarer operators, which the fast loop works out
//! without a call. `None` leaves a case to the builtin or the operator itself.

use dashu_int::{IBig, Sign};

use super::Value::{self, Int};
use super::values::List;
use super::values::number::{checked, small};
use crate::syntax::tree::Operator;

/// A function of two integers. The tags lie far apart, so that a `match` becomes a few comparisons:
/// a jump table within an instruction costs as much as another instruction.
#[derive(Clone, Copy, Debug)]
pub enum Binary {
    FloorDivide = 0,
    Divide = 25,
    Power = 50,
    Min = 75,
    Max = 100,
    BitAnd = 125,
    BitOr = 150,
    Xor = 175,
    Shift = 200,
}

#[derive(Clone, Copy, Debug)]
pub enum Unary {
    Len = 0,
    Negate = 25,
    Abs = 50,
    Any = 75,
    All = 100,
    Sum = 125,
    Min = 150,
    Max = 175,
}

impl Binary {
    /// For a call with `count` arguments, which are combined from the left.
    pub fn of(builtin: &str, count: u16) -> Option<Self> {
        Some(match (builtin, count) {
            ("min", 2..) => Self::Min,
            ("max", 2..) => Self::Max,
            ("bit_and", 2..) => Self::BitAnd,
            ("bit_or", 2..) => Self::BitOr,
            ("xor", 2..) => Self::Xor,
            ("shift", 2) => Self::Shift,
            _ => return None,
        })
    }

    pub fn operator(self) -> Option<Operator> {
        match self {
            Self::FloorDivide => Some(Operator::FloorDivide),
            Self::Divide => Some(Operator::Divide),
            Self::Power => Some(Operator::Power),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::FloorDivide => small(Operator::FloorDivide, a, b),
            Self::Divide => None,
            Self::Power => power(a, b),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::BitAnd => Some(a & b),
            Self::BitOr => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::Shift => match b {
                -63..0 => Some(a >> -b),
                0..64 => Some(a << b).filter(|shifted| shifted >> b == a),
                _ => None,
            },
        }
    }

    /// For the bits of a board that has more squares than a machine word.
    pub fn apply_to_long(self, a: IBig, b: IBig) -> Option<Value> {
        Some(match self {
            Self::BitAnd => (a & b).into(),
            Self::BitOr => (a | b).into(),
            Self::Xor => (a ^ b).into(),
            Self::Shift if a.sign() == Sign::Positive => match i16::try_from(&b).ok()? {
                places @ ..0 => (a >> usize::from(places.unsigned_abs())).into(),
                places => checked(a << places as usize).ok()?,
            },
            _ => return None,
        })
    }
}

#[inline(never)]
fn power(base: i64, exponent: i64) -> Option<i64> {
    match (base, exponent) {
        (2, 0..63) => Some(1 << exponent),
        _ => small(Operator::Power, base, exponent),
    }
}

impl Unary {
    pub fn of(builtin: &str) -> Option<Self> {
        Some(match builtin {
            "len" => Self::Len,
            "abs" => Self::Abs,
            "any" => Self::Any,
            "all" => Self::All,
            "sum" => Self::Sum,
            "min" => Self::Min,
            "max" => Self::Max,
            _ => return None,
        })
    }

    /// For those that take a collection.
    #[inline(never)]
    pub fn of_collection(self, value: &Value) -> Option<Value> {
        let integers = || Some(short_list(value)?.iter().map(Value::as_small));
        match self {
            Self::Len => match value {
                Value::List(list) => Some(list.len().into()),
                Value::Text(text) => Some(text.char_count().into()),
                Value::Map(map) => Some(map.len().into()),
                _ => None,
            },
            Self::Negate | Self::Abs => None,
            Self::Any => Some((count_true(short_list(value)?)? > 0).into()),
            Self::All => {
                let flags = short_list(value)?;
                Some((count_true(flags)? == flags.len()).into())
            }
            Self::Sum => integers()?.try_fold(0i64, |sum, n| sum.checked_add(n?)).map(Int),
            Self::Min => integers()?.reduce(|a, b| Some(a?.min(b?)))?.map(Int),
            Self::Max => integers()?.reduce(|a, b| Some(a?.max(b?)))?.map(Int),
        }
    }
}

fn short_list(value: &Value) -> Option<&[Value]> {
    match value {
        Value::List(list) if list.len() <= List::SHORT => Some(list),
        _ => None,
    }
}

/// It reads them all, which is quicker than a jump that nothing predicts.
fn count_true(flags: &[Value]) -> Option<usize> {
    flags.iter().try_fold(0, |count, flag| Some(count + usize::from(flag.as_bool()?)))
}
