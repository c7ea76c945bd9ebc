//! Tilings, finished or not.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use unicode_width::UnicodeWidthStr;

use crate::budget::Stop;
use crate::engines::board::file_name;
use crate::engines::cover::tiling::{Cell, Region, Shape};
use crate::picture::errors::TooLarge;
use crate::picture::mosaic::{Piece, Spot};
use crate::picture::{Colour, Element, Medium, Mosaic, Scene, View};

const MOST_IN_TERMINAL: usize = 40_000;
const MOST_DRAWN: usize = 250_000;

/// The most pieces that are drawn beside the board, and the most cells in one of them.
const MOST_IN_TRAY: usize = 120;
const LARGEST_IN_TRAY: usize = 2_500;

/// The cells in a row of the tray, unless a piece is wider.
const TRAY_WIDTH: usize = 32;

/// The characters in a line of the legend, unless one name is longer.
const LEGEND_WIDTH: usize = 72;

/// They also differ among the 256 colours of a terminal.
const PALETTE: [u32; 12] = [
    0xf28b82, 0x7fb2f0, 0xf7d65c, 0x7cc47f, 0xc39be0, 0xf5a65b, 0x68d0d6, 0xf5a9d0, 0xc2dd6a,
    0xc9a27e, 0xb4bcf7, 0xa9e8c8,
];

/// A piece of the puzzle. It gets the colour of its number, unless a neighbour has that.
pub struct Shown<'a, T: ?Sized> {
    pub number: usize,
    pub name: &'a str,
    /// What its cells say. A legend explains it if it is not the name.
    pub label: &'a str,
    pub form: &'a T,
}

/// The board with the pieces that are `laid`, and below it those that are `left`.
pub fn figure(
    region: &Region,
    laid: &[Shown<[Cell]>],
    left: &[Shown<Shape>],
    view: View,
    caption: String,
) -> Result<Scene, Stop> {
    let cells = region.has.len();
    if view.medium == Medium::Terminal && cells > MOST_IN_TERMINAL {
        return Ok(Scene {
            caption: format!("{caption} (too large to draw)"),
            elements: Vec::new(),
        });
    }
    if cells > MOST_DRAWN {
        return Err(Stop::limit(TooLarge::Tiling { cells, most: MOST_DRAWN }));
    }

    let mut spots =
        Vec::from_iter(region.has.iter().map(|&has| if has { Spot::Empty } else { Spot::Hole }));
    for (index, piece) in laid.iter().enumerate() {
        for &cell in piece.form {
            spots[cell as usize] = Spot::Piece(index);
        }
    }

    let mut pieces = coloured(region, &spots, laid);
    if region.is_solid() || region.wraps.contains(&true) {
        number_equals(&mut pieces);
    }
    let mut elements = vec![board(region, &spots, &pieces, view)];

    let is_small =
        |piece: &&Shown<Shape>| piece.form.size().iter().product::<usize>() <= LARGEST_IN_TRAY;
    let drawn = Vec::from_iter(left.iter().filter(is_small).take(MOST_IN_TRAY));
    elements.extend((!drawn.is_empty()).then(|| Element::Mosaic(tray(&drawn))));

    let on_board = laid.iter().map(|it| (it.number, it.label, it.name));
    let legend = legend(on_board.chain(drawn.iter().map(|it| (it.number, it.label, it.name))));
    elements.extend((!legend.is_empty()).then_some(Element::Prose(legend)));
    if drawn.len() < left.len() {
        let note = format!("Of the {} pieces, {} are drawn.", left.len(), drawn.len());
        elements.push(Element::Prose(vec![note]));
    }
    Ok(Scene { caption, elements })
}

/// Lines such as `C = corner, D = domino`, from each piece's number, label and name.
fn legend<'a>(pieces: impl Iterator<Item = (usize, &'a str, &'a str)>) -> Vec<String> {
    let shortened: BTreeSet<_> = pieces.filter(|&(_, label, name)| label != name.trim()).collect();
    let mut lines: Vec<String> = Vec::new();
    for (_, label, name) in shortened {
        let entry = format!("{label} = {name}");
        match lines.last_mut() {
            Some(line) if line.width() + entry.width() + 2 <= LEGEND_WIDTH => {
                *line += &format!(", {entry}");
            }
            _ => lines.push(entry),
        }
    }
    lines
}

