//! Sliding tiles: shortest plans by IDA* with additive pattern databases.
//!
//! **Idea.** IDA* (Korf, 1985) searches depth first, and turns back where the moves made and an
//! estimate of those left pass a bound, which rises until a plan is found. For the estimate the
//! tiles are split into groups, and a table for each group holds the fewest moves *of its own tiles*
//! that bring them home from any placement. No move is counted in two tables, so their sum is never
//! too high (Korf and Felner, "Disjoint pattern database heuristics", 2002). The position's mirror
//! image is as far from the goal, and is looked up too.
//!
//! **Invariant.** Moves are tried in a fixed order, and no estimate is too high. So the same plans
//! come in the same order whatever the tables are, and a search can take up better ones midway. It
//! begins with none, and builds them as its work justifies.
//!
//! | File | Job |
//! |---|---|
//! | `position` | The board, and the rule of a move |
//! | `parity` | Whether there is a plan |
//! | `search` | IDA* |
//! | `estimate` | Manhattan distance and the look-ups, kept up move by move |
//! | `frame` | The symmetries that let goals share tables, and the groups of tiles |
//! | `database` | The tables, and the search that fills them |
//! | `store` | Which tables to build, and when |
//! | `survey` | All positions of a small board |

mod database;
mod estimate;
mod frame;
mod parity;
mod position;
mod search;
mod store;
mod survey;
#[cfg(test)]
mod tests;

pub use parity::{Obstacle, obstacle};
pub use position::{Cell, Position, Shape, Tile};
pub use search::Plans;
pub use store::Store;
pub use survey::{graph, layers};
