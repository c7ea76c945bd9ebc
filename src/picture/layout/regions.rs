//! A game of Sprouts as a diagram: a box for each region, and in it a ring for each boundary.

use std::f64::consts::TAU;

use super::Room;
use super::panels::{side_by_side, titled};
use crate::picture::Region;
use crate::picture::drawing::{Colour, Drawing};

const SPOT: f64 = 2.8;

pub fn draw(regions: &[Region], room: Room) -> Drawing {
    let region = |region: &Region| {
        let rings =
            side_by_side(region.boundaries.iter().map(|spots| ring(spots)).collect(), Room::ANY);
        let size = rings.size.map(|length| length + 8.0);
        let mut drawing = Drawing::new(size);
        drawing.patch(
            size.map(|length| length / 2.0),
            size,
            4.0,
            Some(Colour(0xf3f6fb)),
            Some(Colour::PALE.pen(0.4)),
        );
        drawing.place(rings, [4.0; 2], 1.0);
        titled(drawing, &region.title)
    };
    side_by_side(regions.iter().map(region).collect(), room)
}

fn ring(spots: &[String]) -> Drawing {
    let radius = if spots.len() < 2 { 0.0 } else { (1.4 * spots.len() as f64).max(6.0) };
    let middle = radius + SPOT;
    let mut drawing = Drawing::new([2.0 * (radius + SPOT); 2]);
    drawing.circle([middle; 2], radius, None, (spots.len() > 1).then(|| Colour::INK.pen(0.5)));
    for (index, name) in spots.iter().enumerate() {
        let (sin, cos) = (TAU * index as f64 / spots.len() as f64).sin_cos();
        let centre = [middle + radius * sin, middle - radius * cos];
        drawing.circle(centre, SPOT, Some(Colour::WHITE), Some(Colour::BLUE.pen(0.4)));
        drawing.label(centre, name, 1.15 * SPOT, 1.5 * SPOT, Colour::INK);
    }
    drawing
}
