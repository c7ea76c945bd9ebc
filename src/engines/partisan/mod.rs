//! The values of short partisan games under normal play.
//!
//! Idea: every short game equals just one game without dominated or reversible options, its
//! canonical form. Forms are stored once each, so that equal games have equal ids, and comparisons
//! and sums are remembered by id. A number plus ups plus a nimber is held as those three, and gives
//! its options only when asked.
//!
//! Invariant: every stored form is canonical, and none that is stored by its options equals a
//! number plus ups plus a nimber.
//!
//! Source: Conway, On Numbers and Games; Siegel, Combinatorial Game Theory, chapter II.
//!
//! | File | Job |
//! |---|---|
//! | `dyadic`, `nus` | Numbers; a number plus ups plus a nimber |
//! | `store` | Ids, options and stops |
//! | `order` | Comparison |
//! | `canonical` | From options to the canonical form |
//! | `group` | Sums, negatives and multiples |
//! | `print`, `read` | The notation of the books |

mod canonical;
mod dyadic;
mod errors;
mod group;
mod nus;
mod order;
mod print;
mod read;
mod store;
#[cfg(test)]
mod tests;

pub use dyadic::Dyadic;
pub use errors::{Misread, ReadError};
pub use store::{Form, Forms};
