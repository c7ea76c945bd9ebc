//! Finding one's way among names: definitions, references, renaming and symbols.

use std::collections::HashMap;

use lsp_types::{
    DocumentSymbol, DocumentSymbolResponse, Location, Range, RenameParams, SymbolInformation,
    SymbolKind, TextDocumentPositionParams, TextEdit, Url, WorkspaceEdit,
};
use serde::Deserialize;

use super::assistance::Whole;
use super::positions::Lines;
use super::wire::{Answer, Code};
use super::workspace::Workspace;
use crate::analysis;

#[derive(Deserialize)]
pub struct Query {
    query: String,
}

pub fn definition(
    workspace: &mut Workspace,
    at: TextDocumentPositionParams,
) -> Answer<Option<Location>> {
    let offset = offset(workspace, &at)?;
    let definition = workspace.fresh_review(&at.text_document.uri)?.definition(offset);
    Ok(workspace.locations(definition.as_slice()).pop())
}

pub fn references(
    workspace: &mut Workspace,
    params: lsp_types::ReferenceParams,
) -> Answer<Vec<Location>> {
    let Some((_, definition)) = variable(workspace, &params.text_document_position)? else {
        return Ok(Vec::new());
    };
    let scripts = workspace.scripts(definition.path.parent());
    let found = workspace.project.references(&definition, &scripts).into_iter();
    let wanted = found.filter(|it| params.context.include_declaration || !it.is_declaration);
    Ok(workspace.locations(&Vec::from_iter(wanted.map(|it| it.location))))
}

pub fn prepare_rename(
    workspace: &mut Workspace,
    at: TextDocumentPositionParams,
) -> Answer<Option<Range>> {
    let found = variable(workspace, &at)?;
    Ok(found.map(|(name, _)| Lines::of(name.code()).range(name.range.clone())))
}

pub fn rename(workspace: &mut Workspace, params: RenameParams) -> Answer<WorkspaceEdit> {
    let Some((_, definition)) = variable(workspace, &params.text_document_position)? else {
        return Err(
            Code::RequestFailed.because("only a name that a script declares can be renamed")
        );
    };
    let scripts = workspace.scripts(definition.path.parent());
    let places = workspace.project.rename(&definition, &params.new_name, &scripts);
    let places = places.map_err(|error| Code::RequestFailed.because(error))?;

    let mut changes: HashMap<Url, Vec<TextEdit>> = HashMap::new();
    for Location { uri, range } in workspace.locations(&places) {
        changes.entry(uri).or_default().push(TextEdit::new(range, params.new_name.clone()));
    }
    Ok(WorkspaceEdit::new(changes))
}

#[expect(deprecated, reason = "the struct cannot be made without its old field")]
pub fn document_symbols(workspace: &mut Workspace, whole: Whole) -> Answer<DocumentSymbolResponse> {
    let uri = &whole.text_document.uri;
    let code = workspace.text(uri)?;
    let (lines, symbols) = (Lines::of(code), analysis::symbols(code).into_iter());
    if !workspace.can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
        return Ok(Vec::from_iter(symbols.map(|it| information(it, uri, &lines))).into());
    }

    let symbols = symbols.map(|symbol| DocumentSymbol {
        name: symbol.name,
        detail: Some(symbol.detail),
        kind: symbol_kind(symbol.kind),
        range: lines.range(symbol.range),
        selection_range: lines.range(symbol.name_range),
        children: None,
        tags: None,
        deprecated: None,
    });
    Ok(Vec::from_iter(symbols).into())
}

/// Those whose names have the query in them, in any letter case.
pub fn workspace_symbols(
    workspace: &mut Workspace,
    Query { query }: Query,
) -> Answer<Vec<SymbolInformation>> {
    let query = query.to_lowercase();
    let mut found = Vec::new();
    for path in workspace.scripts(None) {
        let Ok(code) = workspace.project.text(&path) else { continue };
        let Some((uri, lines)) = workspace.view_of(&path, &code) else { continue };
        let symbols = analysis::symbols(&code).into_iter();
        let fitting = symbols.filter(|symbol| symbol.name.to_lowercase().contains(&query));
        found.extend(fitting.map(|symbol| information(symbol, &uri, &lines)));
    }
    Ok(found)
}

#[expect(deprecated, reason = "the struct cannot be made without its old field")]
fn information(symbol: analysis::Symbol, uri: &Url, lines: &Lines) -> SymbolInformation {
    SymbolInformation {
        name: symbol.name,
        kind: symbol_kind(symbol.kind),
        location: Location::new(uri.clone(), lines.range(symbol.name_range)),
        container_name: None,
        tags: None,
        deprecated: None,
    }
}

fn symbol_kind(kind: analysis::SymbolKind) -> SymbolKind {
    match kind {
        analysis::SymbolKind::Function => SymbolKind::FUNCTION,
        analysis::SymbolKind::Variable => SymbolKind::VARIABLE,
        analysis::SymbolKind::Puzzle => SymbolKind::OBJECT,
    }
}

/// The name at a position, and its definition.
fn variable(
    workspace: &mut Workspace,
    at: &TextDocumentPositionParams,
) -> Answer<Option<(analysis::Location, analysis::Location)>> {
    let offset = offset(workspace, at)?;
    Ok(workspace.fresh_review(&at.text_document.uri)?.variable(offset))
}

fn offset(workspace: &Workspace, at: &TextDocumentPositionParams) -> Answer<usize> {
    Ok(Lines::of(workspace.text(&at.text_document.uri)?).offset(at.position))
}
