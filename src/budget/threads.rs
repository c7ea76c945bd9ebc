//! Work on several threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::{Budget, Stop};
use crate::host::lock;

/// More would only cost memory: each thread has tables of its own.
const MOST_THREADS: usize = 128;

impl Budget {
    /// The threads that a solver may use.
    pub fn threads(&self) -> usize {
        let wanted = self.run.limits.threads.unwrap_or_else(|| self.host().cores());
        wanted.clamp(1, MOST_THREADS)
    }

    /// The same, which `stats()` then reports.
    pub fn use_threads(&self) -> usize {
        let threads = self.threads();
        if let Some(task) = &self.task {
            task.threads.store(threads, Relaxed);
        }
        threads
    }

    /// Runs `work` on so many threads at once, or on fewer if the host has no more. The first
    /// stop is the result.
    pub fn on_threads(
        &self,
        threads: usize,
        work: impl Fn() -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let first_stop = Mutex::new(None);
        self.host().on_threads(threads, &|| {
            if let Err(stop) = work() {
                lock(&first_stop).get_or_insert(stop);
            }
        });
        first_stop.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
    }
}
