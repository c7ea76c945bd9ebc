//! Answers the requests that need the session, one after the other.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::message::{Origin, Request, kernel_info, refusal};
use super::outbox::{Outbox, Outgoing};
use super::outlet::Outlet;
use super::{bundles, help};
use crate::analysis::Context;
use crate::analysis::text::clean;
use crate::session::help::lookup;
use crate::session::{Error, Session};

/// After an error, the time for the rest of a "Run all" to arrive and be called off.
const QUEUEING: Duration = Duration::from_millis(50);

pub struct Runner {
    session: Session,
    outbox: Outbox,
    outlet: Arc<Outlet>,
    interrupt: Arc<AtomicBool>,
    /// That of the last cell.
    number: u64,
    /// The code of those that worked, in which help finds declarations.
    cells: Vec<String>,
}

#[derive(Deserialize)]
struct Execution {
    code: String,
    #[serde(default)]
    silent: bool,
    store_history: Option<bool>,
    allow_stdin: Option<bool>,
    user_expressions: Option<BTreeMap<String, String>>,
}

/// The content of a reply, or why the request makes no sense.
type Reply = Result<Value, String>;

impl Runner {
    pub fn new(
        session: Session,
        outbox: Outbox,
        outlet: Arc<Outlet>,
        interrupt: Arc<AtomicBool>,
    ) -> Self {
        Self { session, outbox, outlet, interrupt, number: 0, cells: Vec::new() }
    }

    pub fn run(mut self, requests: &Receiver<Request>) {
        // The only error is that the kernel has been shut down.
        requests.iter().try_for_each(|request| self.serve(&request, requests)).ok();
        self.session.abandon();
    }

    fn serve(&mut self, request: &Request, queue: &Receiver<Request>) -> io::Result<()> {
        self.announce(request)?;
        let reply = self.reply(request);

        // What a client sends once it has seen the reply is not called off.
        let mut waiting = Vec::new();
        if reply["status"] == "error" && stops_on_error(request) {
            std::thread::sleep(QUEUEING);
            waiting.extend(queue.try_iter());
        }
        self.finish(request, reply)?;

        for request in &waiting {
            self.announce(request)?;
            let reply = match &*request.kind {
                "execute_request" => json!({"status": "aborted", "execution_count": self.number}),
                _ => self.reply(request),
            };
            self.finish(request, reply)?;
        }
        Ok(())
    }

    fn announce(&self, request: &Request) -> io::Result<()> {
        self.outbox.publish(&request.origin, "status", json!({"execution_state": "busy"}))
    }

    fn reply(&mut self, request: &Request) -> Value {
        let mut reply = self.answer(request).unwrap_or_else(|reason| refusal(&reason));
        if request.kind == "execute_request" {
            reply["execution_count"] = self.number.into();
            // An interrupt is for one cell.
            self.interrupt.store(false, Relaxed);
        }
        reply
    }

    fn finish(&self, request: &Request, content: Value) -> io::Result<()> {
        if let Some(kind) = request.reply_kind() {
            self.outbox.send(&request.origin, Outgoing::Reply { kind, content })?;
        }
        self.outbox.publish(&request.origin, "status", json!({"execution_state": "idle"}))
    }

    fn answer(&mut self, request: &Request) -> Reply {
        let content = request.content.as_ref()?;
        Ok(match &*request.kind {
            "execute_request" => self.execute(&request.origin, parse(content)?),
            "complete_request" => {
                let draft = parse(content)?;
                self.with_context(|context, _| help::complete(&draft, context))
            }
            "inspect_request" => {
                let draft = parse(content)?;
                self.with_context(|context, values| help::inspect(&draft, context, values))
            }
            "is_complete_request" => help::is_complete(&parse(content)?),
            "kernel_info_request" => kernel_info(),
            // The kernel keeps no history for clients, and has no widgets.
            "history_request" => json!({"status": "ok", "history": []}),
            "comm_info_request" => json!({"status": "ok", "comms": {}}),
            "comm_open" => {
                let closed = json!({"comm_id": content["comm_id"], "data": {}});
                self.outbox.publish(&request.origin, "comm_close", closed).ok();
                Value::Null
            }
            kind => return Err(format!("the kernel knows no `{kind}`")),
        })
    }

    fn execute(&mut self, origin: &Arc<Origin>, execution: Execution) -> Value {
        let Execution { code, silent, .. } = &execution;
        self.number += u64::from(!silent && execution.store_history != Some(false));
        if !silent {
            let input = json!({"code": code, "execution_count": self.number});
            self.outbox.publish(origin, "execute_input", input).ok();
            self.outlet.begin(self.number, origin.clone(), execution.allow_stdin != Some(false));
        }
        let outcome = self.enter(code);
        self.outlet.end();

        if let Err(error) = outcome {
            return failure(&error);
        }
        let expressions = execution.user_expressions.into_iter().flatten();
        let values = expressions.map(|(name, code)| (name, self.evaluate(&code)));
        json!({"status": "ok", "payload": [], "user_expressions": Value::from_iter(values)})
    }

    fn enter(&mut self, code: &str) -> Result<(), Error> {
        if let Some(topic) = help::topic(code) {
            let text = lookup(topic).map_err(|fault| self.session.fail(fault))?;
            return self.session.say(text);
        }
        self.session.enter(&format!("cell {}", self.number), code)?;
        self.cells.push(clean(code));
        Ok(())
    }

    fn evaluate(&mut self, code: &str) -> Value {
        match self.session.eval(code) {
            Ok(value) => {
                json!({"status": "ok", "data": bundles::text(&value.to_string()), "metadata": {}})
            }
            Err(error) => failure(&error),
        }
    }

    /// Also hands over each variable with a short text of its value.
    fn with_context(&self, work: impl FnOnce(Context, &[(String, String)]) -> Value) -> Value {
        let values = self.session.variables();
        let variables: Vec<String> = values.iter().map(|(name, _)| name.clone()).collect();
        let scripts: Vec<&str> = self.cells.iter().map(String::as_str).collect();
        work(Context { variables: &variables, scripts: &scripts }, &values)
    }
}

/// A request that is malformed or silent is no cell, and holds up none.
fn stops_on_error(request: &Request) -> bool {
    let is_cell = |content: &Value| {
        let execution = parse::<Execution>(content);
        execution.is_ok_and(|it| !it.silent) && content["stop_on_error"] != false
    };
    request.kind == "execute_request" && request.content.as_ref().is_ok_and(is_cell)
}

fn failure(error: &Error) -> Value {
    let mut content = bundles::error(error);
    content["status"] = "error".into();
    content
}

fn parse<T: DeserializeOwned>(content: &Value) -> Result<T, String> {
    serde_json::from_value(content.clone()).map_err(|error| error.to_string())
}
