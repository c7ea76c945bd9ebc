//! Replays the traces of one question, as if every thread had had a core to itself.
//!
//! A trace has what each thread computed between two marks. The replay keeps those times and all
//! that had to wait for what, and adds the network. It knows nothing of the memory bus that a
//! machine's cores share, nor of the threads that copy and encrypt messages. On the other hand, the
//! traced threads took turns on a few cores, and so found their caches cold.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

/// The latencies that it takes to gather the workers: two handshakes and greetings.
const LATENCIES_TO_GATHER: f64 = 20.0;

/// What it takes to wake a machine's threads. The traces cannot tell: theirs waited for a core.
const SECONDS_TO_WAKE: f64 = 20e-6;

#[derive(Clone, Copy)]
pub struct Network {
    /// In seconds, one way.
    pub latency: f64,
    /// What one machine can send.
    pub bytes_per_second: f64,
}

/// A line of a trace.
pub struct Mark {
    name: String,
    number: usize,
    seconds: f64,
}

/// The seconds of a replay. What its parts leave of the total is spent waiting for others.
#[derive(Default)]
pub struct Replay {
    pub total: f64,
    /// Before the workers begin.
    pub start: f64,
    /// All jobs, divided evenly among all cores.
    pub jobs: f64,
    /// What only one thread of a machine can do, or only home.
    pub serial: f64,
    pub network: f64,
}

/// What a worker does up to an exchange.
#[derive(Clone, Default)]
struct Stretch {
    serial: f64,
    /// Until the last core has ended its jobs.
    parallel: f64,
    bytes: f64,
}

/// A worker's seconds for a job of the top tree.
struct Job {
    /// For the news before it, which one thread of the machine takes in at a time.
    intake: f64,
    search: f64,
}

pub fn read(path: &Path) -> Vec<Mark> {
    let text = std::fs::read_to_string(path).expect("puz has written the trace");
    let mark = |line: &str| {
        let mut words = line.split(' ');
        let name = words.next()?.to_owned();
        let [number, nanoseconds] = [words.next()?, words.next()?].map(str::parse::<usize>);
        Some(Mark { name, number: number.ok()?, seconds: nanoseconds.ok()? as f64 * 1e-9 })
    };
    text.lines().map(|line| mark(line).expect("each line is a mark")).collect()
}

/// Each round lasts until its slowest worker has computed and sent. One latency then brings the
/// parcels, and another the word that all have come.
pub fn rounds(home: &[Mark], workers: &[Vec<Mark>], cores: usize, network: Network) -> Replay {
    let mut replay = Replay::begun(home, workers, "job", cores, network);
    let stretches: Vec<Vec<Stretch>> =
        workers.iter().map(|marks| stretches(marks, cores)).collect();

    let rounds = stretches[0].len();
    assert!(stretches.iter().all(|own| own.len() == rounds), "a worker has run out of memory");

    for round in 0..rounds {
        let sending =
            |stretch: &Stretch| stretch.bytes / network.bytes_per_second + 2.0 * network.latency;
        let time = |stretch: &Stretch| stretch.serial + stretch.parallel + sending(stretch);
        let all = stretches.iter().map(|own| &own[round]);
        let slowest = all.max_by(|a, b| time(a).total_cmp(&time(b))).expect("there are workers");

        replay.total += time(slowest);
        replay.serial += slowest.serial;
        replay.network += sending(slowest);
    }
    replay
}

/// Home does what it did, in the same order, and waits for each job that it took back.
pub fn top_tree(home: &[Mark], workers: &[Vec<Mark>], cores: usize, network: Network) -> Replay {
    let mut replay = Replay::begun(home, workers, "done", cores, network);
    let mut jobs = jobs_by_seat(workers);
    let mut intake_free = vec![0.0; workers.len()];
    let mut back_at = HashMap::new();

    let mut now = replay.start;
    for &Mark { ref name, number: seat, seconds } in shared_part(home) {
        match name.as_str() {
            // Some were still out when the root was settled.
            "handed" if let Some(job) = jobs.entry(seat).or_default().pop_front() => {
                let taken = &mut intake_free[seat / cores];
                *taken = f64::max(*taken, now + seconds + network.latency) + job.intake;
                back_at.insert(seat, *taken + job.search + network.latency);
            }
            "returned" => now = now.max(back_at[&seat]),
            _ => {}
        }
        now += seconds;
        replay.serial += seconds;
    }

    // News is sent while the search goes on, unless there is more than the network carries.
    let told = |marks: &Vec<Mark>| named(marks, "told").map(|mark| mark.number as f64).sum::<f64>();
    let sending = workers.iter().map(told).fold(0.0, f64::max) / network.bytes_per_second;
    replay.total = now.max(replay.start + sending);
    replay.network = replay.total - now;
    replay
}

impl Replay {
    /// With home's own try, and the work of all marks that are named `job`.
    fn begun(
        home: &[Mark],
        workers: &[Vec<Mark>],
        job: &str,
        cores: usize,
        network: Network,
    ) -> Self {
        let own_try = &home[..home.len() - shared_part(home).len()];
        let start = own_try.iter().map(|mark| mark.seconds).sum::<f64>()
            + LATENCIES_TO_GATHER * network.latency;
        let work: f64 =
            workers.iter().flat_map(|marks| named(marks, job)).map(|mark| mark.seconds).sum();
        Self { total: start, start, jobs: work / (workers.len() * cores) as f64, ..Self::default() }
    }
}

/// What comes after the mark `begin`.
fn shared_part(marks: &[Mark]) -> &[Mark] {
    let begin = marks.iter().position(|mark| mark.name == "begin");
    &marks[begin.expect("the question was shared") + 1..]
}

fn named<'a>(marks: &'a [Mark], name: &'a str) -> impl Iterator<Item = &'a Mark> {
    marks.iter().filter(move |mark| mark.name == name)
}

/// Each job goes to the core that is free first.
fn stretches(marks: &[Mark], cores: usize) -> Vec<Stretch> {
    let mut all = Vec::new();
    let mut stretch = Stretch::default();
    let mut busy: Vec<f64> = Vec::new();

    for &Mark { ref name, number, seconds } in shared_part(marks) {
        match name.as_str() {
            "wake" => {}
            "job" => {
                *busy.iter_mut().min_by(|a, b| a.total_cmp(b)).expect("jobs follow a fork") +=
                    seconds
            }
            "join" => stretch.parallel += busy.iter().copied().fold(0.0, f64::max),
            "fork" => {
                stretch.serial += seconds + if number > 1 { SECONDS_TO_WAKE } else { 0.0 };
                busy = vec![0.0; number.clamp(1, cores)];
            }
            // An exchange, or the end.
            _ => {
                stretch.serial += seconds;
                all.push(Stretch { bytes: number as f64, ..std::mem::take(&mut stretch) });
            }
        }
    }
    all
}

fn jobs_by_seat(workers: &[Vec<Mark>]) -> HashMap<usize, VecDeque<Job>> {
    let mut jobs: HashMap<usize, VecDeque<Job>> = HashMap::new();
    for &Mark { ref name, number: seat, seconds } in workers.iter().flatten() {
        match name.as_str() {
            "taken" => {
                jobs.entry(seat).or_default().push_back(Job { intake: seconds, search: 0.0 })
            }
            "done" if let Some(job) = jobs.entry(seat).or_default().back_mut() => {
                job.search = seconds
            }
            _ => {}
        }
    }
    jobs
}
