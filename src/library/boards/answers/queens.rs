//! Marks a placement of queens: their cells, the column of each row's queen, or a drawing.

use itertools::Itertools;

use super::listed;
use super::reading::Reading;
use crate::engines::board::{Board, Cell, queens};
use crate::library::boards::cells::Stage;
use crate::library::prelude::*;
use crate::library::puzzles::answers::{Reader, Verdict, as_text, items};

pub fn judge(n: usize, answer: &Value, meter: &mut Meter) -> Outcome<Verdict> {
    let stage = Stage::grid(Board::rectangle(n as u64, n as u64));
    let check = |reading: Reading| check(&stage.board, n, reading);

    let listed = listed::read(&stage, &with_rows(answer, n, meter)?, "Queen", n as u64, meter)?;
    let mut verdict = check(listed);
    if !answer.is_listlike()
        && let Some(text) = as_text(answer, meter)?
    {
        for reading in [columns(&stage.board, n, &text), drawing(n, &text)].into_iter().flatten() {
            verdict = verdict.or_better(check(reading));
        }
    }
    Ok(verdict)
}

/// In a list, a number is the column of the queen in that row.
fn with_rows(answer: &Value, n: usize, meter: &mut Meter) -> Outcome<Value> {
    if !answer.is_listlike() {
        return Ok(answer.clone());
    }
    let with_row = |(row, queen): (usize, Value)| {
        if queen.is_number() { vec![row.into(), queen].into() } else { queen }
    };
    Ok(items(answer)?.take(n + 1, meter)?.into_iter().enumerate().map(with_row).collect())
}

/// `2 4 1 3` or `2413`. People count the columns from 1, unless they write a 0.
fn columns(board: &Board, n: usize, text: &str) -> Option<Reading> {
    let mut reader = Reader::new(text);
    let mut words = Vec::new();
    while reader.find_step(words.len() as u64 + 1, |_| false) {
        words.push(reader.take()?.text);
    }
    if let [digits] = words[..]
        && n < 10
    {
        words = digits.split_inclusive(|_| true).collect();
    }

    let columns: Vec<u64> = words.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let first = u64::from(!columns.contains(&0));
    let places = (0..).zip(columns).map(|(row, column)| board.cell_at(&[row, column - first]));
    Some(Reading { places: places.collect(), ..Reading::default() })
}

/// A mark for each cell, as in `. Q . .`
fn drawing(n: usize, text: &str) -> Option<Reading> {
    const QUEENS: &str = "QqXx*1♕♛";
    const BLANKS: &str = ".·_0-";
    let marks = text.chars().filter(|c| !c.is_whitespace() && !"|,;/".contains(*c)).collect_vec();
    let is_mark = |&mark: &char| QUEENS.contains(mark) || BLANKS.contains(mark);

    let cells = marks.iter().positions(|&mark| QUEENS.contains(mark)).map(|cell| cell as Cell);
    let fills_board = marks.len() as u64 == n as u64 * n as u64;
    (fills_board && marks.iter().all(is_mark)).then(|| Reading::of_cells(cells))
}

fn check(board: &Board, n: usize, Reading { places, stop, .. }: Reading) -> Verdict {
    let cells: Vec<Cell> = places.iter().map_while(|&place| place).collect();
    let point = |&cell: &Cell| [cell / n as u64, cell % n as u64].map(|at| at as usize);
    if let Some(pair) = queens::attack(&cells.iter().map(point).collect_vec(), n) {
        let [first, second] = pair.map(|index| board.name(cells[index]));
        let reason = format!("The queens on {first} and {second} attack each other.");
        return Verdict::wrong(pair[1] as u64 + 1, reason);
    }

    let placed = cells.len();
    let next = placed as u64 + 1;
    let reason = match stop {
        _ if placed < places.len() => {
            format!("Queen {next} stands off the board, whose rows and columns count from 0.")
        }
        Some(reason) => reason,
        None if placed < n => format!("Only {placed} of the {n} queens are placed."),
        None => return Verdict::correct(),
    };
    Verdict::wrong(next, reason)
}
