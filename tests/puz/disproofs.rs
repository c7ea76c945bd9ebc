//! Proofs that a board has no tour: their words, pictures and files.

use crate::support::{Folder, eval, project};

const PETERSEN_23: &str = "board(edges: [[i, (i + 1) % 23] for i in 0..22] \
    + [[i, i + 23] for i in 0..22] + [[i + 23, (i + 2) % 23 + 23] for i in 0..22])";

/// For each kind: the name of its sample, the board, and the options.
pub const SAMPLES: [(&str, &str, &str); 10] = [
    ("colours", "board(5)", "closed: true"),
    ("reach", "board(6)", "from: 'a1', through: {2: 'f5'}"),
    ("letters", "board(shape: ['a b', 'c d'], piece: 'wazir')", "spelling: 'abce'"),
    ("symmetry", "board(8)", "closed: true, symmetry: 'quarter'"),
    ("pieces", "board(3, 4)", "closed: true"),
    ("neighbours", "board(edges: [[1,2], [2,3], [3,1], [1,4], [2,5], [3,6]])", "closed: false"),
    ("sweep", PETERSEN_23, "closed: true"),
    ("moves", "board(3, 8)", "closed: true"),
    ("steps", "board(3, 4)", "from: 'a3', through: {4: 'a2'}"),
    ("walks", "board(shape: ['a b', 'c d'], piece: 'wazir')", "spelling: 'abcd'"),
];

fn sample(name: &str) -> String {
    std::fs::read_to_string(project(&format!("tests/samples/no-tour-1/{name}.proof"))).unwrap()
}

/// What `explain` says of the file, or else the error of `load`.
fn judged(text: &str, board: &str, options: &str) -> String {
    let code = format!(
        "try {{ explain({board}, load('a.proof'), {options}) }} catch error {{ error.message }}"
    );
    Folder::new().with("a.proof", text).puz(&["-e", &code]).stdout
}

#[test]
fn each_saved_sample_is_accepted_however_it_was_saved() {
    for (name, board, options) in SAMPLES {
        let text = sample(name);
        assert!(text.contains(&format!("\nby-{name}\n")), "{text}");
        let untidy = format!("\u{feff}\n{}", text.replace('\n', " \r\n\r\n").replace(' ', " \t"));
        for text in [&text, &untidy, &text.trim_end().to_owned()] {
            let verdict = judged(text, board, options);
            assert!(verdict.contains("The disproof is correct. There is no "), "{name}: {verdict}");
        }
    }
}

#[test]
fn a_fresh_disproof_comes_back_from_its_file_and_has_words_and_pictures() {
    for (_, board, options) in SAMPLES {
        let code = format!(
            "let b = {board}
            let proof = disproof(b, {options})
            save(proof, 'a.proof.gz')
            let loaded = load('a.proof.gz')
            assert loaded == proof and starts_with(str(loaded), 'unchecked')
            assert verify(b, loaded, {options}) and explain(loaded) == explain(proof)
            for extension in ['svg', 'png', 'pdf', 'txt', 'html'] {{ save(loaded, 'a.' + extension) }}
            starts_with(explain(proof), 'There is no ')"
        );
        eval(&code).prints("true\n");
    }
}

#[test]
fn given_cells_count_in_an_argument_about_pieces() {
    let rooms = "board(21, piece: 'king', holes: [[i, 10] for i in 1..20])";
    for question in [
        "board(4, 100), from: [1, 0]".to_owned(),
        "play(board(12, piece: 'king'), moves: [[i, 6] for i in 0..11])".to_owned(),
        "play(board(12, piece: 'king'), moves: [[i, 6] for i in 0..11]), closed: true".to_owned(),
        format!("{rooms}, from: [0, 10]"),
        format!("{rooms}, from: [0, 0], to: [5, 5]"),
    ] {
        eval(&format!("'pieces' in json(disproof({question}))")).prints("true\n");
    }
}

#[test]
fn the_ends_of_a_tour_have_the_colours_that_counting_gives() {
    let edges = "[[a, b] for a in 1..8 for b in 11..18]";
    eval(&format!("disproof(board(edges: {edges}), closed: false) != none")).prints("true\n");
}

#[test]
fn there_is_none_where_there_is_a_tour() {
    eval("[disproof(board(10^6), closed: true), disproof(board(1)), disproof(board(3, 4))]")
        .prints("[none, none, none]\n");
}

#[test]
fn it_holds_only_for_its_own_board_and_conditions() {
    let text = sample("pieces");
    for (board, options, verdict) in [
        ("board(3, 4)", "closed: true, from: 'a1'", "is correct"),
        ("board(4, 3)", "closed: true", "line 2: it is about another board"),
        ("board(3, 4, piece: 'king')", "closed: true", "line 2: it is about another board"),
        ("board(3, 4)", "closed: false", "line 3: it holds only for `closed: true`"),
        ("board(3, 4)", "", "line 3: it holds only for `closed: true`"),
    ] {
        let said = judged(&text, board, options);
        assert!(said.contains(verdict), "{board} {options}: {said}");
    }
    eval("verify(spots(2), disproof(board(3))) or verify(board(3), solve(spots(2)))")
        .prints("false\n");
}

#[test]
fn damage_is_named_by_its_line() {
    let text = sample("moves");
    let lines: Vec<&str> = text.lines().collect();
    let last_lemma = lines.len() - 1;
    let with_line = |number: usize, new: &str| {
        [&lines[..number - 1], &[new], &lines[number..]].concat().join("\n")
    };

    for (damaged, line, cause) in [
        (lines[..9].join("\n"), 9, "cut off"),
        (with_line(1, "puz-disproof 2"), 1, "update puz"),
        (with_line(7, "lemma 1 x"), 7, "whole number"),
        (with_line(7, "lemma 99999999999999999999 0"), 7, "whole number"),
        (with_line(7, "lemon 1 0"), 7, "starts with"),
        (with_line(7, "lemma 4000000000 0 1"), 7, "no variable 4000000000"),
        (with_line(7, "lemma 0 4000000000"), 7, "no clause 4000000000"),
        (with_line(7, "lemma 0"), 7, "does not follow"),
        (with_line(7, "cut 1 0 2 3"), 7, "need not leave"),
        (with_line(7, "state 1 2"), 7, "does not belong"),
        (with_line(last_lemma, ""), lines.len(), "ends before"),
        (with_line(lines.len(), "end 1"), lines.len(), "checksum"),
        (text.repeat(2), lines.len() + 1, "goes on after"),
    ] {
        let said = judged(&damaged, "board(3, 8)", "closed: true");
        assert!(said.contains(&format!("line {line}:")) && said.contains(cause), "{cause}: {said}");
    }
}

#[test]
fn the_picture_of_a_graph_colours_the_cells_and_keeps_their_names_as_text() {
    let folder = Folder::new();
    let code =
        "let b = board(edges: [['<a>', 1], ['<a>', 2], [1, 2], ['<a>', 3], ['<a>', 4], [3, 4]])
        save(disproof(b, closed: true), 'a.svg')
        print(explain(disproof(b, closed: true)))";
    let run = folder.puz(&["-e", code]);
    assert!(run.stdout.contains("take away <a>, and the board falls into 2 pieces"), "{run:?}");
    let svg = folder.read("a.svg");
    assert!(svg.contains("&lt;a&gt;") && !svg.contains("<a>") && svg.contains("4 (2)"), "{svg}");
}
