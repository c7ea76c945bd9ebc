//! Lists every tour of a problem by extending a walk and taking steps back.

mod ledger;

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::graph::{NONE, Vertex};
use super::problem::{Permutation, Problem};
use super::reading::{Places, Reader};
use crate::budget::{Meter, Stop};
use crate::common::random::Draw;
use ledger::Ledger;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Tries the moves in order, and turns back only when there is none.
    Plain,
    /// Tries the most hemmed-in cell first, and turns back as soon as a cell is cut off.
    /// Ties go to the rim, or by chance if there is a seed.
    Warnsdorff(Option<u64>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    Found,
    Exhausted,
    OutOfSteps,
}

pub struct Search {
    problem: Problem,
    looks_ahead: bool,
    /// The vertex pinned to each step, and whether each vertex is pinned.
    pins: Vec<Vertex>,
    is_pinned: Vec<bool>,
    /// Pins that follow a gap, each with every vertex's distance from it.
    beacons: Vec<(usize, Vec<u32>)>,
    turn: Option<Permutation>,
    reader: Option<Reader>,
    /// Among equally hemmed-in vertices, the highest goes first.
    priority: Vec<u64>,
    /// A known tour, whose steps are tried first.
    guide: Vec<Vertex>,
    path: Vec<Vertex>,
    visited: Vec<bool>,
    ledger: Ledger,
    /// Before each step of the path, the ledger's length; after each, where the reading stands.
    marks: Vec<usize>,
    readings: Vec<Places>,
    /// The choices still to try, each with the length of the path that it extends.
    choices: Vec<(u32, Vertex)>,
    steps: u64,
}

impl Search {
    pub fn new(
        problem: &Problem,
        style: Style,
        guide: Vec<Vertex>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        const MOST_DISTANCES: usize = 50_000_000;
        let len = problem.len();
        let graph = &problem.graph;
        let looks_ahead = style != Style::Plain;
        let mut pins = vec![NONE; len];
        let mut is_pinned = vec![false; len];
        let mut beacons = Vec::new();
        let hardest = graph.vertices().min_by_key(|&vertex| graph.degree(vertex));
        let anchor = guide
            .first()
            .copied()
            .or(hardest)
            .filter(|_| problem.demand.as_cycles && problem.pin(0).is_none());
        for (step, vertex) in problem.pins().chain(anchor.map(|vertex| (0, vertex))) {
            (pins[step], is_pinned[vertex as usize]) = (vertex, true);
            if looks_ahead
                && step > 0
                && pins[step - 1] == NONE
                && beacons.len() * len < MOST_DISTANCES
            {
                beacons.push((step, graph.distances(vertex, meter)?));
            }
        }
        let priority = match style {
            Style::Warnsdorff(Some(seed)) => {
                let mut random = fastrand::Rng::with_seed(seed);
                let mut shaken = |&cell| {
                    super::warnsdorff::remoteness(&problem.board, cell).isqrt() / 4 * 64
                        + random.u64(..256)
                };
                problem.cells.iter().map(&mut shaken).collect()
            }
            _ => problem
                .cells
                .iter()
                .map(|&cell| super::warnsdorff::remoteness(&problem.board, cell))
                .collect(),
        };
        let turn = problem.turn();
        let reader = Reader::new(problem);
        let is_hopeless = problem.demand.symmetry.is_some() && turn.is_none();
        // Every tour has the symmetry of a turn that moves no cell.
        let turn = turn.filter(|images| !images.iter().copied().eq(graph.vertices()));
        let mut search = Self {
            ledger: Ledger::new(graph.clone()),
            readings: reader.iter().map(Reader::start).collect(),
            visited: vec![false; len],
            problem: problem.clone(),
            path: Vec::new(),
            marks: Vec::new(),
            choices: Vec::new(),
            steps: 0,
            looks_ahead,
            pins,
            is_pinned,
            beacons,
            turn,
            reader,
            priority,
            guide,
        };
        if !is_hopeless {
            search.offer_choices();
        }
        Ok(search)
    }

