//! Finds a tour of any board, or proves that there is none.
//!
//! A *clue* fixes the cell of one step of the tour. A problem without clues in its middle comes
//! apart into *cases*, each a plain question about a Hamiltonian cycle or path. Each case becomes
//! an *instance*: a graph in which to find a Hamiltonian cycle. No one method is quick on all of
//! those, so they `race`, each with its share of the *effort*, or allowance of work.
//!
//! | Method | Finds tours | Proves that there is none |
//! |---|---|---|
//! | `merge`: ring merging, the main one | Quickly, even on huge boards | If there is no `cover` |
//! | `reduce`, `kernel`: drop useless edges | No | If the rest falls apart |
//! | `separators`: small cuts | No, but it splits the graph | If they leave too many pieces |
//! | `narrow`: a frontier sweep | On narrow graphs | On narrow graphs |
//! | `rotate`: local search | On graphs with many tours | No |
//! | `subtours`: the SAT solver | Always, in the end | Always, in the end |
//!
//! `turns` gives the cases their turns, `open_case` takes the first steps for one, and `portfolio`
//! sets up its race. To learn how tours are found, read `merge` first.
//!
//! Clues in the middle of a tour tie cells to steps, which a cycle knows nothing of. Those problems
//! go to `clued`, which can `bend` a tour or `reroute` a walk, and has `candidates` and `numbering`
//! for the SAT solver. `lister` uses those two to list all solutions of a puzzle.

mod answer;
mod bend;
mod candidates;
mod clued;
mod cover;
mod instance;
pub(super) mod kernel;
mod links;
mod lister;
mod merge;
pub(super) mod narrow;
mod numbering;
mod open_case;
mod portfolio;
pub(super) mod race;
mod reduce;
mod reroute;
mod rotate;
pub(super) mod separators;
pub(super) mod subtours;
mod turns;

use super::case::Case;
use super::obstacle::obstacle;
use super::problem::Problem;
use crate::budget::{Meter, Stop};
use crate::engines::sat::Effort;
pub use answer::Answer;
pub use bend::scramble;
use instance::Instance;
pub use lister::Lister;
use portfolio::Methods;
use race::FIRST_EFFORT;
use turns::{Finder, UNLIMITED};

/// What the SAT solver gets by itself, before the other methods may look for a proof: four rounds.
const SAT_HEAD_START: Effort = 8 * FIRST_EFFORT;

/// Reducing a larger graph is no quick check.
const MOST_VERTICES_TO_REFUTE: usize = 100_000;

/// Another seed gives another tour; 0 is the quickest on large boards.
pub fn find(problem: &Problem, seed: u64, meter: &mut Meter) -> Result<Answer, Stop> {
    find_within(problem, seed, UNLIMITED, meter).map(settled)
}

/// `None` if rounds of up to this effort do not settle it.
pub fn find_within(
    problem: &Problem,
    seed: u64,
    most_effort: Effort,
    meter: &mut Meter,
) -> Result<Option<Answer>, Stop> {
    if let Some(reason) = obstacle(problem, meter)? {
        return Ok(Some(Answer::NoTour(reason)));
    }
    Finder { seed, most_effort, methods: Methods::All }.run(problem, meter)
}

/// By the SAT solver. It cannot count, so if it stalls, the arguments that count cells get a turn.
pub fn by_sat(problem: &Problem, meter: &mut Meter) -> Result<Answer, Stop> {
    let finder = |most_effort: Effort| Finder { seed: 0, most_effort, methods: Methods::OnlySat };
    if let Some(answer) = finder(SAT_HEAD_START).run(problem, meter)? {
        return Ok(answer);
    }
    if let Some(proof @ Answer::NoTour(_)) = find_within(problem, 0, FIRST_EFFORT, meter)? {
        return Ok(proof);
    }
    finder(UNLIMITED).run(problem, meter).map(settled)
}

/// Whether covers alone show that a case has no solution.
pub(super) fn is_refuted(problem: &Problem, case: &Case, meter: &mut Meter) -> Result<bool, Stop> {
    if case.graph.len() > MOST_VERTICES_TO_REFUTE {
        return Ok(false);
    }
    let mut instance = Instance::new(problem, case, meter)?;
    Ok(reduce::reduce(&mut instance, meter)?.is_some())
}

fn settled(answer: Option<Answer>) -> Answer {
    answer.expect("with unlimited effort the rounds end only at an answer")
}

#[cfg(test)]
mod tests;
