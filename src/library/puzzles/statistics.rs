//! What `stats()` tells of.

use std::cell::RefCell;
use std::rc::Rc;

use crate::budget::{Report, WorkerReport};
use crate::library::prelude::*;

/// The last solver call. Clones share it, so a lazy sequence can report its work when it is read.
#[derive(Clone, Default)]
pub struct Statistics(Rc<RefCell<Option<Report>>>);

impl Statistics {
    pub fn record(&self, report: Option<Report>) {
        self.0.replace(report);
    }

    pub fn to_value(&self) -> Outcome<Value> {
        let last = self.0.borrow();
        let report = last.as_ref();
        let workers = report.map_or(&[][..], |report| &report.workers);
        Ok(Value::record([
            ("method", report.map(|report| report.method).into()),
            ("nodes", report.map_or(0, |report| report.nodes).into()),
            ("seconds", Value::float(report.map_or(0.0, |report| report.elapsed.as_secs_f64()))?),
            ("threads", report.map_or(0, |report| report.threads).into()),
            ("workers", workers.iter().map(worker_to_value).collect()),
        ]))
    }
}

fn worker_to_value(WorkerReport { address, threads, nodes }: &WorkerReport) -> Value {
    Value::record([
        ("address", address.as_str().into()),
        ("nodes", (*nodes).into()),
        ("threads", (*threads).into()),
    ])
}
