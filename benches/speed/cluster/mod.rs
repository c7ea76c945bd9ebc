//! Shared work: real workers on loopback, and a simulation of many machines from their traces.

mod replay;
mod run;

use std::path::Path;

use crate::Options;
use crate::measure::best_in_turns;
use replay::{Network, Replay};
use run::Run;

struct Question {
    title: &'static str,
    code: &'static str,
    answer: &'static str,
    /// Whether it is shared as jobs from a top tree, and not in rounds.
    has_top_tree: bool,
}

const fn in_rounds(title: &'static str, code: &'static str, answer: &'static str) -> Question {
    Question { title, code, answer, has_top_tree: false }
}

const fn in_jobs(title: &'static str, code: &'static str, answer: &'static str) -> Question {
    Question { title, code, answer, has_top_tree: true }
}

const COUNT: Question =
    in_rounds("7x11, all tours", "count(board(7, 11))", "284009384703973112680");
const SPROUTS: Question = in_jobs("27 spots", "winner(spots(27))", "first");

/// Each takes one thread about 20 s or more.
const QUESTIONS: [Question; 7] = [
    SPROUTS,
    in_jobs("15 spots, misère", "winner(spots(15, misere: true))", "second"),
    COUNT,
    in_rounds("8x9, closed tours", "count(board(8, 9), closed: true)", "7112881119092574"),
    in_rounds("18 discs, 4 pegs", "sum(layers(pegs(discs: 18, count: 4)))", "68719476736"),
    in_rounds("22 discs, 4 pegs", "distance(pegs(discs: 22, count: 4), method: \"search\")", "385"),
    in_rounds("21 discs, 5 pegs", "distance(pegs(discs: 21, count: 5))", "127"),
];

const SIMULATED: [Question; 3] = [
    SPROUTS,
    COUNT,
    in_rounds("19 discs, 4 pegs", "sum(layers(pegs(discs: 19, count: 4)))", "274877906944"),
];

/// The clusters that are simulated: their machines, and the cores of each.
const CLUSTERS: [[usize; 2]; 2] = [[4, 16], [16, 64]];

const NETWORK: Network = Network { latency: 20e-6, bytes_per_second: 25e9 / 8.0 };

/// One thread against two workers with one each. A count is also made by four, for its memory.
pub fn measure(options: &Options) {
    let runs = options.runs.min(2);
    println!("\n## cluster\n\nBest of {runs}: wall seconds, and the largest process's peak MB.\n");
    println!("| Task | One thread | MB | Workers | Seconds | MB | Speed | Memory |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");

    for question in QUESTIONS.iter().filter(|question| question.is_wanted(options)) {
        let mut teams =
            if question.code.starts_with("count(") { vec![0, 2, 4] } else { vec![0, 2] };
        let run = |workers: &mut usize| Some(Run::of(question, *workers, 1, None));
        let best = best_in_turns(&mut teams, runs, run, |run| run.seconds);
        let best: Vec<Run> = best.into_iter().flatten().collect();

        let alone = &best[0];
        for (workers, shared) in teams.iter().zip(&best).skip(1) {
            println!(
                "| {} | {:.1} | {:.0} | {workers} | {:.1} | {:.0} | {:.2} | {:.0}% |",
                question.title,
                alone.seconds,
                alone.megabytes,
                shared.seconds,
                shared.megabytes,
                alone.seconds / shared.seconds,
                100.0 * shared.megabytes / alone.megabytes,
            );
        }
    }
}

/// Runs each cluster's real processes and threads on this machine's few cores, and replays their
/// traces as if each thread had a core.
pub fn simulate(options: &Options) {
    let Network { latency, bytes_per_second } = NETWORK;
    println!(
        "\n## simulation\n\nThis is a simulation, with a latency of {:.0} µs and {:.0} Gbit/s for each machine.",
        latency * 1e6,
        bytes_per_second * 8e-9
    );
    println!("Seconds: of one real thread, of the simulated cluster, and of the parts of that.\n");
    println!(
        "| Task | One thread | Cores | Cluster | Speed | Start | Jobs | Serial | Network | Waiting |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");

    for question in SIMULATED.iter().filter(|question| question.is_wanted(options)) {
        let alone = Run::of(question, 0, 1, None).cpu_seconds;
        for [machines, cores] in CLUSTERS {
            let folder = tempfile::tempdir().expect("the traces need a folder");
            Run::of(question, machines, cores, Some(folder.path()));
            let Replay { total, start, jobs, serial, network } =
                replay(question, folder.path(), machines, cores);
            println!(
                "| {} | {alone:.1} | {} | {total:.2} | {:.0} | {start:.2} | {jobs:.2} | {serial:.2} | {network:.2} | {:.2} |",
                question.title,
                machines * cores,
                alone / total,
                (total - start - jobs - serial - network).max(0.0),
            );
        }
    }
}

fn replay(question: &Question, folder: &Path, machines: usize, cores: usize) -> Replay {
    let home = replay::read(&run::trace(folder, None));
    let workers: Vec<_> =
        (0..machines).map(|worker| replay::read(&run::trace(folder, Some(worker)))).collect();
    if question.has_top_tree {
        replay::top_tree(&home, &workers, cores, NETWORK)
    } else {
        replay::rounds(&home, &workers, cores, NETWORK)
    }
}

impl Question {
    fn is_wanted(&self, options: &Options) -> bool {
        options.only.as_ref().is_none_or(|part| self.title.contains(part))
    }
}
