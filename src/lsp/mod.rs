//! `puz lsp`: the Language Server Protocol over `analysis`. It never runs a script.
//!
//! `wire` carries the messages and `server` takes each to its place. `workspace` holds the open
//! documents, and `assistance` and `navigation` answer the questions about them.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "a native front end has the process to itself"
)]

mod assistance;
mod navigation;
mod positions;
mod server;
mod wire;
mod workspace;

use std::io;
use std::path::PathBuf;
use std::sync::mpsc;

use server::{Server, Stage};

/// Serves one editor on standard input and output. Scripts may import from below `allowed` too.
/// Gives whether the editor said goodbye as the protocol wants.
pub fn serve(allowed: Vec<PathBuf>) -> io::Result<bool> {
    let (sender, inbox) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        while wire::read(&mut input).is_some_and(|message| sender.send(message).is_ok()) {}
    })?;

    let mut server = Server::new(allowed);
    let mut next = inbox.recv().ok();
    while let Some(message) = next {
        if server.receive(message)?.is_break() {
            break;
        }
        // Of a burst of keystrokes, only the last is checked.
        next = inbox.try_recv().ok();
        if next.is_none() {
            server.publish_diagnostics()?;
            next = inbox.recv().ok();
        }
    }
    Ok(server.stage == Stage::ShutDown)
}
