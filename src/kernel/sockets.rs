//! The kernel's five sockets, on a thread of their own.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep, sleep_until};
use zeromq::{PubSocket, RepSocket, RouterSocket, SocketRecv, SocketSend, ZmqMessage, ZmqResult};

use super::connection::Connection;
use super::faults::KernelFault;
use super::message::{Codec, Origin, Request, kernel_info, refusal};
use super::outbox::{Outbox, Outgoing, Pickup};

/// Printed lines are gathered for so long, since a message for each would swamp a notebook.
const GATHERING: Duration = Duration::from_millis(50);

/// The time for the last messages to leave.
const PARTING: Duration = Duration::from_millis(100);

/// The cells' end of the sockets. The channels close when the kernel is shut down.
pub struct Link {
    pub requests: mpsc::Receiver<Request>,
    /// The line that `input` was given, or `None` if none can come.
    pub inputs: mpsc::Receiver<Option<String>>,
    pub outbox: Outbox,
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
    /// The requests that the cells' thread has been given, and has not yet replied to.
    unanswered: usize,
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
    let (outbox, pickup) = Outbox::new();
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
            unanswered: 0,
            printed: None,
        })
    })?;

    let serve = async move {
        sockets.serve(pickup).await;
        // The outbox has closed by now, so a cell that misses this does not start.
        sockets.interrupt.store(true, Relaxed);
    };
    let thread = std::thread::Builder::new().spawn(move || runtime.block_on(serve));
    thread.map_err(KernelFault::NotStarted)?;
    Ok(Link { requests, inputs, outbox })
}

impl Sockets {
    async fn serve(&mut self, mut pickup: Pickup) {
        let mut looks_at_launcher = tokio::time::interval(Duration::from_secs(1));
        let first_launcher = launcher();
        let mut flow = ControlFlow::Continue(());
        while flow.is_continue() {
            let due = self.printed.as_ref().map(|printed| printed.due);
            tokio::select! {
                // A cell is taken before an interrupt that came with it.
                biased;
                message = self.shell.recv() => flow = self.on_shell(message).await,
                message = self.control.recv() => flow = self.on_control(message).await,
                message = self.stdin.recv() => self.on_input(message),
                Ok(ping) = self.heartbeat.recv() => drop(self.heartbeat.send(ping).await),
                () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                    self.flush().await;
                }
                _ = looks_at_launcher.tick() => if launcher() != first_launcher { break },
                Some((parent, message)) = pickup.recv() => self.send(parent, message).await,
            }
        }
        sleep(PARTING).await;
    }

    async fn on_shell(&mut self, message: ZmqResult<ZmqMessage>) -> ControlFlow<()> {
        let Some(request) = self.decode(message) else { return ControlFlow::Continue(()) };
        // Older clients send it here.
        if request.kind == "shutdown_request" {
            let (reply, flow) = self.answer_at_once(&request).await;
            self.shell.send(reply).await.ok();
            return flow;
        }

        // An interrupt that came while nothing was asked is for no cell.
        if self.unanswered == 0 {
            self.interrupt.store(false, Relaxed);
        }
        self.unanswered += usize::from(request.reply_kind().is_some());
        self.requests.send(request).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    async fn on_control(&mut self, message: ZmqResult<ZmqMessage>) -> ControlFlow<()> {
        let request = self.decode(message).filter(|request| request.reply_kind().is_some());
        let Some(request) = request else { return ControlFlow::Continue(()) };
        let (reply, flow) = self.answer_at_once(&request).await;
        self.control.send(reply).await.ok();
        flow
    }

    /// The reply to a request that does not wait for the running cell.
    async fn answer_at_once(&mut self, request: &Request) -> (ZmqMessage, ControlFlow<()>) {
        let mut flow = ControlFlow::Continue(());
        let content = match (&*request.kind, &request.content) {
            (_, Err(reason)) => refusal(reason),
            ("kernel_info_request", _) => kernel_info(),
            ("interrupt_request", _) => {
                self.interrupt.store(true, Relaxed);
                json!({"status": "ok"})
            }
            ("shutdown_request", Ok(content)) => {
                flow = ControlFlow::Break(());
                json!({"status": "ok", "restart": content["restart"] == true})
            }
            (kind, _) => refusal(&format!("the kernel takes no `{kind}` here")),
        };
        for state in ["busy", "idle"] {
            self.publish(&request.origin, "status", &json!({"execution_state": state})).await;
        }
        let kind = request.reply_kind().expect("it is a request");
        (self.codec.addressed(&request.origin, &kind, &content), flow)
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
                self.unanswered -= 1;
                self.shell.send(self.codec.addressed(&parent, &kind, &content)).await.ok();
            }
            Outgoing::Prompt(prompt) => self.prompt(&parent, &prompt).await,
        }
    }

    /// A client's socket for input may connect later than its others.
    async fn prompt(&mut self, parent: &Origin, prompt: &str) {
        const TRIES: usize = 25;
        const PAUSE: Duration = Duration::from_millis(20);
        let content = json!({"prompt": prompt, "password": false});
        for _ in 0..TRIES {
            // The text before the prompt travels on another socket, and should arrive first.
            sleep(PAUSE).await;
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
