//! A worker: it listens, and takes part in one question at a time.

use std::io;
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::channel::Channel;
use super::faults::{Breakdown, ClusterFault};
use super::greeting::{self, Complaint, Identity, PATIENCE, Purpose, Roster, WAIT_FOR_TURN};
use super::key::Key;
use super::link::TimelyLink;
use crate::host::{Host, Link, SystemHost, Tracer, lock};
use crate::session::{Settings, cluster};

/// The engines expect the stack of a main thread.
const STACK_BYTES: usize = 8 << 20;

/// When no connection can be accepted, some that are open will soon have timed out.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);

pub struct Worker {
    listener: TcpListener,
    address: SocketAddr,
    key: Key,
    settings: Settings,
    tracer: Option<Arc<dyn Tracer>>,
    identity: Identity,
    /// The question that it has set its time aside for.
    engagement: Mutex<Option<Engagement>>,
    released: Condvar,
}

struct Engagement {
    question: u64,
    /// Takes the calls of the later workers, with their ranks.
    peers: Sender<(usize, Channel)>,
}

/// Ends the engagement when it is dropped, even by a panic.
struct Engaged<'a> {
    worker: &'a Worker,
    question: u64,
    peers: Receiver<(usize, Channel)>,
}

impl Worker {
    /// It obeys the threads and the memory of the settings.
    pub fn bind(
        address: &str,
        key: Key,
        settings: Settings,
        tracer: Option<Arc<dyn Tracer>>,
    ) -> Result<Self, ClusterFault> {
        let cannot = |error| ClusterFault::CannotListen { address: address.to_owned(), error };
        let candidates = address.to_socket_addrs().map_err(cannot)?.collect_vec();
        if !key.is_set() && candidates.iter().any(|candidate| !candidate.ip().is_loopback()) {
            return Err(ClusterFault::OpenWithoutKey { address: address.to_owned() });
        }

        let listener = TcpListener::bind(&candidates[..]).map_err(cannot)?;
        let threads = cluster::threads(Arc::new(SystemHost::default()), &settings);
        Ok(Self {
            address: listener.local_addr().map_err(cannot)?,
            listener,
            key,
            settings,
            tracer,
            identity: Identity { number: greeting::random_number(), threads },
            engagement: Mutex::default(),
            released: Condvar::new(),
        })
    }

    /// The one line that it prints. The address is last, with the port that it really has.
    pub fn ready_line(&self) -> String {
        format!("puz worker ready on {}", self.address)
    }

    /// Each caller gets a thread, so that none can hold up another. `warn` hears of those that are
    /// turned away.
    pub fn serve(&self, warn: &(dyn Fn(String) + Sync)) -> ! {
        thread::scope(|scope| {
            loop {
                let started = self.listener.accept().and_then(|(socket, caller)| {
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                        if let Err(why) = self.answer(socket) {
                            warn(format!("hung up on {caller}: {why}"));
                        }
                    })
                });
                if started.is_err() {
                    thread::sleep(PAUSE_AFTER_ERROR);
                }
            }
        })
    }

    fn answer(&self, socket: TcpStream) -> Result<(), Breakdown> {
        let (mut channel, purpose) = greeting::answer(socket, self.key, self.identity)?;
        match purpose {
            Purpose::Check => {}
            Purpose::Peer { question, rank } => {
                let engagement = lock(&self.engagement);
                if let Some(own) = engagement.as_ref().filter(|own| own.question == question) {
                    own.peers.send((rank, channel)).ok();
                }
            }
            Purpose::Join { question } => {
                let engaged = self.engage(question);
                channel.send(&engaged.is_some())?;
                match engaged.map(|engaged| engaged.take_part(channel)) {
                    // Home could not get all the others, and will call again.
                    None | Some(Err(Breakdown::Closed)) => {}
                    Some(result) => result?,
                }
            }
        }
        Ok(())
    }

    /// `None` if another question does not end soon.
    fn engage(&self, question: u64) -> Option<Engaged<'_>> {
        let (mut engagement, _) = self
            .released
            .wait_timeout_while(lock(&self.engagement), WAIT_FOR_TURN, |other| other.is_some())
            .unwrap_or_else(PoisonError::into_inner);
        if engagement.is_some() {
            return None;
        }

        let (sender, peers) = mpsc::channel();
        *engagement = Some(Engagement { question, peers: sender });
        Some(Engaged { worker: self, question, peers })
    }
}

impl Engaged<'_> {
    fn take_part(self, mut home: Channel) -> Result<(), Breakdown> {
        let roster: Roster = home.receive(Instant::now() + 2 * PATIENCE + WAIT_FOR_TURN)?;
        let called = self.call_earlier(&roster);
        home.send(&called.as_ref().err())?;
        let Ok(mut channels) = called else { return Ok(()) };

        channels.resize_with(roster.workers.len(), || None);
        self.await_later(&mut channels, roster.rank)?;
        channels.push(Some(home));

        let interrupt = Arc::new(AtomicBool::new(false));
        let host = Arc::new(SystemHost::with_interrupt(interrupt.clone()));
        let link = Arc::new(TimelyLink::open(roster.workers, channels, interrupt, None)?);
        let Worker { settings, tracer, .. } = self.worker;
        cluster::serve(&(link.clone() as Arc<dyn Link>), host.clone(), settings, tracer.clone());

        link.wait_until_closed();
        drop(link);
        host.release_memory();
        Ok(())
    }

    fn call_earlier(
        &self,
        Roster { workers, rank }: &Roster,
    ) -> Result<Vec<Option<Channel>>, Complaint> {
        let earlier = workers.iter().take(*rank).map(|worker| &*worker.address).collect_vec();
        let purpose = Purpose::Peer { question: self.question, rank: *rank };
        let calls = greeting::call_all(&earlier, self.worker.key, purpose).into_iter().enumerate();
        calls
            .map(|(peer, call)| {
                call.map(|(channel, _)| Some(channel)).map_err(|why| (peer, why.to_string()))
            })
            .collect()
    }

    fn await_later(&self, channels: &mut [Option<Channel>], rank: usize) -> io::Result<()> {
        let deadline = Instant::now() + PATIENCE;
        let later = channels.get_mut(rank.saturating_add(1)..).ok_or(io::ErrorKind::InvalidData)?;
        while later.iter().any(Option::is_none) {
            let left = deadline.saturating_duration_since(Instant::now());
            let (peer, channel) =
                self.peers.recv_timeout(left).map_err(|_| io::ErrorKind::TimedOut)?;
            let place = peer.checked_sub(rank + 1).and_then(|index| later.get_mut(index));
            *place.ok_or(io::ErrorKind::InvalidData)? = Some(channel);
        }
        Ok(())
    }
}

impl Drop for Engaged<'_> {
    fn drop(&mut self) {
        *lock(&self.worker.engagement) = None;
        self.worker.released.notify_one();
    }
}
