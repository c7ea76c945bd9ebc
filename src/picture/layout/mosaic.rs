//! Pieces on a grid, each filled and outlined as one shape.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use crate::budget::{Meter, Stop};
use crate::picture::drawing::{Colour, Drawing, Point};
use crate::picture::mosaic::{Mosaic, Spot};

/// The side of a cell in a small grid, in a tray and in a huge grid, and the most of a grid between.
const LARGEST: f64 = 10.0;
const IN_TRAY: f64 = 5.0;
const SMALLEST: f64 = 1.0;
const WIDEST_GRID: f64 = 170.0;

/// Smaller cells get no text.
const LEGIBLE: f64 = 3.5;

/// Not quite white, so that an empty cell differs from a hole.
const EMPTY: Colour = Colour(0xf3f1ea);

struct Page<'a> {
    mosaic: &'a Mosaic,
    side: f64,
    corner: Point,
    drawing: Drawing,
}

pub fn draw(mosaic: &Mosaic, meter: &mut Meter) -> Result<Drawing, Stop> {
    let [columns, rows] = [mosaic.columns(), mosaic.rows.len()].map(|count| count as f64);
    let largest = if mosaic.is_tray { IN_TRAY } else { LARGEST };
    let side = (WIDEST_GRID / columns.max(rows)).clamp(SMALLEST, largest);
    let has_names = side >= LEGIBLE && !mosaic.row_names.is_empty();

    let rim = side / 16.0;
    let margin = rim + if has_names { 0.7 * side } else { 0.0 };
    let drawing = Drawing::new([columns * side + 2.0 * margin, rows * side + rim + margin]);
    let mut page = Page { mosaic, side, corner: [margin, rim], drawing };
    page.fill(meter)?;
    page.outline(meter)?;
    if side >= LEGIBLE {
        page.label_pieces();
    }
    if has_names {
        page.name_lines();
    }
    Ok(page.drawing)
}

impl Page<'_> {
    fn at(&self, row: f64, column: f64) -> Point {
        [self.corner[0] + column * self.side, self.corner[1] + row * self.side]
    }

    /// A slightly darker line around each cell keeps them countable.
    fn fill(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for (row, column) in iproduct!(0..self.mosaic.rows.len(), 0..self.mosaic.columns()) {
            meter.poll()?;
            let (fill, shade) = match self.mosaic.get(row, column) {
                Spot::Hole => continue,
                Spot::Empty => (EMPTY, 0.25),
                Spot::Piece(piece) => (self.mosaic.pieces[piece].fill, 0.08),
            };
            let pen = fill.mixed(Colour::INK, shade).pen(self.side / 50.0);
            let centre = self.at(row as f64 + 0.5, column as f64 + 0.5);
            self.drawing.patch(centre, [self.side; 2], 0.0, Some(fill), Some(pen));
        }
        Ok(())
    }

    fn outline(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mosaic = self.mosaic;
        let pen = Colour::INK.pen(self.side / 16.0);
        for row in 0..=mosaic.rows.len() {
            meter.poll()?;
            for ends in runs(mosaic.columns(), |column| mosaic.has_top(row, column)) {
                self.drawing.line(ends.map(|column| self.at(row as f64, column)), pen);
            }
        }
        for column in 0..=mosaic.columns() {
            meter.poll()?;
            for ends in runs(mosaic.rows.len(), |row| mosaic.has_left_side(row, column)) {
                self.drawing.line(ends.map(|row| self.at(row, column as f64)), pen);
            }
        }
        Ok(())
    }

    /// Each on the cell that is nearest to its middle.
    fn label_pieces(&mut self) {
        let mut cells: FxHashMap<usize, Vec<Point>> = FxHashMap::default();
        for (row, column) in iproduct!(0..self.mosaic.rows.len(), 0..self.mosaic.columns()) {
            if let Spot::Piece(piece) = self.mosaic.get(row, column) {
                cells.entry(piece).or_default().push([row as f64, column as f64]);
            }
        }

        for (piece, cells) in cells.into_iter().sorted_by_key(|&(piece, _)| piece) {
            let mean =
                |axis: usize| cells.iter().map(|at| at[axis]).sum::<f64>() / cells.len() as f64;
            let middle = [mean(0), mean(1)];
            let away = |at: &&Point| (at[0] - middle[0]).powi(2) + (at[1] - middle[1]).powi(2);
            let nearest = cells.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
            let [row, column] = nearest.expect("the piece has a cell");

            let at = self.at(row + 0.5, column + 0.5);
            let size = self.side * if self.mosaic.is_tray { 0.65 } else { 0.5 };
            let label = &self.mosaic.pieces[piece].label;
            self.drawing.label(at, label, size, 0.85 * self.side, Colour::BLACK);
        }
    }

    fn name_lines(&mut self) {
        let bottom = self.mosaic.rows.len() as f64;
        let rows = (0..).zip(&self.mosaic.row_names);
        let columns = (0..).zip(&self.mosaic.column_names);
        let rows = rows.map(|(row, name)| (f64::from(row) + 0.5, -0.4, name));
        let columns = columns.map(|(column, name)| (bottom + 0.4, f64::from(column) + 0.5, name));
        for (row, column, name) in rows.chain(columns) {
            let size = (0.5 * self.side).min(3.4);
            self.drawing.label(self.at(row, column), name, size, 0.65 * self.side, Colour::GREY);
        }
    }
}

/// The ends of each stretch of indexes for which the test holds.
fn runs(count: usize, holds: impl Fn(usize) -> bool) -> impl Iterator<Item = [f64; 2]> {
    let is_in = move |index: usize| index < count && holds(index);
    let changes = (0..=count).filter(move |&index| is_in(index) != is_in(index.wrapping_sub(1)));
    changes.tuples().map(|(start, end)| [start as f64, end as f64])
}
