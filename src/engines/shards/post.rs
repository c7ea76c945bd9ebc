//! A worker's side of shared work: it takes one assignment from home, and answers it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::letters::{Assignment, FailureKind, Letter, Nonsense, decode, encode};
use crate::budget::{Budget, Progress, Report, Shortage, Stop, lock};
use crate::host::{Link, Mark, Parcel};

/// A worker tells home of its progress this often.
const REPORT_PERIOD: Duration = Duration::from_millis(200);

/// One kind of work that a worker can do.
#[derive(Clone, Copy)]
pub struct Service {
    pub kind: &'static str,
    /// Gives the answer's bytes.
    pub run: fn(&Post, Assignment, &Budget) -> Result<Vec<u8>, Stop>,
}

/// A worker's letters, to and from home and the other workers.
pub struct Post<'a> {
    pub(super) link: &'a dyn Link,
    /// What other workers sent while this one was waiting for home.
    set_aside: Mutex<VecDeque<Parcel>>,
}

/// Passes a worker's progress on to home.
pub struct Reporter {
    link: Arc<dyn Link>,
    /// Since the work began.
    last_sent: Mutex<Duration>,
}

/// Does the assignment that comes over the link. The budget is that of a solver call, whose progress
/// goes to a [`Reporter`].
pub fn serve(link: &dyn Link, services: &[Service], budget: &Budget) {
    budget.mark(Mark::Begin);
    let post = Post { link, set_aside: Mutex::default() };
    let answer = post.receive_from_home().and_then(|letter| {
        let Letter::Assignment(assignment) = letter else { return Err(Stop::io(Nonsense)) };
        let service = services.iter().find(|service| service.kind == assignment.kind);
        (service.ok_or_else(|| Stop::io(Nonsense))?.run)(&post, assignment, budget)
    });

    post.report(budget);
    let failure = |kind, stop: Stop| Letter::Failure { kind, reason: stop.to_string() };
    let letter = match answer {
        Ok(answer) => Letter::Answer(answer),
        // The cause lies with another process, and home hears of it from there.
        Err(Stop::Interrupted) => return,
        Err(Stop::Memory(shortage)) if *shortage == Shortage::Elsewhere => return,
        Err(stop @ Stop::Memory(_)) => failure(FailureKind::Memory, stop),
        Err(stop @ Stop::Limit(_)) => failure(FailureKind::Limit, stop),
        Err(stop) => failure(FailureKind::Other, stop),
    };
    post.send(post.home(), &letter);
}

impl Post<'_> {
    pub fn home(&self) -> usize {
        self.link.home()
    }

    pub fn send(&self, to: usize, letter: &Letter) {
        self.link.send(to, encode(letter));
    }

    /// Tells home of all nodes, at the end of the work.
    pub fn report(&self, budget: &Budget) {
        budget.mark(Mark::End);
        let nodes = budget.report().map_or(0, |report| report.nodes);
        self.send(self.home(), &Letter::Report { nodes, fraction: None });
    }

    /// To home, and to every other worker.
    pub fn send_to_all(&self, letter: &Letter, budget: &Budget) {
        let bytes = encode(letter);
        budget.mark(Mark::Told { bytes: bytes.len() * self.home() });
        for peer in (0..=self.home()).rev().filter(|&peer| peer != self.link.rank()) {
            self.link.send(peer, bytes.clone());
        }
    }

    /// The next letter with its sender's number, if it comes within the `patience`.
    pub fn receive(&self, patience: Duration) -> Result<Option<(usize, Letter)>, Stop> {
        let earlier = lock(&self.set_aside).pop_front();
        let parcel = if earlier.is_some() { earlier } else { self.next_parcel(patience)? };
        parcel.map(|parcel| Ok((parcel.peer, decode(&parcel.bytes)?))).transpose()
    }

    pub(super) fn receive_from_home(&self) -> Result<Letter, Stop> {
        loop {
            match self.next_parcel(REPORT_PERIOD)? {
                Some(parcel) if parcel.peer == self.home() => return decode(&parcel.bytes),
                other => lock(&self.set_aside).extend(other),
            }
        }
    }

    fn next_parcel(&self, patience: Duration) -> Result<Option<Parcel>, Stop> {
        self.link.receive(patience).map_err(|_| Stop::Interrupted)
    }
}

impl Reporter {
    pub fn new(link: Arc<dyn Link>) -> Self {
        Self { link, last_sent: Mutex::default() }
    }
}

impl Progress for Reporter {
    fn update(&self, &Report { nodes, fraction, elapsed, .. }: &Report) {
        let mut last_sent = lock(&self.last_sent);
        if elapsed >= *last_sent + REPORT_PERIOD {
            *last_sent = elapsed;
            self.link.send(self.link.home(), encode(&Letter::Report { nodes, fraction }));
        }
    }

    fn clear(&self) {}

    /// All workers come to the same warnings, so the first speaks for them.
    fn warn(&self, message: &str) {
        if self.link.rank() == 0 {
            self.link.send(self.link.home(), encode(&Letter::Warning(message.to_owned())));
        }
    }
}
