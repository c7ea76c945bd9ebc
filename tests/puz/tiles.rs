//! Users' own grids, in the terminal and in files.

use crate::support::{Folder, eval, script};

const COUNTER: &str = "fn draw(n) => tiles([[n, none], ['<b>', '']], colors: {2: '#123456'})
    let up = puzzle(start: 0, moves: fn(n) => {add: n + 1}, goal: 2, draw: draw)";

#[test]
fn the_terminal_has_lines_round_each_tile_and_none_round_a_hole() {
    eval("show(tiles([[1, 2, 3], [4, none, ''], [' ']], colours: {'': 'black'}))").prints(
        "tiles in 3 rows and 3 columns\n\
         ┌───┬───┬───┐\n\
         │ 1 │ 2 │ 3 │\n\
         ├───┼───┼───┤\n\
         │ 4 │   │███│\n\
         ├───┤   └───┘\n\
         │ · │\n\
         └───┘\n",
    );
}

#[test]
fn rows_and_colours_mean_the_same_however_they_are_written() {
    let code = r##"
        let usual = tiles([[1, 0], ["é", 1]], colours: {1: "#ff0000"})
        assert tiles(["10", "e\u{301}1"], colours: {1: "Red"}) == usual
        assert tiles("10\r\né1\r\n", colors: {"1": "#F00", 0: none}) == usual
        assert tiles(["10", "é1"], colours: {1: "blue"}) != usual
        assert tiles(["a"], colours: {a: "light gray"}) == tiles(["a"], colours: {a: "lightgrey"})
        assert tiles(["👍🏽x\u{301}"]) == tiles([["👍🏽", "x\u{301}"]]) and tiles([1..2]) == tiles(["12"])
    "##;
    script(code).prints("");
}

#[test]
fn puzzles_plans_and_games_draw_their_tiles() {
    let game = "game(start: 1, moves: fn(n) => [], draw: draw)";
    for (value, grids) in [("up", 1), ("solve(up)", 3), (game, 1)] {
        let picture = script(format!("{COUNTER}\nshow({value})")).output();
        assert_eq!(picture.matches("│ <b> │").count(), grids, "{picture}");
    }
}

#[test]
fn files_have_the_colours_with_legible_text() {
    let folder = Folder::new();
    let saves = "for ending in ['svg', 'html', 'gif', 'png'] { save(solve(up), 'x.' + ending) }";
    folder.puz(&["-e", &format!("{COUNTER}\n{saves}")]).prints("");

    for file in ["x.svg", "x.html"] {
        let text = folder.read(file);
        let ink = |tile| text.lines().find(|line| line.ends_with(tile)).unwrap();
        assert_eq!(text.matches(r##"fill="#123456""##).count(), 1);
        assert!(ink(">2</text>").contains("#ffffff") && ink(">1</text>").contains("#000000"));
        assert!(text.contains("&lt;b&gt;") && !text.contains("<b>"));
    }
    assert!(folder.read("x.html").contains(r#"data-stops="0 1 2""#));
}

#[test]
fn grids_of_any_shape_can_be_shown_and_saved() {
    for rows in
        ["[]", "[[]]", "['']", "[[none]]", "[['w' * 500]]", "[1..300] * 30", r#"["\u{1b}"]"#]
    {
        let code = format!("let t = tiles({rows}); show(t); save(t, 'x.png'); save(t, 'x.gif')");
        let picture = eval(&code).output();
        assert!(picture.lines().all(|line| line.chars().count() <= 100), "{picture}");
        assert!(!picture.contains('\x1b'));
    }
}

#[test]
fn wrong_rows_and_colours_are_named() {
    for (code, status, complaint) in [
        ("tiles([1, 2])", 1, "a row of tiles is a list or a string, not the int 1"),
        ("tiles(3)", 1, "expected a list of rows"),
        ("tiles(['a'], colours: {b: 'gren'})", 1, "did you mean \"green\""),
        ("tiles(['a'], colours: {a: '#12345'})", 1, "there is no colour \"#12345\""),
        ("tiles(['a'], colours: {a: 3})", 1, "expected a colour"),
        ("tiles([1..1000] * 1000)", 3, "250000 tiles at most"),
    ] {
        eval(code).fails(status, complaint);
    }
}
