//! The core as the page's worker sees it. Each public method of [`Core`] is a call that the page can
//! make, and the TypeScript types of the calls are generated from these.

mod analysis;
mod failure;
mod host;
mod output;
mod play;
mod puzzles;
mod runs;
mod share;
mod spots;
mod worker;

use std::path::Path;
use std::sync::Arc;

use puzlang::{Session, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use failure::Failure;
use host::WorkerHost;
use output::Screen;

/// What a call gives. The page gets a [`Failure`] as an exception.
type Answer<T> = Result<Ts<T>, Failure>;

/// The files, and the session of the last run.
#[wasm_bindgen]
pub struct Core {
    host: Arc<WorkerHost>,
    screen: Arc<Screen>,
    session: Session,
    /// The last value of the script.
    last_value: Option<Value>,
    playing: Option<play::Playing>,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        worker::report_panics();
        let host = Arc::new(WorkerHost::default());
        let screen = Arc::new(Screen::new(false));
        let session = runs::new_session(&host, &screen);
        Self { host, screen, session, last_value: None, playing: None }
    }

    /// Forgets the files that scripts could read.
    #[wasm_bindgen(js_name = clearFiles)]
    pub fn clear_files(&self) {
        self.host.set_files(Default::default());
    }

    #[wasm_bindgen(js_name = putFile)]
    pub fn put_file(&self, name: &str, bytes: &[u8]) {
        self.host.put_file(Path::new(name), bytes);
    }
}

fn to_js<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    value.into_ts().expect("plain data has a form in JavaScript")
}

fn from_js<T: Tsify<JsType: Clone> + DeserializeOwned>(value: &Ts<T>) -> Result<T, Failure> {
    value.to_rust().map_err(|error| Failure::new("value", error.to_string()))
}
