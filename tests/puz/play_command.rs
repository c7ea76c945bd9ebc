//! `puz play` and `input`, on piped input.

use std::collections::BTreeSet;
use std::process::Stdio;

use crate::support::{Folder, Run};

const HEAP: &str = "game(start: 20, moves: fn(n) => [n - k for k in 1..5 if k <= n])";

fn play(code: &str, lines: &str) -> Run {
    Folder::new().piped(&["play", "-e", code], lines)
}

#[test]
fn the_last_value_or_declaration_is_played() {
    for ending in
        ["pegs(discs: n)", "pegs p { discs: n }", "let p = pegs(discs: n)", "n = pegs(discs: n)"]
    {
        let folder = Folder::new().with("x.puz", format!("let n = int(args()[0])\n{ending}\n"));
        let text = folder.piped(&["play", "x.puz", "2"], "ab\r\n1-3\r\nB to C").output();
        assert!(text.ends_with("Solved in 3 moves.\n"), "{text}");
    }
}

#[test]
fn the_status_tells_what_went_wrong() {
    play("pegs(discs: 2)", "").output();
    play("pegs(discs: 2)", "ca\nquit\n").fails(0, "which is empty");
    play("42", "").fails(1, "to play");
    play("print(1)", "").fails(1, "to play");
    play("puzzle(start: 0, goal: 1, moves: fn(n) => 1 / n)", "1\n").fails(1, "division by zero");

    let folder = Folder::new();
    folder.puz(&["play"]).fails(2, "FILE");
    folder.puz(&["play", "absent.puz"]).fails(2, "absent.puz");
    folder.puz(&["play", "-e", "spots(2)", "--level", "hard"]).fails(2, "perfect");
    folder.puz(&["play", "--timeout", "0.1", "-e", "while true {}"]).fails(3, "limit");
}

#[test]
fn levels_differ_and_a_seed_repeats_them() {
    let folder = Folder::new().with("x.puz", HEAP);
    let reply = |arguments: &[&str]| {
        let text = folder.piped(arguments, "pass\n").output();
        text.lines().find(|line| line.starts_with("The computer plays")).unwrap().to_owned()
    };
    let replies = |level: &str| -> Vec<String> {
        let with_seed =
            |seed: u32| reply(&["play", "x.puz", "--level", level, "--seed", &seed.to_string()]);
        (0..24).map(with_seed).collect()
    };
    let wins = |replies: &[String]| replies.iter().filter(|line| line.ends_with("18")).count();

    let [easy, medium, perfect] = ["easy", "medium", "perfect"].map(replies);
    assert!(wins(&easy) < wins(&medium) && wins(&medium) < 24 && wins(&perfect) == 24);
    assert!(easy.iter().collect::<BTreeSet<_>>().len() > 2);
    assert_eq!(reply(&["--seed", "5", "play", "--level=easy", "x.puz"]), easy[5]);
    assert_eq!(reply(&["play", "--color", "never", "x.puz"]), perfect[0]);
}

#[test]
fn a_file_named_play_still_runs() {
    let folder = Folder::new().with("play", "print(args())").with("x.puz", "spots(1)");
    folder.puz(&["play"]).prints("[]\n");
    folder.puz(&["--seed", "1", "play", "x.puz"]).prints("[\"x.puz\"]\n");
    folder.puz(&["play", "--color", "never", "-e"]).prints("[\"--color\", \"never\", \"-e\"]\n");

    Folder::new().puz(&["-e", "args()", "play"]).prints("[\"play\"]\n");
    let with_folder = Folder::new().with("play/x.puz", "spots(1)");
    assert!(with_folder.puz(&["play", "play/x.puz"]).output().contains("Moves:"));
}

