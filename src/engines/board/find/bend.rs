//! Bends a tour that ignores the clues until it meets them, by simulated annealing.
//!
//! A step reverses a stretch of the tour, where the moves allow that, and so renumbers its cells.
//! It is kept if it brings the clued cells nearer to their steps, and now and then if it does not.
//! The same steps scramble a tour that meets the clues already.

use std::ops::Range;

use fastrand::Rng;

use crate::budget::{Meter, Stop};
use crate::common::random::Draw;
use crate::engines::board::graph::Vertex;
use crate::engines::board::problem::Problem;
use crate::engines::sat::Effort;

/// A reversal that adds this much to the error is kept with a chance of 1/e.
const TEMPERATURE: f64 = 0.4;

const EFFORT_PER_TRY: Effort = 2;

/// So many cells are reversed for one unit of effort.
const CELLS_PER_EFFORT: u64 = 8;

/// The first and the last step of a part of the tour.
type Stretch = [usize; 2];

/// Reversing this changes nothing.
const NO_STRETCH: Stretch = [0, 0];

struct Draft<'a> {
    problem: &'a Problem,
    tour: &'a mut [Vertex],
    /// Each vertex's step in the tour.
    steps: Vec<usize>,
    /// The steps that may change: all but the pinned walk and a pinned end.
    free: Range<usize>,
    clues: Vec<(usize, Vertex)>,
}

/// Whether the tour meets the clues in the end. Either way it is still a tour.
pub fn bend(
    problem: &Problem,
    tour: &mut [Vertex],
    mut effort: Effort,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let mut draft = Draft::new(problem, tour);
    let mut error = draft.error_after(NO_STRETCH);

    while error > 0.0 && effort > 0 {
        meter.poll()?;
        effort = effort.saturating_sub(EFFORT_PER_TRY);
        let here = random.index(draft.tour.len());
        let Some(stretch @ [from, to]) = draft.stretch_at(here, random) else { break };
        if !draft.can_reverse(stretch) {
            continue;
        }

        let new_error = draft.error_after(stretch);
        if new_error <= error - TEMPERATURE * random.f64().ln() {
            draft.reverse(stretch);
            error = new_error;
            effort = effort.saturating_sub((to - from) as u64 / CELLS_PER_EFFORT);
        }
    }
    Ok(error == 0.0)
}

/// Changes a tour at random, and keeps to the pins and to what is demanded of its ends.
pub fn scramble(
    problem: &Problem,
    tour: &mut [Vertex],
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<(), Stop> {
    const TRIES_PER_CELL: usize = 100;
    const MOST_EFFORT: Effort = 10_000_000;

    let len = tour.len();
    let mut draft = Draft::new(problem, tour);
    let mut effort = MOST_EFFORT;
    for _ in 0..TRIES_PER_CELL * len {
        meter.poll()?;
        // At an end a reversal needs one new move and not two, so it is nearly always possible.
        let places = [0, len - 1, random.index(len), random.index(len)];
        let here = places[random.index(places.len())];
        let Some(stretch @ [from, to]) = draft.stretch_at(here, random) else { break };

        effort = effort.saturating_sub(EFFORT_PER_TRY);
        if draft.can_reverse(stretch) && draft.error_after(stretch) == 0.0 {
            draft.reverse(stretch);
            effort = effort.saturating_sub((to - from) as u64 / CELLS_PER_EFFORT);
        }
        if effort == 0 {
            break;
        }
    }
    Ok(())
}

impl<'a> Draft<'a> {
    fn new(problem: &'a Problem, tour: &'a mut [Vertex]) -> Self {
        let mut steps = vec![0; tour.len()];
        for (step, &vertex) in tour.iter().enumerate() {
            steps[vertex as usize] = step;
        }

        let walk = problem.demand.walk_length();
        let free = walk..tour.len() - usize::from(problem.ends()[1].is_some());
        Self { problem, tour, steps, free, clues: problem.pins().skip(walk).collect() }
    }

    /// A stretch whose reversal brings in a random move from this step. `None` if it has no moves.
    #[inline]
    fn stretch_at(&self, here: usize, random: &mut Rng) -> Option<Stretch> {
        let &neighbour = random.pick(self.problem.graph.neighbours(self.tour[here]))?;
        let there = self.steps[neighbour as usize];

        // The steps between the two turn round, along with one of them.
        let (low, high) = (here.min(there), here.max(there));
        Some(if random.u8(..2) == 0 { [low + 1, high] } else { [low, high - 1] })
    }

    #[inline]
    fn can_reverse(&self, [from, to]: Stretch) -> bool {
        let tour = &*self.tour;
        let joins = |outside: Option<&Vertex>, inside: Vertex| {
            outside.is_none_or(|&outside| self.problem.graph.has_edge(outside, inside))
        };
        let first = if from == 0 { tour[to] } else { tour[0] };
        let last = if to + 1 == tour.len() { tour[from] } else { tour[tour.len() - 1] };

        from < to
            && self.free.contains(&from)
            && self.free.contains(&to)
            && joins(tour.get(from.wrapping_sub(1)), tour[to])
            && joins(tour.get(to + 1), tour[from])
            && self.problem.allows_ends(first, last)
    }

    /// How far the clued cells would be from their steps. The roots favour meeting some clues
    /// exactly over coming near to all.
    #[inline]
    fn error_after(&self, [from, to]: Stretch) -> f64 {
        let moved = |step: usize| if (from..=to).contains(&step) { from + to - step } else { step };
        let miss =
            |&(step, vertex): &(usize, Vertex)| moved(self.steps[vertex as usize]).abs_diff(step);
        self.clues.iter().map(|clue| (miss(clue) as f64).sqrt()).sum()
    }

    #[inline]
    fn reverse(&mut self, [from, to]: Stretch) {
        self.tour[from..=to].reverse();
        for (&vertex, step) in self.tour[from..=to].iter().zip(from..) {
            self.steps[vertex as usize] = step;
        }
    }
}
