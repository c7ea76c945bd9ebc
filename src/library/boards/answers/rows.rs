//! Cuts a written grid into rows of marks. An empty mark is a blank cell.

use itertools::Itertools;

use crate::library::boards::shape::{BARS, Layout, is_rule};
use crate::library::prelude::*;
use crate::library::puzzles::answers::{as_text, short_list};

pub type Row<'a> = Vec<&'a str>;

/// The answer as text with a line for each row, if it has no more than `most` rows.
pub fn text(answer: &Value, most: usize, meter: &mut Meter) -> Outcome<Option<String>> {
    if !answer.is_list() {
        return as_text(answer, meter);
    }
    let Some(mut rows) = short_list(answer, most, meter)? else { return Ok(None) };
    if !rows.iter().any(|row| row.is_list() || row.as_str().is_some_and(has_several_marks)) {
        return as_text(answer, meter);
    }

    // A board of more dimensions has its rows in planes, and so on.
    while let Some(Value::List(first)) = rows.first()
        && first.first().is_some_and(Value::is_list)
    {
        let mut inner = Vec::new();
        for plane in &rows {
            let Some(part) = short_list(plane, most - inner.len(), meter)? else { return Ok(None) };
            inner.extend(part);
        }
        rows = inner;
    }

    let lines = rows.iter().map(|row| as_text(row, meter)).collect::<Outcome<Option<Vec<_>>>>()?;
    Ok(lines.map(|lines| lines.join("\n")))
}

fn has_several_marks(text: &str) -> bool {
    text.trim().contains([' ', '\t', ',', ';', '|'])
}

/// The rows of a grid that should have `height` of them, without rules, titles and column names.
pub fn lines(text: &str, height: usize) -> Vec<&str> {
    let mut lines = if text.contains(']') {
        text.split(']').filter_map(|row| Some(row.rsplit_once('[')?.1)).collect_vec()
    } else {
        text.lines().collect_vec()
    };
    lines.retain(|line| !line.trim().is_empty() && !is_rule(line));

    if let [only] = lines[..] {
        let cut = |end: char| only.split(end).filter(|row| !row.trim().is_empty()).collect_vec();
        let ways = [';', '/', '|', ','].map(cut);
        return ways.into_iter().find(|rows| rows.len() == height).unwrap_or(lines);
    }

    let has_letter = |line: &&str| line.contains(|c: char| c.is_alphabetic() && !"xX".contains(c));
    let titles = lines.iter().take_while(|line| has_letter(line)).count();
    lines.drain(..titles.min(lines.len().saturating_sub(height)));
    while lines.len() > height && lines.pop_if(|line| has_letter(line)).is_some() {}
    lines
}

/// The marks between bars, commas, semicolons, tabs or else spaces.
pub fn parted<'a>(lines: &[&'a str]) -> Vec<Row<'a>> {
    let has = |signs: &[char]| lines.iter().any(|line| line.trim_end().contains(signs));
    let ways: [&[char]; 4] = [&BARS, &[';'], &[','], &['\t']];
    let signs = ways.into_iter().find(|signs| has(signs));
    let is_framed = lines.iter().all(|line| line.trim_start().starts_with(BARS));

    let cut = |line: &'a str| {
        let Some(signs) = signs else { return line.split_whitespace().collect() };
        let mut marks = Vec::new();
        for part in line.split(signs).skip(usize::from(is_framed)) {
            let before = marks.len();
            marks.extend(part.split_whitespace());
            marks.resize(marks.len().max(before + 1), "");
        }
        // A frame, or a last comma, leaves a blank after the row.
        marks.pop_if(|last| last.is_empty() && signs == BARS);
        marks
    };
    lines.iter().copied().map(cut).collect()
}

/// The marks by the columns that they stand in, if they line up.
pub fn aligned<'a>(lines: &[&'a str]) -> Option<Vec<Row<'a>>> {
    let layout = Layout::of(lines, true, true);
    let cut = |line: &&'a str| {
        let mut marks = layout.cut(line);
        // The blank says that the row may end early.
        marks.push("");
        marks
    };
    matches!(layout, Layout::Columns(_)).then(|| lines.iter().map(cut).collect())
}

/// Short rows end in blanks, as long as some row shows that this is a grid of that width.
pub fn padded<'a>(rows: &[Row<'a>], width: usize) -> Option<Vec<Row<'a>>> {
    let has_full_row = rows.iter().any(|row| row.len() >= width);
    has_full_row.then(|| rows.iter().map(|row| [&row[..], &[""]].concat()).collect())
}

/// Drops the numbers that a picture has beside its rows.
pub fn drop_ranks(rows: &mut [Row], width: usize) {
    let rank = |row: &Row| row.first()?.parse::<usize>().ok();
    let ranks = || (1..=rows.len()).map(Some);
    let are_ranked = rows.iter().map(rank).eq(ranks()) || rows.iter().map(rank).eq(ranks().rev());

    let is_too_long = |row: &Row| row.iter().skip(width).any(|mark| !mark.is_empty());
    if are_ranked && rows.iter().any(is_too_long) {
        for row in rows {
            row.remove(0);
        }
    }
}
