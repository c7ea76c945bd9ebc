//! The parameters of the call that is being typed.

use std::ops::Range;

use itertools::Itertools;

use super::names::{Context, Declared, Meaning, Names};
use super::outline::Outline;
use super::{clean_offset, source_of};
use crate::library::reference::summary;
use crate::runtime::builtins::Builtin;
use crate::runtime::values::{Role, usual_spelling};

pub struct Signature {
    /// The name that is called.
    pub callee: Range<usize>,
    pub name: String,
    pub parameters: Vec<Slot>,
    /// A few words of Markdown. It may be empty.
    pub summary: String,
    /// The parameter that the argument at the cursor is for.
    pub active: Option<usize>,
}

pub struct Slot {
    name: String,
    role: Role,
    /// As the signature shows it.
    pub spelling: String,
    /// Markdown. It may be empty.
    pub help: String,
}

/// Of the innermost call or declaration around `offset` whose callee is known.
pub fn signature(code: &str, offset: usize, context: Context) -> Option<Signature> {
    let source = source_of(code);
    let names = Names::of(&source.text, context);
    let outline = &names.outline;

    let cursor = outline.place_at(clean_offset(code, &source, offset));
    std::iter::successors(Some(cursor), |&place| outline.parent(place)).find_map(|place| {
        let (parameters, summary) = match names.callee(place) {
            Meaning::Builtin(builtin) => (builtin_slots(builtin), summary(builtin)),
            Meaning::Declared(function) => (own_slots(function)?, function.comment()),
            _ => return None,
        };
        let opener = outline.parent(place)?;
        let callee = opener - if outline.code(opener) == "(" { 1 } else { 2 };
        (outline.before(callee) != "fn").then(|| Signature {
            callee: source.original_range(outline.tokens[callee].bytes()),
            name: outline.code(callee).to_owned(),
            active: active(outline, callee, place, &parameters),
            parameters,
            summary,
        })
    })
}

fn builtin_slots(builtin: &Builtin) -> Vec<Slot> {
    let parameters = (builtin.parameters)().into_iter().unique_by(|parameter| parameter.name);
    let slots = parameters.map(|parameter| Slot {
        name: parameter.name.to_owned(),
        role: parameter.role,
        spelling: parameter.spelling(),
        help: parameter.docs.trim().to_owned(),
    });
    slots.collect()
}

/// `None` if the name is not declared as a function.
fn own_slots(function: Declared) -> Option<Vec<Slot>> {
    let outline = function.outline;
    let phrases = outline.members(function.declaration.parameters?).map(|it| outline.phrase(it));
    let slots = phrases.filter(|phrase| !phrase.is_empty()).map(|phrase| Slot {
        name: outline.code(phrase.start).to_owned(),
        role: Role::Required,
        spelling: outline.text[outline.bytes(phrase)].lines().map(str::trim).join(" "),
        help: String::new(),
    });
    Some(slots.collect())
}

fn active(outline: &Outline, callee: usize, place: usize, slots: &[Slot]) -> Option<usize> {
    let argument = outline.phrase(place).start;
    if outline.is_label(argument) {
        let label = outline.code(argument);
        return slots.iter().position(|slot| [label, usual_spelling(label)].contains(&&*slot.name));
    }
    if outline.opens_declaration(callee) {
        return None;
    }

    let earlier = outline.members(callee + 1).take_while(|&member| member < argument);
    let position = earlier.count() + usize::from(outline.before(callee) == ".");
    let mut plain = slots.iter().enumerate().filter(|(_, slot)| slot.role != Role::Named);
    plain
        .find(|&(index, slot)| index == position || slot.role == Role::Rest)
        .map(|(index, _)| index)
}