fn board(region: &Region, spots: &[Spot], pieces: &[Piece], view: View) -> Element {
    let layer = |layer| Element::Mosaic(layer_of(region, spots, pieces, layer));
    if !region.is_solid() {
        return layer(0);
    }

    let titled = |index: usize| (format!("layer {}", index + 1), layer(index));
    let layers = Element::Panels((0..region.size[2]).map(titled).collect());
    match view.medium {
        // A film shows panels one after the other, but the layers belong side by side.
        Medium::Film => Element::Panels(vec![(String::new(), layers)]),
        _ => layers,
    }
}

/// Where a piece may be drawn in parts, only its label tells which belong together.
fn number_equals(pieces: &mut [Piece]) {
    let mut left = pieces.iter().map(|piece| piece.label.clone()).counts();
    left.retain(|_, count| *count > 1);
    for piece in pieces.iter_mut().rev() {
        if let Some(count) = left.get_mut(&piece.label) {
            piece.label += &count.to_string();
            *count -= 1;
        }
    }
}

/// Any number of different colours. Each round of the palette is paler than the last.
fn colour(index: usize) -> Colour {
    let round = (index / PALETTE.len()) as f64;
    Colour(PALETTE[index % PALETTE.len()]).mixed(Colour::WHITE, 0.9 * round / (round + 1.0))
}

fn coloured(region: &Region, spots: &[Spot], laid: &[Shown<[Cell]>]) -> Vec<Piece> {
    let mut colours: Vec<usize> = Vec::new();
    for piece in laid {
        let neighbours = piece.form.iter().flat_map(|&cell| region.neighbours(cell));
        let colour_of = |cell: Cell| match spots[cell as usize] {
            Spot::Piece(other) => colours.get(other).copied(),
            _ => None,
        };
        let taken: BTreeSet<usize> = neighbours.filter_map(colour_of).collect();

        let usual = (0..PALETTE.len()).map(|shift| (piece.number + shift) % PALETTE.len());
        let free = usual.chain(PALETTE.len()..).find(|colour| !taken.contains(colour));
        colours.push(free.expect("there are more colours than neighbours"));
    }

    let piece = |(piece, index): (&Shown<[Cell]>, usize)| Piece {
        label: piece.label.to_owned(),
        fill: colour(index),
    };
    laid.iter().zip(colours).map(piece).collect()
}

/// It has only the pieces that show in it.
fn layer_of(region: &Region, spots: &[Spot], pieces: &[Piece], layer: usize) -> Mosaic {
    let [rows, columns, layers] = region.size;
    let mut shown = IndexSet::<usize, FxBuildHasher>::default();
    let renumbered = |&spot: &Spot| match spot {
        Spot::Piece(piece) => Spot::Piece(shown.insert_full(piece).0),
        other => other,
    };
    let spots = Vec::from_iter(spots.iter().skip(layer).step_by(layers).map(renumbered));
    Mosaic {
        rows: spots.chunks(columns).map(<[Spot]>::to_vec).collect(),
        pieces: shown.iter().map(|&piece| pieces[piece].clone()).collect(),
        row_names: (1..=rows).rev().map(|rank| rank.to_string()).collect(),
        column_names: (0..columns as u64).map(file_name).collect(),
        is_tray: false,
    }
}

/// The pieces in rows, a cell apart.
fn tray(pieces: &[&Shown<Shape>]) -> Mosaic {
    let mut corners = Vec::new();
    let [mut top, mut left, mut height, mut width] = [0; 4];
    for piece in pieces {
        let [rows, columns, _] = piece.form.size();
        if left > 0 && left + columns > TRAY_WIDTH {
            top = height + 1;
            left = 0;
        }
        corners.push([top, left]);
        height = usize::max(height, top + rows);
        width = usize::max(width, left + columns);
        left += columns + 1;
    }

    let rows = vec![vec![Spot::Hole; width]; height];
    let mut tray = Mosaic { rows, is_tray: true, ..Mosaic::default() };
    for (piece, [top, left]) in pieces.iter().zip(corners) {
        for &[row, column, _] in piece.form.points() {
            tray.rows[top + row as usize][left + column as usize] = Spot::Piece(tray.pieces.len());
        }
        let fill = colour(piece.number % PALETTE.len());
        tray.pieces.push(Piece { label: piece.label.to_owned(), fill });
    }
    tray
}
