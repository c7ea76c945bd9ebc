//! JSON-RPC messages, each behind a `Content-Length` header.
//!
//! The crate lsp-server would end the connection at the first malformed message. This answers it,
//! with its `id` if it has one, and reads on.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

use serde_json::{Value, json};

pub enum Message {
    Request {
        id: Value,
        method: String,
        params: Value,
    },
    Notification {
        method: String,
        params: Value,
    },
    /// The editor's answer to a request of ours.
    Response,
    Malformed {
        id: Value,
        refusal: Refusal,
    },
}

#[derive(Clone, Copy)]
pub enum Code {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    ServerNotInitialized = -32002,
    RequestFailed = -32803,
}

/// The error that answers a request.
pub struct Refusal {
    code: Code,
    pub message: String,
}

pub type Answer<T> = Result<T, Refusal>;

impl Code {
    pub fn because(self, reason: impl Display) -> Refusal {
        Refusal { code: self, message: reason.to_string() }
    }
}

/// `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Message> {
    let unparsed = |reason: &dyn Display| Message::Malformed {
        id: Value::Null,
        refusal: Code::ParseError.because(reason),
    };
    let Some(length) = read_header(input)? else {
        return Some(unparsed(&"the header has no Content-Length"));
    };

    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    Some(serde_json::from_slice(&body).map_or_else(|error| unparsed(&error), classify))
}

/// Reads up to a blank line, and gives the length that was stated. What a broken message has left
/// behind may stand before the field's name.
fn read_header(input: &mut impl BufRead) -> Option<Option<u64>> {
    let (mut length, mut has_begun) = (None, false);
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&bytes| bytes > 0)?;
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        if line.is_empty() && has_begun {
            return Some(length);
        }
        has_begun |= !line.is_empty();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        }
    }
}

fn classify(message: Value) -> Message {
    let invalid = |id: Option<Value>| Message::Malformed {
        id: id.unwrap_or_default(),
        refusal: Code::InvalidRequest.because("a request is an object with a `method` string"),
    };
    let Value::Object(mut fields) = message else { return invalid(None) };

    let params = fields.remove("params").unwrap_or_default();
    match (fields.remove("id"), fields.remove("method")) {
        (Some(id), Some(Value::String(method))) => Message::Request { id, method, params },
        (None, Some(Value::String(method))) => Message::Notification { method, params },
        (_, None) if fields.contains_key("result") || fields.contains_key("error") => {
            Message::Response
        }
        (id, _) => invalid(id),
    }
}

pub fn respond(id: &Value, answer: Answer<Value>) -> io::Result<()> {
    write(match answer {
        Ok(result) => json!({"id": id, "result": result}),
        Err(Refusal { code, message }) => {
            json!({"id": id, "error": {"code": code as i32, "message": message}})
        }
    })
}

/// Sends a request, a response or a notification.
pub fn write(mut message: Value) -> io::Result<()> {
    message["jsonrpc"] = "2.0".into();
    let body = message.to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
