//! The top-level names of a script, for an editor's outline.

use std::ops::Range;

use super::declarations::declared_by;
use super::outline::Outline;
use super::source_of;

pub struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    /// The first line of its declaration.
    pub detail: String,
    pub name_range: Range<usize>,
    /// The whole statement.
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Function,
    Variable,
    /// One that `board`, `pegs` or the like declares.
    Puzzle,
}

/// In order, also for code that does not parse.
pub fn symbols(code: &str) -> Vec<Symbol> {
    let source = source_of(code);
    let outline = Outline::of(&source.text);

    let mut symbols = Vec::new();
    for head in (0..outline.tokens.len()).filter(|&place| outline.parent(place).is_none()) {
        for declaration in declared_by(&outline, head).iter().filter(|it| it.is_top_level()) {
            let kind = match declaration.parameters {
                Some(_) => SymbolKind::Function,
                None if outline.opens_declaration(head) => SymbolKind::Puzzle,
                None => SymbolKind::Variable,
            };
            let end = outline.phrase(head).end.max(declaration.name + 1);
            symbols.push(Symbol {
                name: outline.code(declaration.name).to_owned(),
                kind,
                detail: declaration.quote(&outline),
                name_range: source.original_range(outline.tokens[declaration.name].bytes()),
                range: source.original_range(outline.bytes(head..end)),
            });
        }
    }
    symbols
}
