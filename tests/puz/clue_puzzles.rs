//! Deductions, grades and generated clue puzzles, with random tours and limited counts. The rules
//! are tested against trying every move beside their code.

use crate::support::{Folder, eval, script};

#[test]
fn puzzles_of_any_piece_and_shape_keep_their_promises() {
    script(
        r#"
        let blanks = [
            {size: 8}, {size: 7, piece: "king", holes: ["d4", "a1"]}, {size: 8, piece: "wazir"},
            {size: 5, wrap: "torus"}, {size: [3, 4, 4]},
            {edges: [[n, (n + k) % 14] for n in 0..13 for k in [1, 4]]},
        ]
        fn with_clues(f, given) => board(
            size: get(f, "size"), piece: get(f, "piece"), holes: get(f, "holes"),
            wrap: get(f, "wrap"), edges: get(f, "edges"), clues: given,
        )
        for fields in blanks {
            for grade in ["easy", "medium", "hard"] {
                let p = clue_puzzle(with_clues(fields, none), difficulty: grade)
                assert count(p) == 1 and difficulty(p) == grade

                let tour = solve(p)
                let steps = deductions(p)
                assert len(steps) + len(clues(p)) == len(tour)
                for d in steps {
                    assert tour[d.step - 1] == d.cell and starts_with(d.reason, "{d.step} goes on ")
                }
                for gone in keys(clues(p)) {
                    let fewer = dict([[n, clues(p)[n]] for n in keys(clues(p)) if n != gone])
                    assert difficulty(with_clues(fields, fewer)) != grade
                }
            }
        }
        "#,
    )
    .prints("");
}

#[test]
fn the_tour_is_as_closed_as_asked_and_keeps_to_the_boards_own_clues() {
    script(
        r#"
        for _ in 1..5 {
            for closed in [true, false] {
                let p = clue_puzzle(board(6, clues: {1: "a1"}), difficulty: "medium", closed: closed)
                assert count(p) == 1 and is_closed(solve(p)) == closed and clues(p)[1] == [5, 0]
            }
        }
        "#,
    )
    .prints("");
}

#[test]
fn each_call_gives_another_puzzle_and_the_seed_repeats_them() {
    let code = "[clues(clue_puzzle(board(3, 4))) for _ in 1..40]";
    eval(&format!("len(unique({code}))")).prints("40\n");
    eval(&format!("seed(3); let a = {code}; seed(3); a == {code}")).prints("true\n");

    let with_seed = |seed| Folder::new().puz(&["--seed", seed, "-e", code]).output();
    assert_eq!(with_seed("1"), with_seed("1"));
    assert_ne!(with_seed("1"), with_seed("2"));

    eval("[clue_puzzle(board(1, 2, piece: 'wazir')) for _ in 1..5]").fails(0, "repeats one");
}

#[test]
fn what_cannot_be_made_or_graded_is_an_error_that_says_why() {
    for (code, status, complaint) in [
        ("clue_puzzle(board(2, piece: 'king'), difficulty: 'hard')", 1, "it can be \"easy\""),
        (
            "clue_puzzle(board(3, holes: ['b2']), difficulty: 'search')",
            1,
            "\"easy\", \"medium\" or \"hard\"",
        ),
        ("clue_puzzle(board(8), difficulty: 'hrad')", 1, "\"hard\""),
        ("clue_puzzle(board(4))", 1, "has no tour"),
        ("clue_puzzle(board(5), closed: true)", 1, "has no closed tour"),
        ("clue_puzzle(board(1000))", 3, "10000 cells"),
        ("clue_puzzle(board(20), difficulty: 'search', timeout: 0.05)", 3, "timeout"),
        ("difficulty(board(5, clues: {1: 'a1', 2: 'a2'}))", 1, "1 and 2 would not be a move apart"),
        ("deductions(board(5, clues: {1: 'a1', 3: 'a2'}))", 1, "no cell is left for 2"),
        ("solve(board(5), random: true, method: 'sat')", 1, "its own method"),
        ("count(board(5), random: true)", 1, "chooses one tour"),
        ("count(board(5), limit: -1)", 1, "0 or more"),
    ] {
        eval(code).fails(status, complaint);
    }
}

#[test]
fn deductions_go_on_from_a_played_walk_and_stop_where_the_rules_stall() {
    script(
        r#"
        let b = board(5, clues: {1: "a1", 25: "c3"})
        assert difficulty(b) == "search" and deductions(b) == []
        let tour = list(solve(b))
        let played = play(b, moves: tour[0..<22])
        assert sort([d.step for d in deductions(played)]) == [23, 24]
        "#,
    )
    .prints("");
}

