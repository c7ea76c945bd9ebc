//! Charts in characters.

mod area;
mod bars;
mod legend;
mod plot;

use unicode_width::UnicodeWidthStr;

use super::text::one_line;
use crate::budget::{Meter, Stop};
use crate::common::wrap::wrap;
use crate::picture::chart::{Chart, Form};
use crate::picture::formats::style::Style;

/// A wider chart is no easier to read, and a narrower one cannot be read at all.
const WIDTHS: [usize; 2] = [20, 100];

/// The caption of a chart is its title, which may be long.
pub fn title(caption: &str, style: Style) -> Vec<String> {
    let width = style.width.max(WIDTHS[0]);
    let words: Vec<String> = caption.split_whitespace().map(|word| one_line(word, width)).collect();
    wrap(&words, " ", width as f64, |text| text.width() as f64)
}

pub fn lines(chart: &Chart, style: Style, meter: &mut Meter) -> Result<Vec<String>, Stop> {
    const MOST_BARS: usize = 20;
    const MOST_BARS_IN_FILE: usize = 200;
    let most_bars = if style.width == usize::MAX { MOST_BARS_IN_FILE } else { MOST_BARS };
    let style = Style { width: style.width.clamp(WIDTHS[0], WIDTHS[1]), ..style };

    let mut lines = match chart.categories() {
        Some(names) if chart.form == Form::Bar && names.len() * chart.series.len() <= most_bars => {
            bars::lines(chart, names, style)
        }
        _ => plot::lines(chart, style, meter)?,
    };
    if chart.has_legend() {
        lines.extend(legend::lines(chart, style));
    }
    Ok(lines)
}
