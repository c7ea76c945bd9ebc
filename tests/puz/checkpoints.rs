//! With `--store`, counts and peg searches go on from where a killed run had got to.

use std::fs;
use std::path::PathBuf;

use crate::support::{Folder, Process, project, wait_until};

/// Each takes a few seconds, with its answer.
pub const COUNT: [&str; 2] = ["count(board(7))", "165575218320"];
pub const LAYERS: [&str; 2] = ["sum(layers(pegs(discs: 17, count: 4)))", "17179869184"];

/// What [`LAYERS`] takes from its start.
pub const LAYERS_NODES: u64 = 2_867_507_199;

/// The questions of the saved sample, which was stopped in the middle of each.
const SAMPLE: [[&str; 2]; 4] = [
    ["count(board(6), closed: true)", "9862"],
    ["sum(layers(pegs(discs: 9, count: 4)))", "262144"],
    ["distance(pegs(discs: 10, count: 4), method: \"search\")", "49"],
    ["sum(layers(pegs(discs: 5, count: 5)))", "3125"],
];

fn files(folder: &Folder) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.path("x.store.checkpoints")).into_iter().flatten();
    entries.flatten().map(|entry| entry.path()).collect()
}

/// The store is written to next when the first checkpoint's file is whole.
pub fn wait_for_a_checkpoint(folder: &Folder) {
    let written = |path: &PathBuf| fs::metadata(path).and_then(|about| about.modified()).ok();
    wait_until(|| {
        let pieces = files(folder).iter().filter_map(written).max();
        pieces.is_some() && written(&folder.path("x.store")) > pieces
    });
    // The database commits in a few writes.
    std::thread::sleep(std::time::Duration::from_millis(100));
}

/// Checks the answer, and gives the nodes and the warnings.
pub fn nodes(folder: &Folder, flags: &[&str], [question, answer]: [&str; 2]) -> (u64, String) {
    let code = format!("assert {question} == {answer}; stats().nodes");
    let run = folder.puz(&[flags, &["-e", &code]].concat());
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    (run.stdout.trim().parse().unwrap(), run.stderr)
}

fn sample() -> Folder {
    let saved = |name: &str| project("tests/samples").join(name);
    let mut folder = Folder::new().with("x.store", fs::read(saved("checkpoints-1.store")).unwrap());
    for entry in fs::read_dir(saved("checkpoints-1.store.checkpoints")).unwrap().flatten() {
        let name = format!("x.store.checkpoints/{}", entry.file_name().display());
        folder = folder.with(&name, fs::read(entry.path()).unwrap());
    }
    folder
}

#[test]
fn a_killed_search_goes_on_from_its_checkpoint_and_keeps_its_answer() {
    let folder = Folder::new();
    let flags = ["--threads", "1", "--store", "x.store"];
    let killed = Process::start(folder.command().args(flags).args(["-e", LAYERS[0]]));
    wait_for_a_checkpoint(&folder);
    drop(killed);

    assert!(nodes(&folder, &flags[2..], LAYERS).0 < LAYERS_NODES);
    assert_eq!(nodes(&folder, &flags, LAYERS), (0, String::new()));
    assert!(!folder.path("x.store.checkpoints").exists());
}

#[test]
fn a_search_goes_on_where_no_checkpoint_can_be_written() {
    let folder = Folder::new().with("x.store.checkpoints", "a file is in the way");
    let (_, warnings) = nodes(&folder, &["--threads", "1", "--store", "x.store"], LAYERS);
    assert!(
        warnings.contains("x.store.checkpoints") && warnings.lines().count() == 1,
        "{warnings}"
    );
}

#[test]
fn the_saved_checkpoints_still_open_whole() {
    let folder = sample();
    for question in SAMPLE {
        let (resumed, warnings) = nodes(&folder, &["--store", "x.store"], question);
        assert!(resumed > 0 && resumed < nodes(&folder, &[], question).0, "{question:?}");
        assert_eq!(warnings, "");
    }
    assert!(files(&folder).is_empty());
}

#[test]
fn a_missing_or_damaged_checkpoint_is_named_and_done_without() {
    let damages: [fn(&PathBuf); 3] = [
        |path| fs::remove_file(path).unwrap(),
        |path| fs::write(path, &fs::read(path).unwrap()[..9]).unwrap(),
        |path| {
            fs::write(path, Vec::from_iter(fs::read(path).unwrap().iter().map(|byte| byte ^ 1)))
                .unwrap()
        },
    ];
    for damage in damages {
        let folder = sample();
        files(&folder).iter().for_each(damage);
        for question in SAMPLE {
            let (_, warnings) = nodes(&folder, &["--store", "x.store"], question);
            assert!(warnings.contains("x.store.checkpoints") && warnings.contains("damaged"));
            assert_eq!(nodes(&folder, &["--store", "x.store"], question).1, "");
        }
    }
}
