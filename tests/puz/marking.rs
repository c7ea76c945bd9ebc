//! `mark`, `verify` and `explain` on answers as pupils write them.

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
fn cells_may_be_written_in_many_ways() {
    let board = "board(2, 3, piece: 'wazir', holes: ['c2'])";
    let answers = [
        "'c1 b1 a1 a2 b2'",
        "'C1-B1-A1-A2-B2'",
        "'c1,b1;a1 → a2 to b2.'",
        "'c1b1a1a2b2'",
        "'c1 b1 a1 a2 (b2) (4 moves)'",
        "'1. Nc1 2. Nb1 3 Na1 4) a2 5: b2'",
        "'c1-b1 b1-a1 a1-a2 a2-b2'",
        "'(1, 2) (1, 1) (1, 0) (0, 0) (0, 1)'",
        "'1,2 1,1 1,0 0,0 0,1'",
        "[['c1', 'b1', 'a1', 'a2', 'b2']]",
        "['c1', [1, 1], 'a1 a2', 'b2', '']",
    ];
    assert_correct(board, &answers);

    let cases = [
        ("'c1 b1 a2 banana'", Some(3), "which is not a move"),
        ("'c1 b1 banana a2'", Some(3), "\"banana\" is not a cell"),
        ("'c1 c2'", Some(2), "a hole"),
        ("'c1 z9'", Some(2), "off the board: there is no cell \"z9\""),
        ("['c1', [7, 7], 'z9']", Some(2), "there is no cell [7, 7]"),
        ("'c1 b1 b1'", Some(3), "visited already"),
        ("'c1 b1'", Some(3), "only 2 of the 5"),
        ("[1..10^12]", Some(1), "is not a cell"),
    ];
    assert_marks(board, "", &cases);
}

#[test]
fn a_grid_may_be_written_in_many_ways() {
    let answers = [
        r#""4 5 #\n3 2 1""#,
        r#""4 5\n3 2 1""#,
        r#""4\t5\t\r\n3\t2\t1\r\n""#,
        r#""4,5,.\n3,2,1,""#,
        "'4 5 x / 3 2 1'",
        "'4 5 0; 3 2 1'",
        "'4 5 3 2 1'",
        r#""+--+--+--+\n| 4| 5|  |\n+--+--+--+\n| 3| 2| 1|\n+--+--+--+""#,
        r#""  ┌─────┐\n2 │ 4 5 # │\n1 │ 3 2 1 │\n  └─────┘\n    a b c""#,
        "'[[4, 5, none], [3, 2, 1]]'",
        "[[4, 5, none], [3.0, '2', 1]]",
        "[['a', 'b', 'c'], [4, 5, ''], [3, 2, 1]]",
        "['4 5 #', '3 2 1']",
    ];
    assert_correct("board(2, 3, piece: 'wazir', holes: ['c2'])", &answers);
}

#[test]
fn a_grid_on_one_line_may_begin_with_1() {
    let answers = [
        "'1 4 7 10 12 9 2 5 3 6 11 8'",
        "'1,4,7,10,12,9,2,5,3,6,11,8'",
        "'1 4 7 10 12 9 2 5 3 6 11 8 (row by row)'",
        "[1, 4, 7, 10, 12, 9, 2, 5, 3, 6, 11, 8]",
        "[[1, 4, 7, 10, 12, 9, 2, 5, 3, 6, 11, 8]]",
    ];
    assert_correct("board(3, 4)", &answers);

    let answers = ["'1 4 5 2 3'", "'1 4 5 2 3 #'", "[1, 4, 5, 2, 3, none]"];
    assert_correct("board(2, 3, piece: 'wazir', holes: ['c1'])", &answers);
    assert_correct("board(1, 3, piece: 'wazir')", &["'1 2 3'", "'1 | 3 2 1'"]);
}

