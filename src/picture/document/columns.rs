//! The measures of a grid of cells.

use super::lines::Type;
use super::{Block, Figure};
use crate::picture::drawing::Point;

pub const ROW_GAP: f64 = 7.0;
pub const CAPTION_GAP: f64 = 1.5;
const COLUMN_GAP: f64 = 8.0;

/// Pictures may shrink to this share of their size, if a page then holds another row.
const SNUGGEST: f64 = 0.88;

/// It keeps the last row on the page in a browser, which rounds to its pixels.
const SPARE_HEIGHT: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct Grid {
    /// The width of a cell, and the height that a picture in it may have.
    pub cell: Point,
    pub gap: f64,
}

impl Grid {
    /// `room` has the width of the whole grid, and the height of a page. The first page has only
    /// `first_height`, below a heading.
    pub fn new(cells: &[Vec<Block>], count: usize, room: Point, first_height: f64) -> Self {
        let rows = cells.len().div_ceil(count);
        let width = Self::cell_width(count, room[0]);
        let snug = [first_height, room[1]].map(|page| snug_height(cells, rows, [width, page]));
        let height = snug.into_iter().flatten().fold(room[1], f64::min);
        Self { cell: [width, height], gap: gap(count, room[0]) }
    }

    /// In a grid of this width.
    pub fn cell_width(count: usize, width: f64) -> f64 {
        (width - (count - 1) as f64 * gap(count, width)) / count as f64
    }
}

fn gap(count: usize, width: f64) -> f64 {
    COLUMN_GAP.min(0.12 * width / count as f64)
}

/// The height of a picture that fills the page with rows, if every cell is a figure that may shrink.
fn snug_height(cells: &[Vec<Block>], rows: usize, [width, page]: Point) -> Option<f64> {
    let mut tallest: f64 = 0.0;
    let mut below = ROW_GAP;
    for cell in cells {
        let [Block::Figure(Figure { drawing, caption, is_sized: false, .. })] = &cell[..] else {
            return None;
        };
        tallest = tallest.max(drawing.size[1] * (width / drawing.size[0]).min(1.0));
        if caption.is_some() {
            below = ROW_GAP + CAPTION_GAP + Type::SMALL.line_height();
        }
    }

    let page = page + ROW_GAP - SPARE_HEIGHT;
    let per_page = (page / (tallest + below)).ceil();
    let height = page / per_page - below;
    (per_page <= rows as f64 && height >= SNUGGEST * tallest).then_some(height)
}
