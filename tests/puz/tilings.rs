//! Exact covers and tilings as scripts meet them.

use crate::support::{Folder, eval, project, script};

const DOMINOES: &str = "let t = tiling(board(2, 3), pieces: ['##'], repeat: true)\n";
const KNUTH: &str = "let x = exact_cover({A: [1, 4, 7], B: [1, 4], C: [4, 5, 7], D: [3, 5, 6], \
                     E: [2, 3, 6, 7], F: [2, 7]})\n";

#[test]
fn published_counts_are_met() {
    let code = "
        fn dominoes(b) => tiling(b, pieces: [['##']], repeat: true)
        assert count(dominoes(board(12))) == 53060477521960000
        assert [count(dominoes(board(n)), distinct: true) for n in [2, 4, 6, 8]] == [1, 9, 930, 1629189]
        assert count(dominoes(board(4, wrap: 'torus'))) == 272 and count(dominoes(board(2x2x2))) == 9
        assert count(dominoes(board(2, 100))) == 573147844013817084101
        assert count(dominoes(board(40)), limit: 1000) == 1000
        assert len(take(solutions(dominoes(board(30)), distinct: true), 3)) == 3
        assert count(tiling(board(4), pieces: ['##'] * 8)) == 36
        assert count(tiling(board(5, 8), pieces: polyominoes(4) * 2, distinct: true)) == 783

        let strip = tiling(board(20, 3), pieces: polyominoes(5), distinct: true)
        assert len(list(solutions(strip))) == 2 and count(strip, distinct: false) == 8

        let pairs = [[-k, i, i + k + 1] for k in 1..8 for i in 0..<(15 - k)]
        assert count(exact_cover(pairs)) == 300

        let many = exact_cover([[-k, i, i + k + 1] for k in 1..40 for i in 0..<(79 - k)])
        assert verify(many, solve(many)) and count(many, limit: 2) == 2";
    script(code).prints("");
}

#[test]
fn without_flips_only_mirror_images_that_can_be_laid_are_alike() {
    let code = "
        let [l, j] = [['###', '#..'], ['###', '..#']]
        fn counts(pieces, repeat) {
            let t = tiling(board(2, 4), pieces: pieces, repeat: repeat, flip: false)
            [count(t), count(t, distinct: true)]
        }
        print(counts([l, l], false), counts([l, j], false), counts([l, j], true))";
    script(code).prints("[1, 1] [0, 0] [2, 1]\n");
}

#[test]
fn a_solution_of_an_exact_cover_is_a_list() {
    let code = "
        let s = solve(x)
        assert type(s) == 'list' and s + ['G'] == ['B', 'D', 'F', 'G'] and {(s): 1}[['B', 'D', 'F']] == 1
        s[0] = 1
        assert s == [1, 'D', 'F']
        assert moves(play(x, 'A')) == ['D'] and best_move(play(x, 'A')) == none
        assert solve(play(x, 'F')) == solve(x) and best_move(play(x, 'B')) == 'D'
        assert solve(exact_cover([])) == [] and count(exact_cover([[1], [1], []])) == 2
        assert count(exact_cover([[1], [2]], items: [1, 2], optional: [2])) == 1
        assert len(solve(exact_cover([[i, i + 1] for i in 0..<20001]))) == 10001";
    script(format!("{KNUTH}{code}")).prints("");
}

