//! Real workers on loopback: the same answers, whatever happens to them and whoever calls.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use crate::checkpoints::{COUNT, LAYERS, LAYERS_NODES, nodes, wait_for_a_checkpoint};
use crate::support::{Folder, Process, Run, wait_until};

/// It takes long enough to be shared, and no longer.
const BRIEF: &str = "assert count(board(7, 8), closed: true) == 34524432316; len(stats().workers)";

struct Worker {
    process: Process,
    address: String,
}

impl Worker {
    fn start(folder: &Folder, flags: &[&str]) -> Self {
        let arguments = ["worker", "--listen", "127.0.0.1:0", "--threads", "1"];
        let mut process = Process::start(folder.command().args(arguments).args(flags));
        let address = process.line().strip_prefix("puz worker ready on ").unwrap().to_owned();
        Self { process, address }
    }

    fn is_at_work(&self) -> bool {
        let threads = fs::read_dir(format!("/proc/{}/task", self.process.0.id())).unwrap();
        let name = |thread: fs::DirEntry| fs::read_to_string(thread.path().join("comm")).ok();
        threads.flatten().filter_map(name).any(|name| name.starts_with("timely"))
    }
}

fn list<'a>(workers: impl IntoIterator<Item = &'a Worker>) -> String {
    let addresses: Vec<&str> = workers.into_iter().map(|worker| &*worker.address).collect();
    format!("--workers={}", addresses.join(","))
}

fn signal(child: u32, signal: libc::c_int) {
    // SAFETY: the process is a child that has not been waited for.
    assert_eq!(unsafe { libc::kill(child as libc::pid_t, signal) }, 0);
}

/// Holds the worker back meanwhile, so that even a fast machine has most of the work left.
fn wait_for_an_early_checkpoint(folder: &Folder, worker: &Worker) {
    thread::scope(|scope| {
        let waiting = scope.spawn(|| wait_for_a_checkpoint(folder));
        while !waiting.is_finished() {
            signal(worker.process.0.id(), libc::SIGSTOP);
            thread::sleep(Duration::from_millis(40));
            signal(worker.process.0.id(), libc::SIGCONT);
            thread::sleep(Duration::from_millis(10));
        }
    });
}

/// Passes connections on to the worker, and gives its own address. Whatever a caller sends goes to
/// `hear` first.
fn relay(worker: &Worker, hear: impl Fn(&[u8]) + Clone + Send + 'static) -> String {
    fn copy(mut from: TcpStream, mut to: TcpStream, hear: impl Fn(&[u8])) {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            hear(&bytes[..count]);
            if to.write_all(&bytes[..count]).is_err() {
                break;
            }
        }
        to.shutdown(std::net::Shutdown::Both).ok();
    }

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let own_address = listener.local_addr().unwrap().to_string();
    let address = worker.address.clone();
    thread::spawn(move || {
        for caller in listener.incoming().flatten() {
            let callee = TcpStream::connect(&address).unwrap();
            let back = (callee.try_clone().unwrap(), caller.try_clone().unwrap());
            let hear = hear.clone();
            thread::spawn(move || copy(caller, callee, hear));
            thread::spawn(move || copy(back.0, back.1, |_| {}));
        }
    });
    own_address
}

fn children(process: &Process) -> Vec<String> {
    let id = process.0.id();
    let listed = fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap();
    listed.split_whitespace().map(str::to_owned).collect()
}

#[test]
fn every_engine_shares_large_questions_and_keeps_small_ones() {
    let script = r#"
        fn shared(answer) {
            assert [worker.nodes > 0 for worker in stats().workers] == [true, true]
            answer
        }
        print(shared(count(board(7, 8), closed: true)), count(board(5)), stats().workers)
        print(shared(len(layers(pegs(discs: 16, count: 4)))), shared(distance(pegs(discs: 16, count: 5))))
        print(shared(winner(spots(12, misere: true))))
        print(shared(winner(spots(15))), verify(spots(15), solve(spots(15))))
    "#;
    let expected = "34524432316 1728 []\n162 79\nfirst\nfirst true\n";
    let folder = Folder::new().with("worker", script).with("key", "a secret");
    folder.puz(&["--workers", "local:2", "--key-file", "key", "worker"]).prints(expected);
}

#[test]
fn a_run_outlives_a_killed_worker_and_a_frozen_one() {
    for ([question, answer], is_frozen) in [(COUNT, false), (LAYERS, true)] {
        let folder = Folder::new();
        let mut workers = vec![Worker::start(&folder, &[]), Worker::start(&folder, &[])];
        let arguments = [&list(&workers), "--store", "x.store", "-e", question];
        let home = Process::start(folder.command().args(arguments));
        wait_for_an_early_checkpoint(&folder, &workers[0]);

        let lost = workers[0].address.clone();
        if is_frozen {
            signal(workers[0].process.0.id(), libc::SIGSTOP)
        } else {
            drop(workers.remove(0))
        }
        let run = home.finish();
        assert_eq!((run.status, run.stdout.trim()), (Some(0), answer), "{}", run.stderr);
        assert!(run.stderr.starts_with(&format!("warning: lost the worker {lost}: ")), "{run:?}");
        assert!(run.stderr.ends_with("going on with the other one\n"), "{}", run.stderr);
    }
}

