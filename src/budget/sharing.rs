//! What a solver call has beyond its own process: workers, and a store for checkpoints.

use std::sync::Arc;

use super::{Budget, WorkerReport};
use crate::host::{Cluster, Mark, Shelves, lock};

impl Budget {
    pub fn cluster(&self) -> Option<&dyn Cluster> {
        // Where no front end can give one, the compiler may drop all code that needs it.
        self.run.limits.cluster.as_deref().filter(|_| cfg!(feature = "cluster"))
    }

    pub fn shelves(&self) -> Option<Arc<dyn Shelves>> {
        self.run.limits.shelves.as_ref().filter(|_| cfg!(feature = "system"))?.upgrade()
    }

    /// For the trace, if one is kept.
    #[inline]
    pub fn mark(&self, mark: Mark) {
        if let Some(tracer) = self.run.limits.tracer.as_ref().filter(|_| cfg!(feature = "cluster"))
        {
            tracer.mark(mark);
        }
    }

    /// Tells the user of trouble that the call goes on after.
    pub fn warn(&self, message: &str) {
        if let Some(progress) = &self.run.limits.progress {
            progress.clear();
            progress.warn(message);
        }
    }

    /// Adds to what `stats()` tells of a worker.
    pub fn credit(&self, work: &WorkerReport) {
        if let Some(task) = &self.task {
            work.add_to(&mut lock(&task.workers));
        }
    }
}
