//! What links, downloads and dropped files need of the core.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::Failure;
use crate::puzzles::PuzzleId;
use crate::{Answer, Core, from_js, to_js};

/// The types whose JSON holds the whole puzzle. The builtin of the same name opens it again.
const SAVED_KINDS: [&str; 3] = ["board", "pegs", "spots"];

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PuzzleForm {
    Saved {
        kind: &'static str,
        json: String,
    },
    /// Only its code can make it again.
    Coded,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(js_name = puzzleForm)]
    pub fn puzzle_form(&mut self, id: Ts<PuzzleId>) -> Answer<PuzzleForm> {
        let puzzle = self.puzzle(&from_js(&id)?)?;
        let kind = puzzle.type_name();
        Ok(to_js(&if SAVED_KINDS.contains(&kind) {
            PuzzleForm::Saved { kind, json: self.session.json(&puzzle)? }
        } else {
            PuzzleForm::Coded
        }))
    }

    /// The text of a file, as the `puz` command would read it for a script.
    #[wasm_bindgen(js_name = readScript)]
    pub fn read_script(&mut self, name: &str) -> Result<String, Failure> {
        Ok(self.session.read_script(name)?)
    }

    /// Whether any code in this worker has needed the fonts.
    #[wasm_bindgen(js_name = hasLoadedFonts)]
    pub fn has_loaded_fonts(&self) -> bool {
        self.host.has_loaded_fonts()
    }
}
