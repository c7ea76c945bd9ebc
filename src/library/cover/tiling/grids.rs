//! A tiling as a pupil draws it: rows with a letter for each cell.
//!
//! A piece is a patch of one letter, so any letters will do, as long as neighbours have others.

use itertools::Itertools;

use super::setup::Setup;
use crate::engines::cover::tiling::Cell;
use crate::library::prelude::*;
use crate::library::puzzles::answers::{as_text, short_list, tidy};
use crate::library::puzzles::counted;

/// What stands for a cell that is left empty, and besides that for a hole.
const EMPTY: [&str; 5] = ["", ".", "_", "-", "·"];
const HOLE: [&str; 2] = ["#", "*"];

#[derive(Debug, thiserror::Error)]
pub enum WrongGrid {
    #[error("The drawing has {}, but the board has {wanted}.", counted(*found, "row"))]
    Rows { found: usize, wanted: usize },
    #[error("Row {row} of the drawing does not have one letter for each of its {cells} cells.")]
    Row { row: usize, cells: usize },
    #[error("The drawing has a piece on {cell}, which is a hole.")]
    OnHole { cell: String },
}

/// The cells of each patch, in the order of reading. Layers follow each other.
pub fn patches(setup: &Setup, rows: &[String]) -> Result<Vec<Vec<Cell>>, WrongGrid> {
    let region = setup.region();
    let [height, width, layers] = region.size;
    let line = |(layer, row)| {
        (0..width).map(|at| ((row * width + at) * layers + layer) as Cell).collect_vec()
    };
    let mut lines = (0..layers).cartesian_product(0..height).map(line).collect_vec();
    if lines.len() != rows.len() {
        lines.retain(|line| line.iter().any(|&cell| region.has[cell as usize]));
    }
    if lines.len() != rows.len() {
        return Err(WrongGrid::Rows { found: rows.len(), wanted: lines.len() });
    }

    let mut letters = vec![""; region.has.len()];
    for ((row, line), number) in rows.iter().zip(&lines).zip(1..) {
        let cells = line.iter().copied().filter(|&cell| region.has[cell as usize]).collect_vec();
        let fitted = spellings(row).into_iter().find_map(|marks| fit(marks, line, &cells));
        for (cell, mark) in fitted.ok_or(WrongGrid::Row { row: number, cells: cells.len() })? {
            if !region.has[cell as usize] && !is_gap(mark) {
                return Err(WrongGrid::OnHole { cell: setup.cell_name(cell) });
            }
            letters[cell as usize] = mark;
        }
    }

    let mut patches = region.parts(|a, b| letters[a as usize] == letters[b as usize]);
    patches.retain(|patch| !EMPTY.contains(&letters[patch[0] as usize]));
    Ok(patches)
}

/// The ways to take an answer as rows of text.
pub fn rows_of(answer: &Value, most: usize, meter: &mut Meter) -> Outcome<Vec<Vec<String>>> {
    let is_drawn = |row: &String| !row.trim().is_empty();
    if let Some(text) = answer.as_str() {
        let text = tidy(text);
        let split = |ends: &str| {
            text.split(|c| ends.contains(c)).map(str::to_owned).filter(is_drawn).collect_vec()
        };
        return Ok(["\n", "\n/;|", "\n/;|, \t"].map(split).into_iter().dedup().collect());
    }

    let mut rows = Vec::new();
    for row in short_list(answer, most, meter)?.unwrap_or_default() {
        let Some(text) = as_text(&row, meter)? else { return Ok(Vec::new()) };
        rows.push(text);
    }
    rows.retain(is_drawn);
    Ok(vec![rows])
}

/// A row as words, as fields between commas, and as characters.
fn spellings(row: &str) -> [Vec<&str>; 3] {
    let is_between = |c: char| c.is_whitespace() || ",|\"'[]".contains(c);
    [
        row.split(is_between).filter(|word| !word.is_empty()).collect(),
        row.split(',').map(str::trim).filter(|_| row.contains(',')).collect(),
        row.split_inclusive(|_| true).filter(|mark| !mark.starts_with(is_between)).collect(),
    ]
}

/// There is a mark for each place of the line, or else for each of its cells.
fn fit<'a>(mut marks: Vec<&'a str>, line: &[Cell], cells: &[Cell]) -> Option<Vec<(Cell, &'a str)>> {
    if marks.len() != line.len() && marks.len() != cells.len() {
        marks.retain(|mark| !is_gap(mark));
    }
    let places = [line, cells].into_iter().find(|places| places.len() == marks.len())?;
    Some(places.iter().copied().zip(marks).collect())
}

fn is_gap(mark: &str) -> bool {
    EMPTY.contains(&mark) || HOLE.contains(&mark)
}
