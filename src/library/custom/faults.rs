//! What can be wrong with a user's puzzle or game, and the notes that help to find the cause.

use std::fmt;

use itertools::Itertools;

use crate::budget::Stop;
use crate::library::prelude::*;
use crate::runtime::values::display::brief;

/// States, costs and other values are in their brief text.
#[derive(Debug)]
pub enum CustomFault {
    /// `kind` is "puzzle" or "game".
    NoStart {
        kind: &'static str,
    },
    NoMoves {
        kind: &'static str,
    },
    NoGoal,
    /// The verb was given `method: "ida"`.
    NeedsAllStates {
        verb: &'static str,
    },
    /// `result` is the mention of what the function in that field returned.
    WrongResult {
        field: &'static str,
        wanted: Wanted,
        result: String,
    },
    UnsteadyMoves {
        state: String,
    },
    Overestimate {
        state: String,
    },
    CostLost {
        cost: String,
        total: String,
    },
    TooLongToAnimate {
        moves: usize,
        most: usize,
    },
}

/// What one of the user's functions must return.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Wanted {
    #[error("`true` or `false`")]
    Truth,
    #[error("a number")]
    Number,
    #[error("a positive number")]
    PositiveNumber,
    #[error(r#"`none`, "win", "loss" or "draw""#)]
    Result,
    #[error("a value that stands for the state")]
    Key,
    #[error("a list of parts")]
    Parts,
    #[error("a list of next states, or a map from move names to states")]
    Successors,
}

impl Cause for CustomFault {
    fn wording(&self) -> Wording {
        match self {
            Self::NoStart { kind } => {
                Wording::value(format!("the {kind} has no `start`")).hint("write `start: STATE`")
            }
            Self::NoMoves { kind } => Wording::value(format!("the {kind} has no `moves`"))
                .hint("write `moves: fn(state) => [NEXT, ...]`"),
            Self::NoGoal => Wording::value("the puzzle has no `goal`")
                .hint("give it `goal: STATE`, or a test such as `goal: fn(state) => state == 0`"),
            Self::NeedsAllStates { verb } => Wording::value(format!(
                "`{verb}` must keep the states that it visits, and the method \"ida\" keeps none"
            ))
            .hint("leave out `method`; \"ida\" is for `solve`, `distance` and the like"),
            Self::WrongResult { field, wanted, result } => {
                Wording::value(format!("`{field}` must return {wanted}, but it returned {result}"))
            }
            Self::UnsteadyMoves { state } => {
                Wording::value(format!("`moves` gave two different answers for the state {state}"))
                    .hint(
                        "it may be called any number of times, so it must not depend on chance or \
                         on earlier calls",
                    )
            }
            Self::Overestimate { state } => Wording::value(format!(
                "`heuristic` overestimates what is left from the state {state}"
            ))
            .hint("then the plan may not be the best; it must give no more than the true cost"),
            Self::CostLost { cost, total } => {
                Wording::value(format!("the cost {cost} is lost to rounding beside {total}"))
                    .hint("use whole numbers")
            }
            Self::TooLongToAnimate { moves, most } => Wording::limit(format!(
                "a plan of {moves} moves is too long to animate; the most is {most}"
            ))
            .hint("save one position as a still: `save(after(plan, k), \"x.svg\")`"),
        }
    }
}

/// The one rule that a move can break here: `moves` must give it.
#[derive(Debug)]
pub struct UnknownMove {
    /// That of the function which gives the moves.
    field: &'static str,
    written: String,
    state: String,
    /// The first of the moves that there are.
    known: Vec<String>,
    has_more: bool,
}

impl UnknownMove {
    pub fn new<'a>(written: String, state: &Value, moves: impl Iterator<Item = &'a Value>) -> Self {
        const MOST_LISTED: usize = 12;
        let mut moves = moves.map(brief).unique();
        let known = moves.by_ref().take(MOST_LISTED).collect();
        let has_more = moves.next().is_some();
        Self { field: "moves", written, state: brief(state), known, has_more }
    }

    pub fn in_field(self, field: &'static str) -> Self {
        Self { field, ..self }
    }

    /// The rule for someone who has not seen the script.
    pub fn for_pupil(&self) -> String {
        let Self { written, state, .. } = self;
        format!("is {written}, which is not possible from {state}: {}", self.choice())
    }

    fn choice(&self) -> String {
        if self.known.is_empty() {
            return "there are no moves".to_owned();
        }
        let more = if self.has_more { ", ..." } else { "" };
        format!("the moves are {}{more}", self.known.join(", "))
    }
}

impl fmt::Display for UnknownMove {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { field, written, state, .. } = self;
        write!(formatter, "is {written}, which `{field}` does not give for the state {state}: ")?;
        formatter.write_str(&self.choice())
    }
}

/// A call of one of the user's functions.
#[derive(Clone, Debug)]
pub struct Call {
    pub field: &'static str,
    pub states: Vec<String>,
}

/// Any fault that came up in a search of the user's states, with notes that each add a line to its
/// hint. The user's functions may start searches of their own, so the notes can pile up.
#[derive(Clone, Debug)]
struct Annotated {
    fault: Wording,
    is_out_of_memory: bool,
    may_be_endless: bool,
    /// Innermost first.
    calls: Vec<Call>,
}

impl Annotated {
    /// The notes that a fault has so far, which may be none.
    fn of(fault: &Fault) -> Self {
        if let Some(annotated) = fault.cause::<Self>() {
            return annotated.clone();
        }
        Self {
            fault: Wording {
                kind: fault.kind,
                message: fault.message().to_owned(),
                hint: fault.hint.clone(),
            },
            is_out_of_memory: matches!(fault.cause(), Some(Stop::Memory(_))),
            may_be_endless: false,
            calls: Vec::new(),
        }
    }

    fn hint_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.may_be_endless {
            lines.push("the states may be endless: does `moves` keep them within bounds?".into());
        }
        lines.extend(self.fault.hint.clone());
        for Call { field, states } in &self.calls {
            let noun = if states.len() == 1 { "state" } else { "states" };
            lines.push(format!("`{field}` was given the {noun} {}", states.join(" and ")));
        }
        lines
    }
}

impl Cause for Annotated {
    fn wording(&self) -> Wording {
        self.fault.clone().hint(self.hint_lines().join("\n"))
    }
}

/// Notes the call in which a fault came up, unless its hint is long enough already.
pub fn note_call(fault: Fault, call: impl FnOnce() -> Call) -> Fault {
    const MOST_LINES: usize = 5;
    let mut annotated = Annotated::of(&fault);
    if annotated.hint_lines().len() >= MOST_LINES {
        return fault;
    }

    annotated.calls.push(call());
    fault.explained(|_| annotated)
}

/// If a search ran out of memory, notes that its states may be endless.
pub fn note_endless_states(fault: Fault) -> Fault {
    let annotated = Annotated::of(&fault);
    if !annotated.is_out_of_memory {
        return fault;
    }
    fault.explained(|_| Annotated { may_be_endless: true, ..annotated })
}
