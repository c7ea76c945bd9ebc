//! Lines from a line editor or a plain stream, gathered into entries.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use super::editor::LineEditor;
use super::entry::{needs_more, split_command};
use crate::analysis::tokens::{Scanner, TokenKind};
use crate::shell::interrupts::Interrupts;
use crate::shell::play;
use crate::shell::screen::{is_capable, note, uses_color};
use crate::shell::stdin::{Lines, show_prompt};
use crate::shell::terminal::Terminal;

const PROMPT: &str = "puz> ";
const MORE_PROMPT: &str = "...> ";

pub struct Input {
    source: Source,
    interrupts: Interrupts,
    /// Lines that have been read and not yet run. A paste brings many at once.
    waiting: VecDeque<String>,
}

enum Source {
    Editor(Box<LineEditor>),
    /// A terminal that has no more than the system's own line editing.
    Dumb(Lines),
    Piped(Lines),
}

impl Input {
    pub fn open(terminal: &Terminal) -> Self {
        let is_typed = io::stdin().is_terminal();
        let can_edit = is_typed && is_capable();
        let editor = can_edit
            .then(|| LineEditor::open(uses_color(terminal.flags.color, &io::stderr())))
            .flatten();

        let source = match editor {
            Some(editor) => Source::Editor(Box::new(editor)),
            None if is_typed => Source::Dumb(Lines::default()),
            None => Source::Piped(Lines::default()),
        };
        Self { source, interrupts: terminal.interrupts.clone(), waiting: VecDeque::new() }
    }

    /// `None` at the end of the input. `variables` gives the names to complete.
    pub fn next_entry(&mut self, variables: impl Fn() -> Vec<String>) -> Option<String> {
        let mut entry = String::new();
        loop {
            if self.waiting.is_empty() {
                self.read(PROMPT, &mut entry, Some(&variables));
            }
            let Some(line) = self.waiting.pop_front() else {
                return (!entry.is_empty()).then_some(entry);
            };
            entry += &line;
            entry.push('\n');

            let goes_on = self.waiting.iter().find_map(|line| continues(line)).unwrap_or(false);
            if !(needs_more(&entry) || (goes_on && split_command(&entry).0.is_empty())) {
                return Some(entry);
            }
        }
    }

    /// One line, which is no code.
    pub fn next_move(&mut self) -> Option<String> {
        if self.waiting.is_empty() {
            self.read(play::PROMPT, &mut String::new(), None);
        }
        self.waiting.pop_front()
    }

    /// What a script's `input` does: it takes the line that would have been the next entry.
    pub fn ask(
        &mut self,
        prompt: &str,
        should_stop: &dyn Fn() -> bool,
    ) -> io::Result<Option<String>> {
        match &mut self.source {
            _ if !self.waiting.is_empty() => show_prompt(prompt)?,
            Source::Editor(editor) => {
                let text = editor.ask(prompt, &self.interrupts);
                self.waiting
                    .extend(text.iter().flat_map(|text| text.split('\n')).map(str::to_owned));
            }
            Source::Dumb(lines) | Source::Piped(lines) => return lines.ask(prompt, should_stop),
        }
        Ok(self.waiting.pop_front())
    }

    /// Adds to the waiting lines, unless the input has ended. Ctrl-C drops the `entry` that they
    /// would carry on.
    fn read(
        &mut self,
        first_prompt: &'static str,
        entry: &mut String,
        variables: Option<&dyn Fn() -> Vec<String>>,
    ) {
        let prompt = if entry.is_empty() { first_prompt } else { MORE_PROMPT };
        let text = match &mut self.source {
            Source::Editor(editor) => editor.read(prompt, variables.map(|names| names())),
            Source::Dumb(stream) => {
                self.interrupts.open_prompt(prompt, first_prompt);
                let text = read_plain(stream);
                let was_interrupted = self.interrupts.close_prompt();
                if was_interrupted {
                    entry.clear();
                }
                text
            }
            Source::Piped(stream) => read_plain(stream),
        };

        if let Some(text) = text {
            self.waiting
                .extend(text.strip_suffix('\n').unwrap_or(&text).split('\n').map(str::to_owned));
        }
    }
}

/// One line, and all whole lines that have arrived with it.
fn read_plain(lines: &mut Lines) -> Option<String> {
    let first = lines.next(&|| false)?;
    let mut text = String::new();
    for line in [first].into_iter().chain(std::iter::from_fn(|| lines.next_arrived())) {
        if line.is_binary {
            note("warning: a line that is not text was skipped");
        } else {
            text += &line.text;
        }
        text.push('\n');
    }
    Some(text)
}

/// Whether a line belongs to the one before it; `None` if it is blank.
fn continues(line: &str) -> Option<bool> {
    let first = Scanner::new(line).find(|token| token.kind != TokenKind::Comment)?;
    Some(matches!(first.text, "else" | "catch" | "."))
}
