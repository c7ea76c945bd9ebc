//! Passes on what the running cell shows and asks.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use uuid::Uuid;

use super::bundles;
use super::message::Origin;
use super::outbox::{Outbox, Outgoing};
use crate::analysis::text::clean;
use crate::host::lock;
use crate::session::progress::DELAY;
use crate::session::{Output, OutputError, Report};

struct Running {
    number: u64,
    origin: Arc<Origin>,
    allows_input: bool,
    /// Whether the cell's last value is being shown.
    is_at_result: bool,
    progress: Option<ProgressDisplay>,
}

/// One place in the cell's output, which all its solver calls share.
struct ProgressDisplay {
    id: String,
    updated: Instant,
    is_empty: bool,
}

/// Solvers report from any thread, so the cell is behind a lock. While there is none, as for a
/// silent request, nothing is shown.
pub struct Outlet {
    outbox: Outbox,
    /// Without progress and warnings.
    is_quiet: bool,
    cell: Mutex<Option<Running>>,
}

impl Outlet {
    pub fn new(outbox: Outbox, is_quiet: bool) -> Self {
        Self { outbox, is_quiet, cell: Mutex::default() }
    }

    pub fn begin(&self, number: u64, origin: Arc<Origin>, allows_input: bool) {
        *lock(&self.cell) =
            Some(Running { number, origin, allows_input, is_at_result: false, progress: None });
    }

    /// What is shown from now on is the cell's result.
    pub fn expect_result(&self) {
        if let Some(cell) = &mut *lock(&self.cell) {
            cell.is_at_result = true;
        }
    }

    pub fn end(&self) {
        *lock(&self.cell) = None;
    }

    pub fn show(&self, output: Output) -> Result<(), OutputError> {
        let mut cell = lock(&self.cell);
        let Some(cell) = cell.as_mut() else { return Ok(()) };
        let message = match output {
            Output::Progress(_) | Output::Warning(_) if self.is_quiet => return Ok(()),
            Output::Text(text) if !cell.is_at_result => Outgoing::Printed(text + "\n"),
            Output::Text(text) => cell.display(bundles::text(&text)),
            Output::Picture(picture) => cell.display(bundles::picture(&picture)?),
            Output::Table(table) => cell.display(bundles::table(&table)?),
            Output::Progress(report) => match cell.progress(report.as_ref()) {
                Some(message) => message,
                None => return Ok(()),
            },
            Output::Warning(warning) => {
                let content = json!({"name": "stderr", "text": format!("warning: {warning}\n")});
                Outgoing::Public { kind: "stream", content }
            }
            Output::Error(error) => {
                Outgoing::Public { kind: "error", content: bundles::error(&error) }
            }
        };
        Ok(self.outbox.send(&cell.origin, message)?)
    }

    /// What a script's `input` does. Where nobody can be asked, the prompt is printed.
    pub fn ask(
        &self,
        prompt: &str,
        inputs: &Receiver<Option<String>>,
        should_stop: &dyn Fn() -> bool,
    ) -> io::Result<Option<String>> {
        const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
        let asker = lock(&self.cell).as_ref().map(|cell| (cell.origin.clone(), cell.allows_input));
        let origin = match asker {
            Some((origin, true)) => origin,
            Some((origin, false)) if !prompt.is_empty() => {
                self.outbox.send(&origin, Outgoing::Printed(format!("{prompt}\n")))?;
                return Ok(None);
            }
            _ => return Ok(None),
        };

        // These answer questions that were interrupted.
        inputs.try_iter().for_each(drop);
        self.outbox.send(&origin, Outgoing::Prompt(prompt.to_owned()))?;
        while !should_stop() {
            match inputs.recv_timeout(BETWEEN_LOOKS) {
                Ok(line) => return Ok(line.as_deref().map(clean)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(None)
    }
}

impl Running {
    fn display(&self, data: Value) -> Outgoing {
        let mut content = json!({"data": data, "metadata": {}});
        if !self.is_at_result {
            return Outgoing::Public { kind: "display_data", content };
        }
        content["execution_count"] = self.number.into();
        Outgoing::Public { kind: "execute_result", content }
    }

    /// Without a report the solver has ended, and its progress is wiped.
    fn progress(&mut self, report: Option<&Report>) -> Option<Outgoing> {
        const BETWEEN_UPDATES: Duration = Duration::from_millis(250);
        let is_due = match (report, &self.progress) {
            (Some(report), _) if report.elapsed < DELAY => false,
            (Some(_), shown) => {
                shown.as_ref().is_none_or(|shown| shown.updated.elapsed() >= BETWEEN_UPDATES)
            }
            (None, shown) => shown.as_ref().is_some_and(|shown| !shown.is_empty),
        };
        if !is_due {
            return None;
        }

        let (kind, id) = match self.progress.take() {
            Some(shown) => ("update_display_data", shown.id),
            None => ("display_data", Uuid::new_v4().to_string()),
        };
        let data = bundles::text(&report.map(Report::line).unwrap_or_default());
        let content = json!({"data": data, "metadata": {}, "transient": {"display_id": id}});
        self.progress =
            Some(ProgressDisplay { id, updated: Instant::now(), is_empty: report.is_none() });
        Some(Outgoing::Public { kind, content })
    }
}
