//! Why a board has no tour.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::network::network;
use super::{clue_numbers, grid, stand_in};
use crate::budget::{Meter, Stop};
use crate::engines::board::disproof::Argument;
use crate::engines::board::{Board, Cell, Reason};
use crate::picture::{Element, Grid, Medium, Scene, Tile, Tint, View};

/// A cell's colour, and the number of its piece.
type Marking = (Option<Tint>, Option<usize>);

/// The cells that an argument speaks of, coloured as it says.
pub fn argument(
    board: &Board,
    reason: Option<&Reason>,
    view: View,
    words: String,
    caption: String,
) -> Result<Scene, Stop> {
    if let Some(scene) = stand_in(board, 0, view, &caption)? {
        return Ok(scene);
    }
    let mover = board.mover();
    // The axis across which the argument counts lines. On 3x4 that is the longer one.
    let narrow = usize::from(match reason {
        Some(Reason::Narrow(width)) => board.size[0] != *width,
        Some(Reason::InnerEnd(cell)) => {
            board.size[0] != 4 || board.point(*cell)[0].is_multiple_of(3)
        }
        _ => board.size.len() > 1 && board.size[1] < board.size[0],
    });
    let mut piece = FxHashSet::default();
    let mut waiting =
        if let Some(Reason::Pieces([start, _])) = reason { vec![*start] } else { Vec::new() };
    while let Some(cell) = waiting.pop() {
        waiting.extend(piece.insert(cell).then(|| mover.neighbours(cell)).into_iter().flatten());
    }
    let either = |is_red: bool| Some(if is_red { Tint::Red } else { Tint::Blue });
    let tint = |cell: Cell| {
        let across = board.point(cell)[narrow];
        let along = board.point(cell)[1 - narrow];
        match reason? {
            Reason::Narrow(2) => either(along.is_multiple_of(2)),
            Reason::Narrow(4) | Reason::InnerEnd(_) => either(across.is_multiple_of(3)),
            Reason::ThreeWide(6) if across == 1 => along.is_multiple_of(4).then_some(Tint::Blue),
            Reason::ThreeWide(6) => (along == 2).then_some(Tint::Red),
            Reason::ThreeWide(_) => (mover.neighbours(cell).len() == 2).then_some(Tint::Red),
            Reason::Pieces(_) => either(piece.contains(&cell)),
            Reason::Overloaded(cells) => either(cells[0] == cell).filter(|_| cells.contains(&cell)),
            Reason::DeadEnds(cells) | Reason::ShortRing(cells) => {
                cells.contains(&cell).then_some(Tint::Red)
            }
            Reason::WrongColours(cells, _)
            | Reason::OutOfReach(cells, _)
            | Reason::WrongEnds(cells) => cells.contains(&cell).then_some(Tint::Red),
            Reason::NoMoves(own)
            | Reason::Bottleneck(own)
            | Reason::RareColour { cell: own, .. } => (*own == cell).then_some(Tint::Red),
            _ => None,
        }
    };
    let grid = tinted_grid(board, view, |cell| (tint(cell), None));
    Ok(Scene { caption, elements: vec![Element::Grid(grid), Element::Prose(vec![words])] })
}

/// The board with the cells of a short disproof coloured, and the words. A long one has only words.
pub fn disproof(
    board: &Board,
    argument: &Argument,
    view: View,
    words: String,
    caption: String,
    meter: &mut Meter,
) -> Result<Scene, Stop> {
    let mut markings: FxHashMap<Cell, Marking> = FxHashMap::default();
    let mut mark = |cells: &[Cell], tint: Option<Tint>, piece: Option<usize>| {
        markings.extend(cells.iter().map(|&cell| (cell, (tint, piece))));
    };
    let key = match argument {
        Argument::Pieces { removed, pieces, .. } => {
            mark(removed, Some(Tint::Red), None);
            for (piece, number) in pieces.iter().zip(1..) {
                mark(piece, None, Some(number));
            }
            let numbers = "Each cell has the number of its piece";
            if removed.is_empty() {
                format!("{numbers}.")
            } else {
                format!("{numbers}, but for the red ones, which are taken away.")
            }
        }
        Argument::Neighbours { cells, neighbours, .. } => {
            mark(neighbours, Some(Tint::Blue), None);
            mark(cells, Some(Tint::Red), None);
            "Those cells are red, and their other neighbours blue.".to_owned()
        }
        // Where the colours of some given cells are wrong, those are the ones to mark.
        Argument::Colours(reason @ (Reason::RareColour { .. } | Reason::WrongColours(..)), _)
        | Argument::Rule(reason)
            if board.network.is_none() =>
        {
            return self::argument(board, Some(reason), view, words, caption);
        }
        Argument::Colours(_, rarer) => {
            mark(&board.cells().collect::<Vec<Cell>>(), Some(Tint::Red), None);
            mark(rarer, Some(Tint::Blue), None);
            "Every move joins a red cell and a blue one.".to_owned()
        }
        _ => return Ok(Scene { caption, elements: vec![Element::Prose(vec![words])] }),
    };

    let marking = |cell: Cell| markings.get(&cell).copied().unwrap_or((None, None));
    let is_text = view.medium == Medium::Terminal;
    let is_drawn =
        !(is_text && board.network.is_some()) && stand_in(board, 0, view, &caption)?.is_none();
    if !is_drawn {
        return Ok(Scene { caption, elements: vec![Element::Prose(vec![words])] });
    }
    let figure = if board.network.is_some() {
        let mut graph = network(board, FxHashSet::default(), view, meter)?;
        for (node, cell) in graph.nodes.iter_mut().zip(0..) {
            let (tint, piece) = marking(cell);
            node.tint = tint;
            node.label = piece.map(|piece| format!("{} ({piece})", node.name)).unwrap_or_default();
        }
        Element::Graph(Arc::new(graph))
    } else {
        Element::Grid(tinted_grid(board, view, marking))
    };
    Ok(Scene { caption, elements: vec![figure, Element::Prose(vec![words, key])] })
}

fn tinted_grid(board: &Board, view: View, marking: impl Fn(Cell) -> Marking) -> Grid {
    let clues = clue_numbers(board);
    let mut grid = grid(board, |cell| {
        let (tint, piece) = marking(cell);
        let text = piece.map(|piece| piece.to_string()).unwrap_or_default();
        let clue = clues.get(&cell).copied().filter(|_| piece.is_none());
        Tile { text, tint, clue, ..Tile::default() }
    });
    if view.medium != Medium::Terminal {
        return grid;
    }

    // A terminal may have no colour.
    let tiles = grid.layers.iter_mut().flat_map(|layer| layer.rows.iter_mut().flatten().flatten());
    for tile in tiles.filter(|tile| tile.text.is_empty()) {
        let marks = match tile.tint {
            Some(Tint::Red) => ["r", "R"],
            Some(Tint::Blue) => ["b", "B"],
            None => ["○", "●"],
        };
        tile.text = marks[usize::from(tile.is_dark)].to_owned();
    }
    grid
}
