//! The axes of a chart, with their ticks and labels.

use super::page::{self, LINE_HEIGHT, Page, SIZE, USUAL_WIDTH};
use crate::picture::chart::{Chart, Form, Powers, Ruler};
use crate::picture::drawing::{Colour, Point};
use crate::picture::font::Font;

/// On a page of the usual width. A narrower page has a lower frame with fewer steps.
const HEIGHT: f64 = 80.0;
const Y_STEPS: f64 = 7.0;

/// The page grows sooner than the frame gets smaller than this.
const SMALLEST: Point = [32.0, 40.0];

const TICK: f64 = 1.2;

/// Between two labels, and between a label and its axis.
const GAP: f64 = 2.4;

/// To the right of the frame, for half of the last label.
const OVERHANG: f64 = 8.0;

/// A category's name needs no more room below the frame, and gets no more beside it.
const NAME_BELOW: f64 = 24.0;
const NAME_BESIDE: f64 = 60.0;

/// More categories would make a turned chart too tall for a page.
const MOST_TURNED: usize = 48;

pub struct Frame {
    corner: Point,
    size: Point,
    pub x: Ruler,
    pub y: Ruler,
    /// The bars lie on their sides, which leaves room for long names.
    pub is_turned: bool,
}

impl Frame {
    /// For a page of this width, if its labels leave enough of that.
    pub fn new(chart: &Chart, page_width: f64) -> Self {
        let frame = Self::upright(chart, page_width);
        if let Some(names) = chart.categories()
            && chart.form == Form::Bar
            && names.len() <= MOST_TURNED
            && !names.iter().all(|name| name.parse::<i64>().is_ok())
            && !frame.shows_all(names)
        {
            return Self::turned(chart, names, page_width);
        }
        frame
    }

    pub fn page_width(&self) -> f64 {
        self.corner[0] + self.size[0] + OVERHANG
    }

    /// It takes its place below what the page has so far.
    pub fn draw(&mut self, page: &mut Page, chart: &Chart) {
        let [beside, below] =
            if self.is_turned { [&chart.x, &chart.y] } else { [&chart.y, &chart.x] };
        page.flush_left(&beside.label);
        page.take(SIZE);
        self.corner[1] = page.take(self.size[1]) - self.size[1] / 2.0;

        self.lines(page, chart);
        self.ticks_beside(page);
        self.ticks_below(page, chart);
        page.paragraph(self.corner[0] + self.size[0] / 2.0, &below.label, Font::Sans, SIZE);
    }

    /// Where a sample lies on the page.
    pub fn at(&self, [x, y]: Point) -> Point {
        let [x, y] = [self.x.share(x), self.y.share(y)];
        let shares = if self.is_turned { [y, x] } else { [x, 1.0 - y] };
        [0, 1].map(|axis| self.corner[axis] + shares[axis] * self.size[axis])
    }

    /// The length of 1 on the x axis.
    pub fn unit(&self) -> f64 {
        (self.x.share(1.0) - self.x.share(0.0)) * self.size[usize::from(self.is_turned)]
    }

    fn upright(chart: &Chart, page_width: f64) -> Self {
        let height = height_for(page_width);
        let y = chart.y_ruler((Y_STEPS * height / HEIGHT).ceil() as usize, Powers::Raised);
        let left = margin(&y);
        let width = width_for(page_width, left);
        let x = match chart.categories() {
            Some(names) => {
                let room = names.iter().map(|name| widest_word(name)).fold(0.0, f64::max);
                Ruler::of_some_categories(names, width, room.min(NAME_BELOW) + GAP)
            }
            None => Ruler::fitting(width, spaced, |steps| chart.x_ruler(steps, Powers::Raised)),
        };
        Self { corner: [left, 0.0], size: [width, height], x, y, is_turned: false }
    }

