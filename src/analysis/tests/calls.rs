//! Signature help, symbols, and help on the names of other scripts.

use itertools::Itertools;

use crate::analysis::*;

const LIBRARY: &str = "# The cells.\nfn area(rows, columns = rows) => rows * columns\nlet side = 8\nlet m = {key: 1}\n";
const CONTEXT: Context = Context { variables: &[], scripts: &[LIBRARY] };

/// The cursor is at the `|`. The active parameter comes back in angle brackets.
fn call(code: &str) -> Option<String> {
    let found = signature(&code.replace('|', ""), code.find('|').unwrap(), CONTEXT)?;
    let mut slots = found.parameters.iter().enumerate().map(|(index, slot)| match found.active {
        Some(active) if active == index => format!("<{}>", slot.spelling),
        _ => slot.spelling.clone(),
    });
    Some(format!("{}({})", found.name, slots.join(", ")))
}

#[test]
fn the_parameter_at_the_cursor_is_active() {
    let cases = [
        ("sort(|", "sort(<xs>, by:)"),
        ("sort([1, 2, |])", "sort(<xs>, by:)"),
        ("sort(xs, |)", "sort(xs, by:)"),
        ("sort(xs,\n by: |", "sort(xs, <by:>)"),
        ("sort(len(|), by: f)", "len(<xs>)"),
        ("sort(len(xs)|, by: f)", "sort(<xs>, by:)"),
        ("print(1, \"a, b\", |", "print(<values...>)"),
        ("area(1, |", "area(rows, <columns = rows>)"),
        ("3.area(|", "area(rows, <columns = rows>)"),
        ("area(columns: 2, rows: |)", "area(<rows>, columns = rows)"),
        ("fn sort([a, b], c) => 1\nsort(|", "sort(<[a, b]>, c)"),
    ];
    for (code, expected) in cases {
        assert_eq!(call(code).as_deref(), Some(expected), "{code}");
    }
    assert!(call("pegs p { disks: | }").unwrap().contains("<discs:>"));
    for code in ["|", "sort(xs)|", "fn f(a, |", "side(|", "nothing(|", "(|", "[|"] {
        assert_eq!(call(code), None, "{code}");
    }
}

#[test]
fn other_scripts_give_help_unless_their_names_are_hidden() {
    let offered = |code: &str| {
        let found = complete_in(code, code.len(), CONTEXT).suggestions;
        found.into_iter().next().map(|it| (it.text, it.summary)).unwrap()
    };
    assert_eq!(offered("are"), ("area".into(), "The cells.".into()));
    assert_eq!(offered("m.k").0, "key");
    assert_eq!(offered("area(1, col").0, "columns: ");

    let help = |code: &str| hover_in(code, code.len(), CONTEXT).map(|it| it.signature);
    assert_eq!(help("side").as_deref(), Some("let side = 8"));
    assert_eq!(help("let side = 5\nside").as_deref(), Some("let side = 5"));
    assert_eq!(help("columns + rows"), None);
}

#[test]
fn symbols_are_the_top_level_names() {
    let code = "let [a, b] = 1\nboard é { size: 3 }\nfor n in a { let c = n }\nfn f(x) {\n let y";
    let found =
        symbols(code).into_iter().map(|it| (&code[it.name_range], it.kind, &code[it.range]));
    let expected = [
        ("a", SymbolKind::Variable, "let [a, b] = 1"),
        ("b", SymbolKind::Variable, "let [a, b] = 1"),
        ("é", SymbolKind::Puzzle, "board é { size: 3 }"),
        ("f", SymbolKind::Function, "fn f(x) {\n let y"),
    ];
    assert_eq!(found.collect_vec(), expected);
}

#[test]
fn no_text_or_offset_breaks_them() {
    let pieces = "fn |f|area|sort|(|)|[|]|{|}|,|:|.|\"|\r\n|let |=|board |é😀| |# ".split('|');
    let pieces = pieces.collect_vec();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let code: String =
            (0..random.usize(..14)).map(|_| super::pick(&mut random, &pieces)).collect();
        if let Some(found) = signature(&code, random.usize(..=code.len() + 1), CONTEXT) {
            assert!(code.get(found.callee).is_some(), "{code:?}");
        }
        for symbol in symbols(&code) {
            assert!(code[symbol.range].contains(&code[symbol.name_range]), "{code:?}");
        }
    }
}
