//! What a front end can choose.

use std::path::PathBuf;

use crate::picture::Medium;

/// How a [`Session`](crate::Session) runs. Start from the default, and change some fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The seconds that each piece of code, and each step of a play, may take.
    pub timeout: Option<f64>,
    /// The most bytes to use, in place of the host's limit.
    pub memory: Option<u64>,
    /// The threads for the solvers, in place of the host's cores.
    pub threads: Option<usize>,
    /// The seed of the random numbers.
    pub seed: u64,
    /// Further folders below which script files may read and write.
    pub allowed: Vec<PathBuf>,
    /// What `args()` gives.
    pub arguments: Vec<String>,
    /// What pictures are made for.
    pub medium: Medium,
    /// Whether the puzzles that pictures show are kept, so that they can be played.
    pub keeps_puzzles: bool,
}
