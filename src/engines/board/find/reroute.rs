//! Finds a tour through many clues by local search. It proves nothing, but where the clues leave
//! a large board many tours, it is far quicker than the SAT solver.
//!
//! It keeps a walk of the right length that meets every clue, but may visit some cells twice and
//! miss others. A step takes a short stretch near such a fault, and lays it anew along the route
//! that scores best. A missed cell's reward and a crowded cell's penalty grow for as long as the
//! fault lasts, which drives the faults about until they meet and cancel. The idea is that of
//! negotiated congestion in the routing of circuits.

use std::ops::Range;

use fastrand::Rng;
use itertools::Itertools;

use super::candidates::Candidates;
use crate::budget::{Meter, Stop};
use crate::common::random::Draw;
use crate::engines::board::graph::{Graph, Vertex};
use crate::engines::sat::Effort;

const LONGEST_STRETCH: usize = 12;

/// What a fault adds to its cell's weight in each round, and the share of that which stays.
const RAISE: f32 = 0.3;
const RETENTION: f32 = 0.99;

/// The most that chance adds to a route's score, to break ties.
const NOISE: f32 = 0.3;

pub struct Rerouter<'a> {
    graph: &'a Graph,
    candidates: Candidates,
    walk: Vec<Vertex>,
    visits: Vec<u32>,
    /// For being visited at all, beyond the 1 that every cell gives.
    rewards: Vec<f32>,
    /// For each further visit.
    penalties: Vec<f32>,
    /// The routes of the present stretch, as a tree.
    routes: Vec<Route>,
    /// Where in `routes` each cell was last the end of one.
    latest: Vec<usize>,
    spent: Effort,
}

/// The best way found to have this cell at some step.
#[derive(Clone, Copy)]
struct Route {
    cell: Vertex,
    parent: Option<usize>,
    score: f32,
}

impl<'a> Rerouter<'a> {
    /// `None` if no walk meets the clues.
    pub fn new(graph: &'a Graph, candidates: Candidates, random: &mut Rng) -> Option<Self> {
        let mut walk: Vec<Vertex> = Vec::new();
        let mut visits = vec![0; graph.len()];
        for row in &candidates {
            let follows = |&&cell: &&Vertex| walk.last().is_none_or(|&at| graph.has_edge(at, cell));
            let &cell = random.pick(row.iter().filter(follows).collect_vec())?;
            walk.push(cell);
            visits[cell as usize] += 1;
        }

        Some(Self {
            graph,
            candidates,
            walk,
            visits,
            rewards: vec![0.0; graph.len()],
            penalties: vec![0.0; graph.len()],
            routes: Vec::new(),
            latest: vec![0; graph.len()],
            spent: 0,
        })
    }

