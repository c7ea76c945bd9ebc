//! What one use of a name refers to.

use super::faults::{Guess, NameFault};
use super::{Resolved, Resolver, Target};
use crate::syntax::tokens::RESERVED;
use crate::syntax::tree::Name;
use crate::syntax::{name_habit, nearest};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Read,
    Assign,
    /// `f(x)`
    Call,
    /// `x.f()`
    Method,
}

#[derive(Clone, Copy)]
struct Candidate {
    target: Target,
    /// Its `let` has not been passed yet, so it may be unset when the use runs.
    is_early: bool,
}

impl Resolver<'_> {
    pub(super) fn use_name(&mut self, name: &Name, usage: Use) -> Resolved<()> {
        let mut candidates = self.candidates(&name.text);
        let nearest = match candidates.next() {
            Some(Candidate { target: Target::Builtin(_), .. }) if usage == Use::Assign => None,
            found => found,
        };
        let Some(nearest) = nearest else {
            drop(candidates);
            return self.report_unknown(name, usage);
        };

        let mut chosen = vec![nearest];
        match usage {
            Use::Method => chosen.extend(candidates),
            // A `let moves = 3` further down must not break a function that calls the builtin.
            Use::Call if chosen[0].is_early => {
                chosen.extend(
                    candidates.last().filter(|last| matches!(last.target, Target::Builtin(_))),
                );
            }
            _ => drop(candidates),
        }
        for candidate in &chosen {
            if let Target::Local(index) = candidate.target {
                let local = &mut self.resolution.locals[index];
                local.uses += 1;
                local.captured |= local.level < self.level;
                local.changes |= candidate.is_early || usage == Use::Assign;
            }
        }
        self.note_use(name, chosen.iter().map(|found| found.target));
        if matches!(usage, Use::Call | Use::Method) {
            self.resolution
                .callees
                .insert(name.span.start, chosen.iter().map(|found| found.target).collect());
        } else {
            self.resolution.targets.insert(name.span.start, chosen[0].target);
        }
        Ok(())
    }

    pub(super) fn use_builtin(&mut self, name: &Name) -> Resolved<()> {
        let Some(builtin) = self.library.get(&*name.text) else {
            return self.report_unknown(name, Use::Read);
        };
        self.resolution.callees.insert(name.span.start, vec![Target::Builtin(builtin)]);
        Ok(())
    }

    /// Everything that the name could mean here, nearest first.
    fn candidates(&self, name: &str) -> impl Iterator<Item = Candidate> {
        let declared = (self.namespace.bindings.get(name).into_iter().flatten().rev())
            .filter(|binding| binding.from_level <= self.level)
            .map(|binding| Candidate { target: binding.target, is_early: binding.from_level > 0 });
        let global =
            |global: &u32, is_early| Candidate { target: Target::Global(*global), is_early };
        let in_function = self.level > 0;
        let upcoming =
            self.upcoming.get(name).and_then(|slots| slots.front()).filter(|_| in_function);
        let upcoming_import = self.upcoming_imports.get(name).filter(|_| in_function);
        let imported = self.namespace.imported.get(name).map(|slot| global(slot, false));
        declared
            .chain(upcoming.map(|slot| global(slot, true)))
            .chain(imported.or(upcoming_import.map(|slot| global(slot, true))))
            .chain(
                self.library
                    .get(name)
                    .map(|builtin| Candidate { target: Target::Builtin(builtin), is_early: false }),
            )
    }

    /// Keeps quiet about a name that another error may account for.
    fn report_unknown(&mut self, name: &Name, usage: Use) -> Resolved<()> {
        let may_be_imported =
            self.has_passed_unknown_names || (self.level > 0 && self.resolution.may_lack_names);
        if self.excused.contains(&name.text) || (may_be_imported && !self.is_pending(&name.text)) {
            self.resolution.has_gaps = true;
            return Ok(());
        }

        let fault = self.name_fault(name, usage);
        if matches!(fault, NameFault::NoVariable { .. }) {
            // One `let` is missing, however often the variable is used.
            self.excused.insert(name.text.clone());
        }
        self.report(fault, name.span)
    }

    /// Whether the `let` of this name is still to come, or to be finished.
    fn is_pending(&self, name: &str) -> bool {
        self.namespace.bindings.get(name).is_some_and(|bindings| !bindings.is_empty())
            || self.upcoming.get(name).is_some_and(|slots| !slots.is_empty())
    }

    fn name_fault(&self, name: &Name, usage: Use) -> NameFault {
        let name = name.text.clone();
        if self.is_pending(&name) {
            NameFault::UsedBeforeLet { name }
        } else if usage == Use::Assign {
            let near = nearest(&name, self.variable_names()).map(Into::into);
            NameFault::NoVariable { name, near }
        } else {
            NameFault::Unknown { guess: self.guess(&name, usage), name }
        }
    }

    fn guess(&self, name: &str, usage: Use) -> Guess {
        let is_imported_later = self.upcoming_imports.contains_key(name);
        let was_declared = self.namespace.bindings.contains_key(name);

        // The script's own `average` or `counter` is no habit from another language, nor is a slip
        // in typing one.
        let is_slip = name.chars().count() > 3 && nearest(name, self.variable_names()).is_some();
        if name_habit(name).is_some() && !is_imported_later && !was_declared && !is_slip {
            return Guess::Habit;
        }

        let known = self.variable_names().chain(self.library.keys().copied()).chain(RESERVED);
        match (usage, nearest(name, known)) {
            _ if is_imported_later => Guess::ImportedLater,
            (Use::Read, _) if self.is_known_text(name) => Guess::UnquotedText,
            (Use::Read, _) if was_declared => Guess::OutOfItsBlock,
            (_, Some(near)) => Guess::Misspelt { near: near.into() },
            (Use::Method, None) => Guess::UndefinedMethod,
            (Use::Call, None) => Guess::UndefinedFunction,
            (Use::Read | Use::Assign, None) => Guess::UndefinedVariable,
        }
    }

    /// Whether builtins take this as a string: a square, a peg, or one of an option's choices.
    fn is_known_text(&self, text: &str) -> bool {
        let is_square_or_peg =
            matches!(text.as_bytes(), [b'a'..=b'h', b'1'..=b'8'] | [b'A'..=b'E']);
        let mut parameters = self.library.values().flat_map(|builtin| (builtin.parameters)());
        is_square_or_peg || parameters.any(|parameter| parameter.choices.contains(&text))
    }

    fn variable_names(&self) -> impl Iterator<Item = &str> {
        let declared = self.namespace.bindings.iter().filter(|(_, bindings)| !bindings.is_empty());
        declared.map(|(name, _)| name).chain(self.namespace.imported.keys()).map(|name| &**name)
    }
}
