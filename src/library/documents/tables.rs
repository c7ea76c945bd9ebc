//! Lists of maps, and lists of rows, as tables.

use crate::library::files::rows::Rows;
use crate::library::prelude::*;
use crate::library::puzzles::view;
use crate::picture::document::{Column, Table};
use crate::runtime::values::display::{float_text, plain};

/// `None` if the list is no table.
pub fn of(items: &[Value], meter: &mut Meter) -> Outcome<Option<Table>> {
    let rows = if !items.is_empty() && items.iter().all(|item| matches!(item, Value::Map(_))) {
        Some(Rows::new(items, None, meter)?)
    } else {
        plain_rows(items, meter)?
    };
    rows.map(|rows| table(rows, meter)).transpose()
}

/// Lists of plain values, unless all are strings, which are paragraphs, or all are `none`, which are
/// missing solutions. A first row of strings has the titles.
fn plain_rows(items: &[Value], meter: &mut Meter) -> Outcome<Option<Rows>> {
    let is_text = |cell: &Value| cell.as_str().is_some();
    let is_none = |cell: &Value| matches!(cell, Value::None);
    let is_plain = |cell: &Value| {
        let is_amount = cell.is_number() || cell.as_quantity().is_some();
        is_text(cell) || is_none(cell) || is_amount || cell.as_bool().is_some()
    };
    if !items.iter().all(|item| item.is_listlike() && view(item).is_none()) {
        return Ok(None);
    }

    let mut body = Rows::new(items, None, meter)?.body;
    let cells = || body.iter().flatten();
    if !cells().all(is_plain) || cells().all(is_text) || cells().all(is_none) {
        return Ok(None);
    }
    let header = body[0].iter().all(is_text).then(|| body.remove(0));
    Ok(Some(Rows { header, body }))
}

/// A cell that a row lacks, like `none`, is empty.
fn table(Rows { header, body }: Rows, meter: &mut Meter) -> Outcome<Table> {
    let titles = header.unwrap_or_default();
    let count = body.iter().map(Vec::len).fold(titles.len(), usize::max);

    let mut columns = Vec::new();
    for index in 0..count {
        meter.poll()?;
        let title = titles.get(index).map(|title| plain(title, meter)).transpose()?;
        let has_numbers = body.iter().any(|row| row.get(index).is_some_and(Value::is_number));
        columns.push(Column { title: title.unwrap_or_default(), has_numbers });
    }

    let texts = |row: &Vec<Value>| (0..count).map(|index| text(row.get(index), meter)).collect();
    Ok(Table { columns, rows: body.iter().map(texts).collect::<Outcome<_>>()? })
}

fn text(cell: Option<&Value>, meter: &mut Meter) -> Outcome<String> {
    meter.poll()?;
    match cell {
        None | Some(Value::None) => Ok(String::new()),
        Some(Value::Float(number)) => Ok(float_text(shortened(number.get()))),
        Some(value) => plain(value, meter),
    }
}

/// A number that someone could have typed keeps its digits. Any other gets four, or two decimals if
/// that is more.
fn shortened(number: f64) -> f64 {
    /// Beyond these digits are the errors of arithmetic.
    const TRUSTED: usize = 14;
    const MOST_TYPED: usize = 10;
    const FEWEST: usize = 4;
    let rounded = |digits: usize| {
        let near = format!("{number:.*e}", digits - 1).parse::<f64>();
        near.ok().filter(|near| near.is_finite()).unwrap_or(number)
    };
    if rounded(MOST_TYPED) == rounded(TRUSTED) {
        return rounded(MOST_TYPED);
    }

    let with_decimals = number.abs().log10() as usize + 3;
    rounded(if with_decimals <= TRUSTED { with_decimals.max(FEWEST) } else { FEWEST })
}
