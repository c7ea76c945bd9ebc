//! Saves how far a team has come, and lets any team go on from there.
//!
//! A checkpoint is a small *head*, which all members agree on, and any number of *pieces*, which
//! each writes of its own data. A later team may be of another size. Its members get the pieces in
//! proportion to their threads, and must pass their contents on to the new owners.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::letters::{Checkpoint, Errand, decode, encode};
use super::team::Team;
use crate::budget::Stop;

/// Checkpoints are at least this far apart.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);

/// The pause after a checkpoint is also at least so many times what that one took.
const PAUSE_PER_COST: u32 = 10;

/// Takes an errand to the store, and brings back the reply.
pub type Courier<'a> = &'a mut dyn FnMut(Errand) -> Result<Vec<u8>, Stop>;

/// Takes one piece of a checkpoint.
pub type Sink<'a> = &'a mut dyn FnMut(Vec<u8>) -> Result<(), Stop>;

/// The head as the store has it.
#[derive(Serialize, Deserialize)]
pub(super) enum Head {
    Standing(Vec<u8>),
    Answer(Vec<u8>),
}

/// All its methods but [`Self::resumed`] and [`Self::amend`] involve all members.
pub struct Checkpoints<'a> {
    team: &'a Team<'a>,
    /// `None` without a store.
    courier: Option<Courier<'a>>,
    last: Option<Checkpoint>,
    /// Whether this team has loaded or saved any.
    has_pieces: bool,
    /// By the host's clock.
    next_due: Duration,
    next_amendment: Duration,
}

impl<'a> Checkpoints<'a> {
    pub(super) fn new(
        team: &'a Team<'a>,
        courier: Option<Courier<'a>>,
        last: Option<Checkpoint>,
    ) -> Self {
        let next_due = team.budget.host().now() + SHORTEST_PAUSE;
        Self { team, courier, has_pieces: last.is_some(), last, next_due, next_amendment: next_due }
    }

    /// The head of the checkpoint to go on from.
    pub fn resumed<H: DeserializeOwned>(&self) -> Result<Option<H>, Stop> {
        let last = self.last.as_ref().filter(|_| self.has_store());
        last.map(|last| decode(&last.head)).transpose()
    }

    /// Hands that checkpoint's pieces to `take`. Each member's is called equally often, at the end
    /// perhaps with no bytes, so it may involve all.
    pub fn load(&mut self, mut take: impl FnMut(Vec<u8>) -> Result<(), Stop>) -> Result<(), Stop> {
        let count = self.last.as_ref().map_or(0, |last| last.pieces);
        let started = self.now();
        let part = |member: usize| self.team.part(member, count);
        let longest = (0..self.team.size()).map(|member| part(member).len()).fold(0, usize::max);
        let mut own = part(self.team.rank());

        for _ in 0..longest {
            take(own.next().map_or(Ok(Vec::new()), |index| self.ask(Errand::Piece(index)))?)?;
            self.team.budget.check()?;
        }
        self.pause_after(started);
        Ok(())
    }

    /// Whether it is time to [`save`](Self::save).
    pub fn is_due(&self) -> Result<bool, Stop> {
        if !self.has_store() {
            return Ok(false);
        }
        Ok(self.team.share(self.now() >= self.next_due)?[0])
    }

    /// Replaces the last checkpoint by the head, and the pieces that `write` gives.
    pub fn save(
        &mut self,
        head: &impl Serialize,
        write: impl FnOnce(Sink) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let started = self.now();
        let budget = self.team.budget;

        self.ask_once(Errand::Begin)?;
        write(&mut |piece| self.ask(Errand::Add(piece)).and_then(|_| budget.check()))?;
        self.team.exchange(Vec::new())?;
        self.ask_once(Errand::Commit(encode(&Head::Standing(encode(head)))))?;

        self.has_pieces = true;
        self.pause_after(started);
        Ok(())
    }

    /// Gives the last checkpoint another head, and leaves it its pieces. That is cheap, so only the
    /// shortest pause holds it back, and the other members do not wait.
    pub fn amend(&mut self, head: &impl Serialize) -> Result<(), Stop> {
        if !self.has_store() || self.team.rank() != 0 || self.now() < self.next_amendment {
            return Ok(());
        }
        self.next_amendment = self.now() + SHORTEST_PAUSE;

        let head = encode(&Head::Standing(encode(head)));
        if self.has_pieces {
            return self.ask(Errand::Amend(head)).map(drop);
        }
        // The store may have the pieces of a damaged checkpoint.
        self.ask(Errand::Begin)?;
        self.ask(Errand::Commit(head)).map(drop)
    }

    fn has_store(&self) -> bool {
        cfg!(feature = "system") && self.courier.is_some()
    }

    fn ask(&mut self, errand: Errand) -> Result<Vec<u8>, Stop> {
        let courier = self.courier.as_mut().expect("only a store has or takes checkpoints");
        courier(errand)
    }

    /// The first member asks, and the others wait for it.
    fn ask_once(&mut self, errand: Errand) -> Result<(), Stop> {
        if self.team.rank() == 0 {
            self.ask(errand)?;
        }
        self.team.exchange(Vec::new()).map(drop)
    }

    fn pause_after(&mut self, started: Duration) {
        let now = self.now();
        self.next_due = now + SHORTEST_PAUSE.max((now - started) * PAUSE_PER_COST);
    }

    fn now(&self) -> Duration {
        self.team.budget.host().now()
    }
}
