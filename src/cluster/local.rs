//! The workers that a run starts on its own machine.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use super::faults::ClusterFault;

/// They end when this is dropped. If this process is killed they end too, with their input.
#[derive(Default)]
pub struct LocalWorkers {
    children: Vec<Child>,
    pub addresses: Vec<String>,
}

impl LocalWorkers {
    /// Each gets these options of `puz worker`.
    pub fn start(count: usize, options: &[OsString]) -> Result<Self, ClusterFault> {
        let mut workers = Self::default();
        workers.start_children(count, options).map_err(ClusterFault::NotStarted)?;
        Ok(workers)
    }

    fn start_children(&mut self, count: usize, options: &[OsString]) -> io::Result<()> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["worker", "--listen", "127.0.0.1:0", "--until-end-of-input", "--quiet"]);
        command.args(options).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Ctrl-C at the terminal is for the script alone.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        for _ in 0..count {
            self.children.push(command.spawn()?);
        }
        for child in &mut self.children {
            let mut ready_line = String::new();
            BufReader::new(child.stdout.take().expect("it is piped")).read_line(&mut ready_line)?;
            let address = ready_line.split_whitespace().last();
            self.addresses.push(address.ok_or(io::ErrorKind::UnexpectedEof)?.to_owned());
        }
        Ok(())
    }
}

impl Drop for LocalWorkers {
    fn drop(&mut self) {
        // One that has ended already needs nothing more.
        for child in &mut self.children {
            child.kill().ok();
        }
        for child in &mut self.children {
            child.wait().ok();
        }
    }
}
