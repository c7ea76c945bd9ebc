//! How a solver call is going.

use std::time::Duration;

/// The state of one solver call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    pub method: &'static str,
    pub nodes: u64,
    pub elapsed: Duration,
    pub threads: usize,
    /// The share of the work that is done, where that is known.
    pub fraction: Option<f64>,
    pub(crate) proof: Option<ProofProgress>,
    pub(crate) workers: Vec<WorkerReport>,
}

/// One worker's part in a solver call.
#[derive(Clone, Debug)]
pub struct WorkerReport {
    pub address: String,
    pub threads: usize,
    pub nodes: u64,
}

/// How far the search for the winner of a game has come.
#[derive(Clone, Copy, Debug)]
pub struct ProofProgress {
    /// The moves from the position in question that give different games.
    pub options: usize,
    /// So many of them are known to lose.
    pub refuted: usize,
    /// The positions whose values are known.
    pub proved: u64,
}

impl Report {
    /// The method of a call that has not named one.
    pub(crate) const NO_METHOD: &str = "none";

    /// Adds a later piece of the same work.
    pub(crate) fn include(&mut self, later: &Self) {
        if later.method != Self::NO_METHOD {
            self.method = later.method;
        }
        self.nodes += later.nodes;
        self.elapsed += later.elapsed;
        self.threads = self.threads.max(later.threads);
        for work in &later.workers {
            work.add_to(&mut self.workers);
        }
    }
}

impl WorkerReport {
    /// The list has one entry for each worker.
    pub(super) fn add_to(&self, totals: &mut Vec<Self>) {
        match totals.iter_mut().find(|total| total.address == self.address) {
            Some(total) => total.nodes += self.nodes,
            None => totals.push(self.clone()),
        }
    }
}

/// Where a long solver call tells how it is going.
pub trait Progress: Send + Sync {
    fn update(&self, report: &Report);
    fn clear(&self);
    fn warn(&self, message: &str);
}
