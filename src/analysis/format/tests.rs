mod random;
mod style;

use fastrand::Rng;
use include_dir::{Dir, include_dir};
use itertools::Itertools;

use super::*;
use crate::syntax::parse;
use crate::syntax::tokens::{Scanner, TokenKind};

static SCRIPTS: [Dir; 2] = [
    include_dir!("$CARGO_MANIFEST_DIR/examples"),
    include_dir!("$CARGO_MANIFEST_DIR/tests/scripts"),
];

fn try_format(code: &str) -> Outcome<String> {
    format(&Source::new(String::new(), code.to_owned()), 0)
}

#[track_caller]
fn formatted(code: &str) -> String {
    try_format(code).unwrap_or_else(|fault| panic!("{}:\n{code}", fault.message()))
}

/// The syntax tree without its places, and the comments. `None` if the code does not parse.
fn content(code: &str) -> Option<(String, Vec<String>)> {
    let text = clean(code);
    let file = with_stack_for_code(|| parse(&text, 0, declarable_kinds())).ok()?;
    let tree = format!("{:?}", file.body);
    let pieces =
        tree.split("Span { source: 0, ").map(|it| it.split_once('}').map_or(it, |it| it.1));
    let comments = file.comments.iter().map(|span| text[span.bytes()].trim_end().to_owned());
    Some((pieces.collect(), comments.collect()))
}

/// Gives whether the code parses at all.
#[track_caller]
fn check(code: &str) -> bool {
    let Some(before) = content(code) else {
        assert!(try_format(code).is_err(), "{code}");
        return false;
    };
    let once = formatted(code);
    assert!(content(&once) == Some(before), "the meaning changed:\n{code}\n----\n{once}");
    let twice = formatted(&once);
    assert!(twice == once, "a second run changed it:\n{code}\n----\n{once}\n----\n{twice}");
    true
}

fn scripts() -> impl Iterator<Item = &'static str> {
    let files = SCRIPTS.iter().flat_map(Dir::files);
    let scripts = files.filter(|file| file.path().extension().is_some_and(|it| it == "puz"));
    scripts.map(|file| file.contents_utf8().unwrap())
}

#[test]
fn real_scripts_keep_their_trees_and_comments() {
    assert!(scripts().filter(|script| check(script)).count() > 60);
}

#[test]
fn random_scripts_keep_their_trees_and_comments() {
    let effort: u64 = std::env::var("PUZ_TEST_EFFORT").map_or(1, |it| it.parse().unwrap());
    let cases = 1000 * effort;
    let parsed = (0..cases).filter(|&seed| check(&random::script(seed))).count() as u64;
    assert!(parsed > cases * 9 / 10, "only {parsed} parse");
}

#[test]
fn only_strings_and_comments_make_a_line_too_long() {
    for script in scripts().filter(|script| content(script).is_some()) {
        for line in formatted(script).lines().filter(|line| !line.contains(['"', '\'', '#'])) {
            assert!(line.chars().count() <= 100, "{line}");
        }
    }
}

#[test]
fn spaces_and_indentation_make_no_difference() {
    let mut random = Rng::with_seed(1);
    for script in scripts() {
        let script = clean(script);
        let mut scanner = Scanner::new(&script);
        let (mut untidy, mut copied) = (String::new(), 0);
        while let Some(token) = scanner.next() {
            let is_in_string = scanner.open().iter().any(|open| open.is_quote());
            let is_spaced = token.start > copied && !is_in_string;
            untidy += match random.usize(..3) {
                _ if !is_spaced => &script[copied..token.start],
                0 => " ",
                _ => "      ",
            };
            untidy += token.text;
            if token.kind == TokenKind::Newline && !is_in_string {
                untidy += ["", "\t", "   "][random.usize(..3)];
            }
            copied = token.bytes().end;
        }
        assert_eq!(formatted(&untidy), formatted(&script));
    }
}

#[test]
fn the_way_of_saving_is_kept() {
    let untidy = "let  é=\"a\u{a0}b\ne\u{301}\" # pourquoi\u{a0}? 😀\nprint( é )\n";
    let tidy = "let é = \"a\u{a0}b\ne\u{301}\"  # pourquoi\u{a0}? 😀\nprint(é)\n";
    let ways: [fn(&str) -> String; 4] = [
        str::to_owned,
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.replace('é', "e\u{301}"),
    ];
    for save in ways {
        assert_eq!(formatted(&save(untidy)), save(tidy));
    }
    assert_eq!(formatted(&untidy.replace('\n', "\r")), tidy);
    assert_eq!(formatted(&format!("{}\x1a", untidy.replace("  ", "\u{a0}"))), tidy);
}

#[test]
fn long_and_deep_code_is_formatted() {
    let long = [("", " + ", ""), ("[", ", ", "]"), ("f(", ", ", ")"), ("", "; ", "")];
    for (start, separator, end) in long {
        assert!(check(&format!("{start}{}{end}", (0..5000).join(separator))));
    }
    assert!(check(&format!("x{}", ".f()".repeat(5000))));
    assert!(check(&format!("{}1", "-".repeat(100))));
    for (opener, closer) in [("[", "]"), ("f(1, ", ")"), ("if a { ", " }"), ("{a: ", "}")] {
        assert!(check(&format!("{}1{}", opener.repeat(100), closer.repeat(100))));
    }
}