#[test]
fn with_no_worker_left_a_search_goes_on_at_home() {
    let folder = Folder::new();
    let workers = [Worker::start(&folder, &[]), Worker::start(&folder, &[])];
    let mut command = folder.command();
    command.env("PUZ_WORKERS", format!(" {} ,\r\n{},", workers[0].address, workers[1].address));
    let home = Process::start(command.args(["-e", "winner(spots(18))"]));
    wait_until(|| workers.iter().all(Worker::is_at_work));
    drop(workers);

    let run = home.finish();
    assert_eq!(run.stdout, "second\n");
    assert!(
        run.stderr.ends_with("going on at home\n") && run.stderr.lines().count() == 2,
        "{run:?}"
    );
}

#[test]
fn workers_drop_the_work_of_a_killed_or_frozen_script_and_a_rerun_resumes() {
    let folder = Folder::new();
    let workers = [Worker::start(&folder, &[]), Worker::start(&folder, &[])];
    let flags = [&list(&workers), "--store", "x.store"];
    let killed = Process::start(folder.command().args(flags).args(["-e", LAYERS[0]]));
    wait_for_an_early_checkpoint(&folder, &workers[0]);
    drop(killed);
    assert!(nodes(&folder, &flags, LAYERS).0 < LAYERS_NODES);

    wait_until(|| !workers.iter().any(Worker::is_at_work));
    let frozen = Process::start(folder.command().args([flags[0], "-e", "winner(spots(18))"]));
    wait_until(|| workers.iter().all(Worker::is_at_work));
    signal(frozen.0.id(), libc::SIGSTOP);
    let next = folder.puz(&[flags[0], "-e", BRIEF]);
    assert_eq!(next.stdout, "2\n");
    assert!(next.stderr.is_empty() || next.stderr.contains("which has another run"), "{next:?}");

    signal(frozen.0.id(), libc::SIGCONT);
    let woken = frozen.finish();
    assert_eq!(woken.stdout, "second\n");
    assert!(
        woken.stderr.contains("stood still") && !woken.stderr.contains("lost"),
        "{}",
        woken.stderr
    );
}

/// Suspends a script at this message to its worker, for longer than any worker waits.
fn run_suspended_at(message: usize) -> Run {
    let folder = Folder::new();
    let worker = Worker::start(&folder, &[]);
    let (home_id, heard) = (Arc::new(OnceLock::new()), Arc::new(AtomicUsize::new(0)));
    let address = relay(&worker, {
        let (home_id, heard) = (home_id.clone(), heard.clone());
        move |_| {
            if heard.fetch_add(1, Relaxed) == message {
                signal(*home_id.wait(), libc::SIGSTOP);
            }
        }
    });

    let home = Process::start(folder.command().args(["--workers", &address, "-e", BRIEF]));
    home_id.set(home.0.id()).unwrap();
    wait_until(|| heard.load(Relaxed) > message);
    thread::sleep(Duration::from_secs(9));
    signal(home.0.id(), libc::SIGCONT);
    home.finish()
}

#[test]
fn a_script_keeps_its_workers_at_whatever_point_it_is_suspended() {
    // Three messages check the worker, the next four gather it, and then the work begins.
    let runs =
        Vec::from_iter((0..=7).map(|message| thread::spawn(move || run_suspended_at(message))));
    let runs = Vec::from_iter(runs.into_iter().map(|run| run.join().unwrap()));

    for run in &runs {
        assert!(run.stdout == "1\n" && !run.stderr.contains("lost"), "{runs:#?}");
    }
    // A worker may have sent its answer before it left, and then there is nothing to warn of.
    assert!(runs.iter().any(|run| run.stderr.contains("stood still")), "{runs:#?}");
}

#[test]
fn a_worker_that_died_while_the_script_was_suspended_is_lost_in_the_end() {
    let folder = Folder::new();
    let worker = Worker::start(&folder, &[]);
    let code = format!("print(1); input(); {BRIEF}");
    let mut home = Process::start(folder.command().args([&list([&worker]), "-e", &code]));
    assert_eq!(home.line(), "1");

    signal(home.0.id(), libc::SIGSTOP);
    drop(worker);
    drop(home.0.stdin.take());
    thread::sleep(Duration::from_secs(3));
    signal(home.0.id(), libc::SIGCONT);

    let run = home.finish();
    assert_eq!(run.stdout, "0\n");
    assert!(
        run.stderr.starts_with("warning: lost the worker") && run.stderr.lines().count() == 1,
        "{run:?}"
    );
}

