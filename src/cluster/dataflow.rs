//! One process's timely worker, with a dataflow for the rounds and a plain channel for the mail.
//!
//! A round's number is its timestamp. So timely's progress tracking tells when every worker has
//! sent all its parcels, and all have arrived. Parcels travel in *pieces* of a bounded size, since
//! timely keeps buffers for the largest message that it has seen.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::{
    CommsGuard, initialize_networking_from_sockets,
};
use timely::communication::{Allocator, Hooks, Pull, Push};
use timely::container::CapacityContainerBuilder;
use timely::dataflow::InputHandle;
use timely::dataflow::channels::Message;
use timely::dataflow::channels::pact::DistributorPact;
use timely::dataflow::channels::pushers::exchange::Distributor;
use timely::dataflow::operators::Operator;
use timely::progress::Stamp;
use timely::worker::Worker;
use timely::{Bincode, WorkerConfig};

use super::greeting::Complaint;
use super::stream::GuardedStream;
use crate::host::Parcel;

const PIECE_BYTES: usize = 1 << 18;

/// What a piece takes beyond its bytes, at most.
const PIECE_OVERHEAD: usize = 64;

type Round = u64;

pub struct Dataflow {
    /// `None` at home, which takes no part in rounds.
    input: Option<InputHandle<Round, CapacityContainerBuilder<Vec<Piece>>>>,
    rounds: Rc<RefCell<Rounds>>,
    to_peers: Vec<Box<dyn Push<Bincode<Mail>>>>,
    from_peers: Box<dyn Pull<Bincode<Mail>>>,
    letters: Joiner,
    worker: Worker,
    /// It waits for timely's threads, which end only once all the above are gone.
    _threads: CommsGuard,
}

/// What comes by mail.
pub enum Arrival {
    Parcel(Parcel),
    Complaint(Complaint),
}

#[derive(Serialize, Deserialize)]
enum Mail {
    Piece(Piece),
    Complaint(Complaint),
    /// It only breaks the silence.
    Heartbeat,
}

#[derive(Clone, Serialize, Deserialize)]
struct Piece {
    from: usize,
    to: usize,
    label: u32,
    is_last: bool,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

/// For each sender, the pieces so far of its next parcel.
#[derive(Default)]
struct Joiner(BTreeMap<usize, Vec<u8>>);

#[derive(Default)]
struct Rounds {
    joiner: Joiner,
    arrived: BTreeMap<Round, Vec<Parcel>>,
    /// So many are complete, and so many have been taken.
    complete: Round,
    taken: Round,
}

/// Sends each batch of pieces as it is. They all have one receiver.
struct ByReceiver;

impl Dataflow {
    /// There is a stream to each other process. Home's is the last place.
    pub fn start(streams: Vec<Option<GuardedStream>>, rank: usize) -> io::Result<Self> {
        let is_home = rank + 1 == streams.len();
        let mut hooks = Hooks::default();
        hooks.refill.limit = Some(1);
        let own = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
        let (mut builders, threads) =
            initialize_networking_from_sockets(own, streams, rank, 1, hooks)?;

        // Spinning would take a core from the engines.
        let config = WorkerConfig::default().idle_spin(Duration::ZERO);
        let allocator = Allocator::Tcp(builders.remove(0).build());
        let mut worker = Worker::new(config, allocator, Some(Instant::now()));

        let mut input = InputHandle::new();
        let rounds = Rc::new(RefCell::new(Rounds::default()));
        let filled = rounds.clone();
        worker.dataflow(|scope| {
            let pact = DistributorPact(|_| ByReceiver);
            input.to_stream(scope).sink(pact, "rounds", move |(pieces, frontier)| {
                let rounds = &mut *filled.borrow_mut();
                pieces.for_each(|time, batch: &mut Vec<Piece>| {
                    let parcels = batch.drain(..).filter_map(|piece| rounds.joiner.add(piece));
                    rounds
                        .arrived
                        .entry(*time.stamp().expect_singleton())
                        .or_default()
                        .extend(parcels);
                });
                rounds.complete = frontier.frontier().first().copied().unwrap_or(rounds.complete);
            });
        });

        // Mail wakes the worker for an address that no dataflow has.
        let address = Rc::from([worker.next_dataflow_index()]);
        let (to_peers, from_peers) = worker.allocate(worker.new_identifier(), address);
        let input = (!is_home).then_some(input);
        let letters = Joiner::default();
        Ok(Self { input, rounds, to_peers, from_peers, letters, worker, _threads: threads })
    }

