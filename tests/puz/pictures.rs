//! Picture files, read back.

use std::fs::File;
use std::io::BufReader;

use itertools::Itertools;

use crate::support::{Folder, eval};

fn saved(code: &str) -> Folder {
    let folder = Folder::new();
    folder.puz(&["-e", code]).prints("");
    folder
}

/// The pixels of a GIF's last frame, laid over those before, and the number of frames.
fn last_frame(folder: &Folder, name: &str) -> (Vec<u8>, usize) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(folder.path(name)).unwrap()).unwrap();
    let (width, mut frames) = (usize::from(decoder.width()), 0);
    let mut screen = vec![0; 4 * width * usize::from(decoder.height())];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (row, pixels) in frame.buffer.chunks(4 * usize::from(frame.width)).enumerate() {
            let start = 4 * ((usize::from(frame.top) + row) * width + usize::from(frame.left));
            screen[start..start + pixels.len()].copy_from_slice(pixels);
        }
        frames += 1;
    }
    (screen, frames)
}

#[test]
fn every_value_is_drawn_in_every_format() {
    let code = r#"
        let walk = puzzle(start: 1, moves: fn(n) => {add: n + 1}, goal: 3, draw: fn(n) => [[n, "x"], []])
        let ring = board(edges: [[1, 2], [2, 3], [3, 1]])
        let values = [
            board(1), board(3, holes: ["b2"]), play(board(5), "a1"), solve(board(5, wrap: "torus"), closed: true), solve(board(3x4x2)),
            ring, solve(ring), state_graph(board(3, 4)), queens(1), solve(queens(4)),
            pegs(discs: 0), solve(pegs(discs: 0)), solve(pegs(discs: 2, stacking: "magnetic")), state_graph(pegs(4, discs: 1)),
            spots(0), spots("1+ 1(2)1"), spots(1, variant: "brussels"), spots(2, surface: "torus"), solve(spots(1)),
            walk, solve(walk), game(start: 1, moves: fn(n) => []),
        ]
        for x in values { for format in ["svg", "png", "pdf", "gif", "html"] { save(x, "x." + format, width: 20) }; save(x, "x.txt") }
        for format in ["pdf", "html", "txt"] { save(document([values, columns(values, 3)]), "all." + format) }"#;
    assert!(saved(code).read("x.html").contains("game at 1"));
}

#[test]
fn a_line_has_each_move_and_a_closed_tour_is_closed() {
    let folder = saved(
        "save(solve(board(6), closed: true), 'a.html', style: 'line'); save(solve(board(5)), 'b.html', style: 'line')",
    );
    let moves = |name| {
        folder
            .read(name)
            .lines()
            .filter(|line| line.starts_with("<polyline") && line.contains("data-ticks"))
            .count()
    };
    assert_eq!([moves("a.html"), moves("b.html")], [36, 24]);
}

#[test]
fn a_film_ends_on_the_goal() {
    let folder = saved("save(solve(pegs(discs: 2)), 'x.gif')");
    let (screen, frames) = last_frame(&folder, "x.gif");
    let width = usize::from(
        gif::DecodeOptions::new()
            .read_info(File::open(folder.path("x.gif")).unwrap())
            .unwrap()
            .width(),
    );
    let red: Vec<usize> = screen
        .chunks(4)
        .enumerate()
        .filter(|(_, pixel)| pixel[..3] == [0xec, 0x70, 0x63])
        .map(|(at, _)| at % width)
        .collect();
    assert!(frames > 12 && !red.is_empty() && red.iter().all(|&column| column > width * 2 / 3));
}

#[test]
fn a_word_puzzle_is_grey_and_sized_in_millimetres() {
    let folder = saved(
        "let b = word_puzzle(board(3, 4), 'Größe Straßen!', by: 'letter'); save(b, 'x.svg', width: 100); save(solve(b), 'x.png', width: 100)",
    );
    assert!(
        folder.read("x.svg").contains(r#"width="100mm""#) && folder.read("x.svg").contains(">ß<")
    );
    let mut reader = png::Decoder::new(BufReader::new(File::open(folder.path("x.png")).unwrap()))
        .read_info()
        .unwrap();
    assert_eq!((reader.info().width, reader.info().pixel_dims.unwrap().xppu), (800, 8000));
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert!(
        pixels.contains(&0)
            && pixels.chunks(3).all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2])
    );
}