#[test]
fn wrong_puzzles_get_errors_that_show_the_value() {
    for (code, status, complaint) in [
        ("tiling(board(3), pieces: [['#.#']])", 1, "piece 0 is in two parts: [\"#.#\"]"),
        ("tiling(board(3), pieces: {z: \"#.\\n.#\"})", 1, "\"z\" is in two parts: \"#.\\n.#\""),
        ("tiling(board(3), pieces: [['..']])", 1, "has no cells: [\"..\"]"),
        ("tiling(board(3), pieces: [[1]])", 1, "rows of text, not the list [1]"),
        (
            "tiling(board(2, 4), pieces: polyominoes(4)[1])",
            1,
            "[\"###\", \"#..\"] is the rows of one",
        ),
        ("tiling(board(2, 4), pieces: ['##', ' #'])", 1, "wrap it in brackets"),
        ("tiling(board(2), pieces: [['XX', 'XO']])", 1, "both `X` and `O`: [\"XX\", \"XO\"]"),
        ("tiling(board(2), pieces: [['■■', '■□']])", 1, "mean no cell"),
        ("tiling(6x10, pieces: [])", 1, "`board(6, 10)`"),
        ("tiling(board(3))", 1, "needs `pieces`"),
        ("tiling(board(edges: [[1, 2]]), pieces: [])", 1, "a graph has no rows"),
        ("tiling(board(2x2x2x2), pieces: [])", 1, "not the 2x2x2x2 board"),
        ("tiling(board(10^6), pieces: [])", 3, "too large to tile"),
        ("polyominoes(1000)", 3, "polyominoes of 1000 cells"),
        ("exact_cover([[1, 2, 1]])", 1, "option 0 has the item 1 twice"),
        ("exact_cover({a: [1, 2]}, items: [1])", 1, "option \"a\" has the unknown item 2"),
        ("exact_cover([1, 2])", 1, "not the int 1"),
        (
            "play(exact_cover([[1], [1]]), moves: [0, 1])",
            1,
            "move 2 chooses option 1, whose item 1",
        ),
    ] {
        eval(code).fails(status, complaint);
    }
}

#[test]
fn untidy_pieces_are_the_same_pieces() {
    let code = r###"
        fn with(piece) => tiling(board(2, 3), pieces: [piece], repeat: true)
        for piece in ["\r\n\txx \r\n\tx\r\n\r\n", ["", "  **", "  *. "], ["11", "10"], "\u{feff}oo\ro",
                      "##/#.", "## / #.", "##/ #.", "## / #"] {
            assert with(piece) == with(polyominoes(3)[1])
        }
        assert with(" #/##") == with([".#", "##"]) and with("##/ #") == with(["##", ".#"])"###;
    script(code).prints("");
}

#[test]
fn explanations_give_the_cheap_reasons() {
    let cases = [
        ("tiling(board(8), pieces: polyominoes(5))", "area of 60 cells, but the board has 64"),
        ("tiling(board(5), pieces: ['##'], repeat: true)", "25 cells, which is no multiple"),
        ("tiling(board(1, 5, holes: ['b1']), pieces: ['##'], repeat: true)", "the board with a1"),
        ("tiling(board(2, 30), pieces: polyominoes(5))", "the piece F fits nowhere"),
        ("tiling(board(4), pieces: [['.##', '##']], repeat: true, flip: false)", "exhaustive"),
        ("tiling(board(4, 5), pieces: polyominoes(4))", "like a chessboard"),
        ("tiling(board(10), pieces: [['###', '#']], repeat: true)", "every second row"),
        ("tiling(board(10), pieces: ['####'], repeat: true)", "diagonal in 4"),
        ("tiling(board(10), pieces: ['####'], repeat: true)", "the one through b10,"),
        ("tiling(board(1, 5), pieces: ['###', '##'])", "a tiling with 2 pieces"),
        ("play(tiling(board(1, 2), pieces: ['##']), 'a1 b1')", "full already"),
        ("tiling(board(2, 5), pieces: [['###', '##']] * 2)", "There is a tiling"),
        ("exact_cover([[1]], items: [1, 2])", "no option has the item 2"),
        ("exact_cover([[1, 2], [2, 3, 4]])", "both have the item 2"),
    ];
    let code: String = cases.iter().map(|(code, _)| format!("print(explain({code}))\n")).collect();
    let output = script(code).output();
    assert_eq!(output.lines().count(), cases.len());
    for (line, (_, reason)) in output.lines().zip(cases) {
        assert!(line.contains(reason), "{line}");
    }
}