#[test]
fn local_workers_end_with_the_script_even_if_it_is_killed() {
    let folder = Folder::new();
    for is_killed in [false, true] {
        let mut home =
            Process::start(folder.command().args(["--workers=local:2", "-e", "print(1); input()"]));
        assert_eq!(home.line(), "1");
        let workers = children(&home);
        assert_eq!(workers.len(), 2);

        drop(home.0.stdin.take_if(|_| !is_killed));
        if is_killed {
            drop(home)
        } else {
            drop(home.finish())
        }
        // An orphan that no one has waited for has no command line.
        let has_ended =
            |id: &String| fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty();
        wait_until(|| workers.iter().all(has_ended));
    }
}

#[test]
fn a_worker_keeps_to_its_own_memory_and_a_timeout_to_its_time() {
    let folder = Folder::new();
    let workers = [Worker::start(&folder, &["--memory", "48M"]), Worker::start(&folder, &[])];
    let run = |code: &str| folder.puz(&[&list(&workers), "-e", code]);

    for question in [LAYERS[0], "count(board(8, 9))"] {
        run(question)
            .fails(3, &format!("on the worker {}: ", workers[0].address))
            .fails(3, "--memory");
    }
    run("winner(spots(63), timeout: 0.5)").fails(3, "timeout of 0.5 s");
    run(BRIEF).prints("2\n");
}

#[test]
fn an_address_that_does_not_answer_is_named() {
    let folder = Folder::new();
    let mute = TcpListener::bind("127.0.0.1:0").unwrap();
    let mute_address = mute.local_addr().unwrap().to_string();
    folder
        .puz(&["--workers", &mute_address, "-e", "1"])
        .fails(2, &format!("{mute_address}: it does not answer"));

    // Nothing listens at a caller's end of a connection, and no other test can take its port.
    let caller = TcpStream::connect(&mute_address).unwrap();
    let gone = caller.local_addr().unwrap().to_string();
    folder
        .puz(&["--workers", &gone, "-e", "1"])
        .fails(2, &format!("{gone}: nothing listens there"));

    for wrong in ["7700", "host", ":1", "host:99999", "local:0", "local:two", "local:2,host:1"] {
        folder.puz(&["--workers", wrong, "-e", "1"]).fails(2, "--workers");
    }
    assert_eq!(folder.puz(&["--workers", &gone, "test", "."]).fails(2, &gone).stdout, "");
    Run::of(folder.command().env("PUZ_WORKERS", "").env("PUZ_KEY_FILE", "").args(["-e", "1"]), b"")
        .prints("1\n");
}

#[test]
fn a_worker_listens_beyond_loopback_only_with_a_key() {
    let folder = Folder::new().with("empty", " \n");
    folder.puz(&["worker", "--listen", "0.0.0.0:0"]).fails(2, "--key-file");
    let with_key = |file| folder.puz(&["worker", "--listen", "127.0.0.1:0", "--key-file", file]);
    with_key("empty").fails(2, "is empty");
    with_key("missing").fails(2, "cannot read the key file missing");
}

#[test]
fn garbage_wrong_keys_and_silent_callers_leave_a_worker_serving() {
    let utf_16 = "\u{feff}open sesame\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let folder = Folder::new().with("key", "open sesame").with("wrong", "open barley");
    let folder = folder.with("windows", Vec::from_iter(utf_16));
    let worker = Worker::start(&folder, &["--key-file", "key"]);
    let workers = list([&worker]);

    let call = || TcpStream::connect(&worker.address).unwrap();
    let _silent: Vec<TcpStream> = (0..20).map(|_| call()).collect();
    for garbage in [&b"GET / HTTP/1.1\r\n\r\n"[..], &[0; 64], &vec![0xff; 1 << 22], b"\0\x30short"]
    {
        // The worker may hang up before all is written.
        call().write_all(garbage).ok();
    }
    folder.puz(&[&workers, "--key-file", "wrong", "-e", "1"]).fails(2, "another key");
    folder.puz(&[&workers, "-e", "1"]).fails(2, "it has a key");
    folder.puz(&[&workers, "--key-file", "windows", "-e", BRIEF]).prints("1\n");

    let open = Worker::start(&folder, &[]);
    folder.puz(&[&list([&open]), "--key-file", "key", "-e", "1"]).fails(2, "or none");
}

#[test]
fn traffic_is_encrypted_with_a_key_and_never_holds_the_script() {
    let folder = Folder::new().with("key", "open sesame");
    for flags in [&[][..], &["--key-file", "key"]] {
        let worker = Worker::start(&folder, flags);
        let heard = Arc::new(Mutex::new(Vec::new()));
        let address = relay(&worker, {
            let heard = heard.clone();
            move |bytes| heard.lock().unwrap().extend(bytes)
        });
        folder.puz(&[flags, &["--workers", &address, "-e", BRIEF]].concat()).prints("1\n");

        let heard = String::from_utf8_lossy(&heard.lock().unwrap()).into_owned();
        assert_eq!(heard.contains("frontier"), flags.is_empty());
        assert!(!heard.contains("board(") && !heard.contains("sesame"));
    }
}
