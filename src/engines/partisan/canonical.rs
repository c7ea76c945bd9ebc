//! From options to the canonical form.

use std::ops::Bound;

use rustc_hash::{FxHashMap, FxHashSet};

use super::nus::Nus;
use super::store::{Options, Side, Sides, remember};
use super::{Dyadic, Form, Forms};
use crate::budget::{Meter, Stop};
use crate::common::mex::mex;

impl Forms {
    /// The game `{left|right}`.
    pub fn with_options(
        &mut self,
        left: &[Form],
        right: &[Form],
        meter: &mut Meter,
    ) -> Result<Form, Stop> {
        if let Some(nus) = self.by_mex_rule(left, right) {
            return self.intern_nus(nus, meter);
        }

        let sides = [
            self.undominated(left, Side::Left, meter)?,
            self.undominated(right, Side::Right, meter)?,
        ];
        if let Some(&form) = self.memo.canonical.get(&sides) {
            return Ok(form);
        }

        let form = match self.by_simplicity_rule(&sides, meter)? {
            Some(number) => self.number(number, meter)?,
            None => self.without_reversible(&sides, meter)?,
        };
        remember(&mut self.memo.canonical, sides, form, meter)
    }

    /// If all options are one number plus nimbers, and both sides lack the same least nimber, the
    /// game is the number plus that.
    fn by_mex_rule(&self, left: &[Form], right: &[Form]) -> Option<Nus> {
        let number = &self.as_nus(*left.first()?)?.number;
        let star_of = |&option: &Form| {
            let nus = self.as_nus(option)?;
            (nus.ups.is_zero() && nus.number == *number).then_some(nus.star)
        };
        if right.is_empty() || !right.iter().chain(left).all(|option| star_of(option).is_some()) {
            return None;
        }

        let [star, right_star] = [left, right]
            .map(|options| mex(options.iter().filter_map(star_of).map(|star| star as usize)));
        (star == right_star).then(|| Nus::starred(number.clone(), star as u32))
    }

    /// The options than which no other is better, in the order of printing.
    fn undominated(
        &mut self,
        options: &[Form],
        side: Side,
        meter: &mut Meter,
    ) -> Result<Options, Stop> {
        let mut best = Options::new();
        for &option in options {
            if best.contains(&option) || self.any_is_as_good(side, &best, option, meter)? {
                continue;
            }
            for index in (0..best.len()).rev() {
                if self.is_as_good(side, option, best[index], meter)? {
                    best.swap_remove(index);
                }
            }
            best.push(option);
        }
        self.sort(&mut best);
        Ok(best)
    }

    /// If some number is neither `<=` a Left option nor `>=` a Right one, the game is the simplest
    /// such. Otherwise it is no number.
    fn by_simplicity_rule(
        &mut self,
        sides: &Sides,
        meter: &mut Meter,
    ) -> Result<Option<Dyadic>, Stop> {
        let low = self.end_of_interval(&sides[Side::Left as usize], Side::Left, meter)?;
        let high = self.end_of_interval(&sides[Side::Right as usize], Side::Right, meter)?;
        Ok(Dyadic::simplest(low.as_ref(), high.as_ref()))
    }

    /// Where the numbers begin that none of this side's options is as good as.
    fn end_of_interval(
        &mut self,
        options: &[Form],
        side: Side,
        meter: &mut Meter,
    ) -> Result<Bound<Dyadic>, Stop> {
        let Some(best) = self.best_by_stop(options, side) else { return Ok(Bound::Unbounded) };
        let stop = self.stop(best, side.other()).clone();
        let end = self.number(stop.clone(), meter)?;
        let is_matched = self.any_is_as_good(side, options, end, meter)?;
        Ok(if is_matched { Bound::Excluded(stop) } else { Bound::Included(stop) })
    }

    /// The canonical form of a game that is no number.
    fn without_reversible(&mut self, sides: &Sides, meter: &mut Meter) -> Result<Form, Stop> {
        let mut game = Unreduced { sides, known: FxHashMap::default() };
        let mut reduced = Sides::default();
        for side in Side::BOTH {
            let options = game.bypass_reversible(self, side, meter)?;
            reduced[side as usize] = self.undominated(&options, side, meter)?;
        }

        match self.as_nus_by_options(&reduced) {
            Some(nus) => self.intern_nus(nus, meter),
            None => self.intern_braces(reduced, meter),
        }
    }

    /// The number-up-star that has these canonical options, if there is one.
    fn as_nus_by_options(&self, [left, right]: &Sides) -> Option<Nus> {
        let all_nus = |options: &[Form], turn: fn(&Nus) -> Nus| -> Option<Vec<Nus>> {
            options.iter().map(|&option| self.as_nus(option).map(turn)).collect()
        };
        let with_ups = |ours: &[Form], theirs: &[Form], turn: fn(&Nus) -> Nus| {
            let [theirs] = &all_nus(theirs, turn)?[..] else { return None };
            Nus::with_ups(&all_nus(ours, turn)?, theirs).as_ref().map(turn)
        };

        self.by_mex_rule(left, right)
            .or_else(|| with_ups(left, right, Nus::clone))
            .or_else(|| with_ups(right, left, Nus::negative))
    }
}

/// A game that is no number, and has no id yet.
struct Unreduced<'a> {
    sides: &'a Sides,
    /// The answers of [`Self::is_matched_by`].
    known: FxHashMap<(Side, Form), bool>,
}

impl Unreduced<'_> {
    /// This side's options, with each reversible one replaced until none is left.
    fn bypass_reversible(
        &mut self,
        forms: &mut Forms,
        side: Side,
        meter: &mut Meter,
    ) -> Result<Options, Stop> {
        let mut waiting = self.sides[side as usize].clone();
        let mut seen: FxHashSet<Form> = waiting.iter().copied().collect();
        let mut kept = Options::new();

        while let Some(option) = waiting.pop() {
            match self.reversing_reply(forms, option, side.other(), meter)? {
                None => kept.push(option),
                Some(reply) => {
                    let replacements = forms.options(reply, side, meter)?;
                    waiting.extend(replacements.into_iter().filter(|&form| seen.insert(form)));
                }
            }
        }
        Ok(kept)
    }

    /// A reply to the option that leaves the one who replies no worse off than in the game itself.
    fn reversing_reply(
        &mut self,
        forms: &mut Forms,
        option: Form,
        replier: Side,
        meter: &mut Meter,
    ) -> Result<Option<Form>, Stop> {
        for reply in forms.options(option, replier, meter)? {
            if self.is_matched_by(forms, reply, replier, meter)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Whether `rival` is at least as good as this game for the side.
    fn is_matched_by(
        &mut self,
        forms: &mut Forms,
        rival: Form,
        side: Side,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if let Some(&answer) = self.known.get(&(side, rival)) {
            return Ok(answer);
        }

        let is_refuted = forms.descend(|forms| {
            if forms.any_is_as_good(side, &self.sides[side as usize], rival, meter)? {
                return Ok(true);
            }
            for reply in forms.urgent_options(rival, side.other(), meter)? {
                if self.is_matched_by(forms, reply, side.other(), meter)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })?;
        remember(&mut self.known, (side, rival), !is_refuted, meter)
    }
}
