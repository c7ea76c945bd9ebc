//! What a notebook asks about a cell that is being typed.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::analysis::{self, Context, SuggestionKind};

#[derive(Deserialize)]
pub struct Draft {
    code: String,
    /// In code points. Without it, the cursor is at the end.
    cursor_pos: Option<usize>,
}

impl Draft {
    fn offset(&self) -> usize {
        let cursor = self.cursor_pos.and_then(|cursor| self.code.char_indices().nth(cursor));
        cursor.map_or(self.code.len(), |(offset, _)| offset)
    }

    fn position(&self, offset: usize) -> usize {
        self.code[..offset].chars().count()
    }
}

pub fn complete(draft: &Draft, context: Context) -> Value {
    let found = analysis::complete_in(&draft.code, draft.offset(), context);
    let [start, end] = [found.range.start, found.range.end].map(|offset| draft.position(offset));
    let matches: Vec<&str> = found.suggestions.iter().map(|it| &*it.text).collect();
    let details = found.suggestions.iter().map(|it| {
        let kind = type_name(it.kind);
        json!({"start": start, "end": end, "text": it.text, "type": kind, "signature": it.signature})
    });
    json!({
        "status": "ok",
        "matches": matches,
        "cursor_start": start,
        "cursor_end": end,
        "metadata": {"_jupyter_types_experimental": Value::from_iter(details)},
    })
}

fn type_name(kind: SuggestionKind) -> &'static str {
    match kind {
        SuggestionKind::Keyword => "keyword",
        SuggestionKind::Builtin | SuggestionKind::Function => "function",
        SuggestionKind::Variable => "instance",
        SuggestionKind::Label => "param",
        SuggestionKind::Field => "property",
        SuggestionKind::Choice => "value",
    }
}

/// Help on the word at the cursor, or else on the call around it. `values` has each variable of the
/// session with a short text of its value.
pub fn inspect(draft: &Draft, context: Context, values: &[(String, String)]) -> Value {
    let (code, offset) = (&draft.code, draft.offset());
    let at_callee = || {
        let call = analysis::signature(code, offset, context)?;
        analysis::hover_in(code, call.callee.start, context)
    };
    let Some(mut help) = analysis::hover_in(code, offset, context).or_else(at_callee) else {
        return json!({"status": "ok", "found": false, "data": {}, "metadata": {}});
    };

    let word = analysis::text::clean(&code[help.range.clone()]);
    let value = values.iter().find(|(name, _)| *name == word);
    if let Some((name, value)) = value {
        help.signature += &format!("\n# now {name} is {value}");
    }
    let plain = format!("{}\n\n{}", help.signature, help.text);
    let data = json!({"text/plain": plain.trim_end(), "text/markdown": help.to_markdown()});
    json!({"status": "ok", "found": true, "data": data, "metadata": {}})
}

/// What a cell such as `solve?`, `?solve` or `:help solve` asks about. None of those is code.
pub fn topic(code: &str) -> Option<&str> {
    let code = code.trim();
    let topic = code.strip_suffix('?').or(code.strip_prefix('?')).or(code.strip_prefix(":help "));
    topic.map(str::trim).filter(|topic| analysis::tokens::is_word(topic))
}

/// Whether a console should run the code at Enter, or ask for another line.
pub fn is_complete(draft: &Draft) -> Value {
    if analysis::is_unfinished(&draft.code) {
        json!({"status": "incomplete", "indent": "    "})
    } else if analysis::has_syntax_error(&draft.code) && topic(&draft.code).is_none() {
        json!({"status": "invalid"})
    } else {
        json!({"status": "complete"})
    }
}
