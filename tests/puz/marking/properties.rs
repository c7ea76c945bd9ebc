//! Marks of seeded random answers.

use crate::support::script;

#[test]
fn no_answer_is_an_error() {
    let code = r#"
        seed(7)
        let heap = game(start: 4, moves: fn(n) => [n - k for k in 1..2 if k <= n])
        let subjects = [
            board(3, 4), board(4, 2, piece: "king", holes: ["a1"]), board(1), board(2x2x2), board(1, 3),
            board(10^6), board(shape: ["a b", "é ."], piece: "wazir"), board(3, clues: {2: "a1"}),
            board(edges: [["A", 1], [1, [0, 1]], ["", none]]), queens(1), queens(4), pegs(discs: 2),
            pegs(1, discs: 1), pegs(start: {"ß": [1], "-": [], "": []}), spots(0), spots(2),
            spots(points: ["A", "é"]), heap, heap + heap,
            puzzle(start: 0, moves: fn(n) => {"": n, a: (n + 1) % 3, "->": 0}, goal: 2),
        ]
        let pieces = [
            "A", "b", "C", "a1", "b2", "Nc3", "z99", "0", "1", "2", "3", "12", "9" * 25, "->", "-", "–", "→",
            " ", " ", " ", ",", ";", "\n", "\t", "\r", ".", ":", "(", ")", "[", "]", "|", "/", '#', "@", "~",
            "!", "to", "disc", "from", "é", "ß", "İ", "ﬁ", "２", "🙂", "---", "│", "Q", "x", "none", "'",
        ]
        let deep = []
        for _ in 1..20000 { deep = [deep] }
        let odd = [
            none, true, -1, 0, 13, 2^200, 1.5, -0.0, {}, {from: 1}, {from: "A", to: "C", disc: []}, len, [],
            {part: -1, move: 1}, 1..10^12, 0..3, board(3), heap, solve(board(3, 4)), solve(queens(4)),
            solve(pegs(discs: 40)), solutions(board(3, 4)), permutations(1..12), deep,
        ]
        fn text() => join([random(pieces) for _ in 1..random(1..12)], "")
        fn value(depth) {
            let kind = random(1..4)
            if kind == 1 { random(odd) }
            else if kind == 2 and depth > 0 { [value(depth - 1) for _ in 1..random(1..4)] }
            else { text() }
        }

        for x in subjects {
            for answer in odd + [value(2) for _ in 1..400] {
                let m = mark(x, answer)
                assert m.correct == verify(x, answer) and m.reason != ""
                assert if m.correct { m.at == none } else { m.at >= 1 }
            }
        }"#;
    script(code).prints("");
}

/// The first wrong step is found by `play`, which reads no text and no grid.
#[test]
fn every_spelling_of_a_walk_has_the_same_first_wrong_step() {
    let code = r#"
        seed(3)
        fn first_wrong(b, walk) {
            for step in 1..len(walk) {
                try { b = play(b, walk[step - 1]) } catch { return step }
            }
            if len(walk) < len(cells(b)) { len(walk) + 1 } else { none }
        }
        for _ in 1..300 {
            let [rows, columns] = [random(3..5), random(3..5)]
            let holes = sample(cells(board(rows, columns)), random(0..2))
            let b = board(rows, columns, piece: random(["king", ["knight", "wazir"]]), holes: holes)
            let tour = solve(b)
            if tour == none { continue }

            let walk = take(list(tour), random([len(tour), random(3..len(tour))]))
            if random(0..1) == 1 {
                let [i, j] = sample(0..<len(walk), 2)
                [walk[i], walk[j]] = [walk[j], walk[i]]
            }
            let numbers = dict([[walk[k], k + 1] for k in 0..<len(walk)])
            let sheet = [[get(numbers, [r, c], none) for c in 0..<columns] for r in 0..<rows]
            fn written(blank, gap, end) =>
                join([join([if n == none { blank } else { str(n) } for n in row], gap) for row in sheet], end)

            let names = [square(b, cell) for cell in walk]
            let answers = [
                walk, str(walk), join(names, " "), upper(join(names, "-")), sheet, str(sheet),
                written(".", " ", "\n"), written('#', "\t", "\r\n"), written("", ",", "\n"), written("0", " ", " / "),
            ]
            for answer in answers {
                assert mark(b, answer).at == first_wrong(b, walk), str([b, answer, mark(b, answer)])
            }
        }"#;
    script(code).prints("");
}

#[test]
fn what_is_saved_of_a_solution_is_a_correct_answer() {
    let code = "
        for b in [board(5), board(4, 5, holes: ['a1'], piece: 'king'), board(2x2x3, piece: 'wazir')] {
            for file in ['a.csv', 'a.json'] {
                save(solve(b), file)
                assert verify(b, load(file)) and verify(b, read(file))
            }
            assert verify(b, grid(solve(b)))
        }
        let p = pegs(discs: 3, stacking: 'magnetic')
        save(solve(p), 'a.csv')
        assert verify(p, load('a.csv'))";
    script(code).prints("");
}

#[test]
fn two_spots_stand_for_just_the_moves_between_them() {
    let code = r#"
        seed(5)
        for _ in 1..25 {
            let g = spots(random(1..3), misere: random([true, false]))
            while moves(g) != [] {
                for move in moves(g) {
                    let wins = winner(play(g, move)) == "second"
                    assert mark(g, move).correct == wins

                    let to = split(split(split(move, ")")[1], "[")[0], "~")[0]
                    let short = split(move, "(")[0] + " " + to
                    let m = mark(g, short)
                    assert if wins { m.correct or "does not say which" in m.reason } else { not m.correct }
                }
                g = play(g, random(moves(g)))
            }
        }"#;
    script(code).prints("");
}
