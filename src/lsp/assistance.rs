//! Help while typing: errors, completion, hover, signatures, colours and formatting.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, Diagnostic, DiagnosticSeverity,
    Documentation, Hover, HoverContents, MarkupContent, MarkupKind, ParameterInformation,
    ParameterLabel, Position, SemanticToken, SemanticTokens, SignatureHelp, SignatureInformation,
    TextDocumentIdentifier, TextDocumentPositionParams, TextEdit, Url,
};
use serde::Deserialize;

use super::positions::{Lines, units};
use super::wire::Answer;
use super::workspace::Workspace;
use crate::analysis::tokens::is_name_char;
use crate::analysis::{self, Context, HighlightKind, Signature, SuggestionKind};

/// With the protocol's names for them.
pub const COLOURS: [(HighlightKind, &str); 6] = [
    (HighlightKind::Keyword, "keyword"),
    (HighlightKind::Builtin, "function"),
    (HighlightKind::Label, "property"),
    (HighlightKind::Number, "number"),
    (HighlightKind::Text, "string"),
    (HighlightKind::Comment, "comment"),
];

/// The parameters of a question about a whole document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Whole {
    pub text_document: TextDocumentIdentifier,
}

/// A document with all that it imports.
struct View<'a> {
    code: &'a str,
    lines: Lines<'a>,
    context: Context<'a>,
}

fn with_view<T>(workspace: &mut Workspace, uri: &Url, work: impl FnOnce(View) -> T) -> Answer<T> {
    let review = workspace.review(uri)?;
    let code = workspace.text(uri)?;
    let context = Context { variables: &[], scripts: &review.imported() };
    Ok(work(View { code, lines: Lines::of(code), context }))
}

pub fn diagnostics(workspace: &mut Workspace, uri: &Url) -> Vec<Diagnostic> {
    let error = |range, message| Diagnostic {
        range,
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some("puz".to_owned()),
        message,
        ..Diagnostic::default()
    };
    let (review, code) = match workspace.review(uri).and_then(|it| Ok((it, workspace.text(uri)?))) {
        Ok(both) => both,
        Err(refusal) => return vec![error(lsp_types::Range::default(), refusal.message)],
    };

    let lines = Lines::of(code);
    let convert = |found: &analysis::Diagnostic| {
        let hint = found.hint.as_ref().map(|hint| format!("\n{hint}")).unwrap_or_default();
        let range = found.range.clone().unwrap_or(code.len()..code.len());
        error(lines.range(range), format!("{}{hint}", found.message))
    };
    review.diagnostics.iter().map(convert).collect()
}

pub fn completion(
    workspace: &mut Workspace,
    params: CompletionParams,
) -> Answer<Vec<CompletionItem>> {
    let at = params.text_document_position;
    let trigger = params.context.and_then(|context| context.trigger_character);
    with_view(workspace, &at.text_document.uri, |View { code, lines, context }| {
        let offset = lines.offset(at.position);
        let mut found = analysis::complete_in(code, offset, context);
        if let Some(trigger) = trigger {
            found.suggestions.retain(|it| is_invited(it.kind, &trigger, &code[..offset]));
        }

        let range = lines.range(found.range);
        let items = found.suggestions.into_iter().enumerate().map(|(rank, it)| CompletionItem {
            kind: Some(item_kind(it.kind)),
            detail: Some(it.signature).filter(|text| !text.is_empty()),
            documentation: documentation(it.summary),
            sort_text: Some(format!("{rank:06}")),
            text_edit: Some(TextEdit::new(range, it.text).into()),
            label: it.name,
            ..CompletionItem::default()
        });
        items.collect()
    })
}

/// A list that opens unasked takes the next Enter. So a closing quote opens none, and nor does the
/// point of a number or a range.
fn is_invited(kind: SuggestionKind, trigger: &str, before: &str) -> bool {
    match before.strip_suffix('.').filter(|_| trigger == ".") {
        Some(value) => {
            let word = &value[value.trim_end_matches(is_name_char).len()..];
            !value.ends_with('.') && !word.starts_with(|c: char| c.is_ascii_digit())
        }
        None => trigger != "\"" || kind == SuggestionKind::Choice,
    }
}

