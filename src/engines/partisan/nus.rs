//! Number-up-star: the games `x + n·↑ + *m`, which add and compare without their options.

use std::cmp::Ordering;
use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use super::Dyadic;

/// Its derived order is the one in which options are printed, not that of games.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Nus {
    pub number: Dyadic,
    /// Negative for downs.
    pub ups: IBig,
    pub star: u32,
}

impl Nus {
    pub fn starred(number: Dyadic, star: u32) -> Self {
        Self { number, ups: IBig::ZERO, star }
    }

    pub fn is_number(&self) -> bool {
        self.star == 0 && self.ups.is_zero()
    }

    pub fn bits(&self) -> usize {
        self.number.bits() + self.ups.bit_len()
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self {
            number: &self.number + &other.number,
            ups: &self.ups + &other.ups,
            star: self.star ^ other.star,
        }
    }

    pub fn negative(&self) -> Self {
        Self { number: -&self.number, ups: -&self.ups, star: self.star }
    }

    pub fn times(&self, times: &IBig) -> Self {
        let star = if times.bit(0) { self.star } else { 0 };
        Self { number: &self.number * times, ups: &self.ups * times, star }
    }

    /// Up is greater than every nimber but star, and double-up than all.
    pub fn is_at_most(&self, other: &Self) -> bool {
        let star = self.star ^ other.star;
        match (self.number.cmp(&other.number), self.ups.cmp(&other.ups)) {
            (Ordering::Equal, Ordering::Equal) => star == 0,
            (Ordering::Equal, Ordering::Less) => star != 1 || &self.ups + 1 < other.ups,
            (by_number, _) => by_number.is_lt(),
        }
    }

    /// Those of its canonical form. With `x` added throughout, `*m` has the lesser nimbers,
    /// `↑*` is `{0,*|0}`, and otherwise `n·↑ + *m` is `{0|(n-1)·↑ + *m + *}`.
    pub fn left_options(&self) -> impl Iterator<Item = Self> + use<> {
        let (nimbers, other) = match self.ups.cmp(&IBig::ZERO) {
            Ordering::Equal if self.star == 0 => {
                (0, self.number.left_option().map(|number| Self::starred(number, 0)))
            }
            Ordering::Equal => (self.star, None),
            Ordering::Greater if self.ups == IBig::ONE && self.star == 1 => (2, None),
            Ordering::Greater => (1, None),
            Ordering::Less => {
                let number = self.number.clone();
                (0, Some(Self { number, ups: &self.ups + 1, star: self.star ^ 1 }))
            }
        };

        let number = self.number.clone();
        (0..nimbers).map(move |star| Self::starred(number.clone(), star)).chain(other)
    }

    /// The game with ups that has these canonical options, if there is one.
    pub fn with_ups(left: &[Self], right: &Self) -> Option<Self> {
        if left.iter().any(|option| option.number != right.number || !option.ups.is_zero()) {
            return None;
        }

        let is_one_up_more = match left {
            [only] => only.star == 0 && right.ups >= IBig::ZERO && !right.is_number(),
            [a, b] => (a.star, b.star) == (0, 1) && right.is_number(),
            _ => false,
        };
        is_one_up_more.then(|| Self {
            number: right.number.clone(),
            ups: &right.ups + 1,
            star: right.star ^ 1,
        })
    }
}

impl fmt::Display for Nus {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_number() || !self.number.is_zero() {
            write!(formatter, "{}", self.number)?;
        }

        let (single, double) = if self.ups > IBig::ZERO { ('↑', '⇑') } else { ('↓', '⇓') };
        let arrows = (&self.ups).unsigned_abs();
        match u8::try_from(&arrows) {
            Ok(0) => {}
            Ok(1) => write!(formatter, "{single}")?,
            Ok(2) => write!(formatter, "{double}")?,
            _ => write!(formatter, "{single}{arrows}")?,
        }

        match self.star {
            0 => Ok(()),
            1 => write!(formatter, "*"),
            star => write!(formatter, "*{star}"),
        }
    }
}
