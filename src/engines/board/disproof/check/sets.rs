//! The arguments whose evidence is a set of cells.

use super::faults::{Checked, Wrong};
use crate::budget::{Meter, Stop};
use crate::engines::board::Cell;
use crate::engines::board::disproof::argument::Argument;
use crate::engines::board::disproof::lines::{Line, Word, index_below};
use crate::engines::board::graph::Vertex;
use crate::engines::board::problem::Problem;

/// For each vertex, whether the lines list it.
pub fn read(problem: &Problem, lines: &[Line]) -> Checked<Vec<bool>> {
    let mut is_listed = vec![false; problem.len()];
    for line in lines {
        if line.word != Word::Cells {
            return Err(Wrong::Misplaced.at(line));
        }
        for &value in &line.values {
            let vertex = index_below(value, problem.len());
            let vertex = vertex.ok_or_else(|| Wrong::NoSuch("cell", value).at(line))?;
            if std::mem::replace(&mut is_listed[vertex], true) {
                return Err(Wrong::Repeated("cell", value).at(line));
            }
        }
    }
    Ok(is_listed)
}

/// The board without some cells has more pieces than a tour can reach.
pub fn pieces(
    problem: &Problem,
    is_removed: &[bool],
    meter: &mut Meter,
) -> Result<Option<Argument>, Stop> {
    let mut is_seen = is_removed.to_vec();
    let mut pieces = Vec::new();
    for start in problem.graph.vertices() {
        let mut piece = Vec::new();
        let mut waiting = vec![start];
        while let Some(vertex) = waiting.pop() {
            meter.poll()?;
            if !std::mem::replace(&mut is_seen[vertex as usize], true) {
                piece.push(problem.cells[vertex as usize]);
                waiting.extend(problem.graph.neighbours(vertex));
            }
        }
        if !piece.is_empty() {
            pieces.push(piece);
        }
    }

    let removed = cells_where(problem, |vertex| is_removed[vertex as usize]);
    let most = most_pieces(problem, is_removed, &pieces);
    Ok((pieces.len() > most).then_some(Argument::Pieces { removed, pieces, most }))
}

/// A stretch of the tour lies within one piece. There is at most one between any two removed cells
/// that the tour meets in turn, and none if they are pinned to steps in a row.
fn most_pieces(problem: &Problem, is_removed: &[bool], pieces: &[Vec<Cell>]) -> usize {
    let removed = is_removed.iter().filter(|&&is_removed| is_removed).count();
    let is_removed_at = |step: usize| problem.pin(step).is_some_and(|at| is_removed[at as usize]);
    let in_a_row =
        problem.pins().filter(|&(step, _)| is_removed_at(step) && is_removed_at(step + 1));
    let gaps = removed - in_a_row.count();
    let removed_ends =
        [0, problem.len() - 1].into_iter().filter(|&step| is_removed_at(step)).count();
    if problem.demand.closed == Some(true) {
        return (gaps - usize::from(removed_ends == 2)).max(1);
    }

    // An open tour has a stretch at each end, unless that is removed. Both may lie in one piece.
    let has_both_ends = |piece: &Vec<Cell>| {
        let ends = problem.ends().into_iter();
        ends.flatten().filter(|&end| piece.contains(&problem.cells[end as usize])).count() == 2
    };
    gaps + 1 - removed_ends - usize::from(removed > 0 && pieces.iter().any(has_both_ends))
}

/// Each move of a listed cell goes to a neighbour, which has no more to give than its own.
pub fn neighbours(
    problem: &Problem,
    is_listed: &[bool],
    meter: &mut Meter,
) -> Result<Option<Argument>, Stop> {
    let mut needed = 0;
    let mut offers = Vec::new();
    for vertex in problem.graph.vertices() {
        meter.poll()?;
        let around = problem.graph.neighbours(vertex).iter();
        let listed = around.filter(|&&next| is_listed[next as usize]).count();
        offers.push(listed.min(problem.most_moves(vertex)));
        if is_listed[vertex as usize] {
            needed += problem.most_moves(vertex);
        }
    }

    let needed = needed.saturating_sub(problem.free_ends());
    let offered = offers.iter().sum();
    Ok((needed > offered).then(|| Argument::Neighbours {
        cells: cells_where(problem, |vertex| is_listed[vertex as usize]),
        neighbours: cells_where(problem, |vertex| offers[vertex as usize] > 0),
        needed,
        offered,
    }))
}

fn cells_where(problem: &Problem, test: impl Fn(Vertex) -> bool) -> Vec<Cell> {
    let vertices = problem.graph.vertices().filter(|&vertex| test(vertex));
    vertices.map(|vertex| problem.cells[vertex as usize]).collect()
}
