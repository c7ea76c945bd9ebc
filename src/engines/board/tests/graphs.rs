//! Families of graphs for tests, as lists of edges.

use std::rc::Rc;

use fastrand::Rng;
use itertools::Itertools;

use super::meter;
use crate::engines::board::{Board, Graph, Network, Vertex};

pub type Edges = Vec<[Vertex; 2]>;

pub fn order(edges: &Edges) -> Vertex {
    edges.iter().flatten().max().unwrap() + 1
}

pub fn board_of(len: Vertex, edges: &Edges) -> Rc<Board> {
    let graph = Graph::from_edges(len as usize, edges, &mut meter()).unwrap();
    let names = (0..len).map(|name| name.to_string()).collect();
    let network = Some(Network { names, graph });
    Rc::new(Board { size: vec![len.into()], network, ..Board::default() })
}

pub fn renumbered(edges: &Edges, random: &mut Rng) -> Rc<Board> {
    let mut numbers = (0..order(edges)).collect_vec();
    random.shuffle(&mut numbers);
    board_of(order(edges), &edges.iter().map(|edge| edge.map(|at| numbers[at as usize])).collect())
}

/// GP(n, 2), which has no Hamiltonian cycle just if n is 5 modulo 6.
pub fn petersen(n: Vertex) -> Edges {
    (0..n).flat_map(|i| [[i, (i + 1) % n], [i, n + i], [n + i, n + (i + 2) % n]]).collect()
}

/// For an odd n from 5 on it has no Hamiltonian cycle.
pub fn flower_snark(n: Vertex) -> Edges {
    let stars = (0..n).flat_map(|i| (1..4).map(move |arm| [i, arm * n + i]));
    let inner = (0..n).map(|i| [n + i, n + (i + 1) % n]);
    let outer = (0..2 * n).map(|i| [2 * n + i, 2 * n + (i + 1) % (2 * n)]);
    stars.chain(inner).chain(outer).collect()
}

/// A ring with a random chord at each vertex, which is far too wide to sweep. `n` is even.
pub fn ring_with_chords(n: Vertex, random: &mut Rng) -> Edges {
    let mut ends = (0..n).collect_vec();
    random.shuffle(&mut ends);
    let ring = (0..n).map(|i| [i, (i + 1) % n]);
    ring.chain(ends.into_iter().tuples().map(|(a, b)| [a, b])).collect()
}

/// Both graphs without their first edges, whose ends are joined across instead.
pub fn spliced(first: &Edges, second: &Edges) -> Edges {
    let second = second.iter().map(|edge| edge.map(|at| at + order(first))).collect_vec();
    let across = [0, 1].map(|end| [first[0][end], second[0][end]]);
    [&first[1..], &second[1..], &across].concat()
}

/// Cliques of 12 that meet only at a few doors, each of which has two edges to every room.
pub fn rooms(rooms: Vertex, doors: Vertex) -> Edges {
    let mut edges = Edges::new();
    for first in (0..rooms).map(|room| doors + 12 * room) {
        edges.extend((first..first + 12).array_combinations());
        edges.extend((0..2 * doors).map(|place| [place / 2, first + place]));
    }
    edges
}

/// Sparse enough to have forced edges and small cuts, and about as likely to have a Hamiltonian
/// cycle as not.
pub fn small(random: &mut Rng) -> Edges {
    let mut one = |most: Vertex| {
        let len = random.u32(3..=most);
        let mut edges = Edges::new();
        for vertex in 0..len {
            while edges.iter().filter(|edge| edge.contains(&vertex)).count()
                < 2 + usize::from(len > 4 && random.u8(..3) > 0)
            {
                let edge = [vertex, random.u32(..len)];
                if edge[0] != edge[1]
                    && !edges.contains(&edge)
                    && !edges.contains(&[edge[1], vertex])
                {
                    edges.push(edge);
                }
            }
        }
        edges
    };
    let [whole, first, second] = [18, 12, 12].map(&mut one);
    if random.u8(..3) == 0 { spliced(&first, &second) } else { whole }
}

/// By trying every walk.
pub fn has_cycle(graph: &Graph) -> bool {
    fn goes_on(graph: &Graph, walk: &mut Vec<Vertex>) -> bool {
        let head = walk[walk.len() - 1];
        if walk.len() == graph.len() {
            return graph.has_edge(head, 0);
        }
        graph.neighbours(head).iter().any(|&next| {
            if walk.contains(&next) {
                return false;
            }
            walk.push(next);
            let is_found = goes_on(graph, walk);
            walk.pop();
            is_found
        })
    }
    goes_on(graph, &mut vec![0])
}
