//! The oldest Rust that is said to build puz.

use std::fs;
use std::process::Command;

use itertools::Itertools;

use crate::support::project;

const STATED: &str = env!("CARGO_PKG_RUST_VERSION");

/// Dependencies whose manifests state no version: the name, the release that was tried, and the
/// Rust that it needs.
const UNSTATED: [(&str, &str, &str); 1] = [("rustyline", "19.0.", "1.95")];

/// A part that is left out is 0.
fn numbers(version: &str) -> [u32; 3] {
    let mut parts = version.split('.').map(|part| part.parse().unwrap());
    std::array::from_fn(|_| parts.next().unwrap_or(0))
}

#[test]
fn the_manual_states_the_version_of_the_manifest() {
    for page in ["README.md", "docs/installing.md"] {
        let text = fs::read_to_string(project(page)).unwrap();
        let versions = text
            .split_whitespace()
            .tuple_windows()
            .filter(|&(word, next)| word == "Rust" && next.starts_with("1."))
            .map(|(_, version)| version.trim_end_matches(['.', ',']));

        assert_eq!(versions.dedup().collect_vec(), [STATED], "{page}");
    }
}

#[test]
#[ignore = "it downloads the dependencies of every platform; .ci/run runs it"]
fn no_locked_dependency_needs_a_newer_version() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["metadata", "--locked", "--all-features", "--format-version", "1"])
        .current_dir(project(""));
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    for (name, release, _) in UNSTATED {
        let locked = packages.iter().find(|package| package["name"] == name).unwrap()["version"]
            .as_str()
            .unwrap();
        assert!(
            locked.starts_with(release),
            "find out which Rust {name} {locked} needs, and note it in UNSTATED"
        );
    }

    let needs = packages
        .iter()
        .filter_map(|package| Some((package["name"].as_str()?, package["rust_version"].as_str()?)));
    let needs = needs.chain(UNSTATED.map(|(name, _, needed)| (name, needed)));
    let (too_new, satisfied): (Vec<_>, Vec<_>) =
        needs.partition(|(_, needed)| numbers(needed) > numbers(STATED));

    assert!(
        too_new.is_empty(),
        "Cargo.toml states Rust {STATED}, but these need a newer one: {too_new:?}"
    );
    assert!(satisfied.len() > 1 + UNSTATED.len(), "no dependency's version was read");
}
