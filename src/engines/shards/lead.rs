//! Home's side of shared work: it gathers the workers, hears from them, and outlives them.

use std::time::Duration;

use super::letters::{Assignment, FailureKind, Letter, decode, encode};
use crate::budget::{Budget, Meter, Shortage, Stop, WorkerReport};
use crate::host::{Absence, Cluster, Link, Loss, Mark, Member};

/// A question that home can answer in this time is not worth gathering the workers for.
pub const HOME_SECONDS: f64 = 0.1;

/// Home looks at its own limits this often while it waits.
const PATIENCE: Duration = Duration::from_millis(20);

/// Home, with its workers gathered.
pub struct Lead<'a> {
    link: Box<dyn Link>,
    pub budget: &'a Budget,
    meter: Meter,
    /// Each worker's nodes, as far as it has told of them.
    nodes: Vec<u64>,
}

/// Why a team has not come to an end.
pub enum Trouble {
    Lost(Loss),
    Stopped(Stop),
}

#[derive(Debug, thiserror::Error)]
#[error("on the worker {address}: {reason}")]
struct WorkerFailure {
    address: String,
    reason: String,
}

impl From<Stop> for Trouble {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Gives a question a moment at home, and so many `extra_seconds`. `None` if it needs more time or
/// more memory.
pub fn try_at_home<T>(
    budget: &Budget,
    extra_seconds: f64,
    attempt: impl FnOnce(&Budget) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    match attempt(&budget.hurried(HOME_SECONDS + extra_seconds)) {
        // The timeout may have been the call's own.
        Err(Stop::Timeout(_) | Stop::Memory(_)) => budget.check().map(|()| None),
        result => result.map(Some),
    }
}

/// Makes the attempt with all workers, and again with the rest whenever one is lost. `None` once
/// none is left.
pub fn with_workers<T>(
    cluster: &dyn Cluster,
    budget: &Budget,
    mut attempt: impl FnMut(&mut Lead) -> Result<T, Trouble>,
) -> Result<Option<T>, Stop> {
    let mut refusals = 0;
    loop {
        budget.check()?;
        let loss = match cluster.gather() {
            Ok(link) => match attempt(&mut Lead::new(link, budget)) {
                Ok(answer) => return Ok(Some(answer)),
                Err(Trouble::Stopped(stop)) => return Err(stop),
                Err(Trouble::Lost(loss)) => loss,
            },
            Err(Absence::NoneLeft) => return Ok(None),
            Err(Absence::JustWoken) => continue,
            Err(Absence::Lost(loss)) => loss,
            Err(Absence::Busy { address }) => {
                // The first time, it may only be clearing up after the last question.
                refusals += 1;
                if refusals == 2 {
                    budget
                        .warn(&format!("waiting for the worker {address}, which has another run"));
                }
                continue;
            }
        };

        let Loss::Worker { address, cause } = loss else {
            budget.warn("the workers dropped their work while this process stood still; going on");
            continue;
        };
        let rest = match cluster.dismiss(&address) {
            0 => "at home".to_owned(),
            1 => "with the other one".to_owned(),
            count => format!("with the other {count}"),
        };
        budget.warn(&format!("lost the worker {address}: {cause}; going on {rest}"));
    }
}

impl<'a> Lead<'a> {
    fn new(link: Box<dyn Link>, budget: &'a Budget) -> Self {
        budget.mark(Mark::Begin);
        Self { nodes: vec![0; link.workers().len()], link, budget, meter: budget.meter() }
    }

    pub fn workers(&self) -> &[Member] {
        self.link.workers()
    }

    /// Has every worker run the service of this kind, with no store.
    pub fn assign(&self, kind: &str) {
        self.send_to_all(&Letter::Assignment(Assignment {
            kind: kind.to_owned(),
            question: Vec::new(),
            keeps_checkpoints: false,
            last_checkpoint: None,
        }));
    }

    pub fn send(&self, worker: usize, letter: &Letter) {
        self.link.send(worker, encode(letter));
    }

    pub fn send_to_all(&self, letter: &Letter) {
        let bytes = encode(letter);
        for worker in 0..self.workers().len() {
            self.link.send(worker, bytes.clone());
        }
    }

    /// Waits for the next letter, and gives it with its sender's number.
    pub fn receive(&mut self) -> Result<(usize, Letter), Trouble> {
        loop {
            if let Some(letter) = self.receive_within(PATIENCE)? {
                return Ok(letter);
            }
        }
    }

    /// The same for a letter that has come already.
    pub fn receive_waiting(&mut self) -> Result<Option<(usize, Letter)>, Trouble> {
        self.receive_within(Duration::ZERO)
    }

    /// Reports, warnings and failures are dealt with here.
    fn receive_within(&mut self, patience: Duration) -> Result<Option<(usize, Letter)>, Trouble> {
        loop {
            self.meter.poll()?;
            let Some(parcel) = self.link.receive(patience).map_err(Trouble::Lost)? else {
                return Ok(None);
            };
            let worker = parcel.peer;

            match decode(&parcel.bytes)? {
                Letter::Report { nodes, fraction } => self.take_report(worker, nodes, fraction)?,
                Letter::Warning(message) => self.budget.warn(&message),
                Letter::Failure { kind, reason } => {
                    let address = self.workers()[worker].address.clone();
                    return Err(Trouble::Stopped(match kind {
                        FailureKind::Memory => {
                            Stop::Memory(Shortage::OfWorker { address, reason }.into())
                        }
                        FailureKind::Limit => Stop::limit(WorkerFailure { address, reason }),
                        FailureKind::Other => Stop::io(WorkerFailure { address, reason }),
                    }));
                }
                letter => return Ok(Some((worker, letter))),
            }
        }
    }

    fn take_report(&mut self, worker: usize, nodes: u64, done: Option<f64>) -> Result<(), Stop> {
        if let Some(fraction) = done.filter(|_| worker == 0) {
            self.budget.set_fraction(fraction);
        }
        // Two threads' reports may overtake each other.
        let new_nodes = nodes.saturating_sub(self.nodes[worker]);
        self.nodes[worker] += new_nodes;
        self.meter.add_nodes(new_nodes)
    }
}

impl Drop for Lead<'_> {
    fn drop(&mut self) {
        self.budget.mark(Mark::End);
        for (Member { address, threads }, &nodes) in self.workers().iter().zip(&self.nodes) {
            self.budget.credit(&WorkerReport {
                address: address.clone(),
                threads: *threads,
                nodes,
            });
        }
    }
}
