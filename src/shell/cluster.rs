//! The flags of a cluster, put to work: `--workers`, and the command `worker`.

use std::ffi::OsString;
use std::io;
use std::sync::Arc;

use super::flags::{Flags, WorkerList};
use crate::cluster::{ClusterFault, Key, LocalWorkers, TraceFile, Worker, Workers};
use crate::host::{Host, SystemHost, Tracer};
use crate::session::Settings;

/// The workers of `--workers`, for as long as the process needs them.
pub struct Crew {
    pub workers: Arc<Workers>,
    pub tracer: Option<Arc<dyn Tracer>>,
    _local: LocalWorkers,
}

impl Crew {
    /// `None` if the flags name no worker.
    pub fn of(flags: &Flags) -> Result<Option<Self>, ClusterFault> {
        let Some(list) = flags.workers.as_ref().filter(|list| !list.is_empty()) else {
            return Ok(None);
        };
        let key = key(flags)?;
        let (workers, local) = match list {
            WorkerList::Addresses(addresses) => {
                (Workers::check(addresses, key)?, LocalWorkers::default())
            }
            &WorkerList::Local(count) => {
                let local = LocalWorkers::start(count, &local_options(flags, count))?;
                (Workers::check(&local.addresses, key)?, local)
            }
        };
        Ok(Some(Self { workers: workers.into(), tracer: tracer(flags)?, _local: local }))
    }
}

pub fn bind_worker(address: &str, flags: &Flags) -> Result<Worker, ClusterFault> {
    let threads = flags.threads.map(usize::from);
    let settings = Settings { memory: flags.memory, threads, ..Settings::default() };
    Worker::bind(address, key(flags)?, settings, tracer(flags)?)
}

/// Ends the process when its standard input ends, as it does when the one that writes it is killed.
pub fn exit_with_input() {
    std::thread::spawn(|| {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        std::process::exit(0);
    });
}

fn key(flags: &Flags) -> Result<Key, ClusterFault> {
    flags.key_file().map_or(Ok(Key::default()), Key::read)
}

fn tracer(flags: &Flags) -> Result<Option<Arc<dyn Tracer>>, ClusterFault> {
    let Some(path) = &flags.trace else { return Ok(None) };
    let file = TraceFile::create(path);
    Ok(Some(Arc::new(
        file.map_err(|error| ClusterFault::UnwrittenTrace { path: path.clone(), error })?,
    )))
}

/// A limit that is given holds for each local worker. Otherwise they divide the machine.
fn local_options(flags: &Flags, count: usize) -> Vec<OsString> {
    let machine = SystemHost::default();
    let threads = flags.threads.map_or(machine.cores() / count, usize::from).max(1);
    let memory = flags.memory.unwrap_or(machine.memory_limit() / count as u64);

    let mut options =
        vec![format!("--threads={threads}").into(), format!("--memory={memory}").into()];
    if let Some(path) = flags.key_file() {
        options.extend(["--key-file".into(), path.into()]);
    }
    options
}
