//! Sums, negatives and multiples.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use super::store::{Side, Sides, remember};
use super::{Form, Forms};
use crate::budget::{Meter, Stop};

impl Forms {
    pub fn sum(&mut self, a: Form, b: Form, meter: &mut Meter) -> Result<Form, Stop> {
        if a == Form::ZERO || b == Form::ZERO {
            return Ok(if a == Form::ZERO { b } else { a });
        }

        // Moves in braces come first, as they are likely to dominate the many in a nimber.
        let (a, b) = match (self.as_nus(a), self.as_nus(b)) {
            (Some(a), Some(b)) => return self.intern_nus(a.plus(b), meter),
            (Some(_), None) => (b, a),
            (None, Some(_)) => (a, b),
            (None, None) => Form::unordered_pair(a, b),
        };
        meter.poll()?;
        if let Some(&sum) = self.memo.sums.get(&(a, b)) {
            return Ok(sum);
        }

        let sum = self.descend(|forms| forms.sum_by_options(a, b, meter))?;
        remember(&mut self.memo.sums, (a, b), sum, meter)
    }

    pub fn negative(&mut self, a: Form, meter: &mut Meter) -> Result<Form, Stop> {
        if let Some(nus) = self.as_nus(a) {
            return self.intern_nus(nus.negative(), meter);
        }
        if let Some(&negative) = self.memo.negatives.get(&a) {
            return Ok(negative);
        }

        let negative = self.descend(|forms| {
            let mut sides = Sides::default();
            for side in Side::BOTH {
                for option in forms.options(a, side.other(), meter)? {
                    sides[side as usize].push(forms.negative(option, meter)?);
                }
            }
            forms.intern_braces(sides, meter)
        })?;
        remember(&mut self.memo.negatives, a, negative, meter)
    }

    /// The sum of so many copies, by doubling.
    pub fn multiple(&mut self, a: Form, times: &IBig, meter: &mut Meter) -> Result<Form, Stop> {
        let mut power = if *times < IBig::ZERO { self.negative(a, meter)? } else { a };
        let times = times.unsigned_abs();
        let mut total = Form::ZERO;

        for place in 0..times.bit_len() {
            if place > 0 {
                power = self.sum(power, power, meter)?;
            }
            if let Some(nus) = self.as_nus(power) {
                let rest = self.intern_nus(nus.times(&(times >> place).into()), meter)?;
                return self.sum(total, rest, meter);
            }
            if times.bit(place) {
                total = self.sum(total, power, meter)?;
            }
        }
        Ok(total)
    }

    /// `a` is no number. If `b` is one, it only shifts the options of `a`, which stay canonical:
    /// that is the number translation theorem.
    fn sum_by_options(&mut self, a: Form, b: Form, meter: &mut Meter) -> Result<Form, Stop> {
        let mut sides = Sides::default();
        for side in Side::BOTH {
            for (mover, idle) in [(a, b), (b, a)] {
                for option in self.urgent_options(mover, side, meter)? {
                    sides[side as usize].push(self.sum(option, idle, meter)?);
                }
            }
        }

        if self.as_number(b).is_some() {
            return self.intern_braces(sides, meter);
        }
        let [left, right] = &sides;
        self.with_options(left, right, meter)
    }
}
