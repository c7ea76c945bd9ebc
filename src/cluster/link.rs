//! The engines' link to the other processes.
//!
//! Timely runs on a thread of its own, the *pump*. So a process keeps sending heartbeats, and
//! notices a loss, however long its engine computes.

use std::io;
use std::net::{Shutdown, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::channel::Channel;
use super::dataflow::{Arrival, Dataflow};
use super::faults::Breakdown;
use super::greeting::Complaint;
use super::stream::GuardedStream;
use super::watch::Watch;
use crate::host::{Link, Loss, Member, Parcel, lock};

const HEARTBEAT: Duration = Duration::from_millis(500);

pub struct TimelyLink {
    workers: Vec<Member>,
    rank: usize,
    orders: Sender<Order>,
    mail: Mutex<Receiver<Parcel>>,
    rounds: Mutex<Receiver<Vec<Parcel>>>,
    /// The first process that was lost. It is set before the two above are disconnected.
    lost: Arc<OnceLock<Complaint>>,
    pump_thread: thread::Thread,
    pump: Mutex<Option<JoinHandle<()>>>,
}

enum Order {
    Send(Parcel),
    SendRound(Vec<Parcel>),
    Lose(Complaint),
    Close,
}

struct Pump {
    rank: usize,
    home: usize,
    orders: Receiver<Order>,
    /// `None` after a loss.
    to_engine: Option<(Sender<Parcel>, Sender<Vec<Parcel>>)>,
    lost: Arc<OnceLock<Complaint>>,
    interrupt: Arc<AtomicBool>,
    watch: Option<Watch>,
}

impl TimelyLink {
    /// There is a channel to each worker and last to home, except to this process itself. A loss
    /// sets the `interrupt`. Only home has a `watch`.
    pub fn open(
        workers: Vec<Member>,
        channels: Vec<Option<Channel>>,
        interrupt: Arc<AtomicBool>,
        watch: Option<Watch>,
    ) -> io::Result<Self> {
        let rank = channels.iter().position(Option::is_none).expect("one place is this process's");
        let (orders, own_orders) = mpsc::channel();
        let (to_mail, mail) = mpsc::channel();
        let (to_rounds, rounds) = mpsc::channel();
        let lost = Arc::new(OnceLock::new());
        let pump = Pump {
            rank,
            home: workers.len(),
            orders: own_orders,
            to_engine: Some((to_mail, to_rounds)),
            lost: lost.clone(),
            interrupt,
            watch,
        };

        let alarms = orders.clone();
        let pump = thread::Builder::new().spawn(move || pump.run(channels, &alarms))?;
        Ok(Self {
            workers,
            rank,
            orders,
            mail: mail.into(),
            rounds: rounds.into(),
            lost,
            pump_thread: pump.thread().clone(),
            pump: Some(pump).into(),
        })
    }

    /// A worker stays until home has gone, or the others would take it for lost.
    pub fn wait_until_closed(&self) {
        if let Some(pump) = lock(&self.pump).take() {
            pump.join().ok();
        }
    }

    /// The pump may have ended, and then the next wait tells of the loss.
    fn order(&self, order: Order) {
        self.orders.send(order).ok();
        self.pump_thread.unpark();
    }

    fn loss(&self) -> Loss {
        let (peer, cause) = self.lost.wait();
        let lost = |worker: &Member| Loss::Worker {
            address: worker.address.clone(),
            cause: cause.clone(),
        };
        self.workers.get(*peer).map_or(Loss::Home, lost)
    }
}

impl Drop for TimelyLink {
    fn drop(&mut self) {
        self.order(Order::Close);
        self.wait_until_closed();
    }
}

impl Link for TimelyLink {
    fn workers(&self) -> &[Member] {
        &self.workers
    }

    fn rank(&self) -> usize {
        self.rank
    }

    fn send(&self, to: usize, bytes: Vec<u8>) {
        self.order(Order::Send(Parcel { peer: to, label: 0, bytes }));
    }

    fn receive(&self, patience: Duration) -> Result<Option<Parcel>, Loss> {
        match lock(&self.mail).recv_timeout(patience) {
            Ok(parcel) => Ok(Some(parcel)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(self.loss()),
        }
    }

    fn exchange(&self, parcels: Vec<Parcel>) -> Result<Vec<Parcel>, Loss> {
        let (own, others) = parcels.into_iter().partition(|parcel| parcel.peer == self.rank);
        self.order(Order::SendRound(others));

        let mut received = lock(&self.rounds).recv().map_err(|_| self.loss())?;
        received.extend::<Vec<Parcel>>(own);
        received.sort_by_key(|parcel| parcel.peer);
        Ok(received)
    }
}

impl Pump {
    fn run(mut self, channels: Vec<Option<Channel>>, alarms: &Sender<Order>) {
        let mut sockets = Vec::new();
        let started = self.start(channels, alarms, &mut sockets);

        // Timely panics at a message that it cannot decode, and does not say whose that was.
        let (dataflow, cause) = match started {
            Ok(mut dataflow) => {
                let ended = catch_unwind(AssertUnwindSafe(|| self.pump(&mut dataflow)));
                (Some(dataflow), ended.map_or(Breakdown::Garbled, |()| Breakdown::Closed))
            }
            Err(error) => (None, error.into()),
        };
        self.stop_engine((0, cause.to_string()));

        for socket in sockets {
            socket.shutdown(Shutdown::Both).ok();
        }
        drop(dataflow);
    }

    fn start(
        &self,
        channels: Vec<Option<Channel>>,
        alarms: &Sender<Order>,
        sockets: &mut Vec<Arc<TcpStream>>,
    ) -> io::Result<Dataflow> {
        let mut streams = Vec::new();
        for (peer, channel) in channels.into_iter().enumerate() {
            let (alarms, pump) = (alarms.clone(), thread::current());
            let alarm = Arc::new(move |why: Breakdown| {
                alarms.send(Order::Lose((peer, why.to_string()))).ok();
                pump.unpark();
            });
            let stream = channel.map(|channel| GuardedStream::new(channel, self.rank, alarm));
            let stream = stream.transpose()?;
            sockets.extend(stream.as_ref().map(GuardedStream::socket));
            streams.push(stream);
        }
        Dataflow::start(streams, self.rank)
    }

    /// Until the link is closed, or home is lost.
    fn pump(&mut self, dataflow: &mut Dataflow) {
        let mut next_beat = Instant::now();
        loop {
            while let Ok(order) = self.orders.try_recv() {
                match order {
                    Order::Send(parcel) => dataflow.send(parcel),
                    Order::SendRound(parcels) => dataflow.send_round(parcels),
                    Order::Lose((peer, _)) if peer == self.home => return,
                    Order::Lose(complaint) => self.lose(complaint, dataflow),
                    Order::Close => return,
                }
            }
            if Instant::now() >= next_beat {
                dataflow.beat();
                next_beat = Instant::now() + HEARTBEAT;
            }

            dataflow.step(next_beat.saturating_duration_since(Instant::now()));
            self.deliver(dataflow);
        }
    }

    /// The engine may have stopped listening.
    fn deliver(&mut self, dataflow: &mut Dataflow) {
        while let Some(arrival) = dataflow.receive() {
            match (arrival, &self.to_engine) {
                (Arrival::Parcel(parcel), Some((mail, _))) => drop(mail.send(parcel)),
                (Arrival::Parcel(_), None) => {}
                (Arrival::Complaint(complaint), _) => self.stop_engine(complaint),
            }
        }
        if let (Some(parcels), Some((_, rounds))) = (dataflow.receive_round(), &self.to_engine) {
            rounds.send(parcels).ok();
        }
    }

    /// Home may still hear from a worker that another cannot reach, so it is told.
    fn lose(&mut self, complaint: Complaint, dataflow: &mut Dataflow) {
        if self.rank != self.home && self.to_engine.is_some() {
            dataflow.complain(self.home, complaint.clone());
        }
        self.stop_engine(complaint);
    }

    fn stop_engine(&mut self, (peer, cause): Complaint) {
        // If home has been suspended, the workers have left by no fault of theirs.
        let has_home_stood_still = self.watch.as_ref().is_some_and(Watch::has_just_woken);
        let culprit = if has_home_stood_still { self.home } else { peer };
        self.lost.get_or_init(|| (culprit, cause));
        self.interrupt.store(true, Relaxed);
        self.to_engine = None;
    }
}
