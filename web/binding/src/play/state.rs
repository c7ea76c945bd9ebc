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
    /// "Left" or "Right" for that side, in a game whose players have different moves.
    mover_name: Option<String>,
    /// The side that the computer has in a game, unless two people play.
    computer: Option<Side>,
    can_undo: bool,
    /// Of the moves so far, in a puzzle with `cost`.
    cost: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Outcome {
    Open,
    Stuck,
    Solved,
    /// `hasResult` tells whether the game's own rule has ended it, and not the lack of moves.
    Won {
        winner: Side,
        has_result: bool,
    },
    Drawn,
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
        let outcome = match play.winner(session)? {
            Some(side) => {
                Outcome::Won { winner: side.into(), has_result: play.has_result(session)? }
            }
            None => match play.standing(session)? {
                Standing::Solved => Outcome::Solved,
                Standing::Stuck => Outcome::Stuck,
                Standing::Drawn => Outcome::Drawn,
                _ => Outcome::Open,
            },
        };

        Ok(Self {
            layout: Layout::of(play, session)?,
            is_game: play.is_game(),
            outcome,
            moves_made: play.moves_made(),
            last_move: play.record().next_back().map(ToString::to_string),
            is_guess: playing.is_guess,
            to_move: play.side_to_move().into(),
            mover_name: play.mover_name().map(str::to_owned),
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