fn item_kind(kind: SuggestionKind) -> CompletionItemKind {
    match kind {
        SuggestionKind::Keyword => CompletionItemKind::KEYWORD,
        SuggestionKind::Builtin | SuggestionKind::Function => CompletionItemKind::FUNCTION,
        SuggestionKind::Variable => CompletionItemKind::VARIABLE,
        SuggestionKind::Label => CompletionItemKind::PROPERTY,
        SuggestionKind::Field => CompletionItemKind::FIELD,
        SuggestionKind::Choice => CompletionItemKind::ENUM_MEMBER,
    }
}

pub fn hover(workspace: &mut Workspace, at: TextDocumentPositionParams) -> Answer<Option<Hover>> {
    with_view(workspace, &at.text_document.uri, |View { code, lines, context }| {
        let help = analysis::hover_in(code, lines.offset(at.position), context)?;
        let contents = HoverContents::Markup(markdown(help.to_markdown()));
        Some(Hover { contents, range: Some(lines.range(help.range)) })
    })
}

pub fn signature_help(
    workspace: &mut Workspace,
    at: TextDocumentPositionParams,
) -> Answer<Option<SignatureHelp>> {
    let takes_offsets = workspace.can(
        "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
    );
    with_view(workspace, &at.text_document.uri, |View { code, lines, context }| {
        let signature = analysis::signature(code, lines.offset(at.position), context)?;
        // Editors mark the first parameter if they are told none, and none if it is out of range.
        let active = signature.active.unwrap_or(signature.parameters.len());
        Some(SignatureHelp {
            signatures: vec![signature_information(signature, takes_offsets)],
            active_signature: Some(0),
            active_parameter: Some(active as u32),
        })
    })
}

fn signature_information(signature: Signature, takes_offsets: bool) -> SignatureInformation {
    let mut label = signature.name + "(";
    let mut parameters = Vec::new();
    for slot in signature.parameters {
        label += if parameters.is_empty() { "" } else { ", " };
        let start = units(&label);
        label += &slot.spelling;
        parameters.push(ParameterInformation {
            label: if takes_offsets {
                ParameterLabel::LabelOffsets([start, units(&label)])
            } else {
                ParameterLabel::Simple(slot.spelling)
            },
            documentation: documentation(slot.help),
        });
    }
    SignatureInformation {
        label: label + ")",
        documentation: documentation(signature.summary),
        parameters: Some(parameters),
        active_parameter: None,
    }
}

/// For editors that have no grammar of puz.
pub fn colours(workspace: &mut Workspace, whole: Whole) -> Answer<SemanticTokens> {
    with_view(workspace, &whole.text_document.uri, |View { code, lines, context }| {
        let mut data = Vec::new();
        let mut previous = Position::default();
        for part in analysis::highlight_in(code, context) {
            let colour = COLOURS.iter().position(|(kind, _)| *kind == part.kind);
            let token_type = colour.expect("each kind has a colour") as u32;

            // A token may not span lines.
            let mut offset = part.range.start;
            for line in code[part.range].split(['\r', '\n']) {
                let start = lines.position(offset);
                offset += line.len() + 1;
                if line.is_empty() {
                    continue;
                }
                let origin = if start.line == previous.line { previous.character } else { 0 };
                data.push(SemanticToken {
                    delta_line: start.line - previous.line,
                    delta_start: start.character - origin,
                    length: units(line),
                    token_type,
                    token_modifiers_bitset: 0,
                });
                previous = start;
            }
        }
        SemanticTokens { result_id: None, data }
    })
}

/// A script with a syntax error stays as it is. The diagnostics say why, so saving it raises no
/// further complaint.
pub fn formatting(workspace: &mut Workspace, whole: Whole) -> Answer<Option<Vec<TextEdit>>> {
    let uri = &whole.text_document.uri;
    let code = workspace.text(uri)?;
    let Ok(formatted) = workspace.project.format(workspace.path(uri)?) else { return Ok(None) };

    let everything = Lines::of(code).range(0..code.len());
    let edit = (formatted != code).then(|| TextEdit::new(everything, formatted));
    Ok(Some(Vec::from_iter(edit)))
}

fn documentation(text: String) -> Option<Documentation> {
    (!text.is_empty()).then(|| Documentation::MarkupContent(markdown(text)))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
