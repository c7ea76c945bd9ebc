//! Lets several methods work on one question, so that none starves another.
//!
//! The race goes in rounds. In each, every method is credited with its share of an *effort*, and
//! works until its balance is spent. A step that cannot be made in parts waits until the balance
//! covers it, or leaves a debt. Each round is a fraction of all those before it, so little is done
//! in vain in the last. When a method retires, the first of the list gets its share.
//!
//! Effort is counted and not timed, and of two methods that finish in one round the first in the
//! list wins. So the result does not depend on which thread is quicker.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::budget::{Meter, Stop, lock};
use crate::engines::sat::Effort;
use crate::engines::shards::map_jobs;

/// The effort of the first rounds: about a millisecond.
pub const FIRST_EFFORT: Effort = 100_000;

/// A later round has one part in so many of the effort so far.
const GROWTH_DIVISOR: Effort = 6;

/// A shorter round is not worth a second thread.
const LEAST_EFFORT_FOR_THREADS: Effort = 4 * FIRST_EFFORT;

/// What a method may still spend.
#[derive(Default)]
pub struct Balance {
    credited: Effort,
    spent: Effort,
}

impl Balance {
    pub fn of(effort: Effort) -> Self {
        Self { credited: effort, spent: 0 }
    }

    pub fn left(&self) -> Effort {
        self.credited.saturating_sub(self.spent)
    }

    pub fn spend(&mut self, effort: Effort) {
        self.spent = self.spent.saturating_add(effort);
    }

    /// Spends the effort only if that much is left.
    pub fn affords(&mut self, effort: Effort) -> bool {
        let can = effort <= self.left();
        if can {
            self.spend(effort);
        }
        can
    }
}

/// How a method's turn ends.
pub enum Turn<T> {
    /// It is done.
    Found(T),
    /// It has something to tell, and will go on.
    Noted(T),
    /// It will go on in the next round.
    Paused,
    /// It has nothing more to try.
    Retired,
}

impl<T> Turn<T> {
    pub fn filter_map<U>(self, convert: impl FnOnce(T) -> Option<U>) -> Turn<U> {
        match self {
            Self::Found(found) => convert(found).map_or(Turn::Retired, Turn::Found),
            Self::Noted(noted) => convert(noted).map_or(Turn::Paused, Turn::Noted),
            Self::Paused => Turn::Paused,
            Self::Retired => Turn::Retired,
        }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Turn<U> {
        self.filter_map(|found| Some(convert(found)))
    }
}

/// A method's part of each round, in halves of the round's effort.
#[derive(Clone, Copy)]
pub enum Share {
    Half = 1,
    Whole = 2,
    Double = 4,
}

type Method<T> = Box<dyn FnMut(&mut Balance, &mut Meter) -> Result<Turn<T>, Stop> + Send>;

struct Runner<T> {
    /// For `stats()`.
    name: &'static str,
    share: Share,
    balance: Balance,
    /// `None` once it has retired.
    method: Option<Method<T>>,
    /// Why it has retired, if that was for want of memory.
    shortage: Option<Stop>,
}

pub struct Race<T> {
    runners: Vec<Mutex<Runner<T>>>,
    /// The effort of all rounds so far.
    pub elapsed: Effort,
}

impl<T: Send> Race<T> {
    pub fn new() -> Self {
        Self { runners: Vec::new(), elapsed: 0 }
    }

    pub fn enter(
        &mut self,
        name: &'static str,
        share: Share,
        method: impl FnMut(&mut Balance, &mut Meter) -> Result<Turn<T>, Stop> + Send + 'static,
    ) {
        let method: Option<Method<T>> = Some(Box::new(method));
        let balance = Balance::default();
        self.runners.push(Runner { name, share, balance, method, shortage: None }.into());
    }

    /// Whether all have retired.
    pub fn is_over(&self) -> bool {
        self.runners.iter().all(|runner| lock(runner).method.is_none())
    }

    /// For each method, the error if it has retired for want of memory. The others go on then.
    pub fn shortages(&self) -> impl Iterator<Item = Option<Stop>> {
        self.runners.iter().map(|runner| lock(runner).shortage.clone())
    }

    /// What the first in the list has found, or else what the first has noted.
    pub fn round(&mut self, meter: &Meter) -> Result<Option<T>, Stop> {
        let effort = FIRST_EFFORT.max(self.elapsed / GROWTH_DIVISOR);
        self.elapsed = self.elapsed.saturating_add(effort);

        for (index, runner) in self.runners.iter().enumerate() {
            let credit = (effort / 2).saturating_mul(lock(runner).share as Effort);
            let is_retired = lock(runner).method.is_none();
            let balance = &mut lock(&self.runners[if is_retired { 0 } else { index }]).balance;
            balance.credited = balance.credited.saturating_add(credit);
        }

        let budget = meter.budget();
        let winner = AtomicUsize::new(usize::MAX);
        let take_turn = |meter: &mut Meter, index: usize| {
            if index > winner.load(Relaxed) {
                return Ok(Turn::Paused);
            }
            let turn = lock(&self.runners[index]).take_turn(meter)?;
            if let Turn::Found(_) = turn {
                winner.fetch_min(index, Relaxed);
            }
            Ok(turn)
        };

        let is_long = effort >= LEAST_EFFORT_FOR_THREADS;
        let turns = map_jobs(budget, self.runners.len(), is_long, || budget.meter(), take_turn)?;

        let mut noted = None;
        for (turn, runner) in turns.into_iter().zip(&self.runners) {
            match turn {
                Turn::Found(found) => {
                    budget.set_method(lock(runner).name);
                    return Ok(Some(found));
                }
                Turn::Noted(note) => noted = noted.or(Some(note)),
                Turn::Paused | Turn::Retired => {}
            }
        }
        Ok(noted)
    }
}

impl<T> Runner<T> {
    fn take_turn(&mut self, meter: &mut Meter) -> Result<Turn<T>, Stop> {
        let Some(method) = self.method.as_mut().filter(|_| self.balance.left() > 0) else {
            return Ok(Turn::Paused);
        };

        meter.budget().set_method(self.name);
        let turn = match method(&mut self.balance, meter) {
            Err(shortage @ Stop::Memory(_)) => {
                self.shortage = Some(shortage);
                Turn::Retired
            }
            turn => turn?,
        };
        if matches!(turn, Turn::Found(_) | Turn::Retired) {
            self.method = None;
        }
        Ok(turn)
    }
}
