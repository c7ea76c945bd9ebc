//! Why a stroke is no move.

use crate::budget::Stop;
use crate::engines::spots::Game;
use crate::engines::spots::drawing::geometry::Vector;
use crate::engines::spots::drawing::sheet::{Point, on_sheet};

#[derive(Debug)]
pub enum StrokeError {
    Refused(Refusal),
    Stopped(Stop),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refusal {
    pub flaw: Flaw,
    /// Where on the sheet it shows.
    pub at: Point,
}

/// Spots are given by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    TooShort,
    TooLong,
    StartsAtNoSpot,
    EndsAtNoSpot,
    DeadSpot(u32),
    LoopOnOneLife(u32),
    LoopOnOneArm,
    CrossesLine,
    CrossesItself,
    RunsThroughSpot(u32),
    /// It lies in a face that the drawing of a position string needs, but the position lacks.
    OutOfPlay,
    /// Relaxation cannot part it from its neighbours.
    NoRoom,
}

impl Flaw {
    pub(super) fn at(self, place: Vector) -> Refusal {
        Refusal { flaw: self, at: on_sheet(place) }
    }

    /// In words for whoever drew the stroke.
    pub fn reason(self, game: &Game) -> String {
        let spot = |number| format!("spot {}", game.name(number));
        match self {
            Self::TooShort => "that line is too short: draw it from a spot to a spot".into(),
            Self::TooLong => "that line is too long to fit on the paper".into(),
            Self::StartsAtNoSpot => "a line must start at a spot that has a life left".into(),
            Self::EndsAtNoSpot => "a line must end at a spot that has a life left".into(),
            Self::DeadSpot(number) => {
                format!("{} is dead: it has no life left for another line", spot(number))
            }
            Self::LoopOnOneLife(number) => {
                format!("a loop needs two lives, and {} has only one", spot(number))
            }
            Self::LoopOnOneArm => "an arm takes only one line: end at another arm".into(),
            Self::CrossesLine => "a line may not cross another line".into(),
            Self::CrossesItself => "a line may not cross itself".into(),
            Self::RunsThroughSpot(number) => format!("a line may not run through {}", spot(number)),
            Self::OutOfPlay => "that region is not part of this game".into(),
            Self::NoRoom => "that line runs too close to another: leave it more room".into(),
        }
    }
}

impl From<Refusal> for StrokeError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Stop> for StrokeError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
