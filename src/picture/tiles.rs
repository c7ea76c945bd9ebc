//! A grid with a text and a colour of the user's choice in each place.

use super::drawing::Colour;

#[derive(PartialEq, Eq, Hash)]
pub struct Tiles {
    /// `None` is a hole, and so is each place after the end of a short row.
    pub rows: Vec<Vec<Option<PaintedTile>>>,
}

#[derive(PartialEq, Eq, Hash)]
pub struct PaintedTile {
    pub text: String,
    pub fill: Option<Colour>,
}

impl Tiles {
    pub fn columns(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub(super) fn get(&self, row: usize, column: usize) -> Option<&PaintedTile> {
        self.rows.get(row)?.get(column)?.as_ref()
    }
}

impl PaintedTile {
    /// How light its fill looks, from 0 to 1.
    pub(super) fn lightness(&self) -> f64 {
        let channels = self.fill.unwrap_or(Colour::WHITE).channels().map(f64::from);
        (0.3 * channels[0] + 0.59 * channels[1] + 0.11 * channels[2]) / 255.0
    }

    /// Whether white text is easier to read on it than black.
    pub(super) fn is_dark(&self) -> bool {
        self.lightness() < 0.5
    }
}