#[test]
fn random_tours_differ_and_meet_the_options() {
    script(
        r#"
        fn different(n, f) => len(unique([list(f()) for _ in 1..n]))
        assert different(200, fn() => solve(board(3, 4), random: true)) == 16
        assert different(20, fn() => solve(board(14), random: true)) == 20
        assert different(20, fn() => solve(board(8), random: true, through: {20: "d4"})) == 20
        for _ in 1..10 {
            let tour = solve(board(8), random: true, closed: true, from: "c2")
            assert verify(board(8), tour, closed: true, from: "c2")
        }
        assert solve(board(4), random: true) == none
        "#,
    )
    .prints("");
}

#[test]
fn a_count_stops_at_its_limit() {
    script(
        r#"
        assert [count(board(5), limit: n) for n in [0, 1, 1728, 10^30]] == [0, 1, 1728, 1728]
        assert count(board(30), limit: 5) == 5 and count(board(4), limit: 5) == 0
        assert count(board(6), limit: 10^9) == 6637920
        assert [count(queens(n), limit: 3) for n in [3, 4, 20]] == [0, 2, 3]
        assert [count(queens(n), limit: 2) for n in [1, 3, 1000]] == [1, 0, 2]
        assert count(pegs(discs: 3), limit: 2) == 1 and count(pegs(discs: 3), limit: 0) == 0
        "#,
    )
    .prints("");
}

#[test]
fn large_grids_with_sparse_clues_are_solved() {
    script(
        r#"
        for piece in ["king", "wazir"] {
            let tour = solve(board(16, piece: piece), random: true)
            let given = dict([[n + 1, tour[n]] for n in sample(0..255, 50)])
            let b = board(16, piece: piece, clues: given)
            assert verify(b, solve(b))
        }
        "#,
    )
    .prints("");
}

#[test]
fn hints_in_play_are_the_deductions_and_lead_to_the_solution() {
    for blank in
        ["board(5)", "board([3, 3, 2], piece: 'wazir')", "board(edges: combinations(1..4, 2))"]
    {
        let code = format!("clue_puzzle({blank})");
        let reasons = eval(&format!("for d in deductions({code}) {{ print(d.reason) }}")).output();
        let typed = |reason: &str| reason.split(':').next().unwrap().replace(" goes on", "");
        let input: String = reasons.lines().map(|it| format!("hint\n{}\n", typed(it))).collect();

        let played = Folder::new().piped(&["play", "-e", &code], input).output();
        let hints = played.lines().filter_map(|line| line.strip_prefix("Hint: "));
        let hints = hints.map(|hint| hint.rsplit("by its clue. Then ").next().unwrap());
        assert!(hints.eq(reasons.lines()) && played.contains("Solved in"), "{played}");
    }
}

#[test]
fn a_number_that_is_written_in_must_fit_those_around_it() {
    let b = "board(5, clues: {1: 'a1', 4: 'e4'})";
    eval(&format!("clues(play({b}, {{step: 9, cell: 'b2'}}))[9]")).prints("[3, 1]\n");
    let walked = format!("play({b}, moves: ['a1', 'b3', 'c5', 'e4'])");
    eval(&format!("play({b}, moves: ['a1', 'b3', {{step: 3, cell: 'c5'}}]) == {walked}"))
        .prints("true\n");
    for (written, complaint) in [
        ("{step: 2, cell: 'a2'}", "2 on a2 is not a move from 1 on a1"),
        ("{step: 3, cell: 'a2'}", "3 on a2 is not a move from 4 on e4"),
        ("{step: 9, cell: 'e4'}", "e4"),
        ("{step: 26, cell: 'b2'}", "from 1 to 25"),
    ] {
        eval(&format!("play({b}, {written})")).fails(1, complaint);
    }
}

#[test]
fn a_word_puzzle_from_plain_text_knows_its_text() {
    script(
        r#"
        let text = "The quick brown fox jumps past the big red dog"
        let w = word_puzzle(text)
        assert count(w) == 1 and spell(solve(w)) == replace(text, " ", "")
        assert mark(w, text).correct and not verify(w, reverse(list(solve(w))))
        save(w, "w.json")
        assert board(load("w.json")) == w and count(board(load("w.json"))) == 1
        assert count(word_puzzle(board(3, 4), "a b c d e f g h i j k l")) == 16
        "#,
    )
    .prints("");
}

#[test]
fn a_number_is_never_taken_for_a_place_in_a_list_of_numbers() {
    let code = "puzzle(start: 10, goal: 6, moves: fn(n) => [n - 1, n - 3, n - 4])";
    let run = Folder::new().piped(&["play", "-e", code], "3\n");
    assert!(!run.stdout.contains("Solved") && !run.stderr.is_empty());
}
