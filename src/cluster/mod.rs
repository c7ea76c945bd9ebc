//! Workers on other machines: a front end that serves the engines' shared work over TCP.
//!
//! For each large question, home connects to every worker, and the workers to each other. Both ends
//! of a connection prove the key and compare their versions. Then all connections are handed to
//! timely dataflow, which carries the parcels and tells when a round is complete. When the question
//! is answered or a process is lost, they are all closed. So nothing has to be mended: home simply
//! gathers the rest.
//!
//! | File | Job |
//! |---|---|
//! | `home`, `local` | The workers of a run; those that it starts itself |
//! | `worker` | Listens, and takes part in one question at a time |
//! | `key`, `channel`, `greeting` | The key, its proof, and what is said before the work begins |
//! | `link`, `dataflow` | The engines' [`Link`](crate::host::Link), and the thread that runs timely |
//! | `stream` | A connection as timely sees it |
//! | `watch` | Whether home has stood still, so that it blames no worker for leaving |
//! | `trace` | Where the time goes, for a simulation |

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "a native front end has the network and the process to itself"
)]

mod channel;
mod dataflow;
mod faults;
mod greeting;
mod home;
mod key;
mod link;
mod local;
mod stream;
#[cfg(test)]
mod tests;
mod trace;
mod watch;
mod worker;

pub use faults::ClusterFault;
pub use home::Workers;
pub use key::Key;
pub use local::LocalWorkers;
pub use trace::TraceFile;
pub use worker::Worker;
