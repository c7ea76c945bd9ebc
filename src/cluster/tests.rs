//! A worker against callers that know the greeting, and then misbehave.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use super::channel::Channel;
use super::faults::{Breakdown, VERSION};
use super::greeting::{self, Complaint, Purpose, Roster};
use super::*;
use crate::host::{Cluster, Member, lock};
use crate::session::{Session, Settings};

static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// It serves until the tests end.
fn start_worker() -> String {
    let worker = Worker::bind("127.0.0.1:0", Key::default(), Settings::default(), None).unwrap();
    let address = worker.ready_line().rsplit(' ').next().unwrap().to_owned();
    std::thread::spawn(move || worker.serve(&|warning| lock(&WARNINGS).push(warning)));
    address
}

static WORKER: LazyLock<String> = LazyLock::new(start_worker);

fn deadline() -> Instant {
    Instant::now() + Duration::from_secs(60)
}

fn assert_serving(address: &str) {
    let workers: Arc<dyn Cluster> =
        Arc::new(Workers::check(&[address.to_owned()], Key::default()).unwrap());
    let mut session = Session::new(std::io::sink());
    session.set_cluster(workers, None);
    let code = "count(board(7, 8), closed: true); len(stats().workers)";
    assert_eq!(session.eval(code).unwrap().as_i64(), Some(1));
}

/// A connection that the worker has handed to timely.
fn joined(address: &str) -> TcpStream {
    let join = Purpose::Join { question: 7 };
    let (mut channel, _) = greeting::call_all(&[address], Key::default(), join).remove(0).unwrap();
    assert!(channel.receive::<bool>(deadline()).unwrap());
    let workers = vec![Member { address: address.to_owned(), threads: 1 }];
    channel.send(&Roster { workers, rank: 0 }).unwrap();
    assert_eq!(channel.receive::<Option<Complaint>>(deadline()).unwrap(), None);
    channel.socket
}

#[test]
fn different_versions_refuse_each_other_by_name() {
    let socket = TcpStream::connect(&*WORKER).unwrap();
    let mut channel = Channel::initiate(socket, Key::default(), deadline()).unwrap();
    channel.send(&"9.9.9").unwrap();
    assert_eq!(channel.receive::<String>(deadline()).unwrap(), VERSION);
    assert!(matches!(channel.receive::<u8>(deadline()), Err(Breakdown::Closed)));

    let both_names = format!("it is puz 9.9.9, and this is puz {VERSION}");
    let latest = deadline();
    while !lock(&WARNINGS).iter().any(|warning| warning.ends_with(&both_names)) {
        assert!(Instant::now() < latest, "the worker has not named both versions");
        std::thread::sleep(Duration::from_millis(5));
    }

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let newer_worker = std::thread::spawn(move || {
        let mut channel =
            Channel::respond(listener.accept().unwrap().0, Key::default(), deadline()).unwrap();
        channel.receive::<String>(deadline()).unwrap();
        channel.send(&"9.9.9").unwrap();
    });
    let Err(ClusterFault::Unusable(failures)) = Workers::check(&[address], Key::default()) else {
        panic!("the worker was accepted");
    };
    assert_eq!(failures[0].1.to_string(), both_names);
    newer_worker.join().unwrap();
}

#[test]
fn bad_messages_after_the_greeting_end_only_that_question() {
    let address = start_worker();
    let header = |channel: u64, receiver: u64, length: u64| {
        [channel, 1, receiver, receiver + 1, length, 0].map(u64::to_be_bytes).concat()
    };
    let mut messages =
        vec![header(0, 0, u64::MAX), header(0, 0, 1 << 30), header(0, 5, 8), vec![0xff; 999]];
    // Whole messages that make no sense, on each of timely's channels.
    messages.extend(
        (0..4).map(|channel| [header(channel, 0, 64), vec![0xff; 64], header(0, 0, 0)].concat()),
    );

    for message in messages {
        let mut socket = joined(&address);
        socket.write_all(&message).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let ended = socket.read_to_end(&mut Vec::new()).map_err(Breakdown::from);
        assert!(matches!(ended, Ok(_) | Err(Breakdown::Closed)), "{ended:?}");
    }
    assert_serving(&address);
}
