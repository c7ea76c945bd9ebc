//! What can be wrong with a board, or with a question about its tours.
//!
//! A cell is here by its name, or else as it was `written`. Steps count from 1.

use std::rc::Rc;

use itertools::Itertools;

use crate::engines::board::{Board, MAX_AREA, MAX_AXES, Reason};
use crate::library::prelude::*;
use crate::library::puzzles::{Problem, counted};

#[derive(Debug)]
pub enum BoardFault {
    // The fields.
    NoCells,
    NoSize,
    SizeTwice,
    TooLarge,
    TooManyQueens {
        most: usize,
    },
    ShapeOfOtherSize {
        size: Vec<u64>,
    },
    GridFieldBesideEdges {
        field: &'static str,
    },
    CellsWithoutEdges,
    CluesWithoutShape,
    MarksWithoutShape,
    StillLeaper,

    // The cells.
    Hole {
        written: String,
    },
    NotInGraph {
        written: String,
    },
    /// `last_name` is that of the top right cell, if cells have chess names.
    OffBoard {
        written: String,
        size: Vec<u64>,
        last_name: Option<String>,
    },
    NoChessNames,
    TwoCellsForStep {
        step: u64,
        cells: [String; 2],
    },
    TwoStepsForCell {
        cell: String,
        steps: [u64; 2],
    },
}

#[derive(Debug)]
pub enum TourFault {
    // The options.
    TurnOfGraph,
    QuarterTurnOfOblong,
    QuarterTurnOfCylinder,
    NoLabels,
    TiesWithoutWarnsdorff,
    RandomWithMethod,
    RandomOfAll,
    MethodMisfit {
        method: &'static str,
        why: Misfit,
    },
    WrongTieBreak {
        offered: String,
        chosen: String,
    },

    // Walks and words.
    IllegalStep(Rc<dyn Problem>),
    NumbersApart {
        numbers: [u64; 2],
        cells: [String; 2],
    },
    GivenNumber {
        number: u64,
        cell: String,
    },
    NumberTaken {
        number: usize,
        cell: String,
    },
    NothingToErase {
        cell: String,
    },
    UncrossedNeedsPlane,
    UncrossedWithClues,
    NothingToSpell,
    /// The text has been cut into `labels`, each of which is one `unit`.
    TextLength {
        labels: Vec<String>,
        unit: &'static str,
        cells: u64,
    },
    NoTour {
        board: Rc<Board>,
        /// What was demanded of its ends.
        closed: Option<bool>,
        reason: Reason,
    },
    SecondReading,

    // Pictures and files.
    NoColouring,
    PartialTour,
}

/// Why a method cannot answer a question.
#[derive(Debug)]
pub enum Misfit {
    OnlyCounts,
    OnlyFindsOne,
    IgnoresLabels,
    Needs(Rc<dyn Problem>),
}

impl Cause for BoardFault {
    fn wording(&self) -> Wording {
        match self {
            Self::NoCells => Wording::value("the board has no cells"),
            Self::NoSize => Wording::value("a board needs a size or a shape")
                .hint("write `board(8)` or `size: 8x8`"),
            Self::SizeTwice => Wording::value("the size is given twice"),
            Self::TooLarge => Wording::limit(format!(
                "a board may have 10^{} cells and {MAX_AXES} dimensions at most",
                MAX_AREA.ilog10()
            )),
            Self::TooManyQueens { most } => {
                Wording::limit(format!("there may be {most} queens at most"))
            }
            Self::ShapeOfOtherSize { size } => Wording::value(format!(
                "the shape is {}, which is not this size",
                size.iter().join("x")
            )),
            Self::GridFieldBesideEdges { field } => {
                Wording::value(format!("a board of `edges` is no grid, so it has no `{field}`"))
            }
            Self::CellsWithoutEdges => {
                Wording::value("`cells` names the cells of a graph, which needs `edges` too")
                    .hint("a grid is a `size` or a `shape`, less its `holes`")
            }
            Self::CluesWithoutShape => {
                Wording::value("`clues: true` reads the numbers in a `shape`, and there is none")
                    .hint("give them as a map: `clues: {1: \"a1\"}`")
            }
            Self::MarksWithoutShape => {
                Wording::value("a string of `holes` names marks in a `shape`, and there is none")
                    .hint("give a list of cells: `holes: [\"a1\"]`")
            }
            Self::StillLeaper => Wording::value("a leaper must move: (0, 0) stays in place"),

            Self::Hole { written } => Wording::value(format!("{written} is a hole")),
            Self::NotInGraph { written } => {
                Wording::value(format!("no edge has the cell {written}"))
            }
            Self::OffBoard { written, size, last_name } => {
                Wording::value(format!("{written} lies off the {} board", size.iter().join("x")))
                    .hint(range_of_cells(size, last_name.as_deref()))
            }
            Self::NoChessNames => {
                Wording::value("only a board of rows and columns has chess names")
            }
            Self::TwoCellsForStep { step, cells: [first, second] } => {
                contradiction(format!("step {step} cannot be both {first} and {second}"))
            }
            Self::TwoStepsForCell { cell, steps: [first, second] } => {
                contradiction(format!("{cell} cannot be both step {first} and step {second}")).hint(
                    "a tour visits each cell once; `closed: true` asks for one that could step \
                     back to its start",
                )
            }
        }
    }
}

