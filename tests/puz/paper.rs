//! Documents and stills as PDF and HTML.

mod fonts;
mod legibility;
mod reader;
mod rows;

use itertools::Itertools;

use crate::support::{Folder, eval};
use reader::Pdf;

const MARGIN: f64 = 20.0;

/// Half of the widest pen, which is how far ink may stray.
const TOLERANCE: f64 = 0.5;

fn saved(value: &str, name: &str) -> Vec<u8> {
    let folder = Folder::new();
    folder.puz(&["-e", &format!("save({value}, '{name}')")]).prints("");
    std::fs::read(folder.path(name)).unwrap()
}

fn pdf(value: &str) -> Pdf {
    Pdf::read(&saved(value, "x.pdf"))
}

fn html(value: &str) -> String {
    String::from_utf8(saved(value, "x.html")).unwrap()
}

/// Each page's texts, without its number.
fn pages(items: &str) -> Vec<String> {
    let pdf = pdf(&format!("document({items})"));
    pdf.pages.iter().map(|page| page.strings().iter().dropping_back(1).join("|")).collect()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 2.0 * TOLERANCE, "{found} is not {expected}");
}

#[track_caller]
fn assert_within_margins(pdf: &Pdf) {
    for page in &pdf.pages {
        let starts = page.texts.iter().dropping_back(1).map(|text| &text.at);
        for point in page.points.iter().chain(starts) {
            let is_inside = |axis: usize| {
                (MARGIN - TOLERANCE..page.size[axis] - MARGIN + TOLERANCE).contains(&point[axis])
            };
            assert!(is_inside(0) && is_inside(1), "{point:?}");
        }
    }
}

#[test]
fn a_booklet_is_small_numbered_and_the_same_every_time() {
    let booklet = r#"document([
        heading("Puzzles"),
        columns([figure(board(8, clues: {1: "a1"}), caption: "Puzzle {n}") for n in 1..30], 2),
        page_break(), heading("Keys"),
        columns([figure(solve(board(8, clues: {1: "a1"})), caption: "Key {n}") for n in 1..30], 3),
    ], title: "Tours")"#;
    let bytes = saved(booklet, "x.pdf");
    assert!(bytes.len() < 300_000 && bytes == saved(booklet, "x.pdf"));

    let pdf = Pdf::read(&bytes);
    assert_within_margins(&pdf);
    for (page, number) in pdf.pages.iter().zip(1..) {
        assert_eq!(page.texts.last().unwrap().text, format!("{number} / {}", pdf.pages.len()));
    }
    let puzzles = |page: &reader::Page| {
        page.strings().iter().filter(|text| text.starts_with("Puzzle ")).count()
    };
    assert_eq!(pdf.pages.iter().map(puzzles).collect_vec()[..7], [4, 6, 6, 6, 6, 2, 0]);
    for part in ["/Title(Tours)", "/Title(Puzzles)", "/Title(Keys)", "/FontFile2"] {
        assert!(pdf.source.contains(part), "{part}");
    }
}

#[test]
fn pages_have_the_size_of_the_paper_or_of_the_still() {
    for (paper, size, name) in [("a4", [210.0, 297.0], "A4"), ("Letter", [215.9, 279.4], "letter")]
    {
        let document = format!("document(['x'], paper: '{paper}')");
        assert_eq!(pdf(&document).pages[0].size.map(f64::round), size.map(f64::round));
        assert!(html(&document).contains(&format!("size: {name};")));
    }

    let folder = Folder::new();
    folder.puz(&["-e", "save(board(shape: ['ab cd']), 'x.pdf', width: 70)"]).prints("");
    let still = Pdf::read(&std::fs::read(folder.path("x.pdf")).unwrap());
    assert_near(still.pages[0].size[0], 70.0);
    assert_eq!(still.strings(), ["1", "a", "b", "ab", "cd"]);
    assert_near(pdf("board(20000, 1)").pages[0].size[1], 5000.0);
}

#[test]
fn no_page_is_blank() {
    let items =
        "[page_break(), 'a', page_break(), page_break(), '', page_break(), 'b', page_break(), '']";
    assert_eq!(pages(items), ["a", "b"]);
    assert_eq!(html(&format!("document({items})")).matches("<hr>").count(), 1);
    assert_eq!(pages("[columns(['a', page_break(), 'b', 'c', page_break()], 2)]"), ["a", "b|c"]);
    assert_eq!(pages("[[], columns([], 2), [{}]]"), [""]);
}

