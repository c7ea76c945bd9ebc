//! A board, cell by cell, for a front end that takes moves from a pointer.

use itertools::Itertools;

use super::gestures::{next_cells, through_clues};
use super::pieces::piece_name;
use super::pins::Pins;
use super::position::Position;
use crate::engines::board::{Board, Cell, Wrap, file_name};
use crate::library::prelude::*;
use crate::library::puzzles::layout::{BoardLayout, CellLayout, GridLayout, Layout};
use crate::picture::{figures, layout::places};

const LARGEST_AREA: u64 = 2500;
const MOST_NODES: u64 = 300;
const MOST_EDGES: usize = 5000;

pub fn layout(position: &Position, start: &Position, meter: &mut Meter) -> Outcome<Layout> {
    let board = &*position.stage.board;
    if is_too_large(board) {
        return Ok(Layout::TooLarge);
    }

    let position = through_clues(position);
    let cells = board.cells().collect_vec();
    let index = |cell: Cell| cells.partition_point(|&other| other < cell);
    let mut laid_out = blank_cells(board, meter)?;

    let numbered = Pins::new(&position.stage, &position.walk).cells;
    for (&step, &cell) in &numbered {
        laid_out[index(cell)].number = Some(step as usize + 1);
    }
    for &cell in Pins::new(&start.stage, &start.walk).cells.values() {
        laid_out[index(cell)].is_given = true;
    }
    for cell in next_cells(&position) {
        laid_out[index(cell)].is_legal = true;
    }

    let flat = Board { wrap: Wrap::Flat, ..board.clone() };
    let mut links = Vec::new();
    let mut wrapped_links = Vec::new();
    for ((step, &from), (next, &to)) in numbered.iter().tuple_windows() {
        if step + 1 == *next && board.is_move(from, to) {
            links.push([from, to].map(index));
            wrapped_links.extend((!flat.is_move(from, to)).then(|| [from, to].map(index)));
        }
    }

    let edges = board.network.iter().flat_map(|network| network.graph.edges());
    let walk = &position.walk;
    Ok(Layout::Board(BoardLayout {
        cells: laid_out,
        grid: board.network.is_none().then(|| grid(board)),
        edges: edges.map(|ends| ends.map(|end| end as usize)).collect(),
        links,
        wrapped_links,
        walked: walk.len(),
        has_clues: !start.stage.board.clues.is_empty(),
        is_closed: walk.len() == cells.len()
            && matches!(walk[..], [first, _, .., last] if board.is_move(last, first)),
    }))
}

fn is_too_large(board: &Board) -> bool {
    match &board.network {
        Some(network) => board.area() > MOST_NODES || network.graph.edge_count() > MOST_EDGES,
        None => board.area() > LARGEST_AREA,
    }
}

/// The number of layers of a grid.
fn depth(board: &Board) -> u64 {
    board.size.iter().skip(2).product()
}

fn blank_cells(board: &Board, meter: &mut Meter) -> Outcome<Vec<CellLayout>> {
    let places = if board.network.is_some() {
        places(&figures::board::graph(board, meter)?, true, meter)?
    } else {
        let points = board.cells().map(|cell| board.point(cell));
        points.map(|point| [point[1] as f64, point[0] as f64]).collect()
    };
    let blank = |(cell, place)| CellLayout {
        name: board.name(cell),
        label: board.labels.get(&cell).cloned(),
        place,
        layer: (cell % depth(board)) as usize,
        number: None,
        is_given: false,
        is_legal: false,
    };
    Ok(board.cells().zip(places).map(blank).collect())
}

fn grid(board: &Board) -> GridLayout {
    let is_plane = board.plane().is_some();
    let (rows, columns) = (board.size[0], board.size[1]);
    let row = |row: u64| if is_plane { rows - row } else { row }.to_string();
    let column = |column: u64| if is_plane { file_name(column) } else { column.to_string() };
    let layer = |layer| figures::board::layer_title(board, layer).unwrap_or_default();
    GridLayout {
        rows: (0..rows).map(row).collect(),
        columns: (0..columns).map(column).collect(),
        layers: (0..depth(board)).map(layer).collect(),
        wraps: [board.wraps(1), board.wraps(0)],
        piece: piece_name(&board.leaps),
    }
}
