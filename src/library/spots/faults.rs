//! What can be wrong with a game of Sprouts, a move or a proof.

use std::rc::Rc;

use crate::engines::spots::graph::GraphError;
use crate::engines::spots::proof::FileError;
use crate::engines::spots::surface::MAX_GENUS;
use crate::engines::spots::text::TextError;
use crate::library::prelude::*;
use crate::library::puzzles::{Problem, PuzzleFault};

#[derive(Debug)]
pub enum SpotsFault {
    SeveralStarts,
    NoSpots,
    GenusTooLarge,
    LinesBesidePosition,
    /// The position string and the field `misere` disagree.
    MisereString,
    LineEnds,
    UnknownSpot {
        name: String,
        known: Vec<String>,
    },
    LinesBetweenCrosses,
    ReservedName {
        name: String,
    },
    SpotTwice {
        name: String,
    },
    UnplacedSpot {
        name: String,
    },
    /// A declared spot or line, or a move between two spots, cannot be drawn.
    Undrawable(Rc<dyn Problem>),
    /// The lines can be drawn in ways that give different games.
    OpenChoice(Rc<dyn Problem>),
    /// The character counts from 1.
    InText {
        problem: Rc<dyn Problem>,
        character: usize,
    },
    SumTooLarge {
        most: usize,
    },
    FieldsBesideSaved,
    UnknownStep {
        step: String,
    },
    /// The steps of a saved game do not lead to its position.
    OtherPosition {
        reached: String,
    },
    LoadedNimbers,
    NotForNimberFile,
    FalseProof(Rc<dyn Problem>),
}

impl Cause for SpotsFault {
    fn wording(&self) -> Wording {
        match self {
            Self::SeveralStarts => {
                Wording::value("give only one of a count, a position string and named spots")
            }
            Self::NoSpots => {
                Wording::value("the game has no spots").hint("write `spots(3)` or `count: 3`")
            }
            Self::GenusTooLarge => Wording::limit(format!(
                "a surface may have {MAX_GENUS} handles or cross-caps at most"
            )),
            Self::LinesBesidePosition => Wording::value("a position string has its lines already"),
            Self::MisereString => Wording::value("the string is for misère play"),
            Self::LineEnds => Wording::value("a line joins exactly two spots"),
            Self::UnknownSpot { name, known } => {
                let known = known.iter().map(String::as_str);
                Wording::value(format!("there is no spot {name}")).suggest(name, known, '`')
            }
            Self::LinesBetweenCrosses => {
                Wording::value("lines between crosses would not say which arms they use")
                    .hint("start from the crosses and `play` the lines")
            }
            Self::ReservedName { name } => {
                Wording::value(format!("the name {name} is kept for a spot that a move makes"))
                    .hint("number the spots from 1, or use letters")
            }
            Self::SpotTwice { name } => Wording::value(format!("spot {name} is declared twice")),
            Self::UnplacedSpot { name } => {
                Wording::value(format!("spot {name} has no coordinates, but others have"))
            }
            Self::Undrawable(problem) => Wording::value(problem.to_string()),
            Self::OpenChoice(choice) => Wording::value(format!("the lines leave open {choice}"))
                .hint("give the spots coordinates, as in `spot A at [0, 0]`"),
            Self::InText { problem, character } => {
                Wording::value(format!("{problem} (at character {character})"))
            }
            Self::SumTooLarge { most } => {
                Wording::limit(format!("a sum may have {most} spots at most"))
            }
            Self::FieldsBesideSaved => Wording::value("a saved game takes no further fields"),
            Self::UnknownStep { step } => Wording::value(format!("the game has no step {step}")),
            Self::OtherPosition { reached } => Wording::value(format!(
                "its steps lead to \"{reached}\", and not to its `position`"
            ))
            .hint("to start from that position, take out `start` and `steps`"),
            Self::LoadedNimbers => {
                Wording::value("a nimber file is no proof").hint("`learn(path)` reads one")
            }
            Self::NotForNimberFile => {
                Wording::value("a `.spr` file cannot hold misère or Brussels positions")
                    .hint("save it as `.proof`")
            }
            Self::FalseProof(flaw) => Wording::value(format!("the proof does not hold: {flaw}")),
        }
    }
}

/// An error in some text, pointed at its character. The message names that too, for text that is
/// not written in the call.
pub fn text_fault(text: &str, error: TextError) -> Fault {
    match error {
        TextError::At(offset, problem) => {
            let character = text[..offset].chars().count() + 1;
            Fault::from(SpotsFault::InText { problem: Rc::new(problem), character })
                .at_offset(offset)
        }
        TextError::Stopped(stop) => stop.into(),
    }
}

/// An error in the declared spots and lines, pointed at its item.
pub fn graph_fault(error: GraphError) -> Fault {
    match error {
        GraphError::Spot(index, problem) => {
            Fault::from(SpotsFault::Undrawable(Rc::new(problem))).at("points").at_item(index)
        }
        GraphError::Line(index, problem) => {
            Fault::from(SpotsFault::Undrawable(Rc::new(problem))).at("lines").at_item(index)
        }
        GraphError::OpenChoice(choice) => SpotsFault::OpenChoice(Rc::new(choice)).into(),
        GraphError::Stopped(stop) => stop.into(),
    }
}

impl From<FileError> for Fault {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Line(line, problem) => {
                PuzzleFault::MalformedFile { line, problem: Rc::new(problem) }.into()
            }
            FileError::Stopped(stop) => stop.into(),
        }
    }
}
