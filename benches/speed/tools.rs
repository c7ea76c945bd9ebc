//! What an author waits for: start-up, the formatter, and the language server's errors.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::Options;
use crate::measure::{PUZ, Program};

/// Twenty untidy lines of ordinary code. Each copy has its number in place of the `@`.
const PASSAGE: &str = r#"# Puzzle @, and what is known about it.
board shape@ {
  | . . # . |
  | . 1 . . |
}
fn steps@(state, limit=@) {
  let near = [[state[0]+dx, state[1]+dy] for [dx,dy] in [[1,2],[2,1],[-1,2]] if state[0]+dx<limit]
  if len(near)==0 { return none }   # a dead end
  for place in near {
    state = {at: place, seen: state.seen+[place], cost: state.cost*2+1}
  }
  near.sort(by: fn(p)=>p[0]^2+p[1]^2).take(3)
}

let tours@=count(shape@, closed: true, timeout: 2.5)
while tours@>0 and tours@%2==0 { tours@ //= 2 }
assert steps@([0,0])!=none, "puzzle @ has {tours@} tours"
let note@ = try { explain(shape@) } catch error { error.message }
print("Puzzle", @, note@, [1,2,3,4,5,6,7,8])

"#;

fn script(lines: usize) -> String {
    let copies = lines / PASSAGE.lines().count();
    (0..copies).map(|number| PASSAGE.replace('@', &number.to_string())).collect()
}

pub fn run(options: &Options) {
    println!("\n## tools\n\nWall times: the median and the longest of the runs.\n");
    println!("| {:52} | {:>9} | {:>10} |", "Task", "Median ms", "Longest ms");
    println!("| {:52} | {:>9} | {:>10} |", "---", "--:", "--:");

    let mut start_up = Program::puz(["-e", "1"]).answers("1");
    report("`puz -e 1`", 200, || {
        start_up.run();
    });

    let (folder, untidy) =
        (tempfile::tempdir().expect("there is a scratch folder"), script(40_000));
    let path = folder.path().join("long.puz");
    let mut formatter = Program::puz(["fmt".as_ref(), path.as_os_str()]);
    report("Formatting 40,000 lines", options.runs, || {
        std::fs::write(&path, &untidy).expect("the script can be written");
        formatter.run();
    });
    Program::puz(["fmt".as_ref(), "--check".as_ref(), path.as_os_str()]).run();

    let sound = script(2000);
    let cases = [
        ("no error", sound.clone(), 0),
        ("a last line being typed", sound.clone() + "print(1, ", 1),
        ("100 wrong names", sound.replace("len(near)", "len(naer)"), 100),
        ("100 syntax errors", sound.replace("len(near)", "len(near near)"), 100),
    ];
    let mut server = Server::start();
    for (title, text, errors) in cases {
        report(&format!("Diagnostics of 2,000 lines: {title}"), 10 * options.runs, || {
            assert_eq!(server.count_errors(&text), errors, "{title}");
        });
    }
    server.stop();
}

fn report(title: &str, runs: u32, mut task: impl FnMut()) {
    let time = |_| {
        let started = Instant::now();
        task();
        1000.0 * started.elapsed().as_secs_f64()
    };
    let times = (0..runs).map(time).sorted_by(f64::total_cmp).collect_vec();
    let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("| {title:52} | {median:9.1} | {longest:10.1} |");
}

struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Server {
    const URI: &str = "untitled:script";

    fn start() -> Self {
        let mut command = Command::new(PUZ);
        command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().expect("puz starts");
        let output = BufReader::new(process.stdout.take().expect("it is piped"));

        let mut server = Self { process, output };
        server.exchange(&json!({"id": 1, "method": "initialize", "params": {}}));
        let document = json!({"uri": Self::URI, "languageId": "puz", "version": 0, "text": ""});
        let params = json!({"textDocument": document});
        server.exchange(&json!({"method": "textDocument/didOpen", "params": params}));
        server
    }

    /// Sends the whole text as a change, and waits for its diagnostics.
    fn count_errors(&mut self, text: &str) -> usize {
        let document = json!({"uri": Self::URI, "version": 1});
        let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        let reply = self.exchange(&json!({"method": "textDocument/didChange", "params": params}));
        reply["params"]["diagnostics"].as_array().expect("it has diagnostics").len()
    }

    fn exchange(&mut self, message: &Value) -> Value {
        let (input, body) =
            (self.process.stdin.as_mut().expect("it is piped"), message.to_string());
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).expect("the server reads");

        let lines = (&mut self.output).lines().map(|line| line.expect("the header is text"));
        let header = lines.take_while(|line| !line.is_empty()).join("");
        let length =
            header.trim_start_matches("Content-Length: ").parse().expect("it has a length");
        serde_json::from_reader((&mut self.output).take(length)).expect("the body is JSON")
    }

    fn stop(mut self) {
        drop(self.process.stdin.take());
        self.process.wait().expect("the server ends with its input");
    }
}
