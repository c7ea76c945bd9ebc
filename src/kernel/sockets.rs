//! The kernel's five sockets, on a thread of their own.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, sleep_until};
use zeromq::{PubSocket, RepSocket, RouterSocket, Socket, SocketRecv, SocketSend};
use zeromq::{ZmqMessage, ZmqResult};

use super::faults::KernelFault;
use super::message::{Codec, Origin, Request, kernel_info, refusal};

/// Printed lines are gathered for so long, since a message for each would swamp a notebook.
const GATHERING: Duration = Duration::from_millis(50);

/// The time for the last messages to leave, and for a client's late socket to connect.
const GRACE: Duration = Duration::from_millis(100);

/// The cells' end of the sockets. The channels close when the kernel is shut down.
pub struct Link {
    pub requests: mpsc::Receiver<Request>,
    /// The line that `input` was given, or `None` if none can come.
    pub inputs: mpsc::Receiver<Option<String>>,
    pub outbox: Outbox,
}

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
pub struct Outbox(tokio::sync::mpsc::Sender<(Arc<Origin>, Outgoing)>);

impl Outbox {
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

    pub fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}

#[derive(Deserialize)]
struct Connection {
    transport: String,
    ip: String,
    key: String,
    signature_scheme: Option<String>,
    shell_port: u16,
    control_port: u16,
    stdin_port: u16,
    iopub_port: u16,
    hb_port: u16,
}

impl Connection {
    fn read(path: &Path) -> Result<Self, KernelFault> {
        let parsed = std::fs::read(path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
        match parsed {
            Err(error) => Err(KernelFault::UnreadConnection { path: path.to_owned(), error }),
            Ok(Self { signature_scheme: Some(scheme), key, .. })
                if scheme != "hmac-sha256" && !key.is_empty() =>
            {
                Err(KernelFault::UnknownScheme { scheme })
            }
            Ok(connection) => Ok(connection),
        }
    }

    async fn bind<S: Socket>(&self, port: u16) -> Result<S, KernelFault> {
        let separator = if self.transport == "ipc" { '-' } else { ':' };
        let endpoint = format!("{}://{}{separator}{port}", self.transport, self.ip);
        let mut socket = S::new();
        socket.bind(&endpoint).await.map_err(|error| KernelFault::Unbound { endpoint, error })?;
        Ok(socket)
    }
}

struct Sockets {
    shell: RouterSocket,
    control: RouterSocket,
    stdin: RouterSocket,
    iopub: PubSocket,
    heartbeat: RepSocket,
    codec: Codec,
    requests: mpsc::Sender<Request>,
    inputs: mpsc::Sender<Option<String>>,
    interrupt: Arc<AtomicBool>,
    printed: Option<Printed>,
}

/// Text that is waiting to be sent.
struct Printed {
    parent: Arc<Origin>,
    text: String,
    due: Instant,
}

pub fn start(connection_file: &Path, interrupt: Arc<AtomicBool>) -> Result<Link, KernelFault> {
    let connection = Connection::read(connection_file)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(KernelFault::NotStarted)?;

    let (request_sender, requests) = mpsc::channel();
    let (input_sender, inputs) = mpsc::channel();
    let (outbox, outgoing) = tokio::sync::mpsc::channel(1024);
    let mut sockets = runtime.block_on(async {
        Ok(Sockets {
            shell: connection.bind(connection.shell_port).await?,
            control: connection.bind(connection.control_port).await?,
            stdin: connection.bind(connection.stdin_port).await?,
            iopub: connection.bind(connection.iopub_port).await?,
            heartbeat: connection.bind(connection.hb_port).await?,
            codec: Codec::new(&connection.key),
            requests: request_sender,
            inputs: input_sender,
            interrupt,
            printed: None,
        })
    })?;

    let serve = async move {
        sockets.serve(outgoing).await;
        // The outbox has closed by now, so a cell that misses this does not start.
        sockets.interrupt.store(true, Relaxed);
    };
    let thread = std::thread::Builder::new().spawn(move || runtime.block_on(serve));
    thread.map_err(KernelFault::NotStarted)?;
    Ok(Link { requests, inputs, outbox: Outbox(outbox) })
}

impl Sockets {
    async fn serve(&mut self, mut outgoing: tokio::sync::mpsc::Receiver<(Arc<Origin>, Outgoing)>) {
        let mut looks_at_launcher = tokio::time::interval(Duration::from_secs(1));
        let launcher = launcher();
        loop {
            let due = self.printed.as_ref().map(|printed| printed.due);
            let is_over = tokio::select! {
                message = self.shell.recv() => self.on_shell(message).await,
                message = self.control.recv() => self.on_control(message).await,
                message = self.stdin.recv() => {
                    self.on_input(message);
                    false
                }
                Ok(ping) = self.heartbeat.recv() => {
                    self.heartbeat.send(ping).await.ok();
                    false
                }
                Some((parent, message)) = outgoing.recv() => {
                    self.send(parent, message).await;
                    false
                }
                () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                    self.flush().await;
                    false
                }
                _ = looks_at_launcher.tick() => self::launcher() != launcher,
            };
            if is_over {
                return sleep(GRACE).await;
            }
        }
    }

