//! What can be wrong with sliding tiles, or with a move.

use std::fmt;

use itertools::Itertools;

use super::labels::Label;
use crate::engines::sliding::{Cell, Shape};
use crate::library::prelude::*;
use crate::library::puzzles::counted;

/// `written` is the brief text of a value.
#[derive(Debug)]
pub enum SlidingFault {
    NoRows,
    /// `found` is the mention of one of so many items.
    NoRow {
        found: String,
        items: usize,
    },
    NoTile {
        written: String,
    },
    /// The row is counted from 1, and `first` is the length of the first.
    Ragged {
        row: usize,
        written: String,
        length: usize,
        first: usize,
    },
    /// `missing` is what was probably meant.
    Repeated {
        label: Label,
        places: [Place; 2],
        missing: Option<Label>,
    },
    NoGap {
        written: String,
    },
    TooManyCells {
        most: usize,
    },
    InGoal {
        fault: Wording,
    },
    OtherShape {
        written: String,
        goal: Shape,
        start: Shape,
    },
    /// The goal has `extra` at that place, and lacks `missing`.
    OtherTiles {
        extra: Label,
        place: Place,
        missing: Label,
    },
    TooLargeToDraw {
        cells: u32,
        most: usize,
    },
    TooLongToAnimate {
        moves: usize,
        most: usize,
    },
}

/// The rule that a move breaks, with the tiles that could slide instead.
#[derive(Debug)]
pub enum Breach {
    NotBesideGap { label: Label, movable: Vec<Label> },
    Gap { movable: Vec<Label> },
    NoSuchTile { written: String, movable: Vec<Label> },
}

/// A cell as people count: from 1.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("row {row}, column {column}")]
pub struct Place {
    row: u32,
    column: u32,
}

impl Place {
    pub fn of(shape: Shape, cell: Cell) -> Self {
        let [row, column] = shape.place(cell).map(|index| index + 1);
        Self { row, column }
    }
}

impl Cause for SlidingFault {
    fn wording(&self) -> Wording {
        const EXAMPLE: &str = "write the rows as in `[[1, 2], [3, 0]]`, with 0 for the gap";
        match self {
            Self::NoRows => Wording::value("there are no tiles").hint(EXAMPLE),
            Self::NoRow { found, items } => {
                let wording = Wording::value(format!("a row is a list or a string, not {found}"));
                match items.isqrt() {
                    side if side > 1 && side * side == *items => {
                        wording.hint(format!("`chunks(xs, {side})` cuts a flat list into rows"))
                    }
                    _ => wording.hint(EXAMPLE),
                }
            }
            Self::NoTile { written } => Wording::value(format!("{written} is no tile"))
                .hint("a tile is a positive whole number or a word, and the gap is 0"),
            Self::Ragged { row, written, length, first } => Wording::value(format!(
                "row {row}, {written}, has {}, but the first has {first}",
                counted(*length, "cell")
            ))
            .hint("the rows must form a rectangle, with 0 for the gap"),
            Self::Repeated { label, places: [first, second], missing } => {
                let subject = match label {
                    Label::Gap => "there is more than one gap: 0 is".to_owned(),
                    tile => format!("the tile {tile} is repeated: it is"),
                };
                Wording::value(format!("{subject} in {first} and in {second}")).hint(match missing {
                    Some(Label::Gap) => "the gap, 0, is missing".to_owned(),
                    Some(tile) => format!("the tile {tile} is missing"),
                    None => "each tile occurs once, and so does the gap".to_owned(),
                })
            }
            Self::NoGap { written } => Wording::value(format!("there is no gap in {written}"))
                .hint("write 0 or `_` for the empty cell; a blank only parts two tiles"),
            Self::TooManyCells { most } => {
                Wording::limit(format!("sliding tiles may have {most} cells, and these have more"))
            }
            Self::InGoal { fault } => {
                Wording { message: format!("in the goal, {}", fault.message), ..fault.clone() }
            }
            Self::OtherShape { written, goal, start } => Wording::value(format!(
                "the goal {written} is {}x{}, but the puzzle is {}x{}",
                goal.rows, goal.columns, start.rows, start.columns
            ))
            .hint("both need the same numbers of rows and columns"),
            Self::OtherTiles { extra, place, missing } => Wording::value(format!(
                "the goal has the tile {extra} in {place}, but the puzzle has no such tile"
            ))
            .hint(format!("the goal lacks the tile {missing}")),
            Self::TooLargeToDraw { cells, most } => Wording::limit(format!(
                "sliding tiles with {cells} cells are too large to draw; the most is {most}"
            )),
            Self::TooLongToAnimate { moves, most } => Wording::limit(format!(
                "a plan of {moves} moves is too long to animate; with these tiles the most is {most}"
            ))
            .hint("save one position as a still: `save(after(plan, k), \"x.svg\")`"),
        }
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (breach, movable) = match self {
            Self::NotBesideGap { label, movable } => {
                (format!("slides tile {label}, which is not next to the gap"), movable)
            }
            Self::Gap { movable } => ("is the gap, and not a tile".to_owned(), movable),
            Self::NoSuchTile { written, movable } => {
                (format!("is {written}, which is not one of the tiles"), movable)
            }
        };
        match &movable[..] {
            [] => write!(formatter, "{breach}: nothing can slide"),
            [only] => write!(formatter, "{breach}: only {only} can slide"),
            [others @ .., last] => {
                write!(formatter, "{breach}: only {} or {last} can slide", others.iter().join(", "))
            }
        }
    }
}
