//! Jobs: pieces of work that need nothing from each other.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::budget::{Budget, Stop, lock};
use crate::host::Mark;

/// Does jobs `0..count`, on all threads if they `are_many` enough, and gives the results in order.
/// Each thread has its own `scratch`. The first error stops the others after their present job.
pub fn map_jobs<S, T: Send>(
    budget: &Budget,
    count: usize,
    are_many: bool,
    scratch: impl Fn() -> S + Sync,
    job: impl Fn(&mut S, usize) -> Result<T, Stop> + Sync,
) -> Result<Vec<T>, Stop> {
    let threads = if are_many { budget.use_threads().min(count) } else { 1 };
    let next = AtomicUsize::new(0);
    let results = Mutex::new(Vec::with_capacity(count));

    budget.mark(Mark::Fork { threads });
    budget.on_threads(threads, || {
        budget.mark(Mark::Wake);
        let mut scratch = scratch();
        while let index = next.fetch_add(1, Relaxed)
            && index < count
        {
            // An error leaves no job for any thread to take.
            let result = job(&mut scratch, index).inspect_err(|_| next.store(count, Relaxed))?;
            lock(&results).push((index, result));
            budget.mark(Mark::Job);
        }
        Ok(())
    })?;
    budget.mark(Mark::Join);

    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_unstable_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