#[test]
fn a_heading_stays_with_what_follows_wherever_the_page_ends() {
    let followers = [
        "\"next\\nline\\nend\"",
        "[{next: 1}, {next: 2}]",
        "figure(board(60, 4), caption: 'next')",
        "['Intro', columns([figure(board(9), caption: 'next')], 2)]",
    ];
    let sections = format!(
        "[[\"line\\n\" * n, heading('Head'), follower, page_break()] for n in 38..49 for follower in [{}]]",
        followers.join(", ")
    );
    let pdf = pdf(&format!("document({sections})"));
    assert_within_margins(&pdf);

    let with_heading =
        pdf.pages.iter().filter(|page| page.strings().contains(&"Head")).collect_vec();
    assert_eq!(with_heading.len(), 12 * followers.len());
    assert!(with_heading.iter().all(|page| page.strings().contains(&"next")));
}

#[test]
fn a_paragraph_loses_no_word_between_lines_and_pages() {
    let pdf = pdf("document([join([str(n) for n in 1..3000], ' '), 'x' * 500])");
    assert!(pdf.pages.len() > 2);
    assert_within_margins(&pdf);

    let lines = pdf.strings().into_iter().filter(|line| !line.contains('/'));
    let (long, numbers): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('x'));
    assert_eq!(numbers.join(" "), (1..=3000).join(" "));
    assert!(long.concat().len() == 500 && long.iter().all(|line| line.len() < 80));
}

#[test]
fn a_figure_has_its_width_unless_there_is_no_room() {
    let width = |item: &str| {
        let pdf = pdf(&format!("document([{item}])"));
        assert!(pdf.pages.len() == 1, "{item}");
        assert_within_margins(&pdf);
        let [left, right] = pdf.pages[0].extent(0);
        right - left
    };
    assert_near(width("figure(pegs(discs: 3), width: 50)"), 50.0);
    assert_near(width("figure(pegs(discs: 3), width: 5000)"), 170.0);
    assert_near(width("columns([pegs(discs: 8)], 2)"), 81.0);
    assert!(width("heading('Tall'), figure(board(200, 3), caption: 'It ' * 200)") < 10.0);
}

#[test]
fn columns_fill_rows_and_keep_a_mixed_list_in_one_cell() {
    let pdf = pdf("document([columns([['a', 'b'], [heading('c'), 'd'], 'e'], 3)])");
    let [a, b, c, d, e] = ["a", "b", "c", "d", "e"].map(|text| pdf.pages[0].find(text).at);
    assert!(a[0] < b[0] && b[0] < c[0] && c[0] == d[0] && e[0] == a[0]);
    assert!(a[1] == b[1] && c[1] < d[1] && d[1] < e[1]);
}

#[test]
fn a_table_repeats_its_header_and_aligns_its_numbers() {
    let table = "[{name: \"pupil {n}\", score: n} for n in 1..100] + [{note: 'late'}]";
    for items in [table.to_owned(), format!("[columns(['beside', {table}], 2)]")] {
        let pdf = pdf(&format!("document({items})"));
        assert_within_margins(&pdf);
        assert!(pdf.pages.len() > 2);
        for page in &pdf.pages {
            assert!(
                ["name", "score", "note"]
                    .iter()
                    .all(|title| page.find(title).font.ends_with("Bold"))
            );
        }
        assert!(pdf.pages[0].find("9").at[0] > pdf.pages[0].find("10").at[0]);
        assert_eq!(pdf.strings().iter().filter(|text| text.starts_with("pupil")).count(), 100);
        assert!(!pdf.strings().contains(&"none"));
    }
}

#[test]
fn a_table_that_is_too_wide_or_high_loses_nothing() {
    let wide = "document([dict([[\"key{n}\", \"cell{n}\"] for n in 1..60])])";
    let (printed, page) = (pdf(wide), html(wide));
    assert_within_margins(&printed);
    for cell in (1..=60).map(|n| format!("cell{n}")) {
        assert!(printed.strings().contains(&&cell[..]) && page.contains(&format!(">{cell}<")));
    }

    let high = pdf("document([{a: 'word ' * 3000, b: 'x' * 900}])");
    assert_within_margins(&high);
    let text = high.strings().concat();
    assert_eq!([text.matches("word").count(), text.matches('x').count()], [3000, 900]);
}