    /// Does what there is to do, or else sleeps until there is more, or the thread is unparked.
    pub fn step(&mut self, longest_sleep: Duration) {
        self.worker.step_or_park(Some(longest_sleep));
    }

    pub fn send(&mut self, parcel: Parcel) {
        for piece in pieces(parcel, self.worker.index()) {
            self.to_peers[piece.to].send(Mail::Piece(piece).into());
        }
    }

    pub fn complain(&mut self, to: usize, complaint: Complaint) {
        self.to_peers[to].send(Mail::Complaint(complaint).into());
    }

    pub fn beat(&mut self) {
        for peer in &mut self.to_peers {
            peer.send(Mail::Heartbeat.into());
        }
    }

    pub fn receive(&mut self) -> Option<Arrival> {
        loop {
            match self.from_peers.recv()?.payload {
                Mail::Piece(piece) => {
                    if let Some(parcel) = self.letters.add(piece) {
                        return Some(Arrival::Parcel(parcel));
                    }
                }
                Mail::Complaint(complaint) => return Some(Arrival::Complaint(complaint)),
                Mail::Heartbeat => {}
            }
        }
    }

    /// Sends all that this worker has for the next round.
    pub fn send_round(&mut self, mut parcels: Vec<Parcel>) {
        let input = self.input.as_mut().expect("only workers have rounds");
        parcels.sort_by_key(|parcel| parcel.peer);

        let mut batch: Vec<Piece> = Vec::new();
        let mut bytes = 0;
        for piece in parcels.into_iter().flat_map(|parcel| pieces(parcel, self.worker.index())) {
            if bytes >= PIECE_BYTES || batch.last().is_some_and(|last| last.to != piece.to) {
                input.send_batch(&mut std::mem::take(&mut batch));
                bytes = 0;
            }
            bytes += PIECE_OVERHEAD + piece.bytes.len();
            batch.push(piece);
        }
        input.send_batch(&mut batch);
        input.advance_to(input.time() + 1);
    }

    /// What has come in the next round, once that is complete.
    pub fn receive_round(&mut self) -> Option<Vec<Parcel>> {
        let rounds = &mut *self.rounds.borrow_mut();
        if self.input.is_none() || rounds.taken >= rounds.complete {
            return None;
        }
        rounds.taken += 1;
        Some(rounds.arrived.remove(&(rounds.taken - 1)).unwrap_or_default())
    }
}

/// In order. Even an empty parcel has one.
fn pieces(Parcel { peer: to, label, bytes }: Parcel, from: usize) -> impl Iterator<Item = Piece> {
    let count = bytes.len().div_ceil(PIECE_BYTES).max(1);
    let mut whole = bytes;
    (0..count).map(move |index| {
        let rest = &whole[index * PIECE_BYTES..];
        let bytes = match count {
            1 => std::mem::take(&mut whole),
            _ => rest[..rest.len().min(PIECE_BYTES)].to_vec(),
        };
        Piece { from, to, label, is_last: index + 1 == count, bytes }
    })
}

impl Joiner {
    /// The parcel, if this piece completes it.
    fn add(&mut self, Piece { from, label, is_last, mut bytes, .. }: Piece) -> Option<Parcel> {
        if let Some(mut earlier) = self.0.remove(&from) {
            earlier.append(&mut bytes);
            bytes = earlier;
        }
        if is_last {
            return Some(Parcel { peer: from, label, bytes });
        }
        self.0.insert(from, bytes);
        None
    }
}

impl Distributor<Vec<Piece>> for ByReceiver {
    fn partition<T: Clone, P: Push<Message<T, Vec<Piece>>>>(
        &mut self,
        batch: &mut Vec<Piece>,
        stamp: &Stamp<T>,
        pushers: &mut [P],
    ) {
        let receiver = batch[0].to;
        Message::push_at(batch, stamp.clone(), &mut pushers[receiver]);
    }

    fn flush<T: Clone, P: Push<Message<T, Vec<Piece>>>>(&mut self, _: &Stamp<T>, _: &mut [P]) {}
}
