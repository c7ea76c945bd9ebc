//! Pieces as scripts write them.

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use super::faults::TilingFault;
use crate::engines::cover::tiling::Shape;
use crate::library::prelude::*;
use crate::runtime::values::display::{abbreviated, brief, mention};

/// Besides blanks.
const NO_CELL: &str = "._-·0";

/// The most cells in the box around a piece.
const LARGEST: usize = 1_000_000;

/// The room for a piece in a message.
const QUOTED: usize = 400;

const TAB_WIDTH: usize = 8;

pub struct Piece {
    /// Its name, or else its index.
    pub key: Value,
    pub shape: Shape,
    /// The letter that it is drawn in, if that is just one.
    pub letter: Option<char>,
}

/// From a list, a map by name, or the text of one piece.
pub fn read_all(pieces: &Value, meter: &mut Meter) -> Outcome<Vec<Piece>> {
    let keyed: Vec<(Value, Value)> = match pieces {
        Value::Map(map) => map.iter().map(|(name, piece)| (name.clone(), piece.clone())).collect(),
        Value::Text(_) => vec![(0.into(), pieces.clone())],
        _ if pieces.is_listlike() => {
            let all = Elements::of(pieces)?.take(usize::MAX, meter)?;
            if are_loose_rows(&all) {
                return Err(TilingFault::LooseRows { written: abbreviated(pieces, QUOTED) }.into());
            }
            all.into_iter().enumerate().map(|(index, piece)| (index.into(), piece)).collect()
        }
        _ => return Err(Fault::expected("a list or a map of pieces", pieces)),
    };

    let read = |(index, (key, piece))| read(key, &piece, meter).map_err(|it| it.at_item(index));
    keyed.into_iter().enumerate().map(read).collect()
}

/// Whether these make sense only as the rows of one piece: a straight piece needs no gap.
fn are_loose_rows(entries: &[Value]) -> bool {
    let is_one_line = |row: &&str| !row.contains(['\n', '\r', '/']);
    let rows: Option<Vec<&str>> =
        entries.iter().map(|it| it.as_str().filter(is_one_line)).collect();
    let is_gap = |mark: char| NO_CELL.contains(mark) || (mark == ' ' && entries.len() > 1);
    rows.is_some_and(|rows| rows.iter().any(|row| row.contains(is_gap)))
}

fn read(key: Value, written: &Value, meter: &mut Meter) -> Outcome<Piece> {
    let piece = brief(&key);
    let Some(text) = text_of(written, meter)? else {
        return Err(TilingFault::NoPiece { piece, found: mention(written) }.into());
    };

    let marks = marks(&text).take(LARGEST + 1).collect_vec();
    let shape = Shape::new(marks.iter().map(|&(_, [row, column])| [row as i32, column as i32, 0]));
    let [rows, columns, _] = shape.size();
    if rows.saturating_mul(columns) > LARGEST {
        return Err(TilingFault::LargePiece { piece, most: LARGEST }.into());
    }

    let written = || abbreviated(written, QUOTED);
    let different = marks.iter().map(|&(mark, _)| mark).dedup().take(2).collect_vec();
    if let [first, second] = different[..] {
        let marks = [first, second];
        return Err(TilingFault::TwoMarks { piece, written: written(), marks }.into());
    }

    match shape.part_count() {
        0 => Err(TilingFault::EmptyPiece { piece, written: written() }.into()),
        1 => Ok(Piece { key, shape, letter: Some(different[0]).filter(|it| it.is_alphabetic()) }),
        parts => Err(TilingFault::Parts { piece, written: written(), parts }.into()),
    }
}

/// The rows, with `\n` between them.
fn text_of(piece: &Value, meter: &mut Meter) -> Outcome<Option<String>> {
    meter.poll()?;
    let rows = if piece.is_listlike() {
        Elements::of(piece)?.take(LARGEST + 1, meter)?
    } else {
        vec![piece.clone()]
    };
    let rows: Option<Vec<&str>> = rows.iter().map(Value::as_str).collect();
    let lines = |row: &&str| row.trim_end().replace("\r\n", "\n").replace('\r', "\n");
    let text = rows.map(|rows| rows.iter().map(lines).join("\n"));
    Ok(text.map(|text| text.split('\n').map(parted_at_slashes).join("\n")))
}

/// The blanks in `## / #.` are only for the eye, but that in `##/ #` stands for no cell.
fn parted_at_slashes(line: &str) -> String {
    let line = line.trim_end().trim_end_matches('/');
    if line.contains('/') && line.contains(|mark| NO_CELL.contains(mark)) {
        return line.split('/').map(str::trim).join("\n");
    }
    let is_spaced = line.matches(" / ").count() == line.matches('/').count();
    line.replace(if is_spaced { " / " } else { "/" }, "\n")
}

/// Each character that is a cell, with its row and column.
fn marks(text: &str) -> impl Iterator<Item = (char, [usize; 2])> {
    text.split('\n').enumerate().flat_map(|(row, line)| {
        let mut next = 0_usize;
        let seen = line.chars().filter(|&mark| mark.width() != Some(0));
        let placed = seen.map(move |mark| {
            let column = next;
            next = (column + 1).next_multiple_of(if mark == '\t' { TAB_WIDTH } else { 1 });
            (mark, [row, column])
        });
        placed.filter(|&(mark, _)| !mark.is_whitespace() && !NO_CELL.contains(mark))
    })
}
