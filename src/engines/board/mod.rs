//! Tours of leapers on boards and of any graph: finding, listing and counting them.
//!
//! A [`Board`] and the user's [`Demand`] become a `problem` on a plain graph, and `solve` picks the
//! method. A board's clues reach the solvers only as pins of the demand.
//!
//! | Modules | Job |
//! |---|---|
//! | `theorems`, `obstacle`, `reason` | Arguments that there is no tour, and their wording |
//! | `backtrack`, `warnsdorff`, `squirrel`, `divide` | The classic methods |
//! | `case` | A problem as questions about Hamiltonian cycles and paths |
//! | `find` | Any tour, by a portfolio of methods |
//! | `disproof` | Proofs that there is none, and their checker |
//! | `deduce` | Solving and grading clue puzzles by rules |
//! | `random_tour`, `clue_puzzle`, `word_puzzle` | Tours and puzzles by chance |
//! | `count`, `counter`, `frontier` | Counting: all cases, one case, and the sweep |
//! | `files` | TSPLIB, DIMACS and graph6 |
//! | `verify`, `flaw` | The checker, which shares no search code |

mod backtrack;
mod case;
mod clue_puzzle;
mod count;
mod counter;
pub mod deduce;
mod demand;
pub mod disproof;
mod divide;
mod errors;
pub mod files;
mod find;
mod flaw;
mod frontier;
mod graph;
mod letters;
mod listing;
mod obstacle;
mod problem;
pub mod queens;
mod random_tour;
mod reading;
mod reason;
mod route;
mod shape;
mod solve;
mod squares;
mod squirrel;
mod symmetry;
mod theorems;
mod uncrossed;
mod verify;
mod warnsdorff;
mod word_puzzle;

pub use clue_puzzle::{Made, Maker};
pub use count::{count, count_up_to};
pub use demand::{Demand, Text, Turn};
pub use graph::{Graph, Vertex};
pub use letters::WrongLetters;
pub use listing::Tours;
pub use random_tour::random_tour;
pub use reading::fold_case;
pub use reason::Reason;
pub use route::Route;
pub use shape::{Board, Cell, Leap, MAX_AREA, MAX_AXES, Network, Wrap};
pub use solve::{Method, accept, solve};
pub use squares::{file_name, parse_square};
pub use uncrossed::longest_uncrossed;
pub use verify::{Checker, flaw};
pub use warnsdorff::{Ties, Walker};
pub use word_puzzle::{letters, syllables, word_puzzle};

use crate::engines::shards::{Service, service};

/// What a worker can do for boards.
pub const SERVICES: &[Service] = &[service::<frontier::Plan>()];

#[cfg(test)]
mod tests;
