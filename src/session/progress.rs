//! A solver's progress in words.

use std::time::Duration;

use indicatif::{HumanCount, HumanDuration};

use crate::budget::{ProofProgress, Report};

/// Quick calls show nothing.
pub const DELAY: Duration = Duration::from_millis(700);

impl Report {
    pub(crate) fn line(&self) -> String {
        let (nodes, seconds) = (HumanCount(self.nodes), self.elapsed.as_secs());
        let estimate =
            self.fraction.map(|fraction| gauge(fraction, self.elapsed)).unwrap_or_default();
        let proof = self.proof.map(proof_counts).unwrap_or_default();
        format!("{}: {estimate}{proof}{nodes} nodes, {seconds} s", self.method)
    }
}

fn proof_counts(ProofProgress { options, refuted, proved }: ProofProgress) -> String {
    format!("{refuted} of {options} options refuted, {} positions proved, ", HumanCount(proved))
}

/// A bar, and the time left once there is enough to go by.
fn gauge(fraction: f64, elapsed: Duration) -> String {
    const WIDTH: usize = 16;
    let filled = (fraction * WIDTH as f64) as usize;
    let left =
        Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - fraction) / fraction).ok();
    let left = left
        .filter(|_| fraction > 0.02)
        .map(|left| format!(", about {:#} left", HumanDuration(left)));
    format!(
        "{}{} {:.0}%{}, ",
        "█".repeat(filled),
        "░".repeat(WIDTH - filled),
        100.0 * fraction,
        left.unwrap_or_default()
    )
}