fn range_of_cells(size: &[u64], last_name: Option<&str>) -> String {
    let first = vec![0; size.len()];
    let last = size.iter().map(|side| side - 1).collect_vec();
    let mut range = format!("its cells run from {first:?} to {last:?}");
    if let Some(name) = last_name {
        range += &format!(", or from \"a1\" to \"{name}\"");
    }
    range
}

fn contradiction(what: String) -> Wording {
    Wording::value(format!("the conditions contradict each other: {what}"))
}

impl Cause for TourFault {
    fn wording(&self) -> Wording {
        match self {
            Self::TurnOfGraph => Wording::value("a board of `edges` cannot be turned"),
            Self::QuarterTurnOfOblong => Wording::value("a quarter turn needs a square board"),
            Self::QuarterTurnOfCylinder => Wording::value("a cylinder has no quarter turn"),
            Self::NoLabels => Wording::value("the board has no labels to spell with")
                .hint("write them into its rows, or make one with `word_puzzle`"),
            Self::RandomWithMethod => Wording::value("`random` chooses its own method")
                .hint("the method \"warnsdorff\" takes `ties: \"random\"`"),
            Self::RandomOfAll => Wording::value("`random` chooses one tour, and this asks for all")
                .hint("`solve(b, random: true)` gives another tour each time"),
            Self::TiesWithoutWarnsdorff => {
                Wording::value("only Warnsdorff's rule has ties to break")
                    .hint("add `method: \"warnsdorff\"`")
            }
            Self::MethodMisfit { method, why } => misfit(method, why),
            Self::WrongTieBreak { offered, chosen } => {
                Wording::value(format!("the tie-break must return one of {offered}, not {chosen}"))
            }

            Self::NumbersApart { numbers, cells } => Wording::value(format!(
                "{} on {} is not a move from {} on {}",
                numbers[0], cells[0], numbers[1], cells[1]
            )),
            Self::GivenNumber { number, cell } => {
                Wording::value(format!("the {number} on {cell} is a clue, and cannot be changed"))
            }
            Self::NumberTaken { number, cell } => {
                Wording::value(format!("{number} is on {cell} already"))
            }
            Self::NothingToErase { cell } => {
                Wording::value(format!("there is no number on {cell} to erase"))
            }
            Self::IllegalStep(problem) => Wording::value(problem.to_string()),
            Self::UncrossedNeedsPlane => Wording::value(
                "an uncrossed walk needs a flat board of rows and columns, with no walk played",
            ),
            Self::UncrossedWithClues => {
                Wording::value("an uncrossed walk is no tour, so it needs a board without clues")
            }
            Self::NothingToSpell => Wording::value("the tour's board has no labels to spell with"),
            Self::TextLength { labels, unit, cells } => Wording::value(format!(
                "the text has {}, but the board has {}",
                counted(labels.len(), unit),
                counted(*cells, "cell")
            ))
            .hint(format!("it was split as {:.300}", labels.join("/"))),
            Self::NoTour { board, closed, reason } => {
                let kind = match closed {
                    Some(true) => "closed tour",
                    Some(false) => "open tour",
                    None => "tour",
                };
                let why = reason.words(board, *closed == Some(true));
                Wording::value(format!("the board has no {kind}: {why}"))
            }
            Self::SecondReading => {
                Wording::value("along every tour, the text has a second reading")
            }

            Self::NoColouring => Wording::value("a board of `edges` has no colouring to show")
                .hint("`explain(b)` gives the reason in words"),
            Self::PartialTour => {
                Wording::value("a .tour file holds a whole tour, but this walk leaves cells out")
                    .hint("save it as .json or .csv")
            }
        }
    }
}

fn misfit(method: &str, why: &Misfit) -> Wording {
    let because =
        |why: &str| Wording::value(format!("the method \"{method}\" does not apply: {why}"));
    match why {
        Misfit::OnlyCounts => {
            because("it counts tours, and finds none").hint("use it with `count`")
        }
        Misfit::OnlyFindsOne => because("it finds only one tour")
            .hint("to count or list, use \"auto\", \"backtrack\" or \"frontier\""),
        Misfit::IgnoresLabels => because("it cannot read labels").hint("\"auto\" can"),
        Misfit::Needs(need) => {
            because(&format!("it needs {need}")).hint("\"auto\" works on every board")
        }
    }
}
