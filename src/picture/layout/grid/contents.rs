//! What stands in the cells: texts, clues and the numbers of the steps.

use super::page::{FINEST_DETAIL, Page};
use crate::picture::Tile;
use crate::picture::drawing::{ALWAYS, Colour, Point};
use crate::picture::font::{self, Font};

/// As shares of a cell: the room for a text, the size of the number above a text and how far above
/// the centre that is, and how far a line keeps from both.
const TEXT_ROOM: f64 = 0.86;
const NUMBER_SIZE: f64 = 0.19;
const NUMBER_RISE: f64 = 0.29;
const CLEARANCE: f64 = 0.05;

fn number_font(tile: &Tile) -> Font {
    if tile.clue.is_some() { Font::Bold } else { Font::Sans }
}

impl Page<'_> {
    pub fn contents(&mut self) {
        let ink = if self.grid.is_for_print { Colour::BLACK } else { Colour::INK };
        let clues = || self.tiles().filter_map(|(_, tile)| tile?.clue);
        let highest = clues().fold(self.grid.steps, usize::max);
        let widest_font = if clues().next().is_some() { Font::Bold } else { Font::Sans };
        let digits = widest_font.width(&highest.to_string());

        for (place, tile) in self.tiles() {
            let Some(tile) = tile else { continue };
            let centre = self.centre(place);
            self.drawing.now = ALWAYS;
            self.drawing.label(centre, &tile.text, self.text_size, TEXT_ROOM * self.cell, ink);
            if let Some(step) = tile.clue.or(tile.step) {
                self.appear_at(if tile.clue.is_some() { 0 } else { step - 1 });
                self.step(centre, step, tile, digits);
            }
        }
    }

    /// The corners of the rectangles around a cell's text and the number above that.
    pub fn written_areas(&self, place @ [layer, row, column]: [usize; 3]) -> Vec<[Point; 2]> {
        let tile = self.grid.layers[layer].rows[row][column].as_ref();
        let Some(tile) = tile.filter(|tile| !tile.text.is_empty()) else { return Vec::new() };
        let [x, y] = self.centre(place);
        let around = |y: f64, size: Point| {
            let [across, down] = size.map(|length| length / 2.0 + CLEARANCE * self.cell);
            [[x - across, y - down], [x + across, y + down]]
        };

        let width = (font::width(&tile.text) * self.text_size).min(TEXT_ROOM * self.cell);
        let mut areas = vec![around(y, [width, 1.1 * self.text_size])];
        if let Some(number) = tile.clue.or(tile.step.filter(|_| self.grid.has_numbers)) {
            let size = NUMBER_SIZE * self.cell;
            let width = number_font(tile).width(&number.to_string()) * size;
            areas.push(around(y - NUMBER_RISE * self.cell, [width, 0.75 * size]));
        }
        areas
    }

    /// `digits` is the width of the highest number.
    fn step(&mut self, centre: Point, step: usize, tile: &Tile, digits: f64) {
        let is_labelled = !tile.text.is_empty();
        let is_for_print = self.grid.is_for_print;
        let cell = self.cell;
        let is_end = step == 1 || step == self.grid.steps;
        let colour = match step {
            _ if is_for_print => Colour::BLACK,
            1 => Colour::GREEN,
            _ if is_end => Colour::RED,
            _ => Colour::BLUE,
        };
        if !self.grid.has_numbers && tile.clue.is_none() {
            let radius = if is_end { (0.17 * cell).max(0.8) } else { 0.09 * cell };
            let is_shown = !is_labelled && (is_end || cell >= FINEST_DETAIL);
            return self.drawing.circle(centre, radius, is_shown.then_some(colour), None);
        }

        let (at, size, ink) = if is_labelled {
            ([centre[0], centre[1] - NUMBER_RISE * cell], NUMBER_SIZE, colour)
        } else if self.grid.leaps.is_empty() {
            let size = f64::min(if is_for_print { 0.48 } else { 0.42 }, 0.84 / digits);
            (centre, size, if is_end || is_for_print { colour } else { Colour::INK })
        } else {
            let (fill, ink) =
                if is_end { (colour, Colour::WHITE) } else { (Colour::WHITE, Colour::INK) };
            self.drawing.circle(centre, 0.29 * cell, Some(fill), Some(colour.pen(0.025 * cell)));
            (centre, f64::min(0.3, 0.48 / digits), ink)
        };
        self.drawing.label_in(number_font(tile), at, &step.to_string(), size * cell, cell, ink);
    }
}
