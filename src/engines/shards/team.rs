//! The processes that work on one question, as one of them sees them.
//!
//! The members run the same code. A method that *involves all* must be called by each of them at
//! the same point, and waits for the others.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::letters::{decode, encode};
use crate::budget::{Budget, Shortage, Stop};
use crate::host::{Link, Mark, Parcel};

/// The label of a parcel which says that its sender is out of memory.
const SHORTAGE: u32 = u32::MAX;

pub struct Team<'a> {
    pub budget: &'a Budget,
    /// `None` for a team of one.
    link: Option<&'a dyn Link>,
    /// For each member and one more: how many threads those before it have.
    threads_before: Vec<usize>,
}

impl<'a> Team<'a> {
    pub fn alone(budget: &'a Budget) -> Self {
        Self::new(budget, None, [budget.threads()])
    }

    pub(super) fn linked(budget: &'a Budget, link: &'a dyn Link) -> Self {
        let threads = link.workers().iter().map(|worker| worker.threads);
        Self::new(budget, Some(link).filter(|link| link.workers().len() > 1), threads)
    }

    fn new(
        budget: &'a Budget,
        link: Option<&'a dyn Link>,
        threads: impl IntoIterator<Item = usize>,
    ) -> Self {
        let mut threads_before = vec![0];
        for count in threads {
            threads_before.push(threads_before[threads_before.len() - 1] + count);
        }
        Self { budget, link, threads_before }
    }

    pub fn size(&self) -> usize {
        self.threads_before.len() - 1
    }

    #[inline]
    pub fn is_alone(&self) -> bool {
        !cfg!(feature = "cluster") || self.link.is_none()
    }

    /// This member's number.
    pub fn rank(&self) -> usize {
        self.link.map_or(0, Link::rank)
    }

    /// Those of all members.
    pub fn threads(&self) -> usize {
        self.threads_before[self.size()]
    }

    /// A member's part of `0..count`, which is in proportion to its threads.
    pub fn part(&self, member: usize, count: usize) -> Range<usize> {
        let start = |member: usize| count * self.threads_before[member] / self.threads();
        start(member)..start(member + 1)
    }

    /// Asks for this member's part of a large allocation. `what` names the whole in the error.
    pub fn reserve(&self, bytes: f64, what: impl FnOnce() -> String) -> Result<(), Stop> {
        let own_threads = self.part(self.rank(), self.threads()).len();
        self.budget.reserve(bytes * own_threads as f64 / self.threads() as f64, what)
    }

    /// Hands out parcels, and gives those for this member, by sender. It involves all.
    pub fn exchange(&self, parcels: Vec<Parcel>) -> Result<Vec<Parcel>, Stop> {
        let Some(link) = self.link else { return Ok(parcels) };
        let leaving = parcels.iter().filter(|parcel| parcel.peer != link.rank());
        self.budget.mark(Mark::Exchange { bytes: leaving.map(|parcel| parcel.bytes.len()).sum() });

        // Home hears of a loss too, and will begin again without this team.
        let received = link.exchange(parcels).map_err(|_| Stop::Interrupted)?;

        if received.iter().any(|parcel| parcel.label == SHORTAGE) {
            return Err(Stop::Memory(Shortage::Elsewhere.into()));
        }
        Ok(received)
    }

    /// Each member's value, in order. It involves all.
    pub fn share<T: Serialize + DeserializeOwned>(&self, value: T) -> Result<Vec<T>, Stop> {
        if self.is_alone() {
            return Ok(vec![value]);
        }
        let received = self.exchange(self.to_all(0, &encode(&value)))?;
        received.iter().map(|parcel| decode(&parcel.bytes)).collect()
    }

    /// Does work that fails for all members if one runs out of memory, so that they can all try
    /// something smaller. It involves all.
    pub fn together<T>(&self, work: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
        let Some(link) = self.link else { return work() };
        match work() {
            // The others are on their way to a round: one within the work, or the one below.
            Err(Stop::Memory(shortage)) if *shortage != Shortage::Elsewhere => {
                link.exchange(self.to_all(SHORTAGE, &[])).map_err(|_| Stop::Interrupted)?;
                Err(Stop::Memory(shortage))
            }
            Ok(result) => self.exchange(Vec::new()).map(|_| result),
            stopped => stopped,
        }
    }

    fn to_all(&self, label: u32, bytes: &[u8]) -> Vec<Parcel> {
        (0..self.size()).map(|peer| Parcel { peer, label, bytes: bytes.to_vec() }).collect()
    }
}
