//! Times `puz` against other programs that do the same work: `cargo bench -- [GROUP...] [OPTIONS]`.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    clippy::disallowed_macros,
    reason = "only the core keeps away from the system"
)]

mod boards;
mod clues;
mod cluster;
mod cover;
mod games;
mod graphs;
mod language;
mod measure;
mod pegs;
mod pictures;
mod scaling;
mod sliding;
mod spots;
mod tools;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Options {
    /// The groups to run [default: all]
    groups: Vec<Group>,
    /// Runs of each program, of which the best counts
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Another build of puz, which takes turns with this one at every task, in place of the peers
    #[arg(long, value_name = "PATH")]
    before: Option<PathBuf>,
    #[arg(long, value_name = "PATH", default_value = "/usr/bin/python3")]
    python: PathBuf,
    #[arg(long, value_name = "PATH", default_value = "lua5.4")]
    lua: PathBuf,
    /// The command line of the SPOTS solver
    #[arg(long, value_name = "PATH", default_value = "spots-solver")]
    spots: PathBuf,
    /// A program that counts tours, called as `PATH ROWS COLUMNS [open]`
    #[arg(long, value_name = "PATH")]
    counter: Option<PathBuf>,
    /// A folder of `.col` or `.hcp` files, packed or not, for the group `graphs`
    #[arg(long, value_name = "FOLDER")]
    graphs: Option<PathBuf>,
    /// The time for each of those graphs
    #[arg(long, value_name = "N", default_value_t = 60)]
    seconds: u64,
    /// A program that looks for a Hamiltonian cycle, called as `PATH FILE`. It exits with 0 once it
    /// has an answer. The option can be repeated
    #[arg(long, value_name = "PATH")]
    graph_solver: Vec<PathBuf>,
    /// A breadth-first search of four pegs, called as `PATH DISCS`
    #[arg(long, value_name = "PATH")]
    layers: Option<PathBuf>,
    /// A two-way search of four pegs, called as `PATH START GOAL` with a digit for each disc's peg,
    /// smallest first
    #[arg(long, value_name = "PATH")]
    two_way: Option<PathBuf>,
    /// A Python script that prints the number of positions of the 8-puzzle and their greatest
    /// distance
    #[arg(long, value_name = "PATH")]
    slide: Option<PathBuf>,
    /// Korf's 100 positions of the 15-puzzle for the group `sliding`: 16 numbers to a line, with the
    /// gap first in the goal [default: seeded random positions]
    #[arg(long, value_name = "PATH")]
    korf: Option<PathBuf>,
    /// Knuth's program DLX1, for the group `cover`
    #[arg(long, value_name = "PATH")]
    dlx1: Option<PathBuf>,
    /// In the groups `cluster` and `simulation`, only the tasks with this in their titles
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Group {
    Language,
    Spots,
    /// Sprouts up to 44 spots, and misère play up to 20. It takes most of an hour
    Ladder,
    Tours,
    /// Closed tours of the graphs in a folder
    Graphs,
    Disproofs,
    Counting,
    Clues,
    Pegs,
    /// A hundred positions of the 15-puzzle
    Sliding,
    Search,
    Games,
    /// Exact covers and tilings
    Cover,
    Pictures,
    Scaling,
    /// The formatter, the language server and start-up
    Tools,
    /// Two workers against one thread, and the memory of four
    Cluster,
    /// An estimate for 64 and 1,024 cores
    Simulation,
}

fn main() {
    let options = Options::parse();
    let groups = if options.groups.is_empty() { Group::value_variants() } else { &options.groups };
    for group in groups {
        match group {
            Group::Language => language::run(&options),
            Group::Tours => boards::find(&options),
            Group::Graphs => graphs::solve(&options),
            Group::Disproofs => graphs::disprove(&options),
            Group::Counting => boards::count(&options),
            Group::Clues => clues::run(&options),
            Group::Pegs => pegs::run(&options),
            Group::Sliding => sliding::run(&options),
            Group::Search => language::search(&options),
            Group::Games => games::run(&options),
            Group::Cover => cover::run(&options),
            Group::Pictures => pictures::run(&options),
            Group::Scaling => scaling::run(&options),
            Group::Tools => tools::run(&options),
            Group::Cluster => cluster::measure(&options),
            Group::Simulation => cluster::simulate(&options),
            Group::Spots => spots::run(&options),
            Group::Ladder => spots::ladder(&options),
        }
    }
}
