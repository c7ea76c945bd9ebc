//! Retrograde analysis (Bellman; Thompson), for games in which positions repeat.
//!
//! A position is won if some move leads to a lost one, and lost if all lead to won ones. Working
//! backwards from the ends finds every position that a player can force to an end in their favour.
//! From all others, both can hold a draw or play for ever.
//!
//! The positions are explored breadth first, and the backward pass is made whenever they have grown
//! by half. A position that is not explored yet counts as undecided, so a win or a loss that a pass
//! finds is final. Only a draw needs all positions.

use super::positions::Positions;
use super::{Id, Rules, Score, entry};
use crate::budget::{Meter, Stop};

/// A position's place in the order of discovery.
type Node = u32;

#[derive(Default)]
pub struct Retrograde {
    /// By node. The first is the root.
    positions: Vec<Id>,
    /// By position.
    nodes: Vec<Option<Node>>,
    /// By explored node: where its moves end in `moves`, and its score if the game ends there.
    explored: Vec<(usize, Option<Score>)>,
    moves: Vec<Node>,
    /// How many layers around the root are explored, and the node at which the next one ends.
    layers: u32,
    layer_end: usize,
    /// By node, from the last backward pass.
    verdicts: Vec<Option<Verdict>>,
    is_complete: bool,
    size_at_pass: usize,
}

/// A forced end.
#[derive(Clone, Copy, PartialEq)]
pub struct Verdict {
    pub score: Score,
    /// The moves by both players until then, if the winner hurries and the loser delays.
    pub plies: u32,
}

impl Retrograde {
    /// Goes on with the position's score, by one expansion at most.
    pub fn step<R: Rules>(
        &mut self,
        positions: &mut Positions<R>,
        root: Id,
        meter: &mut Meter,
    ) -> Result<Option<Score>, R::Error> {
        if let Some(verdict) = self.verdict(root) {
            return Ok(Some(verdict.score));
        }
        if self.is_complete && self.node(root).is_some() {
            return Ok(Some(Score::Draw));
        }
        self.explore(positions, root, meter)?;
        Ok(None)
    }

    /// Whether the position is the root, and no more exploring can find it a quicker end.
    pub fn is_exact(&self, position: Id) -> bool {
        let is_near = |verdict: Verdict| self.is_analysed() && verdict.plies < self.layers;
        self.positions.first() == Some(&position)
            && (self.is_complete || self.verdict(position).is_some_and(is_near))
    }

    pub fn verdict(&self, position: Id) -> Option<Verdict> {
        *self.verdicts.get(self.node(position)? as usize)?
    }

    fn node(&self, position: Id) -> Option<Node> {
        *self.nodes.get(position as usize)?
    }

    fn size(&self) -> usize {
        self.explored.len() + self.moves.len()
    }

    /// Whether the last backward pass saw all that is explored.
    fn is_analysed(&self) -> bool {
        self.size_at_pass == self.size()
    }

    fn discover(&mut self, position: Id) -> Node {
        *entry(&mut self.nodes, position).get_or_insert_with(|| {
            self.positions.push(position);
            (self.positions.len() - 1) as Node
        })
    }

    /// Explores the next position. Another root starts the exploration again.
    pub fn explore<R: Rules>(
        &mut self,
        positions: &mut Positions<R>,
        root: Id,
        meter: &mut Meter,
    ) -> Result<(), R::Error> {
        if self.positions.first() != Some(&root) {
            *self = Self { layer_end: 1, ..Self::default() };
            self.discover(root);
        }

        let position = self.positions[self.explored.len()];
        let mut next = Vec::new();
        let mut ending = positions.result(position)?;
        if ending.is_none() {
            positions.expand(position, &mut next, meter)?;
            ending = next.is_empty().then(|| positions.convention.when_stuck());
        }
        for position in next {
            let node = self.discover(position);
            self.moves.push(node);
        }
        self.explored.push((self.moves.len(), ending));

        if self.explored.len() == self.layer_end {
            self.layers += 1;
            self.layer_end = self.positions.len();
        }

        let is_exhausted = self.explored.len() == self.positions.len();
        if is_exhausted || 2 * self.size() >= 3 * self.size_at_pass {
            self.work_backwards(meter)?;
            self.size_at_pass = self.size();
            self.is_complete = is_exhausted;
        }
        Ok(())
    }

    /// The moves of each explored node.
    fn each_node(&self) -> impl Iterator<Item = (Node, &[Node])> {
        let mut start = 0;
        (0..).zip(&self.explored).map(move |(node, &(end, _))| {
            (node, &self.moves[std::mem::replace(&mut start, end)..end])
        })
    }

    /// For each node, those with a move to it: where they start in the second list.
    fn predecessors(&self, meter: &mut Meter) -> Result<(Vec<usize>, Vec<Node>), Stop> {
        let mut starts = vec![0; self.positions.len() + 1];
        for &next in &self.moves {
            starts[next as usize] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }

        // Each list is filled from its end, which leaves `starts` at its start.
        let mut predecessors = vec![0; self.moves.len()];
        for (node, moves) in self.each_node() {
            meter.poll()?;
            for &next in moves {
                starts[next as usize] -= 1;
                predecessors[starts[next as usize]] = node;
            }
        }
        Ok((starts, predecessors))
    }

    /// Nodes are decided in the order of their plies, so a win takes its quickest move and a loss
    /// its slowest.
    fn work_backwards(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        const BYTES_PER_NODE: usize = 28;
        let count = self.positions.len();
        let bytes = BYTES_PER_NODE as f64 * count as f64 + size_of_val(&self.moves[..]) as f64;
        meter.budget().reserve(bytes, || format!("a search past {count} states"))?;

        let (starts, predecessors) = self.predecessors(meter)?;
        let mut hopes: Vec<usize> = self.each_node().map(|(_, moves)| moves.len()).collect();
        let mut verdicts = vec![None; count];
        let mut queue = Vec::new();
        for (node, &(_, ending)) in self.explored.iter().enumerate() {
            if let Some(score @ (Score::Win | Score::Loss)) = ending {
                verdicts[node] = Some(Verdict { score, plies: 0 });
                queue.push((node, Verdict { score, plies: 0 }));
            }
        }

        let mut done = 0;
        while let Some(&(node, reply)) = queue.get(done) {
            meter.poll()?;
            done += 1;
            for &before in &predecessors[starts[node]..starts[node + 1]] {
                let before = before as usize;
                hopes[before] -= 1;
                if verdicts[before].is_none() && (reply.score == Score::Loss || hopes[before] == 0)
                {
                    let verdict = Verdict { score: reply.score.opposite(), plies: reply.plies + 1 };
                    verdicts[before] = Some(verdict);
                    queue.push((before, verdict));
                }
            }
        }
        self.verdicts = verdicts;
        Ok(())
    }
}
