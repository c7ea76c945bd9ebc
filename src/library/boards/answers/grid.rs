//! A grid with a move number on each cell, perhaps only partly filled in.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::reading::Reading;
use super::rows::{self, Row};
use crate::engines::board::{Board, Cell};
use crate::library::prelude::*;
use crate::library::puzzles::answers::without_remark;
use crate::library::puzzles::counted;
use crate::runtime::values::display::brief;

/// The cells that all readings of one grid may have together.
const MOST_TRIED: usize = 100_000;

/// A board as rows. Those of further dimensions follow each other.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    board: &'a Board,
    /// What has been played on it.
    walk: &'a [Cell],
    height: usize,
    width: usize,
}

/// There are none if the answer does not look like a grid.
pub fn readings(
    board: &Board,
    walk: &[Cell],
    answer: &Value,
    meter: &mut Meter,
) -> Outcome<Vec<Reading>> {
    /// For titles and ruled lines.
    const SPARE_ROWS: usize = 100;
    if board.network.is_some() || board.check_storable().is_err() {
        return Ok(Vec::new());
    }

    let area = board.area() as usize;
    let width = board.size[board.size.len() - 1] as usize;
    let sheet = Sheet { board, walk, height: area / width, width };
    let Some(text) = rows::text(answer, 2 * area + SPARE_ROWS, meter)? else {
        return Ok(Vec::new());
    };

    let lines = rows::lines(without_remark(&text), sheet.height);
    let mut parted = rows::parted(&lines);

    // A grid on one line may well begin with 1, which is then not the number of its row.
    let unbroken = sheet.unbroken(&parted);
    let is_one_line = parted.len() == 1 && (sheet.height > 1 || unbroken.is_some());
    if !is_one_line {
        rows::drop_ranks(&mut parted, width);
    }
    if !is_of_numbers(&parted) {
        return Ok(Vec::new());
    }

    let mut readings = Vec::from_iter(unbroken);
    sheet.add_placings(&parted, &mut readings, meter)?;
    if parted.iter().any(|row| row.len() < width) {
        for rows in [rows::aligned(&lines), rows::padded(&parted, width)].into_iter().flatten() {
            sheet.add_placings(&rows, &mut readings, meter)?;
        }
    }
    if readings.is_empty() && (parted.len() > 1 || parted[0].len() > width) {
        readings.push(Reading { stop: Some(sheet.misfit(&parted)), ..Reading::default() });
    }
    Ok(readings)
}

/// A spreadsheet may have made 12 into 12.0. Zero stands for a blank.
fn move_number(mark: &str) -> Option<u64> {
    let digits = mark.strip_suffix(".0").unwrap_or(mark).trim_end_matches('.');
    digits.parse().ok().filter(|&number| number > 0)
}

/// Whether the mark is meant as something other than a blank or a hole.
fn is_entry(mark: &str) -> bool {
    let is_filler = |c: char| !c.is_alphanumeric() || "xX0".contains(c);
    !(mark.chars().all(is_filler) || ["none", "null", "-1"].contains(&mark))
}

fn is_of_numbers(rows: &[Row]) -> bool {
    let entries = || rows.iter().flatten().filter(|mark| is_entry(mark));
    let numbers = entries().filter_map(|mark| move_number(mark)).count();
    2 * numbers > entries().count()
}

