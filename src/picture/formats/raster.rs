//! Shapes as pixels.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use crate::budget::{Meter, Stop};
use crate::picture::drawing::{Colour, Drawing, Pen, Point, Shape};
use crate::picture::font;

/// A rectangle of pixels.
#[derive(Clone, Copy)]
pub struct Area {
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

/// Pixels to the millimetre: as `wanted`, unless that makes more than `most` in all, or a side too
/// long for a format.
pub fn resolution(drawing: &Drawing, wanted: f64, most: f64) -> (f64, Area) {
    const LONGEST_SIDE: f64 = 30_000.0;
    let [width, height] = drawing.size;
    let scale = wanted.min((most / (width * height)).sqrt()).min(LONGEST_SIDE / width.max(height));
    (
        scale,
        Area {
            corner: [0; 2],
            size: drawing.size.map(|length| ((length * scale).round() as u32).max(1)),
        },
    )
}

/// Red, green and blue for each pixel of the area.
pub fn pixels<'a>(
    shapes: impl Iterator<Item = &'a Shape>,
    scale: f64,
    area: Area,
    meter: &mut Meter,
) -> Result<Vec<[u8; 3]>, Stop> {
    let bytes = 10.0 * f64::from(area.size[0]) * f64::from(area.size[1]);
    meter
        .budget()
        .reserve(bytes, || format!("a picture of {} by {} pixels", area.size[0], area.size[1]))?;
    let Some(mut pixmap) = Pixmap::new(area.size[0], area.size[1]) else { return Ok(Vec::new()) };
    pixmap.fill(tiny_skia::Color::WHITE);
    let mut canvas = Canvas { pixmap, scale, origin: area.corner.map(f64::from) };
    for shape in shapes {
        meter.poll()?;
        canvas.shape(shape);
    }
    Ok(canvas
        .pixmap
        .data()
        .as_chunks()
        .0
        .iter()
        .map(|&[red, green, blue, _]| [red, green, blue])
        .collect())
}

struct Canvas {
    pixmap: Pixmap,
    scale: f64,
    origin: Point,
}

fn paint(colour: Colour) -> Paint<'static> {
    let [red, green, blue] = colour.channels();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

impl Canvas {
    fn pixel(&self, point: Point) -> [f32; 2] {
        [0, 1].map(|axis| (point[axis] * self.scale - self.origin[axis]) as f32)
    }

    fn draw(&mut self, path: Option<Path>, fill: Option<Colour>, pen: Option<Pen>) {
        let Some(path) = path else { return };
        if let Some(fill) = fill {
            self.pixmap.fill_path(
                &path,
                &paint(fill),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
        if let Some(Pen { colour, width }) = pen {
            let width = (width * self.scale) as f32;
            let line_cap = LineCap::Round;
            let line_join = LineJoin::Round;
            let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    fn shape(&mut self, shape: &Shape) {
        match *shape {
            Shape::Patch { centre: [x, y], size: [width, height], radius, fill, pen } => {
                let corners =
                    [-0.5, 0.5].map(|side| self.pixel([x + side * width, y + side * height]));
                self.draw(rounded(corners, (radius * self.scale) as f32), fill, pen);
            }
            Shape::Line { ref points, pen } => {
                let mut path = PathBuilder::new();
                for (index, [x, y]) in points.iter().map(|&point| self.pixel(point)).enumerate() {
                    if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
                }
                self.draw(path.finish(), None, Some(pen));
            }
            Shape::Text { at: [x, y], is_centred, font, size, ref text, colour } => {
                let mut left = if is_centred { x - font.width(text) * size / 2.0 } else { x };
                let scale = (size * self.scale) as f32 / f32::from(font.face().units_per_em());
                for (glyph, advance) in text.chars().map(|character| font.glyph(character)) {
                    let mut outline = Outline(PathBuilder::new());
                    let [x, y] = self.pixel([left, y + font::BASELINE * size]);
                    font.face().outline_glyph(glyph, &mut outline);
                    let placed = outline.0.finish().and_then(|path| {
                        path.transform(Transform::from_row(scale, 0.0, 0.0, -scale, x, y))
                    });
                    self.draw(placed, Some(colour), None);
                    left += advance * size;
                }
            }
        }
    }
}

/// Square corners go to whole pixels, so that tiles meet without a seam.
fn rounded([[left, top], [right, bottom]]: [[f32; 2]; 2], radius: f32) -> Option<Path> {
    /// How far a Bézier curve's control points lie towards the corner, for a quarter circle.
    const PULL: f32 = 0.5523;
    if radius == 0.0 {
        return Rect::from_ltrb(left.round(), top.round(), right.round(), bottom.round())
            .map(PathBuilder::from_rect);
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

struct Outline(PathBuilder);

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
