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
        /// The most that a tour could reach.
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
                 tour could pass from one to another only through what is taken away, so it \
                 would reach at most {most} of them.",
                named(board, removed),
                pieces.len()
            ),
            Self::Neighbours { cells, needed, offered, .. } => format!(
                "a tour has two moves at each cell{}. So the moves at {} must add up to at least \
                 {needed}. But the neighbours there have two moves each as well, and can supply \
                 only {offered}.",
                if is_closed { "" } else { ", or one at an end" },
                named(board, cells),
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
