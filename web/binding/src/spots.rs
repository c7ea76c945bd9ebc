//! Sprouts on paper: its layout, and the calls of its table. None of them makes a move.

use std::time::Duration;

use puzlang::{Sheet, SheetLine, SheetSpot, Stroke};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::failure::Failure;
use crate::play::Side;
use crate::{Answer, Core, to_js};

/// Places are across and down, from 0 to 1.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SpotsLayout {
    spots: Vec<Spot>,
    lines: Vec<SpotsLine>,
    is_misere: bool,
}

#[derive(Serialize, Tsify)]
pub struct Spot {
    /// A mere junction of lines has none.
    name: Option<String>,
    place: [f64; 2],
    lives: u8,
    /// The tips of a cross's free arms.
    arms: Vec<[f64; 2]>,
}

#[derive(Serialize, Tsify)]
pub struct SpotsLine {
    points: Vec<[f64; 2]>,
    /// Who drew it, unless it was there at the start.
    side: Option<Side>,
}

/// It has no points if there is no room for the move.
#[derive(Serialize, Tsify)]
pub struct Course {
    points: Vec<[f64; 2]>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum StrokeReading {
    /// For `playWritten`.
    Move {
        text: String,
    },
    Refused {
        reason: String,
        place: [f64; 2],
    },
}

#[wasm_bindgen]
impl Core {
    /// `coordinates` go across and down by turns. An end within `reach` of a spot is at it.
    #[wasm_bindgen(js_name = spotsStroke)]
    pub fn spots_stroke(&mut self, coordinates: &[f64], reach: f64) -> Answer<StrokeReading> {
        let (playing, session) = self.current_play()?;
        let reading = match playing.play.read_stroke(session, coordinates.as_chunks().0, reach)? {
            Some(Stroke::Move(drawn)) => StrokeReading::Move { text: drawn.to_string() },
            Some(Stroke::Refused { reason, place, .. }) => StrokeReading::Refused { reason, place },
            _ => return Err(Failure::new("value", "this game has no paper to draw on")),
        };
        Ok(to_js(&reading))
    }

    /// The different moves between two spots, whose names `ends` has with a space between them.
    #[wasm_bindgen(js_name = spotsWays)]
    pub fn spots_ways(&mut self, ends: &str) -> Result<Vec<String>, Failure> {
        let (playing, session) = self.current_play()?;
        Ok(playing.play.meanings(session, ends)?.iter().map(ToString::to_string).collect())
    }

    /// The curve that a written move would take.
    #[wasm_bindgen(js_name = spotsCourse)]
    pub fn spots_course(&mut self, text: &str) -> Answer<Course> {
        let (playing, session) = self.current_play()?;
        Ok(to_js(&Course { points: playing.play.course(session, text)?.unwrap_or_default() }))
    }

    /// Has the computer think ahead for so many milliseconds. Gives whether more would help.
    #[wasm_bindgen(js_name = spotsPonder)]
    pub fn spots_ponder(&mut self, milliseconds: u32) -> Result<bool, Failure> {
        let (playing, session) = self.current_play()?;
        Ok(playing.play.ponder(session, Duration::from_millis(milliseconds.into()))?)
    }
}

impl From<Sheet> for SpotsLayout {
    fn from(Sheet { spots, lines, is_misere, .. }: Sheet) -> Self {
        let spot = |SheetSpot { name, place, lives, arms, .. }| Spot { name, place, lives, arms };
        let line =
            |SheetLine { points, side, .. }| SpotsLine { points, side: side.map(Side::from) };
        Self {
            spots: spots.into_iter().map(spot).collect(),
            lines: lines.into_iter().map(line).collect(),
            is_misere,
        }
    }
}
