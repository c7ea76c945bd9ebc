//! Why a computation ended without an answer.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

/// None of these means "no solution".
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Stop {
    #[error("interrupted")]
    Interrupted,
    /// The time for the whole run is over.
    #[error("the run took longer than its limit of {0} s")]
    Deadline(f64),
    /// The time for one solver call is over.
    #[error("no answer within the timeout of {0} s")]
    Timeout(f64),
    #[error("{0}")]
    Memory(Box<Shortage>),
    /// The problem is past a documented size limit.
    #[error("{0}")]
    Limit(Why),
    /// A heuristic is stuck.
    #[error("{0}")]
    GaveUp(Why),
    /// A file of the engine's own cannot be used.
    #[error("{0}")]
    Io(Why),
}

/// How the memory ran out. Each `limit` is in bytes.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Shortage {
    #[error("out of memory: the limit is {}", format_bytes(*limit as f64))]
    Exceeded { limit: u64 },
    /// An allocation was refused before it was made.
    #[error(
        "{what} needs {} more, and the memory limit is {}",
        format_bytes(*bytes),
        format_bytes(*limit as f64)
    )]
    Refused { what: String, bytes: f64, limit: u64 },
    #[error("{what} do not fit into the memory limit of {}", format_bytes(*limit as f64))]
    Outgrown { what: &'static str, limit: u64 },
    /// As the other workers hear of one that is short.
    #[error("another worker is out of memory")]
    Elsewhere,
    /// As home does.
    #[error("on the worker {address}: {reason}")]
    OfWorker { address: String, reason: String },
}

/// A variant of an engine's own error type, which words it. It equals only its own clones.
#[derive(Clone, Debug)]
pub struct Why(Arc<dyn Error + Send + Sync>);

impl Stop {
    #[cold]
    pub fn limit(why: impl Error + Send + Sync + 'static) -> Self {
        Self::Limit(Why(Arc::new(why)))
    }

    #[cold]
    pub fn gave_up(why: impl Error + Send + Sync + 'static) -> Self {
        Self::GaveUp(Why(Arc::new(why)))
    }

    #[cold]
    pub fn io(why: impl Error + Send + Sync + 'static) -> Self {
        Self::Io(Why(Arc::new(why)))
    }
}

impl PartialEq for Why {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Display for Why {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

pub fn format_bytes(bytes: f64) -> String {
    let mut amount = bytes;
    for unit in ["bytes", "kB", "MB", "GB", "TB", "PB"] {
        if amount < 1024.0 {
            let digits = usize::from(amount < 10.0 && amount.fract() != 0.0);
            return format!("{amount:.digits$} {unit}");
        }
        amount /= 1024.0;
    }
    if bytes.is_finite() { format!("{bytes:.1e} bytes") } else { "over 1e308 bytes".into() }
}
