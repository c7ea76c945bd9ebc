//! A cluster of threads, whose workers can be made to fail.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use crate::budget::{Budget, Limits, lock};
use crate::engines::shards::letters::FailureKind;
use crate::engines::shards::{Letter, Service, encode, serve};
use crate::host::{Absence, Cluster, Link, Loss, Member, MemoryHost, Parcel};

pub struct Threads {
    pub services: &'static [Service],
    pub left: Mutex<Vec<Member>>,
    /// After so many more calls of any worker's link, that worker is lost. Then the next counts.
    pub fuses: Arc<Mutex<Vec<usize>>>,
}

fn racing_clock() -> Duration {
    thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });
    Duration::from_millis(200 * TICKS.replace(TICKS.get() + 1))
}

pub fn racing_budget(limits: Limits) -> Budget {
    Budget::new(Arc::new(MemoryHost::with_clock(racing_clock)), limits).for_task(None)
}

struct Wires {
    workers: Vec<Member>,
    mail: Vec<Sender<Parcel>>,
    /// For each receiver and each sender.
    rounds: Vec<Vec<Sender<Vec<Parcel>>>>,
    lost: OnceLock<usize>,
    fuses: Arc<Mutex<Vec<usize>>>,
}

struct End {
    wires: Arc<Wires>,
    rank: usize,
    mail: Mutex<Receiver<Parcel>>,
    rounds: Mutex<Vec<Receiver<Vec<Parcel>>>>,
}

impl Cluster for Threads {
    fn gather(&self) -> Result<Box<dyn Link>, Absence> {
        let workers = lock(&self.left).clone();
        let size = workers.len();
        if size == 0 {
            return Err(Absence::NoneLeft);
        }

        let (mail, mailboxes): (Vec<_>, Vec<_>) = (0..=size).map(|_| mpsc::channel()).unzip();
        let channels = |_| (0..size).map(|_| mpsc::channel()).unzip();
        let (rounds, inboxes): (Vec<Vec<_>>, Vec<Vec<_>>) = (0..=size).map(channels).unzip();
        let fuses = self.fuses.clone();
        let wires = Arc::new(Wires { workers, mail, rounds, lost: OnceLock::new(), fuses });

        for (rank, (mail, rounds)) in mailboxes.into_iter().zip(inboxes).enumerate() {
            let end = End { wires: wires.clone(), rank, mail: mail.into(), rounds: rounds.into() };
            if rank == size {
                return Ok(Box::new(end));
            }
            let services = self.services;
            std::thread::spawn(move || serve(&end, services, &racing_budget(Limits::default())));
        }
        unreachable!("the last end is home's")
    }

    fn dismiss(&self, address: &str) -> usize {
        let mut left = lock(&self.left);
        left.retain(|worker| worker.address != address);
        left.len()
    }
}

impl End {
    fn check(&self) -> Result<(), Loss> {
        let Some(&rank) = self.wires.lost.get() else { return Ok(()) };
        Err(Loss::Worker {
            address: self.wires.workers[rank].address.clone(),
            cause: String::new(),
        })
    }

    fn burn_fuse(&self) {
        let mut fuses = lock(&self.wires.fuses);
        if let Some(fuse) =
            fuses.last_mut().filter(|_| self.rank != self.home() && self.check().is_ok())
        {
            *fuse -= 1;
            if fuses.pop_if(|fuse| *fuse == 0).is_some() {
                self.wires.lost.get_or_init(|| self.rank);
            }
        }
    }
}

impl Drop for End {
    fn drop(&mut self) {
        if self.rank == self.home() {
            self.wires.lost.get_or_init(|| 0);
        } else if std::thread::panicking() {
            let failure =
                encode(&Letter::Failure { kind: FailureKind::Other, reason: "a panic".to_owned() });
            self.wires.mail[self.home()]
                .send(Parcel { peer: self.rank, label: 0, bytes: failure })
                .ok();
        }
    }
}

impl Link for End {
    fn workers(&self) -> &[Member] {
        &self.wires.workers
    }

    fn rank(&self) -> usize {
        self.rank
    }

    fn send(&self, to: usize, bytes: Vec<u8>) {
        self.burn_fuse();
        self.wires.mail[to].send(Parcel { peer: self.rank, label: 0, bytes }).ok();
    }

    fn receive(&self, patience: Duration) -> Result<Option<Parcel>, Loss> {
        self.check()?;
        Ok(lock(&self.mail).recv_timeout(patience.min(Duration::from_millis(2))).ok())
    }

    fn exchange(&self, mut parcels: Vec<Parcel>) -> Result<Vec<Parcel>, Loss> {
        self.burn_fuse();
        for to in 0..self.home() {
            let own = parcels.extract_if(.., |parcel| parcel.peer == to);
            let own = own.map(|parcel| Parcel { peer: self.rank, ..parcel }).collect();
            self.wires.rounds[to][self.rank].send(own).ok();
        }

        let mut received = Vec::new();
        for inbox in lock(&self.rounds).iter() {
            loop {
                self.check()?;
                match inbox.recv_timeout(Duration::from_millis(2)) {
                    Err(RecvTimeoutError::Timeout) => {}
                    parcels => break received.extend(parcels.unwrap()),
                }
            }
        }
        Ok(received)
    }
}
