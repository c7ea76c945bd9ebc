//! Boards, tours and queens.

mod argument;
mod network;

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use crate::budget::{Meter, Stop};
use crate::engines::board::{Board, Cell, Route, file_name};
use crate::picture::errors::{Remedy, TooLarge};
use crate::picture::{Element, Grid, Layer, Leap, Look, Medium, Scene, Tile, Tint, View};
pub use argument::{argument, disproof};
pub use network::graph;
use network::network;

/// A larger board with clues is not for filling in by hand.
const MOST_PRINTED: u64 = 2_500;

/// The most cells with a text in each, which is also the most in a terminal.
const MOST_NUMBERED: u64 = 40_000;
const MOST_FILMED: u64 = 2_500;
const MOST_DRAWN: u64 = 250_000;

/// What a board that is too large gets in place of its picture. For a terminal that is the caption
/// alone and no error, since it shows every value.
fn stand_in(board: &Board, walk: u64, view: View, caption: &str) -> Result<Option<Scene>, Stop> {
    let cells = board.area();
    let has_numbers = matches!(view.look, Some(Look::Numbers | Look::Both | Look::Degrees));
    let (most, remedy) = match view.medium {
        Medium::Terminal if cells <= MOST_NUMBERED => return Ok(None),
        Medium::Terminal => {
            let caption = format!("{caption} (too large to draw)");
            return Ok(Some(Scene { caption, elements: Vec::new() }));
        }
        Medium::Film if walk > 1 => (MOST_FILMED, Remedy::Still),
        _ if has_numbers => (MOST_NUMBERED, Remedy::Line),
        _ => (MOST_DRAWN, Remedy::Smaller),
    };
    if cells > most {
        return Err(Stop::limit(TooLarge::Board { cells, most, remedy }));
    }
    Ok(None)
}

/// The board with a walk, which may be empty.
pub fn figure(
    board: &Board,
    route: &Route,
    view: View,
    caption: String,
    meter: &mut Meter,
) -> Result<Scene, Stop> {
    if let Some(scene) = stand_in(board, route.len(), view, &caption)? {
        return Ok(scene);
    }
    let walk = route.cells_from(0).collect_vec();
    let closes = walk.len() > 2
        && walk.len() as u64 == board.cell_count()
        && board.is_move(walk[0], walk[walk.len() - 1]);
    let moves = walk
        .iter()
        .chain(walk.first().filter(|_| closes))
        .copied()
        .tuple_windows()
        .map(|(from, to)| [from, to]);
    if board.network.is_some() {
        let mut elements = vec![match view.medium {
            Medium::Terminal if !walk.is_empty() => {
                Element::Prose(vec![walk.iter().map(|&cell| board.name(cell)).join(" -> ")])
            }
            _ => Element::Graph(Arc::new(network(board, moves.collect(), view, meter)?)),
        }];
        if view.medium == Medium::Terminal && !board.clues.is_empty() {
            let mut clues = board
                .clues
                .iter()
                .map(|(step, &cell)| format!("step {} is {}", step + 1, board.name(cell)));
            elements.push(Element::Prose(vec![format!("Clues: {}", clues.join(", "))]));
        }
        return Ok(Scene { caption, elements });
    }

    let clues = clue_numbers(board);
    let is_clue_grid = !clues.is_empty() && board.area() <= MOST_PRINTED;
    let usual = match view.medium {
        Medium::Terminal => Look::Numbers,
        Medium::Still if is_clue_grid => Look::Numbers,
        _ if board.plane().is_none() && board.area() <= 4096 => Look::Numbers,
        _ if walk.len() <= 400 && board.area() <= 900 => Look::Both,
        _ => Look::Line,
    };
    let look = view.look.unwrap_or(usual);
    let mover = board.mover();
    let steps: FxHashMap<Cell, usize> = walk.iter().copied().zip(1..).collect();
    let mut grid = grid(board, |cell| match look {
        Look::Degrees => Tile { text: mover.neighbours(cell).len().to_string(), ..Tile::default() },
        _ => tile(board.labels.get(&cell), steps.get(&cell).copied(), clues.get(&cell).copied()),
    });
    if matches!(look, Look::Line | Look::Both) {
        grid.leaps = moves.map(|ends| leap(board, ends)).collect();
    }
    grid.steps = walk.len();
    grid.has_numbers = matches!(look, Look::Numbers | Look::Both) && !walk.is_empty();
    grid.is_for_print = (is_clue_grid || !board.labels.is_empty()) && look != Look::Degrees;
    Ok(Scene { caption, elements: vec![Element::Grid(grid)] })
}

