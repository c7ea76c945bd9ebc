//! Refusals that several kinds of puzzle share.

use super::faults::PuzzleFault;
use crate::library::prelude::*;

/// An endless plan cannot be checked. One that goes wrong early can, so this looks at its length
/// only when a good many moves have been `made`.
#[inline]
pub fn refuse_long_plan(plan: &Value, made: u64) -> Outcome<()> {
    const MOST_VERIFIED: u64 = 1_000_000_000;
    const MADE_FIRST: u64 = 10_000;
    if made != MADE_FIRST {
        return Ok(());
    }

    match plan.as_sequence().and_then(|sequence| sequence.known_length()) {
        Some(length) if length > MOST_VERIFIED.into() => {
            Err(PuzzleFault::TooLongToCheck { most: MOST_VERIFIED }.into())
        }
        _ => Ok(()),
    }
}

/// Two games can be added only if both are misère, or neither is.
pub fn same_ending(is_misere: [bool; 2]) -> Outcome<()> {
    if is_misere[0] != is_misere[1] {
        return Err(PuzzleFault::MixedEndings.into());
    }
    Ok(())
}

pub fn no_misere_nimber() -> Fault {
    Fault::from(PuzzleFault::MisereNimber).at_position(0)
}
