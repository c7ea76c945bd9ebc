//! A tiling puzzle before any move: its board, pieces and rules.

use std::rc::Rc;

use itertools::Itertools;

use super::faults::TilingFault;
use super::labels;
use super::pieces::{self, Piece};
use crate::engines::board::{file_name, parse_square};
use crate::engines::cover::tiling::{Cell, Region, Rules};
use crate::library::boards::Floor;
use crate::library::prelude::*;
use crate::library::puzzles::plain_move_text;

/// Holes count too.
const MOST_CELLS: u64 = 4_000_000;

options!(
    pub struct TilingFields {
        /// A list of pieces, or a map of them by name.
        pub pieces: Option<Value>,
        /// `true` allows each piece any number of times. By default each is used at most once.
        pub repeat: Option<bool>,
        /// `false` allows turning a piece, but not turning it over.
        pub flip: Option<bool>,
        /// Count and list one tiling of each class under the board's rotations and reflections.
        pub distinct: Option<bool>,
    }
);

pub struct Setup {
    pub floor: Floor,
    pub rules: Rc<Rules>,
    pub may_flip: bool,
    pub is_distinct: bool,

    pub pieces: Vec<Piece>,
    pub labels: Vec<String>,
    /// The labels in pictures.
    pub short_labels: Vec<String>,
    /// The pieces of each kind.
    pub of_kind: Vec<Vec<usize>>,
    /// Its keys are the names of the pieces, if they have any.
    pub names: Option<Rc<Map>>,
}

impl Setup {
    pub fn new(floor: Floor, fields: TilingFields, meter: &mut Meter) -> Outcome<Self> {
        let region = region_of(&floor).map_err(|fault| fault.at("b"))?;
        let written = fields.pieces.ok_or(TilingFault::NoPieces)?;
        let pieces = pieces::read_all(&written, meter).map_err(|fault| fault.at("pieces"))?;

        let may_flip = fields.flip != Some(false);
        let shapes = pieces.iter().map(|piece| &piece.shape);
        let rules = Rules::new(region, shapes, fields.repeat == Some(true), may_flip, meter)?;
        let mut of_kind = vec![Vec::new(); rules.kind_count()];
        for (piece, &kind) in rules.kind_of_piece.iter().enumerate() {
            of_kind[kind].push(piece);
        }

        let names = if let Value::Map(names) = written { Some(names) } else { None };
        let labels: Vec<String> = if names.is_some() {
            pieces.iter().map(|piece| plain_move_text(&piece.key)).collect()
        } else {
            let is_one_sided = !may_flip && !rules.region.is_solid();
            let labels = labels::of_kinds(&pieces, &rules.kind_of_piece, is_one_sided);
            rules.kind_of_piece.iter().map(|&kind| labels[kind].clone()).collect()
        };
        let short_labels =
            if names.is_some() { labels::shortened(&labels) } else { labels.clone() };
        let is_distinct = fields.distinct == Some(true);
        Ok(Self {
            floor,
            rules: Rc::new(rules),
            may_flip,
            is_distinct,
            pieces,
            labels,
            short_labels,
            of_kind,
            names,
        })
    }

    pub fn region(&self) -> &Region {
        &self.rules.region
    }

    /// The pieces with this label or short label in any letter case, those with just this one first.
    pub fn labelled(&self, label: &str) -> Option<Vec<usize>> {
        let label = label.trim();
        let folded = label.to_lowercase();
        [&self.labels, &self.short_labels].into_iter().find_map(|labels| {
            let alike = labels.iter().positions(|own| own.trim().to_lowercase() == folded);
            let pieces = alike.sorted_by_key(|&piece| labels[piece] != label).collect_vec();
            (!pieces.is_empty()).then_some(pieces)
        })
    }

    /// Its chess name, and in three dimensions its layer from 1, as in `a1/2`.
    pub fn cell_name(&self, cell: Cell) -> String {
        let region = self.region();
        let [row, column, layer] = region.point(cell);
        let square = format!("{}{}", file_name(column as u64), region.size[0] - row as usize);
        if region.is_solid() { format!("{square}/{}", layer + 1) } else { square }
    }

    /// For a message, so only the first of very many.
    pub fn cell_names(&self, cells: &[Cell]) -> String {
        const MOST: usize = 16;
        let more = if cells.len() > MOST { " ..." } else { "" };
        cells.iter().take(MOST).map(|&cell| self.cell_name(cell)).join(" ") + more
    }

    /// Whether the word has the form of a cell's name.
    pub fn is_cell_name(word: &str) -> bool {
        let (square, layer) = word.split_once('/').unwrap_or((word, "1"));
        parse_square(square).is_some() && layer.parse::<u64>().is_ok()
    }

    /// It may be a hole. `None` lies off the board.
    pub fn cell_named(&self, name: &str) -> Option<Cell> {
        let [rows, columns, layers] = self.region().size.map(|side| side as u64);
        let (square, layer) = name.split_once('/').unwrap_or((name, "1"));
        let (column, rank) = parse_square(square)?;
        let layer = layer.parse::<u64>().ok()?.checked_sub(1)?;
        let is_inside = (1..=rows).contains(&rank) && column < columns && layer < layers;
        is_inside.then(|| (((rows - rank) * columns + column) * layers + layer) as Cell)
    }
}

fn region_of(floor: &Floor) -> Outcome<Region> {
    let board = floor.board();
    if board.network.is_some() {
        return Err(TilingFault::Graph.into());
    }
    if board.size.len() > 3 {
        return Err(TilingFault::Axes { board: floor.name() }.into());
    }
    if board.area() > MOST_CELLS {
        return Err(TilingFault::LargeBoard { board: floor.name(), most: MOST_CELLS }.into());
    }

    let size = [0, 1, 2].map(|axis| board.size.get(axis).map_or(1, |&side| side as usize));
    let wraps = [0, 1, 2].map(|axis| axis < board.size.len() && board.wraps(axis));
    Ok(Region { size, wraps, has: (0..board.area()).map(|cell| board.has(cell)).collect() })
}