    fn turned(chart: &Chart, names: &[String], page_width: f64) -> Self {
        let x = Ruler::of_categories(names, 1);
        let left = margin(&x);
        let width = width_for(page_width, left);
        let y = Ruler::fitting(width, spaced, |steps| chart.y_ruler(steps, Powers::Raised));

        let count = names.len() as f64;
        let wanted = count * (3.0 * chart.series.len() as f64 + 4.0);
        let allowed = height_for(page_width).max(count * 6.0);
        let height = wanted.min(MOST_TURNED as f64 * LINE_HEIGHT).min(allowed);
        Self { corner: [left, 0.0], size: [width, height], x, y, is_turned: true }
    }

    fn shows_all(&self, names: &[String]) -> bool {
        self.x.ticks.len() == names.len()
            && names.iter().all(|name| page::fits(name, self.unit() - GAP))
    }

    /// A pale line for each tick of y, and the two axes.
    fn lines(&self, page: &mut Page, chart: &Chart) {
        let [left, top] = self.corner;
        let [right, bottom] = [left + self.size[0], top + self.size[1]];
        for tick in &self.y.ticks {
            let [x, y] = self.at([0.0, tick.at]);
            let ends =
                if self.is_turned { [[x, top], [x, bottom]] } else { [[left, y], [right, y]] };
            let is_zero = tick.at == chart.base(&self.y);
            page.drawing.line(ends, if is_zero { Colour::GREY } else { Colour::PALE }.pen(0.2));
        }
        page.drawing.line([[left, top], [left, bottom], [right, bottom]], Colour::INK.pen(0.3));
    }

    fn ticks_beside(&self, page: &mut Page) {
        let left = self.corner[0];
        for tick in if self.is_turned { &self.x.ticks } else { &self.y.ticks } {
            let [_, y] = self.at([tick.at; 2]);
            let text = page::fitted(&tick.text, NAME_BESIDE);
            page.drawing.line([[left - TICK, y], [left, y]], Colour::INK.pen(0.3));
            page.text([left - GAP - page::width(&text) / 2.0, y], &text);
        }
    }

    fn ticks_below(&self, page: &mut Page, chart: &Chart) {
        let ticks = if self.is_turned { &self.y.ticks } else { &self.x.ticks };
        let room = match &ticks[..] {
            [first, second, ..] if !self.is_turned && chart.categories().is_some() => {
                (second.at - first.at) * self.unit() - GAP
            }
            _ => self.size[0],
        };

        let bottom = self.corner[1] + self.size[1];
        let mut most_lines = 1;
        for tick in ticks {
            let [x, _] = self.at([tick.at; 2]);
            page.drawing.line([[x, bottom], [x, bottom + TICK]], Colour::INK.pen(0.3));

            let lines = page::lines(&tick.text, room);
            most_lines = most_lines.max(lines.len());
            for (row, line) in lines.iter().enumerate() {
                let half = page::width(line) / 2.0;
                let y = bottom + TICK + (row as f64 + 0.6) * LINE_HEIGHT;
                page.text([x.min(page.width() - half).max(half), y], line);
            }
        }
        page.take(TICK + (most_lines as f64 + 0.4) * LINE_HEIGHT);
    }
}

fn width_for(page_width: f64, margin: f64) -> f64 {
    (page_width - margin - OVERHANG).max(SMALLEST[0])
}

fn height_for(page_width: f64) -> f64 {
    (HEIGHT * page_width / USUAL_WIDTH).max(SMALLEST[1])
}

/// The room that a ruler needs to the left of the frame.
fn margin(ruler: &Ruler) -> f64 {
    let widths = ruler.ticks.iter().map(|tick| page::width(&page::fitted(&tick.text, NAME_BESIDE)));
    widths.fold(0.0, f64::max) + GAP
}

fn spaced(text: &str) -> f64 {
    page::width(text) + 2.0 * GAP
}

fn widest_word(text: &str) -> f64 {
    text.split(' ').map(page::width).fold(0.0, f64::max)
}
