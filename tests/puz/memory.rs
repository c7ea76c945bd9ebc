//! Work that is too large for `--memory` is stopped near that limit, and not long after it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::Folder;

const LIMIT_IN_MB: u64 = 60;

/// The cases below take more than this if a stage of them goes unchecked.
const MOST_MB: u64 = LIMIT_IN_MB * 3 / 2;

/// The code may also manage within the limit.
///
/// It runs in a REPL, which is still there to be measured afterwards. What `wait4` tells of a child
/// would include the memory of the tests themselves.
#[track_caller]
fn stays_near_the_limit(code: &str) {
    let folder = Folder::new();
    let mut command = folder.command();
    command.args(["--memory", &format!("{LIMIT_IN_MB}M"), "repl"]);
    let mut repl = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();

    writeln!(repl.stdin.as_ref().unwrap(), "{code}; let nothing_to_echo = 0\n:help gcd").unwrap();
    let mut lines = BufReader::new(repl.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("gcd(")), "{code} ended the REPL");
    let peak = peak_mb(repl.id());

    let complaint = String::from_utf8(repl.wait_with_output().unwrap().stderr).unwrap();
    assert!(complaint.is_empty() || complaint.contains("memory"), "{code}\n{complaint}");
    assert!(peak < MOST_MB, "{code} took {peak} MB");
}

/// The most resident memory that a running process has had.
fn peak_mb(process: u32) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
    kilobytes.trim().parse::<u64>().unwrap() / 1024
}

#[test]
fn making_a_state_graph() {
    let puzzles = [
        "pegs(discs: 11)",
        "pegs(4, discs: 8)",
        "pegs(60, discs: 2)",
        "pegs(discs: 9, stacking: 'magnetic')",
        "board(4000)",
        "board(600)",
        "puzzle(start: [0] * 100, moves: fn(s) => if s[0] < 100_000 { [[s[0] + 1] + [0] * 99] } else { [] })",
        "puzzle(start: 0, moves: fn(n) => 0..1200)",
    ];
    for puzzle in puzzles {
        stays_near_the_limit(&format!("nodes(state_graph({puzzle}))"));
    }
}

#[test]
fn using_a_state_graph() {
    for usage in ["edges(g)", "json(g)", "save(g, 'x.dot')", "save(g, 'x.txt')"] {
        stays_near_the_limit(&format!(
            "let g = state_graph(board(6, 6, 6, 5, 5, 5, piece: 'king')); {usage}"
        ));
    }
    stays_near_the_limit("save(state_graph(board(240)), 'x.svg')");
}

#[test]
fn plans_of_a_puzzle_of_your_own() {
    let long = "puzzle(start: [0] * 100, moves: fn(s) => [[s[0] + 1] + [0] * 99], goal: fn(s) => s[0] == 100_000)";
    stays_near_the_limit(&format!("solve({long})"));
    stays_near_the_limit(&format!("solutions({long})"));
}

#[test]
fn other_large_values_of_puzzles() {
    let cases = [
        "pegs(start: [[1] * 100_000] * 100)",
        "solve(pegs(start: [[1] * 500] * 200))",
        "count(pegs(discs: 100_000))",
        "states(solve(pegs(discs: 19)))",
        "moves(puzzle(start: 0, moves: fn(n) => [0] * 2_500_000))",
        "show(puzzle(start: 0, moves: fn(n) => [], draw: fn(n) => [[1] * 3000] + [[1]] * 3000))",
        "let g = game(start: 0, moves: fn(n) => []) + game(start: 1, moves: fn(n) => []); while true { g += g + g }",
    ];
    for code in cases {
        stays_near_the_limit(code);
    }
}

#[test]
fn an_empty_comprehension_keeps_no_room_for_items() {
    let code = "len([[x for x in [1] if x > 1] for i in 1..1_000_000])";
    Folder::new().puz(&["--memory", "120M", "-e", code]).prints("1000000\n");
}
