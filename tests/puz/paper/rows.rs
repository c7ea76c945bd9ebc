//! Lists of rows as tables, and the numbers in tables.

use super::{html, pdf};
use crate::support::eval;

/// The rows of a table, with `*` before each title.
fn rows(table: &str) -> Vec<String> {
    let page = html(&format!("document([{table}])")).replace(" class=\"number\"", "");
    let rows = page.lines().filter_map(|line| line.strip_prefix("<tr>")?.strip_suffix("</tr>"));
    let cells = |row: &str| {
        row.replace("<th>", "*").replace("<td>", "").replace("</th>", "|").replace("</td>", "|")
    };
    rows.map(cells).collect()
}

#[test]
fn a_list_of_rows_is_a_table_unless_it_has_only_strings() {
    let cases: [(&str, &[&str]); 6] = [
        ("[[1, 2], 3..4]", &["1|2|", "3|4|"]),
        ("[['n', 'ok'], [1, true]]", &["*n|*ok|", "1|true|"]),
        ("[['a', 1], ['b', 'c']]", &["a|1|", "b|c|"]),
        ("[['name'], ['a', none, 2], []]", &["*name|*|*|", "a||2|", "|||"]),
        ("[['name', 'mark'], ['a', none]]", &["*name|*mark|", "a||"]),
        ("[['a', 'b'], ['c', 'd']]", &[]),
    ];
    for (table, expected) in cases {
        assert_eq!(rows(table), expected, "{table}");
    }
}

#[test]
fn a_table_without_titles_has_no_row_for_them() {
    let pdf = pdf("document([grid(solve(board(5)))])");
    assert_eq!(pdf.strings().len(), 25 + 1);
    assert!(pdf.pages[0].texts[0].at[1] < super::MARGIN + 7.0);
    eval("show(document([[[1, 2], [3, 4]]]))").prints("document\n\n1  2\n3  4\n");
}

#[test]
fn a_fraction_has_few_digits_and_a_typed_number_all() {
    let numbers = "[1/3, -200/3, 10^6/3, 1e-9/3, 0.1 + 0.2, 12.345, 1234567.891, 2.0, 2^70]";
    let expected =
        "0.3333|-66.67|333333.33|3.333e-10|0.3|12.345|1234567.891|2.0|1180591620717411303424|";
    assert_eq!(rows(&format!("[{{x: x}} for x in {numbers}]"))[1..].concat(), expected);
}
