//! All that the page shows of a play.

use puzlang::{Session, Standing};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Playing;
use super::layout::Layout;
use crate::failure::Failure;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PlayState {
    layout: Layout,
    is_game: bool,
    outcome: Outcome,
    moves_made: usize,
    last_move: Option<String>,
    /// Whether the last move is a guess of the computer's.
    is_guess: bool,
    to_move: Side,
    /// The side that the computer has in a game, unless two people play.
    computer: Option<Side>,
    can_undo: bool,
    /// Of the moves so far, in a puzzle with `cost`.
    cost: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Outcome {
    Open,
    Stuck,
    Solved,
    Won { winner: Side },
}

#[derive(Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    First,
    Second,
}

impl PlayState {
    pub fn of(playing: &Playing, session: &mut Session) -> Result<Self, Failure> {
        let play = &playing.play;
        let outcome = if play.is_game() {
            play.winner(session)?.map_or(Outcome::Open, |side| Outcome::Won { winner: side.into() })
        } else {
            match play.standing(session)? {
                Standing::Solved => Outcome::Solved,
                Standing::Stuck => Outcome::Stuck,
                _ => Outcome::Open,
            }
        };

        Ok(Self {
            layout: Layout::of(play, session)?,
            is_game: play.is_game(),
            outcome,
            moves_made: play.moves_made(),
            last_move: play.record().next_back().map(ToString::to_string),
            is_guess: playing.is_guess,
            to_move: play.side_to_move().into(),
            computer: playing.computer.map(Side::from),
            can_undo: playing.can_undo(),
            cost: play.cost(session)?.map(|cost| cost.to_string()),
        })
    }
}

impl From<puzlang::Side> for Side {
    fn from(side: puzlang::Side) -> Self {
        match side {
            puzlang::Side::First => Self::First,
            puzlang::Side::Second => Self::Second,
        }
    }
}

impl From<Side> for puzlang::Side {
    fn from(side: Side) -> Self {
        match side {
            Side::First => Self::First,
            Side::Second => Self::Second,
        }
    }
}
