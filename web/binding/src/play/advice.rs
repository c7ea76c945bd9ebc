//! What the solvers say of the play.

use std::time::Duration;

use puzlang::{Guidance, Hint, Layout};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::Playing;
use super::parts::Gesture;
use super::state::Side;
use crate::{Answer, Core, to_js};

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Advice {
    Move(HintedMove),
    NoGoodMove,
    Unknown,
}

#[derive(Serialize, Tsify)]
pub struct HintedMove {
    /// Unless there is a gesture, as `playWritten` takes it.
    text: String,
    gesture: Option<Gesture>,
    /// A sentence that says which move it is, and why.
    reason: Option<String>,
}

/// What best play achieves from the start. `isMet` tells whether this play has spent no more.
#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Best {
    Moves { least: String, is_met: bool },
    Cost { least: String, is_met: bool },
    Winner { winner: Side },
    Draw,
    Unsolvable,
    Unknown,
}

/// What a pupil has to show for a play.
#[derive(Serialize, Tsify)]
pub struct Work {
    /// For `mark`.
    answer: Option<String>,
    record: Vec<String>,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(js_name = playHint)]
    pub fn play_hint(&mut self) -> Answer<Advice> {
        let (Playing { play, .. }, session) = self.current_play()?;
        let best = match play.hint(session)? {
            Hint::Move(best) => best,
            Hint::NoGoodMove => return Ok(to_js(&Advice::NoGoodMove)),
            _ => return Ok(to_js(&Advice::Unknown)),
        };

        let is_laid_out = !matches!(play.layout(session)?, None | Some(Layout::TooLarge));
        let guidance = if is_laid_out { play.guidance(session, &best)? } else { None };
        Ok(to_js(&Advice::Move(match guidance {
            Some(Guidance { gesture, text, reason, .. }) => {
                HintedMove { text, gesture: Gesture::of(gesture), reason }
            }
            None => HintedMove { text: best.to_string(), gesture: None, reason: None },
        })))
    }

    /// Searches for so many milliseconds at most, unless an earlier call has found it.
    #[wasm_bindgen(js_name = playBest)]
    pub fn play_best(&mut self, patience: u32) -> Answer<Best> {
        let (Playing { play, best, .. }, session) = self.current_play()?;
        if matches!(best, puzlang::Best::Unknown) {
            *best = play.best(session, Duration::from_millis(patience.into()))?;
        }

        let is_met = play.is_within(session, best)?;
        Ok(to_js(&match best {
            puzlang::Best::Moves(least) => Best::Moves { least: least.to_string(), is_met },
            puzlang::Best::Cost(least) => Best::Cost { least: least.to_string(), is_met },
            puzlang::Best::Winner(side) => Best::Winner { winner: (*side).into() },
            puzlang::Best::Draw => Best::Draw,
            puzlang::Best::Unsolvable => Best::Unsolvable,
            _ => Best::Unknown,
        }))
    }

    #[wasm_bindgen(js_name = playWork)]
    pub fn play_work(&mut self) -> Answer<Work> {
        let (Playing { play, .. }, session) = self.current_play()?;
        let record = play.record().map(ToString::to_string).collect();
        Ok(to_js(&Work { answer: play.answer(session)?, record }))
    }
}
