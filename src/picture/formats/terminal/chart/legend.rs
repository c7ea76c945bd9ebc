//! What tells the series of a chart apart: a character, and a colour where there is any.

use unicode_width::UnicodeWidthStr;

use crate::picture::chart::{Chart, Form};
use crate::picture::formats::style::Style;
use crate::picture::formats::terminal::text::one_line;

const SYMBOLS: [char; 8] = ['●', '□', '△', '×', '■', '○', '◇', '▽'];
const SHADES: [char; 8] = ['█', '░', '▓', '▒', '#', '=', '+', ':'];
const COLOURS: [&str; 6] = ["34", "33", "32", "31", "35", "36"];

pub fn symbol(form: Form, series: usize) -> char {
    let own = if form == Form::Bar { SHADES } else { SYMBOLS };
    own.into_iter().chain(('a'..='z').chain('A'..='Z')).nth(series).unwrap_or('?')
}

pub fn paint(text: &str, series: usize, style: Style) -> String {
    style.paint(COLOURS[series % COLOURS.len()], text)
}

pub fn lines(chart: &Chart, style: Style) -> Vec<String> {
    const BETWEEN: &str = "   ";
    let mut lines: Vec<String> = Vec::new();
    let mut used = 0;
    for (index, series) in chart.series.iter().enumerate() {
        let name = one_line(&series.name, style.width - 2);
        let symbol = paint(&symbol(chart.form, index).to_string(), index, style);
        let width = 2 + name.width();

        match lines.last_mut().filter(|_| used + BETWEEN.len() + width <= style.width) {
            Some(line) => {
                *line += &format!("{BETWEEN}{symbol} {name}");
                used += BETWEEN.len() + width;
            }
            None => {
                lines.push(format!("{symbol} {name}"));
                used = width;
            }
        }
    }
    lines
}
