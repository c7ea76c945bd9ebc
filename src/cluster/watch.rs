//! Tells whether home has stood still, as after Ctrl-Z or under a closed lid.
//!
//! Workers hang up on a home that is silent. When it wakes, that looks as if they had failed. Home
//! can be stopped between any two of its steps, so a thread keeps looking at the clock.

use std::io;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, SystemTime};

use super::greeting::PATIENCE;
use super::stream::LONGEST_SILENCE;
use crate::host::lock;

const TICK: Duration = Duration::from_millis(200);

/// A little less than the shortest time for which a worker waits.
const LONG_GAP: Duration = PATIENCE.saturating_sub(Duration::from_secs(1));

/// So long after waking, home has found out which connections are gone, and its network is back.
const AFTERMATH: Duration = LONGEST_SILENCE.saturating_mul(2);

/// Its thread ends soon after the last clone is dropped.
#[derive(Clone)]
pub struct Watch(Arc<Mutex<Ticks>>);

/// By the wall clock, since an `Instant` may leave out the time for which the machine slept.
struct Ticks {
    last: SystemTime,
    /// The end of the last long gap.
    woken: Option<SystemTime>,
}

impl Watch {
    pub fn start() -> io::Result<Self> {
        let ticks = Arc::new(Mutex::new(Ticks { last: SystemTime::now(), woken: None }));
        let watched = Arc::downgrade(&ticks);
        thread::Builder::new().spawn(move || {
            while let Some(ticks) = watched.upgrade() {
                lock(&ticks).add(SystemTime::now());
                thread::sleep(TICK);
            }
        })?;
        Ok(Self(ticks))
    }

    pub fn has_just_woken(&self) -> bool {
        let mut ticks = lock(&self.0);
        // The watch's own thread may not have run yet.
        ticks.add(SystemTime::now());
        ticks.has_just_woken()
    }
}

impl Ticks {
    fn add(&mut self, now: SystemTime) {
        if now > self.last + LONG_GAP {
            self.woken = Some(now);
        }
        self.last = now;
    }

    fn has_just_woken(&self) -> bool {
        self.woken.is_some_and(|woken| self.last < woken + AFTERMATH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tick_for(ticks: &mut Ticks, seconds: u64) {
        let end = ticks.last + Duration::from_secs(seconds);
        while ticks.last < end {
            ticks.add(ticks.last + TICK);
        }
    }

    #[test]
    fn a_long_gap_explains_a_loss_only_for_a_while() {
        let mut ticks = Ticks { last: SystemTime::UNIX_EPOCH, woken: None };
        tick_for(&mut ticks, 5);
        ticks.add(ticks.last + Duration::from_secs(1));
        assert!(!ticks.has_just_woken());

        ticks.add(ticks.last + PATIENCE);
        assert!(ticks.has_just_woken());
        tick_for(&mut ticks, LONGEST_SILENCE.as_secs() + 1);
        assert!(ticks.has_just_woken());
        tick_for(&mut ticks, 60);
        assert!(!ticks.has_just_woken());
    }
}