/// The value of an attribute in a line of SVG.
fn attribute<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

/// Each text of an SVG, with its line.
fn texts(svg: &str) -> Vec<(&str, &str)> {
    let lines = svg.lines().filter(|line| line.starts_with("<text"));
    lines.map(|line| (line.split(['>', '<']).nth(2).unwrap(), line)).collect()
}

/// A game on each surface that must pass through the frame, and whether its sides are glued in
/// opposite directions: the left and the right, and the top and the bottom.
const GLUED_GAMES: [(&str, [bool; 2]); 3] = [
    ("play(spots(2, surface: 'torus'), '1(3)1~3 1(4)3~3')", [false, false]),
    ("play(spots(2, surface: 'klein'), '1(3)1~5 2(4)3')", [true, false]),
    ("play(spots(2, surface: 'projective'), '1(3)1~3 2(4)3')", [true, true]),
];

#[test]
fn on_a_surface_a_curve_comes_back_where_the_arrows_say() {
    for (game, twists) in GLUED_GAMES {
        let svg = saved(&format!("save({game}, 'x.svg')")).read("x.svg");
        let number = |text: &str| text.parse::<f64>().unwrap();
        let points = |line: &str| -> Vec<[f64; 2]> {
            let numbers = attribute(line, "points").split([' ', ',']).map(number);
            numbers.tuples().map(|(x, y)| [x, y]).collect()
        };
        // The four sides come first, then the heads of the arrows, then the curves.
        let lines =
            svg.lines().filter(|line| line.starts_with("<polyline")).map(points).collect_vec();
        let [low, high] = [lines[0][0][0], lines[1][0][0]];
        let sense = |head: &[[f64; 2]], axis: usize| head[1][1 - axis] > head[0][1 - axis];
        assert_eq!(sense(&lines[4], 0) != sense(&lines[5], 0), twists[0], "{game}");
        assert_eq!(sense(&lines[6], 1) != sense(&lines[8], 1), twists[1], "{game}");

        let mut crossings = 0;
        for (before, after) in lines[10..].iter().tuple_windows() {
            let (exit, entry) = (before[before.len() - 1], after[0]);
            let Some(axis) = exit.iter().position(|at| [low, high].contains(at)) else { continue };
            let mut glued = exit.map(|at| low + high - at);
            if !twists[axis] {
                glued[1 - axis] = exit[1 - axis];
            }
            assert!((glued[0] - entry[0]).hypot(glued[1] - entry[1]) < 0.05, "{game}");
            crossings += 1;
        }

        let names = texts(&svg).into_iter().map(|(text, _)| text).sorted().join("");
        let letters: String = ('a'..).take(crossings).flat_map(|letter| [letter; 2]).collect();
        assert!(crossings > 0 && names == format!("1234{letters}"), "{game}: {names}");
    }
}

#[test]
fn a_game_on_a_surface_has_a_film_and_a_picture_in_the_terminal() {
    for (game, [upright, level]) in GLUED_GAMES {
        let folder = saved(&format!("for name in ['x.gif', 'x.txt'] {{ save({game}, name) }}"));
        assert!(last_frame(&folder, "x.gif").1 > 12, "{game}");
        let text = folder.read("x.txt");
        assert!(["▲", "►►", "(2)", "(4)"].iter().all(|sign| text.contains(sign)), "{text}");
        assert_eq!([text.contains('▼'), text.contains("◄◄")], [upright, level], "{text}");
    }
}

#[test]
fn what_fits_in_no_glued_square_gets_a_diagram() {
    let cases = [
        ("spots(2, surface: 2)", "more than one handle"),
        ("spots(1, surface: 1) + spots(1, surface: 1)", "fit its regions on the surface"),
    ];
    for (game, reason) in cases {
        let text = eval(&format!("show({game})")).output();
        assert!(text.contains("This is a diagram") && text.contains(reason), "{text}");
    }
}

