//! Sliding tiles, and IDA* for users' puzzles.

use std::fs;

use crate::support::{Folder, eval, project, script};

const NEARLY_DONE: &str = "let p = sliding([[1, 2, 3], [4, 0, 6], [7, 5, 8]])\n";

#[track_caller]
fn holds(code: &str) {
    script(format!("{NEARLY_DONE}{code}")).prints("");
}

#[test]
fn rows_are_read_as_people_type_them() {
    holds(
        r#"
        let spellings = [
            "1 2 3\n4 0 6\n7 5 8", "\r\n\t1\t2\t3 \r\n  4 _ 6\r\n\r\n7 5 8\r\n", "123/4.6/758",
            "1, 2, 3; 4, 0, 6; 7, 5, 8", "|1|2|3|\n|4|*|6|\n|7|5|8|", ["1 2 3", "4 0 6", "7 5 8", ""],
            [1..3, [4.0, none, "6"], "7 5 8"],
        ]
        for rows in spellings { assert sliding(rows) == p }
        assert state(sliding("10\n0\n20")) == [[10], [0], [20]]
        assert solve(sliding("_ ant / cat bee")) == ["ant", "bee"]
        assert p != sliding(state(p), goal: state(p)) and {(p): 1}[sliding(state(p))] == 1
        "#,
    );
}

#[test]
fn wrong_rows_get_errors_that_show_the_value() {
    let cases = [
        ("[[1, 17], [17, 0]]", "the tile 17 is repeated: it is in row 1, column 2 and in row 2"),
        ("'a b / a _'", "the tile \"a\" is repeated"),
        ("[[1, 0], [2, 0]]", "more than one gap"),
        ("[[1, 2], [3, 4]]", "there is no gap in [[1, 2], [3, 4]]"),
        ("[[1, 2, 3], [4, 0]]", "row 2, [4, 0], has 2 cells, but the first has 3"),
        ("[[1, 2.5], [3, 0]]", "2.5 is no tile"),
        ("'1 2 / 3 -1'", "\"-1\" is no tile"),
        ("[1, 2, 3, 0]", "chunks(xs, 2)"),
        ("[[]]", "there are no tiles"),
        ("'12/30', goal: [[1, 2, 3, 0]]", "the goal [[1, 2, 3, 0]] is 1x4, but the puzzle is 2x2"),
        ("'12/30', goal: '12/90'", "the goal has the tile 9"),
        ("'12/30', goal: '11/30'", "in the goal, the tile 1 is repeated"),
        ("{goal: '12/30'}", "cannot open this map"),
    ];
    let code = cases.map(|(arguments, _)| {
        format!("try {{ sliding({arguments}) }} catch e {{ print(e.kind, e.message, e.hint) }}\n")
    });
    let output = script(code.concat()).output();
    assert_eq!(output.lines().count(), cases.len());
    for (line, (_, complaint)) in output.lines().zip(cases) {
        assert!(line.starts_with("value") && line.contains(complaint), "{line}");
    }
    eval("solve(sliding('12/30'), method: 'bfs')").fails(1, "\"auto\", \"ida\"");
}

