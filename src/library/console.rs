//! Where the builtins' output goes, and where their input comes from.

use std::cell::OnceCell;
use std::io;

use rustc_hash::FxHashSet;

use super::puzzles::playable;
use crate::budget::Budget;
use crate::common::text::visible;
use crate::output::{Output, OutputError};
use crate::picture::Medium;
use crate::runtime::{Outcome, Value};

type Sink = dyn FnMut(Output) -> Result<(), OutputError>;

/// Shows a prompt and waits for a line. It gives `None` at the end of the input, and as soon as its
/// second argument says that the code must stop. The error is that of showing the prompt.
pub type Source = dyn FnMut(&str, &dyn Fn() -> bool) -> io::Result<Option<String>>;

pub struct Console {
    sink: Box<Sink>,
    pub source: Option<Box<Source>>,
    /// What the front end wants its pictures made for.
    pub medium: Medium,
    /// What could be played of each picture so far, if the front end wants that kept.
    pub shown_puzzles: Option<Vec<Value>>,
    /// A notebook wants each picture in several forms, and has this called before an entry's last
    /// value is shown.
    pub notebook: Option<Box<dyn Fn()>>,
    /// The warnings that are not repeated.
    given: FxHashSet<String>,
}

impl Default for Console {
    fn default() -> Self {
        Self::new(Box::new(|_| Ok(())), Medium::default())
    }
}

impl Console {
    pub fn new(sink: Box<Sink>, medium: Medium) -> Self {
        Self {
            sink,
            source: None,
            medium,
            shown_puzzles: None,
            notebook: None,
            given: FxHashSet::default(),
        }
    }

    pub fn emit(&mut self, output: Output) -> Outcome<()> {
        (self.sink)(output).map_err(OutputError::into_fault)
    }

    pub fn line(&mut self, text: String) -> Outcome<()> {
        self.emit(Output::Text(text))
    }

    /// For a value that is being shown. Gives the index in `shown_puzzles`.
    pub fn keep_puzzle(&mut self, shown: &Value) -> Option<usize> {
        /// No one scrolls through more, and a loop that shows boards must not fill the memory.
        const MOST_KEPT: usize = 10_000;
        let kept = self.shown_puzzles.as_mut().filter(|kept| kept.len() < MOST_KEPT)?;
        kept.push(playable(shown)?);
        Some(kept.len() - 1)
    }

    /// `None` at the end of the input, which without a source has come already.
    pub fn ask(&mut self, prompt: &str, budget: &Budget) -> Outcome<Option<String>> {
        let Some(source) = &mut self.source else {
            if !prompt.is_empty() {
                self.line(prompt.to_owned())?;
            }
            return Ok(None);
        };

        let stop = OnceCell::new();
        let should_stop = || budget.check().map_err(|why| stop.set(why)).is_err();
        let line = source(prompt, &should_stop);
        stop.into_inner().map_or_else(|| budget.check(), Err)?;
        line.map_err(|error| OutputError::from(error).into_fault())
    }

    pub fn warn(&mut self, message: &str) {
        // A warning that cannot be shown is no reason to stop.
        self.emit(Output::Warning(visible(message).into_owned())).ok();
    }

    /// For a warning that a loop could give a million times.
    pub fn warn_once(&mut self, message: String) {
        if !self.given.contains(&message) {
            self.warn(&message);
            self.given.insert(message);
        }
    }
}
