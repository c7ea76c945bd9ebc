//! Lines, points or many bars, between two axes.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::area::Area;
use super::legend;
use crate::budget::{Meter, Stop};
use crate::picture::chart::{Chart, Form, Powers, Ruler};
use crate::picture::drawing::Point;
use crate::picture::formats::style::Style;
use crate::picture::formats::terminal::text::{centre, one_line, right};

const MOST_ROWS: usize = 15;
const Y_STEPS: usize = 6;

/// A category's name needs no more columns.
const NAME_ROOM: usize = 10;

struct Plot<'a> {
    chart: &'a Chart,
    x: Ruler,
    y: Ruler,
    /// The columns to the left of the y axis.
    margin: usize,
    columns: usize,
    rows: usize,
}

pub fn lines(chart: &Chart, style: Style, meter: &mut Meter) -> Result<Vec<String>, Stop> {
    let plot = Plot::new(chart, style.width);
    let mut area = Area::new(plot.columns, plot.rows);
    for index in 0..chart.series.len() {
        plot.draw_series(&mut area, index, meter)?;
    }

    let mut lines = Vec::new();
    if !chart.y.label.is_empty() {
        lines.push(one_line(&chart.y.label, style.width));
    }
    for (row, inside) in area.rows(style).enumerate() {
        let tick = plot.y.ticks.iter().find(|tick| plot.row(tick.at) == row);
        let (text, axis) = tick.map_or(("", '│'), |tick| (&tick.text, '┤'));
        lines.push(format!("{} {axis}{inside}", right(text, plot.margin - 1)));
    }
    lines.extend(plot.x_axis());
    if !chart.x.label.is_empty() {
        let label = centre(&one_line(&chart.x.label, plot.columns), plot.columns);
        lines.push(" ".repeat(plot.margin + 1) + &label);
    }
    Ok(lines)
}

impl<'a> Plot<'a> {
    fn new(chart: &'a Chart, width: usize) -> Self {
        let y = chart.y_ruler(Y_STEPS, Powers::Caret);
        let margin = 1 + y.ticks.iter().map(|tick| tick.text.width()).max().unwrap_or(0);
        let columns = width.saturating_sub(margin + 1).max(2);

        // Equal steps get equally many rows.
        let steps = y.ticks.len() - 1;
        let rows = ((MOST_ROWS - 1) / steps).max(1) * steps + 1;

        let length = (columns - 1) as f64;
        let x = match chart.categories() {
            Some(names) => {
                let widest = names.iter().map(|name| name.width()).max().unwrap_or(0);
                Ruler::of_some_categories(names, length, (widest.min(NAME_ROOM) + 1) as f64)
            }
            None => Ruler::fitting(
                length,
                |text| (text.width() + 3) as f64,
                |steps| chart.x_ruler(steps, Powers::Caret),
            ),
        };
        Self { chart, x, y, margin, columns, rows }
    }

    fn at(&self, [x, y]: Point) -> Point {
        let [right, bottom] = [self.columns - 1, self.rows - 1].map(|last| last as f64);
        [self.x.share(x) * right, (1.0 - self.y.share(y)) * bottom]
    }

    fn column(&self, x: f64) -> usize {
        self.at([x, 0.0])[0].round() as usize
    }

    fn row(&self, y: f64) -> usize {
        self.at([0.0, y])[1].round() as usize
    }

    fn draw_series(&self, area: &mut Area, index: usize, meter: &mut Meter) -> Result<(), Stop> {
        const SYMBOLS_ON_LONG_LINE: usize = 8;
        let Chart { form, series: all, .. } = self.chart;
        let series = &all[index];
        if *form == Form::Line {
            for (from, to) in series.runs().flat_map(Itertools::tuple_windows) {
                meter.poll()?;
                area.line(self.at(from), self.at(to), index);
            }
        }

        // Many points are dots, with symbols only where there are series to tell apart.
        let count = series.points().count();
        let stride = match form {
            _ if count <= self.columns / 2 => Some(1),
            _ if all.len() == 1 => None,
            Form::Line => Some(count.div_ceil(SYMBOLS_ON_LONG_LINE)),
            _ => Some(1),
        };
        for (number, point) in series.points().enumerate() {
            meter.poll()?;
            if *form == Form::Bar {
                self.draw_bar(area, point, index);
            } else if stride.is_some_and(|stride| number % stride == stride * index / all.len()) {
                area.symbol(self.at(point), legend::symbol(*form, index), index);
            } else {
                area.dot(self.at(point), index);
            }
        }
        Ok(())
    }

    fn draw_bar(&self, area: &mut Area, [x, y]: Point, index: usize) {
        let base = self.chart.base(&self.y);
        if y == base {
            return;
        }

        let count = self.chart.series.len() as f64;
        let unit = self.at([1.0, 0.0])[0] - self.at([0.0, 0.0])[0];
        let thickness = ((unit - 1.0) / count).floor().max(1.0);
        let left = self.at([x, 0.0])[0] + (index as f64 - count / 2.0) * thickness + 0.5;
        let [top, bottom] = [y.max(base), y.min(base)].map(|end| self.row(end));
        for (across, row) in (0..thickness as usize).cartesian_product(top..=bottom) {
            area.symbol(
                [left + across as f64, row as f64],
                legend::symbol(Form::Bar, index),
                index,
            );
        }
    }

    /// The line, and the texts of those ticks that there is room for.
    fn x_axis(&self) -> [String; 2] {
        let width = self.margin + 1 + self.columns;
        let room = match &self.x.ticks[..] {
            [first, second, ..] if self.chart.categories().is_some() => {
                let apart = self.at([second.at, 0.0])[0] - self.at([first.at, 0.0])[0];
                (apart as usize).saturating_sub(1).max(1)
            }
            _ => self.columns,
        };

        let mut line = vec!['─'; self.columns];
        let mut texts = String::new();
        for tick in &self.x.ticks {
            let column = self.column(tick.at);
            line[column] = '┬';

            let text = one_line(&tick.text, room);
            let centred =
                (self.margin + 1 + column).saturating_sub(text.width().max(1).div_ceil(2) - 1);
            let start = centred.min(width - text.width());
            if texts.is_empty() || start > texts.width() {
                texts += &(" ".repeat(start - texts.width()) + &text);
            }
        }
        [format!("{}└{}", " ".repeat(self.margin), String::from_iter(line)), texts]
    }
}
