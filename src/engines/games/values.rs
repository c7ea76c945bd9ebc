//! The values of parts under normal play, depth first. A part's value follows from those of its
//! options, and a sum is worth the sum of its parts' values.
//!
//! All that a part leads to is explored, so a loop is found wherever it lies.

use std::ops::Range;

use super::kept_options::WORK_OF_RULES;
use super::theories::Theory;
use super::{END, Id, Player, Rules, entry};
use crate::budget::{Meter, Stop};

pub struct Evaluator<T: Theory> {
    pub theory: T,
    /// Of all expansions so far.
    pub(super) work: u64,
    /// By part.
    values: Vec<Status<T::Value>>,
    stack: Vec<OpenPart>,
    /// The options of all parts on the stack.
    options: Vec<Id>,
}

#[derive(Clone, Copy, Default)]
enum Status<V> {
    #[default]
    Unseen,
    /// To reach it again is a loop.
    OnStack,
    Known(V),
}

/// A part whose value waits for those of its options.
struct OpenPart {
    part: Id,
    /// Where Left's options lie. Right's follow, unless they are the same.
    left: Range<usize>,
    right: Option<Range<usize>>,
    /// The first entry of those whose value may not be known.
    unsettled: usize,
}

impl<T: Theory> Evaluator<T> {
    pub fn new(theory: T) -> Self {
        Self { theory, work: 0, values: Vec::new(), stack: Vec::new(), options: Vec::new() }
    }

    /// The value of a sum.
    pub fn value<R: Rules>(
        &mut self,
        rules: &mut R,
        parts: &[Id],
        meter: &mut Meter,
    ) -> Result<T::Value, R::Error> {
        let mut settled = 0;
        loop {
            if let Some(value) = self.step(rules, parts, &mut settled, meter)? {
                return Ok(value);
            }
        }
    }

    /// Goes on with the value of a sum, by one expansion at most. `settled` starts at 0, and counts
    /// its parts whose values are known.
    pub(super) fn step<R: Rules>(
        &mut self,
        rules: &mut R,
        parts: &[Id],
        settled: &mut usize,
        meter: &mut Meter,
    ) -> Result<Option<T::Value>, R::Error> {
        *settled += parts[*settled..].iter().take_while(|&&part| self.is_known(part)).count();
        let Some(&root) = parts.get(*settled) else { return Ok(Some(self.sum(parts, meter)?)) };

        if self.stack.first().is_none_or(|first| first.part != root) {
            self.drop_stack();
            self.open(rules, root, meter)?;
        } else if let Some(part) = self.next_unsettled() {
            if matches!(entry(&mut self.values, part), Status::OnStack) {
                let way = self.stack.iter().map(|open| open.part);
                let parts: Vec<Id> = way.skip_while(|&id| id != part).chain([part]).collect();
                return Err(rules.looped(&parts));
            }
            self.open(rules, part, meter)?;
        } else {
            self.close(meter)?;
        }
        Ok(None)
    }

    #[inline]
    fn is_known(&self, part: Id) -> bool {
        matches!(self.values.get(part as usize), Some(Status::Known(_)))
    }

    #[inline]
    fn known(&self, part: Id) -> T::Value {
        match self.values[part as usize] {
            Status::Known(value) => value,
            _ => unreachable!("only settled parts are added up"),
        }
    }

    fn sum(&self, parts: &[Id], meter: &mut Meter) -> Result<T::Value, Stop> {
        parts.iter().try_fold(T::ZERO, |sum, &part| self.theory.add(sum, self.known(part), meter))
    }

    /// Forgets a question that was left open.
    fn drop_stack(&mut self) {
        for open in self.stack.drain(..) {
            self.values[open.part as usize] = Status::Unseen;
        }
        self.options.clear();
    }

    fn open<R: Rules>(
        &mut self,
        rules: &mut R,
        part: Id,
        meter: &mut Meter,
    ) -> Result<(), R::Error> {
        meter.tick()?;
        let start = self.options.len();
        rules.options(part, Player::Left, &mut self.options)?;
        let left = start..self.options.len();

        let mut right = None;
        if rules.is_partisan(part) {
            rules.options(part, Player::Right, &mut self.options)?;
            right = Some(left.end..self.options.len());
        }

        self.work += 1 + WORK_OF_RULES * (self.options.len() - start) as u64;
        *entry(&mut self.values, part) = Status::OnStack;
        self.stack.push(OpenPart { part, left, right, unsettled: start });
        Ok(())
    }

    /// The first part without a value among the options of the newest open part.
    fn next_unsettled(&mut self) -> Option<Id> {
        let from = self.stack.last()?.unsettled;
        let is_unsettled = |&part: &Id| part != END && !self.is_known(part);
        let index = from + self.options[from..].iter().position(is_unsettled)?;
        self.stack.last_mut()?.unsettled = index;
        Some(self.options[index])
    }

    fn close(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let OpenPart { part, left, right, .. } = self.stack.pop().expect("a part is open");
        let start = left.start;
        let left = self.option_values(left, meter)?;
        let right = right.map(|right| self.option_values(right, meter)).transpose()?;

        let value = self.theory.with_options(&left, right.as_ref().unwrap_or(&left), meter)?;
        self.values[part as usize] = Status::Known(value);
        self.options.truncate(start);
        Ok(())
    }

    fn option_values(
        &self,
        options: Range<usize>,
        meter: &mut Meter,
    ) -> Result<Vec<T::Value>, Stop> {
        let mut values = Vec::with_capacity(options.len() / 2);
        let mut sum = T::ZERO;
        for &part in &self.options[options] {
            if part == END {
                values.push(std::mem::replace(&mut sum, T::ZERO));
            } else {
                sum = self.theory.add(sum, self.known(part), meter)?;
            }
        }
        Ok(values)
    }
}
