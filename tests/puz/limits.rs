//! Huge and deep input gets a result or a limit error, and never a crash or a hang.

use crate::support::{Folder, eval, script};

/// Every way to nest, as the text before and after the inner part.
const NESTINGS: [(&str, &str); 14] = [
    ("(", ")"),
    ("[", "]"),
    ("{a: ", "}"),
    ("{", ": 1}"),
    ("\"{", "}\""),
    ("abs(", ")"),
    ("1.max(", ")"),
    ("[0, 1][", "]"),
    ("[1 for i in [", "]]"),
    ("fn() { ", " }"),
    ("fn(a = ", ") => a"),
    ("if true { ", " }"),
    ("if false {} else if true { ", " }"),
    ("try { 1 } catch { ", " }"),
];

fn nest((before, after): (&str, &str), depth: usize, inner: &str) -> String {
    format!("let x = {}{inner}{}", before.repeat(depth), after.repeat(depth))
}

#[test]
fn nesting_parses_in_linear_time_with_or_without_a_mistake() {
    for nesting in NESTINGS {
        script(nest(nesting, 100, "1")).prints("");
        script(nest(nesting, 100, "1 1")).fails(1, "`1`");
    }
}

#[test]
fn code_nests_256_deep_and_no_deeper() {
    for nesting in
        [("[", "]"), ("if true { ", " }"), ("\"{", "}\""), ("fn() => ", ""), ("-", ""), ("1^", "")]
    {
        script(nest(nesting, 256, "1")).prints("");
        script(nest(nesting, 20_000, "1")).fails(3, "256 levels");
    }
}

#[test]
fn long_chains_are_not_nesting() {
    script(format!("print(0{})", " + 1".repeat(200_000))).prints("200000\n");
    script(format!("print(1{})", ".abs()".repeat(20_000))).prints("1\n");
    script(format!("print(if false {{}}{} else {{ 1 }})", " else if false {}".repeat(20_000)))
        .prints("1\n");
    script(format!("let a = 1; print(len([{}]))", "a, ".repeat(70_000))).prints("70000\n");
}

#[test]
fn a_script_is_16_mib_at_most() {
    script("#".repeat((16 << 20) + 1)).fails(3, "16 MiB");
}

#[test]
fn values_nest_10000_deep() {
    eval(
        "let [x, y] = [[], []]; for i in 2..10_000 { x = [x]; y = [y] }; [len(str(x)), x == y, x <= y, y in {(x): 1}]",
    )
    .prints("[20000, true, true, true]\n");
}

#[test]
fn deeper_values_are_a_limit_error_and_can_be_dropped() {
    let code = "let [x, m, f] = [[], {}, abs]
        for i in 1..200_000 { x = [x]; m = {a: m}; let inner = f; f = fn() => inner }
        for use in [fn() => str(x), fn() => json(m), fn() => x == [x], fn() => x < [x], fn() => {(m): 1}] {
            assert try { use() } catch error { error.kind } == 'limit'
        }
        [x, m, f] = [0, 0, 0]";
    script(code).prints("");
}

#[test]
fn the_depth_of_a_key_counts_from_the_outermost_value() {
    let code = "fn nest(x) { for i in 1..6000 { x = [x] }; x }
        nest({(nest(0)): 1}) == nest({(nest(0)): 1})";
    script(code).fails(3, "10000 levels");
}

#[test]
fn endless_recursion_is_a_short_error() {
    for code in ["fn f() => g(); fn g() => f(); f()", "fn f(n) => map([n], f); f(1)"] {
        assert!(eval(code).fails(3, "base case").stderr.lines().count() < 12);
    }
}

#[test]
fn a_huge_result_is_refused_by_its_size() {
    eval("2^(2^40)").fails(3, "1.1e12 bits");
    eval("[0] * 10^12").fails(3, "1000000000000 elements");
    eval("'a' * 10^14").fails(3, "100000000000000 bytes");
    eval("list(solve(pegs(discs: 64)))").fails(3, "1.8e19 elements");
    for code in [
        "factorial(10^7)",
        "factorial(10^400)",
        "binomial(10^8, 5 * 10^7)",
        "binomial(10^400, 10^6)",
    ] {
        eval(code).fails(3, "an integer may have 2^26");
    }
    for code in ["shift(1, 2^40)", "shift(-1, 10^400)", "product([2^(2^25)] * 1000)"] {
        eval(code).fails(3, "an integer may have 2^26");
    }
    for code in ["fixed(1, 10^14)", "sample(1..10^20, 10^13)", "transpose([[0] * 10^6] * 10^6)"] {
        eval(code).fails(3, "memory limit");
    }
    eval("pegs(discs: 100_001)").fails(3, "100000 discs");
}

#[test]
fn a_ragged_table_takes_time_for_its_cells_only() {
    assert_eq!(eval("table([[1] * 100_000] + [[1]] * 50_000)").output().lines().count(), 50_001);
}

#[test]
fn an_error_far_along_a_line_shows_a_window() {
    assert!(script(" ".repeat(70_000) + "1 / 0").fails(1, ":1:70001").stderr.len() < 1000);
}

#[test]
fn escape_characters_never_reach_the_terminal() {
    for code in ["\x1b[31m", "fail('\x1b[31m')", "1 / 0 # \x1b[31m"] {
        assert!(!script(code).fails(1, "[31m").stderr.contains('\x1b'));
    }
    assert!(!eval("show(board(shape: ['\x1b .']))").output().contains('\x1b'));
}

#[test]
fn no_prefix_of_a_script_makes_the_front_end_panic() {
    let whole = include_str!("../scripts/layout.puz");
    for (end, _) in whole.char_indices() {
        if let Err(error) = puzlang::Session::new(std::io::sink()).eval(&whole[..end]) {
            assert!(error.report().contains("code:"), "{}", error.report());
        }
    }
}

#[test]
fn a_limit_met_in_reading_a_cell_or_a_point_stays_a_limit() {
    for code in
        ["cell(board(5), X)", "warnsdorff(board(5), ties: fn(tied) => X)", "spots(points: {A: X})"]
    {
        eval(&code.replace('X', "1..10^15")).fails(3, "memory limit");
    }
}

/// Only the script's own check can point at the code.
#[test]
fn a_short_comprehension_of_slow_items_sees_the_timeout() {
    let code =
        "let [a, b] = [\"a\" * 10^8, \"a\" * 10^8]; let xs = [b] * 1000; [x == a for x in xs]";
    Folder::new().puz(&["--timeout", "0.3", "-e", code]).fails(3, "let xs");
}
