//! The file of `--trace`, from which `benches/speed` simulates larger clusters.
//!
//! Each line has the name of a [`Mark`], its number or else 0, and the nanoseconds that its thread
//! has computed since its last line. So time in which a thread waited for a core does not count.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use cpu_time::ThreadTime;

use crate::host::{Mark, Tracer, lock};

thread_local! {
    static LAST_MARK: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

pub struct TraceFile(Mutex<BufWriter<File>>);

impl TraceFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self(BufWriter::new(File::create(path)?).into()))
    }
}

impl Tracer for TraceFile {
    fn mark(&self, mark: Mark) {
        let now = ThreadTime::now().as_duration();
        let nanoseconds = (now - LAST_MARK.replace(now)).as_nanos();
        let (name, number) = match mark {
            Mark::Begin => ("begin", 0),
            Mark::End => ("end", 0),
            Mark::Fork { threads } => ("fork", threads),
            Mark::Wake => ("wake", 0),
            Mark::Job => ("job", 0),
            Mark::Join => ("join", 0),
            Mark::Exchange { bytes } => ("exchange", bytes),
            Mark::Handed { seat } => ("handed", seat),
            Mark::Taken { seat } => ("taken", seat),
            Mark::Done { seat } => ("done", seat),
            Mark::Returned { seat } => ("returned", seat),
            Mark::Told { bytes } => ("told", bytes),
        };

        // A trace that cannot be written is no reason to stop.
        let mut file = lock(&self.0);
        writeln!(file, "{name} {number} {nanoseconds}").ok();
        if let Mark::End = mark {
            file.flush().ok();
        }
    }
}
