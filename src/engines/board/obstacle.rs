//! Quick proofs that a board has no tour, plainest first.

use itertools::Itertools;

use super::case::{Case, Goal};
use super::graph::{NONE, Vertex};
use super::problem::Problem;
use super::{Board, Cell, Demand, Reason, WrongLetters};
use crate::budget::{Meter, Stop};

pub fn obstacle(problem: &Problem, meter: &mut Meter) -> Result<Option<Reason>, Stop> {
    let Problem { board, demand, .. } = problem;
    if demand.closed == Some(true) && problem.len() < 3 {
        return Ok(Some(Reason::TooFewCells));
    }
    if problem.colours.is_none()
        && let Some(reason) = pieces(&problem.whole(Goal::Ring), meter)?
    {
        return Ok(Some(reason));
    }
    let is_lopsided = || demand.symmetry.is_some() && problem.turn().is_none();
    let reason = (colour_clash(problem).or_else(|| wrong_ends(board, demand)))
        .or_else(|| is_lopsided().then_some(Reason::Lopsided))
        .or_else(|| WrongLetters::find(board, &demand.texts).map(Reason::WrongLetters));
    if reason.is_some() {
        return Ok(reason);
    }
    if let Some(reason) = out_of_reach(problem, meter)? {
        return Ok(Some(reason));
    }
    let Some(case) = problem.relaxed().cases(meter)?.into_iter().flatten().next() else {
        return Ok(None);
    };
    let apart = if case.walk.is_empty() { None } else { pieces(&case, meter)? };
    Ok(apart.or_else(|| dead_ends(&case)).or_else(|| forced_moves(&case)))
}

pub fn colour_clash(problem: &Problem) -> Option<Reason> {
    let colours = problem.colours.as_ref()?;
    let second = colours.iter().filter(|&&colour| colour).count() as u64;
    wrong_colours([problem.len() as u64 - second, second], &problem.demand, |cell| {
        colours[problem.vertex(cell) as usize]
    })
}

/// Where every move changes colour, one step fixes the colours of all. `counts` has `false` first.
pub fn wrong_colours(
    counts: [u64; 2],
    demand: &Demand,
    colour: impl Fn(Cell) -> bool,
) -> Option<Reason> {
    let gap = counts[0].abs_diff(counts[1]);
    let commoner = counts[1] > counts[0];
    let counts = [counts[0].max(counts[1]), counts[0].min(counts[1])];
    if gap > u64::from(demand.closed != Some(true)) {
        return Some(Reason::Colours(counts));
    }
    let colour_of_start = |(&step, &cell): (&u64, &Cell)| colour(cell) != (step % 2 == 1);
    if gap == 1 {
        let (&step, &cell) = demand.pins.iter().find(|&pin| colour_of_start(pin) != commoner)?;
        return Some(Reason::RareColour { cell, step, counts });
    }
    let (a, b) = demand
        .pins
        .iter()
        .tuple_windows()
        .find(|&(a, b)| colour_of_start(a) != colour_of_start(b))?;
    Some(Reason::WrongColours([*a.1, *b.1], b.0 - a.0))
}

pub fn wrong_ends(board: &Board, demand: &Demand) -> Option<Reason> {
    let (first, last) = (*demand.pins.get(&0)?, *demand.pins.get(&(board.cell_count() - 1))?);
    let closes = board.cell_count() >= 3 && board.is_move(first, last);
    (demand.closed? != closes).then_some(Reason::WrongEnds([first, last]))
}

pub fn out_of_reach(problem: &Problem, meter: &mut Meter) -> Result<Option<Reason>, Stop> {
    for ((earlier, from), (later, to)) in problem.pins().tuple_windows() {
        let gap = later - earlier;
        let is_near = match gap {
            1 => problem.graph.has_edge(from, to),
            _ => {
                gap + 1 == problem.len()
                    || problem.graph.distances(from, meter)?[to as usize] as usize <= gap
            }
        };
        if !is_near {
            return Ok(Some(Reason::OutOfReach(
                [from, to].map(|at| problem.cells[at as usize]),
                gap as u64,
            )));
        }
    }
    Ok(None)
}

fn pieces(case: &Case, meter: &mut Meter) -> Result<Option<Reason>, Stop> {
    let Some(apart) = case.graph.distances(0, meter)?.iter().position(|&distance| distance == NONE)
    else {
        return Ok(None);
    };
    Ok(Some(match case.graph.vertices().find(|&vertex| case.graph.degree(vertex) == 0) {
        Some(alone) => Reason::NoMoves(case.cells[alone as usize]),
        None => Reason::Pieces([case.cells[0], case.cells[apart]]),
    }))
}

fn dead_ends(case: &Case) -> Option<Reason> {
    let ends: &[Vec<Vertex>] = if let Goal::Path(ends) = &case.goal { ends } else { &[] };
    let is_dead_end = |&vertex: &Vertex| {
        case.graph.degree(vertex) < 2 && !ends.iter().any(|end| *end == [vertex])
    };
    let cells: Vec<Cell> =
        case.graph.vertices().filter(is_dead_end).map(|at| case.cells[at as usize]).collect();
    (cells.len() > ends.iter().filter(|end| end.len() > 1).count())
        .then_some(Reason::DeadEnds(cells))
}

/// In a ring, a vertex with two edges uses both.
fn forced_moves(case: &Case) -> Option<Reason> {
    let graph = Some(&case.graph).filter(|_| case.goal == Goal::Ring)?;
    let cells =
        |vertices: Vec<Vertex>| vertices.into_iter().map(|at| case.cells[at as usize]).collect();
    let forced = |vertex: Vertex| {
        graph
            .neighbours(vertex)
            .iter()
            .copied()
            .filter(move |&next| graph.degree(vertex).min(graph.degree(next)) == 2)
    };
    let tight = || graph.vertices().filter(|&vertex| graph.degree(vertex) == 2);
    if let Some(&wanted) =
        tight().flat_map(|at| graph.neighbours(at)).find(|&&next| forced(next).nth(2).is_some())
    {
        return Some(Reason::Overloaded(cells(
            [wanted].into_iter().chain(forced(wanted)).collect(),
        )));
    }
    let mut seen = vec![false; graph.len()];
    for start in tight() {
        let mut line = Vec::new();
        let mut next = Some(start);
        while let Some(vertex) =
            next.filter(|&vertex| !std::mem::replace(&mut seen[vertex as usize], true))
        {
            next = forced(vertex).find(|other| line.last() != Some(other));
            line.push(vertex);
        }
        if next == Some(start) && (1..graph.len()).contains(&line.len()) {
            return Some(Reason::ShortRing(cells(line)));
        }
    }
    None
}
