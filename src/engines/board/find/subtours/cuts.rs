//! The clauses that rule a short ring out, together with every other way to shut its vertices in.
//!
//! Some edge must leave the ring's vertices, and such a clause is a *cut*. Often more is known. Take
//! the free edges within the ring's vertices. Where a connected *block* of them is bipartite, each
//! of its edges serves one vertex of each side, and the ring shows that both sides need equally
//! many. So as many edges leave the ring from one side as from the other.
//!
//! Then it is enough to list one side of each block, which gives two cuts of half the length. In a
//! directed graph they are the arcs out and the arcs in. Finding the directions like this, ring by
//! ring, also works where only a part of the graph has any. And it needs a variable for each edge
//! only, where two arcs would let the solver waste its time on covers with clashing directions.

use crate::engines::board::find::kernel::Kernel;
use crate::engines::board::graph::Vertex;
use crate::engines::sat::{Clause, Literal};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Outside,
    Unreached,
    Side(bool),
}

/// Some edge leads from one of these vertices to one that is not among those.
#[derive(Clone, Default)]
pub struct Cut {
    pub from: Vec<Vertex>,
    pub others: Vec<Vertex>,
    pub clause: Clause,
}

pub struct Cutter {
    /// For each vertex, its free edges: the other end, and the literal that takes it.
    pub exits: Vec<Vec<(Vertex, Literal)>>,
    /// All are `Outside` between two calls.
    marks: Vec<Mark>,
}

impl Cutter {
    /// The free edges are the first variables, in their order.
    pub fn new(kernel: &Kernel) -> Self {
        let mut exits = vec![Vec::new(); kernel.free.len()];
        for ([a, b], variable) in kernel.free.edges().zip(0..) {
            exits[a as usize].push((b, Literal::positive(variable)));
            exits[b as usize].push((a, Literal::positive(variable)));
        }
        Self { exits, marks: vec![Mark::Outside; kernel.free.len()] }
    }

    /// One cut or two, for the vertices of a ring that misses some.
    pub fn cuts(&mut self, ring: &[Vertex]) -> Vec<Cut> {
        for &vertex in ring {
            self.marks[vertex as usize] = Mark::Unreached;
        }

        let mut cuts = vec![Cut::default(); 2];
        let mut has_sides = false;
        for &start in ring {
            if self.marks[start as usize] != Mark::Unreached {
                continue;
            }
            let (mut sides, is_bipartite) = self.block(start);
            sides.sort_by_key(|side| std::cmp::Reverse(side.clause.len()));
            has_sides |= is_bipartite;
            for (own, cut) in cuts.iter_mut().enumerate() {
                for (index, side) in sides.iter().enumerate() {
                    if index == own || !is_bipartite {
                        cut.from.extend(&side.from);
                        cut.clause.extend(&side.clause);
                    } else {
                        cut.others.extend(&side.from);
                    }
                }
            }
        }

        for &vertex in ring {
            self.marks[vertex as usize] = Mark::Outside;
        }
        cuts.truncate(1 + usize::from(has_sides));
        cuts
    }

    /// Each side of the block with its edges out of the ring, and whether no edge joins one side.
    fn block(&mut self, start: Vertex) -> ([Cut; 2], bool) {
        let mut sides = [Cut::default(), Cut::default()];
        let mut is_bipartite = true;
        let mut waiting = vec![(start, false)];
        self.marks[start as usize] = Mark::Side(false);

        while let Some((vertex, side)) = waiting.pop() {
            let own = &mut sides[usize::from(side)];
            own.from.push(vertex);
            for &(next, literal) in &self.exits[vertex as usize] {
                match self.marks[next as usize] {
                    Mark::Outside => own.clause.push(literal),
                    Mark::Unreached => {
                        self.marks[next as usize] = Mark::Side(!side);
                        waiting.push((next, !side));
                    }
                    Mark::Side(other) => is_bipartite &= other != side,
                }
            }
        }
        (sides, is_bipartite)
    }
}
