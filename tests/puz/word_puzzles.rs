//! Word puzzles from plain text.

use crate::support::{eval, script};

/// The labels along a puzzle's key, from its picture.
fn syllables(text: &str, language: &str) -> String {
    let code = format!(
        r#"let text = "{text}"
        show(solve(word_puzzle(text, language: "{language}"), spelling: text))"#
    );
    let picture = script(code).output();
    let rows = picture.lines().filter_map(|line| line.split('│').nth(1));
    let words: Vec<&str> = rows.flat_map(str::split_whitespace).collect();

    let mut steps: Vec<(usize, &str)> =
        words.chunks(2).map(|tile| (tile[0].parse().unwrap(), tile[1])).collect();
    steps.sort_unstable();
    steps.iter().map(|&(_, label)| label).collect::<Vec<_>>().join("/")
}

#[test]
fn words_are_split_by_the_rules_of_their_language() {
    for (language, text, expected) in [
        ("en", "A happy journey begins today", "A/hap/py/jour/ney/be/gins/to/day"),
        ("de", "Grüße aus der Ferne, RÖSSEL!", "Grü/ße/aus/der/Fer/ne,/RÖS/SEL!"),
        ("de", "Gru\u{308}ße aus der Ferne, Rössel", "Grü/ße/aus/der/Fer/ne,/Rös/sel"),
        ("fr", "Aujourd’hui le cavalier dort !", "Au/jour/d’hui/le/ca/va/lier/dort!"),
        ("en", "“We don't,” said 1,000 cats—all six", "“We/don't,”/said/1,000/cats/all/six"),
        ("en", "a-bout well-meaning one,two", "a/bout/well/mean/ing/one,/two"),
        ("en", "ed\u{ad}ucation ed·ucation is so fun", "ed/ucation/ed/ucation/is/so/fun"),
    ] {
        assert_eq!(syllables(text, language), expected);
    }
}

#[test]
fn short_words_are_split_unless_their_ending_is_silent() {
    for (language, expected) in [
        ("en", "la/zy o/ver eve/ry i/de/a a/bout a/ny a/ble add/ed pag/es"),
        ("en", "one are use eyes the moved times league aren't there's sea"),
        ("de", "A/ber ü/ber o/der O/fen A/bend E/cke A/sche Quark"),
        ("fr", "a/mi o/range é/tonne l’é/glise une aiment langue"),
    ] {
        assert_eq!(syllables(&expected.replace('/', ""), language), expected.replace(' ', "/"));
    }
}

#[test]
fn punctuation_that_stands_free_joins_a_syllable() {
    let text = "— Il dit : « Bonjour ! » — et il part ( vite ) …";
    assert_eq!(syllables(text, "fr"), "—Il/dit:/«Bon/jour!»—/et/il/part/(vite)…");
}

#[test]
fn each_length_gets_a_symmetric_shape_with_one_reading() {
    let code = r#"
        for n in list(7..70) + [99, 150, 203] {
            let text = join(["{k}x" for k in 1..n], " ")
            let made = word_puzzle(text)
            let all_cells = cells(made)
            assert len(all_cells) == n
            assert len(take(solutions(made, spelling: text), 2)) == 1

            let bottom = max([c[0] for c in all_cells])
            let right = max([c[1] for c in all_cells])
            assert all([[c[0], right - c[1]] in all_cells for c in all_cells])
            assert n in [7, 9] or all([[bottom - c[0], c[1]] in all_cells for c in all_cells])
            assert (bottom + 1) * (right + 1) <= 2.2 * n and abs(bottom - right) <= 3

            # A wazir gets everywhere on a shape that is in one piece.
            let beside = fn(c) => [x for x in all_cells if abs(x[0] - c[0]) + abs(x[1] - c[1]) == 1]
            assert sum(layers(puzzle(start: all_cells[0], moves: beside))) == n
        }
    "#;
    script(code).prints("");
}

#[test]
fn a_text_with_many_repeats_has_one_reading() {
    let code = r#"
        for by in ["syllable", "letter"] {
            let text = "the quick brown fox jumps over the lazy dog " * 20
            assert len(take(solutions(word_puzzle(text, by: by), spelling: text), 2)) == 1
        }
    "#;
    script(code).prints("");
}

#[test]
fn a_given_board_splits_words_only_if_a_language_is_named() {
    let text = "let text = 'Grüße aus der Ferne, wo die Rössel springen'";
    eval(&format!("{text}; word_puzzle(board(3, 4), text)")).fails(1, "has 8 syllables");
    eval(&format!("{text}; count(word_puzzle(board(3, 4), text, language: 'de'), spelling: text)"))
        .prints("1\n");
}

#[test]
fn the_seed_decides_the_puzzle() {
    let code = "fn made(n) { seed(n); word_puzzle('Rösselsprung für den Sonntag', by: 'letter') }
        assert made(1) == made(1) and made(1) != made(2)";
    script(code).prints("");
}

#[test]
fn a_text_that_cannot_be_a_puzzle_is_told_why() {
    for (code, status, complaint) in [
        ("word_puzzle('Hello world')", 1, "has 3 syllables, but a knight's tour needs at least 7"),
        ("word_puzzle('?!')", 1, "has 0 syllables"),
        ("word_puzzle('abc', by: 'letter')", 1, "has 3 letters"),
        ("word_puzzle('la ' * 20)", 1, "a second reading"),
        ("word_puzzle('la ' * 10001)", 3, "10000 at most"),
        ("word_puzzle('text', language: 'xx')", 1, "there is no language \"xx\""),
        ("word_puzzle('text', language: 'es')", 1, "choose from \"en\", \"de\", \"fr\""),
        ("word_puzzle(board(3, 4))", 1, "bad `text`"),
    ] {
        eval(code).fails(status, complaint);
    }
}
