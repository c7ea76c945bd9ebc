//! Users' own puzzles, and games.

use super::{assert_correct, assert_marks};
use crate::support::script;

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
fn a_wrong_move_that_looks_like_punctuation_is_not_skipped() {
    for [first, later] in [["↓", "→"], ["v", ">"], ["jump", "step"], ["+", "/"], ["a", "-"]] {
        let two_steps = format!(
            "puzzle(start: 0, goal: 2, moves: fn(n) => if n == 0 {{ {{'{first}': 1}} }} else {{ {{'{later}': n + 1}} }})"
        );
        let right = [format!("'{first} {later}'"), format!("'{first}, {later}'")];
        assert_correct(&two_steps, &[&right[0], &right[1]]);
        let wrong =
            [format!("'{later} {first} {later}'"), format!("['{later}', '{first}', '{later}']")];
        assert_marks(&two_steps, "", &[(&wrong[0], Some(1), later), (&wrong[1], Some(1), later)]);
    }
}

#[test]
fn the_start_may_be_named_once_and_only_among_states() {
    let by_states = "puzzle(start: 3, moves: fn(n) => [n + 1, n + 2], goal: 6)";
    assert_correct(by_states, &["'3 4 6'", "[3, 4, 6]", "['3', '4', '6']"]);
    assert_marks(by_states, "", &[("'3 3 4 6'", Some(1), "3"), ("[3, 3, 4, 6]", Some(1), "3")]);

    let by_numbers = "puzzle(start: 3, moves: fn(n) => {1: n + 1, 2: n + 2}, goal: 6)";
    assert_marks(by_numbers, "", &[("'1 2'", None, ""), ("'3 1 2'", Some(1), "3")]);
}

#[test]
fn a_decimal_point_is_neither_dropped_nor_taken_for_a_comma() {
    let halve = "game(start: 2, moves: fn(n) => if n == 2 { [1.5] } else { [] })";
    assert_marks(halve, "", &[("'1.5'", None, ""), ("1.5", None, ""), ("'15'", Some(1), "")]);
    assert_marks(
        "puzzle(start: 0, moves: fn(_) => [[1, 2]], goal: [1, 2])",
        "",
        &[("[1.2]", Some(1), "")],
    );
    assert_marks("board(edges: [[1, 2], [2, 3]])", "", &[("[1.2, 3]", Some(1), "")]);
}
