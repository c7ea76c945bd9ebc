//! The arguments that need no evidence, since they follow from the board and the demand by counting.

use itertools::Itertools;

use crate::budget::{Meter, Stop};
use crate::engines::board::disproof::argument::Argument;
use crate::engines::board::disproof::lines::Kind;
use crate::engines::board::graph::Vertex;
use crate::engines::board::obstacle::{colour_clash, out_of_reach, wrong_ends};
use crate::engines::board::problem::Problem;
use crate::engines::board::{Reason, WrongLetters};

pub const KINDS: [Kind; 4] = [Kind::Colours, Kind::Reach, Kind::Letters, Kind::Symmetry];

/// `None` if the rule does not apply.
pub fn apply(kind: Kind, problem: &Problem, meter: &mut Meter) -> Result<Option<Argument>, Stop> {
    let Problem { board, demand, .. } = problem;
    let reason = match kind {
        Kind::Colours => return Ok(colours(problem)),
        Kind::Reach => wrong_ends(board, demand).or(out_of_reach(problem, meter)?),
        Kind::Letters => WrongLetters::find(board, &demand.texts).map(Reason::WrongLetters),
        _ => demand.symmetry.and_then(|_| symmetry(problem)),
    };
    Ok(reason.map(Argument::Rule))
}

fn colours(problem: &Problem) -> Option<Argument> {
    if problem.demand.closed == Some(true) && problem.len() < 3 {
        return Some(Argument::Rule(Reason::TooFewCells));
    }
    let reason = colour_clash(problem)?;
    let colours = problem.colours.as_ref()?;
    let rarer = 2 * colours.iter().filter(|&&colour| colour).count() <= colours.len();
    let cells = problem.cells.iter().zip(colours.iter()).filter(|&(_, &colour)| colour == rarer);
    Some(Argument::Colours(reason, cells.map(|(&cell, _)| cell).collect()))
}

/// A turn that leaves a tour unchanged either reverses it, or moves a closed one along itself.
fn symmetry(problem: &Problem) -> Option<Reason> {
    let Some(turn) = problem.turn() else { return Some(Reason::Lopsided) };
    let image = |vertex: Vertex| turn[vertex as usize];
    let vertices = || problem.graph.vertices();
    let fixed = vertices().filter(|&vertex| image(vertex) == vertex).count();
    let order = if vertices().all(|vertex| image(image(vertex)) == vertex) { 2 } else { 4 };
    if fixed == problem.len() {
        return None;
    }

    // A reversal turns round at a fixed cell, or on a move from a cell to its image.
    let is_closed = problem.demand.closed == Some(true);
    let turning_points = 1 + usize::from(is_closed);
    let crossings =
        vertices().filter(|&at| at < image(at) && problem.graph.has_edge(at, image(at)));
    let can_reverse =
        order == 2 && fixed <= turning_points && fixed + crossings.count() >= turning_points;

    // Moving an odd number of steps along changes the colour, and an even number does not.
    let steps = problem.len() / order;
    let suits = |colours: &[bool]| {
        vertices()
            .map(|at| colours[at as usize] != colours[image(at) as usize])
            .contains(&(steps % 2 == 1))
    };
    let can_move_along = is_closed && fixed == 0 && problem.colours.as_deref().is_none_or(suits);
    (!can_reverse && !can_move_along).then_some(Reason::NoSymmetricForm)
}
