//! Charts, in the terminal and in files.

use crate::support::{Folder, Run, eval, script};

fn shown(chart: &str) -> Run {
    eval(&format!("show({chart})"))
}

/// The texts of a chart's SVG, in order.
fn texts(chart: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.puz(&["-e", &format!("save({chart}, 'x.svg')")]).prints("");
    let text = |line: &str| Some(line.strip_suffix("</text>")?.split_once('>')?.1.to_owned());
    folder.read("x.svg").lines().filter_map(text).collect()
}

#[test]
fn each_form_of_data_gives_the_same_chart() {
    let code = "
        let usual = plot([[1, 3], [2, 4], [3, 5]])
        assert plot([3, 4, 5]) == usual and plot(3..5) == usual and plot([3.0, 4, 5]) == usual
        assert plot({3: 5, 1: 3, 2: 4}) == usual and plot([3, 4, 6]) != usual
        assert plot({a: 1, b: none, c: 2}) == plot([['a', 1], ['b', none], ['c', 2]])
        assert plot({s: 3..5, t: {2: 1}}) == plot({s: [3, 4, 5], t: [[2, 1]]})";
    script(code).prints("");
}

#[test]
fn ticks_are_round_numbers_of_any_size() {
    for (chart, expected) in [
        ("plot([3, 17])", "2 4 6 8 10 12 14 16 18 1 2"),
        ("plot([-0.25, 0.3])", "-0.3 -0.2 -0.1 0 0.1 0.2 0.3 1 2"),
        ("plot({a: 2, b: 3}, kind: 'bar')", "0 1 2 3 a b"),
        ("plot([2, 40], log: true)", "2 5 10 20 50 1 2"),
        ("plot([1, 10^12], log: true)", "1 10² 10⁴ 10⁶ 10⁸ 10¹⁰ 10¹² 1 2"),
        ("plot([10^5000, 10^5003], log: true)", "10⁵⁰⁰⁰ 10⁵⁰⁰¹ 10⁵⁰⁰² 10⁵⁰⁰³ 1 2"),
        (
            "plot([0, -3 * 10^400], kind: 'bar')",
            "-3×10⁴⁰⁰ -2.5×10⁴⁰⁰ -2×10⁴⁰⁰ -1.5×10⁴⁰⁰ -10⁴⁰⁰ -5×10³⁹⁹ 0 1 2",
        ),
    ] {
        assert_eq!(texts(chart).join(" "), expected, "{chart}");
    }
}

#[test]
fn bars_in_the_terminal_have_their_names_and_numbers() {
    let chart = shown("plot([['a', 10], ['a', -5], ['b', 2.5]], kind: 'bar', title: 'T')").output();
    let lines: Vec<&str> = chart.lines().collect();
    let length = |line: usize| lines[line].matches('█').count();

    assert_eq!(lines[0], "T");
    assert!(lines[1].ends_with("█ 10") && lines[2].ends_with("█│ -5"), "{chart}");
    assert!(lines[3].starts_with('b') && lines[3].ends_with("█ 2.5"), "{chart}");
    assert!(length(1).abs_diff(2 * length(2)) <= 1 && length(1).abs_diff(4 * length(3)) <= 2);
}

#[test]
fn a_logarithmic_axis_warns_of_what_it_leaves_out() {
    let run = shown("plot([1, 0, -2, 165575218320, 2^10000], kind: 'bar', log: true)");
    assert_eq!(run.status, Some(0));
    assert!(run.stderr.contains("leaves out 2 values"), "{run:?}");
    assert!(run.stdout.contains(" 165575218320\n") && run.stdout.contains(" 1.995×10^3010\n"));
}

#[test]
fn labels_stay_text() {
    let chart = r#"plot({"<i>": {"a&b": 1}}, title: "<script>", x: "\u{1b}[2J", y: '"')"#;
    let texts = texts(chart);
    for text in ["&lt;script&gt;", "&lt;i&gt;", "a&amp;b", "&quot;"] {
        assert!(texts.iter().any(|found| found == text), "{texts:?}");
    }
    assert!(!shown(chart).output().contains('\x1b'));
}

#[test]
fn any_data_fit_the_terminal_and_the_page() {
    let all_data = [
        "[5]",
        "[1e-320, 3e-320]",
        "[1.7e308, 1, -1.7e308]",
        "[10^30, 10^30 + 1]",
        "[10^12, 10^12 + 1]",
        "[0.1, 0.1 + 1e-13, none]",
        "[[2^5000, 1], [-(2^5001), 2^9000]]",
        "[none, [3, 1], none, [3, 2], [1, 0]]",
        "[k * k % 1009 for k in 1..20000]",
        "[['長い名前 ' * k, k] for k in 1..40]",
        "{a: [], '': [1, 2], ['x'] * 40: {'': 1}}",
        "dict([[k, [k, 2 * k]] for k in 1..12])",
    ];
    for data in all_data {
        let code = format!(
            "for kind in ['line', 'bar', 'scatter'] {{ for log in [false, true] {{
                let chart = plot({data}, kind: kind, log: log, title: 'a title ' * 20, y: 'y' * 200)
                show(chart)
                save(chart, kind + str(log) + '.svg')
                print('end')
            }} }}"
        );
        let folder = Folder::new();
        let run = folder.puz(&["-e", &code]);
        assert_eq!(run.status, Some(0), "{data}: {}", run.stderr);

        for chart in run.stdout.split("end\n") {
            assert!(chart.lines().count() <= 24, "{chart}");
            assert!(chart.lines().all(|line| line.chars().count() <= 100), "{chart}");
        }
        for name in ["line", "bar", "scatter"].map(|kind| format!("{kind}true.svg")) {
            for svg in [folder.read(&name), folder.read(&name.replace("true", "false"))] {
                let is_wrong = ["NaN", "inf", "=\"-"].iter().any(|wrong| svg.contains(wrong));
                assert!(!is_wrong && svg.len() < 3_000_000, "{data}: {name}");
            }
        }
    }
}

#[test]
fn wrong_data_are_named() {
    for (code, status, complaint) in [
        ("plot([])", 1, "no numbers to plot"),
        ("plot({a: [], b: [none]})", 1, "no numbers to plot"),
        ("plot(3)", 1, "expected a list of numbers"),
        ("plot([['n', 'moves'], [3, 7]])", 1, "a row of titles"),
        ("plot([[1, 2, 3]])", 1, "expected a pair"),
        ("plot([{n: 1}])", 1, "pick two fields"),
        ("plot({a: [1], b: [true]})", 1, "in the series \"b\", expected a number"),
        ("plot([0, -1], log: true)", 1, "only numbers above 0"),
        ("plot([1], kind: 'pie')", 1, "there is no kind of chart \"pie\""),
        ("plot([1], x: [1])", 1, "a string to show as a label"),
        ("plot(1..10^12)", 3, "1000000 points at most"),
    ] {
        eval(code).fails(status, complaint);
    }
}
