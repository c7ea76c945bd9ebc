//! Questions about nimbers and sums, each put as questions about couples.

use smallvec::SmallVec;

use super::Outcome;
use super::node::Node;
use super::rounds::Searcher;
use super::rules::Rules;
use crate::budget::{Budget, Stop};
use crate::engines::spots::errors::TooLarge;
use crate::engines::spots::nimber::{Heap, MAX_NIMBER};

impl<R: Rules> Searcher<R> {
    /// Whether the land plus the heap is lost for the player to move.
    pub fn is_lost(&mut self, key: &[u8], heap: Heap, budget: &Budget) -> Result<bool, Stop> {
        if let Some(cluster) = budget.cluster()
            && let Some(is_lost) = self.is_lost_with_workers(key, heap, cluster, budget)?
        {
            return Ok(is_lost);
        }
        self.is_lost_here(key, heap, budget)
    }

    /// The nimber of a land is the one heap that makes a lost couple with it.
    pub fn nimber(&mut self, key: &[u8], budget: &Budget) -> Result<Heap, Stop> {
        let likeliest = self.known(key).and_then(|node| node.nimber().or(node.hint()));
        for heap in likeliest.into_iter().chain(0..=MAX_NIMBER) {
            if self.is_lost(key, heap, budget)? {
                return Ok(heap);
            }
        }
        Err(Stop::limit(TooLarge::Nimber { most: MAX_NIMBER }))
    }

    /// Whether the parts plus the heap are lost. The hardest unsolved part is spared finding its
    /// nimber: all others fold into the heap, and it makes a couple with that.
    pub fn is_sum_lost(
        &mut self,
        parts: &[impl AsRef<[u8]>],
        mut heap: Heap,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let mut parts = Self::unpaired(parts);
        // The solved ones go to the front. The others stay in order, with the hardest last.
        parts.sort_by_key(|part| self.known_nimber(part).is_none());
        let Some(hardest) = parts.pop() else { return Ok(heap == 0) };

        for part in parts {
            heap ^= self.nimber(part, budget)?;
        }
        self.is_lost(hardest, heap, budget)
    }

    /// The nimber of a land, if it takes no search.
    pub fn known_nimber(&self, key: &[u8]) -> Option<Heap> {
        self.known(key).and_then(Node::nimber)
    }

    /// The nimber of a sum, if it takes no search.
    pub fn known_sum(&self, parts: &[impl AsRef<[u8]>]) -> Option<Heap> {
        let keys = || parts.iter().map(AsRef::as_ref);
        let cancels = |key: &[u8]| keys().filter(|&other| other == key).count() % 2 == 0;

        let mut sum = 0;
        for key in keys() {
            match self.known_nimber(key) {
                Some(nimber) => sum ^= nimber,
                None if cancels(key) => {}
                None => return None,
            }
        }
        Some(sum)
    }

    /// Whether the parts plus the heap are known to be won. At most one may be unsolved for that.
    pub fn is_known_won(&self, parts: &[impl AsRef<[u8]>], mut heap: Heap) -> bool {
        let mut unsolved = Self::unpaired(parts);
        unsolved.retain(|part| {
            let nimber = self.known_nimber(part);
            heap ^= nimber.unwrap_or(0);
            nimber.is_none()
        });
        match unsolved[..] {
            [] => heap != 0,
            [only] => self.known(only).and_then(|node| node.outcome(heap)) == Some(Outcome::Won),
            _ => false,
        }
    }

    /// The parts that are left when equal ones cancel in pairs, smallest first.
    pub fn unpaired(parts: &[impl AsRef<[u8]>]) -> SmallVec<[&[u8]; 4]> {
        let mut left = SmallVec::<[&[u8]; 4]>::new();
        for part in parts.iter().map(AsRef::as_ref) {
            if let Some(equal) = left.iter().position(|&known| known == part) {
                left.remove(equal);
            } else {
                left.push(part);
            }
        }
        left.sort_by_key(|part| R::size(part));
        left
    }
}