#[test]
fn a_wrong_grid_has_its_first_wrong_number() {
    let cases = [
        ("'1 4 7 10 / 12 9 2 5 / 3 6 11 7'", Some(7), "7 stands twice, on c3 and on d1"),
        ("'1 4 7 10 / 12 9 2 5 / 3 6 11 11'", Some(8), "missing. The number 11 stands twice"),
        ("'1 4 7 10 12 9 2 5 3 6 11'", Some(1), "it has 11 cells, and the board has 12"),
        ("'1 4 7 10 / 12 ab 2 5 / 3 6 11 8'", Some(9), "On b2 stands \"ab\""),
        ("'1 4 7 10 / 12 9 2 5 / 3 6 8 11'", Some(8), "not a move"),
        ("'1 4 . . / . . 2 5 / 3 . . .'", Some(6), "6 is missing"),
        (r#"" 1  4     10\n       2  5\n 3  6""#, Some(7), "7 is missing"),
        ("[[1, 4], ['', '', 2, 5], [3]]", Some(6), "6 is missing"),
        ("[[1, '', '', ''], ['', '', 2, '']]", Some(3), "3 is missing"),
        ("'1 4 7 10 11 / 12 9 2 5 6 / 3 6 11 8 7'", Some(1), "row 1 has 5 cells"),
    ];
    assert_marks("board(3, 4)", "", &cases);
}

#[test]
fn clues_count_and_need_not_be_copied() {
    let cases = [
        ("'. 2 3 / 6 . 4'", None, ""),
        ("'a2 a1 b1'", Some(3), "has the clue 5"),
        ("'2 3 4 / 1 . 6'", Some(1), "should be a2"),
        ("'. 2 . / . . .'", Some(3), "3 is missing"),
    ];
    assert_marks("board(2, 3, piece: 'wazir', clues: {1: 'a2', 5: 'b1'})", "", &cases);
}

#[test]
fn a_begun_walk_need_not_be_copied() {
    let cases = [
        ("'a2 b2 c2 c1 b1 a1'", None, ""),
        ("'c2 c1 b1 a1'", None, ""),
        ("'. . 3 / 6 5 4'", None, ""),
        ("'c2 b1'", Some(4), "not a move"),
        ("'b1 a1 a2 b2 c2 c1'", Some(1), "should be a2"),
    ];
    assert_marks("play(board(2, 3, piece: 'wazir'), moves: ['a2', 'b2'])", "", &cases);
}

#[test]
fn pairs_on_two_columns_are_cells_or_rows() {
    let answers =
        ["[[0, 0], [0, 1], [1, 1], [1, 0]]", "[[1, 2], [4, 3]]", "'1 2\n4 3'", "[1, 2, 4, 3]"];
    assert_correct("board(2, piece: 'wazir')", &answers);
}

#[test]
fn options_hold_as_in_verify() {
    let cases = [
        ("'a1 a2 b2 c2 c1 b1'", None, ""),
        ("'a1 a2 b2 c2 c1 b1 a1'", None, ""),
        ("'a1 a2 b2 b1 c1 c2'", Some(6), "not a move away"),
        ("'a2 b2'", Some(1), "should be a1"),
    ];
    assert_marks("board(2, 3, piece: 'wazir')", ", closed: true, from: 'a1'", &cases);
    script("mark(board(3), 'x', close: true)").fails(1, "no option `close`");
}

#[test]
fn labels_may_be_read_out() {
    let cases = [
        ("'To be, or not!'", None, ""),
        ("'to be nor'", Some(3), "\"nor\""),
        ("'to not or be'", Some(2), "the text goes on with"),
    ];
    let board = "board(shape: ['to be', 'not or'], piece: 'wazir')";
    assert_marks(board, ", spelling: 'to be or not'", &cases);
}

#[test]
fn graphs_and_queens_take_text() {
    assert_correct("board(edges: [['A', 'B'], ['B', 'C']])", &["'a-b-c'", "'CBA'"]);
    assert_correct("board(edges: [[10, 2], [2, -3]])", &["'10 2 -3'", "'1. -3 2. 2 3. 10'"]);
    assert_correct("board(edges: [['New York', [0, 1]]])", &["'new york -> (0, 1)'"]);

    let drawn = "'.Q..\n...Q\nQ...\n..Q.'";
    assert_correct("queens(4)", &["'a2 b4 c1 d3'", "'2 4 1 3'", "2413", "'1,3,0,2'", drawn]);
    let cases = [
        ("'a1 b2 z9'", Some(2), "attack"),
        ("'a2 b4 what'", Some(3), "\"what\""),
        ("[1, 3]", Some(3), "Only 2 of the 4"),
    ];
    assert_marks("queens(4)", "", &cases);
}

#[test]
fn own_moves_are_read_by_name_or_by_state() {
    let cases = [
        ("'Add, DOUBLE; add -> double.'", None, "a shortest plan"),
        ("'1. add 2. double 3. add 4. double'", None, ""),
        ("'1 -> 2 -> 4 -> 5 -> 10'", None, ""),
        ("'add triple add'", Some(2), "\"triple\""),
        ("['add', len]", Some(2), "the moves are"),
        ("'add double'", Some(3), "the state is 4"),
    ];
    assert_marks(
        "puzzle(start: 1, moves: fn(n) => {add: n + 1, double: 2 * n}, goal: 10)",
        "",
        &cases,
    );

    let cases =
        [("'(1,0) (1,-1)'", None, ""), ("'0 -1, 1 -1'", None, ""), ("'1 0, 1 1'", Some(2), "")];
    let moves = "fn(s) => [[s[0] + 1, s[1]], [s[0], s[1] - 1]]";
    assert_marks(&format!("puzzle(start: [0, 0], moves: {moves}, goal: [1, -1])"), "", &cases);
}

#[test]
fn an_unknown_move_of_several_words_is_one_move() {
    let jugs =
        "puzzle(start: 0, moves: fn(n) => {'fill A': n + 1, 'fill big jug': n + 2}, goal: 3)";
    let cases = [
        ("'fill C'", Some(1), "is \"fill C\", which is not possible from 0"),
        ("'fill A fill C fill A'", Some(2), "is \"fill C\","),
        ("'fill A (fill big jug)'", None, ""),
        ("'fill A, fill big jug (easy)'", None, ""),
    ];
    assert_marks(jugs, "", &cases);

    let counts = "[mark(x, a).moves for a in ['fill C', 'fill A fill C fill A (3 moves)']]";
    script(format!("let x = {jugs}\nprint({counts})")).prints("[1, 3]\n");
}

#[test]
fn a_move_in_a_game_is_correct_if_it_wins() {
    let heap = |n| format!("game(start: {n}, moves: fn(n) => [n - k for k in 1..2 if k <= n])");
    let cases = [
        ("3", None, "wins"),
        ("' 3 '", None, "wins"),
        ("'4'", Some(1), "answered by 3"),
        ("'-3'", Some(1), "not possible from 5: the moves are 4, 3"),
    ];
    assert_marks(&heap(5), "", &cases);
    assert_marks(&heap(3), "", &[("2", Some(1), "no move wins"), ("'x'", Some(1), "no move wins")]);

    let cases = [("{part: 0, move: 4}", None, ""), ("'4 4'", None, ""), ("3", Some(1), "loses")];
    assert_marks(&format!("{} + {}", heap(5), heap(4)), "", &cases);
}

#[test]
fn two_spots_are_correct_if_every_line_between_them_wins() {
    let cases = [
        ("'1 2'", None, "1(4)2 wins"),
        ("'3-1'", None, ""),
        ("'1 2 (I think)'", None, ""),
        ("12", None, ""),
        ("'1(4)1[2]'", None, ""),
        ("'1(4)1'", Some(1), "loses"),
        ("'1 1'", Some(1), "1(4)1[2] wins, but 1(4)1 loses"),
        ("'1 9'", Some(1), "no spot 9"),
        ("'1(4)2 1(5)2'", Some(1), "just one"),
    ];
    assert_marks("spots(3)", "", &cases);
    assert_marks("spots(2)", "", &[("'1 2'", Some(1), "no move wins")]);
    script("mark(spots(60), '1 2', timeout: 0.05)").fails(3, "nothing is proved");
}

#[test]
fn a_class_is_marked_from_a_spreadsheet() {
    let sheet = "\u{feff}seat;answer\r\n1;A->C\r\n2;13\r\n3;\r\n4;1,3\r\n5;no idea\r\n";
    let code = "[mark(pegs(discs: 1), row[1]).correct for row in drop(load('class.csv'), 1)]";
    let folder = Folder::new().with("class.csv", sheet);
    folder.puz(&["-e", code]).prints("[true, true, false, true, false]\n");
}
