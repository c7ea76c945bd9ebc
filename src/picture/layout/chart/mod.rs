//! Charts: from the top, the title, the legend, and the data in their frame.

mod frame;
mod marks;
mod page;

use crate::budget::{Meter, Stop};
use crate::picture::Drawing;
use crate::picture::chart::{Chart, Form};
use crate::picture::font::Font;
use frame::Frame;
use page::{LINE_HEIGHT, Page, SIZE, WIDTH};

pub fn draw(chart: &Chart, meter: &mut Meter) -> Result<Drawing, Stop> {
    const TITLE_SIZE: f64 = 4.2;
    let mut page = Page::new();
    page.paragraph(WIDTH / 2.0, &chart.title, Font::Bold, TITLE_SIZE);
    if chart.has_legend() {
        legend(&mut page, chart);
    }

    let frame = Frame::draw(&mut page, chart);
    for index in 0..chart.series.len() {
        marks::series(&mut page.drawing, &frame, chart, index, meter)?;
    }
    Ok(page.drawing)
}

/// In centred rows.
fn legend(page: &mut Page, chart: &Chart) {
    const SAMPLE: f64 = 7.0;
    const GAP: f64 = 2.0;
    const BETWEEN: f64 = 6.0;
    let entry_width = |name: &str| SAMPLE + GAP + page::width(name) + BETWEEN;

    let mut rows: Vec<(f64, Vec<(usize, String)>)> = Vec::new();
    for (index, series) in chart.series.iter().enumerate() {
        let name = page::fitted(&series.name, WIDTH - SAMPLE - GAP);
        let width = entry_width(&name);
        match rows.last_mut().filter(|(used, _)| used + width - BETWEEN <= WIDTH) {
            Some((used, entries)) => {
                *used += width;
                entries.push((index, name));
            }
            None => rows.push((width, vec![(index, name)])),
        }
    }

    for (used, entries) in rows {
        let y = page.take(LINE_HEIGHT + 0.6);
        let mut left = (WIDTH - used + BETWEEN) / 2.0;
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
