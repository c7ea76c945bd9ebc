//! Work that can be split. An engine describes the pieces, and this module decides where they run.
//!
//! *Jobs* need nothing from each other. *Shards* each keep a part of one large table, and work in
//! rounds with messages between them. Both run on the threads of one process.
//!
//! A question that outgrows a process is a [`Work`]. Every member of a [`Team`] runs the same code
//! for it, on its own part of the data, and they exchange bytes in rounds. A single process is a
//! team of one. With workers, the process that runs the script, *home*, is no member: it only
//! gathers them, keeps their checkpoints, and starts again when it loses one.
//!
//! | File | Job |
//! |---|---|
//! | `jobs`, `rounds`, `mailboxes` | Jobs; shards, and their messages |
//! | `team` | What the members of a team do together |
//! | `checkpoints`, `storage` | Saving how far they have come, and going on from there |
//! | `work` | Decides where a question runs |
//! | `letters` | What home and a worker say to each other |
//! | `lead`, `post` | Home's side of that, and a worker's |

mod checkpoints;
mod jobs;
mod lead;
mod letters;
mod mailboxes;
mod post;
mod rounds;
mod storage;
mod team;
#[cfg(test)]
pub mod tests;
mod work;

pub use checkpoints::Checkpoints;
pub use jobs::map_jobs;
pub use lead::{Lead, Trouble, try_at_home, with_workers};
pub use letters::{Assignment, Letter, Nonsense, decode, encode};
pub use mailboxes::{Inbox, Outbox};
pub use post::{Post, Reporter, Service, serve};
pub use rounds::{Shards, Turn};
pub use team::Team;
pub use work::{Work, carry_out, service};
