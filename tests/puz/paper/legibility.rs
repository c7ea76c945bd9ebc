//! Pictures are laid out for the room that they get.

use super::reader::Pdf;
use super::{assert_near, assert_within_margins, pdf};
use crate::support::Folder;

const CHART: &str = "plot([1, 3, 7, 15], title: 'T', x: 'n')";
const KEY: &str = "solve(board(8, clues: {1: 'a1'}))";

#[track_caller]
fn assert_legible(pdf: &Pdf, what: &str) {
    for text in pdf.pages.iter().flat_map(|page| &page.texts) {
        assert!(text.size >= 6.5, "{what}: {} has {} points", text.text, text.size);
    }
}

#[test]
fn text_stays_legible_in_a_picture_that_shrinks() {
    let items = [
        format!("columns([{CHART}] * 12, 2)"),
        format!("columns([{CHART}] * 3, 3)"),
        "columns([plot({odd: {Monday: 1, Tuesday: 3}, even: {Monday: 2}}, kind: 'bar')], 3)".into(),
        "figure(plot([1, 2]), width: 60)".into(),
        "solve(pegs(discs: 3))".into(),
        "solve(pegs(discs: 4))".into(),
        "columns([solve(pegs(discs: 2))], 2)".into(),
        format!("columns([{KEY}] * 12, 3)"),
        "columns([board(8)], 3)".into(),
    ];
    for item in items {
        let pdf = pdf(&format!("document([{item}], title: 'Sheet')"));
        assert_legible(&pdf, &item);
        assert_within_margins(&pdf);
    }
}

#[test]
fn a_still_is_laid_out_for_its_width() {
    for (value, width) in [(CHART, 50.0), (KEY, 60.0), ("solve(pegs(discs: 3))", 150.0)] {
        let folder = Folder::new();
        folder.puz(&["-e", &format!("save({value}, 'x.pdf', width: {width})")]).prints("");
        let still = Pdf::read(&std::fs::read(folder.path("x.pdf")).unwrap());
        assert_legible(&still, value);
        assert_near(still.pages[0].size[0], width);
    }
}

#[test]
fn a_plan_keeps_the_width_that_it_is_given() {
    for width in [40.0, 60.0, 100.0, 170.0] {
        let pdf = pdf(&format!("document([figure(solve(pegs(discs: 4)), width: {width})])"));
        let [left, right] = pdf.pages[0].extent(0);
        assert_near(right - left, width);
    }
}

#[test]
fn a_narrow_chart_loses_no_words_or_digits() {
    let title = "'word ' * 20, y: 'side ' * 20";
    let charts = [
        format!("plot({{'a name ' * 8: [10^12, 10^12 + 1]}}, title: {title})"),
        format!("plot({{'a name ' * 4: 1, b: 2, c: 3}}, kind: 'bar', title: {title})"),
        format!("plot([1, 2], title: {title})"),
    ];
    let pdf = pdf(&format!("document([columns([{}], 4)])", charts.join(", ")));
    assert_within_margins(&pdf);
    assert!(!pdf.strings().concat().contains('…'));
}

#[test]
fn a_heading_costs_a_page_of_pictures_no_row() {
    let keys = format!("columns([figure({KEY}, caption: 'key')] * 24, 3)");
    assert_eq!(pdf(&format!("document([heading('Answers'), {keys}])")).pages.len(), 2);
}
