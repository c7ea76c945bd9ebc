//! The data of a chart. Each series has a symbol or a shade of its own, so that it needs no colour.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::frame::Frame;
use crate::budget::{Meter, Stop};
use crate::picture::chart::{Chart, Form};
use crate::picture::drawing::{Colour, Drawing, Pen, Point, between, extent};

pub const RADIUS: f64 = 1.0;

/// Marks that are nearer than this cannot be told apart, so one stands for them all.
const GRAIN: f64 = 0.2;

/// On a line with more points, only some have a symbol.
const MOST_SYMBOLS: usize = 50;

const INKS: [u32; 7] = [0x1f4e96, 0xe07b1a, 0x1e7f46, 0xc8322b, 0x22252b, 0x2ba3c4, 0x8d55b8];

/// No two are alike in grey.
const FILLS: [u32; 7] = [0x2d5fab, 0xf6b562, 0x3fa369, 0xf3f0e6, 0x22252b, 0xe4807a, 0xc5e1f2];

pub fn pen(index: usize) -> Pen {
    Colour(INKS[index % INKS.len()]).pen(0.45)
}

/// There is one more symbol than there are inks, so their pairs take long to repeat.
pub fn symbol(drawing: &mut Drawing, centre: Point, radius: f64, index: usize) {
    let ink = pen(index).colour;
    let pen = ink.pen(0.35 * radius);
    let mut stroke = |corners: &[Point]| {
        let place = |corner: &Point| [0, 1].map(|axis| centre[axis] + corner[axis] * radius);
        drawing.line(corners.iter().map(place).collect_vec(), pen);
    };
    let side = [1.8 * radius; 2];
    match index % (INKS.len() + 1) {
        0 => drawing.circle(centre, radius, Some(ink), None),
        1 => drawing.patch(centre, side, 0.0, Some(Colour::WHITE), Some(pen)),
        2 => stroke(&[[0.0, -1.3], [1.2, 0.8], [-1.2, 0.8], [0.0, -1.3]]),
        3 => stroke(&[[-1.0, -1.0], [1.0, 1.0], [0.0, 0.0], [1.0, -1.0], [-1.0, 1.0]]),
        4 => drawing.patch(centre, side, 0.0, Some(ink), None),
        5 => drawing.circle(centre, radius, Some(Colour::WHITE), Some(pen)),
        6 => stroke(&[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0], [0.0, -1.3]]),
        _ => stroke(&[[0.0, 1.3], [1.2, -0.8], [-1.2, -0.8], [0.0, 1.3]]),
    }
}

pub fn bar(drawing: &mut Drawing, centre: Point, size: Point, index: usize) {
    let outline = (size[0].min(size[1]) >= 1.0).then(|| Colour::INK.pen(0.2));
    drawing.patch(centre, size, 0.0, Some(Colour(FILLS[index % FILLS.len()])), outline);
}

/// Draws the series with this index.
pub struct Marks<'a> {
    pub drawing: &'a mut Drawing,
    pub frame: &'a Frame,
    pub chart: &'a Chart,
    pub index: usize,
    pub meter: &'a mut Meter,
}

impl Marks<'_> {
    pub fn draw(mut self) -> Result<(), Stop> {
        match self.chart.form {
            Form::Line => self.line(),
            Form::Bar => self.bars(),
            Form::Scatter => self.scatter(),
        }
    }

    fn line(&mut self) -> Result<(), Stop> {
        const SYMBOLS_ON_LONG_LINE: usize = 10;
        let Self { frame, chart, index, .. } = *self;
        let series = &chart.series[index];
        let count = series.points().count();
        let is_short = count <= MOST_SYMBOLS;

        let mut lonely = Vec::new();
        for run in series.runs() {
            self.meter.poll()?;
            match thinned(run.map(|point| frame.at(point))) {
                points if points.len() > 1 => self.drawing.line(points, pen(index)),
                points => lonely.extend(points),
            }
        }
        if !is_short {
            self.spread(lonely, 0.5 * RADIUS)?;
        }

        if is_short || chart.series.len() > 1 {
            // The symbols of long lines take turns, so that they do not hide each other.
            let stride = if is_short { 1 } else { count / SYMBOLS_ON_LONG_LINE };
            for point in series.points().skip(stride * index / chart.series.len()).step_by(stride) {
                symbol(self.drawing, frame.at(point), RADIUS, index);
            }
        }
        Ok(())
    }

    fn scatter(&mut self) -> Result<(), Stop> {
        let (frame, series) = (self.frame, &self.chart.series[self.index]);
        let crowding = (series.samples.len() as f64 / 100.0).powf(0.25);
        let radius = (RADIUS / crowding).clamp(0.35 * RADIUS, RADIUS);
        self.spread(series.points().map(|point| frame.at(point)), radius)
    }

    /// A symbol for each place, unless there is one already.
    fn spread(&mut self, places: impl IntoIterator<Item = Point>, radius: f64) -> Result<(), Stop> {
        let mut taken = FxHashSet::default();
        for place in places {
            self.meter.poll()?;
            if taken.insert(place.map(|length| (length / (2.0 * GRAIN)) as i32)) {
                symbol(self.drawing, place, radius, self.index);
            }
        }
        Ok(())
    }

    fn bars(&mut self) -> Result<(), Stop> {
        const THICKEST: f64 = 18.0;
        let Self { frame, chart, index, .. } = *self;
        let count = chart.series.len() as f64;
        let filled = if frame.unit() < 1.0 { 1.0 } else { 0.75 };
        let thickness = (filled / count).min(THICKEST / frame.unit());
        let shift = (index as f64 - (count - 1.0) / 2.0) * thickness;
        let base = chart.base(&frame.y);

        let grain = |&[x, _]: &Point| (x * frame.unit() / GRAIN) as i64;
        for (_, merged) in &chart.series[index].points().chunk_by(grain) {
            self.meter.poll()?;
            let corners = merged.flat_map(|[x, y]| {
                [[x + shift - thickness / 2.0, base], [x + shift + thickness / 2.0, y]]
            });
            let [low, high] = extent(corners.map(|corner| frame.at(corner)));
            let size = [0, 1].map(|axis| (high[axis] - low[axis]).max(1.5 * GRAIN));
            bar(self.drawing, between(low, high, 0.5), size, index);
        }
        Ok(())
    }
}

/// Of the points that follow each other within one grain of x, the extremes and the last stay.
fn thinned(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut kept = Vec::new();
    for (_, column) in &points.chunk_by(|[x, _]| (x / GRAIN) as i64) {
        let column = column.collect_vec();
        if let [first, _, _, _, .., last] = column[..] {
            let [[_, top], [_, bottom]] = extent(column);
            kept.extend([first, [first[0], top], [last[0], bottom], last]);
        } else {
            kept.extend(column);
        }
    }
    kept
}