    /// The walk, if it becomes a tour within this effort. A later call goes on from there.
    pub fn advance(
        &mut self,
        effort: Effort,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<&[Vertex]>, Stop> {
        self.spent = 0;
        while self.visits.contains(&0) {
            if self.spent >= effort {
                return Ok(None);
            }
            self.adjust_weights();

            let faulty =
                (0..self.walk.len()).filter(|&step| self.is_near_fault(step)).collect_vec();
            for _ in &faulty {
                meter.tick()?;
                let stretch = self.stretch_around(faulty[random.index(faulty.len())], random);
                self.reroute(stretch, random);
            }
            self.spent += self.walk.len() as Effort;
        }
        Ok(Some(&self.walk))
    }

    fn adjust_weights(&mut self) {
        for (cell, &visits) in self.visits.iter().enumerate() {
            self.rewards[cell] *= RETENTION;
            self.penalties[cell] *= RETENTION;
            match visits {
                0 => self.rewards[cell] += RAISE,
                1 => {}
                _ => self.penalties[cell] += RAISE,
            }
        }
    }

    fn can_move(&self, step: usize) -> bool {
        self.candidates.get(step).is_some_and(|row| row.len() > 1)
    }

    fn is_near_fault(&self, step: usize) -> bool {
        let cell = self.walk[step];
        let is_missed = |&next: &Vertex| self.visits[next as usize] == 0;
        self.can_move(step)
            && (self.visits[cell as usize] > 1 || self.graph.neighbours(cell).iter().any(is_missed))
    }

    /// It never takes in a clue, so some step of the walk lies beside it.
    fn stretch_around(&self, step: usize, random: &mut Rng) -> Range<usize> {
        let mut stretch = step..step + 1;
        for _ in 0..random.index(LONGEST_STRETCH) {
            let grows_back = stretch.start > 0 && self.can_move(stretch.start - 1);
            let grows_on = self.can_move(stretch.end);
            if grows_back && (!grows_on || random.bool()) {
                stretch.start -= 1;
            } else if grows_on {
                stretch.end += 1;
            }
        }
        stretch
    }

    /// Lays the stretch anew, unless that scores less.
    fn reroute(&mut self, stretch: Range<usize>, random: &mut Rng) {
        // A stretch at the start of the walk is laid backwards.
        let (from, steps, to) = match stretch.start.checked_sub(1) {
            Some(before) => (before, stretch.clone().collect_vec(), self.walk.get(stretch.end)),
            None => (stretch.end, stretch.clone().rev().collect_vec(), None),
        };
        let (from, to) = (self.walk[from], to.copied());

        let mut old_score = 0.0;
        for &cell in &self.walk[stretch.clone()] {
            self.visits[cell as usize] -= 1;
            old_score += self.worth(cell, self.visits[cell as usize] == 0);
        }

        let best = self.best_route(from, &steps, to, random);
        if self.routes[best].score >= old_score {
            let cells = self.cells_back_from(best).collect_vec();
            for (&step, cell) in steps.iter().rev().zip(cells) {
                self.walk[step] = cell;
            }
        }
        for &cell in &self.walk[stretch] {
            self.visits[cell as usize] += 1;
        }
    }

    /// By dynamic programming over the steps, with the best route to each cell kept at each.
    fn best_route(
        &mut self,
        from: Vertex,
        steps: &[usize],
        to: Option<Vertex>,
        random: &mut Rng,
    ) -> usize {
        let reaching = self.cells_that_reach(to, steps);
        self.routes.clear();
        self.routes.push(Route { cell: from, parent: None, score: 0.0 });

        let mut layer = 0..1;
        for (index, &step) in steps.iter().enumerate() {
            for parent in layer.clone() {
                for &cell in self.graph.neighbours(self.routes[parent].cell) {
                    self.spent += 2;
                    let allowed = reaching.get(steps.len() - 1 - index);
                    if allowed.unwrap_or(&self.candidates[step]).binary_search(&cell).is_ok() {
                        let noise = NOISE * random.f32() / steps.len() as f32;
                        self.extend(parent, cell, noise, layer.end);
                    }
                }
            }
            layer = layer.end..self.routes.len();
        }

        let by_score =
            |&a: &usize, &b: &usize| self.routes[a].score.total_cmp(&self.routes[b].score);
        layer.max_by(by_score).expect("the old route is one")
    }

    /// The candidates of the later half of the steps from which `to` comes in time, last step first.
    fn cells_that_reach(&self, to: Option<Vertex>, steps: &[usize]) -> Candidates {
        let Some(to) = to else { return Vec::new() };
        let mut rows = vec![vec![to]];
        for &step in steps[steps.len() / 2..].iter().rev() {
            let later = &rows[rows.len() - 1];
            let beside = later.iter().flat_map(|&cell| self.graph.neighbours(cell)).copied();
            let is_candidate = |cell: &Vertex| self.candidates[step].binary_search(cell).is_ok();
            rows.push(beside.sorted_unstable().dedup().filter(is_candidate).collect());
        }
        rows.split_off(1)
    }

    /// Keeps the route if it is the best to its cell among those from `layer_start` on.
    fn extend(&mut self, parent: usize, cell: Vertex, noise: f32, layer_start: usize) {
        let is_first_visit = self.visits[cell as usize] == 0
            && self.cells_back_from(parent).all(|earlier| earlier != cell);
        let score = self.routes[parent].score + self.worth(cell, is_first_visit) + noise;
        let route = Route { cell, parent: Some(parent), score };

        let latest = self.latest[cell as usize];
        match self.routes.get_mut(latest).filter(|it| latest >= layer_start && it.cell == cell) {
            Some(rival) if rival.score < score => *rival = route,
            Some(_) => {}
            None => {
                self.latest[cell as usize] = self.routes.len();
                self.routes.push(route);
            }
        }
    }

    fn worth(&self, cell: Vertex, is_only_visit: bool) -> f32 {
        let cell = cell as usize;
        if is_only_visit { 1.0 + self.rewards[cell] } else { -self.penalties[cell] }
    }

    fn cells_back_from(&self, route: usize) -> impl Iterator<Item = Vertex> {
        let chain = std::iter::successors(Some(route), |&route| self.routes[route].parent);
        chain.map(|route| self.routes[route].cell)
    }
}

#[cfg(test)]
mod tests;
