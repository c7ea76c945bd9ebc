//! `--store`: what is solved outlives the process, and a bad file is left alone.

use std::fs;

use crate::support::{Folder, Process, Run, project};

const NODES: &str = "winner(spots(8)); let normal = stats().nodes; winner(spots(5, misere: true)); [normal, stats().nodes == 0]";

fn with_store(folder: &Folder, code: &str) -> Run {
    folder.puz(&["--store", "x.store", "-e", code])
}

fn sample() -> Vec<u8> {
    fs::read(project("tests/samples/format-1.store")).unwrap()
}

/// A process that has solved 8 spots and is still searching.
fn busy(folder: &Folder) -> Process {
    let code = "print(winner(spots(8))); for n in 9..1000 { winner(spots(n)) }";
    let arguments = ["--store", "x.store", "--memory", "1G", "--timeout", "120", "-e", code];
    let mut busy = Process::start(folder.command().args(arguments));
    assert_eq!(busy.line(), "second");
    busy
}

#[test]
fn a_killed_run_goes_on_from_what_it_solved() {
    let folder = Folder::new();
    for _ in 0..3 {
        let child = busy(&folder);
        with_store(&folder, "1").fails(2, "another process");
        drop(child);
        with_store(&folder, "winner(spots(8)); [stats().nodes, verify(spots(8), solve(spots(8)))]")
            .prints("[0, true]\n");
    }
}

#[test]
fn the_saved_store_of_every_version_still_opens_whole() {
    for name in ["format-1.store", "format-2.store"] {
        let folder =
            Folder::new().with("x.store", fs::read(project("tests/samples").join(name)).unwrap());
        with_store(&folder, "winner(spots(8)); stats().nodes").prints("0\n");
        let code = "let g = spots(5, misere: true); [winner(g), verify(g, solve(g))]";
        with_store(&folder, code).prints("[\"first\", true]\n");
        assert_ne!(with_store(&Folder::new(), NODES).output(), with_store(&folder, NODES).output());

        with_store(&folder, "[verify(spots(n), solve(spots(n))) for n in [8, 12]]")
            .prints("[true, true]\n");
        with_store(&folder, "winner(spots(12)); stats().nodes").prints("0\n");
    }
}

#[test]
fn a_damaged_store_is_refused_and_left_alone() {
    let whole = sample();
    let records = whole
        .windows(7)
        .position(|bytes| bytes == [0, 2, 0, 0, 0, 0, 0x88])
        .expect("8 spots have nimber 0");
    let mut altered = whole.clone();
    altered[records + 5] = 1;
    for bytes in [
        altered,
        whole[..whole.len() / 2].to_vec(),
        whole[..100].to_vec(),
        b"shopping list\n".to_vec(),
    ] {
        let folder = Folder::new().with("x.store", &bytes);
        assert!(!with_store(&folder, "1").fails(2, "is damaged").stderr.contains("panicked"));
        assert!(fs::read(folder.path("x.store")).unwrap() == bytes);
    }
}

#[test]
fn damage_to_any_page_is_refused_without_a_panic_or_does_no_harm() {
    const PAGE: usize = 4096;
    let whole = sample();
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for page in (0..whole.len()).step_by(PAGE) {
        let spoilt = |place: usize, length: usize, byte: u8| {
            let mut bytes = whole.clone();
            bytes[page + place..][..length].fill(byte);
            bytes
        };
        for bytes in [spoilt(0, PAGE, 0), spoilt(random.usize(..24), 1, random.u8(..))] {
            let folder = Folder::new().with("x.store", &bytes);
            let run = with_store(&folder, "winner(spots(8)); stats().nodes");
            if run.status == Some(0) {
                run.prints("0\n");
                continue;
            }
            assert!(!run.fails(2, "is damaged").stderr.contains("panicked"), "at byte {page}");
            assert!(fs::read(folder.path("x.store")).unwrap() == bytes);
            refused += 1;
        }
    }
    assert!(refused > 5);
}

#[test]
fn a_store_of_a_newer_format_is_refused_and_left_alone() {
    let folder = Folder::new().with("x.store", sample());
    let database = redb::Database::open(folder.path("x.store")).unwrap();
    let transaction = database.begin_write().unwrap();
    transaction
        .open_table(redb::TableDefinition::<&str, u64>::new("puz"))
        .unwrap()
        .insert("format", 3)
        .unwrap();
    transaction.commit().unwrap();
    drop(database);
    let before = fs::read(folder.path("x.store")).unwrap();
    with_store(&folder, "1").fails(2, "use a newer puz");
    assert!(fs::read(folder.path("x.store")).unwrap() == before);
}
