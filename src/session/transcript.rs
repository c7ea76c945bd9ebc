//! The entries that worked, turned back into a script.

use std::path::Path;

use super::loader::{Ending, Entry};
use crate::runtime::Program;
use crate::runtime::values::display::abbreviated;
use crate::syntax::tokens::{Scanner, TokenKind};

/// An entry's `ending` is an expression only if its value was kept as `_`.
#[derive(Default)]
pub struct Transcript(Vec<Entry>);

impl Transcript {
    pub fn push(&mut self, entry: Entry) {
        self.0.push(entry);
    }

    /// The script is to be saved in `folder`, a real path.
    /// A value becomes `let _ = ...` only where a later entry reads it.
    pub fn script(&self, folder: &Path, program: &Program) -> String {
        let mut texts = Vec::new();
        let mut is_read = false;
        for entry in self.0.iter().rev() {
            let original = &program.source(entry.source).text;
            let mut text = original.trim_end().to_owned() + "\n";
            if let Ending::Call(start) | Ending::Branch(start) | Ending::Other(start) = entry.ending
                && std::mem::take(&mut is_read)
            {
                text.insert_str(start, "let _ = ");
            }
            for (statement, file) in entry.imports.iter().rev() {
                let file = file.strip_prefix(folder).unwrap_or(file);
                let literal = abbreviated(&file.display().to_string().into(), usize::MAX);
                text.replace_range(statement.clone(), &format!("import {literal}"));
            }
            is_read |= Scanner::new(original)
                .any(|token| token.kind == TokenKind::Word && token.text == "_");
            texts.push(text);
        }
        texts.into_iter().rev().collect()
    }
}
