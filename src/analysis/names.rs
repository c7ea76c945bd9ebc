//! What each word of some code means.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::declarations::{Declaration, declared_by};
use super::outline::Outline;
use crate::common::order::Order;
use crate::library::BY_NAME;
use crate::runtime::builtins::{Builtin, Parameter};

/// What code sees besides the builtins and its own names.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// The session's.
    pub variables: &'a [String],
    /// The cleaned texts of imported files or of earlier entries. A later one hides an earlier.
    pub scripts: &'a [&'a str],
}

/// A declaration, with the text that it stands in.
#[derive(Clone, Copy)]
pub struct Declared<'n> {
    pub declaration: &'n Declaration,
    pub outline: &'n Outline<'n>,
    /// Its index in [`Context::scripts`], unless it is the code's own.
    pub script: Option<usize>,
}

impl Declared<'_> {
    pub fn quote(self) -> String {
        self.declaration.quote(self.outline)
    }

    pub fn comment(self) -> String {
        self.declaration.comment(self.outline)
    }

    pub fn is_function(self) -> bool {
        self.declaration.parameters.is_some()
    }
}

pub enum Meaning<'n> {
    Keyword,
    /// The word before a `:`.
    Label,
    Builtin(&'static Builtin),
    Declared(Declared<'n>),
    /// A field, a variable of the session, an unknown name, or the name of a peg or a spot.
    Other,
}

pub struct Names<'a> {
    pub outline: Outline<'a>,
    /// The session's, which hide builtins too.
    pub variables: &'a [String],
    /// For each name, in the order in which their scopes start.
    declarations: FxHashMap<&'a str, Vec<Declaration>>,
    /// The places of each function, in the order of their starts.
    functions: Vec<RangeInclusive<usize>>,
    /// Those of each script of the context.
    pub scripts: Vec<Names<'a>>,
}

impl<'a> Names<'a> {
    pub fn of(text: &'a str, context: Context<'a>) -> Self {
        let outline = Outline::of(text);
        let mut declarations: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut functions = Vec::new();
        for place in 0..outline.tokens.len() {
            for declaration in declared_by(&outline, place) {
                declarations.entry(outline.code(declaration.name)).or_default().push(declaration);
            }
            if outline.code(place) == "fn" {
                functions.push(place..=outline.phrase(place).end);
            }
        }
        for namesakes in declarations.values_mut() {
            namesakes.order_by_key(Declaration::scope_start);
        }
        let scripts = context.scripts.iter().map(|it| Self::of(it, Context::default())).collect();
        Self { outline, variables: context.variables, declarations, functions, scripts }
    }

    /// The token at this place must be a word.
    pub fn meaning(&self, place: usize) -> Meaning<'_> {
        let outline = &self.outline;
        let word = outline.code(place);
        if outline.is_label(place) {
            return Meaning::Label;
        }
        if outline.is_in_special_line(place) {
            let start = outline.phrase(place).start;
            let is_keyword = place == start || (word == "at" && place == start + 2);
            return if is_keyword { Meaning::Keyword } else { Meaning::Other };
        }

        let is_method = outline.before(place) == ".";
        if is_method && outline.code(place + 1) != "(" {
            return Meaning::Other;
        }
        if !outline.is_name(place) {
            return Meaning::Keyword;
        }

        let builtin = BY_NAME.get(word).copied();
        let is_hidden = || self.variables.iter().any(|name| name == word);
        match (self.declaration(word, place), builtin) {
            (_, Some(builtin)) if outline.opens_declaration(place) => Meaning::Builtin(builtin),
            // A method call passes over variables that hold no function.
            (Some(declared), Some(builtin)) if is_method && !declared.is_function() => {
                Meaning::Builtin(builtin)
            }
            (Some(declared), _) => Meaning::Declared(declared),
            (None, Some(builtin)) if is_method || !is_hidden() => Meaning::Builtin(builtin),
            _ => Meaning::Other,
        }
    }

    /// The declaration that the name would mean at this place.
    pub fn declaration(&self, name: &str, place: usize) -> Option<Declared<'_>> {
        if let Some(declaration) = self.own_declaration(name, place) {
            return Some(Declared { declaration, outline: &self.outline, script: None });
        }
        self.scripts.iter().enumerate().rev().find_map(|(index, script)| {
            let declaration =
                script.declarations.get(name)?.iter().rfind(|it| it.is_top_level())?;
            Some(Declared { declaration, outline: &script.outline, script: Some(index) })
        })
    }

    fn own_declaration(&self, name: &str, place: usize) -> Option<&Declaration> {
        let all = self.declarations.get(name)?;
        let started = self.functions.partition_point(|function| *function.start() <= place);
        let around = self.functions[..started].iter().rfind(|function| function.contains(&place));
        let function = around.map(|function| *function.start());

        let (earlier, later) = all.split_at(all.partition_point(|it| it.scope_start() <= place));
        let nearest = earlier.iter().rfind(|declared| declared.is_seen(place, function));
        nearest.or_else(|| function.and_then(|_| later.iter().find(|declared| declared.is_global)))
    }

    /// Every name that is declared anywhere, in no order.
    pub fn declared(&self) -> impl Iterator<Item = &'a str> {
        [self].into_iter().chain(&self.scripts).flat_map(|it| it.declarations.keys().copied())
    }

    /// What is called with the arguments or fields that have this place directly among them.
    pub fn callee(&self, place: usize) -> Meaning<'_> {
        let outline = &self.outline;
        match outline.parent(place) {
            Some(brace) if outline.declaration_around(place).is_some() => self.meaning(brace - 2),
            Some(opener @ 1..) if outline.code(opener) == "(" && outline.is_name(opener - 1) => {
                self.meaning(opener - 1)
            }
            _ => Meaning::Other,
        }
    }

    /// The named parameters of that callee, if it is a builtin. A name can be there several times,
    /// for several kinds of puzzle.
    pub fn options(&self, place: usize) -> Vec<Parameter> {
        let Meaning::Builtin(builtin) = self.callee(place) else { return Vec::new() };
        (builtin.parameters)().into_iter().filter(Parameter::is_named).collect()
    }
}
