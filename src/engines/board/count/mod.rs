//! Counts tours exactly.
//!
//! Most demands come apart into `cases`, each a plain question about Hamiltonian cycles or paths,
//! which a [`Counter`](super::counter::Counter) answers without listing them. `distinct` counts
//! classes of tours from several such counts. Where neither works, the tours are listed.
//! `limited` stops at a given number.

mod cases;
mod distinct;
mod limited;

use std::rc::Rc;

use dashu_int::UBig;

use super::backtrack::{Halt, Search, Style};
use super::errors::{Limit, Refusal};
use super::find::Answer;
use super::obstacle::obstacle;
use super::problem::Problem;
use super::{Board, Demand, Method, Reason, Tours, find, theorems};
use crate::budget::{Meter, Stop};
use crate::engines::sat::Effort;
use cases::QUICK;
pub use limited::count_up_to;

/// A search of more steps than this would take days.
const MOST_STEPS: f64 = 1e13;

/// About what the estimate of a search costs.
const QUICK_STEPS_PER_CELL: u64 = 2_000;

/// For a proof that there is no tour, before a long listing: about a fifth of a second.
const REFUTATION_EFFORT: Effort = 20_000_000;

/// The method is automatic, the frontier, or one that backtracks.
pub fn count(
    board: &Rc<Board>,
    demand: &Demand,
    method: Method,
    meter: &mut Meter,
) -> Result<UBig, Stop> {
    let is_automatic = method == Method::Auto;
    if is_automatic && let Some(reason) = theorems::refute(board, demand) {
        return Ok(zero_because(&reason, meter));
    }

    let problem = Problem::new(board, demand, meter)?;
    if !is_automatic && method != Method::Frontier {
        return Ok(Tours::guided(&problem, method, Some(Vec::new()), meter)?.count(meter)?.into());
    }

    meter.budget().set_method("frontier");
    if let Some(reason) = obstacle(&problem, meter)? {
        return Ok(if is_automatic { zero_because(&reason, meter) } else { UBig::ZERO });
    }

    let counted = if demand.distinct {
        distinct::count(&problem, meter)
    } else {
        cases::by_cases(&problem, meter)
    };
    match counted {
        Ok(Some(count)) => Ok(count),
        Ok(None) => by_listing(&problem, Refusal::OneAtATime, meter),
        Err(stop @ Stop::Limit(_)) => by_listing(&problem, Refusal::Stopped(stop), meter),
        Err(stop) => Err(stop),
    }
}

/// The last resort. `refusal` says why there is no better way.
fn by_listing(problem: &Problem, refusal: Refusal, meter: &mut Meter) -> Result<UBig, Stop> {
    let mut tours = Tours::guided(problem, Method::Auto, Some(Vec::new()), meter)?;
    if let Some(count) = tours.count_few(meter)? {
        return Ok(count.into());
    }

    // A text leaves so few walks that the search often ends sooner than its estimate would.
    let quick_steps = QUICK_STEPS_PER_CELL * problem.len() as u64;
    if !problem.demand.texts.is_empty()
        && tours.pass_up_to(u64::MAX, quick_steps, meter)? == Halt::Exhausted
    {
        return Ok(tours.passed().into());
    }

    let steps = Search::new(problem, Style::Warnsdorff(None), Vec::new(), meter)?
        .estimate(MOST_STEPS, meter)?;
    if steps > QUICK
        && let Some(Answer::NoTour(reason)) =
            find::find_within(problem, 0, REFUTATION_EFFORT, meter)?
    {
        return Ok(zero_because(&reason, meter));
    }
    if steps >= MOST_STEPS {
        return Err(Stop::limit(Limit::CountOutOfReach { refusal, most_steps: MOST_STEPS }));
    }

    meter.budget().set_method(Method::Auto.style().1);
    Ok(tours.count(meter)?.into())
}

/// Credits the argument in the statistics.
fn zero_because(reason: &Reason, meter: &Meter) -> UBig {
    if let Some(name) = reason.method() {
        meter.budget().set_method(name);
    }
    UBig::ZERO
}
