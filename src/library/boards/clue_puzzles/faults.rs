//! Why a board cannot be graded, or made into a puzzle.

use itertools::Itertools;

use super::grades::name_of;
use crate::engines::board::deduce::{Clash, Difficulty};
use crate::library::prelude::*;
use crate::runtime::FaultKind;

#[derive(Debug)]
pub enum ClueFault {
    Clash(Clash),
    NoSuchPuzzle { wanted: Difficulty, possible: Vec<Difficulty>, is_proved: bool },
}

impl Cause for ClueFault {
    fn wording(&self) -> Wording {
        match self {
            Self::Clash(clash) => Wording::value(format!("no tour fits these clues: {clash}"))
                .hint("`solvable(b)` tells whether a board has a tour"),
            Self::NoSuchPuzzle { wanted, possible, is_proved } => {
                let wanted = name_of(*wanted);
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
    let names = difficulties.iter().map(|&it| format!("{:?}", name_of(it))).collect_vec();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}