impl Sheet<'_> {
    /// All the marks in one row, or in one column.
    fn unbroken(self, rows: &[Row]) -> Option<Reading> {
        let is_line = rows.len() == 1 || rows.iter().all(|row| row.len() == 1);
        let marks = is_line.then(|| rows.concat())?;
        Some(self.follow(self.lay_out(&marks, 0..self.board.area())?))
    }

    /// A file has no line for a row that is all blank, so the rows may lie in several ways.
    fn add_placings(
        self,
        rows: &[Row],
        readings: &mut Vec<Reading>,
        meter: &mut Meter,
    ) -> Outcome<()> {
        if rows.len() < self.height.min(2) {
            return Ok(());
        }
        let cells_of = |row: usize| (row * self.width) as Cell..((row + 1) * self.width) as Cell;
        let has_cells = |&row: &usize| cells_of(row).any(|cell| self.board.has(cell));
        let homes = (0..self.height).filter(|row| rows.len() == self.height || has_cells(row));

        let most = (MOST_TRIED / (self.height * self.width)).max(1);
        for homes in homes.combinations(rows.len()).take(most) {
            meter.poll()?;
            let laid = rows.iter().zip(homes).map(|(row, home)| self.lay_out(row, cells_of(home)));
            if let Some(laid) = laid.collect::<Option<Vec<_>>>() {
                readings.push(self.follow(laid.concat()));
            }
        }
        Ok(())
    }

    /// Gives each mark its cell. Holes may be left out, and so may blanks at the end.
    fn lay_out<'m>(
        self,
        marks: &[&'m str],
        cells: std::ops::Range<Cell>,
    ) -> Option<Vec<(Cell, &'m str)>> {
        let room = cells.clone().count();
        let open = cells.clone().filter(|&cell| self.board.has(cell));
        let filled = marks.iter().copied().filter(|mark| !mark.is_empty());
        let has_blanks = filled.clone().count() < marks.len();

        if marks.len() == room || (has_blanks && marks.iter().skip(room).all(|it| it.is_empty())) {
            Some(cells.zip(marks.iter().copied()).collect())
        } else if filled.clone().count() == room {
            Some(cells.zip(filled).collect())
        } else {
            (marks.len() == open.clone().count()).then(|| open.zip(marks.iter().copied()).collect())
        }
    }

    /// The cells in the order of their numbers, up to the first that is missing or repeated.
    fn follow(self, marks: Vec<(Cell, &str)>) -> Reading {
        let board = self.board;
        let mut homes = FxHashMap::<u64, Vec<Cell>>::default();
        let mut entries = FxHashMap::default();
        for (cell, mark) in marks.into_iter().filter(|(_, mark)| is_entry(mark)) {
            entries.insert(cell, mark);
            if let Some(number) = move_number(mark) {
                homes.entry(number).or_default().push(cell);
            }
        }

        // The clues and the walk are printed already, so they need not be copied.
        let printed =
            board.clues.iter().map(|(&step, cell)| (step, cell)).chain((0..).zip(self.walk));
        for (step, &cell) in printed.filter(|(_, cell)| !entries.contains_key(cell)) {
            homes.entry(step + 1).or_insert_with(|| vec![cell]);
        }

        let mut reading = Reading::default();
        for step in 1.. {
            reading.stop = match homes.get(&step).map(Vec::as_slice) {
                Some(&[cell]) => {
                    reading.places.push(Some(cell));
                    continue;
                }
                Some([_, _, ..]) => self.about_double(&homes),
                _ if step > board.cell_count() => None,
                _ => {
                    let cause = self.about_stray(&entries).or_else(|| self.about_double(&homes));
                    let missing = format!("The number {step} is missing.");
                    Some([missing].into_iter().chain(cause).join(" "))
                }
            };
            break;
        }
        reading
    }

    /// A sentence about the lowest number that stands on several cells.
    fn about_double(self, homes: &FxHashMap<u64, Vec<Cell>>) -> Option<String> {
        let (number, cells) = homes.iter().filter(|(_, cells)| cells.len() > 1).min()?;
        let [first, second] = [cells[0], cells[1]].map(|cell| self.board.name(cell));
        Some(format!("The number {number} stands twice, on {first} and on {second}."))
    }

    /// A sentence about the first entry that is no move number.
    fn about_stray(self, entries: &FxHashMap<Cell, &str>) -> Option<String> {
        let last = self.board.cell_count();
        let is_stray = |mark: &str| move_number(mark).is_none_or(|number| number > last);
        let strays = entries.iter().filter(|&(&cell, mark)| self.board.has(cell) && is_stray(mark));

        let (&cell, &mark) = strays.min()?;
        let (name, mark) = (self.board.name(cell), brief(&mark.into()));
        Some(format!("On {name} stands {mark}, which is no number from 1 to {last}."))
    }

    fn misfit(self, rows: &[Row]) -> String {
        let problem = match rows.iter().position(|row| row.len() != self.width) {
            _ if rows.len() == 1 => {
                let cells = counted(rows[0].len(), "cell");
                format!("it has {cells}, and the board has {}", self.board.cell_count())
            }
            Some(index) if rows.len() <= self.height => {
                let cells = counted(rows[index].len(), "cell");
                format!("its row {} has {cells}, and the board's has {}", index + 1, self.width)
            }
            _ => {
                format!("it has {}, and the board has {}", counted(rows.len(), "row"), self.height)
            }
        };
        format!("The grid is not understood: {problem}.")
    }
}
