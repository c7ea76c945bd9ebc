//! Exact covers and tilings, against Knuth's DLX1.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use itertools::{Itertools, iproduct};

use crate::Options;
use crate::measure::{Case, PUZ, Program, compare};

/// An exact cover whose items are words.
struct Problem {
    options: Vec<Vec<String>>,
    optional: BTreeSet<String>,
}

type Cells = Vec<[i32; 2]>;

/// The index of the X among `polyominoes(5)`.
const X: usize = 9;

pub fn run(options: &Options) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let case = |title: &str, problem: Problem, tiling: Option<&str>, answer: &str| {
        let path = folder.path().join(title.replace([' ', ','], ""));
        let [json, dlx] = ["json", "dlx"].map(|extension| path.with_extension(extension));
        problem.write(&json, &dlx);

        let direct =
            format!("let x = load('{}'); count(exact_cover(x[0], optional: x[1]))", json.display());
        let ours = puz(tiling.unwrap_or(&direct)).answers(answer);
        let peer = options
            .dlx1
            .iter()
            .map(|dlx1| peer(dlx1, &dlx).answers(&format!(" {answer} solutions")));
        Case { title: title.to_owned(), programs: [ours].into_iter().chain(peer).collect() }
    };
    let alone = |title: &str, code: &str, answer: &str| Case {
        title: title.to_owned(),
        programs: vec![puz(code).answers(answer)],
    };

    let all = "count(tiling(board(6, 10), pieces: polyominoes(5)))";
    let distinct = "count(tiling(board(6, 10), pieces: polyominoes(5)), distinct: true)";
    let dominoes = "count(tiling(board(16), pieces: ['##'], repeat: true))";
    let cases = [
        case("6x10, tiling", pentominoes(false), Some(all), "9356"),
        case("6x10, distinct", pentominoes(true), Some(distinct), "2339"),
        case("6x10, exact_cover", pentominoes(false), None, "9356"),
        case("13 queens, exact_cover", queens(13), None, "73712"),
        case("Langford 12, exact_cover", langford(12), None, "216288"),
        alone("dominoes on 16x16", dominoes, "2444888770250892795802079170816"),
    ];
    compare("cover", cases, options.runs, options);
}

fn puz(code: &str) -> Program {
    Program::puz(["--threads", "1", "-e", code])
}

/// DLX1 reads its standard input, reports on its standard error, and sets no exit status.
fn peer(dlx1: &Path, input: &Path) -> Program {
    Program::new(
        "DLX1",
        "sh",
        [Path::new("-c"), Path::new(r#""$0" <"$1" 2>&1; true"#), dlx1, input],
    )
}

impl Problem {
    fn write(&self, json: &Path, dlx: &Path) {
        let data = serde_json::json!([self.options, self.optional]);
        std::fs::write(json, data.to_string()).expect("the input can be written");

        let items = self.options.iter().flatten().unique();
        let required = items.filter(|item| !self.optional.contains(*item)).sorted().join(" ");
        let bar = if self.optional.is_empty() { "" } else { " | " };
        let options = self.options.iter().map(|option| option.join(" ")).join("\n");
        let text = format!("{required}{bar}{}\n{options}\n", self.optional.iter().join(" "));
        std::fs::write(dlx, text).expect("the input can be written");
    }
}

/// For distinct tilings the X keeps to one quarter of the board, as is usual with DLX1.
fn pentominoes(is_distinct: bool) -> Problem {
    let mut options = Vec::new();
    for (piece, shape) in shapes().iter().enumerate() {
        for (turned, row, column) in iproduct!(orientations(shape), 0..6, 0..10) {
            let cells = turned.iter().map(|[down, across]| [row + down, column + across]);
            let is_left_out = is_distinct && piece == X && (row + 1 >= 3 || column + 1 >= 5);
            if cells.clone().all(|[row, column]| row < 6 && column < 10) && !is_left_out {
                let cells = cells.map(|[row, column]| format!("c{column}r{row}"));
                options.push([format!("P{piece}")].into_iter().chain(cells).collect());
            }
        }
    }
    Problem { options, optional: BTreeSet::new() }
}

fn shapes() -> Vec<Cells> {
    let output =
        Command::new(PUZ).args(["-e", "print(polyominoes(5))"]).output().expect("puz runs");
    let pieces: Vec<Vec<String>> = serde_json::from_slice(&output.stdout).expect("it prints rows");
    let cells = |rows: &Vec<String>| {
        let rows = rows.iter().zip(0..);
        rows.flat_map(|(marks, row)| marks.match_indices('#').map(move |(at, _)| [row, at as i32]))
            .collect()
    };
    pieces.iter().map(cells).collect()
}

fn orientations(shape: &Cells) -> BTreeSet<Cells> {
    let turned = |(axis, down, across): (usize, i32, i32)| {
        let cells = shape.iter().map(|at| [down * at[axis], across * at[1 - axis]]).collect_vec();
        let low =
            cells.iter().fold([i32::MAX; 2], |low, at| [low[0].min(at[0]), low[1].min(at[1])]);
        cells.iter().map(|at| [at[0] - low[0], at[1] - low[1]]).sorted().collect()
    };
    iproduct!(0..2, [1, -1], [1, -1]).map(turned).collect()
}

fn queens(n: usize) -> Problem {
    let option = |(row, column): (usize, usize)| {
        let lines = [("r", row), ("c", column), ("a", row + column), ("b", n + row - column)];
        lines.map(|(kind, number)| format!("{kind}{number:02}")).to_vec()
    };
    let options = iproduct!(0..n, 0..n).map(option).collect_vec();
    Problem { optional: options.iter().flat_map(|option| option[2..].to_vec()).collect(), options }
}

fn langford(n: usize) -> Problem {
    let pairs = iproduct!(1..=n, 0..2 * n).filter(|(gap, first)| first + gap + 1 < 2 * n);
    let option = |(gap, first): (usize, usize)| {
        vec![format!("d{gap:02}"), format!("s{first:02}"), format!("s{:02}", first + gap + 1)]
    };
    Problem { options: pairs.map(option).collect(), optional: BTreeSet::new() }
}
