//! Looks for cells whose neighbours cannot give them all their moves, as in Hall's theorem.
//!
//! Each vertex *takes* moves from its neighbours, and *gives* as many. Unlike in a cover, the two
//! need not be the same edges. That makes it a bipartite matching, in which a search that finds no
//! augmenting path has reached just such a set.

use smallvec::SmallVec;

use crate::budget::{Meter, Stop};
use crate::engines::board::graph::{NONE, Vertex};
use crate::engines::board::problem::Problem;

/// A first pass stops each search after so many vertices, so that a small set is found quickly.
const NEARBY: usize = 100;

pub struct Flow<'a> {
    problem: &'a Problem,
    /// For each vertex, those that it gives a move to.
    takers: Vec<SmallVec<[Vertex; 2]>>,
    /// For each vertex, how many moves it still needs.
    lacks: Vec<u8>,
    /// The vertices that the last search has reached, in order.
    reached: Vec<Vertex>,
    /// For each of those, which vertex would take its move, and from which giver.
    ways: Vec<Option<[Vertex; 2]>>,
}

#[derive(PartialEq, Eq)]
enum Searched {
    /// This taker can have one more from this giver.
    Spare([Vertex; 2]),
    Exhausted,
    Unfinished,
}

impl<'a> Flow<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            takers: vec![SmallVec::new(); problem.len()],
            lacks: problem.graph.vertices().map(|at| problem.most_moves(at) as u8).collect(),
            reached: Vec::new(),
            ways: vec![None; problem.len()],
        }
    }

    /// Serves as many as it can. Gives the set that is left short, and by how many moves. It stops
    /// as soon as that is more than the free ends explain.
    pub fn fill(&mut self, meter: &mut Meter) -> Result<(Vec<Vertex>, usize), Stop> {
        let mut starved = Vec::new();
        let mut shortage = 0;
        for (most, vertex) in
            itertools::iproduct!([NEARBY, usize::MAX], self.problem.graph.vertices())
        {
            while self.lacks[vertex as usize] > 0 {
                match self.search(vertex, most, true, meter)? {
                    Searched::Spare(last) => self.augment(last),
                    Searched::Unfinished => break,
                    Searched::Exhausted => {
                        starved.extend(&self.reached);
                        shortage += 1;
                    }
                }
                self.lacks[vertex as usize] -= 1;
            }
            if shortage > self.problem.free_ends() {
                break;
            }
        }
        starved.sort_unstable();
        starved.dedup();
        Ok((starved, shortage))
    }

    /// The vertex, those whose moves it could take instead of its own, and so on.
    pub fn rivals_of(&mut self, start: Vertex, meter: &mut Meter) -> Result<Vec<Vertex>, Stop> {
        self.search(start, usize::MAX, false, meter)?;
        Ok(self.reached.clone())
    }

    fn search(
        &mut self,
        source: Vertex,
        most: usize,
        wants_spare: bool,
        meter: &mut Meter,
    ) -> Result<Searched, Stop> {
        for vertex in self.reached.drain(..) {
            self.ways[vertex as usize] = None;
        }
        self.reached.push(source);
        self.ways[source as usize] = Some([NONE; 2]);

        for index in 0..most {
            meter.tick()?;
            let Some(&taker) = self.reached.get(index) else { return Ok(Searched::Exhausted) };
            for &giver in self.problem.graph.neighbours(taker) {
                let rivals = &self.takers[giver as usize];
                if rivals.contains(&taker) {
                    continue;
                }
                if wants_spare && rivals.len() < self.problem.most_moves(giver) {
                    return Ok(Searched::Spare([taker, giver]));
                }
                for &rival in rivals {
                    if self.ways[rival as usize].is_none() {
                        self.ways[rival as usize] = Some([taker, giver]);
                        self.reached.push(rival);
                    }
                }
            }
        }
        Ok(Searched::Unfinished)
    }

    fn augment(&mut self, [mut taker, giver]: [Vertex; 2]) {
        self.takers[giver as usize].push(taker);
        while let Some([earlier, giver]) = self.ways[taker as usize].filter(|way| way[0] != NONE) {
            let takers = &mut self.takers[giver as usize];
            takers.retain(|&mut other| other != taker);
            takers.push(earlier);
            taker = earlier;
        }
    }
}
