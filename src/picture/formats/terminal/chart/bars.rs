//! A few bars, each on a line of its own with its name and its number.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::legend;
use crate::picture::chart::{Chart, Powers, Scale, Series};
use crate::picture::formats::style::Style;
use crate::picture::formats::terminal::text::{one_line, right};

pub fn lines(chart: &Chart, names: &[String], style: Style) -> Vec<String> {
    let names = names.iter().map(|name| one_line(name, style.width / 3)).collect_vec();
    let x_label = one_line(&chart.x.label, style.width / 3);
    let margin = names.iter().chain([&x_label]).map(|name| name.width()).max().unwrap_or(0);

    let heights = || chart.samples().filter_map(|sample| sample.y);
    let numeral = |y: f64| chart.y.numeral(y, Powers::Caret);
    let numeral_width = heights().map(|y| numeral(y).width()).max().unwrap_or(0);
    let room = style.width.saturating_sub(margin + numeral_width + 4).max(1);

    // A bar goes left or right from the base, and the longest fill the room.
    let base = chart.base(&chart.y_ruler(10, Powers::Caret));
    let [low, high] = [heights().fold(base, f64::min), heights().fold(base, f64::max)];
    let per_unit = if high > low { room as f64 / (high - low) } else { 0.0 };
    let length =
        |y: f64| (((y - base).abs() * per_unit).round() as usize).max(usize::from(y != base));
    let left_room = length(low);

    let mut lines = Vec::new();
    let y_label = match (chart.y.label.as_str(), &chart.y.scale) {
        (label, Scale::Log) => format!("{label} (log scale)"),
        (label, _) => label.to_owned(),
    };
    if !x_label.is_empty() || !y_label.is_empty() {
        let y_label = one_line(y_label.trim(), style.width - margin - 2);
        lines.push(format!("{}  {y_label}", right(&x_label, margin)));
    }

    for (category, name) in names.iter().enumerate() {
        for (index, series) in chart.series.iter().enumerate() {
            let bar = |y: f64| {
                let shade = legend::symbol(chart.form, index).to_string();
                legend::paint(&shade.repeat(length(y)), index, style)
            };
            let gap = |length: usize| " ".repeat(left_room.saturating_sub(length));
            let body = match height(series, category) {
                None => format!("{}│", gap(0)),
                Some(y) if y < base => format!("{}{}│ {}", gap(length(y)), bar(y), numeral(y)),
                Some(y) => format!("{}│{} {}", gap(0), bar(y), numeral(y)),
            };
            lines.push(format!("{} {body}", right(if index == 0 { name } else { "" }, margin)));
        }
    }
    lines
}

fn height(series: &Series, category: usize) -> Option<f64> {
    series.points().find(|&[x, _]| x == category as f64).map(|[_, y]| y)
}
