//! What Ctrl-C does: it stops the running code, or at a prompt it starts the entry afresh.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::Status;
use crate::host::lock;

#[derive(Clone, Default)]
pub struct Interrupts {
    /// Whether a Ctrl-C is yet to be acted on.
    is_pending: Arc<AtomicBool>,
    /// While a line is being typed without the line editor, the prompt that follows a Ctrl-C.
    fresh_prompt: Arc<Mutex<Option<&'static str>>>,
}

impl Interrupts {
    /// For a host to watch.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.is_pending.clone()
    }

    /// From now on Ctrl-C stops the running code instead of the process.
    /// If the code has not stopped by the next Ctrl-C, that one ends the process.
    pub fn catch(&self) {
        let interrupts = self.clone();
        // Without the handler Ctrl-C still works, the blunt way.
        ctrlc::set_handler(move || interrupts.on_ctrl_c()).ok();
    }

    /// The same, but no number of them ends the process.
    pub fn catch_all(&self) {
        let interrupts = self.clone();
        ctrlc::set_handler(move || interrupts.raise()).ok();
    }

    pub fn is_pending(&self) -> bool {
        self.is_pending.load(Relaxed)
    }

    /// For a Ctrl-C that the line editor has read as a key.
    pub fn raise(&self) {
        self.is_pending.store(true, Relaxed);
    }

    pub fn clear(&self) {
        self.is_pending.store(false, Relaxed);
    }

    /// Shows `prompt`. Until it is closed no code runs, so a Ctrl-C only shows `fresh_prompt` on a
    /// new line.
    pub fn open_prompt(&self, prompt: &str, fresh_prompt: &'static str) {
        *lock(&self.fresh_prompt) = Some(fresh_prompt);
        write!(io::stderr(), "{prompt}").ok();
    }

    /// Returns whether Ctrl-C was pressed at the prompt.
    pub fn close_prompt(&self) -> bool {
        *lock(&self.fresh_prompt) = None;
        self.is_pending.swap(false, Relaxed)
    }

    fn on_ctrl_c(&self) {
        let fresh_prompt = lock(&self.fresh_prompt);
        let was_pending = self.is_pending.swap(true, Relaxed);

        if let Some(prompt) = *fresh_prompt {
            // The terminal itself has dropped the line.
            write!(io::stderr(), "\n{prompt}").ok();
        } else if was_pending {
            std::process::exit(Status::Interrupted as i32);
        }
    }
}
