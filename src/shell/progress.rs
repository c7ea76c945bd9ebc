//! The progress line of a long solver call.

use std::sync::Mutex;

use indicatif::ProgressBar;

use crate::host::lock;
use crate::session::Report;
use crate::session::progress::DELAY;

#[derive(Default)]
pub struct ProgressLine(Mutex<Option<ProgressBar>>);

impl ProgressLine {
    pub fn show(&self, report: Option<&Report>) {
        match report {
            Some(report) => self.update(report),
            None => self.clear(),
        }
    }

    fn update(&self, report: &Report) {
        if report.elapsed < DELAY {
            return;
        }
        let mut shown = lock(&self.0);
        let bar = shown.get_or_insert_with(ProgressBar::new_spinner);
        bar.set_message(report.line());
        bar.tick();
    }

    fn clear(&self) {
        if let Some(bar) = lock(&self.0).take() {
            bar.finish_and_clear();
        }
    }
}
