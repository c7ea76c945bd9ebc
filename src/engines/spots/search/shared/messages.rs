//! What home and the workers say to each other.

use serde::{Deserialize, Serialize};

use super::news::News;
use crate::budget::Stop;
use crate::engines::shards::{Letter, Nonsense, decode, encode};
use crate::engines::spots::nimber::Heap;
use crate::engines::spots::search::node::Key;
use crate::engines::spots::search::numbers::ProofNumbers;

/// A thread of a worker. They are numbered through all workers.
pub type Seat = usize;

#[derive(Serialize, Deserialize)]
pub enum Message {
    /// From anyone to all others.
    News(News),
    Job(Job),
    /// The expansions of each task that was done. The news of the job comes first.
    Done {
        seat: Seat,
        work: Vec<u32>,
    },
    /// The root is settled. A worker says it back after its last report.
    Finish,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub seat: Seat,
    pub tasks: Vec<Task>,
    /// For all of them together.
    pub most_expansions: u32,
}

/// A couple, which is to be searched until it is settled or reaches its thresholds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Task {
    pub key: Key,
    pub heap: Heap,
    pub thresholds: ProofNumbers,
    /// The thresholds count only after so many.
    pub least_expansions: u32,
}

impl Message {
    pub fn letter(&self) -> Letter {
        Letter::Data(encode(self))
    }

    pub fn of(letter: &Letter) -> Result<Self, Stop> {
        let Letter::Data(bytes) = letter else { return Err(Stop::io(Nonsense)) };
        decode(bytes)
    }
}
