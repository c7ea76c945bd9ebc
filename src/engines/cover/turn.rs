//! One method's turn in a race.

use crate::budget::{Meter, Stop};

/// The work of a usual turn. A unit takes a nanosecond or two.
pub const USUAL_WORK: i64 = 1 << 17;

pub struct Turn<'a> {
    work_left: i64,
    meter: &'a mut Meter,
}

/// Where a method that lists solutions has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Found,
    Exhausted,
    /// Its turn is over.
    Paused,
}

/// A method that lists solutions.
pub trait Lister {
    fn advance(&mut self, turn: &mut Turn) -> Result<Event, Stop>;

    /// The options of the solution that has just been found.
    fn solution(&self) -> Vec<u32>;

    /// What `stats()` calls it.
    fn name(&self) -> &'static str;
}

impl<'a> Turn<'a> {
    pub fn new(work: i64, meter: &'a mut Meter) -> Self {
        Self { work_left: work, meter }
    }

    /// Counts one node that took so much work.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work_left -= work as i64;
        self.meter.tick()
    }

    pub fn work_left(&self) -> i64 {
        self.work_left
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.work_left <= 0
    }
}

/// Enough for a search that never turns back, so that an easy problem needs no second method.
pub fn head_start(problem_size: usize) -> i64 {
    USUAL_WORK + 16 * problem_size as i64
}