    /// Gives whether the kernel is to end.
    async fn on_shell(&mut self, message: ZmqResult<ZmqMessage>) -> bool {
        let Some(request) = self.decode(message) else { return false };
        if request.kind != "shutdown_request" {
            return self.requests.send(request).is_err();
        }
        // Older clients send it here.
        let (reply, is_over) = self.answer_at_once(&request).await;
        self.shell.send(reply).await.ok();
        is_over
    }

    async fn on_control(&mut self, message: ZmqResult<ZmqMessage>) -> bool {
        let request = self.decode(message).filter(|request| request.reply_kind().is_some());
        let Some(request) = request else { return false };
        let (reply, is_over) = self.answer_at_once(&request).await;
        self.control.send(reply).await.ok();
        is_over
    }

    /// The reply to a request that does not wait for the running cell, and whether it is the last.
    async fn answer_at_once(&mut self, request: &Request) -> (ZmqMessage, bool) {
        let (content, is_over) = match (&*request.kind, &request.content) {
            (_, Err(reason)) => (refusal(reason), false),
            ("kernel_info_request", _) => (kernel_info(), false),
            ("interrupt_request", _) => {
                self.interrupt.store(true, Relaxed);
                (json!({"status": "ok"}), false)
            }
            ("shutdown_request", Ok(content)) => {
                (json!({"status": "ok", "restart": content["restart"] == true}), true)
            }
            (kind, _) => (refusal(&format!("the kernel takes no `{kind}` here")), false),
        };
        for state in ["busy", "idle"] {
            self.publish(&request.origin, "status", &json!({"execution_state": state})).await;
        }
        let kind = request.reply_kind().expect("it is a request");
        (self.codec.addressed(&request.origin, &kind, &content), is_over)
    }

    fn on_input(&mut self, message: ZmqResult<ZmqMessage>) {
        /// What a console sends for Ctrl-D.
        const END_OF_INPUT: &str = "\x04";
        if let Some(reply) = self.decode(message).filter(|reply| reply.kind == "input_reply") {
            let line = reply.content.as_ref().ok().and_then(|content| content["value"].as_str());
            self.inputs.send(line.filter(|&line| line != END_OF_INPUT).map(str::to_owned)).ok();
        }
    }

    /// A client that has gone is no reason to stop.
    async fn send(&mut self, parent: Arc<Origin>, message: Outgoing) {
        if !matches!(message, Outgoing::Printed(_)) {
            self.flush().await;
        }
        match message {
            Outgoing::Printed(text) => {
                let due = Instant::now() + GATHERING;
                self.printed.get_or_insert(Printed { parent, text: String::new(), due }).text +=
                    &text;
            }
            Outgoing::Public { kind, content } => self.publish(&parent, kind, &content).await,
            Outgoing::Reply { kind, content } => {
                self.shell.send(self.codec.addressed(&parent, &kind, &content)).await.ok();
            }
            Outgoing::Prompt(prompt) => self.prompt(&parent, &prompt).await,
        }
    }

    async fn prompt(&mut self, parent: &Origin, prompt: &str) {
        const TRIES: usize = 10;
        let content = json!({"prompt": prompt, "password": false});
        for _ in 0..TRIES {
            // The text before the prompt travels on another socket, and should arrive first.
            sleep(GRACE).await;
            let request = self.codec.addressed(parent, "input_request", &content);
            if self.stdin.send(request).await.is_ok() {
                return;
            }
        }
        self.inputs.send(None).ok();
    }

    async fn flush(&mut self) {
        if let Some(Printed { parent, text, .. }) = self.printed.take() {
            self.publish(&parent, "stream", &json!({"name": "stdout", "text": text})).await;
        }
    }

    async fn publish(&mut self, parent: &Origin, kind: &str, content: &Value) {
        self.iopub.send(self.codec.public(parent, kind, content)).await.ok();
    }

    fn decode(&self, message: ZmqResult<ZmqMessage>) -> Option<Request> {
        let complain = |reason| writeln!(io::stderr(), "puz kernel: dropped a message: {reason}");
        self.codec.decode(message.ok()?).map_err(complain).ok()
    }
}

/// The parent process, if the kernel is to end with it. It changes when that ends.
fn launcher() -> Option<u32> {
    #[cfg(unix)]
    return std::env::var_os("JPY_PARENT_PID").map(|_| std::os::unix::process::parent_id());
    #[cfg(not(unix))]
    None
}
