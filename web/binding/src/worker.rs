//! What the binding asks of the worker's own code.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::output::Shown;

#[wasm_bindgen(raw_module = "../src/core/outside.ts")]
extern "C" {
    pub fn emit(shown: Ts<Shown>);

    #[wasm_bindgen(js_name = emitText)]
    pub fn emit_text(text: &str);

    #[wasm_bindgen(js_name = emitFile)]
    pub fn emit_file(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = noteRead)]
    pub fn note_read(name: &str);

    pub fn milliseconds() -> f64;

    #[wasm_bindgen(js_name = shouldStop)]
    pub fn should_stop() -> bool;

    /// Empty if it cannot be loaded.
    #[wasm_bindgen(js_name = fontFile)]
    pub fn font_file(index: usize) -> Vec<u8>;

    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

/// A panic is a trap, which would not say what went wrong.
#[allow(clippy::disallowed_methods, reason = "this is the front end")]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}
