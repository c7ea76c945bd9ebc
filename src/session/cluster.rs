//! The two ends of shared work: a session that has workers, and a worker's part in a question.

use std::sync::Arc;

use super::{Session, Settings};
use crate::budget::{Budget, Limits};
use crate::engines::shards::{self, Reporter, Service};
use crate::engines::{board, pegs, spots};
use crate::host::{Cluster, Host, Link, Tracer};

/// All that a worker can be asked to do.
const SERVICES: &[&[Service]] = &[board::SERVICES, pegs::SERVICES, spots::SERVICES];

impl Session {
    /// Large questions go to these workers from now on.
    pub(crate) fn set_cluster(
        &mut self,
        cluster: Arc<dyn Cluster>,
        tracer: Option<Arc<dyn Tracer>>,
    ) {
        self.limits.tracer = tracer;
        self.limits.cluster = Some(cluster);
    }
}

/// The threads that a worker with these settings works on.
pub fn threads(host: Arc<dyn Host>, settings: &Settings) -> usize {
    Budget::new(host, limits(settings)).threads()
}

/// Takes part in the one question that home asks over the link. The host's interrupt ends that.
pub fn serve(
    link: &Arc<dyn Link>,
    host: Arc<dyn Host>,
    settings: &Settings,
    tracer: Option<Arc<dyn Tracer>>,
) {
    let progress = Arc::new(Reporter::new(link.clone()));
    let budget = Budget::new(host, Limits { progress: Some(progress), tracer, ..limits(settings) });
    shards::serve(&**link, &SERVICES.concat(), &budget.for_task(None));
}

fn limits(settings: &Settings) -> Limits {
    Limits { bytes: settings.memory, threads: settings.threads, ..Limits::default() }
}
