//! Tours and queens, as cells and as grids.

use super::{assert_correct, assert_marks};
use crate::support::script;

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
