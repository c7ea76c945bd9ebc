//! The builtins, a file a topic: the only place where values meet engines.

mod bits;
mod boards;
pub mod chance;
mod charts;
mod combinatorics;
pub mod console;
mod cover;
mod custom;
pub mod disk;
mod documents;
pub mod files;
mod functions;
mod game_values;
mod lists;
mod maps;
mod numbers;
pub mod output;
mod pegs;
pub mod pictures;
pub mod puzzles;
pub mod reference;
mod searching;
mod sliding;
pub mod spots;
mod strings;
mod totals;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::runtime::builtins::Builtin;
use puzzles::{Section, Topic};

/// What every topic needs.
mod prelude {
    pub use crate::budget::Meter;
    pub use crate::runtime::builtins::{Count, FromValue, Function, Items, Length, Rest, Str};
    pub(crate) use crate::runtime::builtins::{builtins, choices, options};
    pub use crate::runtime::values::{Elements, List, Map, Object};
    pub use crate::runtime::{Cause, Fault, Machine, Outcome, Value, Wording};
}

/// Every kind of puzzle, in the order of the reference. A new kind is one more row.
static PUZZLE_TOPICS: &[&Topic] = &[
    // The shared verbs come first.
    &puzzles::TOPIC,
    &boards::TOPIC,
    &pegs::TOPIC,
    &sliding::TOPIC,
    &spots::TOPIC,
    &cover::TOPIC,
    &custom::TOPIC,
    &charts::TOPIC,
    &documents::TOPIC,
];

/// The sections of the reference that follow those about puzzles.
static GENERAL_SECTIONS: &[Section] = &[
    ("Output", output::BUILTINS),
    ("Numbers", numbers::BUILTINS),
    ("Totals", totals::BUILTINS),
    ("Bits", bits::BUILTINS),
    ("Lists", lists::BUILTINS),
    ("Searching", searching::BUILTINS),
    ("Combinatorics", combinatorics::BUILTINS),
    ("Maps", maps::BUILTINS),
    ("Strings", strings::BUILTINS),
    ("Functions", functions::BUILTINS),
    ("Chance and time", chance::BUILTINS),
    ("Files", files::BUILTINS),
];

/// The sections of the reference, in order.
pub static TOPICS: LazyLock<Vec<Section>> = LazyLock::new(|| {
    let about_puzzles = PUZZLE_TOPICS.iter().flat_map(|topic| topic.sections);
    about_puzzles.chain(GENERAL_SECTIONS).copied().collect()
});

/// The words that open a declaration, such as `board`. Each is the name of a builtin too.
pub fn declarable_kinds() -> &'static [&'static str] {
    static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        PUZZLE_TOPICS.iter().flat_map(|topic| topic.declarations).copied().collect()
    });
    &WORDS
}

pub static BY_NAME: LazyLock<FxHashMap<&'static str, &'static Builtin>> = LazyLock::new(|| {
    TOPICS
        .iter()
        .flat_map(|(_, builtins)| *builtins)
        .map(|builtin| (builtin.name, builtin))
        .collect()
});

#[test]
fn every_builtin_has_its_own_name_and_an_example() {
    let all: Vec<_> = TOPICS.iter().flat_map(|(_, builtins)| *builtins).collect();
    assert_eq!(all.len(), BY_NAME.len());
    for builtin in all {
        let example = builtin.docs.split("```puz").nth(1).unwrap_or_default();
        assert!(example.contains(builtin.name), "`{}` has no example", builtin.name);
    }
}

#[test]
fn every_declaration_calls_a_builtin() {
    for word in declarable_kinds() {
        assert!(BY_NAME.contains_key(word), "`{word}` is no builtin");
    }
}
