//! Tilings of a board by polyominoes.
//!
//! Each way to lay a piece is an option, whose items are its cells and the piece. Equal pieces are
//! one *kind* with a stock, so that swapping them makes no new tiling.
//!
//! | Modules | Job |
//! |---|---|
//! | `shape`, `polyominoes`, `region`, `rules` | Pieces, boards, and the puzzle that they make |
//! | `task` | What is left to do, with every placement |
//! | `obstacle`, `colouring` | Arguments that there is no tiling |
//! | `symmetry`, `folding` | The board's symmetries, and the tilings that one keeps as an exact cover |
//! | `census`, `tilings` | Counting and listing |
//! | `check` | Tells a piece by its cells, and shares no code with the solvers |

mod census;
mod check;
mod colouring;
mod folding;
mod obstacle;
mod polyominoes;
mod region;
mod rules;
mod shape;
mod symmetry;
mod task;
#[cfg(test)]
mod tests;
mod tilings;

pub use census::count;
pub use check::kinds_with_cells;
pub use obstacle::{Obstacle, Outlook, outlook};
pub use polyominoes::{customary_letter, polyominoes};
pub use region::{Cell, Region};
pub use rules::{Placement, Rules};
pub use shape::Shape;
pub use task::Task;
pub use tilings::Tilings;