#[test]
fn answers_are_marked_as_pupils_write_them() {
    let code = r#"
        for right in [solve(t), list(solve(t)), "aab\r\n  ccb\r\n", "A A B / C C B", [[1, 1, 2], [3, 3, 2]],
                      "A: a1 a2, b1 b2, C1 C2", "a1,a2; b1,b2; c1,c2", [p.cells for p in solve(t)]] {
            assert verify(t, right)
        }
        let ring = tiling(board(3, holes: ["b2"]), pieces: ['##'], repeat: true)
        assert all([verify(ring, ["AAB", middle, "CDD"]) for middle in ["C.B", "C B", "C#B"]])
        for wrong in [["AAA", "BBB"], ["AAB", "..B"], ["AAB", "CB"], "a1 a2, a2 b2", "a1 a9", 7, none] {
            print(mark(t, wrong).reason)
        }
        print(explain(tiling(board(1, 4), pieces: {a: '##', b: '#', c: '#'}), "a1 b1, c1 d1"))"#;
    script(format!("{DOMINOES}{code}")).prints(
        "Piece 1 covers a2 b2 c2, which is the shape of no piece.\n\
         No piece covers 2 cells: a1 b1.\n\
         Row 2 of the drawing does not have one letter for each of its 3 cells.\n\
         Piece 2 covers a2, which is covered already.\n\
         Piece 1 reaches \"a9\", which is off the board.\n\
         Piece 1 is not understood: 7 is not a piece on its cells, such as `L: a1 a2 b1`.\n\
         The answer is empty.\n\
         Piece 2 needs the piece a for c1 d1, but that is on the board already.\n",
    );
}

#[test]
fn moves_may_be_numbered_grouped_or_printed() {
    let code = r#"
        for right in ["1. a1 a2\n2. b1 b2\n3. c1 c2", "1) a1, a2\r\n2) b1, b2\r\n3) c1, c2", "1. a1 a2 2. b1 b2 3. c1 c2",
                      "(a1, a2), (b1, b2), (c1, c2)", "(a1 a2)(b1 b2)(c1 c2)", "[[a1, a2], [b1, b2], [c1, c2]]",
                      "a1-a2 b1-b2 c1-c2", "a1,a2 b1,b2 c1,c2", "A: a1 a2 A: b1 b2 A: c1 c2",
                      "Piece 1: a1 a2; Piece 2: b1 b2; Piece 3: c1 c2", "- a1 a2\n- b1 b2\n- c1 c2",
                      str(solve(t)), str([p.cells for p in solve(t)])] {
            if not verify(t, right) { print(right, explain(t, right)) }
        }
        assert verify(tiling(board(2), pieces: ['##/##']), "a1-a2 b1-b2")

        let named = tiling(board(2, 3), pieces: {p1: '##', b1: '##', 3: '##'})
        assert verify(named, "p1 a1 a2, b1 b1 b2, 3 c1 c2") and verify(named, "b1 b2, a1 a2, c1 c2")
        assert verify(named, str(solve(named))) and not verify(named, "p1 a1 a2, p1 b1 b2, c1 c2")
        for wrong in ["1. a1 a2\n2. a2 b2", "(a1, a2), (b1, c2)", "a1-a2 b1-c2", str(take(solve(t), 1))] {
            print(mark(t, wrong).at)
        }
        print(explain(exact_cover([[1], [1]]), "0 1")[0..<6], explain(exact_cover([[1], [2]]), "0 x")[0..<6])"#;
    script(format!("{DOMINOES}{code}")).prints("2\n2\n2\n2\nStep 2 Step 2\n");
}

#[test]
fn one_letter_for_several_pieces_is_no_answer() {
    let code = "
        let square = ['##', '##']
        let two = tiling(board(2, 4), pieces: [square, square])
        assert verify(two, 'OOXX / OOXX') and not verify(t, 'AAA / AAA')
        print(explain(two, 'OOOO / OOOO'))";
    script(format!("{DOMINOES}{code}")).prints(
        "Piece 1 covers a2 b2 c2 d2 a1 b1 c1 d1, which is the shape of no piece. \
         If it is several pieces, give neighbours different letters.\n",
    );
}

