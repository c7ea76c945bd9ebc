//! Renders a session's output on the standard streams.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;

use clap::ColorChoice;

use super::flags::Flags;
use super::progress::ProgressLine;
use crate::host::lock;
use crate::session::{FaultKind, Output, OutputError, Picture, usual_columns, write_characters};

pub struct Screen {
    has_color: bool,
    has_color_in_errors: bool,
    shows_warnings: bool,
    progress: Option<ProgressLine>,
    /// The lines that a picture should fit into.
    picture_rows: Mutex<Option<usize>>,
}

impl Screen {
    pub fn new(flags: &Flags) -> Self {
        let shows_progress = !flags.quiet && io::stderr().is_terminal() && is_capable();
        Self {
            has_color: uses_color(flags.color, &io::stdout()),
            has_color_in_errors: uses_color(flags.color, &io::stderr()),
            shows_warnings: !flags.quiet,
            progress: shows_progress.then(ProgressLine::default),
            picture_rows: Mutex::default(),
        }
    }

    /// Has the pictures that `work` shows drawn smaller, where that fits them into so many lines.
    pub fn within_rows<T>(&self, rows: usize, work: impl FnOnce() -> T) -> T {
        *lock(&self.picture_rows) = Some(rows);
        let result = work();
        *lock(&self.picture_rows) = None;
        result
    }

    pub fn render(&self, output: Output) -> Result<(), OutputError> {
        match output {
            Output::Text(_) | Output::Table(_) => {
                write_characters(output, &mut io::stdout(), usual_columns(), false)?;
            }
            Output::Picture(ref picture) => {
                let rows = *lock(&self.picture_rows);
                let columns = rows.map_or(Ok(columns()), |rows| columns_to_fit(picture, rows))?;
                write_characters(output, &mut io::stdout(), columns, self.has_color)?;
            }
            Output::Progress(report) => {
                if let Some(line) = &self.progress {
                    line.show(report.as_ref());
                }
            }
            Output::Warning(message) if self.shows_warnings => note(&format!("warning: {message}")),
            Output::Warning(_) => {}
            // Whoever closed the output has seen enough.
            Output::Error(error) if error.fault_kind() == FaultKind::OutputClosed => {}
            Output::Error(error) => note(&error.render(self.has_color_in_errors)),
        }
        Ok(())
    }
}

/// The width of standard output, as it is now.
fn columns() -> usize {
    let size = terminal_size::terminal_size_of(io::stdout());
    size.map_or_else(usual_columns, |(columns, _)| usize::from(columns.0))
}

/// The columns and rows of standard output, or else those of the classic terminal.
pub fn size() -> [usize; 2] {
    let size = terminal_size::terminal_size_of(io::stdout());
    size.map_or([80, 24], |(columns, rows)| [columns.0, rows.0].map(usize::from))
}

/// A drawing shrinks with its width. One that would get too small to read is better scrolled.
fn columns_to_fit(picture: &Picture, rows: usize) -> Result<usize, OutputError> {
    const NARROWEST: usize = 24;
    let height = |columns| picture.to_text(columns, false).map(|text| text.lines().count());
    let natural = height(columns())?;
    let is_readable = |height: usize| 2 * height >= natural;
    if natural <= rows || !is_readable(rows) {
        return Ok(columns());
    }

    for narrower in (NARROWEST..columns()).rev() {
        let height = height(narrower)?;
        if height <= rows {
            return Ok(if is_readable(height) { narrower } else { columns() });
        }
    }
    Ok(columns())
}

/// Whether the terminal understands more than plain text.
pub fn is_capable() -> bool {
    std::env::var("TERM").map_or(true, |term| !matches!(term.as_str(), "dumb" | "cons25" | "emacs"))
}

pub fn uses_color(choice: ColorChoice, stream: &impl IsTerminal) -> bool {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    match choice {
        ColorChoice::Auto => stream.is_terminal() && is_capable() && !is_refused,
        choice => choice == ColorChoice::Always,
    }
}

/// Prints to standard error. If that is closed, there is nobody left to tell.
pub fn note(text: &str) {
    writeln!(io::stderr(), "{text}").ok();
}