#[test]
fn two_spots_are_a_move_and_only_a_real_choice_is_asked_for() {
    for typed in ["1 2\n", "2-1\n", "1 1\n", "2 2\n"] {
        let text = play("spots(2)", typed).output();
        assert!(text.contains("after 2 moves") && !text.contains("Which one"), "{text}");
    }

    let asked = play("spots(3)", "2 2\n").output();
    assert!(asked.contains("1) 2(4)2   2) 2(4)2[1]") && !asked.contains("computer plays"));
    let chosen = Folder::new().piped(&["repl"], ":play spots(3)\n2 2\n3\n2\nquit\njson(_)\n");
    assert!(chosen.fails(0, "choose from 1 to 2").stdout.contains("[\\\"2(4)2[1]\\\""));
    play("spots(2)", "1 7\n").fails(0, "no spot 7");
}

#[test]
fn each_turn_of_a_small_game_fits_80x24() {
    for code in ["spots(2)", "spots(3)", "pegs(discs: 3)", "board(5)"] {
        for first in ["1", "2", "pass"] {
            let text = play(code, &format!("{first}\n{}", "1\n".repeat(5))).stdout;
            let mut rows = 0;
            let mut is_listing = false;
            for line in text.lines() {
                let has_moves = line.starts_with("Moves:") || (is_listing && line.contains(") "));
                if is_listing && !has_moves {
                    rows = 0;
                }
                is_listing = has_moves;
                rows += 1;
                assert!(rows < 24 && line.chars().count() <= 80, "{text}");
            }
        }
    }
}

#[test]
fn input_gives_lines_and_then_none() {
    let code = "[input('Name? '), input(), input(), input(), input(1), input()]";
    let run = Folder::new().piped(&["-e", code], b"\xef\xbb\xbf a b \r\n\ncaf\xe9\n\xff\xfe\nlast");
    run.prints("Name? 1[\" a b \", \"\", \"café\", \"\u{fffd}\u{fffd}\", \"last\", none]\n");
}

#[test]
fn input_shares_its_lines_with_the_repl_and_the_play() {
    let folder = Folder::new();
    folder.piped(&["repl"], "let a = input('? ')\n1 +\na\ninput()\n").prints("? \"1 +\"\nnone\n");
    assert!(play("pegs(discs: int(input()))", "1\nac\n").output().contains("Solved in 1 move."));
}

#[test]
fn a_piped_script_and_a_test_have_no_input() {
    let code = "print(input('? '))\n";
    let folder = Folder::new().with("x.puz", code).with("x.out", "? none\n");
    folder.piped(&[], code).prints("? none\n");
    assert!(folder.piped(&["test", "x.puz"], "line\n").output().contains("1 passed"));
}

#[test]
fn a_timeout_ends_the_wait_for_input() {
    let folder = Folder::new();
    let mut command = folder.command();
    command.args(["--timeout", "0.1", "-e", "input()"]).stdin(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let _still_open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn an_embedded_session_has_input_only_if_it_is_given_some() {
    let mut session = puzlang::Session::new(std::io::sink());
    assert_eq!(session.eval("input('?')").unwrap().type_name(), "none");

    session.set_input(|prompt| Some(prompt.to_uppercase()));
    session.reset();
    assert_eq!(session.eval("input('echo')").unwrap().as_str(), Some("ECHO"));
}

#[test]
fn an_embedded_play_takes_two_spots_unless_they_leave_a_choice() {
    let mut session = puzlang::Session::new(std::io::sink());
    let mut play = session.play("spots(3)").unwrap();
    let error = play.make_written(&mut session, "1 1").unwrap_err();
    assert_eq!(error.hint(), Some("write one of 1(4)1, 1(4)1[2]"));

    play.make_written(&mut session, "1 2").unwrap();
    assert_eq!(play.moves_made(), 1);
}

#[test]
fn text_that_is_no_move_of_pegs_gets_a_plain_error() {
    for (typed, complaint) in [
        ("xx", "\"xx\" is not a move"),
        ("ab ac", "type one move, such as A->C"),
        ("BD", "there is no peg \"D\""),
    ] {
        play("pegs(discs: 3)", &format!("{typed}\nquit\n")).fails(0, complaint);
    }
}
