//! How a kind of puzzle describes itself to the rest of the library.

use std::any::Any;

use super::puzzle::Puzzle;
use super::role::Role;
use crate::library::prelude::*;
use crate::runtime::builtins::{Builtin, Parameter, Parameters};

/// All that a kind of puzzle adds to the language.
pub struct Topic {
    /// Its builtins, as the reference groups them.
    pub sections: &'static [Section],
    /// Its types of value.
    pub kinds: &'static [Kind],
    /// The builtins that can also open a declaration, as in `board b { ... }`.
    pub declarations: &'static [&'static str],
    /// What `load` and `save` can do for it, besides text, data and pictures.
    pub formats: &'static [FileFormat],
}

/// A title in the reference, and the builtins under it.
pub type Section = (&'static str, &'static [Builtin]);

/// One Rust type that implements [`Puzzle`].
pub struct Kind {
    /// What the reference calls it.
    pub(super) name: &'static str,
    pub(super) role: Role,
    pub(super) view: fn(&dyn Any) -> Option<&dyn Puzzle>,
    /// The options that its solvers take, besides `timeout`.
    pub(super) options: fn(&'static str) -> Vec<Parameter>,
}

impl Kind {
    /// Something to solve or play, of which `help(name)` tells.
    pub const fn puzzle<P: Puzzle>(name: &'static str) -> Self {
        Self::new::<P>(name, Role::Puzzle { help: name })
    }

    /// What `solve` gives.
    pub const fn solution<P: Puzzle>(name: &'static str) -> Self {
        Self::new::<P>(name, Role::Solution)
    }

    pub(super) const fn new<P: Puzzle>(name: &'static str, role: Role) -> Self {
        Self {
            name,
            role,
            view: |any| any.downcast_ref::<P>().map(|puzzle| puzzle as &dyn Puzzle),
            options: |_| Vec::new(),
        }
    }

    pub const fn with_options<O: Parameters>(self) -> Self {
        Self { options: O::describe, ..self }
    }

    /// For a puzzle whose help goes by another name than its own.
    pub const fn with_help(self, help: &'static str) -> Self {
        Self { role: Role::Puzzle { help }, ..self }
    }
}

/// A format of text files.
pub struct FileFormat {
    /// In lower case, with its dot.
    pub extension: &'static str,
    pub read: fn(text: &str, &mut Meter) -> Outcome<Warned<Value>>,
    pub write: fn(&Value, path: &str, &mut Meter) -> Outcome<Warned<String>>,
    /// For one that borrows the extension of another.
    pub guest: Option<Guest>,
}

/// Tells the files and values of a format from those of the one that owns its extension.
pub struct Guest {
    pub is_text: fn(&str) -> bool,
    pub is_value: fn(&Value) -> bool,
}

/// What was read or written, and what the user should be told about it.
pub struct Warned<T> {
    pub content: T,
    pub warning: Option<String>,
}

impl<T> From<T> for Warned<T> {
    fn from(content: T) -> Self {
        Self { content, warning: None }
    }
}
