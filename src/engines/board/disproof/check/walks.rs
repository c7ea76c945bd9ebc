//! Checks a list of all walks that keep to the pins and begin to spell the text.
//!
//! The walks are listed in order, each as its length and its last cell. So the list is as long as
//! the work of making it, and the checker only has to see that nothing is left out.

use super::faults::{Checked, Wrong};
use crate::budget::{Meter, Stop};
use crate::engines::board::disproof::argument::Argument;
use crate::engines::board::disproof::lines::{Line, Word, written};
use crate::engines::board::graph::Vertex;
use crate::engines::board::problem::Problem;
use crate::engines::board::reading::{Places, Reader};
use crate::engines::board::{Cell, flaw};

/// Goes from each such walk to the next.
pub struct Walks<'a> {
    problem: &'a Problem,
    reader: Reader,
    /// The present walk, with how far each step has read.
    steps: Vec<(Vertex, Places)>,
    /// The vertices that a walk cannot take freely: its own, and the pinned ones.
    is_taken: Vec<bool>,
}

pub fn check(problem: &Problem, lines: &[Line], meter: &mut Meter) -> Checked<Option<Argument>> {
    let Some(mut walks) = Walks::new(problem) else { return Ok(None) };
    for line in lines {
        meter.tick()?;
        if walks.advance().as_ref() != Some(line) {
            return Err(Wrong::OtherWalk.at(line));
        }
        if walks.is_tour(meter)? {
            return Err(Wrong::Tour.at(line));
        }
    }
    Ok(walks.advance().is_none().then_some(Argument::Walks(lines.len())))
}

impl<'a> Walks<'a> {
    /// `None` if there is nothing to spell.
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let mut is_taken = vec![false; problem.len()];
        for (_, vertex) in problem.pins() {
            is_taken[vertex as usize] = true;
        }
        Some(Self { problem, reader: Reader::new(problem)?, steps: Vec::new(), is_taken })
    }

    /// The line for the next walk, if there is one.
    pub fn advance(&mut self) -> Option<Line> {
        let mut least = 0;
        loop {
            if let Some((vertex, places)) = self.next_step(least) {
                self.is_taken[vertex as usize] = true;
                self.steps.push((vertex, places));
                return Some(Line::new(Word::Step, [self.steps.len() as i64, written(vertex)]));
            }
            let (vertex, _) = self.steps.pop()?;
            self.is_taken[vertex as usize] = self.problem.pin(self.steps.len()).is_some();
            least = vertex + 1;
        }
    }

    /// The first vertex from `least` on with which the walk can go on.
    fn next_step(&self, least: Vertex) -> Option<(Vertex, Places)> {
        let pin = self.problem.pin(self.steps.len());
        let is_allowed = |&vertex: &Vertex| {
            vertex >= least && pin.map_or(!self.is_taken[vertex as usize], |pin| pin == vertex)
        };
        let read =
            |places: &Places, vertex: Vertex| Some((vertex, self.reader.read(places, vertex)?));
        match self.steps.last() {
            Some((head, places)) => {
                let neighbours = self.problem.graph.neighbours(*head).iter().copied();
                neighbours.filter(is_allowed).find_map(|next| read(places, next))
            }
            None => {
                let vertices = least..self.problem.len() as Vertex;
                vertices.filter(is_allowed).find_map(|first| read(&self.reader.start(), first))
            }
        }
    }

    fn is_tour(&self, meter: &mut Meter) -> Result<bool, Stop> {
        let Problem { board, demand, cells, .. } = self.problem;
        let walk = self.steps.iter().map(|&(vertex, _)| Some::<Cell>(cells[vertex as usize]));
        Ok(walk.len() == cells.len()
            && flaw(board, demand, (cells.len() as u64, walk), meter)?.is_none())
    }
}
