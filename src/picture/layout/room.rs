//! The space that a drawing will be scaled to fit, so that it can be laid out to stay legible.

use crate::picture::drawing::Point;

/// At this scale the smallest of the usual texts has 7.5 points.
pub const LEGIBLE_SCALE: f64 = 0.8;

#[derive(Clone, Copy)]
pub struct Room {
    pub size: Point,
    /// Whether the drawing should take the whole width.
    pub is_filled: bool,
}

impl Room {
    pub const ANY: Self = Self { size: [f64::INFINITY; 2], is_filled: false };

    /// The greatest scale at which a drawing of this size fits.
    pub fn scale(self, [width, height]: Point) -> f64 {
        (self.size[0] / width).min(self.size[1] / height)
    }

    /// The width of the widest drawing that stays legible.
    pub fn legible_width(self) -> f64 {
        self.size[0] / LEGIBLE_SCALE
    }

    /// Whether a drawing of this shape can take the whole width, if it should.
    pub fn suits(self, [width, height]: Point) -> bool {
        !self.is_filled || self.size[0] / width <= self.size[1] / height
    }
}
