//! `puz test`.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use itertools::{EitherOrBoth, Itertools};

use super::Status;
use super::screen::note;
use super::scripts::scripts_below;
use super::terminal::Terminal;
use crate::analysis::text::{clean, decode};
use crate::common::text::visible;
use crate::host::lock;
use crate::session::{Error, Output, Session, usual_columns, write_characters};

pub fn run(terminal: &Terminal, paths: &[PathBuf]) -> Status {
    let found = paths.iter().map(|path| scripts_below(path, |_| true)).flatten_ok().collect();
    let scripts: Vec<PathBuf> = match found {
        Ok(scripts) => scripts,
        Err(fault) => return terminal.refuse(Error::bare(fault)),
    };
    terminal.interrupts.catch();
    let mut failed = 0;
    for script in &scripts {
        let status = test(terminal, script);
        if status == Status::Interrupted {
            return status;
        }
        failed += usize::from(status != Status::Success);
        let verdict = if status == Status::Success { "ok" } else { "FAILED" };
        terminal.print(format!("{verdict:6} {}", script.display()));
    }
    let printed = terminal.print(format!("{} passed, {failed} failed", scripts.len() - failed));
    if failed > 0 { Status::ScriptError } else { printed }
}

/// A session that keeps what the script prints, as it would go into a file. It has no input.
fn recording_session(terminal: &Terminal, printed: Arc<Mutex<Vec<u8>>>) -> Session {
    let screen = terminal.screen.clone();
    let prompts = printed.clone();
    let mut session = terminal.session_for(&[], move |output| match output {
        Output::Text(_) | Output::Picture(_) | Output::Table(_) => {
            write_characters(output, &mut *lock(&printed), usual_columns(), false)
        }
        other => screen.render(other),
    });

    session.set_input(move |prompt| {
        lock(&prompts).extend(prompt.bytes());
        None
    });
    session
}

fn test(terminal: &Terminal, script: &Path) -> Status {
    let printed = Arc::new(Mutex::new(Vec::new()));
    let mut session = recording_session(terminal, printed.clone());
    if let Err(error) = terminal.equip(&mut session).and_then(|()| session.run_file(script)) {
        return Status::of(&error);
    }
    let expected_path = script.with_extension("out");
    let problem = match std::fs::read(&expected_path).map(|bytes| decode(&bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => Some(error.to_string()),
        Ok(Err(kind)) => Some(format!("it is {kind}, not text")),
        Ok(Ok(expected)) => {
            difference(&expected.text, &clean(&String::from_utf8_lossy(&lock(&printed))))
        }
    };
    problem.map_or(Status::Success, |problem| {
        note(&visible(&format!("{}: {problem}", expected_path.display())));
        Status::ScriptError
    })
}

/// The first line that differs. Editors may drop the last line end, so that is no difference.
fn difference(expected: &str, actual: &str) -> Option<String> {
    let pairs = expected.lines().zip_longest(actual.lines());
    let (index, pair) =
        pairs.enumerate().find(|(_, pair)| !matches!(pair, EitherOrBoth::Both(a, b) if a == b))?;
    let (expected, actual) = pair.or("(no more lines)", "(no more lines)");
    Some(format!(
        "the output differs at line {}\n  expected: {expected}\n  printed:  {actual}",
        index + 1
    ))
}