#[test]
fn a_key_has_its_coordinates_and_each_number_once_with_the_clues_in_bold() {
    let labelled = "board(piece: 'king', clues: false, shape: ['. 21 . . .', '. . . . .', '. . . . .', '. . . . .', '. . . . 25'])";
    let keys = [
        "solve(board(5, piece: 'king', clues: {21: 'b5', 25: 'e1'}))".to_owned(),
        format!("solve({labelled}, through: {{21: 'b5', 25: 'e1'}})"),
    ];
    for key in keys {
        let svg = saved(&format!("save({key}, 'x.svg')")).read("x.svg");
        let texts = texts(&svg);
        let bold = texts.iter().filter(|(_, line)| line.contains("bold")).map(|(text, _)| *text);
        assert_eq!(bold.collect_vec(), ["21", "25"]);

        let numbers = (1..=25).chain(1..=5).map(|number| number.to_string());
        let expected = numbers.chain(["a", "b", "c", "d", "e"].map(String::from)).sorted();
        assert_eq!(
            texts.iter().map(|(text, _)| *text).sorted().collect_vec(),
            expected.collect_vec()
        );
    }
}

#[test]
fn only_the_holes_that_a_board_encloses_are_filled() {
    let cases = [
        ("['c3', 'd4']", 2),
        ("['c3', 'c4', 'd4']", 3),
        ("['a1', 'f3']", 0),
        ("['c1', 'c2', 'c3', 'd3']", 0),
        ("['a1', 'b2']", 1),
    ];
    for (holes, enclosed) in cases {
        let folder = saved(&format!(
            "let b = board(6, holes: {holes}, piece: 'king')
            let clued = board(6, holes: {holes}, piece: 'king', clues: {{1: 'a6'}})
            save(b, 'plain.svg'); save(clued, 'puzzle.svg'); save(solve(clued), 'key.svg')
            save(word_puzzle(b, join([chr(1071 + n) for n in 1..len(solve(b))], ''), by: 'letter'), 'words.svg')"
        ));
        for name in ["plain.svg", "puzzle.svg", "key.svg", "words.svg"] {
            let fill = if name == "plain.svg" { "fill=\"#9c8a6c" } else { "fill=\"#444444" };
            assert_eq!(folder.read(name).matches(fill).count(), enclosed, "{holes} in {name}");
        }
    }
}

#[test]
fn the_line_of_a_key_passes_no_text() {
    for piece in ["knight", "king", "wazir"] {
        let code = format!(
            "save(solve(board(piece: '{piece}', shape: ['sprung ist mehr als', 'ein Spiel denn er', 'geht um die Ecke'])), 'x.svg')"
        );
        let svg = saved(&code).read("x.svg");
        let number = |text: &str| text.parse::<f64>().unwrap();
        let lines =
            svg.lines().filter(|line| line.starts_with("<polyline") && line.contains("#8e8e8e"));
        let lines =
            lines.map(|line| attribute(line, "points").split([' ', ',']).map(number).collect_vec());
        let points = lines.flat_map(|ends| {
            (0..=50).map(move |step| {
                [0, 1]
                    .map(|axis| ends[axis] + (ends[axis + 2] - ends[axis]) * f64::from(step) / 50.0)
            })
        });
        let points = points.collect_vec();
        assert!(points.len() > 11 * 50);

        for (text, line) in texts(&svg) {
            let [x, baseline, size] =
                ["x", "y", "font-size"].map(|name| number(attribute(line, name)));
            let reach = 0.22 * size * text.len() as f64;
            let is_on_text = |point: &[f64; 2]| {
                (point[0] - x).abs() < reach
                    && (baseline - 0.75 * size..baseline).contains(&point[1])
            };
            assert!(!points.iter().any(is_on_text), "{piece}: {text}");
        }
    }
}

