//! CSV, as spreadsheets read and write it.

use csv::QuoteStyle;
use dashu_int::IBig;

use super::faults::FileFault;
use super::rows::Rows;
use crate::library::pictures::{DocumentValue, Part};
use crate::library::prelude::*;
use crate::library::puzzles::view;
use crate::runtime::values::display::plain;

pub fn write(value: &Value, meter: &mut Meter) -> Outcome<String> {
    let rows: Vec<Value> = match value {
        Value::Map(map) => {
            map.iter().map(|(key, value)| vec![key.clone(), value.clone()].into()).collect()
        }
        Value::Object(_) if !value.is_listlike() => {
            return Err(Fault::expected("a list or a map", value).hint(other_formats(value)));
        }
        _ => Vec::from_value(value.clone(), meter)?,
    };
    let rows = Rows::new(&rows, None, meter)?;

    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .quote_style(QuoteStyle::Never)
        .from_writer(Vec::new());
    for row in rows.header.iter().chain(&rows.body) {
        let cells = row
            .iter()
            .map(|cell| write_cell(cell, meter).map(quote))
            .collect::<Outcome<Vec<_>>>()?;
        writer.write_record(cells).map_err(FileFault::CsvNotWritten)?;
    }

    let bytes =
        writer.into_inner().map_err(|error| FileFault::CsvNotWritten(error.into_error().into()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Advice for a value that has no rows.
fn other_formats(value: &Value) -> &'static str {
    let has_pages =
        value.downcast::<DocumentValue>().is_some() || value.downcast::<Part>().is_some();
    match view(value) {
        Some(puzzle) if puzzle.data().is_some() => "save it as .svg, .png, .txt or .json",
        Some(_) => "save it as .svg, .png or .txt",
        None if has_pages => "save it as .pdf, .html or .txt",
        None => "save it as .txt",
    }
}

/// The writer would quote only for its own delimiter, but a reader may take another, or find one
/// declared.
fn quote(cell: String) -> String {
    let is_plain = !cell.contains([',', ';', '\t', '"', '\n', '\r'])
        && !cell.to_lowercase().starts_with("sep=");
    if is_plain { cell } else { format!("\"{}\"", cell.replace('"', "\"\"")) }
}

fn write_cell(cell: &Value, meter: &mut Meter) -> Outcome<String> {
    Ok(match cell {
        Value::None => String::new(),
        Value::Text(text) if needs_guard(text) => format!("'{}", &text[..]),
        _ => plain(cell, meter)?,
    })
}

/// Text that a spreadsheet would run as a formula, or that would read back as a number,
/// gets an apostrophe in front. So does text that looks guarded already.
fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    bare.trim_start().starts_with(['=', '+', '-', '@']) || number(bare.trim()).is_some()
}

pub fn read(text: &str, meter: &mut Meter) -> Outcome<Value> {
    let (delimiter, text) = declared_delimiter(text).unwrap_or_else(|| (delimiter(text), text));
    let records = records(text, delimiter, meter)?;

    let has_comma = |cell: &str| cell.contains(',') && continental_number(trim(cell)).is_some();
    let is_continental = delimiter == b';' && records.iter().flatten().any(has_comma);
    let row = |record: &csv::StringRecord| {
        meter.poll()?;
        Ok(record.iter().map(|cell| read_cell(trim(cell), is_continental)).collect::<Value>())
    };
    records.iter().map(row).collect()
}

/// The rows that are not blank.
fn records(text: &str, delimiter: u8, meter: &mut Meter) -> Outcome<Vec<csv::StringRecord>> {
    // A quote that is never closed would swallow this last row too. No text holds it, so no
    // delimiter splits it.
    const END: &str = "\0";
    let text = format!("{text}\n{END}");

    let mut records = Vec::new();
    for record in reader(&text, delimiter).records() {
        meter.poll()?;
        let record = record.map_err(FileFault::MalformedCsv)?;
        match record.iter().next_back() {
            Some(END) => break,
            Some(cell) if cell.ends_with(END) => {
                let line = record.position().map_or(1, csv::Position::line);
                return Err(FileFault::UnclosedQuote { line }.into());
            }
            _ => {}
        }
        if record.iter().any(|cell| !trim(cell).is_empty()) {
            records.push(record);
        }
    }
    Ok(records)
}

/// Files that were joined end to end have a byte-order mark where each began.
fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// The delimiter in a first line such as Excel's `sep=;`, and the text with that line left blank.
fn declared_delimiter(text: &str) -> Option<(u8, &str)> {
    let (line, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let (keyword, declared) = line.split_once('=')?;
    let (&delimiter, padding) = declared.as_bytes().split_first()?;
    let is_alone = padding.iter().all(|&byte| byte == delimiter || byte.is_ascii_whitespace());
    (keyword.eq_ignore_ascii_case("sep") && delimiter.is_ascii() && is_alone)
        .then_some((delimiter, rest))
}

/// The delimiter that splits the most of the first rows, of those that occur outside quotes.
/// Semicolons win a tie, since the files that use them also have decimal commas.
fn delimiter(text: &str) -> u8 {
    const SAMPLE: usize = 50;
    let is_unquoted =
        |delimiter: &u8| text.split('"').step_by(2).any(|part| part.as_bytes().contains(delimiter));
    let split_rows = |delimiter: u8| {
        reader(text, delimiter)
            .into_records()
            .take(SAMPLE)
            .flatten()
            .filter(|record| record.len() > 1)
            .count()
    };
    let candidates = [b',', b'\t', b';'].into_iter().filter(is_unquoted);
    let best = candidates.map(|delimiter| (split_rows(delimiter), delimiter));
    best.filter(|&(rows, _)| rows > 0)
        .max_by_key(|&(rows, _)| rows)
        .map_or(b',', |(_, delimiter)| delimiter)
}

fn read_cell(cell: &str, is_continental: bool) -> Value {
    if let Some(guarded) = cell.strip_prefix('\'').filter(|rest| needs_guard(rest)) {
        return guarded.into();
    }
    let continental = is_continental.then(|| continental_number(cell)).flatten();
    continental.or_else(|| number(cell)).unwrap_or_else(|| cell.into())
}

/// Where the comma is the decimal mark, a point groups thousands: "1.200,5".
fn continental_number(text: &str) -> Option<Value> {
    let is_grouped = text.split(',').next()?.split('.').skip(1).all(|group| group.len() == 3);
    is_grouped.then(|| number(&text.replace('.', "").replace(',', ".")))?
}

/// Leading zeros mark a code such as "007", not a number.
fn number(text: &str) -> Option<Value> {
    let text = text.replace('−', "-");
    let digits = text.strip_prefix('-').unwrap_or(&text).as_bytes();
    if !digits.first()?.is_ascii_digit()
        || matches!(digits, [b'0', b'0'..=b'9', ..])
        || text.contains('_')
    {
        return None;
    }
    text.parse::<IBig>().ok().map(Value::from).or_else(|| Value::float(text.parse().ok()?).ok())
}
