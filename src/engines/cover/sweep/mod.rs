//! A sweep through the items in a fixed order: the transfer-matrix method, on any exact cover.
//!
//! Each option belongs to the step of its first required item. An item matters only from the first
//! step that has an option with it until the last, and for that time it has a bit. Invariant: before
//! a step all earlier required items are covered, so the step and the bits are all that the rest of
//! the problem depends on. On a board, the bits are a few rows of cells and the pieces in use.
//!
//! | Module | Job |
//! |---|---|
//! | `order` | The order of the steps, and the lives of the items |
//! | `plan` | The bits, and the options as masks |
//! | `tally` | Counts, by adding up the ways to each state |
//! | `descent` | Lists depth first, and never enters a dead state twice |

mod descent;
mod order;
mod plan;
mod tally;

use super::matrix::Matrix;
use super::turn::Lister;
use crate::budget::{Budget, Stop};
use descent::Descent;
use order::Order;
use plan::{Bits, Plan};
pub use tally::Counter;
use tally::Tally;

/// Makes the method for the fewest words that hold a state, if there is memory for it.
macro_rules! fitted {
    ($method:ident, $matrix:expr, $budget:expr) => {{
        let order = Order::best($matrix, $budget)?;
        let Some(bits) = Bits::assign($matrix, &order) else { return Ok(None) };
        let memory = $budget.spare_memory() / 3;
        if bits.plan_bytes($matrix) > memory as f64 {
            return Ok(None);
        }
        Ok(Some(match bits.words() {
            0..=1 => Box::new($method::new(Plan::<1>::new($matrix, &order, &bits), memory)),
            2 => Box::new($method::new(Plan::<2>::new($matrix, &order, &bits), memory)),
            3..=4 => Box::new($method::new(Plan::<4>::new($matrix, &order, &bits), memory)),
            _ => Box::new($method::new(Plan::<16>::new($matrix, &order, &bits), memory)),
        }))
    }};
}

/// `None` if the problem is too wide for a sweep.
pub fn counter(matrix: &Matrix, budget: &Budget) -> Result<Option<Box<dyn Counter>>, Stop> {
    fitted!(Tally, matrix, budget)
}

/// `None` if the problem is too wide for a sweep.
pub fn lister(matrix: &Matrix, budget: &Budget) -> Result<Option<Box<dyn Lister>>, Stop> {
    fitted!(Descent, matrix, budget)
}