#[test]
fn long_names_are_short_in_pictures_and_have_a_legend() {
    let code = "
        let t = tiling(board(2, 4), pieces: {straight: '##', square: '##/##', Q: '#', dot: '#'})
        assert play(t, 'U: a1 a2 b1 b2') == play(t, 'square: a1 a2 b1 b2')
        assert verify(t, 'u a1 a2 b1 b2, S: c2 d2, Q: c1, D: d1')
        show(play(t, 'U: a1 a2 b1 b2'))";
    let output = script(code).output();
    assert!(output.contains("2 │ U   U │"), "{output}");
    assert!(output.ends_with("S = straight, U = square, D = dot\n"), "{output}");
}

#[test]
fn one_sided_tetrominoes_have_their_customary_letters() {
    let code = "
        assert polyominoes(4)[1] == ['###', '#..'] and polyominoes(4)[3] == ['.##', '##.']
        let t = tiling(board(4), pieces: ['#./#./##', '.#/.#/##', '#./##/.#', '.#/##/#.'], flip: false)
        let moves = ['L: a2 b2 c2 a1', 'J: a2 a1 b1 c1', 'S: a1 b1 b2 c2', 'Z: a2 b2 b1 c1']
        print([state(play(t, move))[0].piece for move in moves])";
    script(code).prints("[0, 1, 2, 3]\n");
}

#[test]
fn following_the_hints_solves_a_play_whose_answer_is_correct() {
    use puzlang::{Hint, Session, Standing};

    for code in [
        "tiling(board(3, 20), pieces: polyominoes(5))",
        "tiling(board(2x2x3), pieces: {'a, b': '##', c: '##', d: '##', e: ['##', '#'], f: '###'})",
        "exact_cover([[1, 2], [2, 3], [3], [4]])",
        "exact_cover({[0, 1]: [1], [0, 2]: [2]})",
    ] {
        let mut session = Session::new(std::io::sink());
        let mut play = session.play(code).unwrap();
        while let Hint::Move(best) = play.hint(&mut session).unwrap() {
            let legal = play.legal_moves(&mut session).unwrap();
            assert!(legal.iter().any(|other| other.to_string() == best.to_string()), "{code}");
            play.make_written(&mut session, &best.to_string()).unwrap();
        }
        assert_eq!(play.standing(&mut session).unwrap(), Standing::Solved, "{code}");
        assert!(play.answer(&mut session).unwrap().is_some(), "{code}");
    }
}

#[test]
fn pieces_are_outlined_and_neighbours_differ_in_colour() {
    let folder = Folder::new();
    let code = "let s = solve(play(t, 'a1 b1'))
        show(s)
        for format in ['svg', 'png', 'pdf', 'html'] { save(s, 's.' + format); save(solve(x), 'x.' + format) }
        save(document([t, s, x]), 'all.pdf')";
    let picture = [
        "tiling of the 2x3 board by 3 pieces",
        "  ┌───────┬───┐",
        "2 │ A   A │ A │",
        "  ├───────┤   │",
        "1 │ A   A │ A │",
        "  └───────┴───┘",
        "    a   b   c\n",
    ];
    folder.puz(&["-e", &format!("{DOMINOES}{KNUTH}{code}")]).prints(&picture.join("\n"));
    for fill in ["#f28b82", "#7fb2f0", "#f7d65c"] {
        assert_eq!(folder.read("s.svg").matches(&format!("fill=\"{fill}\"")).count(), 2);
    }
}

#[test]
fn saved_puzzles_open_again() {
    let code = "
        let t = play(tiling(board(2, 3, holes: ['c1']), pieces: {1: '##', two: ['L', 'LL']}, flip: false), 'a1 a2 b1')
        let x = play(exact_cover({1: [1, [2]], b: [3, 'o']}, optional: ['o']), 1)
        save(t, 't.json'); save(x, 'x.json'); save(solve(t), 's.json')
        assert tiling(load('t.json')) == t and exact_cover(load('x.json')) == x
        assert tiling(load('tiling-1.json')) == t and exact_cover(load('cover-1.json')) == x
        assert verify(t, load('s.json'))";
    let with_sample = |folder: Folder, name| {
        folder.with(name, std::fs::read(project("tests/samples").join(name)).unwrap())
    };
    let folder = ["tiling-1.json", "cover-1.json"].into_iter().fold(Folder::new(), with_sample);
    folder.puz(&["-e", code]).prints("");
}
