//! What a computation may spend: time, memory and threads.
//!
//! Every engine receives a [`Budget`] and ticks a [`Meter`] once per unit of work. A tick is one
//! relaxed load; every few milliseconds it also asks the host about interrupts, the time and the
//! memory in use, and reports progress.

mod memory;
mod meter;
mod pulse;
mod report;
mod sharing;
mod stop;
mod threads;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

pub use meter::Meter;
pub use report::{Progress, ProofProgress, Report, WorkerReport};
pub use stop::{Shortage, Stop, format_bytes};

pub use crate::host::lock;
use crate::host::{Cluster, Host, Shelves, Tracer};

/// The limits of a whole run. `None` leaves the choice to the host.
#[derive(Clone, Default)]
pub struct Limits {
    pub seconds: Option<f64>,
    pub bytes: Option<u64>,
    pub threads: Option<usize>,
    pub progress: Option<Arc<dyn Progress>>,
    pub cluster: Option<Arc<dyn Cluster>>,
    pub tracer: Option<Arc<dyn Tracer>>,
    /// Copies of a budget lie in many values, and must not keep the store open.
    pub shelves: Option<Weak<dyn Shelves>>,
}

#[derive(Clone)]
pub struct Budget {
    run: Arc<Run>,
    timeout: Option<Deadline>,
    task: Option<Arc<Task>>,
}

/// A script, or one entry of the REPL.
struct Run {
    host: Arc<dyn Host>,
    limits: Limits,
    deadline: Option<Deadline>,
}

/// One solver call.
struct Task {
    started: Duration,
    nodes: AtomicU64,
    threads: AtomicUsize,
    method: Mutex<&'static str>,
    /// The bits of a float, which is NaN while unknown.
    fraction: AtomicU64,
    proof: Mutex<Option<ProofProgress>>,
    workers: Mutex<Vec<WorkerReport>>,
}

#[derive(Clone, Copy)]
struct Deadline {
    /// By the host's clock.
    at: Duration,
    seconds: f64,
}

impl Deadline {
    /// A time too far away for the clock is no deadline.
    fn after(now: Duration, seconds: f64) -> Option<Self> {
        let at = now.checked_add(Duration::try_from_secs_f64(seconds).ok()?)?;
        Some(Self { at, seconds })
    }
}

#[cfg(test)]
impl Default for Budget {
    fn default() -> Self {
        Self::new(crate::host::default_host(), Limits::default())
    }
}

impl Budget {
    /// Starts the clock of a run.
    pub fn new(host: Arc<dyn Host>, limits: Limits) -> Self {
        let deadline = limits.seconds.and_then(|seconds| Deadline::after(host.now(), seconds));
        Self { run: Arc::new(Run { host, limits, deadline }), timeout: None, task: None }
    }

    /// The same run without its reports of progress. A front end can keep this without being kept
    /// alive by it.
    pub fn silent(&self) -> Self {
        let limits = Limits { progress: None, ..self.run.limits.clone() };
        let run = Run { host: self.run.host.clone(), limits, deadline: self.run.deadline };
        Self { run: Arc::new(run), timeout: None, task: None }
    }

    /// A run with the same limits, whose clock starts now.
    pub fn afresh(&self) -> Self {
        Self::new(self.run.host.clone(), self.run.limits.clone())
    }

    pub fn host(&self) -> &dyn Host {
        &*self.run.host
    }

    /// The budget of one solver call, which has its own counters and may end sooner.
    pub fn for_task(&self, timeout: Option<f64>) -> Self {
        let task = Task {
            started: self.host().now(),
            nodes: AtomicU64::new(0),
            threads: AtomicUsize::new(1),
            method: Mutex::new(Report::NO_METHOD),
            fraction: AtomicU64::new(f64::NAN.to_bits()),
            proof: Mutex::new(None),
            workers: Mutex::default(),
        };
        let budget = Self { task: Some(Arc::new(task)), ..self.clone() };
        timeout.map(|seconds| budget.hurried(seconds)).unwrap_or(budget)
    }

