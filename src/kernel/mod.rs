//! `puz kernel`: a session as a Jupyter kernel.
//!
//! Cells run on the thread that calls [`Kernel::serve`], in `requests`. The `sockets` have a thread
//! of their own, so heartbeats and interrupts are answered while a cell runs. `outlet` passes on what
//! a running cell shows and asks, in the forms that `bundles` gives it.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "a native front end has the process to itself"
)]

mod bundles;
mod connection;
mod faults;
mod help;
mod install;
mod message;
mod outbox;
mod outlet;
mod requests;
mod sockets;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::host::SystemHost;
use crate::session::{Error, Session, Settings};
pub use install::install;
use outlet::Outlet;
use requests::Runner;
use sockets::Link;

pub struct Kernel {
    pub session: Session,
    link: Link,
    outlet: Arc<Outlet>,
    interrupt: Arc<AtomicBool>,
}

impl Kernel {
    /// Listens where the connection file says. A running cell stops while `interrupt` is set.
    pub fn start(
        connection_file: &Path,
        settings: Settings,
        is_quiet: bool,
        interrupt: Arc<AtomicBool>,
    ) -> Result<Self, Error> {
        let link = sockets::start(connection_file, interrupt.clone()).map_err(Error::bare)?;
        let outlet = Arc::new(Outlet::new(link.outbox.clone(), is_quiet));

        let host = Arc::new(SystemHost::with_interrupt(interrupt.clone()));
        let shared = outlet.clone();
        let session = Session::with_host(host, settings, move |output| shared.show(output));
        Ok(Self { session, link, outlet, interrupt })
    }

    /// Returns when a client has shut the kernel down.
    pub fn serve(self) {
        let Self { mut session, link, outlet, interrupt } = self;
        let Link { requests, inputs, outbox } = link;

        let (asker, announcer) = (outlet.clone(), outlet.clone());
        session.serve_notebook(move || announcer.expect_result());
        session.set_source(Box::new(move |prompt, stop| asker.ask(prompt, &inputs, stop)));
        Runner::new(session, outbox, outlet, interrupt).run(&requests);
    }
}