#[test]
fn the_text_of_users_stays_text() {
    const TEXT: &str = r#"</title><script>"&amp;@@ (a) \ #*"#;
    let document = format!(
        "document([[t, heading(t), [dict([[t, t]])], figure(board(1), caption: t)] for t in ['{TEXT}']], title: '{TEXT}')"
    );
    assert_eq!(pdf(&document).strings().iter().filter(|text| **text == TEXT).count(), 6);

    let page = html(&document);
    let escaped = r"&lt;/title&gt;&lt;script&gt;&quot;&amp;amp;@@ (a) \ #*";
    assert!(page.matches(escaped).count() == 7 && !page.contains("<script"));
    assert_eq!(pages(r#"["a\u{1b}[2J\u{0}"]"#), [r"a\u{1b}[2J\u{0}"]);
}

#[test]
fn drawn_text_is_monospaced_and_clues_are_bold() {
    let art = "puzzle(start: 0, moves: fn(n) => [], goal: 0, draw: fn(n) => ['  i  |', 'WWW'])";
    let pdf = pdf(&format!("document([{art}, solve(board(5, clues: {{13: 'c3'}}))])"));
    let fonts = ["  i  |", "13", "14"].map(|text| &pdf.pages[0].find(text).font);
    assert_eq!(fonts, ["DejaVuSansMono", "DejaVuSans-Bold", "DejaVuSans"]);
}

#[test]
fn a_figure_alone_is_an_image_with_its_caption_style_and_width() {
    let key = "figure(solve(board(5)), caption: 'A <key>', style: 'line', width: 60)";
    let svg = String::from_utf8(saved(key, "x.svg")).unwrap();
    assert!(svg.contains(r#"width="60mm""#) && svg.contains(">A &lt;key&gt;<"));
    assert!(!svg.contains(">25<"));

    let size = |value: &str| {
        let reader = png::Decoder::new(std::io::Cursor::new(saved(value, "x.png"))).read_info();
        reader.unwrap().info().size()
    };
    let [bare, captioned] = ["board(5)", "figure(board(5), caption: 'word ' * 30)"].map(size);
    assert!(bare.0 == captioned.0 && bare.1 < captioned.1);
}

#[test]
fn what_has_no_rows_can_be_saved_in_each_format_that_the_hint_names() {
    let values = [
        "plot([1, 2])",
        "tiles([[1]])",
        "board(3)",
        "pegs(discs: 1)",
        "document([])",
        "heading('a')",
    ];
    for value in values {
        let error = eval(&format!("save({value}, 'x.csv')")).stderr;
        let formats = error.split_once("save it as").expect(&error).1.lines().next().unwrap();
        for extension in formats.split([' ', ',']).filter(|word| word.starts_with('.')) {
            saved(value, &format!("x{extension}"));
        }
    }
}

#[test]
fn a_document_can_be_grey() {
    let folder = Folder::new();
    folder
        .puz(&["-e", "save(document([columns([pegs(discs: 3)], 2)]), 'x.html', colour: false)"])
        .prints("");
    let page = folder.read("x.html");
    let colours = page.split("=\"#").skip(1).map(|rest| &rest[..6]).collect_vec();
    assert!(colours.len() > 5 && colours.iter().all(|colour| *colour == colour[..2].repeat(3)));
}

#[test]
fn a_document_can_be_printed_and_shown() {
    let document = "document([heading('Head'), 'Text', columns([[{n: 1}]], 2)], title: 'Sheet')";
    eval(&format!("print({document})")).prints("document \"Sheet\" with 3 items\n");
    eval(&format!("show({document})")).prints("Sheet\n\nHead\n────\n\nText\n\nn\n-\n1\n");
}

#[test]
fn mistakes_are_named() {
    let cases = [
        ("document(['a', ['b', 7]])", 1, "7, which is `items[1][1]`"),
        ("document([solve(board(3))])", 1, "no solution"),
        ("document(['a', {n: 1}])", 1, "only maps"),
        ("document([[solve(board(3))]])", 1, "no solution"),
        ("document([[1, board(3)]])", 1, "1, which is `items[0][0]`"),
        ("document([page_break])", 1, "call it"),
        ("document([], paper: 'legal size')", 1, "letter"),
        ("columns(['a'], 0)", 1, "from 1 to 12"),
        ("let c = 'a'; for n in 1..9 { c = columns([c], 2) }", 3, "4 deep"),
        ("let x = []; for n in 1..20000 { x = [x] }; document(x)", 3, "10000"),
        ("figure('a')", 1, "has no picture"),
        ("figure(board(3), width: 0)", 1, "millimetres"),
        ("figure(pegs(discs: 1), style: 'line')", 1, "only boards"),
        ("heading([1])", 1, "a string"),
        ("save([board(3)], 'x.pdf')", 1, "document(items)"),
        ("save(document([]), 'x.png')", 1, ".pdf, .html or .txt"),
        ("save(document([]), 'x.pdf', width: 50)", 1, "figure(x, width:"),
        ("save(document([['a', page_break()]] * 5001), 'x.pdf')", 3, "5000 pages"),
    ];
    for (code, status, complaint) in cases {
        eval(code).fails(status, complaint);
    }
}
