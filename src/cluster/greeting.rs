//! What is said on a connection before the work begins.
//!
//! | The caller | The worker |
//! |---|---|
//! | Its version | Its own, which every release must send in the same way |
//! | | Its [`Identity`] |
//! | A [`Purpose`] | To a call to join: whether it is free |
//! | Home's [`Roster`] | Any worker that it could not call, with the reason |

use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::channel::Channel;
use super::faults::{Breakdown, VERSION};
use super::key::Key;
use crate::host::Member;

/// The time for a connection and its greeting.
pub const PATIENCE: Duration = Duration::from_secs(3);

/// A worker that has another question waits this long for that to end, before it says so.
pub const WAIT_FOR_TURN: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Identity {
    /// Tells it from other workers, whatever names it goes by.
    pub number: u64,
    pub threads: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Purpose {
    /// Home only makes sure that the worker is there.
    Check,
    /// Home wants it for a question, which has this number.
    Join { question: u64 },
    /// Another worker on that question.
    Peer { question: u64, rank: usize },
}

/// Each worker calls those before it.
#[derive(Serialize, Deserialize)]
pub struct Roster {
    pub workers: Vec<Member>,
    pub rank: usize,
}

/// The rank of a worker that another could not call, and why.
pub type Complaint = (usize, String);

pub fn random_number() -> u64 {
    RandomState::new().hash_one(())
}

/// Calls all these workers at once. Within the [`PATIENCE`] it gives a result for each.
pub fn call_all(
    addresses: &[&str],
    key: Key,
    purpose: Purpose,
) -> Vec<Result<(Channel, Identity), Breakdown>> {
    let deadline = Instant::now() + PATIENCE;
    // Looking a name up has no time limit, so a call that hangs is left behind.
    let start = |address: &&str| {
        let (sender, result) = mpsc::channel();
        let address = (*address).to_owned();
        let work = move || sender.send(call(&address, key, purpose, deadline));
        thread::Builder::new().spawn(work).map(|_| result)
    };

    let calls: Vec<_> = addresses.iter().map(start).collect();
    let await_result = |call: io::Result<mpsc::Receiver<_>>| {
        let left = deadline.saturating_duration_since(Instant::now());
        call?.recv_timeout(left).unwrap_or(Err(Breakdown::Silent))
    };
    calls.into_iter().map(await_result).collect()
}

/// The worker's side.
pub fn answer(socket: TcpStream, key: Key, own: Identity) -> Result<(Channel, Purpose), Breakdown> {
    let deadline = Instant::now() + PATIENCE;
    let mut channel = Channel::respond(socket, key, deadline)?;
    let version = channel.receive(deadline)?;
    channel.send(&VERSION)?;
    check_version(version)?;

    channel.send(&own)?;
    let purpose = channel.receive(deadline)?;
    Ok((channel, purpose))
}

fn call(
    address: &str,
    key: Key,
    purpose: Purpose,
    deadline: Instant,
) -> Result<(Channel, Identity), Breakdown> {
    let mut channel = Channel::initiate(connect(address, deadline)?, key, deadline)?;
    channel.send(&VERSION)?;
    check_version(channel.receive(deadline)?)?;

    let identity = channel.receive(deadline)?;
    channel.send(&purpose)?;
    Ok((channel, identity))
}

/// A name may stand for several addresses, which share the time.
fn connect(address: &str, deadline: Instant) -> io::Result<TcpStream> {
    let candidates: Vec<_> = address.to_socket_addrs()?.collect();
    let mut result = Err(ErrorKind::AddrNotAvailable.into());
    for (index, candidate) in candidates.iter().enumerate() {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
        result = TcpStream::connect_timeout(candidate, left / (candidates.len() - index) as u32);
        if result.is_ok() {
            break;
        }
    }
    result
}

fn check_version(theirs: String) -> Result<(), Breakdown> {
    if theirs == VERSION { Ok(()) } else { Err(Breakdown::OtherVersion(theirs)) }
}
