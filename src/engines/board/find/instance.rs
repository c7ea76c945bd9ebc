//! A case as a graph in which to find a Hamiltonian cycle.
//!
//! A case that asks for a cycle is that already. One that asks for a path gets a *chain* of extra
//! vertices, whose two outer ones, the *hubs*, are joined to all possible starts and ends:
//!
//! ```text
//! starts ==== hub --- o --- hub ==== ends
//! ```
//!
//! The middle of the chain has only two edges, so a Hamiltonian cycle runs through all of it, and
//! the rest of that cycle is the path.
//!
//! A board whose moves all change colour is bipartite. That is worth keeping, because only then is
//! the search for a cover sure to find one if there is one. So the starts are cut down to one
//! colour and the ends to one, and the chain has three vertices or four, whichever makes the
//! colours alternate.

use std::sync::Arc;

use super::links::{Links, follow};
use crate::budget::{Meter, Stop};
use crate::engines::board::Cell;
use crate::engines::board::case::{Case, Goal};
use crate::engines::board::graph::{Graph, Vertex};
use crate::engines::board::problem::Problem;

/// A hub with more edges than this slows down every search that passes it.
const MANY_ENDS: usize = 500;

/// How many are kept for a quick first try.
const FEW_ENDS: usize = 12;

/// The two hubs, and a vertex between them.
const SHORTEST_CHAIN: usize = 3;

/// A row and a column.
pub type Place = [i64; 2];

/// The possible starts and the possible ends of a path, each in order.
type Ends = [Vec<Vertex>; 2];

#[derive(Clone)]
pub struct Instance {
    pub case: Case,
    /// The case's vertices, and then the chain.
    pub graph: Arc<Graph>,
    /// Each vertex's colour, if every edge is known to join two different ones.
    pub colours: Option<Arc<[bool]>>,
    /// The number of cells in a row of the board.
    row_length: u64,
}

impl Instance {
    pub fn new(problem: &Problem, case: &Case, meter: &mut Meter) -> Result<Self, Stop> {
        Self::build(problem, case, usize::MAX, meter)
    }