#[test]
fn drawn_text_is_monospaced_and_keeps_its_spaces() {
    let folder = saved(
        r#"fn art(text) => puzzle(start: 0, moves: fn(n) => [], goal: 0, draw: fn(n) => text)
        save(art("  i  |\nW\t|"), "x.svg"); save(art("  i  |\nW\t|"), "x.html")
        save(art("iiii\n|"), "thin.png"); save(art("WWWW\n|"), "wide.png")"#,
    );
    for page in ["x.svg", "x.html"].map(|name| folder.read(name)) {
        let texts = texts(&page);
        assert_eq!(texts.iter().map(|(text, _)| *text).collect_vec(), ["  i  |", "W       |"]);
        assert!(
            texts.iter().all(|(_, line)| line.contains("monospace") && line.contains("preserve"))
        );
    }

    let width = |name| {
        let file = BufReader::new(File::open(folder.path(name)).unwrap());
        png::Decoder::new(file).read_info().unwrap().info().width
    };
    assert_eq!(width("thin.png"), width("wide.png"));
}

#[test]
fn labels_stay_text() {
    let folder = saved(
        r#"let labels = ["<script>", "a&b", "\"", "@@", "\\N", "\u{1b}[2J"]
        let b = board(shape: [join(labels, " ")])
        save(b, "x.svg"); save(b, "x.html"); save(board(edges: [[labels[0], other] for other in drop(labels, 1)]), "x.dot")"#,
    );
    for text in ["x.svg", "x.html"].map(|name| folder.read(name)) {
        assert!(
            [">&lt;script&gt;<", ">a&amp;b<", ">&quot;<", ">@@<"]
                .iter()
                .all(|label| text.contains(label))
                && !text.contains('\x1b')
        );
    }
    assert!(
        [r#"label="a&amp;b""#, r#"label="\"""#, r#"label="\\N""#]
            .iter()
            .all(|label| folder.read("x.dot").contains(label))
    );
}

#[test]
fn what_cannot_be_drawn_is_refused_with_advice() {
    let cases = [
        ("solve(pegs(discs: 64)), 'x.gif'", 3, "animate fewer discs"),
        ("solve(board(10^6)), 'x.png'", 3, "draw a smaller board"),
        ("solve(board(100)), 'x.html'", 3, "as a still"),
        ("state_graph(pegs(4, discs: 6)), 'x.svg'", 3, ".dot"),
        ("board(5), 'x.jpg'", 1, ".svg, .png, .gif, .html, .dot"),
        ("board(5), 'x.dot'", 1, "state_graph"),
        ("[1], 'x.svg'", 1, "has no picture"),
        ("pegs(discs: 1), 'x.svg', style: 'line'", 1, "only boards"),
    ];
    for (arguments, status, advice) in cases {
        eval(&format!("save({arguments})")).fails(status, advice);
    }
}

#[test]
fn the_example_makes_the_gallery() {
    let (folder, example) = (Folder::new(), crate::support::project("examples/pictures.puz"));
    folder.puz(&[example.to_str().unwrap()]).output();
    for entry in std::fs::read_dir(crate::support::project("docs/gallery")).unwrap() {
        assert!(folder.path(entry.unwrap().file_name().to_str().unwrap()).is_file());
    }
}

#[test]
fn on_a_screen_a_still_has_one_frame_and_a_document_never_moves() {
    let mut settings = puzlang::Settings::default();
    settings.medium = puzlang::Medium::Film;
    let (sender, shown) = std::sync::mpsc::channel();
    let host = std::sync::Arc::new(puzlang::MemoryHost::default());
    let mut session = puzlang::Session::with_host(host, settings, move |output| {
        if let puzlang::Output::Picture(picture) = output {
            sender.send((picture.to_svg()?, picture.to_film()?.stops.len())).unwrap();
        }
        Ok(())
    });

    session.eval("show(solve(pegs(discs: 2))); show(document([solve(board(5))]))").unwrap();
    let (still, stops) = shown.try_recv().unwrap();
    assert_eq!((still.matches(">1</text>").count(), stops), (1, 4));
    assert_eq!(shown.try_recv().unwrap().1, 1);
}
