//! Titled pictures: side by side in a still, and one after the other in a film.

use super::room::{LEGIBLE_SCALE, Room};
use super::{GAP, LINE_HEIGHT, TEXT_SIZE, element};
use crate::budget::{Meter, Stop};
use crate::picture::drawing::{Colour, Drawing, Point};
use crate::picture::{Element, Medium, font};

pub fn draw(
    panels: &[(String, Element)],
    medium: Medium,
    room: Room,
    meter: &mut Meter,
) -> Result<Drawing, Stop> {
    let drawn = titled_panels(panels, meter)?;
    Ok(if medium == Medium::Film { in_turn(drawn) } else { side_by_side(drawn, room) })
}

/// Texts all get the same width, so that their columns stay in place from one to the next.
fn titled_panels(panels: &[(String, Element)], meter: &mut Meter) -> Result<Vec<Drawing>, Stop> {
    let drawn = panels.iter().map(|(_, panel)| element(panel, Medium::Still, Room::ANY, meter));
    let mut drawn: Vec<Drawing> = drawn.collect::<Result<_, Stop>>()?;

    let [widest, _] = largest(&drawn);
    for (drawing, (_, panel)) in drawn.iter_mut().zip(panels) {
        if let Element::Text(_) = panel {
            drawing.size[0] = widest;
        }
    }
    Ok(drawn
        .into_iter()
        .zip(panels)
        .map(|(panel, (title, _))| titled(panel, title.trim()))
        .collect())
}

pub fn titled(panel: Drawing, title: &str) -> Drawing {
    let [width, height] = panel.size;
    let wanted = (font::width(title) * TEXT_SIZE).min(70.0);
    let mut drawing = Drawing::new([width.max(wanted), height + LINE_HEIGHT + 1.0]);
    drawing.label(
        [drawing.size[0] / 2.0, LINE_HEIGHT / 2.0],
        title,
        TEXT_SIZE,
        drawing.size[0],
        Colour::INK,
    );
    drawing.place(panel, [(drawing.size[0] - width) / 2.0, LINE_HEIGHT + 1.0], 1.0);
    drawing
}

fn largest(panels: &[Drawing]) -> Point {
    [0, 1].map(|axis| panels.iter().map(|panel| panel.size[axis]).fold(1.0, f64::max))
}

fn in_turn(panels: Vec<Drawing>) -> Drawing {
    let mut film = Drawing::new(largest(&panels));
    film.stops = (0..panels.len().max(1) as u32).collect();
    for (panel, tick) in panels.into_iter().zip(0..) {
        let left = (film.size[0] - panel.size[0]) / 2.0;
        film.now = tick..tick + 1;
        film.place(panel, [left, 0.0], 1.0);
    }
    film
}

pub fn side_by_side(panels: Vec<Drawing>, room: Room) -> Drawing {
    let rows = Rows::fitting(largest(&panels), panels.len().max(1), room);
    let [across, down] = rows.pitch();
    let mut page = Drawing::new(rows.size());
    for (index, panel) in panels.into_iter().enumerate() {
        let left = (index % rows.columns) as f64 * across + (rows.panel[0] - panel.size[0]) / 2.0;
        page.place(panel, [left, (index / rows.columns) as f64 * down], 1.0);
    }
    page
}

#[derive(Clone, Copy)]
struct Rows {
    /// The size of the largest panel, and the number of panels.
    panel: Point,
    count: usize,
    columns: usize,
    gap: Point,
}

impl Rows {
    /// They make a page somewhat wider than high.
    fn usual(panel: Point, count: usize) -> Self {
        let [width, height] = panel.map(|length| length + 2.0 * GAP);
        let wanted = (1.6 * count as f64 * height / width).sqrt().ceil() as usize;
        let rows = count.div_ceil(wanted.clamp(1, count));
        Self { panel, count, columns: count.div_ceil(rows), gap: [2.0 * GAP; 2] }
    }

    /// Closer and shorter than usual, as far as that helps to keep them legible.
    fn fitting(panel: Point, count: usize, room: Room) -> Self {
        let usual = Self::usual(panel, count);
        let legibility = |rows: Self| room.scale(rows.size()).min(LEGIBLE_SCALE);
        (1..=usual.columns)
            .rev()
            .map(|columns| Self { columns, gap: [1.5 * GAP, GAP], ..usual })
            .filter(|rows| room.suits(rows.size()))
            .fold(usual, |best, rows| if legibility(rows) > legibility(best) { rows } else { best })
    }

    fn pitch(self) -> Point {
        [0, 1].map(|axis| self.panel[axis] + self.gap[axis])
    }

    fn size(self) -> Point {
        let counts = [self.columns, self.count.div_ceil(self.columns)];
        [0, 1].map(|axis| counts[axis] as f64 * self.pitch()[axis] - self.gap[axis])
    }
}
