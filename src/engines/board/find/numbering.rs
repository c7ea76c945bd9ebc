//! Tours with clues for the SAT solver: a variable for each cell at each step that it could have.
//!
//! Each move of the board has a variable too, which says that the tour draws it. They add no
//! condition, but let the solver see what a person sees: a cell with two ways in uses both.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::candidates::Candidates;
use crate::budget::{Meter, Stop};
use crate::engines::board::backtrack::Halt;
use crate::engines::board::graph::Vertex;
use crate::engines::board::problem::Problem;
use crate::engines::sat::{Effort, Literal, Sat, Verdict};

pub const BYTES_PER_CANDIDATE: usize = 2000;

/// The moves that could be drawn, smaller end first, each with the literal that says it is.
type Lines = FxHashMap<[Vertex; 2], Literal>;

pub struct Numbering {
    sat: Sat,
    /// For each step, its candidates in order.
    visits: Vec<Vec<(Vertex, Literal)>>,
}

impl Numbering {
    pub fn new(
        problem: &Problem,
        candidates: &Candidates,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let len = problem.len();
        let graph = &problem.graph;
        let bytes = BYTES_PER_CANDIDATE * candidates.iter().map(Vec::len).sum::<usize>();
        meter.budget().reserve(bytes as f64, || "the SAT solver".to_owned())?;

        let mut sat = Sat::new(meter.budget());
        let mut visits = Vec::new();
        let mut by_vertex = vec![Vec::new(); len];
        for row in candidates {
            meter.poll()?;
            let literals = row.iter().map(|_| sat.variable()).collect_vec();
            for (&vertex, &literal) in row.iter().zip(&literals) {
                by_vertex[vertex as usize].push(literal);
            }
            sat.require_exactly(1, &literals);
            visits.push(row.iter().copied().zip(literals).collect());
        }
        for literals in by_vertex {
            meter.poll()?;
            sat.require_exactly(1, &literals);
        }

        let mut numbering = Self { sat, visits };
        let closing = (problem.demand.closed == Some(true)).then_some((len - 1, 0));
        let moves = (0..len).tuple_windows().chain(closing).collect_vec();
        for (here, there) in moves.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            meter.poll()?;
            for &vertex in &candidates[here] {
                let onward = graph
                    .neighbours(vertex)
                    .iter()
                    .filter_map(|&next| numbering.visit(there, next))
                    .collect();
                numbering.forbid(&[(here, vertex)], onward);
            }
        }
        for [a, b] in graph
            .edges()
            .filter(|&[a, b]| !problem.allows_ends(a, b))
            .flat_map(|[a, b]| [[a, b], [b, a]])
        {
            numbering.forbid(&[(0, a), (len - 1, b)], Vec::new());
        }
        if problem.demand.closed == Some(true) && len < 3 {
            numbering.sat.require([]);
        }
        let lines = numbering.draw_lines(problem, &moves, meter)?;
        numbering.require_two_lines_each(problem, &lines, meter)?;
        if problem.demand.symmetry.is_some() {
            numbering.require_symmetry(problem, &lines);
        }
        Ok(numbering)
    }

    /// A line is drawn if and only if its ends have successive steps.
    fn draw_lines(
        &mut self,
        problem: &Problem,
        moves: &[(usize, usize)],
        meter: &mut Meter,
    ) -> Result<Lines, Stop> {
        let mut lines = Lines::default();
        let mut beside = vec![Vec::new(); problem.len()];
        for &(here, there) in moves {
            meter.poll()?;
            beside[here].push(there);
            beside[there].push(here);
            for (a, leaves) in self.visits[here].clone() {
                for &b in problem.graph.neighbours(a) {
                    let Some(arrives) = self.visit(there, b) else { continue };
                    let line = *lines.entry(ends(a, b)).or_insert_with(|| self.sat.variable());
                    self.sat.require([!leaves, !arrives, line]);
                }
            }
        }

        for (step, others) in beside.iter().enumerate() {
            meter.poll()?;
            for (a, is_here) in self.visits[step].clone() {
                for &b in problem.graph.neighbours(a) {
                    let Some(&line) = lines.get(&ends(a, b)) else { continue };
                    let is_beside = others.iter().filter_map(|&other| self.visit(other, b));
                    let clause = is_beside.chain([!is_here, !line]).collect_vec();
                    self.sat.require(clause);
                }
            }
        }
        Ok(lines)
    }

    /// To be an end of an open tour stands for one of the two.
    fn require_two_lines_each(
        &mut self,
        problem: &Problem,
        lines: &Lines,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let is_ring = problem.demand.closed == Some(true);
        for a in problem.graph.vertices() {
            meter.poll()?;
            let own = problem.graph.neighbours(a).iter().filter_map(|&b| lines.get(&ends(a, b)));
            let end_steps = [0, problem.len() - 1].into_iter().filter(|_| !is_ring);
            let is_end = end_steps.filter_map(|step| self.visit(step, a));
            let literals = own.copied().chain(is_end).collect_vec();
            self.sat.require_exactly(2, &literals);
        }
        Ok(())
    }

    fn visit(&self, step: usize, vertex: Vertex) -> Option<Literal> {
        let row = &self.visits[step];
        row.binary_search_by_key(&vertex, |&(candidate, _)| candidate)
            .ok()
            .map(|index| row[index].1)
    }

    /// Rules out one tour.
    pub fn exclude(&mut self, tour: &[Vertex]) {
        self.forbid(&tour.iter().copied().enumerate().collect_vec(), Vec::new());
    }

    /// Not all these visits, unless one of the literals holds.
    fn forbid(&mut self, visits: &[(usize, Vertex)], unless: Vec<Literal>) {
        let visits: Option<Vec<Literal>> =
            visits.iter().map(|&(step, vertex)| self.visit(step, vertex)).collect();
        if let Some(visits) = visits {
            self.sat.require(visits.into_iter().map(|visit| !visit).chain(unless));
        }
    }

    /// The image of each line that is drawn is drawn too.
    fn require_symmetry(&mut self, problem: &Problem, lines: &Lines) {
        let Some(turn) = problem.turn() else { return self.sat.require([]) };
        for [a, b] in problem.graph.edges() {
            let Some(&line) = lines.get(&[a, b]) else { continue };
            let image = lines.get(&ends(turn[a as usize], turn[b as usize]));
            self.sat.require(image.copied().into_iter().chain([!line]));
        }
    }

    /// Looks for a tour, with at most this effort.
    pub fn advance(&mut self, mut effort: Effort) -> Result<Halt, Stop> {
        Ok(match self.sat.solve(&[], &mut effort)? {
            Verdict::Satisfiable => Halt::Found,
            Verdict::Unsatisfiable => Halt::Exhausted,
            Verdict::OutOfEffort => Halt::OutOfSteps,
        })
    }

    /// The tour just found.
    pub fn path(&self) -> Vec<Vertex> {
        let visited = self.visits.iter().flatten().filter(|&&(_, visit)| self.sat.holds(visit));
        visited.map(|&(vertex, _)| vertex).collect()
    }
}

fn ends(a: Vertex, b: Vertex) -> [Vertex; 2] {
    [a.min(b), a.max(b)]
}
