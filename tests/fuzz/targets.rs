//! Each parser, as a function that must not panic on any text.

use std::cell::RefCell;
use std::io::Write;

use puzlang::Session;

pub type Target = fn(&str);

pub const ALL: [(&str, Target); 11] = [
    ("scripts", script),
    ("positions", position),
    ("moves", moves),
    ("proofs", proof),
    ("disproofs", disproof),
    ("nimbers", nimbers),
    ("tsplib", tsplib),
    ("dimacs", dimacs),
    ("graph6", graph6),
    ("shapes", shape),
    ("csv", csv),
];

/// Making a session and compiling the checks takes far longer than most parses.
const RUNS_PER_SESSION: usize = 500;

thread_local! {
    /// With the runs that it has left.
    static SESSION: RefCell<Option<(Session, usize)>> = const { RefCell::new(None) };
}

/// An error is fine, and is rendered. The functions of `checks.puz` fail by assertion.
fn run(code: &str) {
    let (mut session, runs_left) =
        SESSION.take().filter(|&(_, runs_left)| runs_left > 0).unwrap_or_else(|| {
            let mut session = Session::new(std::io::sink());
            session.eval(include_str!("checks.puz")).unwrap();
            (session, RUNS_PER_SESSION)
        });
    if let Err(error) = session.eval(code) {
        assert!(!error.report().contains("failed: fuzzing found"), "{}", error.report());
    }
    SESSION.set(Some((session, runs_left - 1)));
}

fn check(function: &str, text: &str) {
    let escape = |c: char| {
        if c.is_control() || "\"\\{}".contains(c) {
            c.escape_unicode().to_string()
        } else {
            c.into()
        }
    };
    run(&format!("{function}(\"{}\")", text.chars().map(escape).collect::<String>()));
}

fn check_file(function: &str, text: &str, extension: &str) {
    let mut file = tempfile::Builder::new().suffix(extension).tempfile().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    check(function, file.path().to_str().unwrap());
}

/// A header may rightly claim millions of vertices, which takes seconds and tries nothing new.
fn is_quick(text: &str) -> bool {
    let mut numbers =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u64>().ok());
    !numbers.any(|number| (2_000..=20_000_000).contains(&number))
}

/// It is parsed and compiled, but stops before it can do anything.
fn script(text: &str) {
    if !text.contains("import") {
        run(&format!("assert false\n{text}"));
    }
}

fn position(text: &str) {
    check("check_position", text);
}

fn moves(text: &str) {
    check("check_moves", text);
}

fn proof(text: &str) {
    check_file("check_proof", text, ".proof");
}

fn disproof(text: &str) {
    check_file("check_disproof", text, ".proof");
}

fn nimbers(text: &str) {
    check_file("check_nimbers", text, ".spr");
}

fn tsplib(text: &str) {
    if is_quick(text) {
        check_file("check_round_trip", text, ".hcp");
        check_file("check_tour", text, ".tour");
    }
}

fn dimacs(text: &str) {
    if is_quick(text) {
        check_file("check_round_trip", text, ".col");
    }
}

fn graph6(text: &str) {
    check_file("check_round_trip", text, ".g6");
}

fn shape(text: &str) {
    check("check_shape", text);
}

fn csv(text: &str) {
    check_file("check_round_trip", text, ".csv");
}
