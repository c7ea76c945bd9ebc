//! Users' games with draws, loops and different moves: their answers, errors and plays.

use crate::support::{Folder, eval, project, script};

/// Whoever takes the last of the counters wins, but to leave just three is a draw.
const DRAWN: &str = r#"game(start: 4, moves: fn(n) => {one: n - 1, two: n - 2},
    result: fn(n) => if n <= 0 { "loss" } else if n == 3 { "draw" })"#;

const RING: &str = r#"game(start: 4, loops: "draw",
    moves: fn(n) => if n == 0 { [] } else { [n % 5 + 1, n - 1] })"#;

const PILE: &str = "fn pile(n) => game(start: n,
    left: fn(n) => [n - k for k in [1] if k <= n], right: fn(n) => [n - k for k in [2] if k <= n])";

/// The functions of an example, without its questions.
fn definitions(example: &str, end: &str) -> String {
    let text = std::fs::read_to_string(project(&format!("examples/{example}.puz"))).unwrap();
    text[..text.find(end).unwrap()].to_owned()
}

#[test]
fn wrong_games_are_errors_that_show_the_value() {
    let cases = [
        ("game(start: 1, left: list)".to_owned(), "but no `right`"),
        ("game(start: 1, right: list)".to_owned(), "but no `left`"),
        (
            "game(start: 1, moves: list, left: list, right: list)".to_owned(),
            "`left` or `right` too",
        ),
        ("game(start: 1, moves: list, loops: \"win\")".to_owned(), "\"win\""),
        ("game(start: 1, moves: list, result: abs, split: list)".to_owned(), "cannot have `split`"),
        ("winner(game(start: 1, moves: list, result: fn(n) => \"tie\"))".to_owned(), "\"tie\""),
        ("moves(game(start: 1, moves: list, result: fn(n) => false))".to_owned(), "false"),
        (format!("{DRAWN} + {RING}"), "cannot be added"),
        (format!("nimber({DRAWN})"), "with draws has no nimber: the state 3"),
        (format!("nimbers({DRAWN}, [1, 4])"), "with draws has no nimber"),
        (format!("game_value({DRAWN})"), "with draws has no value"),
        (format!("nimber({RING})"), "with draws has no nimber: play can go on for ever"),
        (format!("play({DRAWN}, moves: [\"one\", \"one\"])"), "move 2 comes after the end"),
        (format!("with_turn({DRAWN}, \"left\")"), "the same moves"),
        (format!("{PILE}\nnimber(pile(1))"), "its value is 1"),
        (format!("{PILE}\nplay(pile(5), moves: [4, 3])"), "which `right` does not give"),
        (format!("nimbers({RING} + {RING}, [1])"), "a state of a sum"),
        (
            "nimber(game(start: [3], moves: fn(h) => [[0, 2]], split: fn(h) => [[6 // n] for n in h]))"
                .to_owned(),
            "`split` was given the state [0, 2]",
        ),
        (format!("{RING} - {RING}"), "does not work on a game and a game"),
        ("winner(game(start: 1, moves: list, canonical: fn(n) { }))".to_owned(), "returned `none`"),
        (
            "winner(game(start: 1, moves: fn(n) => [0], canonical: type))".to_owned(),
            "`canonical` value",
        ),
        ("game_value(game(start: 1, left: list, right: list, misere: true))".to_owned(), "misère"),
        (
            "winner(game(start: 1, left: fn(n) => [2], right: fn(n) => [1]))".to_owned(),
            "1 -> 2 -> 1",
        ),
    ];
    for (code, complaint) in cases {
        eval(&code).fails(1, complaint);
    }
}

#[test]
fn a_search_stops_as_soon_as_it_knows() {
    // The move to 6 wins, and that to -1 leads to no end of positions.
    let moves = "fn(n) => if n == 7 { [6, -1] } else if n == 0 { [] } else { [n - 1] }";
    let sides = format!("left: {moves}, right: {moves}");
    for rules in [format!("moves: {moves}"), sides] {
        for more in ["", "loops: \"draw\"", "split: fn(n) => [n]"] {
            let code = format!(
                "let g = game(start: 7, {rules}, {more})
                 print(winner(g), flatten([state(play(g, best_move(g)))]))"
            );
            script(code).prints("first [6]\n");
        }
    }
}

#[test]
fn a_win_at_once_is_found_behind_an_endless_move() {
    let code = r#"best_move(game(start: 1, moves: fn(n) => if n == 1 { [2, 0] } else { [n + 1] },
        result: fn(n) => if n == 0 { "loss" }))"#;
    eval(code).prints("0\n");
}

#[test]
fn best_moves_end_a_game_that_could_go_round() {
    // Every move wins, but only one gets on.
    let code = r#"let g = game(start: 9, loops: "draw",
            moves: fn(n) => if n % 2 == 1 { [n + 1, n - 1][int(n == 9)..1] } else { [n - 1][0..<min(n, 1)] })
        for turn in 1..9 { g = play(g, if turn % 2 == 1 { best_move(g) } else { moves(g)[0] }) }
        print(state(g))"#;
    script(code).prints("0\n");
}

