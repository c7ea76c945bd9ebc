//! Imports run one way, as docs/architecture.md says, and the core is the same on every platform.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::project;

/// A room may import only those after it.
const ROOMS: [&str; 15] = [
    "shell", "lsp", "kernel", "cluster", "session", "analysis", "library", "output", "runtime",
    "syntax", "picture", "engines", "common", "budget", "host",
];

/// A value may be a builtin, which takes the machine, which holds values.
const RECURSIVE_TYPES: [&str; 2] = ["runtime::values", "runtime::machine"];

type Module = Vec<String>;

/// Each module of the product, with its code. Tests and comments are left out.
fn sources() -> Vec<(Module, String)> {
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new(project("src")).min_depth(2) {
        let path = entry.unwrap().into_path();
        let relative = path.strip_prefix(project("src")).unwrap().with_extension("");
        let parts = relative.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: Module = parts.filter(|part| part != "mod").collect();
        if path.extension().is_none_or(|it| it != "rs") || module.iter().any(|it| it == "tests") {
            continue;
        }

        let text = fs::read_to_string(&path).unwrap();
        let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code = product.lines().filter(|line| !line.trim_start().starts_with("//"));
        sources.push((module, code.collect::<Vec<_>>().join("\n")));
    }
    sources
}

/// Each module, with each path that it names from `crate` or `super`.
fn imports() -> Vec<(Module, Module)> {
    let mut imports = Vec::new();
    for (module, code) in sources() {
        let words = code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
        imports.extend(words.filter_map(|word| Some((module.clone(), resolve(&module, word)?))));
    }
    assert!(imports.len() > 1000);
    imports
}

fn resolve(module: &Module, path: &str) -> Option<Module> {
    let mut target = module.clone();
    if !path.starts_with("crate::") && !path.starts_with("super::") {
        return None;
    }
    for part in path.split("::").filter(|part| !part.is_empty()) {
        match part {
            "crate" => target.clear(),
            "super" => drop(target.pop()),
            name => target.push(name.to_owned()),
        }
    }
    Some(target)
}

#[test]
fn each_room_imports_only_what_it_may() {
    let level = |room| ROOMS.iter().position(|known| *known == room).expect(room);
    for (from, to) in &imports() {
        let [from, to] = [from, to].map(|path| path.iter().map(String::as_str).collect::<Vec<_>>());
        let is_allowed = match (&from[..], &to[..]) {
            (["shell", ..], [room, ..]) => {
                level(room) <= level("analysis") || ["common", "host"].contains(room)
            }
            ([own @ ("lsp" | "kernel"), ..], [room, ..]) => {
                [*own, "session", "analysis", "common", "host"].contains(room)
            }
            (["cluster", ..], [room, ..]) => ["cluster", "session", "host"].contains(room),
            (["engines", own, ..], ["engines", other, ..]) => {
                own == other || ["search", "sat", "shards", "partisan"].contains(other)
            }
            (["picture", part, ..], ["engines", ..]) => *part == "figures",
            (["runtime" | "syntax", ..], ["picture" | "engines", ..]) => false,
            ([own, ..], [other, ..]) => level(own) <= level(other),
            _ => true,
        };
        assert!(is_allowed, "{from:?} imports {to:?}");
    }
}

#[test]
fn no_sibling_modules_import_each_other_in_a_circle() {
    let mut graph: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (from, to) in imports() {
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        if shared < from.len() && shared < to.len() {
            let ends = [&from, &to].map(|path| path[..=shared].join("::"));
            if ends != RECURSIVE_TYPES {
                let [from, to] = ends;
                graph.entry(from).or_default().insert(to);
            }
        }
    }

    // A module that imports none of those that are left is on no circle.
    while let Some(leaf) = graph
        .iter()
        .find(|(_, targets)| targets.iter().all(|target| !graph.contains_key(target)))
        .map(|(module, _)| module.clone())
    {
        graph.remove(&leaf);
    }
    assert!(graph.is_empty(), "there is a circle among {:?}", graph.keys());
}

#[test]
fn no_random_choice_depends_on_the_width_of_a_pointer() {
    for (module, code) in sources() {
        for call in [".usize(", ".isize(", ".shuffle(", "random.choice(", ".choose_multiple("] {
            assert!(!code.contains(call), "{module:?} has `{call}`: use `common::random`");
        }
    }
}