/// A label that is its cell's move number has served as a clue, and is shown once, as one.
fn tile(label: Option<&String>, step: Option<usize>, clue: Option<usize>) -> Tile {
    let text = label.cloned().unwrap_or_default();
    match clue.or(step).filter(|&number| text.parse() == Ok(number)) {
        Some(number) => Tile { step, clue: Some(number), ..Tile::default() },
        None => Tile { text, step, clue, ..Tile::default() },
    }
}

fn clue_numbers(board: &Board) -> FxHashMap<Cell, usize> {
    board.clues.iter().map(|(&step, &cell)| (cell, step as usize + 1)).collect()
}

pub fn queens(n: usize, columns: &[usize], view: View, caption: String) -> Result<Scene, Stop> {
    let board = Board::rectangle(n as u64, n as u64);
    let queen = if view.medium == Medium::Terminal { "Q" } else { "♛" };
    let tile = |cell: Cell| match columns.get(cell as usize / n) == Some(&(cell as usize % n)) {
        true => {
            Tile { text: queen.to_owned(), tint: (n > 40).then_some(Tint::Red), ..Tile::default() }
        }
        false => Tile::default(),
    };
    if let Some(scene) = stand_in(&board, 0, view, &caption)? {
        return Ok(scene);
    }
    Ok(Scene { caption, elements: vec![Element::Grid(grid(&board, tile))] })
}

/// A plane board's only layer has none.
pub fn layer_title(board: &Board, layer: u64) -> Option<String> {
    board.plane().is_none().then(|| format!("layer {}", board.point(layer)[2..].iter().join(", ")))
}

/// A layer for each value of the further coordinates.
fn grid(board: &Board, tile: impl Fn(Cell) -> Tile) -> Grid {
    let rows = board.size[0];
    let columns = board.size[1];
    let depth = board.size[2..].iter().product::<u64>();
    let tile = |cell: Cell| {
        board.has(cell).then(|| Tile {
            is_dark: (rows + board.point(cell).iter().sum::<u64>()) % 2 == 1,
            ..tile(cell)
        })
    };
    let is_plane = board.plane().is_some();
    let layer = |layer: u64| Layer {
        title: layer_title(board, layer),
        rows: (0..rows)
            .map(|row| {
                (0..columns).map(|column| tile((row * columns + column) * depth + layer)).collect()
            })
            .collect(),
    };
    Grid {
        layers: (0..depth).map(layer).collect(),
        row_names: (0..rows)
            .map(|row| if is_plane { rows - row } else { row })
            .map(|number| number.to_string())
            .collect(),
        column_names: (0..columns)
            .map(|column| if is_plane { file_name(column) } else { column.to_string() })
            .collect(),
        ..Grid::default()
    }
}

/// Of the leaps that make this move, one that stays on the board is preferred.
fn leap(board: &Board, cells: [Cell; 2]) -> Leap {
    let depth: u64 = board.size[2..].iter().product();
    let ends = cells.map(|cell| {
        [cell % depth, cell / depth / board.size[1], cell / depth % board.size[1]]
            .map(|at| at as usize)
    });
    let direct = [1, 2].map(|axis| ends[1][axis] as i64 - ends[0][axis] as i64);
    let shifts =
        iproduct!(&board.leaps, [0, 1], [1, -1], [1, -1]).map(|(leap, first, down, right)| {
            [down * leap[first] as i64, right * leap[1 - first] as i64]
        });
    let lands = |shift: &[i64; 2]| {
        let lands_on = |axis: usize| {
            shift[axis] == direct[axis]
                || (board.wraps(axis)
                    && shift[axis].abs_diff(direct[axis]).is_multiple_of(board.size[axis]))
        };
        lands_on(0) && lands_on(1)
    };
    Leap {
        ends,
        shift: shifts.filter(lands).min_by_key(|shift| *shift != direct).unwrap_or(direct),
    }
}
