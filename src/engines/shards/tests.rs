//! A cluster of threads and a store in memory, on which the engines test their shared work.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::letters::FailureKind;
use super::*;
use crate::budget::{Budget, Limits, Stop, lock};
use crate::host::{
    Absence, Cluster, Found, Link, Loss, Member, MemoryHost, Parcel, Shelf, Shelves, StoreError,
};

/// A run whose clock races: no question stays at home, and checkpoints come thick and fast.
pub struct Trial {
    pub budget: Budget,
    pub cluster: Arc<Threads>,
    pub store: Arc<Shelved>,
}

pub struct Threads {
    services: &'static [Service],
    left: Mutex<Vec<Member>>,
    /// After so many more calls of any worker's link, that worker is lost. Then the next counts.
    fuses: Arc<Mutex<Vec<usize>>>,
}

#[derive(Default)]
pub struct Shelved {
    checkpoints: Mutex<BTreeMap<Vec<u8>, Kept>>,
    pub pieces_read: AtomicUsize,
}

#[derive(Clone, Default)]
struct Kept {
    head: Vec<u8>,
    pieces: Vec<Vec<u8>>,
}

fn racing_clock() -> Duration {
    thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });
    Duration::from_millis(200 * TICKS.replace(TICKS.get() + 1))
}

fn racing_budget(limits: Limits) -> Budget {
    Budget::new(Arc::new(MemoryHost::with_clock(racing_clock)), limits).for_task(None)
}

impl Trial {
    /// With up to five unequal workers. Some or all are lost, each within so many calls of a link.
    pub fn random(services: &'static [Service], most_calls: usize, random: &mut Rng) -> Self {
        let member =
            |number: usize| Member { address: number.to_string(), threads: 1 + number % 3 };
        let workers: Vec<Member> = (0..random.usize(1..=5)).map(member).collect();
        let fuses = (0..random.usize(..=workers.len())).map(|_| random.usize(1..most_calls));

        let fuses = Arc::new(Mutex::new(fuses.collect()));
        let cluster = Arc::new(Threads { services, left: workers.into(), fuses });
        let store = Arc::new(Shelved::default());
        let budget = racing_budget(Limits {
            cluster: Some(cluster.clone()),
            shelves: Some(Arc::downgrade(&store) as _),
            ..Limits::default()
        });
        Self { budget, cluster, store }
    }

    pub fn nodes_of_workers(&self) -> u64 {
        self.budget.report().unwrap().workers.iter().map(|worker| worker.nodes).sum()
    }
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

struct Place<'a> {
    store: &'a Shelved,
    question: Vec<u8>,
    draft: Vec<Vec<u8>>,
}

impl Shelves for Shelved {
    fn open(&self, question: &[u8]) -> Result<Box<dyn Shelf + '_>, StoreError> {
        Ok(Box::new(Place { store: self, question: question.to_vec(), draft: Vec::new() }))
    }
}

impl Shelf for Place<'_> {
    fn find(&self) -> Found {
        let found =
            |kept: &Kept| Found::Checkpoint { head: kept.head.clone(), pieces: kept.pieces.len() };
        lock(&self.store.checkpoints).get(&self.question).map_or(Found::Nothing, found)
    }

    fn piece(&self, index: usize) -> Result<Vec<u8>, StoreError> {
        self.store.pieces_read.fetch_add(1, Relaxed);
        Ok(lock(&self.store.checkpoints)[&self.question].pieces[index].clone())
    }

    fn begin(&mut self) {
        self.draft.clear();
    }

    fn add(&mut self, piece: &[u8]) -> Result<(), StoreError> {
        self.draft.push(piece.to_vec());
        Ok(())
    }

    fn commit(&mut self, head: &[u8]) -> Result<(), StoreError> {
        let kept = Kept { head: head.to_vec(), pieces: std::mem::take(&mut self.draft) };
        lock(&self.store.checkpoints).insert(self.question.clone(), kept);
        Ok(())
    }

    fn amend(&mut self, head: &[u8]) -> Result<(), StoreError> {
        lock(&self.store.checkpoints).get_mut(&self.question).unwrap().head = head.to_vec();
        Ok(())
    }
}

