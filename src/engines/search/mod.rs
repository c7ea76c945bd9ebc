//! Searches through any space of states, which are byte strings. No search has a depth limit: it
//! ends with a path, with the proof that there is none, or when the budget is spent.

mod breadth;
mod cheapest;
mod deepening;
mod paths;
mod strings;
#[cfg(test)]
mod tests;
mod tree;
mod two_way;

pub use breadth::{all_shortest, graph, layers, shortest};
pub use cheapest::{Weighted, all_cheapest, cheapest};
pub use deepening::{Deepening, deepening};
pub use paths::{Link, Paths};
pub use strings::{StringSet, Strings};
pub use two_way::{all_between, between};

use crate::budget::Stop;

/// The number of a state, in the order of discovery.
pub type Id = u32;

/// The states from a start to a goal, both included.
pub type Path = Vec<Vec<u8>>;

/// The states that are one move away, in the order of the moves.
#[derive(Default)]
pub struct Successors {
    pub states: Strings,
    /// Whether two moves to the same state are different moves.
    pub keeps_repeats: bool,
}

pub trait Space {
    type Error: From<Stop>;

    /// Adds to `next`.
    fn expand(&mut self, state: &[u8], next: &mut Successors) -> Result<(), Self::Error>;

    fn is_goal(&mut self, state: &[u8]) -> Result<bool, Self::Error>;

    /// Writes a key that is the same for states that behave alike, or gives `false` if the space
    /// has no such keys.
    fn fold(&mut self, _state: &[u8], _key: &mut Vec<u8>) -> Result<bool, Self::Error> {
        Ok(false)
    }

    /// Hears that a state is dropped, since another with its key is kept.
    fn merge(&mut self, _kept: &[u8], _dropped: &[u8]) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl Successors {
    fn load<S: Space>(&mut self, space: &mut S, state: &[u8]) -> Result<(), S::Error> {
        self.states.clear();
        space.expand(state, self)
    }

    /// Each different move's index and state.
    fn distinct(&self) -> impl Iterator<Item = (u32, &[u8])> {
        let mut seen = rustc_hash::FxHashSet::default();
        (0..)
            .zip(self.states.iter())
            .filter(move |&(_, state)| self.keeps_repeats || seen.insert(state))
    }
}
