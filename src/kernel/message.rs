//! Jupyter's messages, and their signed form on the wire.

use std::time::SystemTime;

use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;
use uuid::Uuid;
use zeromq::ZmqMessage;

pub const PROTOCOL: &str = "5.3";

/// It ends the frames that route a message.
const DELIMITER: &[u8] = b"<IDS|MSG>";

/// Where a request came from. All that it causes names it as the parent.
pub struct Origin {
    route: Vec<Vec<u8>>,
    header: Value,
}

pub struct Request {
    pub origin: std::sync::Arc<Origin>,
    /// Such as `execute_request`.
    pub kind: String,
    /// The error is why it is no JSON object.
    pub content: Result<Value, String>,
}

/// Why a message can get no reply.
#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    #[error("it lacks some of its parts")]
    Incomplete,
    #[error("its signature is wrong")]
    Forged,
    #[error("its header names no type")]
    Untyped,
}

pub struct Codec {
    /// An empty key means that nothing is signed.
    signer: Option<Hmac<Sha256>>,
    session: String,
}

impl Request {
    /// The type of its reply, if it is due one.
    pub fn reply_kind(&self) -> Option<String> {
        self.kind.strip_suffix("_request").map(|topic| format!("{topic}_reply"))
    }
}

impl Codec {
    pub fn new(key: &str) -> Self {
        let signer = Hmac::new_from_slice(key.as_bytes()).expect("a key may have any length");
        Self { signer: (!key.is_empty()).then_some(signer), session: Uuid::new_v4().to_string() }
    }

    pub fn decode(&self, message: ZmqMessage) -> Result<Request, Rejection> {
        let frames = message.into_vec();
        let end_of_route = frames.iter().position(|frame| *frame == DELIMITER);
        let (route, body) = frames.split_at(end_of_route.ok_or(Rejection::Incomplete)?);
        let [_, signature, header, parent, metadata, content, ..] = body else {
            return Err(Rejection::Incomplete);
        };
        if let Some(digest) = self.digest([header, parent, metadata, content].map(|it| &it[..])) {
            let signature = hex::decode(signature).map_err(|_| Rejection::Forged)?;
            digest.verify_slice(&signature).map_err(|_| Rejection::Forged)?;
        }

        let header: Value = serde_json::from_slice(header).map_err(|_| Rejection::Untyped)?;
        let kind = header["msg_type"].as_str().ok_or(Rejection::Untyped)?.to_owned();
        let content = serde_json::from_slice(content).map(Value::Object);
        let origin = Origin { route: route.iter().map(|frame| frame.to_vec()).collect(), header };
        Ok(Request { origin: origin.into(), kind, content: content.map_err(|it| it.to_string()) })
    }

    /// For the client that sent `parent`.
    pub fn addressed(&self, parent: &Origin, kind: &str, content: &Value) -> ZmqMessage {
        self.encode(parent.route.clone(), parent, kind, content)
    }

    /// For all clients.
    pub fn public(&self, parent: &Origin, kind: &str, content: &Value) -> ZmqMessage {
        self.encode(vec![kind.into()], parent, kind, content)
    }

    fn encode(
        &self,
        route: Vec<Vec<u8>>,
        parent: &Origin,
        kind: &str,
        content: &Value,
    ) -> ZmqMessage {
        let header = json!({
            "msg_id": Uuid::new_v4().to_string(),
            "session": self.session,
            "username": "puz",
            "date": humantime::format_rfc3339_micros(SystemTime::now()).to_string(),
            "msg_type": kind,
            "version": PROTOCOL,
        });
        let parts = [&header, &parent.header, &json!({}), content].map(Value::to_string);
        let digest = self.digest(parts.each_ref().map(String::as_bytes));
        let signature =
            digest.map(|it| hex::encode(it.finalize().into_bytes())).unwrap_or_default();

        let mut message = ZmqMessage::from(DELIMITER.to_vec());
        for frame in route.into_iter().rev() {
            message.push_front(frame.into());
        }
        for frame in [signature].into_iter().chain(parts) {
            message.push_back(frame.into());
        }
        message
    }

    fn digest(&self, parts: [&[u8]; 4]) -> Option<Hmac<Sha256>> {
        Some(parts.into_iter().fold(self.signer.clone()?, Mac::chain_update))
    }
}

/// The content of a reply to a request that could not be understood.
pub fn refusal(reason: &str) -> Value {
    json!({"status": "error", "ename": "request", "evalue": reason, "traceback": [reason]})
}

/// The content of a `kernel_info_reply`.
pub fn kernel_info() -> Value {
    let version = env!("CARGO_PKG_VERSION");
    json!({
        "status": "ok",
        "protocol_version": PROTOCOL,
        "implementation": "puz",
        "implementation_version": version,
        "banner": format!("puz {version}. Try solve(board(8)), or help()."),
        "help_links": [],
        "language_info": {
            "name": "puz",
            "version": version,
            "mimetype": "text/x-puz",
            "file_extension": ".puz",
            // Of the languages that notebooks can colour, it has the same comments and strings.
            "codemirror_mode": "python",
            "pygments_lexer": "python",
        },
    })
}
