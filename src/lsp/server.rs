//! The life of the server, and which function answers which message.

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;

use lsp_types::{
    DidChangeTextDocumentParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, MessageType, Url, WorkspaceFolder,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::wire::{self, Answer, Code, Message};
use super::workspace::Workspace;
use super::{assistance, navigation};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    New,
    Running,
    ShutDown,
}

pub struct Server {
    pub stage: Stage,
    workspace: Workspace,
}

/// The parts of `initialize` that matter here.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Greeting {
    root_uri: Option<Url>,
    workspace_folders: Option<Vec<WorkspaceFolder>>,
    #[serde(default)]
    capabilities: Value,
}

impl Server {
    pub fn new(allowed: Vec<PathBuf>) -> Self {
        Self { stage: Stage::New, workspace: Workspace::new(allowed) }
    }

    pub fn receive(&mut self, message: Message) -> io::Result<ControlFlow<()>> {
        match message {
            Message::Request { id, method, params } => {
                self.publish_diagnostics()?;
                wire::respond(&id, self.answer(&method, params))?;
            }
            Message::Notification { method, .. } if method == "exit" => {
                return Ok(ControlFlow::Break(()));
            }
            Message::Notification { method, params } if self.stage == Stage::Running => {
                self.take_note(&method, params)?;
            }
            Message::Malformed { id, refusal } => wire::respond(&id, Err(refusal))?,
            Message::Notification { .. } | Message::Response => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    /// For each document whose errors may have changed.
    pub fn publish_diagnostics(&mut self) -> io::Result<()> {
        let mut due = Vec::new();
        for (uri, document) in &mut self.workspace.documents {
            if !std::mem::replace(&mut document.is_published, true) {
                due.push((uri.clone(), document.version));
            }
        }
        for (uri, version) in due {
            let diagnostics = assistance::diagnostics(&mut self.workspace, &uri);
            publish(json!({"uri": uri, "version": version, "diagnostics": diagnostics}))?;
        }
        Ok(())
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer<Value> {
        match (self.stage, method) {
            (Stage::New, "initialize") => Ok(self.initialize(parse(params)?)),
            (Stage::New, _) => Err(Code::ServerNotInitialized.because("`initialize` comes first")),
            (Stage::ShutDown, _) => Err(Code::InvalidRequest.because("the server has shut down")),
            (_, "initialize") => Err(Code::InvalidRequest.because("the server is running already")),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (_, "textDocument/completion") => self.ask(params, assistance::completion),
            (_, "textDocument/hover") => self.ask(params, assistance::hover),
            (_, "textDocument/signatureHelp") => self.ask(params, assistance::signature_help),
            (_, "textDocument/formatting") => self.ask(params, assistance::formatting),
            (_, "textDocument/semanticTokens/full") => self.ask(params, assistance::colours),
            (_, "textDocument/definition") => self.ask(params, navigation::definition),
            (_, "textDocument/references") => self.ask(params, navigation::references),
            (_, "textDocument/prepareRename") => self.ask(params, navigation::prepare_rename),
            (_, "textDocument/rename") => self.ask(params, navigation::rename),
            (_, "textDocument/documentSymbol") => self.ask(params, navigation::document_symbols),
            (_, "workspace/symbol") => self.ask(params, navigation::workspace_symbols),
            _ => Err(Code::MethodNotFound.because(format!("there is no method `{method}`"))),
        }
    }

    fn ask<P: DeserializeOwned, R: Serialize>(
        &mut self,
        params: Value,
        handler: fn(&mut Workspace, P) -> Answer<R>,
    ) -> Answer<Value> {
        Ok(json!(handler(&mut self.workspace, parse(params)?)?))
    }

    fn initialize(&mut self, greeting: Greeting) -> Value {
        let root = greeting.root_uri.map(|uri| WorkspaceFolder { uri, name: String::new() });
        let folders = greeting.workspace_folders.filter(|folders| !folders.is_empty());
        self.workspace.change_folders(&folders.unwrap_or_else(|| Vec::from_iter(root)), &[]);

        self.workspace.capabilities = greeting.capabilities;
        self.stage = Stage::Running;
        json!({
            "serverInfo": {"name": "puz", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": capabilities(),
        })
    }

    /// A notification can have no answer, so a malformed one goes to the editor's log.
    fn take_note(&mut self, method: &str, params: Value) -> io::Result<()> {
        const WATCHING: &str = "/workspace/didChangeWatchedFiles/dynamicRegistration";
        let outcome = match method {
            "initialized" if self.workspace.can(WATCHING) => return watch_files(),
            "textDocument/didClose" => match parse(params) {
                Ok(DidCloseTextDocumentParams { text_document }) => {
                    self.workspace.close(&text_document.uri);
                    return publish(json!({"uri": text_document.uri, "diagnostics": []}));
                }
                Err(refusal) => Err(refusal),
            },
            _ => self.follow_change(method, params),
        };
        outcome.or_else(|refusal| {
            let message = format!("{method}: {}", refusal.message);
            let params = json!({"type": MessageType::ERROR, "message": message});
            wire::write(json!({"method": "window/logMessage", "params": params}))
        })
    }

    fn follow_change(&mut self, method: &str, params: Value) -> Answer<()> {
        match method {
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document: item } = parse(params)?;
                self.workspace.open(item.uri, item.version, &item.text);
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } = parse(params)?;
                self.workspace.change(text_document.uri, text_document.version, content_changes)?;
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.workspace.forget_reviews();
            }
            "workspace/didChangeWorkspaceFolders" => {
                let DidChangeWorkspaceFoldersParams { event } = parse(params)?;
                self.workspace.change_folders(&event.added, &event.removed);
            }
            _ => {}
        }
        Ok(())
    }
}

fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {
            "openClose": true,
            "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
            "save": true,
        },
        "completionProvider": {"triggerCharacters": [".", "\""]},
        "hoverProvider": true,
        "signatureHelpProvider": {"triggerCharacters": ["(", ","], "retriggerCharacters": [":"]},
        "documentFormattingProvider": true,
        "semanticTokensProvider": {
            "legend": {"tokenTypes": assistance::COLOURS.map(|it| it.1), "tokenModifiers": []},
            "full": true,
        },
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
    })
}

fn watch_files() -> io::Result<()> {
    let registration = json!({
        "id": "scripts",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": {"watchers": [{"globPattern": "**/*.puz"}]},
    });
    let params = json!({"registrations": [registration]});
    wire::write(json!({"id": "watch", "method": "client/registerCapability", "params": params}))
}

fn publish(params: Value) -> io::Result<()> {
    wire::write(json!({"method": "textDocument/publishDiagnostics", "params": params}))
}

fn parse<P: DeserializeOwned>(params: Value) -> Answer<P> {
    serde_json::from_value(params).map_err(|error| Code::InvalidParams.because(error))
}
