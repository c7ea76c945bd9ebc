//! `mark`, `verify` and `explain` on answers as pupils write them.

mod boards;
mod own;
mod properties;
mod saved;

use crate::support::{Folder, script};

/// Each case is an answer as code, its `at`, and a part of its reason. `verify` and `explain` must
/// agree with the mark. `subject` is the puzzle, and `options` has a comma in front.
#[track_caller]
fn assert_marks(subject: &str, options: &str, cases: &[(&str, Option<u32>, &str)]) {
    let mut code = format!("let x = {subject}\n");
    for (answer, ..) in cases {
        code += &format!(
            "if true {{
                let answer = {answer}
                let m = mark(x, answer{options})
                assert m.correct == (m.at == none) and verify(x, answer{options}) == m.correct
                assert m.correct or m.reason in explain(x, answer{options})
                print(m.at, m.reason)
            }}\n"
        );
    }

    let output = script(code).output();
    assert_eq!(output.lines().count(), cases.len());
    for (line, (answer, at, reason)) in output.lines().zip(cases) {
        let at = at.map_or("none ".to_owned(), |at| format!("{at} "));
        assert!(line.starts_with(&at) && line.contains(reason), "{answer}: {line}");
    }
}

#[track_caller]
fn assert_correct(subject: &str, answers: &[&str]) {
    let cases: Vec<_> = answers.iter().map(|&answer| (answer, None, "")).collect();
    assert_marks(subject, "", &cases);
}

#[test]
fn a_plan_for_pegs_may_be_written_in_many_ways() {
    let answers = [
        r#""A->B A->C B->C""#,
        r#""ab, ac; bc.""#,
        r#""1-2 1-3 2-3""#,
        r#""1:2 1:3 2:3""#,
        r#""12. 13. 23.""#,
        r#""(1,2) (1,3) (2,3)""#,
        r#""A → B\r\nA=>C\nB to C""#,
        r#""1. A–B 2. A—C 3) b>c""#,
        r#""1. 1-2\n2. 1-3\n3. 2-3""#,
        r#""1 A->B 2 A->C 3 B->C""#,
        r#""ＡＢ　ＡＣ　ＢＣ""#,
        r#""Move disk 1 from A to B. Move disk 2 from A to C. Move disk 1 from B to C""#,
        r#""A->B (disc 1) A->C (disc 2) B->C (disc 1)""#,
        r#""1.1-2 2.1-3 3)23""#,
        r#""Answer:\n* A->B\n* A->C\n- B->C""#,
        "['A', 'B', 'A', 'C', 'B', 'C']",
        "'AB AC BC (3 moves)'",
        "'1-2 1-3 2-3 (3 moves, 1 try).'",
        "'(1,2) (1,3) (2,3) [I think]'",
        "'(A to B) (A to C) (move disc 1 from B to C)'",
        "121323",
        "[12, 13.0, '23', '', none]",
        "[[1, 2], [1, 3], [2, 3]]",
        "[['A->B', 'A->C', 'B->C', '']]",
    ];
    assert_correct("pegs(discs: 2)", &answers);
    assert_correct(
        "pegs(start: {from: [2, 1], via: [], 'to': []})",
        &["'from via, from to, via to'", "'FV FT 2-3'"],
    );
    assert_correct("pegs(start: {3: [1], 2: [], 1: []})", &["'3-1'", "31"]);
}

#[test]
fn the_first_wrong_move_comes_before_later_nonsense() {
    let cases = [
        ("'AB AB banana'", Some(2), "puts disc 2 on disc 1"),
        ("'AB banana AB'", Some(2), "\"banana\" is not a move"),
        ("'AB A, B->C'", Some(2), "\"A\" is not a move"),
        ("'a2 a3'", Some(1), "\"a2\" is not a move"),
        ("'AB A->D'", Some(2), "\"A->D\" is not a move"),
        ("'AB AC BD'", Some(3), "there is no peg D"),
        ("'12 4 to 3'", Some(2), "there is no peg 4"),
        ("'AB AC BC (CA)'", Some(5), "After 4 moves"),
        ("'AB AC (3 moves)'", Some(3), "After 2 moves"),
        ("{}", Some(1), "empty"),
        ("'AB AC BC thanks'", Some(4), "\"thanks\""),
        ("'disc 2 A->B'", Some(1), "disc 1 is on top"),
        ("'AB AC'", Some(3), "After 2 moves the goal is not reached"),
        ("13", Some(2), "After 1 move"),
        ("['A->B', {from: 'A'}]", Some(2), "is not a move"),
        ("none", Some(1), "empty"),
        ("' '", Some(1), "empty"),
        ("1..10^12", Some(1), "is not a move"),
        ("solve(pegs(discs: 64))", Some(4), "which is empty"),
        ("'AC CB AC BC'", None, "4 moves. That is longer than the best, which has 3"),
    ];
    assert_marks("pegs(discs: 2)", "", &cases);
}

#[test]
fn a_plan_has_its_length_and_a_proved_best_or_none() {
    let code = "
        fn sizes(x, answer) { let m = mark(x, answer, timeout: 0.3); [m.correct, m.moves, m.best] }
        assert keys(mark(board(3), '')) == ['correct', 'at', 'reason']
        assert sizes(pegs(discs: 2), 'AB AB AC BC') == [false, 4, 3]
        assert sizes(pegs(discs: 64), 'AB') == [false, 1, 2^64 - 1]
        assert sizes(pegs(2, discs: 2), 'AB') == [false, 1, none]
        let tall = pegs(5, discs: 64)
        assert sizes(tall, 'AB') == [false, 1, none]

        let far = puzzle(start: [], moves: fn(s) => {l: s + [0], r: s + [1]}, goal: [1] * 60)
        assert sizes(far, 'r' * 60) == [true, 60, none] and sizes(far, 'l, x, r') == [false, 3, none]

        let toll = puzzle(start: 0, moves: fn(n) => [n + 1, n + 2], goal: 2, cost: fn(a, b) => (b - a)^2)
        let dear = mark(toll, 2)
        assert [dear.correct, dear.moves, dear.cost, dear.best] == [true, 1, 4, 2]
        assert 'more than the best' in dear.reason";
    script(code).prints("");
}

#[test]
fn lines_may_be_numbered_without_a_point() {
    assert_correct(
        "pegs(discs: 2)",
        &[r#""1 A B\n2 A C\n3 B C""#, r#""1,A,B\n2,A,C\n3,B,C""#, "'1,2 1,3 2,3'"],
    );
}

#[test]
fn a_class_is_marked_from_a_spreadsheet() {
    let sheet = "\u{feff}seat;answer\r\n1;A->C\r\n2;13\r\n3;\r\n4;1,3\r\n5;no idea\r\n";
    let code = "[mark(pegs(discs: 1), row[1]).correct for row in drop(load('class.csv'), 1)]";
    let folder = Folder::new().with("class.csv", sheet);
    folder.puz(&["-e", code]).prints("[true, true, false, true, false]\n");
}
