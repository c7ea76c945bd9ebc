//! The language server on messages that no real client would send. `tests/clients` has a real one.

use serde_json::{Value, json};

use crate::support::Folder;

fn frame(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn request(id: u32, method: &str, params: Value) -> String {
    frame(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}))
}

fn notification(method: &str, params: Value) -> String {
    frame(json!({"jsonrpc": "2.0", "method": method, "params": params}))
}

fn initialize() -> String {
    request(1, "initialize", json!({"capabilities": {}}))
}

/// The exit status, and all that the server has sent.
fn serve(input: &[String]) -> (Option<i32>, Vec<Value>) {
    let run = Folder::new().piped(&["lsp"], input.concat());
    assert_eq!(run.stderr, "");
    let bodies = run.stdout.split("Content-Length: ").skip(1).map(|message| {
        let (length, body) = message.split_once("\r\n\r\n").unwrap();
        assert_eq!(length.parse(), Ok(body.len()));
        serde_json::from_str(body).unwrap()
    });
    (run.status, bodies.collect())
}

#[test]
fn a_malformed_request_gets_an_error_and_the_server_goes_on() {
    let nowhere = json!({"textDocument": {"uri": "file:///a.puz"}});
    let cases = [
        (frame("{not json"), json!(null), -32700),
        (frame(""), json!(null), -32700),
        (frame("[".repeat(100_000)), json!(null), -32700),
        ("Content-Length: many\r\n\r\n{}".to_owned(), json!(null), -32700),
        ("Content-Length: 3\r\n\r\n{\"id\": 7}".to_owned(), json!(null), -32700),
        (frame("[]"), json!(null), -32600),
        (frame(json!({"id": "x"})), json!("x"), -32600),
        (frame(json!({"id": 7, "method": 5})), json!(7), -32600),
        (initialize(), json!(1), -32600),
        (request(7, "textDocument/nothing", json!({})), json!(7), -32601),
        (request(7, "textDocument/hover", json!({"position": -1})), json!(7), -32602),
        (request(7, "textDocument/formatting", nowhere), json!(7), -32602),
    ];
    for (message, id, code) in cases {
        let goodbye = request(2, "shutdown", json!(null)) + &notification("exit", json!(null));
        let (status, sent) = serve(&[initialize(), message.clone(), goodbye]);
        let [_, refusal, last] = &sent[..] else { panic!("{message:.80}: {sent:?}") };
        assert_eq!(
            (&refusal["id"], &refusal["error"]["code"]),
            (&id, &json!(code)),
            "{message:.80}"
        );
        assert_eq!((status, &last["id"]), (Some(0), &json!(2)));
    }
}

#[test]
fn an_editor_never_runs_a_script_named_lsp() {
    let run = Folder::new().with("lsp", "print(1)").piped(&["lsp", "--stdio"], initialize());
    assert!(run.stdout.contains("capabilities"), "{run:?}");
}

#[test]
fn a_malformed_notification_is_logged() {
    let (_, sent) = serve(&[initialize(), notification("textDocument/didOpen", json!(5))]);
    assert_eq!(sent[1]["method"], "window/logMessage");
}

#[test]
fn the_server_keeps_to_the_order_of_the_protocol() {
    let early = request(7, "shutdown", json!(null));
    let (status, sent) = serve(&[early, initialize(), notification("exit", json!(null))]);
    assert_eq!((status, &sent[0]["error"]["code"]), (Some(1), &json!(-32002)));

    let cut_short = "Content-Length: 99999999999999\r\n\r\n{".to_owned();
    assert_eq!(serve(&[initialize(), cut_short]).0, Some(1));
}

#[test]
fn a_document_is_checked_again_only_for_what_it_imports() {
    let open = |name: &str, text: &str| {
        let document = json!({"uri": name, "languageId": "puz", "version": 1, "text": text});
        let opening = notification("textDocument/didOpen", json!({"textDocument": document}));
        opening + &request(7, "workspace/symbol", json!({"query": ""}))
    };
    let (_, sent) = serve(&[initialize(), open("untitled:a", "wrong"), open("untitled:b", "1")]);
    let checked = sent.iter().filter_map(|message| message["params"]["uri"].as_str());
    assert_eq!(Vec::from_iter(checked), ["untitled:a", "untitled:b"]);
}

#[test]
fn no_position_in_any_text_breaks_it() {
    let texts =
        ["", "\u{feff}f(😀, e\u{301}\r\r\n\"{", "\0", "import 'a.puz'\nlet a = fn(b) => a(b: 1"];
    let methods = "completion hover signatureHelp definition references prepareRename rename \
                   documentSymbol formatting semanticTokens/full";
    for text in texts {
        let document =
            json!({"uri": "untitled:a", "languageId": "puz", "version": 1, "text": text});
        let mut input = vec![initialize()];
        input.push(notification("textDocument/didOpen", json!({"textDocument": document})));
        for (method, line, character) in itertools::iproduct!(methods.split(' '), 0..4, 0..24) {
            let params = json!({
                "textDocument": document,
                "position": {"line": line, "character": character},
                "context": {"includeDeclaration": true, "triggerKind": 1},
                "newName": "c",
            });
            input.push(request(7, &format!("textDocument/{method}"), params));
        }
        let (_, sent) = serve(&input);
        assert_eq!(sent.iter().filter(|message| message["id"] == 7).count(), input.len() - 2);
    }
}
