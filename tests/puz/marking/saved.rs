//! A saved puzzle comes back whole.

use std::fs;

use crate::support::{Folder, Run, eval, project, script};

/// `make` is the body of a function that gives a random puzzle, which is played on for a while.
fn assert_comes_back(kind: &str, make: &str) {
    let code = format!(
        "seed(11)
        fn make() {{ {make} }}
        for _ in 1..150 {{
            let x = make()
            for _ in 1..random(0..4) {{
                if moves(x) != [] {{ x = play(x, random(moves(x))) }}
            }}
            save(x, 'x.json')
            let back = {kind}(load('x.json'))
            assert back == x and json(back) == json(x) and moves(back) == moves(x), json(x)
        }}"
    );
    script(code).prints("");
}

#[test]
fn boards_come_back() {
    let grid = "
        let size = [random(2..4) for _ in 1..random(2..3)]
        let [hole, clue] = sample(cells(board(size)), 2)
        board(size, holes: take([hole], random(0..1)), clues: dict(take([[random(1..3), clue]], random(0..1))),
            piece: sample(['knight', 'king', leaper(0, 2)], random(1..2)), wrap: random(['flat', 'cylinder', 'torus']))";
    assert_comes_back("board", grid);

    let labelled = r#"board(clues: false, shape: [sample([".", "x", '#', "12", "é", "<a b>", '"'], 3) for _ in 1..3])"#;
    assert_comes_back("board", labelled);

    let graph = "
        let values = sample([
            0, 1, '1', 'a b', -2.5, 2^80, none, true, [1, [2]], 3..5, {a: 1}, {1: 2}, {map: []},
            [{[0]: none}], pegs(discs: 1), board(2), play(spots(1), '1(2)1'),
        ], 5)
        let edges = [sample(values, 2) for _ in 1..random(1..6)]
        board(edges: edges, cells: take(values, random(0..2)), clues: {2: edges[0][0]})";
    assert_comes_back("board", graph);
}

#[test]
fn pegs_come_back() {
    let make = "
        let names = sample(['A', 'b', 'C', 'left', 'a b', 7, 'é'], random(3..4))
        let start = random([none, dict([[name, []] for name in names])])
        pegs(len(names), start: start, discs: random(0..3), to: none,
            routes: random(['any', 'cyclic', 'linear', 'star', []]),
            stacking: random(['size', 'colour', 'magnetic', 'free']),
            capacity: random([none, 3, {}, [3 + k for k in 1..len(names)]]))";
    assert_comes_back("pegs", make);
}

#[test]
fn spots_come_back() {
    let make = "
        let misere = random([true, false])
        fn one() {
            let g = random([
                spots(random(0..3), misere: misere),
                spots(2, misere: misere, surface: random(['torus', 'klein', -1]), variant: random(['sprouts', 'brussels'])),
                spots('0.AB|AB', misere: misere),
                spots('3+ 1(4)2 1(5)1[3]', misere: misere),
                spots(points: {A: [0, 0], B: [1.5, 0], 3: [0, 1]}, lines: [['A', 'B']], misere: misere),
                spots(lines: [['P', 'Q'], ['Q', 'R']], misere: misere),
            ])
            if moves(g) == [] { g } else { random([g, play(g, random(moves(g)))]) }
        }
        let g = random([one(), one() + one(), one() + (one() + one())])
        random([g] + take(shuffle(parts(g)), 1))";
    assert_comes_back("spots", make);
}

fn with_sample(name: &str, code: &str) -> Run {
    let sample = fs::read(project("tests/samples").join(name)).unwrap();
    Folder::new().with("x.json", sample).puz(&["-e", &format!("let data = load('x.json')\n{code}")])
}

#[test]
fn files_of_version_1_open() {
    let boards = "map(data, board) == [
        play(board(shape: ['a b # c', 'd . e f', 'g h i j'], piece: ['knight', 'wazir'], wrap: 'cylinder', clues: {3: 'c2'}), 'a1'),
        board(cells: ['alone'], edges: [[1, [2, 3]], [[2, 3], 'x']]),
    ]";
    with_sample("boards-1.json", boards).prints("true\n");

    let pegs = "pegs(data[0], routes: 'star') == play(pegs(4, discs: 3, routes: 'star'), 'A->B')";
    with_sample("pegs-1.json", pegs).prints("true\n");
    let magnetic = "pegs(data[1]) == pegs(discs: 2, stacking: 'magnetic')";
    assert_eq!(with_sample("pegs-1.json", magnetic).fails(0, "name no rules").stdout, "true\n");

    let spots =
        "spots(data[0]) == spots(3) and all(data, fn(d) => notation(spots(d)) == d.position)";
    with_sample("spots-1.json", spots).prints("true\n");
}

#[test]
fn files_of_version_2_open() {
    let board = "board(data[0]) == board(edges: [[{1: 2}, pegs(discs: 1)]])";
    with_sample("boards-2.json", board).prints("true\n");
    let words = "spell(solve(board(data[1])))";
    with_sample("boards-2.json", words).prints("onetwothreefourfivesixten\n");

    let pegs = "pegs(data[0]) == pegs(start: {left: ['2r', '1b'], middle: [], right: []},
        routes: 'linear', stacking: 'colour', capacity: {middle: 1})";
    with_sample("pegs-2.json", pegs).prints("true\n");

    let spots =
        "spots(data[0]) == parts(play(spots(points: ['A', 'B']), 'A(3)B') + spots('0*2.AB|AB'))[0]";
    with_sample("spots-2.json", spots).prints("true\n");
}

#[test]
fn damaged_data_is_refused() {
    for (code, complaint) in [
        ("board({version: 3, size: 3})", "use a newer puz"),
        ("board({stacks: [[1], []]})", "no option `stacks`"),
        ("board({size: 3, walk: ['a1', 'a2']})", "not a move"),
        ("board({size: 3, labels: [['a1']]})", "a cell and its label"),
        ("board({version: 2, edges: [[{map: [[1]]}, 2]]})", "a key and its value"),
        ("pegs({stacks: [[1], []], names: ['A']})", "but 2 stacks"),
        ("pegs({version: 2, stacks: [[1, 2], []]})", "which is smaller"),
        ("spots({position: '0', start: {count: 2}})", "not to its `position`"),
        ("spots({start: {count: 2}, steps: [{part: 1}]})", "no step"),
        ("spots({start: {count: 1}, steps: ['1(2)3']})", "no spot 3"),
        ("spots({position: '0'}, misere: true)", "no further fields"),
    ] {
        eval(code).fails(1, complaint);
    }
}
