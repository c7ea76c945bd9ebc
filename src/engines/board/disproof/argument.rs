//! What a checked disproof shows, and its wording.

use crate::engines::board::reason::listed;
use crate::engines::board::{Board, Cell, Reason};

pub enum Argument {
    Rule(Reason),
    /// It is about colours, and these cells have the rarer one.
    Colours(Reason, Vec<Cell>),
    Pieces {
        removed: Vec<Cell>,
        pieces: Vec<Vec<Cell>>,
        /// The most that a tour could fall into.
        most: usize,
    },
    /// A move between two of the cells counts for both.
    Neighbours {
        cells: Vec<Cell>,
        neighbours: Vec<Cell>,
        needed: usize,
        offered: usize,
    },
    Sweep {
        joins: usize,
        states: usize,
    },
    Refutation {
        cuts: usize,
        lemmas: usize,
    },
    Walks(usize),
}

impl Argument {
    /// Sentences that go on from "There is no tour: ".
    pub fn words(&self, board: &Board, is_closed: bool) -> String {
        match self {
            Self::Rule(reason) | Self::Colours(reason, _) => reason.words(board, is_closed),
            Self::Pieces { removed, pieces, .. } if removed.is_empty() => {
                Reason::Pieces([pieces[0][0], pieces[1][0]]).words(board, is_closed)
            }
            Self::Pieces { removed, pieces, most } => format!(
                "take away {}, and the board falls into {} pieces with no move between them. A \
                 tour would {}, and so could not reach them all.",
                named(board, removed),
                pieces.len(),
                match most {
                    1 => "stay in one stretch".to_owned(),
                    _ => format!("fall into {most} stretches at most"),
                }
            ),
            Self::Neighbours { cells, needed, offered, .. } => format!(
                "a cell needs one move in and one move out{}, which makes {needed} for {}. But no \
                 neighbour can give more than {}, and all together can give only {offered}. So \
                 not even separate {} could cover the board.",
                if is_closed { "" } else { " unless it is an end" },
                named(board, cells),
                if cells.len() == 1 { "one of them" } else { "two of those moves" },
                if is_closed { "rings" } else { "rings beside one line" },
            ),
            Self::Sweep { joins, states } => format!(
                "a sweep lists every way in which a tour could cross the edge of a growing part \
                 of the board, and in the end none is left. Steps of the sweep: {joins}. Ways \
                 listed: {states}."
            ),
            Self::Refutation { cuts, lemmas } => format!(
                "the rules of a tour contradict each other, by a SAT refutation in which each \
                 deduction names what it follows from. Deductions: {lemmas}. Rules against a \
                 ring that closes too early: {cuts}."
            ),
            Self::Walks(count) => format!(
                "every walk that begins to spell the text is listed, and none becomes such a \
                 tour. Walks: {count}."
            ),
        }
    }
}

fn named(board: &Board, cells: &[Cell]) -> String {
    match cells.len() {
        1 => listed(board, cells),
        count => format!("the {count} cells {}", listed(board, cells)),
    }
}
