//! The line editor and its history.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::PathBuf;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Behavior, CompletionType, Config, Context, Editor, Helper};

use super::completion::{Completion, complete};
use super::entry::needs_more;
use super::highlight::highlight;
use crate::shell::interrupts::Interrupts;
use crate::shell::screen::note;

const HISTORY_LENGTH: usize = 2000;

const NOT_UTF8: &str = "warning: that key did not send UTF-8, so the line was dropped";

pub struct LineEditor {
    editor: Editor<Assistant, FileHistory>,
    history: Option<PathBuf>,
    color: bool,
}

struct Assistant {
    variables: Vec<String>,
    color: bool,
}

impl LineEditor {
    pub fn open(color: bool) -> Option<Self> {
        // The terminal itself gets the prompt, even where the output is redirected.
        let config =
            Config::builder().behavior(Behavior::PreferTerm).completion_type(CompletionType::List);
        let mut editor =
            Editor::with_config(config.max_history_size(HISTORY_LENGTH).ok()?.build()).ok()?;
        let usual = || Some(dirs::data_local_dir()?.join("puz").join("history"));
        let history = std::env::var_os("PUZ_HISTORY").map(PathBuf::from).or_else(usual);
        if let Some(path) = &history {
            // The first run has no history yet, and a damaged one is not worth a failure.
            editor.load_history(path).ok();
        }
        Some(Self { editor, history, color })
    }

    /// `None` at the end of the input. Without `variables` the line is no code, and is not kept in
    /// the history.
    pub fn read(&mut self, prompt: &str, variables: Option<Vec<String>>) -> Option<String> {
        let is_code = variables.is_some();
        self.editor
            .set_helper(variables.map(|variables| Assistant { variables, color: self.color }));
        loop {
            match self.editor.readline(prompt) {
                Ok(text) => {
                    if is_code {
                        self.remember(&text);
                    }
                    return Some(text);
                }
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                    note(NOT_UTF8);
                }
                Err(_) => return None,
            }
        }
    }

    /// A line for a script's `input`, unless the input ends or Ctrl-C is pressed.
    pub fn ask(&mut self, prompt: &str, interrupts: &Interrupts) -> Option<String> {
        self.editor.set_helper(None);
        loop {
            match self.editor.readline(prompt) {
                Err(ReadlineError::Interrupted) => {
                    interrupts.raise();
                    return None;
                }
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                    note(NOT_UTF8);
                }
                line => return line.ok(),
            }
        }
    }

    /// Saves at once, so that a killed session keeps its history.
    fn remember(&mut self, text: &str) {
        let is_new =
            !text.trim().is_empty() && self.editor.add_history_entry(text).unwrap_or(false);
        let Some(path) = self.history.as_ref().filter(|_| is_new) else { return };
        path.parent().map(std::fs::create_dir_all);
        if let Err(error) = self.editor.append_history(path) {
            note(&format!("warning: the history will not be saved to {}: {error}", path.display()));
            self.history = None;
        }
    }
}

impl Helper for Assistant {}

impl Hinter for Assistant {
    type Hint = String;
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(if needs_more(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if self.color { highlight(line, &self.variables).into() } else { line.into() }
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.color && kind != CmdKind::MoveCursor
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        match complete(&line[..at], &self.variables) {
            Completion::Path { start } => {
                // A quote in front tells the completer that spaces belong to the path.
                let quoted = format!("\"{}", &line[start..at]);
                Ok((start, FilenameCompleter::new().complete_path(&quoted, quoted.len())?.1))
            }
            Completion::Words { start, words } => Ok((
                start,
                words
                    .into_iter()
                    .map(|word| Pair { display: word.clone(), replacement: word })
                    .collect(),
            )),
        }
    }
}
