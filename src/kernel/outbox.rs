//! The messages that cells hand to the sockets' thread.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use serde_json::Value;
use tokio::sync::mpsc;

use super::message::Origin;

/// The sockets' end of an [`Outbox`].
pub type Pickup = mpsc::Receiver<(Arc<Origin>, Outgoing)>;

pub enum Outgoing {
    /// For the client that made the request.
    Reply {
        kind: String,
        content: Value,
    },
    /// For all clients.
    Public {
        kind: &'static str,
        content: Value,
    },
    /// For standard output.
    Printed(String),
    Prompt(String),
}

#[derive(Clone)]
pub struct Outbox(mpsc::Sender<(Arc<Origin>, Outgoing)>);

impl Outbox {
    /// A cell that prints faster than its lines leave has to wait.
    pub fn new() -> (Self, Pickup) {
        let (sender, pickup) = mpsc::channel(1024);
        (Self(sender), pickup)
    }

    pub fn send(&self, parent: &Arc<Origin>, message: Outgoing) -> io::Result<()> {
        self.0.blocking_send((parent.clone(), message)).map_err(|_| ErrorKind::BrokenPipe.into())
    }

    pub fn publish(
        &self,
        parent: &Arc<Origin>,
        kind: &'static str,
        content: Value,
    ) -> io::Result<()> {
        self.send(parent, Outgoing::Public { kind, content })
    }
}
