//! The workers of a run, as the process with the script sees them.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::channel::Channel;
use super::faults::{Breakdown, ClusterFault};
use super::greeting::{self, Complaint, PATIENCE, Purpose, Roster, WAIT_FOR_TURN, call_all};
use super::key::Key;
use super::link::TimelyLink;
use super::watch::Watch;
use crate::host::{Absence, Cluster, Link, Loss, Member, lock};

/// Workers may have been started a moment ago. Where nothing listens, it is tried for so long.
const TIME_TO_START: Duration = Duration::from_millis(1200);

/// The pause between those tries, and the most that is added before another try at busy workers.
const PAUSE: Duration = Duration::from_millis(200);

pub struct Workers {
    /// Those that have not been lost.
    addresses: Mutex<Vec<String>>,
    key: Key,
    watch: Watch,
}

impl Workers {
    /// Makes sure that each is there, and has the same key and version. One that is named twice
    /// counts once.
    pub fn check(addresses: &[String], key: Key) -> Result<Self, ClusterFault> {
        let addresses = addresses.iter().map(String::as_str).collect_vec();
        let watch = Watch::start().map_err(ClusterFault::NoThread)?;
        let started = Instant::now();
        let may_pass = |why: &Breakdown| {
            let is_starting =
                matches!(why, Breakdown::Refused) && started.elapsed() < TIME_TO_START;
            is_starting || watch.has_just_woken()
        };

        let mut results = call_all(&addresses, key, Purpose::Check);
        while results.iter().any(|result| result.as_ref().is_err_and(may_pass)) {
            thread::sleep(PAUSE);
            results = call_all(&addresses, key, Purpose::Check);
        }

        let mut found = Vec::new();
        let mut failures = Vec::new();
        for (address, result) in addresses.into_iter().map(str::to_owned).zip(results) {
            match result {
                Ok((channel, identity)) => {
                    found.push((is_loopback(&channel), identity.number, address))
                }
                Err(why) => failures.push((address, why)),
            }
        }
        if !failures.is_empty() {
            return Err(ClusterFault::Unusable(failures));
        }

        // Each worker calls those before it, and no other machine could call one on this loopback.
        found.sort_by_key(|&(is_loopback, ..)| is_loopback);
        let distinct = found.into_iter().unique_by(|&(_, number, _)| number);
        let addresses = Mutex::new(distinct.map(|(.., address)| address).collect());
        Ok(Self { addresses, key, watch })
    }

    fn connect(&self, addresses: &[&str]) -> Result<TimelyLink, Absence> {
        let (workers, mut channels) = self.enlist(addresses).inspect_err(|absence| {
            // Two runs that each got some of the workers must not do so again and again.
            if let Absence::Busy { .. } = absence {
                thread::sleep(PAUSE / 256 * u32::from(greeting::random_number() as u8));
            }
        })?;
        introduce(&workers, &mut channels)?;

        let channels = channels.into_iter().map(Some).chain([None]).collect();
        TimelyLink::open(workers, channels, Arc::default(), Some(self.watch.clone()))
            .map_err(|error| lost(addresses[0], &error))
    }

    /// Has each worker set its time aside for a new question.
    fn enlist(&self, addresses: &[&str]) -> Result<(Vec<Member>, Vec<Channel>), Absence> {
        let join = Purpose::Join { question: greeting::random_number() };
        let mut workers = Vec::new();
        let mut channels = Vec::new();
        for (&address, result) in addresses.iter().zip(call_all(addresses, self.key, join)) {
            let (channel, identity) = result.map_err(|why| lost(address, &why))?;
            workers.push(Member { address: address.to_owned(), threads: identity.threads });
            channels.push(channel);
        }

        let deadline = Instant::now() + WAIT_FOR_TURN + PATIENCE;
        for (&address, channel) in addresses.iter().zip(&mut channels) {
            let is_free: bool = channel.receive(deadline).map_err(|why| lost(address, &why))?;
            if !is_free {
                return Err(Absence::Busy { address: address.to_owned() });
            }
        }
        Ok((workers, channels))
    }
}

impl Cluster for Workers {
    fn gather(&self) -> Result<Box<dyn Link>, Absence> {
        let addresses = lock(&self.addresses).clone();
        let addresses = addresses.iter().map(String::as_str).collect_vec();
        if addresses.is_empty() {
            return Err(Absence::NoneLeft);
        }

        match self.connect(&addresses) {
            Ok(link) => Ok(Box::new(link)),
            Err(Absence::Lost(_)) if self.watch.has_just_woken() => {
                thread::sleep(PAUSE);
                Err(Absence::JustWoken)
            }
            Err(absence) => Err(absence),
        }
    }

    fn dismiss(&self, address: &str) -> usize {
        let mut addresses = lock(&self.addresses);
        addresses.retain(|known| known != address);
        addresses.len()
    }
}

/// Has the workers call each other.
fn introduce(workers: &[Member], channels: &mut [Channel]) -> Result<(), Absence> {
    let address = |rank: usize| &workers[rank].address;
    for (rank, channel) in channels.iter_mut().enumerate() {
        let roster = Roster { workers: workers.to_vec(), rank };
        channel.send(&roster).map_err(|why| lost(address(rank), &why))?;
    }

    let deadline = Instant::now() + PATIENCE + Duration::from_secs(1);
    for (rank, channel) in channels.iter_mut().enumerate() {
        let reply: Option<Complaint> =
            channel.receive(deadline).map_err(|why| lost(address(rank), &why))?;
        if let Some((other, why)) = reply {
            let cause = format!("the worker {} cannot reach it, as {why}", address(rank));
            return Err(lost(address(other.min(rank)), &cause));
        }
    }
    Ok(())
}

fn is_loopback(channel: &Channel) -> bool {
    channel.socket.peer_addr().is_ok_and(|address| address.ip().is_loopback())
}

fn lost(address: &str, cause: &impl ToString) -> Absence {
    Absence::Lost(Loss::Worker { address: address.to_owned(), cause: cause.to_string() })
}
