//! Exact covers: sets of options that hold each required item once, and each other at most once.
//!
//! Two methods race, as neither is good at what the other does. The `search` branches on the item
//! with the fewest options, which suits tight problems such as Sudoku. The `sweep` takes the items
//! in a fixed order and meets each sub-problem once, which suits narrow ones with many solutions.
//! Work is counted and not timed, so the same problem always gives the same solutions in order.
//!
//! | Modules | Job |
//! |---|---|
//! | `lists`, `matrix` | The problem |
//! | `turn` | What the methods of a race have in common |
//! | `search`, `sweep` | The methods |
//! | `restarts` | The search in random orders, which joins the race for a first solution |
//! | `solutions`, `count` | Their races |
//! | `tiling` | Pieces on a board, as exact covers |

mod count;
mod errors;
mod lists;
mod matrix;
mod restarts;
mod search;
mod solutions;
mod sweep;
#[cfg(test)]
mod tests;
pub mod tiling;
mod turn;

pub use count::count;
pub use lists::Lists;
pub use matrix::Matrix;
pub use solutions::Solutions;
