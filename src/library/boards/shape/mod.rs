//! What the marks of a shape mean: holes, empty cells, labels and clues.

mod faults;
mod layout;
mod rows;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::engines::board::{Board, Cell, parse_square};
use crate::library::prelude::*;
use crate::runtime::values::display::brief;
pub use faults::ShapeFault;
use faults::{Advice, Doubt};
pub use layout::{BARS, Layout, is_rule};
use rows::{Hints, Row};

/// What fills an empty cell of a clue grid, once or as wide as its numbers.
const EMPTY: &str = "0_.·";

#[derive(Default)]
pub struct Shape {
    /// With its size, holes and labels.
    pub board: Board,
    /// Each move number, counted from 1, with its cell.
    pub clues: Vec<(u64, Cell)>,
    pub advice: Option<Advice>,
    pub doubt: Option<Doubt>,
}

/// The marks that `holes:` makes holes.
#[derive(Clone, Copy)]
enum HoleMarks<'a> {
    /// One mark of several characters, such as -1.
    Exactly(&'a str),
    /// Any of these characters, once or repeated.
    AnyOf(&'a str),
}

impl<'a> HoleMarks<'a> {
    /// What the string of `holes:` means among these marks.
    fn among(marks: &[Vec<&str>], holes: &'a str) -> Outcome<Self> {
        let all = || marks.iter().flatten();
        let is_whole = holes.chars().count() > 1 && all().any(|&mark| mark == holes);
        let meaning = if is_whole { Self::Exactly(holes) } else { Self::AnyOf(holes) };

        let is_cell_name = parse_square(holes).is_some_and(|(_, rank)| rank > 0);
        if is_cell_name && !all().any(|mark| meaning.has(mark)) {
            let mark = brief(&holes.into());
            return Err(Fault::from(ShapeFault::UnusedMark { mark }).at("holes"));
        }
        Ok(meaning)
    }

    fn has(self, mark: &str) -> bool {
        match self {
            _ if mark.is_empty() => true,
            Self::Exactly(whole) => mark == whole,
            Self::AnyOf(characters) => is_run_of(mark, characters),
        }
    }
}

fn is_run_of(mark: &str, characters: &str) -> bool {
    mark.chars().all_equal_value().is_ok_and(|only| characters.contains(only))
}

pub fn is_number(mark: &str) -> bool {
    mark.bytes().all(|byte| byte.is_ascii_digit())
}

/// `holes` has the characters that mark a hole.
pub fn read(
    shape: Value,
    holes: Option<&str>,
    has_clues: bool,
    meter: &mut Meter,
) -> Outcome<Shape> {
    let hints = Hints { holes: holes.unwrap_or(""), has_clues };
    let rows = rows::read(shape, hints, meter)?;
    let texts = rows.iter().filter_map(Row::as_text).collect_vec();
    let layout = Layout::of(&texts, hints.has_gaps(), has_clues);
    let marks = rows::marks(&rows, layout, hints, meter)?;
    let all = || marks.iter().flatten().copied();
    let hole_marks = HoleMarks::among(&marks, hints.holes)?;

    // In a pattern of two marks, such as 0 and 1 or `.` and `#`, the second only says that a cell
    // is there.
    let only_mark = all().filter(|mark| !hole_marks.has(mark)).all_equal_value().ok();
    let is_pattern =
        holes.is_some() && only_mark.is_some_and(|mark| !(has_clues && is_number(mark)));

    let width = marks.first().map_or(0, Vec::len) as u64;
    let board = Board { size: vec![marks.len() as u64, width], ..Board::default() };
    let doubt = if let Layout::Characters { doubt } = layout { doubt } else { None };
    let advice = doubt.map(Advice::Doubt).or(advice(&rows, layout));
    let mut shape = Shape { board, clues: Vec::new(), advice, doubt };

    for (mark, cell) in all().zip(0..) {
        meter.poll()?;
        if hole_marks.has(mark) {
            shape.board.holes.insert(cell);
        } else if is_pattern {
            continue;
        } else if has_clues {
            shape
                .add_to_clue_grid(mark, cell)
                .map_err(|fault| fault.at_item((cell / width) as usize))?;
        } else {
            shape.add(mark, cell);
        }
    }
    Ok(shape)
}

impl Shape {
    fn add(&mut self, mark: &str, cell: Cell) {
        match mark {
            "." => {}
            "#" => {
                self.board.holes.insert(cell);
            }
            label => {
                self.board.labels.insert(cell, label.to_owned());
            }
        }
    }

    fn add_to_clue_grid(&mut self, mark: &str, cell: Cell) -> Outcome<()> {
        // Digits may be full-width ones, and a spreadsheet may have made 12 into 12.0.
        let usual: String = mark.nfkc().collect();
        let digits = usual.strip_suffix(".0").unwrap_or(&usual);
        if is_run_of(digits, EMPTY) {
            return Ok(());
        }
        if is_run_of(&usual, "#") {
            self.board.holes.insert(cell);
        } else if !usual.contains(|c: char| c.is_ascii_digit()) {
            self.board.labels.insert(cell, mark.to_owned());
        } else if let Some(number) = digits.parse().ok().filter(|_| is_number(digits)) {
            self.clues.push((number, cell));
        } else {
            let mark = brief(&mark.into());
            return Err(ShapeFault::NoMoveNumber { mark, cell: self.board.name(cell) }.into());
        }
        Ok(())
    }
}

fn advice(rows: &[Row], layout: Layout) -> Option<Advice> {
    let has_blank =
        |row: &Row| matches!(row, Row::Cells(cells) if cells.iter().any(String::is_empty));
    if rows.iter().any(has_blank) {
        return Some(Advice::BlankCells);
    }

    let is_by_character = matches!(layout, Layout::Compact | Layout::Characters { .. });
    let has_text = rows.iter().any(|row| row.as_text().is_some());
    (is_by_character && has_text).then_some(Advice::ByCharacter)
}
