//! Running the script, and the entries of the REPL line.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use puzlang::{Error, Medium, Session, Settings};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::host::WorkerHost;
use crate::output::Screen;
use crate::puzzles::Puzzle;
use crate::{Answer, Core, from_js, to_js};

const SCRIPT: &str = "script.puz";

/// A worker cannot wait for the page. So a run ends at a prompt that has no answer yet, and the page
/// repeats it with one answer more.
#[derive(Deserialize, Tsify)]
pub struct Code {
    text: String,
    /// What `input` gives, in turn. Nothing stands for the end of the input.
    answers: Vec<Option<String>>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Ending {
    Done { puzzles: Vec<Puzzle>, variables: Vec<String> },
    Waiting { prompt: String },
}

#[wasm_bindgen]
impl Core {
    /// Runs a script in a new session, as `puz script.puz` would.
    pub fn run(&mut self, code: Ts<Code>, is_plain: bool) -> Answer<Ending> {
        let Code { text, answers } = from_js(&code)?;
        self.screen = Arc::new(Screen::new(is_plain));
        self.session = new_session(&self.host, &self.screen);
        self.last_value = None;
        self.host.put_file(Path::new(SCRIPT), text.as_bytes());

        self.with_answers(answers, |core| {
            core.last_value = Some(core.session.run_file(SCRIPT)?);
            if core.screen.is_blank() && !is_plain { core.show_result() } else { Ok(()) }
        })
    }

    /// Runs an entry of the REPL line.
    pub fn enter(&mut self, code: Ts<Code>) -> Answer<Ending> {
        let Code { text, answers } = from_js(&code)?;
        self.with_answers(answers, |core| core.session.enter("entry", &text).map(drop))
    }
}

impl Core {
    fn with_answers(
        &mut self,
        answers: Vec<Option<String>>,
        run: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Answer<Ending> {
        let files = self.host.files().clone();
        let open_prompt = self.set_answers(answers);
        self.screen.begin_run();

        let outcome = run(self);
        self.host.set_waiting(false);
        // A puzzle's own functions get no input while it is played.
        self.session.set_input(|_| None);
        if let Some(prompt) = open_prompt.take() {
            self.host.set_files(files);
            return Ok(to_js(&Ending::Waiting { prompt }));
        }

        outcome?;
        let puzzles = self.declared_puzzles().into_iter();
        Ok(to_js(&Ending::Done {
            puzzles: puzzles.map(|(id, value)| Puzzle::new(id, &value)).collect(),
            variables: self.session.variables().into_iter().map(|(name, _)| name).collect(),
        }))
    }

    /// Gives the place for the first prompt that finds no answer, and so stops the code.
    fn set_answers(&mut self, answers: Vec<Option<String>>) -> Rc<RefCell<Option<String>>> {
        let open_prompt = Rc::new(RefCell::new(None));
        let (noted, host) = (open_prompt.clone(), self.host.clone());
        let mut answers = answers.into_iter();
        let mut has_ended = false;

        self.session.set_input(move |prompt| {
            let answer = if has_ended { Some(None) } else { answers.next() };
            let Some(line) = answer else {
                noted.replace(Some(prompt.to_owned()));
                host.set_waiting(true);
                return None;
            };
            has_ended = line.is_none();
            let typed = line.as_deref().unwrap_or_default();
            if !prompt.is_empty() || !has_ended {
                crate::worker::emit_text(&format!("{prompt}{typed}"));
            }
            line
        });
        open_prompt
    }

    /// For a script that shows nothing itself: its last value, or else the puzzles that it declares.
    fn show_result(&mut self) -> Result<(), Error> {
        let values = match &self.last_value {
            Some(value) if value.type_name() != "none" => vec![value.clone()],
            _ => self.declared_puzzles().into_iter().map(|(_, value)| value).collect(),
        };
        values.iter().try_for_each(|value| self.session.show(value))
    }
}

pub fn new_session(host: &Arc<WorkerHost>, screen: &Arc<Screen>) -> Session {
    let mut settings = Settings::default();
    settings.medium = if screen.is_plain { Medium::Terminal } else { Medium::Film };
    settings.keeps_puzzles = true;

    let screen = screen.clone();
    Session::with_host(host.clone(), settings, move |output| screen.show(output))
}
