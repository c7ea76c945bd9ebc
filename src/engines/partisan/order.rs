//! Compares games: `G <= H` unless some `G^L >= H` or some `H^R <= G`.

use std::cmp::Ordering;

use super::store::{Options, Side, remember};
use super::{Dyadic, Form, Forms};
use crate::budget::{Meter, Stop};

impl Forms {
    /// `None` if the games are confused with each other.
    pub fn compare(
        &mut self,
        a: Form,
        b: Form,
        meter: &mut Meter,
    ) -> Result<Option<Ordering>, Stop> {
        Ok(if a == b {
            Some(Ordering::Equal)
        } else if self.is_at_most(a, b, meter)? {
            Some(Ordering::Less)
        } else {
            self.is_at_most(b, a, meter)?.then_some(Ordering::Greater)
        })
    }

    /// Whether `a` is at least as good as `b` for this side.
    pub(super) fn is_as_good(
        &mut self,
        side: Side,
        a: Form,
        b: Form,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        match side {
            Side::Left => self.is_at_most(b, a, meter),
            Side::Right => self.is_at_most(a, b, meter),
        }
    }

    /// Whether one of the options is at least as good as `b` for this side.
    pub(super) fn any_is_as_good(
        &mut self,
        side: Side,
        options: &[Form],
        b: Form,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        for &option in options {
            if self.is_as_good(side, option, b, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The options that matter in a sum with a game that is no number. By the number avoidance
    /// theorem, a number has none.
    pub(super) fn urgent_options(
        &mut self,
        a: Form,
        side: Side,
        meter: &mut Meter,
    ) -> Result<Options, Stop> {
        match self.as_number(a) {
            Some(_) => Ok(Options::new()),
            None => self.options(a, side, meter),
        }
    }

    fn is_at_most(&mut self, a: Form, b: Form, meter: &mut Meter) -> Result<bool, Stop> {
        meter.poll()?;
        if let Some(answer) = self.plainly_at_most(a, b) {
            return Ok(answer);
        }
        if let Some(&answer) = self.memo.at_most.get(&(a, b)) {
            return Ok(answer);
        }

        let is_refuted = self.descend(|forms| {
            for (side, mover, rival) in [(Side::Left, a, b), (Side::Right, b, a)] {
                if forms.is_outclassed(mover, side, rival) {
                    continue;
                }
                let options = forms.urgent_options(mover, side, meter)?;
                if forms.any_is_as_good(side, &options, rival, meter)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })?;
        remember(&mut self.memo.at_most, (a, b), !is_refuted, meter)
    }

    /// Whether the stops show that none of a number-up-star's urgent options, which may be many, is
    /// as good as the rival. They all stop at its number.
    fn is_outclassed(&self, mover: Form, side: Side, rival: Form) -> bool {
        let by_stop = |number: &Dyadic| side.view(number.cmp(self.stop(rival, side)));
        self.as_nus(mover).is_some_and(|nus| by_stop(&nus.number).is_lt())
    }

    /// What can be told without a look at the options.
    fn plainly_at_most(&self, a: Form, b: Form) -> Option<bool> {
        if a == b {
            return Some(true);
        }
        if let (Some(a), Some(b)) = (self.as_nus(a), self.as_nus(b)) {
            return Some(a.is_at_most(b));
        }
        if Side::BOTH.into_iter().any(|side| self.stop(a, side) > self.stop(b, side)) {
            return Some(false);
        }
        (self.stop(a, Side::Left) < self.stop(b, Side::Right)).then_some(true)
    }
}
