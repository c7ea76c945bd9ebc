//! Splits a problem into cases.

use std::sync::Arc;

use super::{Case, FEWEST_VERTICES, Goal, symmetric};
use crate::budget::{Meter, Stop};
use crate::engines::board::graph::{NONE, Vertex};
use crate::engines::board::problem::Problem;

impl Problem {
    /// Cases whose solutions together are the tours, or `None` where that does not work out.
    ///
    /// One demand is beyond them: that the ends are not a move apart, when neither is pinned.
    pub fn cases(&self, meter: &mut Meter) -> Result<Option<Vec<Case>>, Stop> {
        let demand = &self.demand;
        let walk = demand.walk_length();
        let is_ring =
            demand.closed == Some(true) && demand.pins.len() <= 1 && demand.texts.is_empty();
        if (self.has_clues() && !is_ring) || self.len() - walk.saturating_sub(1) < FEWEST_VERTICES {
            return Ok(None);
        }
        if demand.symmetry.is_none() {
            return Ok(Some(if is_ring {
                vec![self.whole(Goal::Ring)]
            } else {
                self.path_case(meter)?.into_iter().collect()
            }));
        }
        let Some(turn) = self.turn() else { return Ok(Some(Vec::new())) };
        if is_ring {
            return symmetric::rings(self, &turn, meter);
        }
        if walk > 1 || demand.closed == Some(true) {
            return Ok(None);
        }
        let [first, last] = self.ends();
        let fits = |start: Vertex, end: Vertex| {
            first.is_none_or(|pin| pin == start) && last.is_none_or(|pin| pin == end)
        };
        symmetric::paths(
            self,
            &turn,
            |a, b| self.allows_ends(a, b) && (fits(a, b) || fits(b, a)),
            meter,
        )
    }

    /// What the pinned walk leaves to do, unless it is no walk.
    fn path_case(&self, meter: &mut Meter) -> Result<Option<Case>, Stop> {
        let walk: Vec<Vertex> =
            self.pins().take(self.demand.walk_length()).map(|(_, vertex)| vertex).collect();
        if !walk.windows(2).all(|step| self.graph.has_edge(step[0], step[1])) {
            return Ok(None);
        }

        let [first, last] = self.ends();
        let behind = &walk[..walk.len().saturating_sub(1)];
        let mut renamed = vec![0; self.len()];
        for &vertex in behind {
            renamed[vertex as usize] = NONE;
        }
        let kept: Vec<Vertex> =
            self.graph.vertices().filter(|&vertex| renamed[vertex as usize] != NONE).collect();
        for (&vertex, name) in kept.iter().zip(0..) {
            renamed[vertex as usize] = name;
        }

        let candidates = |pinned: Option<Vertex>, opposite: Option<Vertex>, is_first: bool| {
            let own_end = |vertex: Vertex| if is_first { first.unwrap_or(vertex) } else { vertex };
            let fits = |vertex: &Vertex| {
                opposite.is_none_or(|other| self.allows_ends(own_end(*vertex), other))
            };
            let all = pinned.map_or_else(|| kept.clone(), |vertex| vec![vertex]);
            all.into_iter().filter(fits).map(|vertex| renamed[vertex as usize]).collect()
        };
        let goal = Goal::Path([
            candidates(walk.last().copied(), last, true),
            candidates(last, first, false),
        ]);
        if behind.is_empty() {
            return Ok(Some(self.whole(goal)));
        }
        let graph = self.graph.induced(&kept, meter)?;
        let cells = self.cells_of(&kept).into();
        let walk = self.cells_of(behind);
        Ok(Some(Case { graph: Arc::new(graph), cells, goal, fold: None, walk }))
    }
}
