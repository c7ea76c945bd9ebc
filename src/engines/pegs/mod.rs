//! Discs on pegs: the Tower of Hanoi and its relatives.
//!
//! | Modules | Job |
//! |---|---|
//! | `three`, `stewart`, `star`, `classic` | The formulas |
//! | `towers` | How far Frame-Stewart is proved |
//! | `recursion` | Reads a formula's plan from any move on |
//! | `flood` | Breadth-first search on shards, which machines can share |
//! | `four`, `wide` | That search for plain discs on four pegs, and for any rules |
//! | `space` | Any rules, as a space for the generic search |
//! | `clearing` | Half a tower's plan on any number of pegs, by A* |

mod classic;
mod clearing;
mod errors;
mod flood;
mod four;
mod plain;
mod plan;
mod position;
mod recursion;
mod rules;
mod searches;
mod solve;
mod space;
mod star;
mod stewart;
mod survey;
#[cfg(test)]
mod tests;
mod three;
mod towers;
mod wide;

pub use plain::Plain;
pub use plan::{Basis, Plan};
pub use position::{Move, Pegs, Stacks};
pub use rules::{Disc, Routes, Rules, Stacking, peg_name};
pub use solve::{Answer, Method, Obstacle, Plans, distance, is_always_solvable, misfit, solve};
pub use stewart::frame_stewart;
pub use survey::{PositionGraph, graph, layers};

use crate::engines::shards::{Service, service};

/// What a worker can do for pegs.
pub const SERVICES: &[Service] = &[service::<four::FourSearch>(), service::<wide::WideSearch>()];

pub const MAX_DISCS: usize = 100_000;
pub const MAX_PEGS: usize = 200;

pub type Peg = u8;

/// A move as the peg that it leaves and the peg that it reaches.
type Hop = [Peg; 2];
