//! The ways from a session to its front end.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::budget::{Progress, Report};
use crate::common::text::visible;
use crate::output::{Output, OutputError};
use crate::picture::formats::terminal::Style;

type FrontEnd = dyn Fn(Output) -> Result<(), OutputError> + Send + Sync;

/// Passes the solvers' reports on. Progress that cannot be shown is no reason to stop.
pub struct ProgressSink {
    front_end: Arc<FrontEnd>,
    /// Most solver calls end before their first report, and then have nothing to clear.
    has_reported: AtomicBool,
}

impl ProgressSink {
    pub fn new(front_end: Arc<FrontEnd>) -> Self {
        Self { front_end, has_reported: AtomicBool::new(false) }
    }
}

impl Progress for ProgressSink {
    fn update(&self, report: &Report) {
        self.has_reported.store(true, Relaxed);
        (self.front_end)(Output::Progress(Some(report.clone()))).ok();
    }

    fn clear(&self) {
        if self.has_reported.swap(false, Relaxed) {
            (self.front_end)(Output::Progress(None)).ok();
        }
    }

    fn warn(&self, message: &str) {
        (self.front_end)(Output::Warning(visible(message).into_owned())).ok();
    }
}

/// The columns of a stream that is no terminal.
pub fn usual_columns() -> usize {
    Style::default().width
}

/// Writes a text, a picture or a table in characters, as part of the run that emits it. Other
/// output is not the script's own.
pub fn write_characters(
    output: Output,
    stream: &mut dyn Write,
    columns: usize,
    color: bool,
) -> Result<(), OutputError> {
    let texts = match output {
        Output::Text(text) => vec![text],
        Output::Picture(picture) => vec![picture.into_text(columns, color)?],
        Output::Table(table) => table.into_lines()?,
        Output::Progress(_) | Output::Warning(_) | Output::Error(_) => return Ok(()),
    };
    // Each goes out at once with its line end, so that a reader never waits for either.
    for text in texts {
        stream.write_all((text + "\n").as_bytes())?;
        stream.flush()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;
    use std::time::Duration;

    use super::*;
    use crate::host::MemoryHost;
    use crate::session::{Session, Settings};

    #[test]
    fn drawing_counts_against_the_time_of_the_run() {
        static SECONDS: AtomicU64 = AtomicU64::new(0);
        let host = Arc::new(MemoryHost::with_clock(|| Duration::from_secs(SECONDS.load(Relaxed))));
        let settings = Settings { timeout: Some(1.0), ..Settings::default() };
        let mut session = Session::with_host(host, settings, |output| {
            if !matches!(output, Output::Progress(_)) {
                SECONDS.fetch_add(2, Relaxed);
            }
            write_characters(output, &mut std::io::sink(), usual_columns(), false)
        });

        let table = "table([[n] for n in 1..3000])";
        let picture =
            "show(state_graph(puzzle(start: 0, goal: 1, moves: fn(n) => [(n + 1) % 3000])))";
        for code in [table, picture] {
            assert_eq!(session.eval(code).expect_err(code).kind(), "timeout");
        }
    }
}
