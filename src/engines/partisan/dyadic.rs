//! The numbers among short games: fractions whose denominator is a power of two.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Bound, Mul, Neg};

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

/// The smallest float is 2 to the minus this.
const FINEST_FLOAT: usize = 1074;

/// `numerator / 2^exponent`, in lowest terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    numerator: IBig,
    exponent: usize,
}

impl Dyadic {
    pub fn new(numerator: IBig, exponent: usize) -> Self {
        let shared = numerator.trailing_zeros().map_or(exponent, |zeros| zeros.min(exponent));
        Self { numerator: numerator >> shared, exponent: exponent - shared }
    }

    /// `None` unless the denominator in lowest terms is a power of two.
    pub(super) fn from_ratio(numerator: IBig, denominator: IBig) -> Option<Self> {
        let exponent = denominator.trailing_zeros()?;
        let odd = denominator >> exponent;
        (&numerator % &odd).is_zero().then(|| Self::new(numerator / odd, exponent))
    }

    /// The exact value of a finite float.
    pub fn from_float(x: f64) -> Self {
        const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        let bits = x.abs().to_bits();
        let fraction = bits & ((1 << FRACTION_BITS) - 1);
        let steps = match (bits >> FRACTION_BITS) as usize {
            0 => IBig::from(fraction),
            exponent => IBig::from(1 << FRACTION_BITS | fraction) << (exponent - 1),
        };
        Self::new(if x < 0.0 { -steps } else { steps }, FINEST_FLOAT)
    }

    /// The float that it equals exactly, if the numerator fits one.
    pub fn as_float(&self) -> Option<f64> {
        if self.numerator_bits() > f64::MANTISSA_DIGITS as usize || self.exponent > FINEST_FLOAT {
            return None;
        }

        // In two steps, since 2^1074 is no float.
        let power = |exponent: usize| (IBig::ONE << exponent).to_f64().value();
        let half = self.exponent / 2;
        Some(self.numerator.to_f64().value() / power(half) / power(self.exponent - half))
    }

    pub fn as_integer(&self) -> Option<&IBig> {
        (self.exponent == 0).then_some(&self.numerator)
    }

    pub fn numerator_bits(&self) -> usize {
        (&self.numerator).unsigned_abs().bit_len()
    }

    /// Of the numerator and the denominator together.
    pub(super) fn bits(&self) -> usize {
        self.numerator.bit_len() + self.exponent
    }

    pub(super) fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// The one Left option of its canonical form, if there is any.
    pub(super) fn left_option(&self) -> Option<Self> {
        (self.exponent > 0 || self.numerator > IBig::ZERO)
            .then(|| Self::new(&self.numerator - 1, self.exponent))
    }

    /// The number in the interval that is born first, unless the interval is empty.
    pub(super) fn simplest(low: Bound<&Self>, high: Bound<&Self>) -> Option<Self> {
        // The answer is at most one place finer than the ends, so count in steps of that size.
        let places = |end: Bound<&Self>| match end {
            Bound::Included(x) | Bound::Excluded(x) => x.exponent,
            Bound::Unbounded => 0,
        };
        let exponent = places(low).max(places(high)) + 1;
        let steps = |end: Bound<&Self>, inwards: i8| match end {
            Bound::Included(x) => Some(x.in_steps(exponent)),
            Bound::Excluded(x) => Some(x.in_steps(exponent) + inwards),
            Bound::Unbounded => None,
        };

        let simplest = match (steps(low, 1), steps(high, -1)) {
            (Some(low), Some(high)) if low > high => return None,
            (Some(low), high) if low > IBig::ZERO => simplest_positive(low, high, exponent),
            (low, Some(high)) if high < IBig::ZERO => {
                -simplest_positive(-high, low.map(Neg::neg), exponent)
            }
            _ => IBig::ZERO,
        };
        Some(Self::new(simplest, exponent))
    }

    /// The numerator over `2^exponent`, which is no less than its own denominator.
    fn in_steps(&self, exponent: usize) -> IBig {
        &self.numerator << (exponent - self.exponent)
    }
}

/// The least integer from `low` to `high`, or else the coarsest fraction. All three count in steps
/// of `2^-exponent`.
fn simplest_positive(low: IBig, high: Option<IBig>, exponent: usize) -> IBig {
    let below: IBig = low - 1;
    let integer = ((&below >> exponent) + 1) << exponent;
    match high {
        Some(high) if integer > high => {
            let first_difference = (below ^ &high).bit_len() - 1;
            high >> first_difference << first_difference
        }
        _ => integer,
    }
}

impl From<IBig> for Dyadic {
    fn from(numerator: IBig) -> Self {
        Self { numerator, exponent: 0 }
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        match self.exponent.cmp(&other.exponent) {
            Ordering::Equal => self.numerator.cmp(&other.numerator),
            Ordering::Less => self.in_steps(other.exponent).cmp(&other.numerator),
            Ordering::Greater => self.numerator.cmp(&other.in_steps(self.exponent)),
        }
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        let exponent = self.exponent.max(other.exponent);
        Dyadic::new(self.in_steps(exponent) + other.in_steps(exponent), exponent)
    }
}

impl Mul<&IBig> for &Dyadic {
    type Output = Dyadic;

    fn mul(self, times: &IBig) -> Dyadic {
        Dyadic::new(&self.numerator * times, self.exponent)
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic { numerator: -&self.numerator, exponent: self.exponent }
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.exponent {
            0 => write!(formatter, "{}", self.numerator),
            exponent => write!(formatter, "{}/{}", self.numerator, IBig::ONE << exponent),
        }
    }
}
