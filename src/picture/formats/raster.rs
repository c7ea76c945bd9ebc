//! Shapes as pixels.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::outline;
use crate::budget::{Meter, Stop};
use crate::picture::drawing::{Colour, Drawing, Pen, Point, Shape};
use crate::picture::font::{self, Glyph, Shaper};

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
    shaper: &Shaper,
    meter: &mut Meter,
) -> Result<Vec<[u8; 3]>, Stop> {
    let bytes = 10.0 * f64::from(area.size[0]) * f64::from(area.size[1]);
    meter
        .budget()
        .reserve(bytes, || format!("a picture of {} by {} pixels", area.size[0], area.size[1]))?;
    let Some(mut pixmap) = Pixmap::new(area.size[0], area.size[1]) else { return Ok(Vec::new()) };
    pixmap.fill(tiny_skia::Color::WHITE);
    let mut canvas = Canvas { pixmap, shaper, scale, origin: area.corner.map(f64::from) };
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

struct Canvas<'a> {
    pixmap: Pixmap,
    shaper: &'a Shaper<'a>,
    scale: f64,
    origin: Point,
}

fn paint(colour: Colour) -> Paint<'static> {
    let [red, green, blue] = colour.channels();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

impl Canvas<'_> {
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
                let mut corners =
                    [-0.5, 0.5].map(|side| self.pixel([x + side * width, y + side * height]));
                let radius = (radius * self.scale) as f32;
                // Square corners go to whole pixels, so that tiles meet without a seam.
                if radius == 0.0 {
                    corners = corners.map(|corner| corner.map(f32::round));
                }
                self.draw(outline::rounded(corners, radius), fill, pen);
            }
            Shape::Line { ref points, pen } => {
                let path = outline::polyline(points.iter().map(|&point| self.pixel(point)));
                self.draw(path, None, Some(pen));
            }
            Shape::Text { at: [x, y], is_centred, font, size, ref text, colour } => {
                let glyphs = self.shaper.glyphs(font, text);
                let mut left = if is_centred { x - font::advance(&glyphs) * size / 2.0 } else { x };
                for glyph in glyphs {
                    let path = self.glyph(&glyph, [left, y + font::BASELINE * size], size);
                    self.draw(path, Some(colour), None);
                    left += glyph.advance * size;
                }
            }
        }
    }

    /// From a point on the baseline.
    fn glyph(&self, glyph: &Glyph, [x, y]: Point, size: f64) -> Option<Path> {
        let face = &self.shaper.faces[glyph.face];
        let mut outline = Outline(PathBuilder::new());
        face.outline_glyph(glyph.id, &mut outline);

        let scale = (size * self.scale) as f32 / face.units_per_em() as f32;
        let [x, y] = self.pixel([x + glyph.offset[0] * size, y - glyph.offset[1] * size]);
        outline.0.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, x, y))
    }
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
