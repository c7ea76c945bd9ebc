//! What the search needs to know of a game.

use serde::{Deserialize, Serialize};

use super::node::Key;
use crate::budget::{Budget, Stop};
use crate::engines::spots::forecast::graph::Graph;
use crate::engines::spots::forecast::network::WeightFile;
use crate::engines::spots::land::Lands;
use crate::engines::spots::nimber::Heap;
use crate::engines::spots::records::{Batch, Note};

/// An impartial game without cycles, whose positions are sums of independent parts. A part is a
/// byte string, its key. The search calls the parts lands, as they are under normal play.
pub trait Rules: Sync {
    /// One thread's buffers.
    type Scratch;

    /// Names the game to a worker.
    const KIND: &'static str;

    /// Of the network that makes its forecasts.
    const WEIGHTS: &'static WeightFile;

    /// Whether the search mostly keeps to the proof that it ends with.
    const HAS_SURE_FORECASTS: bool;

    fn scratch(&self, budget: &Budget) -> Self::Scratch;

    /// Shows `visit` the parts of each option, until it gives an error. Options may repeat.
    fn for_each_option<E: From<Stop>>(
        &self,
        scratch: &mut Self::Scratch,
        key: &[u8],
        visit: impl FnMut(&Lands) -> Result<(), E>,
    ) -> Result<(), E>;

    /// A bound on the moves that a part lasts, which is a rough measure of how hard it is.
    fn size(key: &[u8]) -> u32;

    /// Puts a part into an empty graph, for the network to read.
    fn describe(&self, scratch: &mut Self::Scratch, key: &[u8], graph: &mut Graph);

    /// Adds a solved part to what will be saved.
    fn record_nimber(&self, key: &[u8], nimber: Heap, batch: &mut Batch);

    /// Likewise a part that has taken long, and is not solved.
    fn record_note(&self, note: Note, batch: &mut Batch);

    /// The terms that other processes have not been `told` yet. They count as told from now on.
    fn new_terms(&self, _told: &mut Told) -> Terms {
        Terms::default()
    }

    /// Takes in another process's new terms, and adds them to that one's glossary.
    fn learn_terms(&self, _terms: Terms, _glossary: &mut Glossary) {}

    /// Turns another process's key into this one's.
    fn translate(&self, _key: &mut Key, _glossary: &Glossary) {}
}

/// A misère key names trees by number, and each process numbers them as it meets them. So it must
/// tell the others what its numbers mean.
#[derive(Default, Serialize, Deserialize)]
pub struct Terms {
    /// The options of its next trees.
    pub trees: Vec<Vec<u32>>,
    /// Lands with their trees, which the others then need not work out.
    pub lands: Vec<(Vec<u8>, u32)>,
}

/// How many of each a process has told of.
#[derive(Default)]
pub struct Told {
    pub trees: usize,
    pub lands: usize,
}

/// For each of another process's trees, its number here.
pub type Glossary = Vec<u32>;

/// Why a visitor that looks for one option wants no more of them.
pub enum EarlyExit {
    Found,
    Stopped(Stop),
}

impl From<Stop> for EarlyExit {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
