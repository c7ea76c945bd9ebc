//! Boards as graphs.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::clue_numbers;
use crate::budget::{Meter, Stop};
use crate::engines::board::{Board, Cell};
use crate::picture::{Edge, Graph, Look, Medium, Node, View};

pub fn network(
    board: &Board,
    moves: FxHashSet<[Cell; 2]>,
    view: View,
    meter: &mut Meter,
) -> Result<Graph, Stop> {
    let mut graph = graph(board, meter)?;
    for (node, cell) in graph.nodes.iter_mut().zip(0..).filter(|_| view.look != Some(Look::Degrees))
    {
        node.label = board.labels.get(&cell).cloned().unwrap_or_default();
    }
    for (cell, number) in clue_numbers(board) {
        let node = &mut graph.nodes[cell as usize];
        if view.medium != Medium::Terminal && view.look != Some(Look::Degrees) {
            node.label = format!(
                "{}: step {number}",
                if node.label.is_empty() { &node.name } else { &node.label }
            );
        }
    }
    for edge in &mut graph.edges {
        let [from, to] = edge.ends.map(|end| end as Cell);
        edge.is_marked = moves.contains(&[from, to]) || moves.contains(&[to, from]);
    }
    Ok(graph)
}

/// The moves, with each cell's number of them.
pub fn graph(board: &Board, meter: &mut Meter) -> Result<Graph, Stop> {
    board.check_storable()?;
    let bytes = board.cell_count() as f64 * (size_of::<Cell>() + size_of::<Node>()) as f64;
    meter.budget().reserve(bytes, || format!("a graph of {} cells", board.cell_count()))?;

    let cells = board.cells().collect_vec();
    let mover = board.mover();
    let mut graph = Graph::default();
    for (index, &cell) in cells.iter().enumerate() {
        meter.poll()?;
        let others = mover
            .neighbours(cell)
            .iter()
            .filter_map(|next| cells.binary_search(next).ok())
            .collect_vec();
        let place =
            board.plane().map(|[_, columns]| [(cell % columns) as f64, (cell / columns) as f64]);
        graph.nodes.push(Node {
            name: board.name(cell),
            label: others.len().to_string(),
            place,
            tint: None,
        });
        let edge =
            |other: usize| Edge { ends: [index, other], is_one_way: false, is_marked: false };
        graph.edges.extend(others.into_iter().filter(|&other| index < other).map(edge));
    }
    Ok(graph)
}