fn neighbours(number: u64) -> [u64; 2] {
    [(number * number + 1) % 1009, 3 * number % 1009]
}

/// The layers of a breadth-first search from 1, on at least so many shards.
#[derive(Serialize, Deserialize)]
struct Walk(usize);

impl Work for Walk {
    const KIND: &'static str = "walk";

    type Answer = Vec<BTreeSet<u64>>;

    fn run(&self, team: &Team, _: &mut Checkpoints) -> Result<Self::Answer, Stop> {
        let mut shards: Shards<BTreeSet<u64>> = Shards::new(team, self.0);
        let mut layers = Vec::new();
        loop {
            let new = shards.round(true, |turn, meter| {
                meter.tick()?;
                let sent = turn.inbox.batches().flat_map(|batch| batch.as_chunks().0);
                let start = turn.outbox.is_own(1).then_some(1);
                let arrived = sent.copied().map(u64::from_le_bytes).chain(start);
                let new: Vec<u64> = arrived.filter(|&number| turn.state.insert(number)).collect();
                for neighbour in new.iter().copied().flat_map(neighbours) {
                    turn.outbox.post(neighbour, &neighbour.to_le_bytes());
                }
                Ok(new)
            })?;
            let layer = BTreeSet::from_iter(team.share(new.concat())?.concat());
            if layer.is_empty() {
                return Ok(layers);
            }
            layers.push(layer);
        }
    }
}

#[test]
fn shards_agree_with_one_table_on_any_team() {
    const SERVICES: &[Service] = &[service::<Walk>()];
    let mut seen = BTreeSet::from([1]);
    let mut layer = seen.clone();
    let mut plain = Vec::new();
    while !layer.is_empty() {
        plain.push(layer.clone());
        layer = layer.into_iter().flat_map(neighbours).filter(|&n| seen.insert(n)).collect();
    }

    let random = &mut Rng::with_seed(1);
    for count in [1, 2, 7, 64] {
        assert_eq!(carry_out(&Walk(count), &Budget::default()).unwrap(), plain);
        let trial = Trial::random(SERVICES, 100, random);
        assert_eq!(carry_out(&Walk(count), &trial.budget).unwrap(), plain);
    }
}

/// In try `n`, the members in the bits of `n` run out of memory: some before a round, some after.
#[derive(Serialize, Deserialize)]
struct Shortages;

impl Work for Shortages {
    const KIND: &'static str = "shortages";

    /// Each member's failed tries.
    type Answer = Vec<usize>;

    fn run(&self, team: &Team, _: &mut Checkpoints) -> Result<Self::Answer, Stop> {
        team.budget.check()?;
        let attempt = |short: usize| {
            for step in 0..3 {
                if short >> team.rank() & 1 == 1 && (short + team.rank()) % 3 == step {
                    return Err(team.budget.out_of_memory("the numbers"));
                }
                assert!(team.share((short, step))?.iter().all(|&own| own == (short, step)));
            }
            Ok(())
        };
        let tries = (0..1 << team.size()).map(|short| team.together(|| attempt(short)));
        team.share(tries.filter(|result| matches!(result, Err(Stop::Memory(_)))).count())
    }
}

#[test]
fn a_shortage_of_any_members_fails_all_at_the_same_round() {
    const SERVICES: &[Service] = &[service::<Shortages>()];
    let random = &mut Rng::with_seed(2);
    for _ in 0..8 {
        let trial = Trial::random(SERVICES, usize::MAX, random);
        let failures = carry_out(&Shortages, &trial.budget).unwrap();
        let size = lock(&trial.cluster.left).len();
        assert_eq!(failures, vec![(1 << size) - 1; size]);
    }
}
