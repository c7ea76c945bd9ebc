//! `puz fmt`.

use std::io::{self, Write};
use std::path::Path;

use super::Status;
use super::flags::FormatArguments;
use super::scripts::scripts_below;
use super::terminal::Terminal;
use crate::analysis::text::encode;
use crate::common::text::visible;
use crate::host::{Host, SystemHost};
use crate::session::{Error, Project};

/// A script that cannot be formatted does not hold up the others.
pub fn run(terminal: &Terminal, arguments: &FormatArguments) -> Status {
    let mut status = Status::Success;
    for path in &arguments.paths {
        let scripts = if path.is_dir() {
            scripts_below(path, Project::may_hold_scripts)
        } else {
            Ok(vec![path.clone()])
        };
        match scripts {
            Ok(scripts) => {
                for script in &scripts {
                    status = status.max(format(terminal, script, arguments.check));
                }
            }
            Err(fault) => status = status.max(terminal.refuse(Error::bare(fault))),
        }
    }
    status
}

fn format(terminal: &Terminal, path: &Path, only_checks: bool) -> Status {
    let mut session = terminal.session(&[]);
    let script = match session.read(path) {
        Ok(script) => script,
        Err(error) => return Status::of_usage(&error),
    };
    let (original, is_guessed) = (script.as_written().to_owned(), script.is_guessed);
    let formatted = match session.format(script) {
        Ok(formatted) => formatted,
        Err(error) => return Status::of(&error),
    };

    let bytes = encode(&formatted, is_guessed);
    let is_piped = path == Path::new("-");
    let name = if is_piped { "stdin".to_owned() } else { path.display().to_string() };
    if is_piped && !only_checks {
        let mut output = io::stdout();
        terminal.settle(output.write_all(&bytes).and_then(|()| output.flush()))
    } else if formatted == original {
        Status::Success
    } else if only_checks {
        terminal.print(visible(&name).into_owned()).max(Status::ScriptError)
    } else {
        // A link stays a link.
        let written = session.write(&SystemHost::default().real_path(path), &name, &bytes);
        written.map_or_else(|error| Status::of_usage(&error), |()| Status::Success)
    }
}
