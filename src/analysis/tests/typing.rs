//! Colours, completion and hover help. In the samples, `¦` is the cursor.

use super::*;

fn split(sample: &str) -> (String, usize) {
    (sample.replace('¦', ""), sample.find('¦').unwrap())
}

fn coloured(code: &str, kind: HighlightKind) -> Vec<&str> {
    let parts = highlight(code, &[]).into_iter().filter(|part| part.kind == kind);
    parts.map(|part| &code[part.range]).collect()
}

fn offered(sample: &str) -> Vec<String> {
    let (code, offset) = split(sample);
    let found = complete(&code, offset, &["zebra".to_owned()]);
    found.suggestions.into_iter().map(|suggestion| suggestion.text).collect()
}

fn help(sample: &str) -> Option<Hover> {
    let (code, offset) = split(sample);
    hover(&code, offset, &[])
}

#[test]
fn each_kind_of_token_gets_its_colour() {
    let code = "let e\u{301}\u{a0}= solve(8x8, from: \"😀 {0.5} if\") # len\r\n\
                pegs p { peg min: 1; goal: 2 }\nboard b {\n\u{a0}|.#|\n}";
    assert_eq!(coloured(code, HighlightKind::Keyword), ["let", "peg"]);
    assert_eq!(coloured(code, HighlightKind::Builtin), ["solve", "pegs", "board"]);
    assert_eq!(coloured(code, HighlightKind::Label), ["from", "goal"]);
    assert_eq!(coloured(code, HighlightKind::Number), ["8x8", "0.5", "1", "2"]);
    assert_eq!(coloured(code, HighlightKind::Text), ["\"😀 ", " if\"", "|.#|"]);
    assert_eq!(coloured(code, HighlightKind::Comment), ["# len"]);
}

#[test]
fn a_name_is_the_builtin_just_where_nothing_hides_it() {
    let is_builtin = |sample| help(sample).is_some_and(|help| help.signature.starts_with("len("));
    for sample in [
        "¦len(x)",
        "x.len¦()",
        "let len = ¦len(x)",
        "¦len(x); let len = 1",
        "let len = 1; x.¦len()",
        "fn f(len) => 1\n¦len(x)",
        "if x { let len = 1 }\n¦len(x)",
        "for len in ¦len(x) { }",
        "f([len for len in x], ¦len)",
    ] {
        assert!(is_builtin(sample), "{sample}");
    }
    for sample in [
        "let len = 1\n¦len",
        "let [a, [¦len]] = x",
        "¦len(x)\nfn len(x) => 1",
        "fn len(x) => 1\nx.¦len()",
        "fn f() => ¦len\nlet len = 1",
        "let len = fn(n) => ¦len(n)",
        "for len in x { ¦len }",
        "[¦len for len in x]",
        "try { } catch len { ¦len }",
        "x.¦len",
        "{¦len: 1}",
        "'¦len' # len",
    ] {
        assert!(!is_builtin(sample), "{sample}");
    }
    assert_eq!(hover("len", 0, &["len".to_owned()]), None);
}

#[test]
fn help_is_that_of_the_manual_or_of_the_declaration() {
    let Hover { signature, text, .. } = help("so¦lve(b)").unwrap();
    assert_eq!(
        format!("{signature}\n\n{text}"),
        crate::library::reference::lookup("solve").unwrap()
    );
    assert!(help("b.solve(clo¦sed: true)").unwrap().text.contains("cycles"));
    assert_eq!(help("pegs p {\n di¦sks: 3\n}").unwrap().signature, "pegs(discs:)");

    let own = help("1 # no\n# Twice\n# n.\nfn double(n) {\n 2 * n\n}\ndou¦ble(1)").unwrap();
    assert_eq!((&*own.signature, &*own.text), ("fn double(n)", "Twice\nn."));
    let own = help("let xs = [ # Sides.\n 1]\nxs¦").unwrap();
    assert_eq!((&*own.signature, &*own.text), ("let xs = [ …", "Sides."));
}

#[test]
fn each_place_is_offered_what_fits_there() {
    assert_eq!(
        offered("let zero = 0\nfn f(zeta) { ze¦ }\nfn g(zed) => 1"),
        ["zebra", "zero", "zeta"]
    );
    assert_eq!(offered("whi¦"), ["while"]);
    assert_eq!(offered("print(\"{zeb¦}\")"), ["zebra"]);
    assert_eq!(offered("solve(b, clo¦)"), ["closed: ", "clock"]);
    assert_eq!(offered("pegs p { discs: 3; ¦").last().unwrap(), "route");
    assert_eq!(offered("solve(b, clos¦: true)"), ["closed"]);
    assert_eq!(offered("fn f(a, width = 1) => a\nf(1, wid¦)"), ["width: "]);
    assert_eq!(offered("pegs p {\n  disc¦\n}"), ["discs: "]);
    assert_eq!(offered("board(8, piece: \"gi¦\")"), ["giraffe"]);
    assert_eq!(offered("board(8, piece: gir¦)"), ["\"giraffe\""]);
    assert_eq!(offered("let p = {xpos: 1}\np.x¦"), ["xpos", "xor"]);

    for sample in [
        "# sol¦",
        "1 # ¦\n2",
        "'sol¦'",
        "let sol¦",
        "fn f(a, sol¦) => 1",
        "board sol¦",
        "board b { | s¦ | }",
        "pegs p { peg s¦ }",
        "solve(b, closed: true, clos¦)",
        "8x¦",
    ] {
        assert_eq!(offered(sample), [""; 0], "{sample}");
    }
}

#[test]
fn no_text_or_offset_gives_a_range_outside_the_text() {
    const PIECES: &str = "let ~fn~fn ~for ~ in ~catch ~board b {~pegs p {~peg ~len~solve(~x~1~ = ~=>~\
        ,~;~:~.~(~)~[~]~{~}~\"~'~\\~#~|~\n~ ~method: ";
    let pieces: Vec<&str> = PIECES.split('~').collect();

    let mut random = Rng::with_seed(4);
    for round in 0..1500 {
        let mut code: String =
            (0..random.usize(..12)).map(|_| pick(&mut random, &pieces)).collect();
        if round % 3 == 0 {
            code.insert_str(random.usize(..=code.len()), &awkward_text(&mut random));
        }

        let mut done = 0;
        for Highlight { range, .. } in highlight(&code, &[]) {
            assert!(done <= range.start && code.get(range.clone()).is_some(), "{code:?}");
            done = range.end;
        }
        is_unfinished(&code);
        for offset in 0..code.len() + 2 {
            assert!(hover(&code, offset, &[]).is_none_or(|help| code.get(help.range).is_some()));
        }
        for offset in [random.usize(..=code.len()), random.usize(..=code.len()), usize::MAX] {
            assert!(code.get(complete(&code, offset, &[]).range).is_some(), "{code:?}");
        }
    }
}