#[test]
fn every_verb_agrees_with_the_same_puzzle_written_by_hand() {
    holds(
        "
        fn slides(cells, columns) {
            let gap = index_of(cells, 0)
            fn apart(a) => abs(a // columns - gap // columns) + abs(a % columns - gap % columns)
            dict([[cells[a], swap(cells, gap, a)] for a in 0..len(cells) - 1 if apart(a) == 1])
        }
        for [size, columns] in [[6, 3], [6, 2], [4, 2], [4, 4], [3, 1]] * 6 {
            let [start, goal] = [shuffle(list(0..size - 1)), shuffle(list(0..size - 1))]
            let own = puzzle(start: start, goal: goal, moves: fn(cells) => slides(cells, columns))
            let tiles = sliding(chunks(start, columns), goal: chunks(goal, columns))
            for verb in [solvable, distance, count, moves, layers] { assert verb(tiles) == verb(own) }
            assert len(edges(state_graph(tiles))) == len(edges(state_graph(own)))
            assert sort(map(solutions(tiles), list)) == sort(map(solutions(own), list))

            let plan = solve(tiles, method: 'ida')
            if plan == none { assert best_move(tiles) == none; continue }
            assert verify(tiles, plan) and verify(own, plan) and plan == solutions(tiles)[0]
            assert last(states(plan)) == chunks(goal, columns)
            assert after(plan, len(plan)) == play(tiles, moves: plan)
            assert len(plan) == 0 or best_move(tiles) == plan[0]
        }
        assert count(sliding('867/254/301')) == 40 and count(sliding('867/254/301'), limit: 3) == 3
        ",
    );
}

#[test]
fn a_wrong_parity_needs_no_search_at_any_size() {
    holds(
        "
        for side in [2, 3, 4, 101] {
            let wrong = sliding(chunks([2, 1] + list(3..side^2 - 1) + [0], side))
            assert solve(wrong) == none and stats().method == 'parity' and stats().nodes == 0
            assert not solvable(wrong) and count(wrong) == 0 and 'parity' in explain(wrong)
        }
        assert '1 + 2 = 3' in explain(sliding('_ 2 / 1 3 / 4 5'))
        assert 'single column' in explain(sliding([[2], [0], [1]]))
        ",
    );
}

#[test]
fn large_boards_solve_easy_positions_and_time_out_on_hard_ones() {
    holds(
        "
        assert solve(sliding([list(0..5000)])) == list(1..5000)
        let wide = play(sliding(chunks(list(1..899) + [0], 30)), moves: [899, 869, 870])
        assert solve(wide) == [870, 869, 899]

        let hard = sliding(chunks(reverse(0..24), 5))
        assert solvable(hard)
        assert (try { solve(hard, timeout: 0.05) } catch error { error.kind }) == 'timeout'
        assert distance(play(sliding(chunks(list(1..24) + [0], 5)), moves: [24, 19, 18, 23])) == 4
        for verb in [layers, state_graph] {
            assert (try { verb(hard) } catch error { error.kind }) == 'limit'
        }
        ",
    );
}

#[test]
fn tables_are_kept_for_puzzles_that_are_images_of_each_other() {
    holds(
        "
        fn work(x) { let plan = solve(x); [plan, stats().nodes] }
        let hard = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
        let [plan, cold] = work(sliding(hard))
        let [again, warm] = work(sliding(hard))
        let turned = sliding(reverse(hard), goal: [[7, 8, 0], [4, 5, 6], [1, 2, 3]])
        assert again == plan and warm < cold
        assert len(work(turned)[0]) == len(plan) and stats().nodes < cold
        ",
    );
}

#[test]
fn answers_are_marked_as_pupils_write_them() {
    holds(
        r#"
        for answer in ["5 8", "5, 8.", "58", "1. 5\r\n2. 8", "slide 5, then tile 8", [[5], [8]], ["5", 8.0],
                       "1. tile 5 up 2. tile 8 left"] {
            assert mark(p, answer).correct and mark(p, answer).moves == 2
        }
        let longer = mark(p, [5, 5, 5, 8])
        assert longer.correct and longer.moves == 4 and longer.best == 2
        for [answer, at] in [[[58], 1], ["5", 2], ["5 1 8", 2], ["0", 1], ["5 x", 2], [[true], 1], [1..10^12, 1]] {
            assert mark(p, answer).at == at
        }
        assert "only 5, 7 or 8 can slide. The position before it:\n┌" in explain(p, [5, 1])
        assert verify(sliding("CA/_T", goal: "_C/TA"), "t a c")
        "#,
    );
    eval("play(sliding('12/30'), moves: [2, 3])")
        .fails(1, "move 2 slides tile 3, which is not next to the gap");
}

#[test]
fn it_is_saved_drawn_and_played() {
    let sample = fs::read_to_string(project("tests/samples/sliding-2.json")).unwrap();
    let code = "
        let begun = sliding(load('sample.json'))
        assert solve(begun) == [7, 'A', 'C']
        save(begun, 'again.json')
        save(begun, 'position.gif')
        save(solve(begun), 'plan.gif')
        save(solve(begun), 'plan.svg')
        save(sliding([['<b>', 0]]), 'markup.svg')";
    let folder =
        Folder::new().with("sample.json", &sample).with("p.puz", NEARLY_DONE.to_owned() + "p");
    folder.puz(&["-e", code]).output();
    assert_eq!(folder.read("again.json").trim(), sample.trim());
    assert!(fs::read(folder.path("plan.gif")).unwrap().starts_with(b"GIF89a"));
    assert!(folder.read("plan.svg").contains("2. tile A down"));
    assert!(folder.read("markup.svg").contains("&lt;b&gt;"));

    let play = folder.piped(&["play", "p.puz"], "1\nhint\n5\n8\n");
    assert!(play.stderr.contains("tile 1, which is not next to the gap"), "{play:?}");
    assert!(play.stdout.contains("Hint: 5") && play.stdout.contains("Solved in 2 moves"));
}

#[test]
fn ida_finds_plans_as_cheap_as_the_other_searches() {
    holds(
        "
        for round in 1..120 {
            let size = random(1..8)
            let costs = [[random(1..9) / [1, 7, 10][round % 3] for _ in 1..size] for _ in 1..size]
            let ways = [[to for to in 0..size - 1 if random(0..2) == 0] for _ in 1..size]
            fn maze(start, heuristic = none) => puzzle(
                start: start, moves: fn(n) => ways[n], heuristic: heuristic,
                goal: if round % 2 == 0 { size - 1 } else { fn(n) => n >= size - 2 },
                cost: if round % 5 == 0 { none } else { fn(a, b) => costs[a][b] },
            )
            let least = [distance(maze(n)) for n in 0..size - 1]
            let guesses = [if it == none { 5 } else { it * random(0..4) / 4 } for it in least]
            for own in [maze(0), maze(0, fn(n) => guesses[n])] {
                let plan = solve(own, method: 'ida')
                assert stats().method == 'ida' and solvable(own, method: 'ida') == (least[0] != none)
                if plan == none { assert least[0] == none; continue }
                assert verify(own, plan) and abs(distance(own, method: 'ida') - least[0]) < 1e-9
                assert len(plan) == 0 or best_move(own, method: 'ida') == plan[0]
            }
        }
        ",
    );
}

#[test]
fn ida_follows_a_long_thin_space_in_few_passes() {
    holds(
        "
        let line = puzzle(start: 0, moves: fn(n) => {up: n + 1, down: n - 1}, goal: 20000)
        assert len(solve(line, method: 'ida')) == 20000 and stats().nodes < 10^6
        ",
    );
}

/// Each state has a map key of its own, so that anything kept for it would add up to 60 MB.
#[test]
fn ida_keeps_nothing_for_the_states_that_it_has_left() {
    let tree = "
        let padding = 'x' * 15000
        fn node(n) => dict([['{n}{padding}', n]])
        fn children(state) {
            let n = values(state)[0]
            if n < 128 { [node(64 * n + k) for k in 0..63] } else { [] }
        }
        let tree = puzzle(start: node(1), moves: children, goal: fn(state) => values(state) == [8191])\n"
        .replace('\'', "\"");
    let run = |call: &str| Folder::new().puz(&["--memory", "60M", "-e", &format!("{tree}{call}")]);
    run("print(distance(tree, method: 'ida'))").prints("2\n");
    run("print(distance(tree))").fails(3, "memory");
}

#[test]
fn ida_refuses_what_it_cannot_do() {
    let own = "puzzle(start: 1, moves: fn(n) => [n + 1], goal: 3";
    eval(&format!("solve({own}), method: 'dfs')")).fails(1, "\"auto\", \"ida\"");
    eval(&format!("count({own}), method: 'ida')")).fails(1, "`count` must keep the states");
    eval(&format!("solve({own}, heuristic: fn(n) => 9), method: 'ida')")).fails(1, "overestimates");
    eval("solve(puzzle(start: 1, moves: fn(n) => [n + 1], goal: 0), method: 'ida', timeout: 0.02)")
        .fails(3, "timeout");
}