#[test]
fn canonical_changes_no_answer_and_spares_work() {
    let code = "fn nim(start, canonical) => game(start: start, canonical: canonical,
            moves: fn(h) => [h[0..<i] + [k] + drop(h, i + 1) for i in 0..2 for k in 0..<h[i]])
        let [plain, folded] = [nim([3, 4, 5], fn(h) => h), nim([3, 4, 5], fn(h) => str(sort(h)))]
        assert best_move(folded) == best_move(plain) == [1, 4, 5]
        assert nimber(plain) == 2
        let nodes = stats().nodes
        assert nimber(folded) == 2 and stats().nodes < nodes / 2";
    script(code).prints("");
}

#[test]
fn nimbers_are_those_of_each_state_alone() {
    let code = "fn halves(n) => [[a, n - a] for a in 1..(n - 1) // 2]
        fn listed(n) => game(start: [n], moves: fn(h) => halves(h[0]), split: fn(h) => chunks(h, 1))
        let bare = game(start: [], moves: halves, split: fn(h) => flatten([h]))
        let alone = [nimber(listed(n)) for n in 0..40]
        assert nimbers(listed(0), [[n] for n in 0..40]) == alone and nimbers(bare, 0..40) == alone
        assert nimbers(bare, [[5, 13], []]) == [xor(alone[5], alone[13]), 0] and nimbers(bare, []) == []
        print(take(alone, 14))";
    script(code).prints("[0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3]\n");
}

/// Only a `split` that takes each heap by itself may be asked about single heaps.
#[test]
fn a_split_gives_the_same_however_it_is_written() {
    let bodies = [
        "[[n] for n in h]",
        "[[n] for n in h if n > 2]",
        "[[k] for n in h for k in [n, n // 3]]",
        "[[n] for n in h if n == max(h)]",
        "[[h[0]] for n in h]",
        "[[n] for n in h if (fn() => h[0] == n)()]",
        "[if n == 2 { return [] } else { [n] } for n in h]",
    ];
    for body in bodies {
        let code = format!(
            "fn split(h) => {body}
             fn values(split) => nimbers(
                 game(start: [], moves: fn([n]) => [[a, n - a - 1] for a in 0..<n // 2], split: split),
                 [[n] for n in 0..30])
             assert values(split) == values(fn(h) => split(h))"
        );
        script(code).prints("");
    }
}

#[test]
fn domineering_has_its_known_winners_and_values() {
    let code = definitions("game-domineering", "table(")
        + r#"print(winner(domineering(5, 5)), winner(domineering(2, 1)), winner(domineering(1, 2)))
        print([game_value(domineering(r, c)) for [r, c] in [2x2, 2x3, 3x2, 3x3, 2x5]])
        for [r, c] in [2x3, 3x4, 4x2] {
            let g = domineering(r, c)
            assert winner(g) == winner(game_value(g)) and winner(g + domineering(c, r)) == "second"
            assert game_value(g) == -game_value(domineering(c, r))
        }"#;
    script(code).prints("second left right\n[{1|-1}, {2|-1/2}, {1/2|-2}, {1|-1}, 1/2]\n");
}

#[test]
fn a_move_is_marked_by_the_best_that_the_game_offers() {
    let code = format!(
        "let g = {DRAWN}
         let ends = {{3: \"draw\", 0: \"loss\"}}
         print(explain(g, \"one\"))
         print(explain(g, \"two\"))
         print(explain(play(g, \"one\"), \"one\"))
         print(explain(game(start: 5, moves: fn(n) => [3, 0], result: fn(n) => get(ends, n, none)), 3))"
    );
    script(code).prints(
        "The move one holds the draw. In this position no move wins.\n\
         The move two is legal, but loses: it is answered by two.\n\
         The game is over, so there is no move to make.\n\
         The move 3 is legal, but only draws, where another move wins.\n",
    );
}

#[test]
fn a_partisan_explanation_names_who_wins() {
    let code = r#"let ends = [none, "loss", "draw"]
        let g = game(start: 0, left: fn(n) => [1], right: fn(n) => [2], result: fn(n) => ends[n])
        print(winner(g), winner(with_turn(g, "right")))
        print(split(explain(g), ".")[0])
        print(explain(play(g, 1)))"#;
    script(code).prints(
        "left draw\nLeft wins, with Left to move\n\
         Left wins: the game is over, with a loss for the player to move.\n",
    );
}

#[test]
fn plays_end_in_draws_and_results_and_name_the_side() {
    let play = |code: &str, lines: &str| Folder::new().piped(&["play", "-e", code], lines).output();
    assert!(play(DRAWN, "one\n").ends_with("The game is over. It is a draw.\n"));
    assert!(play(DRAWN, "two\n").ends_with("The game is over. The computer wins.\n"));
    assert!(play(DRAWN, "hint\n").contains("Hint: one"));

    let text = play(&format!("{PILE}\npile(4)"), "3\n0\n");
    assert!(text.contains("as Left") && text.contains("The computer plays 1\n"), "{text}");
    assert!(text.ends_with("No move is left. You win.\n"), "{text}");
}
