//! Counts tours up to a limit.
//!
//! Listing stops at the limit, but an exact count does not visit tours one by one, and can be far
//! quicker. So tours are listed until it is clear that the exact count would end first.

use std::rc::Rc;

use dashu_int::UBig;

use super::count;
use crate::budget::{Meter, Stop};
use crate::engines::board::backtrack::Halt;
use crate::engines::board::counter::Counter;
use crate::engines::board::problem::Problem;
use crate::engines::board::{Board, Demand, Method, Tours};

/// The steps of backtracking in a first turn: about a tenth of a second.
const FIRST_TURN: u64 = 1_000_000;

/// In the unit of a counter's cost.
const COST_OF_A_STEP: f64 = 8.0;

/// The number of tours, or `limit` if there are more.
pub fn count_up_to(
    board: &Rc<Board>,
    demand: &Demand,
    method: Method,
    limit: &UBig,
    meter: &mut Meter,
) -> Result<UBig, Stop> {
    let exactly = |meter: &mut Meter| Ok(count(board, demand, method, meter)?.min(limit.clone()));
    let Some(wanted) = u64::try_from(limit).ok().filter(|_| method != Method::Frontier) else {
        return exactly(meter);
    };

    let mut tours = Tours::new(board, demand, method, meter)?;
    let mut exact_cost = None;
    let mut steps = FIRST_TURN;
    loop {
        if tours.pass_up_to(wanted, steps, meter)? != Halt::OutOfSteps {
            return Ok(tours.passed().into());
        }

        if exact_cost.is_none() && method == Method::Auto {
            exact_cost = Some(cost(tours.problem(), meter)?);
        }
        let turns_needed = wanted as f64 / tours.passed().max(1) as f64;
        if exact_cost.is_some_and(|cost| cost <= COST_OF_A_STEP * steps as f64 * turns_needed) {
            match exactly(meter) {
                Err(Stop::Limit(_) | Stop::Memory(_)) => exact_cost = Some(f64::INFINITY),
                counted => return counted,
            }
        }
        steps = steps.saturating_mul(2);
    }
}

/// About what the exact count costs. Infinite if it would list the tours too.
fn cost(problem: &Problem, meter: &mut Meter) -> Result<f64, Stop> {
    let closed = problem.demand.closed.filter(|&closed| closed);
    let plain = problem.with(Demand { closed, distinct: false, ..problem.demand.clone() });
    let Some(cases) = plain.cases(meter)? else { return Ok(f64::INFINITY) };

    let mut total = 0.0;
    for case in &cases {
        total += Counter::new(&plain, case, meter)?.map_or(f64::INFINITY, |it| it.cost());
    }
    Ok(total)
}
