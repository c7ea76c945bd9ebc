//! Runs programs as child processes, and prints what each cost as a Markdown table.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::{ResUse, Wait4};

use crate::Options;

pub const PUZ: &str = env!("CARGO_BIN_EXE_puz");

/// Programs that do the same work. The others are compared with the first.
pub struct Case {
    pub title: String,
    pub programs: Vec<Program>,
}

pub struct Program {
    name: String,
    pub command: Command,
    answer: String,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_bytes: f64,
}

pub fn program_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs").join(name)
}

impl Program {
    pub fn new(
        name: &str,
        path: impl AsRef<OsStr>,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Self {
        let mut command = Command::new(path);
        command.args(arguments).stdin(Stdio::null()).stdout(Stdio::piped());
        Self { name: name.to_owned(), command, answer: String::new() }
    }

    pub fn puz(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        Self::new("puz", PUZ, arguments)
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// Text that the output must contain, so that a wrong answer never counts as a fast one.
    pub fn answers(self, answer: &str) -> Self {
        Self { answer: answer.to_owned(), ..self }
    }

    /// The same task for another build of puz. `None` if this program is not puz.
    fn for_build(&self, path: &Path) -> Option<Self> {
        if self.command.get_program() != PUZ {
            return None;
        }
        let mut twin = Self::new("before", path, self.command.get_args()).answers(&self.answer);
        if let Some(folder) = self.command.get_current_dir() {
            twin.command.current_dir(folder);
        }
        Some(twin)
    }

    /// `None` if the program is not installed.
    pub fn run(&mut self) -> Option<Cost> {
        let started = Instant::now();
        let mut child = match self.command.spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => return None,
            spawned => {
                spawned.unwrap_or_else(|error| panic!("cannot run {:?}: {error}", self.command))
            }
        };
        let output = io::read_to_string(child.stdout.take()?).expect("the output is text");
        let ResUse { status, rusage } = child.wait4().expect("the child can be waited for");
        let wall_seconds = started.elapsed().as_secs_f64();

        assert!(
            status.success() && output.contains(&self.answer),
            "{:?} failed, or printed {output:?}",
            self.command
        );
        let cpu_seconds = (rusage.utime + rusage.stime).as_secs_f64();
        Some(Cost { cpu_seconds, wall_seconds, peak_bytes: rusage.maxrss as f64 })
    }
}

impl Case {
    /// With another build, each program of puz is a case of its own against that build.
    fn against(self, before: Option<&Path>) -> Vec<Self> {
        let Some(path) = before else { return vec![self] };
        let pair = |program: Program| {
            let twin = program.for_build(path)?;
            Some(Self { title: self.title.clone(), programs: vec![program, twin] })
        };
        self.programs.into_iter().filter_map(pair).collect()
    }
}

/// The fastest result of each entrant, or `None` if it gave none. They take turns, so that a busy
/// moment on the machine hits them alike.
pub fn best_in_turns<E, R>(
    entrants: &mut [E],
    runs: u32,
    run: impl Fn(&mut E) -> Option<R>,
    seconds: impl Fn(&R) -> f64,
) -> Vec<Option<R>> {
    let mut best: Vec<Option<R>> = entrants.iter().map(|_| None).collect();
    for _ in 0..runs {
        for (entrant, best) in entrants.iter_mut().zip(&mut best) {
            let results = best.take().into_iter().chain(run(entrant));
            *best = results.min_by(|a, b| seconds(a).total_cmp(&seconds(b)));
        }
    }
    best
}

pub fn compare(group: &str, cases: impl IntoIterator<Item = Case>, runs: u32, options: &Options) {
    println!(
        "\n## {group}\n\nBest of {runs}. A ratio below 1 means that puz took less CPU time.\n"
    );
    let row = |[task, program, cpu, wall, peak, ratio]: [&str; 6]| {
        println!("| {task:24} | {program:10} | {cpu:>8} | {wall:>8} | {peak:>8} | {ratio:>10} |");
    };
    row(["Task", "Program", "CPU s", "Wall s", "Peak MB", "puz / this"]);
    row(["---", "---", "--:", "--:", "--:", "--:"]);
    let mut missing = BTreeSet::new();
    for mut case in cases.into_iter().flat_map(|case| case.against(options.before.as_deref())) {
        let costs = best_in_turns(&mut case.programs, runs, Program::run, |cost| cost.cpu_seconds);
        let ours = costs[0].expect("the first program is puz");
        for (program, cost) in case.programs.iter().zip(costs) {
            let Some(cost) = cost else {
                missing.insert((program.name.clone(), program.command.get_program().to_owned()));
                continue;
            };
            row([
                &case.title,
                &program.name,
                &format!("{:.3}", cost.cpu_seconds),
                &format!("{:.3}", cost.wall_seconds),
                &format!("{:.1}", cost.peak_bytes / f64::from(1 << 20)),
                &format!("{:.2}", ours.cpu_seconds / cost.cpu_seconds),
            ]);
        }
    }
    for (name, path) in missing {
        println!(
            "\n{name} was skipped: there is no {}. `cargo bench -- --help` lists the options.",
            path.display()
        );
    }
}
