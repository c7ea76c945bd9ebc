//! Half a tower's plan on any number of pegs: all discs off the first peg, with another left empty.
//! The other pegs are all alike, and a lower bound that rests on no conjecture steers the search.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::errors::SearchError;
use super::frame_stewart;
use super::space::{PegSpace, stacks};
use crate::budget::Stop;
use crate::engines::search::{Space, Successors, Weighted};

pub struct Clearing {
    space: PegSpace,
    /// How many more states may be expanded.
    allowance: usize,
    bound: LowerBound,
}

#[derive(Serialize, Deserialize)]
pub struct LowerBound {
    /// For each number of discs and of other pegs, moves that clearing them is sure to take.
    least: Vec<Vec<u32>>,
}

fn least_moves(discs: usize, others: usize) -> u32 {
    const HOPELESS: u32 = 1 << 20;
    match others {
        _ if discs == 0 => 0,
        0 | 1 => HOPELESS,
        // Frame and Stewart's length is a theorem on three and four pegs.
        2 | 3 => u32::try_from(frame_stewart(discs + 1, others + 1) / 2u8)
            .map_or(HOPELESS, |moves| moves.min(HOPELESS)),
        // Only a disc at the bottom of a peg can have moved just once.
        _ => (2 * discs - discs.min(others - 1)) as u32,
    }
}

pub fn is_cleared(state: &[u8]) -> bool {
    state[0] == 0 && stacks(state).skip(1).any(<[u8]>::is_empty)
}

/// Adds to `key` the state with its other pegs in order.
pub fn fold(state: &[u8], key: &mut Vec<u8>) {
    let mut stacks: SmallVec<[&[u8]; 8]> = state.split_inclusive(|&byte| byte == 0).collect();
    stacks[1..].sort_unstable_by_key(|stack| stack[0]);
    for stack in &stacks {
        key.extend_from_slice(stack);
    }
}

impl LowerBound {
    pub fn new(space: &PegSpace) -> Self {
        let pegs = stacks(&space.start).count();
        let row = |discs: usize| (1..pegs).map(|others| least_moves(discs, others)).collect();
        Self { least: (0..=space.start.len() - pegs).map(row).collect() }
    }

    /// The discs of the first peg that are larger than all elsewhere use some of the other pegs,
    /// the empty one among them. Each disc that is on one of those now must move, as must the rest
    /// of the first peg.
    pub fn moves_left(&self, state: &[u8]) -> u32 {
        let (first, others) = state.split_at(state.iter().take_while(|&&byte| byte != 0).count());
        let largest = others.iter().copied().max().unwrap_or(0);
        let large = first.iter().take_while(|&&disc| disc > largest).count();
        let mut heights: SmallVec<[u32; 8]> =
            stacks(&others[1..]).map(|stack| stack.len() as u32).collect();
        heights.sort_unstable();
        let in_the_way = heights.into_iter().scan(0, |sum, height| {
            *sum += height;
            Some(*sum)
        });
        let least = in_the_way
            .zip(&self.least[large])
            .map(|(small, large)| small + large)
            .min()
            .expect("a tower is cleared onto other pegs");
        (first.len() - large) as u32 + least
    }
}

impl Clearing {
    pub fn new(space: PegSpace, allowance: usize) -> Self {
        Self { bound: LowerBound::new(&space), space, allowance }
    }
}

impl Space for Clearing {
    type Error = Stop;

    fn expand(&mut self, state: &[u8], next: &mut Successors) -> Result<(), Stop> {
        if self.allowance == 0 {
            return Err(Stop::gave_up(SearchError::AllowanceSpent));
        }
        self.allowance -= 1;
        self.space.expand(state, next)
    }

    fn is_goal(&mut self, state: &[u8]) -> Result<bool, Stop> {
        Ok(is_cleared(state))
    }

    fn fold(&mut self, state: &[u8], key: &mut Vec<u8>) -> Result<bool, Stop> {
        fold(state, key);
        Ok(true)
    }
}

impl Weighted for Clearing {
    type Cost = u32;

    fn extend(&mut self, cost: &u32, _: &[u8], _: &[u8]) -> Result<u32, Stop> {
        Ok(cost + 1)
    }

    fn bound(&mut self, cost: &u32, state: &[u8]) -> Result<u32, Stop> {
        Ok(cost + self.bound.moves_left(state))
    }
}
