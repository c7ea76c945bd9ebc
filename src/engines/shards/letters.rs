//! What home and a worker say to each other. The bytes inside are an engine's business.

use serde::{Deserialize, Serialize};

use crate::budget::Stop;

#[derive(Serialize, Deserialize)]
pub enum Letter {
    /// Home's first letter to each worker.
    Assignment(Assignment),
    /// A worker's nodes so far, and the share of the work that it takes to be done.
    Report {
        nodes: u64,
        fraction: Option<f64>,
    },
    Warning(String),
    /// A worker needs the store. Home answers with `Data`.
    Errand(Errand),
    Data(#[serde(with = "serde_bytes")] Vec<u8>),
    /// A worker's last letter is one of these two.
    Answer(Vec<u8>),
    Failure {
        kind: FailureKind,
        reason: String,
    },
}

/// An engine may go on in another way after a limit, so home must tell these apart.
#[derive(Serialize, Deserialize)]
pub enum FailureKind {
    Memory,
    Limit,
    Other,
}

#[derive(Serialize, Deserialize)]
pub struct Assignment {
    /// The name of the [`Service`](super::Service).
    pub kind: String,
    #[serde(with = "serde_bytes")]
    pub question: Vec<u8>,
    /// Whether home has a store.
    pub keeps_checkpoints: bool,
    pub last_checkpoint: Option<Checkpoint>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Checkpoint {
    pub head: Vec<u8>,
    pub pieces: usize,
}

/// A call of the [`Shelf`](crate::host::Shelf) method of the same name.
#[derive(Serialize, Deserialize)]
pub enum Errand {
    Piece(usize),
    Begin,
    Add(#[serde(with = "serde_bytes")] Vec<u8>),
    Commit(Vec<u8>),
    Amend(Vec<u8>),
}

#[derive(Debug, thiserror::Error)]
#[error("a message or a checkpoint makes no sense")]
pub struct Nonsense;

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data can be encoded")
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Stop> {
    postcard::from_bytes(bytes).map_err(|_| Stop::io(Nonsense))
}
