//! Where each layer and cell of a board lies, and the names of its rows and columns.

use itertools::iproduct;

use crate::picture::drawing::{ALWAYS, Colour, Drawing, Point};
use crate::picture::layout::Room;
use crate::picture::{Grid, Medium, Tile, font};

/// On a finer board a chequer or names would only be noise.
pub const FINEST_DETAIL: f64 = 4.0;

/// Beside and below a board, for names of the usual size.
const NAME_MARGIN: f64 = 6.0;

pub struct Page<'a> {
    pub grid: &'a Grid,
    pub drawing: Drawing,
    pub medium: Medium,
    /// The side of a cell, and the columns and rows of a layer.
    pub cell: f64,
    pub count: Point,
    /// Of the texts in the cells.
    pub text_size: f64,
    /// The top left of each layer.
    pub corners: Vec<Point>,
}

impl<'a> Page<'a> {
    pub fn new(grid: &'a Grid, medium: Medium, room: Room) -> Self {
        let count = [grid.column_names.len(), grid.row_names.len()].map(|count| count as f64);
        let across = if grid.layers.len() <= 3 {
            grid.layers.len().max(1)
        } else {
            (grid.layers.len() as f64).sqrt().ceil() as usize
        };
        let longest = (count[0] * across as f64).max(count[1]);
        let finest = if grid.has_numbers || grid.is_for_print { 6.0 } else { 1.5 };
        let cell = (176.0 / longest).clamp(finest, if grid.is_for_print { 16.0 } else { 12.0 });
        let is_named = cell >= FINEST_DETAIL && grid.row_names.iter().any(|name| !name.is_empty());
        let layers = [across, grid.layers.len().div_ceil(across)];
        let rough_size =
            [0, 1].map(|axis| layers[axis] as f64 * (count[axis] * cell + 2.0 * NAME_MARGIN));
        let growth = name_growth(grid, cell, room.scale(rough_size));
        let margin = if is_named { NAME_MARGIN * growth } else { 0.5 * cell.min(1.0) };
        let head = if grid.layers.len() > 1 { 8.0 } else { 0.5 };
        let pitch =
            [count[0] * cell + margin + f64::min(head, 4.0), count[1] * cell + margin + head];
        let corner = |layer: usize| {
            [(layer % across) as f64 * pitch[0] + margin, (layer / across) as f64 * pitch[1] + head]
        };
        let drawing = Drawing::new([0, 1].map(|axis| layers[axis] as f64 * pitch[axis]));
        let mut page = Self {
            grid,
            drawing,
            medium,
            cell,
            count,
            text_size: text_size(grid, cell),
            corners: (0..grid.layers.len()).map(corner).collect(),
        };
        if is_named && medium != Medium::Terminal {
            for layer in 0..grid.layers.len() {
                page.names(layer, growth);
            }
        }
        page
    }

    /// A point of a layer, in cells from its top left.
    pub fn at(&self, layer: usize, [x, y]: Point) -> Point {
        [self.corners[layer][0] + x * self.cell, self.corners[layer][1] + y * self.cell]
    }

    pub fn centre(&self, [layer, row, column]: [usize; 3]) -> Point {
        self.at(layer, [column as f64 + 0.5, row as f64 + 0.5])
    }

    pub fn tiles(&self) -> impl Iterator<Item = ([usize; 3], Option<&'a Tile>)> + use<'a> {
        let grid = self.grid;
        let places =
            iproduct!(0..grid.layers.len(), 0..grid.row_names.len(), 0..grid.column_names.len());
        places.map(|(layer, row, column)| {
            ([layer, row, column], grid.layers[layer].rows[row][column].as_ref())
        })
    }

    pub fn appear_at(&mut self, tick: usize) {
        self.drawing.now = if self.medium == Medium::Film { tick as u32..u32::MAX } else { ALWAYS };
    }

    fn names(&mut self, layer: usize, growth: f64) {
        let size = name_size(self.grid, self.cell) * growth;
        let colour = if self.grid.is_for_print { Colour(0x555555) } else { Colour::GREY };
        let bottom = self.at(layer, self.count)[1];
        for (row, name) in self.grid.row_names.iter().enumerate() {
            self.drawing.label(
                [self.corners[layer][0] - 3.0 * growth, self.centre([layer, row, 0])[1]],
                name,
                size,
                5.0 * growth,
                colour,
            );
        }
        for (column, name) in self.grid.column_names.iter().enumerate() {
            self.drawing.label(
                [self.centre([layer, 0, column])[0], bottom + 3.2 * growth],
                name,
                size,
                0.9 * self.cell,
                colour,
            );
        }
    }
}

/// On a board for print they are larger, since its cells are spoken of by name.
fn name_size(grid: &Grid, cell: f64) -> f64 {
    if grid.is_for_print { (0.28 * cell).max(3.0) } else { (0.5 * cell).min(3.2) }
}

/// How much larger the names must be, to be read on a board that will be drawn at this scale.
fn name_growth(grid: &Grid, cell: f64, scale: f64) -> f64 {
    /// On paper, and as a share of a cell.
    const LEGIBLE: f64 = 2.6;
    const LARGEST: f64 = 0.48;
    ((LEGIBLE / scale).min(LARGEST * cell) / name_size(grid, cell)).max(1.0)
}

/// One size for all looks best, unless a long text would make it tiny.
fn text_size(grid: &Grid, cell: f64) -> f64 {
    let tiles = grid.layers.iter().flat_map(|layer| layer.rows.iter().flatten().flatten());
    let widest = tiles.map(|tile| font::width(&tile.text)).fold(0.1, f64::max);
    (0.84 / widest).clamp(0.22, if grid.is_for_print { 0.36 } else { 0.6 }) * cell
}
