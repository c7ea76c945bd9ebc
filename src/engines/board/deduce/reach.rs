//! Which missing numbers a cell could hold, judged by its distance from the placed ones.
//!
//! A cell that is d moves from number n, through empty cells, holds nothing before n + d in the gap
//! after n, and nothing after n - d in the gap before it. Where every move changes colour, only
//! every second number in between is left.

use super::filling::{Filling, Gap, Step};
use crate::engines::board::graph::Vertex;

/// The numbers of one gap that a cell could hold.
#[derive(Clone, Copy)]
pub struct Span {
    pub cell: Vertex,
    first: Step,
    last: Step,
    stride: usize,
}

/// All that is known of a set, if it only matters whether it has exactly one member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice<T> {
    Nothing,
    Only(T),
    Several,
}

/// Measures distances. It is kept to use its memory again.
pub struct Ruler {
    /// From the number before a gap, and from the one after it.
    distances: [Vec<Option<usize>>; 2],
}

impl Span {
    pub fn steps(self) -> impl Iterator<Item = Step> {
        (self.first..self.last + 1).step_by(self.stride)
    }

    pub fn has(self, step: Step) -> bool {
        (self.first..=self.last).contains(&step) && (step - self.first).is_multiple_of(self.stride)
    }
}

impl<T> Choice<T> {
    pub fn add(&mut self, member: T) {
        *self = match self {
            Self::Nothing => Self::Only(member),
            _ => Self::Several,
        };
    }
}

impl Ruler {
    pub fn new(filling: &Filling) -> Self {
        Self { distances: [(); 2].map(|()| vec![None; filling.len()]) }
    }

    /// A span for each cell that could hold a number of the gap. Some number must be placed.
    pub fn spans(&mut self, filling: &Filling, gap: Gap) -> Vec<Span> {
        let [from_before, from_after] = &mut self.distances;
        let forwards = spread(filling, gap.before, from_before, |_, moves| moves <= gap.len());
        let backwards = spread(filling, gap.after, from_after, |cell, moves| match gap.before {
            Some(_) => from_before[cell as usize].is_some_and(|it| it + moves <= gap.len() + 1),
            None => moves <= gap.len(),
        });

        let stride = if filling.is_two_coloured { 2 } else { 1 };
        let span = |&cell: &Vertex| {
            let earliest = from_before[cell as usize].map(|moves| gap.first + moves - 1);
            let last = from_after[cell as usize].map_or(gap.last, |moves| gap.last + 1 - moves);
            Span { cell, first: earliest.unwrap_or(last % stride), last, stride }
        };
        let reached = if gap.after.is_some() { &backwards } else { &forwards };
        let spans = reached.iter().map(span).collect();

        for (distances, cells) in [(from_before, forwards), (from_after, backwards)] {
            for cell in cells {
                distances[cell as usize] = None;
            }
        }
        spans
    }
}

/// Goes breadth first from a placed number over the empty cells that `is_near` lets in, and notes
/// their distances. Gives those cells.
fn spread(
    filling: &Filling,
    from: Option<Step>,
    distances: &mut [Option<usize>],
    is_near: impl Fn(Vertex, usize) -> bool,
) -> Vec<Vertex> {
    let mut reached = Vec::new();
    let mut next = from.and_then(|step| filling.cell(step));
    let mut expanded = 0;

    while let Some(cell) = next {
        let moves = distances[cell as usize].map_or(1, |moves| moves + 1);
        for neighbour in filling.empty_neighbours(cell) {
            if distances[neighbour as usize].is_none() && is_near(neighbour, moves) {
                distances[neighbour as usize] = Some(moves);
                reached.push(neighbour);
            }
        }
        next = reached.get(expanded).copied();
        expanded += 1;
    }
    reached
}

/// The cells that each number of a gap could have, from its first number on.
pub fn cells_by_step(gap: Gap, spans: &[Span]) -> Vec<Choice<Vertex>> {
    let mut choices = vec![Choice::Nothing; gap.len()];
    for span in spans {
        for step in span.steps() {
            choices[step - gap.first].add(span.cell);
        }
    }
    choices
}
