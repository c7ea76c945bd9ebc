//! Drawings as the pages of a PDF, with the glyphs that they use embedded.

use itertools::Itertools;
use krilla::color::{luma, rgb};
use krilla::destination::XyzDestination;
use krilla::geom::{Path, PathBuilder, Point as Place};
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};
use tiny_skia::PathSegment;

use super::outline;
use crate::budget::{Meter, Stop};
use crate::picture::document::Bookmark;
use crate::picture::drawing::{Colour, Drawing, Pen, Point, Shape};
use crate::picture::errors::EncodingFailed;
use crate::picture::font::{self, Glyph, Shaper};

/// Scaled down if it is larger than any page that viewers show.
pub fn within_page_limit(drawing: Drawing) -> Drawing {
    const LONGEST_SIDE: f64 = 5000.0;
    let [width, height] = drawing.size;
    let scale = LONGEST_SIDE / width.max(height);
    if scale < 1.0 { drawing.with_width(width * scale) } else { drawing }
}

pub fn write(
    pages: &[Drawing],
    title: Option<&str>,
    bookmarks: &[Bookmark],
    shaper: &Shaper,
    meter: &mut Meter,
) -> Result<Vec<u8>, Stop> {
    let fonts = fonts(shaper)?;
    let mut file = krilla::Document::new();
    for drawing in pages {
        let [width, height] = drawing.size.map(|length| points(length).max(1.0));
        let settings = PageSettings::from_wh(width, height).expect("a drawing has a finite size");
        let mut page = file.start_page_with(settings);
        let mut canvas = Canvas { surface: page.surface(), shaper, fonts: &fonts };
        for item in &drawing.items {
            meter.poll()?;
            canvas.shape(&item.shape);
        }
    }

    let metadata = Metadata::new().creator("puz".to_owned());
    file.set_metadata(metadata.title(title.map(font::printable).unwrap_or_default()));
    if !bookmarks.is_empty() {
        file.set_outline(contents(bookmarks));
    }
    file.finish().map_err(|error| Stop::io(EncodingFailed::Pdf(error.to_string())))
}

/// In the order of the shaper's faces.
fn fonts(shaper: &Shaper) -> Result<Vec<krilla::text::Font>, Stop> {
    let built_in = shaper.files.built_in.iter().map(|&file| (file.into(), 0));
    let borrowed = shaper.files.borrowed.iter().map(|(file, index)| (file.clone().into(), *index));
    let fonts = built_in.chain(borrowed).map(|(file, index)| krilla::text::Font::new(file, index));
    fonts.collect::<Option<_>>().ok_or_else(|| Stop::io(EncodingFailed::DamagedFont))
}

fn contents(bookmarks: &[Bookmark]) -> Outline {
    let mut outline = Outline::new();
    for Bookmark { text, page, top } in bookmarks {
        let destination = XyzDestination::new(*page, Place::from_xy(0.0, points(*top)));
        outline.push_child(OutlineNode::new(font::printable(text), destination));
    }
    outline
}

/// From millimetres. Further digits would only make the file larger.
fn points(length: f64) -> f32 {
    ((length * 72.0 / 25.4 * 100.0).round() / 100.0) as f32
}

/// Greys are kept apart from colours, so that a printer uses only its black ink for them.
fn paint(colour: Colour) -> Paint {
    match colour.channels() {
        [red, green, blue] if red == green && green == blue => luma::Color::new(red).into(),
        [red, green, blue] => rgb::Color::new(red, green, blue).into(),
    }
}

fn converted(outline: &tiny_skia::Path) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(by, to) => path.quad_to(by.x, by.y, to.x, to.y),
            PathSegment::CubicTo(first, second, to) => {
                path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            PathSegment::Close => path.close(),
        }
    }
    path.finish()
}

struct Canvas<'a> {
    surface: Surface<'a>,
    shaper: &'a Shaper<'a>,
    fonts: &'a [krilla::text::Font],
}

impl Canvas<'_> {
    fn shape(&mut self, shape: &Shape) {
        match *shape {
            // krilla would fill it with black.
            Shape::Patch { fill: None, pen: None, .. } => {}
            Shape::Patch { centre: [x, y], size: [width, height], radius, fill, pen } => {
                let corners =
                    [-0.5, 0.5].map(|side| [x + side * width, y + side * height].map(points));
                self.draw(outline::rounded(corners, points(radius)), fill, pen);
            }
            Shape::Line { points: ref line, pen } => {
                let line = line.iter().map(|point| point.map(points));
                self.draw(outline::polyline(line), None, Some(pen));
            }
            Shape::Text { at: [x, y], is_centred, font, size, ref text, colour } => {
                let glyphs = self.shaper.glyphs(font, text);
                let left = if is_centred { x - font::advance(&glyphs) * size / 2.0 } else { x };
                self.take_up(Some(colour), None);
                self.text([left, y + font::BASELINE * size], size, text, &glyphs);
            }
        }
    }

    fn take_up(&mut self, fill: Option<Colour>, pen: Option<Pen>) {
        self.surface.set_fill(fill.map(|colour| Fill { paint: paint(colour), ..Fill::default() }));
        self.surface.set_stroke(pen.map(|pen| Stroke {
            paint: paint(pen.colour),
            width: points(pen.width),
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        }));
    }

    fn draw(&mut self, outline: Option<tiny_skia::Path>, fill: Option<Colour>, pen: Option<Pen>) {
        if let Some(path) = outline.as_ref().and_then(converted) {
            self.take_up(fill, pen);
            self.surface.draw_path(&path);
        }
    }

    /// From the left end of its baseline.
    fn text(&mut self, [mut x, y]: Point, size: f64, text: &str, glyphs: &[Glyph]) {
        let glyph = |glyph: &Glyph| {
            let id = GlyphId::new(glyph.id.0.into());
            let [right, up] = glyph.offset.map(|share| share as f32);
            KrillaGlyph::new(id, glyph.advance as f32, right, up, 0.0, glyph.cluster.clone(), None)
        };
        for run in glyphs.chunk_by(|one, next| one.face == next.face) {
            let start = Place::from_xy(points(x), points(y));
            let font = self.fonts[run[0].face].clone();
            let placed = run.iter().map(glyph).collect_vec();
            self.surface.draw_glyphs(start, &placed, font, text, points(size).max(0.01), false);
            x += font::advance(run) * size;
        }
    }
}
