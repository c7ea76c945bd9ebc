//! Runs the real binary in a folder of its own.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const PUZ: &str = env!("CARGO_BIN_EXE_puz");

/// Turns a hang into a failure. No test comes near it.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// A search that only a limit or Ctrl-C ends.
pub const ENDLESS_SEARCH: &str = "for tour in solutions(board(8)) {}";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Runs code as `puz -e` does.
pub fn eval(code: &str) -> Run {
    Folder::new().puz(&["-e", code])
}

/// Runs a script file with these bytes.
pub fn script(bytes: impl AsRef<[u8]>) -> Run {
    Folder::new().with("script.puz", bytes).puz(&["script.puz"])
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(PUZ);
        command.current_dir(&self.0).env("PUZ_HISTORY", self.path("history")).env("TERM", "xterm");
        command.env_remove("NO_COLOR").env_remove("PUZ_WORKERS").env_remove("PUZ_KEY_FILE");
        command
    }

    pub fn puz(&self, arguments: &[&str]) -> Run {
        self.piped(arguments, "")
    }

    pub fn piped(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command().args(arguments), input.as_ref())
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut std::process::Command, input: &[u8]) -> Self {
        let command = std::mem::replace(command, std::process::Command::new(PUZ));
        let output = assert_cmd::Command::from_std(command)
            .timeout(PATIENCE)
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// The output of a run that had nothing to complain of.
    #[track_caller]
    pub fn output(self) -> String {
        assert!(
            self.status == Some(0) && self.stderr.is_empty(),
            "status {:?}\n{}",
            self.status,
            self.stderr
        );
        self.stdout
    }

    #[track_caller]
    pub fn prints(self, expected: &str) {
        assert_eq!(self.output(), expected);
    }

    #[track_caller]
    pub fn fails(self, status: i32, complaint: &str) -> Self {
        let is_expected = self.status == Some(status) && self.stderr.contains(complaint);
        assert!(
            is_expected,
            "wanted status {status} and {complaint:?}, got {:?}\n{}",
            self.status, self.stderr
        );
        self
    }
}

/// A process that is killed when this is dropped, so that a failed test leaves none.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

impl Process {
    pub fn start(command: &mut std::process::Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(piped.spawn().unwrap())
    }

    /// Its next line of output, of which there must be no more for now.
    pub fn line(&mut self) -> String {
        BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }

    pub fn finish(mut self) -> Run {
        wait_until(|| self.0.try_wait().unwrap().is_some());
        Run {
            status: self.0.wait().unwrap().code(),
            stdout: io::read_to_string(self.0.stdout.take().unwrap()).unwrap(),
            stderr: io::read_to_string(self.0.stderr.take().unwrap()).unwrap(),
        }
    }
}

#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < PATIENCE, "it never came to pass");
        std::thread::sleep(Duration::from_millis(5));
    }
}
