//! The outlines of shapes, for the formats that draw paths.

use tiny_skia::{Path, PathBuilder, Rect};

pub fn polyline(points: impl Iterator<Item = [f32; 2]>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (index, [x, y]) in points.enumerate() {
        if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.finish()
}

/// A rectangle with round corners.
pub fn rounded([[left, top], [right, bottom]]: [[f32; 2]; 2], radius: f32) -> Option<Path> {
    /// How far a Bézier curve's control points lie towards the corner, for a quarter circle.
    const PULL: f32 = 0.5523;
    if radius == 0.0 {
        return Rect::from_ltrb(left, top, right, bottom).map(PathBuilder::from_rect);
    }
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    for ([x, y], [across, down]) in [
        ([right, top], [1.0, 0.0]),
        ([right, bottom], [0.0, 1.0]),
        ([left, bottom], [-1.0, 0.0]),
        ([left, top], [0.0, -1.0]),
    ] {
        let before = |gap: f32| [x - across * gap, y - down * gap];
        let after = |gap: f32| [x - down * gap, y + across * gap];
        let [start, first, second, end] = [
            before(radius),
            before(radius * (1.0 - PULL)),
            after(radius * (1.0 - PULL)),
            after(radius),
        ];
        path.line_to(start[0], start[1]);
        path.cubic_to(first[0], first[1], second[0], second[1], end[0], end[1]);
    }
    path.close();
    path.finish()
}
