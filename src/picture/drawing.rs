//! Plain shapes on a white page, in millimetres from its top left. In a film each shows for a range
//! of ticks.

use std::ops::Range;

use super::font::{self, Font};

pub type Point = [f64; 2];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Colour(pub u32);

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
}

#[derive(Clone)]
pub enum Shape {
    /// A rectangle with round corners, or a circle.
    Patch {
        centre: Point,
        size: Point,
        radius: f64,
        fill: Option<Colour>,
        pen: Option<Pen>,
    },
    Line {
        points: Vec<Point>,
        pen: Pen,
    },
    /// `at` is the middle of the text's height, at its centre or else at its left end.
    Text {
        at: Point,
        is_centred: bool,
        font: Font,
        size: f64,
        text: String,
        colour: Colour,
    },
}

#[derive(Clone)]
pub struct Item {
    pub shape: Shape,
    pub ticks: Range<u32>,
}

#[derive(Clone)]
pub struct Drawing {
    pub size: Point,
    /// From back to front.
    pub items: Vec<Item>,
    /// The ticks at which a step is complete. A still has only tick 0.
    pub stops: Vec<u32>,
    /// The ticks of what is added next.
    pub now: Range<u32>,
}

pub const ALWAYS: Range<u32> = 0..u32::MAX;

impl Colour {
    pub const WHITE: Self = Self(0xffffff);
    pub const BLACK: Self = Self(0);
    pub const INK: Self = Self(0x22252b);
    pub const GREY: Self = Self(0x8e8e8e);
    pub const PALE: Self = Self(0xd5d8dd);
    pub const BLUE: Self = Self(0x1f4e96);
    pub const RED: Self = Self(0xc8322b);
    pub const GREEN: Self = Self(0x1e7f46);

    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    pub fn pen(self, width: f64) -> Pen {
        Pen { colour: self, width }
    }

    pub fn mixed(self, other: Self, share: f64) -> Self {
        let own = self.channels();
        let other = other.channels();
        let mix = |at: usize| {
            (f64::from(own[at]) * (1.0 - share) + f64::from(other[at]) * share).round() as u32
        };
        Self(mix(0) << 16 | mix(1) << 8 | mix(2))
    }

    fn grey(self) -> Self {
        let [red, green, blue] = self.channels().map(u32::from);
        Self((30 * red + 59 * green + 11 * blue) / 100 * 0x010101)
    }
}

pub fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

pub fn distance(from: Point, to: Point) -> f64 {
    ((to[0] - from[0]).powi(2) + (to[1] - from[1]).powi(2)).sqrt()
}

/// The least and the greatest coordinates.
pub fn extent(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
    let widen = |[low, high]: [Point; 2], [x, y]: Point| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    };
    points.into_iter().fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], widen)
}

impl Shape {
    /// Corners that hold all its ink.
    pub fn bounds(&self) -> [Point; 2] {
        let ([low, high], margin) = match self {
            Self::Patch { centre: [x, y], size: [width, height], pen, .. } => (
                [[x - width / 2.0, y - height / 2.0], [x + width / 2.0, y + height / 2.0]],
                pen.map_or(0.0, |pen| pen.width),
            ),
            Self::Line { points, pen } => (extent(points.iter().copied()), pen.width),
            Self::Text { at: [x, y], is_centred, font, size, text, .. } => {
                let width = font.width(text) * size;
                let left = if *is_centred { x - width / 2.0 } else { *x };
                ([[left, *y], [left + width, *y]], *size)
            }
        };
        [low.map(|edge| edge - margin), high.map(|edge| edge + margin)]
    }

    pub fn colours(&mut self) -> impl Iterator<Item = &mut Colour> {
        match self {
            Self::Patch { fill, pen, .. } => {
                [fill.as_mut(), pen.as_mut().map(|pen| &mut pen.colour)]
            }
            Self::Line { pen: Pen { colour, .. }, .. } | Self::Text { colour, .. } => {
                [Some(colour), None]
            }
        }
        .into_iter()
        .flatten()
    }

    fn transform(&mut self, scale: f64, shift: Point) {
        let place =
            |point: &mut Point| *point = [0, 1].map(|axis| point[axis] * scale + shift[axis]);
        match self {
            Self::Patch { centre, size, radius, pen, .. } => {
                place(centre);
                let width = pen.as_mut().map(|pen| &mut pen.width);
                for length in size.iter_mut().chain([radius]).chain(width) {
                    *length *= scale;
                }
            }
            Self::Line { points, pen } => {
                for point in points {
                    place(point);
                }
                pen.width *= scale;
            }
            Self::Text { at, size, .. } => {
                place(at);
                *size *= scale;
            }
        }
    }
}

impl Drawing {
    pub fn new(size: Point) -> Self {
        Self { size, items: Vec::new(), stops: vec![0], now: ALWAYS }
    }

    pub fn last_tick(&self) -> u32 {
        *self.stops.last().expect("a drawing has a stop at tick 0")
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items.iter().filter_map(|item| match &item.shape {
            Shape::Text { text, .. } => Some(&text[..]),
            _ => None,
        })
    }

    pub fn add(&mut self, shape: Shape) {
        if !self.now.is_empty() {
            self.items.push(Item { shape, ticks: self.now.clone() });
        }
    }

    pub fn patch(
        &mut self,
        centre: Point,
        size: Point,
        radius: f64,
        fill: Option<Colour>,
        pen: Option<Pen>,
    ) {
        self.add(Shape::Patch {
            centre,
            size,
            radius: radius.min(size[0].min(size[1]) / 2.0),
            fill,
            pen,
        });
    }

    pub fn circle(&mut self, centre: Point, radius: f64, fill: Option<Colour>, pen: Option<Pen>) {
        self.patch(centre, [2.0 * radius; 2], radius, fill, pen);
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.add(Shape::Line { points: points.into(), pen });
    }

    /// Centred, and smaller than `size` if it must be to fit `room`.
    pub fn label(&mut self, at: Point, text: &str, size: f64, room: f64, colour: Colour) {
        self.label_in(Font::Sans, at, text, size, room, colour);
    }

    /// Like [`Self::label`], in any font.
    pub fn label_in(
        &mut self,
        font: Font,
        at: Point,
        text: &str,
        size: f64,
        room: f64,
        colour: Colour,
    ) {
        if !text.is_empty() {
            let text = font::printable(text);
            self.add(Shape::Text {
                at,
                is_centred: true,
                font,
                size: size.min(room / font.width(&text)),
                text,
                colour,
            });
        }
    }

    /// Copies another drawing in, for the ticks that both it and `now` have.
    pub fn place(&mut self, other: Self, corner: Point, scale: f64) {
        for Item { mut shape, ticks } in other.items {
            shape.transform(scale, corner);
            self.items.push(Item {
                shape,
                ticks: ticks.start.max(self.now.start)..ticks.end.min(self.now.end),
            });
        }
        if other.stops.len() > self.stops.len() {
            self.stops = other.stops;
        }
    }

    pub fn with_width(self, width: f64) -> Self {
        let scale = width / self.size[0];
        let mut scaled = Self::new([width, self.size[1] * scale]);
        scaled.place(self, [0.0; 2], scale);
        scaled
    }

    pub fn in_greys(mut self) -> Self {
        for colour in self.items.iter_mut().flat_map(|item| item.shape.colours()) {
            *colour = colour.grey();
        }
        self
    }
}
