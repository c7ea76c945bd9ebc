//! Lines from standard input, with a wait that Ctrl-C or a time limit can end.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::analysis::text::{clean, decode};

/// Without its line end.
pub struct Line {
    pub text: String,
    /// Its bytes are in no encoding, so `text` is only what could be saved of them.
    pub is_binary: bool,
}

#[derive(Default)]
pub struct Lines {
    whole: VecDeque<Line>,
    /// The start of a line whose end has not come yet.
    partial: Vec<u8>,
    /// A read cannot be called off, so one that nobody waits for any more serves the next caller.
    reading: Option<Receiver<Vec<u8>>>,
}

impl Lines {
    /// `None` at the end of the input, or as soon as `should_stop` says so.
    pub fn next(&mut self, should_stop: &dyn Fn() -> bool) -> Option<Line> {
        while self.whole.is_empty() {
            let bytes = self.receive(should_stop)?;
            if bytes.is_empty() {
                self.end_line();
                break;
            }

            for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
                self.partial.extend(piece);
                if piece.ends_with(b"\n") {
                    self.end_line();
                }
            }
        }
        self.next_arrived()
    }

    /// A line that takes no waiting.
    pub fn next_arrived(&mut self) -> Option<Line> {
        self.whole.pop_front()
    }

    /// What a script's `input` does.
    pub fn ask(
        &mut self,
        prompt: &str,
        should_stop: &dyn Fn() -> bool,
    ) -> io::Result<Option<String>> {
        show_prompt(prompt)?;
        Ok(self.next(should_stop).map(|line| line.text))
    }

    /// The next bytes, of which there are none at the end of the input.
    fn receive(&mut self, should_stop: &dyn Fn() -> bool) -> Option<Vec<u8>> {
        const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
        let reading = self.reading.get_or_insert_with(start_reading);
        let bytes = loop {
            if should_stop() {
                return None;
            }
            match reading.recv_timeout(BETWEEN_LOOKS) {
                Err(RecvTimeoutError::Timeout) => {}
                received => break received.unwrap_or_default(),
            }
        };
        self.reading = None;
        Some(bytes)
    }

    fn end_line(&mut self) {
        let bytes = std::mem::take(&mut self.partial);
        let (text, is_binary) = match decode(&bytes) {
            Ok(decoded) => (decoded.text, false),
            Err(_) => (clean(&String::from_utf8_lossy(&bytes)), true),
        };
        // A carriage return alone ends a line too.
        self.whole.extend(text.lines().map(|text| Line { text: text.to_owned(), is_binary }));
    }
}

/// A script's prompt is part of its output.
pub fn show_prompt(prompt: &str) -> io::Result<()> {
    io::stdout().write_all(prompt.as_bytes())?;
    io::stdout().flush()
}

/// Input that cannot be read has ended.
fn start_reading() -> Receiver<Vec<u8>> {
    const MOST_BYTES: usize = 1 << 16;
    let (sender, receiver) = mpsc::channel();
    let read = move || {
        let mut bytes = vec![0; MOST_BYTES];
        let length = loop {
            match io::stdin().read(&mut bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => break read.unwrap_or(0),
            }
        };
        bytes.truncate(length);
        sender.send(bytes).ok();
    };
    std::thread::Builder::new().spawn(read).ok();
    receiver
}
