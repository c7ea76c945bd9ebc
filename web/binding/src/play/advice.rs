//! What the solvers say of the play.

use puzlang::Hint;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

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
    /// As `playWritten` takes it.
    text: String,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(js_name = playHint)]
    pub fn play_hint(&mut self) -> Answer<Advice> {
        let (playing, session) = self.current_play()?;
        Ok(to_js(&match playing.play.hint(session)? {
            Hint::Move(best) => Advice::Move(HintedMove { text: best.to_string() }),
            Hint::NoGoodMove => Advice::NoGoodMove,
            _ => Advice::Unknown,
        }))
    }
}
