//! The pieces that a graph falls into when some vertices are taken out.

use itertools::Itertools;

use crate::budget::{Meter, Stop};
use crate::common::union_find::UnionFind;
use crate::engines::board::graph::{Graph, Vertex};

pub struct Pieces<'a> {
    graph: &'a Graph,
    removed: Vec<Vertex>,
    is_removed: Vec<bool>,
    sets: UnionFind,
    /// How many of the sets are no pieces: the removed vertices, and those that do not count.
    absent: usize,
}

impl<'a> Pieces<'a> {
    /// `members` are the vertices that count, and the others have no edges.
    pub fn without(
        graph: &'a Graph,
        members: &[Vertex],
        removed: Vec<Vertex>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut is_removed = vec![false; graph.len()];
        for &vertex in &removed {
            is_removed[vertex as usize] = true;
        }

        let mut sets = UnionFind::new(graph.len());
        for [a, b] in graph.edges().map(|edge| edge.map(|end| end as usize)) {
            meter.poll()?;
            if !is_removed[a] && !is_removed[b] {
                sets.unite(a, b);
            }
        }
        let absent = graph.len() - members.len() + removed.len();
        Ok(Self { graph, removed, is_removed, sets, absent })
    }

    pub fn count(&self) -> usize {
        self.sets.set_count() - self.absent
    }

    /// The members of the first piece, and those of the others.
    pub fn halves(&mut self, members: &[Vertex]) -> [Vec<Vertex>; 2] {
        let kept = members.iter().copied().filter(|&vertex| !self.is_removed[vertex as usize]);
        let mut first = None;
        let halves = kept.partition(|&vertex| {
            let piece = self.sets.root(vertex as usize);
            *first.get_or_insert(piece) == piece
        });
        halves.into()
    }

    /// Puts vertices back, in the order given, wherever that loses nothing. Gives the rest if they
    /// leave more pieces than their number and the slack.
    pub fn trimmed_if_too_many(
        mut self,
        slack: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Vertex>>, Stop> {
        let mut count = self.removed.len();
        let mut staying = Vec::new();
        for vertex in std::mem::take(&mut self.removed) {
            meter.poll()?;
            // A cycle allows one piece even if nothing is removed, so the last vertex has to stay.
            let most_merged = if count + slack == 1 { 1 } else { 2 };
            let neighbours = self.graph.neighbours(vertex).iter().map(|&next| next as usize);
            let kept = neighbours.filter(|&next| !self.is_removed[next]);
            let touched = kept.map(|next| self.sets.root(next)).unique().take(3).collect_vec();
            if touched.len() > most_merged {
                staying.push(vertex);
                continue;
            }

            for piece in touched {
                self.sets.unite(vertex as usize, piece);
            }
            self.is_removed[vertex as usize] = false;
            self.absent -= 1;
            count -= 1;
        }

        staying.sort_unstable();
        Ok((self.count() > (count + slack).max(1)).then_some(staying))
    }
}
