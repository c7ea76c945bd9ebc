//! A user's own grid.

use crate::budget::{Meter, Stop};
use crate::picture::Tiles;
use crate::picture::drawing::{Colour, Drawing};
use crate::picture::font::{self, Font};

/// The side of a tile in a small grid and in a huge one, and the most of a grid in between.
const LARGEST: f64 = 12.0;
const SMALLEST: f64 = 3.0;
const WIDEST_GRID: f64 = 176.0;

/// The sizes of text, as shares of a tile's height. A tile gets wider before its text gets smaller.
const USUAL_TEXT: f64 = 0.5;
const SMALL_TEXT: f64 = 0.3;

/// The share of a tile's width that text may take.
const TEXT_ROOM: f64 = 0.84;

/// Not quite white, so that an empty tile differs from a hole.
const UNPAINTED: Colour = Colour(0xf3f1ea);

pub fn draw(tiles: &Tiles, meter: &mut Meter) -> Result<Drawing, Stop> {
    let counts = [tiles.columns(), tiles.rows.len()].map(|count| count as f64);
    let height = (WIDEST_GRID / counts[0].max(counts[1])).clamp(SMALLEST, LARGEST);
    let texts = tiles.rows.iter().flatten().flatten().map(|tile| font::printable(&tile.text));
    let longest = texts.map(|text| Font::Sans.width(&text)).fold(0.0, f64::max);
    let width = (longest * SMALL_TEXT * height / TEXT_ROOM).clamp(height, 4.0 * height);
    let text_size = (TEXT_ROOM * width / longest).clamp(SMALL_TEXT * height, USUAL_TEXT * height);

    let pen = Colour::INK.pen(height / 40.0);
    let mut drawing = Drawing::new([counts[0] * width + pen.width, counts[1] * height + pen.width]);
    for (row, line) in tiles.rows.iter().enumerate() {
        for (column, tile) in line.iter().enumerate() {
            meter.poll()?;
            let Some(tile) = tile else { continue };
            let centre = [(column as f64 + 0.5) * width, (row as f64 + 0.5) * height]
                .map(|length| length + pen.width / 2.0);
            let fill = tile.fill.unwrap_or(UNPAINTED);
            let ink = if tile.is_dark() { Colour::WHITE } else { Colour::BLACK };

            drawing.patch(centre, [width, height], 0.0, Some(fill), Some(pen));
            drawing.label(centre, tile.text.trim(), text_size, TEXT_ROOM * width, ink);
        }
    }
    Ok(drawing)
}
