//! Counting by a sweep. Only the states of the next few steps are kept, each with its ways.

use std::collections::hash_map::{Entry, IntoIter};

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::plan::{Plan, State};
use crate::budget::Stop;
use crate::engines::cover::turn::Turn;

/// The work of one look-up in a table.
const LOOK_UP: usize = 24;

/// A [`Tally`] of any width.
pub trait Counter {
    /// The count, unless the turn ends first.
    fn advance(&mut self, turn: &mut Turn) -> Result<Option<UBig>, Stop>;

    /// How many partial solutions each of the latest states has stood for, on average.
    fn saving(&self) -> f64;

    fn has_outgrown_memory(&self) -> bool;

    /// The share of the steps that are done.
    fn fraction(&self) -> f64;
}

pub struct Tally<const W: usize> {
    plan: Plan<W>,
    step: usize,
    /// The states of this step that are still to be left, and those of each later one.
    leaving: IntoIter<State<W>, UBig>,
    waiting: Vec<FxHashMap<State<W>, UBig>>,
    total: UBig,

    held: usize,
    memory: usize,
    /// Running averages over the latest states: their ways, and the bytes of those.
    saving: f64,
    digits: usize,
}

impl<const W: usize> Tally<W> {
    pub fn new(plan: Plan<W>, memory: usize) -> Self {
        let mut first = FxHashMap::from_iter(plan.start().map(|state| (state, UBig::ONE)));
        let total = if plan.end() == 0 { first.drain().count() } else { 0 };
        Self {
            step: 0,
            held: first.len(),
            leaving: first.into_iter(),
            waiting: vec![FxHashMap::default(); plan.end()],
            total: total.into(),
            memory,
            saving: 1.0,
            digits: 0,
            plan,
        }
    }

    /// Hands the ways on to the states that follow. Gives the work that it took.
    #[inline]
    fn leave(&mut self, state: &State<W>, ways: &UBig) -> usize {
        let moves = self.plan.moves(self.step);
        let mut work = 8 + moves.len() * W;
        for made in moves {
            let Some((step, next)) = self.plan.after(self.step, state, made) else { continue };
            work += LOOK_UP + ways.as_words().len();
            match self.waiting.get_mut(step).map(|states| states.entry(next)) {
                None => self.total += ways,
                Some(Entry::Occupied(mut known)) => *known.get_mut() += ways,
                Some(Entry::Vacant(place)) => {
                    place.insert(ways.clone());
                    self.held += 1;
                }
            }
        }
        work
    }

    fn sample(&mut self, ways: &UBig) {
        const HUGE: u32 = 1 << 20;
        let capped = u32::try_from(ways).map_or(HUGE, |ways| ways.min(HUGE));
        self.saving += (f64::from(capped) - self.saving) / 1024.0;
        self.digits = size_of_val(ways.as_words());
    }
}

impl<const W: usize> Counter for Tally<W> {
    fn advance(&mut self, turn: &mut Turn) -> Result<Option<UBig>, Stop> {
        while !turn.is_over() {
            if let Some((state, ways)) = self.leaving.next() {
                self.held -= 1;
                self.sample(&ways);
                turn.spend(self.leave(&state, &ways))?;
            } else if self.held == 0 {
                return Ok(Some(self.total.clone()));
            } else {
                self.step += 1;
                self.leaving = std::mem::take(&mut self.waiting[self.step]).into_iter();
            }
        }
        Ok(None)
    }

    fn saving(&self) -> f64 {
        self.saving
    }

    fn has_outgrown_memory(&self) -> bool {
        // A table may be half empty.
        let bytes_each = 2 * size_of::<(State<W>, UBig)>() + self.digits;
        self.held > self.memory / bytes_each
    }

    fn fraction(&self) -> f64 {
        self.step as f64 / self.plan.end().max(1) as f64
    }
}
