//! One question, with workers that are started for it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use wait4::Wait4;

use super::Question;
use crate::measure::{PUZ, Program};

/// What the workers of one run may take together. By default each would count on the whole machine.
const WORKERS_MEGABYTES: usize = 10_000;

pub struct Run {
    pub seconds: f64,
    /// Those of home alone.
    pub cpu_seconds: f64,
    /// The peak of the largest process.
    pub megabytes: f64,
}

/// The file of a worker's trace, or of home's.
pub fn trace(folder: &Path, worker: Option<usize>) -> PathBuf {
    folder.join(worker.map_or("home".to_owned(), |worker| worker.to_string()))
}

impl Run {
    /// Home has one thread, and each worker so many. With a folder, they all keep traces.
    pub fn of(question: &Question, workers: usize, threads: usize, traces: Option<&Path>) -> Self {
        let trace_flag = |worker: Option<usize>| {
            traces.map(|folder| format!("--trace={}", trace(folder, worker).display()))
        };
        let start = |worker: usize| {
            start_worker(threads, WORKERS_MEGABYTES / workers, trace_flag(Some(worker)))
        };
        let (children, addresses): (Vec<Child>, Vec<String>) = (0..workers).map(start).unzip();

        let mut home = Program::puz(["--threads", "1", "--workers", &addresses.join(",")]);
        home.command.args(trace_flag(None)).args(["-e", question.code]);
        let cost = home.answers(question.answer).run().expect("puz is built");

        let peak_bytes = children.into_iter().map(end_worker).fold(cost.peak_bytes, f64::max);
        Self {
            seconds: cost.wall_seconds,
            cpu_seconds: cost.cpu_seconds,
            megabytes: peak_bytes / f64::from(1 << 20),
        }
    }
}

/// The process, and its address.
fn start_worker(threads: usize, megabytes: usize, flag: Option<String>) -> (Child, String) {
    let mut command = Command::new(PUZ);
    command.args(["worker", "--listen", "127.0.0.1:0", "--until-end-of-input"]);
    command.args([format!("--threads={threads}"), format!("--memory={megabytes}M")]).args(flag);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("puz is built");

    let mut ready = String::new();
    let output = child.stdout.take().expect("it is piped");
    BufReader::new(output).read_line(&mut ready).expect("the worker prints a line");
    let address = ready.split_whitespace().last().expect("that ends in its address");
    (child, address.to_owned())
}

/// Its peak, in bytes.
fn end_worker(mut child: Child) -> f64 {
    drop(child.stdin.take());
    child.wait4().expect("the child can be waited for").rusage.maxrss as f64
}
