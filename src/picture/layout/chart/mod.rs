//! Charts: from the top, the title, the legend, and the data in their frame.

mod frame;
mod marks;
mod page;

use super::Room;
use crate::budget::{Meter, Stop};
use crate::picture::Drawing;
use crate::picture::chart::{Chart, Form, Series};
use crate::picture::font::Font;
use frame::Frame;
use marks::Marks;
use page::{LINE_HEIGHT, Page, SIZE, USUAL_WIDTH};

/// In the legend: the mark before a name, and the space between them.
const SAMPLE: f64 = 7.0;
const GAP: f64 = 2.0;

pub fn draw(chart: &Chart, room: Room, meter: &mut Meter) -> Result<Drawing, Stop> {
    const TITLE_SIZE: f64 = 4.2;
    let entries =
        chart.series.iter().map(|series| SAMPLE + GAP + page::width(&legend_name(series)));
    let mut frame =
        Frame::new(chart, entries.fold(room.legible_width(), f64::max).min(USUAL_WIDTH));

    let mut page = Page::new(frame.page_width());
    page.paragraph(page.width() / 2.0, &chart.title, Font::Bold, TITLE_SIZE);
    if chart.has_legend() {
        legend(&mut page, chart);
    }

    frame.draw(&mut page, chart);
    for index in 0..chart.series.len() {
        Marks { drawing: &mut page.drawing, frame: &frame, chart, index, meter }.draw()?;
    }
    Ok(page.drawing)
}

fn legend_name(series: &Series) -> String {
    page::fitted(&series.name, USUAL_WIDTH - SAMPLE - GAP)
}

/// In centred rows.
fn legend(page: &mut Page, chart: &Chart) {
    const BETWEEN: f64 = 6.0;
    let entry_width = |name: &str| SAMPLE + GAP + page::width(name) + BETWEEN;

    let mut rows: Vec<(f64, Vec<(usize, String)>)> = Vec::new();
    for (index, series) in chart.series.iter().enumerate() {
        let name = legend_name(series);
        let width = entry_width(&name);
        match rows.last_mut().filter(|(used, _)| used + width - BETWEEN <= page.width()) {
            Some((used, entries)) => {
                *used += width;
                entries.push((index, name));
            }
            None => rows.push((width, vec![(index, name)])),
        }
    }

    for (used, entries) in rows {
        let y = page.take(LINE_HEIGHT + 0.6);
        let mut left = (page.width() - used + BETWEEN) / 2.0;
        for (index, name) in entries {
            let middle = [left + SAMPLE / 2.0, y];
            if chart.form == Form::Bar {
                marks::bar(&mut page.drawing, middle, [SAMPLE, SIZE], index);
            } else {
                if chart.form == Form::Line {
                    page.drawing.line([[left, y], [left + SAMPLE, y]], marks::pen(index));
                }
                marks::symbol(&mut page.drawing, middle, marks::RADIUS, index);
            }
            page.text([left + SAMPLE + GAP + page::width(&name) / 2.0, y], &name);
            left += entry_width(&name);
        }
    }
    page.take(1.5);
}
