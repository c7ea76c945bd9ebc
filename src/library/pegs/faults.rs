//! What can be wrong with a puzzle of pegs, or with a move in it.

use std::rc::Rc;

use crate::engines::pegs::{MAX_DISCS, MAX_PEGS};
use crate::library::prelude::*;
use crate::library::puzzles::{Problem, counted};

/// A `peg` is its name, and a `disc` its label, such as "3r".
#[derive(Debug)]
pub enum PegsFault {
    // The fields.
    CountTwice,
    OtherHeight {
        height: usize,
    },
    FromBesideStart,
    ToBesideGoal,
    NoPegs,
    NoDiscs {
        pegs: usize,
    },
    TooManyPegs,
    TooManyDiscs,
    TooManyColours {
        most: usize,
    },
    NameCount {
        names: usize,
        pegs: usize,
    },
    StackCount {
        stacks: usize,
        pegs: usize,
    },
    CapacityCount {
        numbers: usize,
        pegs: usize,
    },
    RouteToItself,
    /// `has_arrow` says that what was written looks like a whole move.
    UnknownPeg {
        written: String,
        names: Vec<String>,
        has_arrow: bool,
    },
    /// What was typed in play.
    NotOneMove {
        typed: String,
        example: String,
    },

    // The stacks.
    PegTwice {
        peg: String,
    },
    NoSideUp {
        size: u64,
    },
    Misstacked {
        disc: String,
        below: String,
        clash: Rc<dyn Problem>,
    },
    Overfull {
        peg: String,
        room: usize,
    },
    GoalRepeatsDisc {
        disc: String,
    },
    GoalHasNewDisc {
        disc: String,
    },
    GoalLacksDisc {
        disc: String,
    },
    ColoursNeedGoal,
    CapacityNeedsGoal {
        peg: String,
    },

    // The solvers.
    MethodMisfit {
        need: Rc<dyn Problem>,
    },
    FormulaNeedsPegs,
    /// `most` is a power of two.
    FormulaTooLarge {
        most: usize,
    },
}

/// The rule that a move breaks if it names a disc that is not on top.
#[derive(Debug, thiserror::Error)]
#[error("takes disc {size}{colour}, but disc {top} is on top of peg {peg}")]
pub struct WrongDisc {
    pub size: u64,
    pub colour: String,
    pub top: String,
    pub peg: String,
}

const GOAL_HINT: &str = "write `goal: [...]`, or lines such as `goal C: 3r 2b 1r`";

impl Cause for PegsFault {
    fn wording(&self) -> Wording {
        match self {
            Self::CountTwice => Wording::value("the number of pegs is given twice"),
            Self::OtherHeight { height } => {
                Wording::value(format!("the start has {}", counted(*height, "disc")))
            }
            Self::FromBesideStart => Wording::value("give either `from` or a `start`"),
            Self::ToBesideGoal => Wording::value("give either `to` or a `goal`"),
            Self::NoPegs => Wording::value("there must be a peg"),
            Self::NoDiscs { pegs } => Wording::value("the pegs have no discs").hint(format!(
                "a plain number counts the pegs; for a tower write `pegs(discs: {pegs})`"
            )),
            Self::TooManyPegs => too_many(MAX_PEGS, "pegs"),
            Self::TooManyDiscs => too_many(MAX_DISCS, "discs"),
            Self::TooManyColours { most } => too_many(*most, "colours"),
            Self::NameCount { names, pegs } => {
                Wording::value(format!("the start names {}, not {pegs}", counted(*names, "peg")))
            }
            Self::StackCount { stacks, pegs } => not_one_for_each(*pegs, *stacks, "stack"),
            Self::CapacityCount { numbers, pegs } => not_one_for_each(*pegs, *numbers, "number"),
            Self::RouteToItself => Wording::value("a route joins two different pegs"),
            Self::UnknownPeg { written, names, has_arrow } => {
                Wording::value(format!("there is no peg {written}"))
                    .hint(peg_hint(names, *has_arrow))
            }
            Self::NotOneMove { typed, example } => Wording::value(format!("{typed} is not a move"))
                .hint(format!("type one move, such as {example}, or `help`")),

            Self::PegTwice { peg } => Wording::value(format!("peg {peg} is given twice")),
            Self::NoSideUp { size } => Wording::value(format!(
                "a magnetic disc names the side that is up: \"{size}n\" or \"{size}s\""
            )),
            Self::Misstacked { disc, below, clash } => {
                Wording::value(format!("disc {disc} lies on disc {below}, {clash}"))
                    .hint("a stack is listed from the bottom up")
            }
            Self::Overfull { peg, room } => Wording::value(format!(
                "peg {peg} is overfull: it has room for only {}",
                counted(*room, "disc")
            )),
            Self::GoalRepeatsDisc { disc } => {
                Wording::value(format!("the goal has disc {disc}, once more than the start"))
            }
            Self::GoalHasNewDisc { disc } => {
                Wording::value(format!("the goal has disc {disc}, but the start does not"))
            }
            Self::GoalLacksDisc { disc } => {
                Wording::value(format!("the goal lacks disc {disc} of the start"))
            }
            Self::ColoursNeedGoal => {
                Wording::value("coloured discs on several pegs need a `goal`").hint(GOAL_HINT)
            }
            Self::CapacityNeedsGoal { peg } => Wording::value(format!(
                "peg {peg} has no room for all the discs, so the puzzle needs a `goal`"
            ))
            .hint(GOAL_HINT),

            Self::MethodMisfit { need } => {
                Wording::value(format!("this method does not apply: it needs {need}"))
            }
            Self::FormulaNeedsPegs => Wording::value("the formula needs three pegs or more"),
            Self::FormulaTooLarge { most } => {
                Wording::limit(format!("the formula takes 2^{} discs at most", most.ilog2()))
            }
        }
    }
}

fn too_many(most: usize, things: &str) -> Wording {
    Wording::limit(format!("there may be {most} {things} at most"))
}

fn not_one_for_each(pegs: usize, given: usize, noun: &str) -> Wording {
    Wording::value(format!("there are {}, but {}", counted(pegs, "peg"), counted(given, noun)))
}

fn peg_hint(names: &[String], has_arrow: bool) -> String {
    const MOST_LISTED: usize = 8;
    match names {
        _ if has_arrow => "several moves are given as `play(p, moves: [...])`".to_owned(),
        [first, .., last] if names.len() > MOST_LISTED => {
            format!("the pegs are \"{first}\" to \"{last}\"")
        }
        _ => format!("the pegs are \"{}\"", names.join("\", \"")),
    }
}