    /// For a path with many possible ends, an instance with only those that have the fewest moves.
    /// One of them will usually do.
    pub fn with_few_ends(
        problem: &Problem,
        case: &Case,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        match &case.goal {
            Goal::Path(ends) if ends.iter().any(|list| list.len() > MANY_ENDS) => {
                Self::build(problem, case, FEW_ENDS, meter).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn build(
        problem: &Problem,
        case: &Case,
        most_ends: usize,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let colours = if Arc::ptr_eq(&case.graph, &problem.graph) {
            problem.colours.clone()
        } else {
            case.graph.colouring(meter)?.map(Arc::from)
        };
        let row_length = problem.board.size[1..].iter().product();
        let mut instance =
            Self { case: case.clone(), graph: case.graph.clone(), colours, row_length };

        if let Goal::Path(ends) = &case.goal {
            instance.close_path(ends.clone(), most_ends, meter)?;
        }
        Ok(instance)
    }

    /// Adds the chain, with at most `most_ends` of the starts and as many of the ends.
    fn close_path(
        &mut self,
        mut ends: Ends,
        most_ends: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut chain_length = SHORTEST_CHAIN;
        if let Some(colours) = self.colours.take()
            && let Some([start_colour, end_colour]) = end_colours(&colours, &ends)
        {
            ends[0].retain(|&vertex| colours[vertex as usize] == start_colour);
            ends[1].retain(|&vertex| colours[vertex as usize] == end_colour);
            if start_colour != end_colour {
                chain_length += 1;
            }
            let chain = [!start_colour, start_colour].into_iter().cycle().take(chain_length);
            self.colours = Some(colours.iter().copied().chain(chain).collect());
        }

        for list in ends.iter_mut().filter(|list| list.len() > most_ends) {
            list.sort_by_key(|&vertex| self.graph.degree(vertex));
            list.truncate(most_ends);
            list.sort_unstable();
        }
        self.graph = Arc::new(with_chain(&self.graph, &ends, chain_length, meter)?);
        Ok(())
    }

    /// The tour that a Hamiltonian cycle stands for. On a board that is folded by a symmetry it
    /// may stand for none, since it may unfold into several rings.
    pub fn tour(&self, links: &[Links]) -> Option<Vec<Cell>> {
        let first_hub = self.case.graph.len() as Vertex;
        let cycle = match self.case.goal {
            Goal::Ring => follow(links, 0, links[0][1]),
            Goal::Path(_) => follow(links, first_hub, first_hub + 1),
        };

        let solution: Vec<Vertex> = cycle.filter(|&vertex| vertex < first_hub).collect();
        debug_assert_eq!(solution.len(), self.case.graph.len(), "the links are one ring");
        self.case.tour(&solution)
    }

    /// Whether a Hamiltonian cycle stands for a tour.
    pub fn accepts(&self, links: &[Links]) -> bool {
        !self.case.needs_odd() || self.tour(links).is_some()
    }

    /// The question for one of two halves that meet only at a pair of vertices. `members` has the
    /// half and the pair, in order. They are its vertices, and one more stands for the other half.
    pub fn half(
        &self,
        members: &[Vertex],
        pair: [Vertex; 2],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let pair = pair.map(|end| members.partition_point(|&other| other < end) as Vertex);
        let inner = self.graph.induced(members, meter)?;
        let inner = inner.edges().filter(|edge| !edge.iter().all(|end| pair.contains(end)));
        let outer = pair.map(|end| [end, members.len() as Vertex]);
        let edges: Vec<[Vertex; 2]> = inner.chain(outer).collect();

        let graph = Graph::from_edges(members.len() + 1, &edges, meter)?;
        let colours = graph.colouring(meter)?.map(Arc::from);
        Ok(Self { colours, ..self.part(graph, &[members, &members[..1]].concat()) })
    }

    /// The question for another graph, whose vertices have the places and colours of these.
    pub fn part(&self, graph: Graph, members: &[Vertex]) -> Self {
        let graph = Arc::new(graph);
        let cells = members.iter().map(|&member| self.cell(member).unwrap_or(0)).collect();
        let case =
            Case { graph: graph.clone(), cells, goal: Goal::Ring, fold: None, walk: Vec::new() };
        let own_colours = |all: &Arc<[bool]>| members.iter().map(|&at| all[at as usize]).collect();
        let colours = self.colours.as_ref().map(own_colours);
        Self { case, graph, colours, row_length: self.row_length }
    }

    /// The rows and columns that its places lie in. `None` for a graph that is no board.
    pub fn extent(&self) -> Option<[usize; 2]> {
        let last = self.case.cells.iter().max().filter(|_| self.row_length > 1)?;
        Some([last / self.row_length + 1, self.row_length].map(|count| count as usize))
    }

    /// `None` for the chain.
    pub fn cell(&self, vertex: Vertex) -> Option<Cell> {
        self.case.cells.get(vertex as usize).copied()
    }

    /// Roughly where a vertex lies, to steer searches by. The chain is put in the first corner.
    pub fn place(&self, vertex: Vertex) -> Place {
        match self.cell(vertex) {
            Some(cell) => [(cell / self.row_length) as i64, (cell % self.row_length) as i64],
            None => [0, 0],
        }
    }
}

/// The colours of a path's start and end, if fixing them loses no more than a direction.
fn end_colours(colours: &[bool], ends: &Ends) -> Option<[bool; 2]> {
    // A path alternates, so if one colour is commoner, it has both ends.
    let true_ones = colours.iter().filter(|&&colour| colour).count();
    let false_ones = colours.len() - true_ones;
    if true_ones != false_ones {
        return Some([true_ones > false_ones; 2]);
    }

    // Otherwise its ends differ. Where both lists are the same, a path can be turned round.
    let has = |list: &[Vertex], colour| list.iter().any(|&at| colours[at as usize] == colour);
    let can_start_on = |colour: bool| has(&ends[0], colour) && has(&ends[1], !colour);
    match (can_start_on(false), can_start_on(true)) {
        (true, true) if ends[0] != ends[1] => None,
        (true, _) => Some([false, true]),
        (false, _) => Some([true, false]),
    }
}

fn with_chain(graph: &Graph, ends: &Ends, length: usize, meter: &mut Meter) -> Result<Graph, Stop> {
    let first_hub = graph.len() as Vertex;
    let last_hub = first_hub + length as Vertex - 1;

    Graph::build(graph.len() + length, meter, |vertex, neighbours| {
        if vertex < first_hub {
            neighbours.extend(graph.neighbours(vertex));
            for (list, hub) in ends.iter().zip([first_hub, last_hub]) {
                if list.binary_search(&vertex).is_ok() {
                    neighbours.push(hub);
                }
            }
        } else if vertex == first_hub {
            neighbours.extend(&ends[0]);
            neighbours.push(vertex + 1);
        } else if vertex == last_hub {
            neighbours.extend(&ends[1]);
            neighbours.push(vertex - 1);
        } else {
            neighbours.extend([vertex - 1, vertex + 1]);
        }
    })
}