    pub fn path(&self) -> &[Vertex] {
        &self.path
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Moves on to the next tour, in at most so many steps.
    pub fn advance(&mut self, steps: u64, meter: &mut Meter) -> Result<Halt, Stop> {
        for _ in 0..steps {
            let Some((length, vertex)) = self.choices.pop() else { return Ok(Halt::Exhausted) };
            meter.tick()?;
            self.steps += 1;
            self.retreat_to(length as usize);
            if !self.step_to(vertex) {
                continue;
            }
            if self.path.len() < self.problem.len() {
                self.offer_choices();
            } else if self.is_wanted() {
                return Ok(Halt::Found);
            }
        }
        Ok(Halt::OutOfSteps)
    }

    /// Knuth's estimate of the steps that the whole search takes, from random descents. It stops at
    /// `enough`.
    pub fn estimate(mut self, enough: f64, meter: &mut Meter) -> Result<f64, Stop> {
        const DESCENTS: u32 = 2000;
        let mut random = fastrand::Rng::with_seed(1);
        let starts = self.choices.clone();
        let mut total = 0.0;
        for _ in 0..DESCENTS {
            self.retreat_to(0);
            self.choices.clone_from(&starts);
            let mut width = 1.0 / f64::from(DESCENTS);
            while self.path.len() < self.problem.len() && total < enough {
                meter.poll()?;
                let length = self.path.len();
                let mut alive = std::mem::take(&mut self.choices);
                total += width * alive.len() as f64;
                alive.retain(|&(_, vertex)| (self.step_to(vertex), self.retreat_to(length)).0);
                width *= alive.len() as f64;
                let Some((_, vertex)) = random.pick(alive) else { break };
                if self.step_to(vertex) && self.path.len() < self.problem.len() {
                    self.offer_choices();
                }
            }
        }
        Ok(total)
    }

    fn is_wanted(&self) -> bool {
        let demand = &self.problem.demand;
        let first = self.path[0];
        let last = self.path[self.path.len() - 1];
        let is_spelt = |reader: &Reader| reader.is_finished(&self.readings[self.path.len()]);

        self.problem.allows_ends(first, last)
            // Of the two directions of a cycle, the one that leaves by the smaller vertex counts.
            && (!demand.as_cycles || self.path[1] < last)
            && self.reader.as_ref().is_none_or(is_spelt)
            && self.turn.as_ref().is_none_or(|turn| self.is_unchanged_by(turn))
    }

    /// Whether the symmetry maps the line of the finished path onto itself.
    fn is_unchanged_by(&self, turn: &[Vertex]) -> bool {
        let ends = (self.path[0], self.path[self.path.len() - 1]);
        let closing = (self.problem.demand.closed == Some(true)).then_some(ends);
        let edges: FxHashSet<_> =
            self.path.iter().copied().tuple_windows().chain(closing).collect();

        let mut images = edges.iter().map(|&(a, b)| (turn[a as usize], turn[b as usize]));
        images.all(|(a, b)| edges.contains(&(a, b)) || edges.contains(&(b, a)))
    }

    fn offer_choices(&mut self) {
        let length = self.path.len();
        let offered = self.choices.len();
        let graph = &self.problem.graph;
        let beacon = self.beacons.get(self.beacons.partition_point(|&(step, _)| step <= length));
        let colours = self.problem.colours.as_ref().filter(|_| self.looks_ahead);
        let fits = |&vertex: &Vertex| match self.pins[length] {
            NONE if self.visited[vertex as usize] || self.is_pinned[vertex as usize] => false,
            NONE => beacon.is_none_or(|(step, distances)| {
                let spare = (step - length).checked_sub(distances[vertex as usize] as usize);
                spare.is_some_and(|spare| colours.is_none() || spare % 2 == 0)
            }),
            pinned => pinned == vertex,
        };
        let choice = |vertex: Vertex| (length as u32, vertex);
        match self.path.last() {
            Some(&head) => self
                .choices
                .extend(graph.neighbours(head).iter().copied().rev().filter(fits).map(choice)),
            None => {
                let second =
                    colours.map(|colours| 2 * colours.iter().filter(|&&colour| colour).count());
                let commoner =
                    second.filter(|&twice| twice != graph.len()).map(|twice| twice > graph.len());
                let may_start = |&at: &Vertex| {
                    colours.zip(commoner).is_none_or(|(all, colour)| all[at as usize] == colour)
                };
                self.choices
                    .extend(graph.vertices().rev().filter(fits).filter(may_start).map(choice));
            }
        }
        if self.looks_ahead {
            let guided = self
                .guide
                .get(length)
                .filter(|_| length == 0 || self.guide[length - 1] == self.path[length - 1]);
            self.choices[offered..].sort_unstable_by_key(|&(_, vertex)| {
                (
                    guided == Some(&vertex),
                    Reverse(self.ledger.ways(vertex)),
                    self.priority[vertex as usize],
                    Reverse(vertex),
                )
            });
        }
    }

    /// Always lengthens the path, and says whether it can still become a tour.
    fn step_to(&mut self, vertex: Vertex) -> bool {
        let head = self.path.last().copied();
        self.marks.push(self.ledger.len());
        self.path.push(vertex);
        self.visited[vertex as usize] = true;
        if let Some(reader) = &self.reader {
            self.readings.truncate(self.path.len());
            let Some(places) = reader.read(&self.readings[self.path.len() - 1], vertex) else {
                return false;
            };
            self.readings.push(places);
        }
        !self.looks_ahead || self.look_ahead(head, vertex)
    }

    fn look_ahead(&mut self, head: Option<Vertex>, vertex: Vertex) -> bool {
        let demand = &self.problem.demand;
        let first = self.path[0];
        let is_closed = demand.closed == Some(true);
        let last = match &self.turn {
            Some(turn) => Some(turn[first as usize]).filter(|_| !is_closed),
            None => self.pins.last().copied().filter(|&last| last != NONE),
        };
        let fits = match (head, &self.turn) {
            (None, _) if is_closed && last.is_none() => true,
            (None, _) => [first].into_iter().chain(last).all(|end| self.ledger.make_end(end)),
            (Some(head), None) => self.ledger.join(head, vertex),
            (Some(head), Some(turn)) => {
                let images = std::iter::successors(Some((head, vertex)), |&(a, b)| {
                    Some((turn[a as usize], turn[b as usize]))
                });
                images.take(4).all(|(a, b)| self.ledger.join(a, b))
            }
        };
        let may_return =
            |&other: &Vertex| !self.visited[other as usize] && self.path.get(1) < Some(&other);
        let can_close =
            || !demand.as_cycles || self.problem.graph.neighbours(first).iter().any(may_return);
        let free_ends = usize::from(!is_closed && last.is_none());
        self.path.len() == self.problem.len()
            || (fits && self.ledger.starved() <= free_ends && can_close())
    }

    fn retreat_to(&mut self, length: usize) {
        if let Some(&mark) = self.marks.get(length) {
            self.ledger.undo_to(mark);
        }
        self.marks.truncate(length);
        for vertex in self.path.drain(length..) {
            self.visited[vertex as usize] = false;
        }
    }
}
