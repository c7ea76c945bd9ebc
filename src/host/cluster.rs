//! Other machines, as far as the engines know them: numbered processes that pass bytes.
//!
//! The process that runs the script is *home*. For each large question it gathers its *workers*,
//! which are numbered from 0. Home's own number comes after theirs.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The workers of a run.
pub trait Cluster: Send + Sync {
    /// Links home and all workers that are left, until the link is dropped.
    fn gather(&self) -> Result<Box<dyn Link>, Absence>;

    /// Does without a worker for the rest of the run. Gives how many are left.
    fn dismiss(&self, address: &str) -> usize;
}

/// Why the workers were not gathered.
pub enum Absence {
    NoneLeft,
    /// This one is at work for another run.
    Busy {
        address: String,
    },
    /// Home has just been suspended. The call may have failed for that, and is worth another try.
    JustWoken,
    Lost(Loss),
}

/// A process that has gone, or fallen silent. A link that has lost one is of no further use.
#[derive(Clone, Debug)]
pub enum Loss {
    /// The cause is in words.
    Worker {
        address: String,
        cause: String,
    },
    Home,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    pub address: String,
    pub threads: usize,
}

/// Bytes on their way between two processes.
pub struct Parcel {
    /// To the sender this is the receiver's number, and to the receiver it is the sender's.
    pub peer: usize,
    /// What the bytes are about. The link only passes it on.
    pub label: u32,
    pub bytes: Vec<u8>,
}

/// One process's connection to all others. What one sends to another arrives in order.
pub trait Link: Send + Sync {
    fn workers(&self) -> &[Member];

    /// The number of this process.
    fn rank(&self) -> usize;

    /// Does not wait.
    fn send(&self, to: usize, bytes: Vec<u8>);

    /// The next thing that was sent to this process, if it comes within the `patience`.
    fn receive(&self, patience: Duration) -> Result<Option<Parcel>, Loss>;

    /// One round among the workers, each of which must call this. It waits until all have, and
    /// gives what they had for this one, in the order of their numbers.
    fn exchange(&self, parcels: Vec<Parcel>) -> Result<Vec<Parcel>, Loss>;

    fn home(&self) -> usize {
        self.workers().len()
    }
}

/// Records where the time of shared work goes.
pub trait Tracer: Send + Sync {
    /// The calling thread has come to this point.
    fn mark(&self, mark: Mark);
}

#[derive(Clone, Copy)]
pub enum Mark {
    /// The workers have been gathered, and have ended their work.
    Begin,
    End,
    /// Some jobs start, a thread turns to them, one ends, and all have ended.
    Fork {
        threads: usize,
    },
    Wake,
    Job,
    Join,
    /// A round starts, in which this worker sends so much to the others.
    Exchange {
        bytes: usize,
    },
    /// The way of a Sprouts job, from home to the thread in a seat and back.
    Handed {
        seat: usize,
    },
    Taken {
        seat: usize,
    },
    Done {
        seat: usize,
    },
    Returned {
        seat: usize,
    },
    /// A worker has sent so much by mail.
    Told {
        bytes: usize,
    },
}