    /// The same solver call, for work that is to stop with a timeout after so many seconds.
    pub fn hurried(&self, seconds: f64) -> Self {
        let own = Deadline::after(self.host().now(), seconds);
        let timeout = self.timeout.into_iter().chain(own).min_by_key(|end| end.at);
        Self { timeout, ..self.clone() }
    }

    /// The seconds that this solver call was given.
    pub fn timeout(&self) -> Option<f64> {
        self.timeout.map(|end| end.seconds)
    }

    /// Looks at every limit now.
    pub fn check(&self) -> Result<(), Stop> {
        if self.host().is_interrupted() {
            return Err(Stop::Interrupted);
        }
        let has_passed = |end: &Deadline| self.host().now() >= end.at;
        if let Some(deadline) = self.run.deadline.filter(has_passed) {
            return Err(Stop::Deadline(deadline.seconds));
        }
        if let Some(timeout) = self.timeout.filter(has_passed) {
            return Err(Stop::Timeout(timeout.seconds));
        }
        self.check_memory()
    }

    /// Names the method at work, for `stats()` and the progress line.
    pub fn set_method(&self, method: &'static str) {
        if let Some(task) = &self.task {
            *lock(&task.method) = method;
        }
    }

    /// Tells the progress bar which share of the work is done.
    pub fn set_fraction(&self, fraction: f64) {
        if let Some(task) = &self.task {
            task.fraction.store(fraction.clamp(0.0, 1.0).to_bits(), Relaxed);
        }
    }

    pub fn set_proof_progress(&self, progress: ProofProgress) {
        if let Some(task) = &self.task {
            *lock(&task.proof) = Some(progress);
        }
    }

    /// The state of the solver call that this budget belongs to.
    pub fn report(&self) -> Option<Report> {
        self.task.as_ref().map(|task| Report {
            method: *lock(&task.method),
            nodes: task.nodes.load(Relaxed),
            elapsed: self.host().now().saturating_sub(task.started),
            threads: task.threads.load(Relaxed),
            fraction: Some(f64::from_bits(task.fraction.load(Relaxed)))
                .filter(|fraction| !fraction.is_nan()),
            proof: *lock(&task.proof),
            workers: lock(&task.workers).clone(),
        })
    }

    pub fn clear_progress(&self) {
        if let Some(progress) = &self.run.limits.progress {
            progress.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::{MemoryHost, default_host};

    fn spin(budget: &Budget) -> Stop {
        let mut meter = budget.meter();
        loop {
            if let Err(stop) = meter.tick() {
                return stop;
            }
        }
    }

    /// One with a heartbeat, where the build has it, and one without.
    fn hosts() -> [Arc<dyn Host>; 2] {
        [default_host(), Arc::new(MemoryHost::default())]
    }

    #[test]
    fn a_deadline_stops_a_meter() {
        for host in hosts() {
            let limits = Limits { seconds: Some(0.01), ..Limits::default() };
            assert_eq!(spin(&Budget::new(host, limits)), Stop::Deadline(0.01));
        }
    }

    #[test]
    fn an_interrupt_stops_a_meter() {
        let host = MemoryHost::default();
        host.set_interrupted(true);
        assert_eq!(spin(&Budget::new(Arc::new(host), Limits::default())), Stop::Interrupted);
    }

    #[test]
    #[cfg(feature = "system")]
    fn the_system_stops_a_meter_for_an_interrupt_and_for_memory() {
        let host = crate::host::SystemHost::with_interrupt(Arc::new(true.into()));
        assert_eq!(spin(&Budget::new(Arc::new(host), Limits::default())), Stop::Interrupted);

        let limits = Limits { bytes: Some(1), ..Limits::default() };
        assert!(matches!(spin(&Budget::new(default_host(), limits)), Stop::Memory(_)));
    }

    #[test]
    fn an_inner_task_keeps_the_earlier_timeout() {
        for host in hosts() {
            let run = Budget::new(host, Limits::default());
            let task = run.for_task(Some(0.01)).for_task(Some(1000.0));
            assert_eq!(spin(&task), Stop::Timeout(0.01));
            assert!(task.report().unwrap().nodes > 0);
        }
    }
}
