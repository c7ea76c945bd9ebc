//! Why a board cannot be graded, or made into a puzzle.

use std::rc::Rc;

use itertools::Itertools;

use crate::engines::board::deduce::{Clash, Difficulty};
use crate::engines::board::{Board, Reason};
use crate::library::prelude::*;
use crate::runtime::FaultKind;

#[derive(Debug)]
pub enum ClueFault {
    Clash(Clash),
    NoTour { board: Rc<Board>, closed: Option<bool>, reason: Reason },
    NoSuchPuzzle { wanted: Difficulty, possible: Vec<Difficulty>, is_proved: bool },
}

impl Cause for ClueFault {
    fn wording(&self) -> Wording {
        match self {
            Self::Clash(clash) => Wording::value(format!("no tour fits these clues: {clash}"))
                .hint("`solvable(b)` tells whether a board has a tour"),
            Self::NoTour { board, closed, reason } => {
                let kind = match closed {
                    Some(true) => "closed tour",
                    Some(false) => "open tour",
                    None => "tour",
                };
                let why = reason.words(board, *closed == Some(true));
                Wording::value(format!("the board has no {kind}: {why}"))
            }
            Self::NoSuchPuzzle { wanted, possible, is_proved } => {
                let wanted = wanted.name();
                let possible = either_of(possible);
                if *is_proved {
                    Wording::value(format!(
                        "no puzzle on this board has the difficulty {wanted:?}; it can be {possible}"
                    ))
                } else {
                    let message = format!(
                        "gave up looking for a puzzle of the difficulty {wanted:?} on this board; \
                         it can be {possible}"
                    );
                    Wording::new(FaultKind::GaveUp, message)
                }
            }
        }
    }
}

/// Such as `"easy", "medium" or "hard"`.
fn either_of(difficulties: &[Difficulty]) -> String {
    let names = difficulties.iter().map(|it| format!("{:?}", it.name())).collect_vec();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}
