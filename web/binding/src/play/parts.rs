//! Boards and pegs as the page gets them. `puzlang`'s types of the same names tell the meanings.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Gesture {
    Visit { cell: usize },
    Write { cell: usize, number: usize },
    Erase { cell: usize },
    Carry { from: usize, to: usize },
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BoardLayout {
    cells: Vec<CellLayout>,
    grid: Option<GridLayout>,
    edges: Vec<[usize; 2]>,
    links: Vec<[usize; 2]>,
    wrapped_links: Vec<[usize; 2]>,
    walked: usize,
    has_clues: bool,
    is_closed: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CellLayout {
    name: String,
    label: Option<String>,
    place: [f64; 2],
    layer: usize,
    number: Option<usize>,
    is_given: bool,
    is_legal: bool,
}

#[derive(Serialize, Tsify)]
pub struct GridLayout {
    rows: Vec<String>,
    columns: Vec<String>,
    layers: Vec<String>,
    wraps: [bool; 2],
    piece: String,
}

#[derive(Serialize, Tsify)]
pub struct PegsLayout {
    pegs: Vec<PegLayout>,
    rule: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct PegLayout {
    name: String,
    discs: Vec<DiscLayout>,
    goal: Vec<DiscLayout>,
    capacity: Option<usize>,
    routes: Vec<usize>,
    targets: Vec<usize>,
}

#[derive(Serialize, Tsify)]
pub struct DiscLayout {
    label: String,
    width: usize,
    colour: u32,
}

impl Gesture {
    pub fn of(gesture: puzlang::Gesture) -> Option<Self> {
        Some(match gesture {
            puzlang::Gesture::Visit { cell } => Self::Visit { cell },
            puzlang::Gesture::Write { cell, number } => Self::Write { cell, number },
            puzlang::Gesture::Erase { cell } => Self::Erase { cell },
            puzlang::Gesture::Carry { from, to } => Self::Carry { from, to },
            _ => return None,
        })
    }
}

impl From<Gesture> for puzlang::Gesture {
    fn from(gesture: Gesture) -> Self {
        match gesture {
            Gesture::Visit { cell } => Self::Visit { cell },
            Gesture::Write { cell, number } => Self::Write { cell, number },
            Gesture::Erase { cell } => Self::Erase { cell },
            Gesture::Carry { from, to } => Self::Carry { from, to },
        }
    }
}

impl From<puzlang::BoardLayout> for BoardLayout {
    fn from(board: puzlang::BoardLayout) -> Self {
        Self {
            cells: each_into(board.cells),
            grid: board.grid.map(GridLayout::from),
            edges: board.edges,
            links: board.links,
            wrapped_links: board.wrapped_links,
            walked: board.walked,
            has_clues: board.has_clues,
            is_closed: board.is_closed,
        }
    }
}

impl From<puzlang::CellLayout> for CellLayout {
    fn from(cell: puzlang::CellLayout) -> Self {
        let puzlang::CellLayout { name, label, place, layer, number, is_given, is_legal, .. } =
            cell;
        Self { name, label, place, layer, number, is_given, is_legal }
    }
}

impl From<puzlang::GridLayout> for GridLayout {
    fn from(grid: puzlang::GridLayout) -> Self {
        let puzlang::GridLayout { rows, columns, layers, wraps, piece, .. } = grid;
        Self { rows, columns, layers, wraps, piece }
    }
}

impl From<puzlang::PegsLayout> for PegsLayout {
    fn from(pegs: puzlang::PegsLayout) -> Self {
        Self { pegs: each_into(pegs.pegs), rule: pegs.rule }
    }
}

impl From<puzlang::PegLayout> for PegLayout {
    fn from(peg: puzlang::PegLayout) -> Self {
        let puzlang::PegLayout { name, discs, goal, capacity, routes, targets, .. } = peg;
        Self { name, discs: each_into(discs), goal: each_into(goal), capacity, routes, targets }
    }
}

impl From<puzlang::DiscLayout> for DiscLayout {
    fn from(puzlang::DiscLayout { label, width, colour, .. }: puzlang::DiscLayout) -> Self {
        Self { label, width, colour }
    }
}

fn each_into<T, U: From<T>>(items: Vec<T>) -> Vec<U> {
    items.into_iter().map(U::from).collect()
}
