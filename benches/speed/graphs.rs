//! Closed tours of hard graphs, and proofs that there are none.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::Options;
use crate::measure::{Program, program_file};

const EXTENSIONS: [&str; 4] = [".col", ".hcp", ".col.gz", ".hcp.gz"];

/// The last rows count the graphs that were settled within so many seconds.
const MARKS: [u64; 4] = [1, 3, 10, 60];

const NO_TOURS: [[&str; 2]; 4] =
    [["petersen", "101"], ["petersen", "1001"], ["snark", "101"], ["snark", "1001"]];

struct Answer {
    wall: Duration,
    output: String,
}

pub fn solve(options: &Options) {
    println!("\n## graphs\n");
    let Some(folder) = &options.graphs else {
        return println!("Skipped: this group needs `--graphs FOLDER`.");
    };
    let limit = Duration::from_secs(options.seconds);
    let names = options.graph_solver.iter().map(|path| format!(" {} |", file_name(path))).join("");
    println!("Wall seconds, with puz on one thread. It also reads the file and checks the tour.\n");
    println!("| Graph | Method | puz |{names}");
    println!("|---|---|--:|{}", "--:|".repeat(options.graph_solver.len()));

    let mut rows = Vec::new();
    for file in graph_files(folder) {
        let mut ours = Program::puz(["--threads", "1"]);
        let real = file.canonicalize().expect("the file exists");
        ours.command.arg("--allow").args(real.parent()).arg(program_file("graph.puz")).arg(&real);
        let peers = options.graph_solver.iter().map(|path| Program::new("peer", path, [&file]));
        let programs = [ours].into_iter().chain(peers);
        let row = programs.map(|mut program| run_within(&mut program.command, limit)).collect_vec();

        let seconds = |answer: &Option<Answer>| match answer {
            Some(answer) => format!("{:.2}", answer.wall.as_secs_f64()),
            None => format!("over {}", options.seconds),
        };
        let method = row[0].as_ref().map_or("", |answer| answer.output.trim());
        println!("| {} | {method} | {} |", file_name(&file), row.iter().map(seconds).join(" | "));
        rows.push(row);
    }

    for mark in MARKS.into_iter().filter(|&mark| mark < options.seconds).chain([options.seconds]) {
        let is_in_time = |answer: &&Answer| answer.wall <= Duration::from_secs(mark);
        let count =
            |column: usize| rows.iter().flat_map(|row| &row[column]).filter(is_in_time).count();
        let counts = (0..=options.graph_solver.len()).map(count).join(" | ");
        println!("| Of {} within {mark} s | | {counts} |", rows.len());
    }
}

pub fn disprove(options: &Options) {
    println!("\n## disproofs\n");
    for [family, size] in NO_TOURS {
        let mut program = Program::puz(["--threads", "1"]);
        program.command.arg(program_file("no_tour.puz")).args([family, size]);
        let answer = run_within(&mut program.command, Duration::from_secs(options.seconds));
        println!(
            "- {family} {size}: {}",
            answer.as_ref().map_or("no answer", |it| it.output.trim())
        );
    }
}

/// Shorter names first, which puts numbered files in order.
fn graph_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("the folder can be read");
    let paths = entries.map(|entry| entry.expect("the folder can be read").path());
    let is_graph = |path: &PathBuf| EXTENSIONS.iter().any(|end| file_name(path).ends_with(end));
    paths.filter(is_graph).sorted_by_key(|path| (path.as_os_str().len(), path.clone())).collect()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `None` if it had to be ended. It must print little, since that is read only afterwards.
fn run_within(command: &mut Command, limit: Duration) -> Option<Answer> {
    let started = Instant::now();
    let mut child =
        command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    while child.try_wait().expect("the child can be waited for").is_none() {
        if started.elapsed() > limit {
            child.kill().and_then(|()| child.wait()).expect("the child can be ended");
            return None;
        }
        std::thread::sleep(Duration::from_millis(2));
    }

    let wall = started.elapsed();
    let output = io::read_to_string(child.stdout.take()?).expect("the output is text");
    assert!(child.wait().is_ok_and(|status| status.success()), "{command:?} failed: {output}");
    Some(Answer { wall, output })
}
