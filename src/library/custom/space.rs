//! A user's puzzle as a space for the generic search.

use std::cmp::Ordering;

use super::codec::Codec;
use super::faults::CustomFault;
use super::puzzle::CustomPuzzle;
use super::rules::{Goal, PuzzleRules};
use crate::engines::search::{Deepening, Space, Successors, Weighted};
use crate::library::prelude::*;
use crate::runtime::values::display::brief;
use crate::runtime::values::number;
use crate::syntax::tree::Operator;

pub struct CustomSpace<'a> {
    pub machine: &'a mut Machine,
    rules: &'a PuzzleRules,
    codec: Codec,
    is_folded: bool,
    /// The goal's bytes, or in a folded space its key, if the goal is a state.
    goal: Vec<u8>,
    /// A goal was folded into a state that is none. The search is then ended, and its result is
    /// worthless.
    pub is_misfolded: bool,
}

/// The same for IDA*. Its states stay values, since a codec remembers the map keys and the puzzle
/// values that it has written.
pub struct PathSpace<'a> {
    machine: &'a mut Machine,
    puzzle: &'a CustomPuzzle,
    /// Its keys are the states on the path.
    path: Map,
}

/// Always a number.
#[derive(Clone)]
pub struct Cost(pub Value);

impl Default for Cost {
    fn default() -> Self {
        Self(Value::Int(0))
    }
}

impl Ord for Cost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Value::Int(a), Value::Int(b)) => a.cmp(b),
            (a, b) => number::order(a, b).unwrap_or(Ordering::Equal),
        }
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Cost {}

impl Cost {
    fn plus(&self, more: &Value) -> Outcome<Self> {
        if let (Value::Int(a), Value::Int(b)) = (&self.0, more)
            && let Some(sum) = a.checked_add(*b)
        {
            return Ok(Self(Value::Int(sum)));
        }
        number::apply(Operator::Add, &self.0, more).map(Self)
    }

    /// The total after a move that costs so much.
    fn after(&self, step: &Value) -> Outcome<Self> {
        let total = self.plus(step)?;
        if total <= *self {
            return Err(CustomFault::CostLost { cost: brief(step), total: brief(&self.0) }.into());
        }
        Ok(total)
    }
}

impl<'a> CustomSpace<'a> {
    /// The space, and the bytes of its start. In a folded one, states that are alike count as one.
    pub fn new(
        machine: &'a mut Machine,
        rules: &'a PuzzleRules,
        start: &Value,
        is_folded: bool,
    ) -> Outcome<(Self, Vec<u8>)> {
        let mut space = Self {
            machine,
            rules,
            codec: Codec::default(),
            is_folded,
            goal: Vec::new(),
            is_misfolded: false,
        };
        let start = space.bytes(start)?;
        if let Some(Goal::State(goal)) = &rules.goal {
            let goal = space.bytes(&goal.0)?;
            space.goal = space.key(goal)?;
        }
        Ok((space, start))
    }

    pub fn bytes(&mut self, state: &Value) -> Outcome<Vec<u8>> {
        self.codec.bytes(state, &mut self.machine.meter)
    }

    pub fn value(&mut self, state: &[u8]) -> Outcome<Value> {
        self.machine.meter.poll()?;
        self.codec.read(state, &mut self.machine.meter)
    }

    fn key(&mut self, state: Vec<u8>) -> Outcome<Vec<u8>> {
        let mut key = Vec::new();
        Ok(if self.fold(&state, &mut key)? { key } else { state })
    }
}

impl Space for CustomSpace<'_> {
    type Error = Fault;

    fn expand(&mut self, state: &[u8], next: &mut Successors) -> Outcome<()> {
        let state = self.value(state)?;
        let states = self.rules.moves.successors(self.machine, &state)?;
        let meter = &mut self.machine.meter;

        next.keeps_repeats = matches!(states, Value::Map(_));
        let add = |state: &Value| next.states.write(|bytes| self.codec.write(state, bytes, meter));
        match &states {
            Value::Map(map) => map.iter().map(|(_, state)| state).try_for_each(add),
            Value::List(list) => list.iter().try_for_each(add),
            _ => unreachable!("`successors` gives a list or a map"),
        }
    }

    fn is_goal(&mut self, state: &[u8]) -> Outcome<bool> {
        Ok(match &self.rules.goal {
            _ if self.is_misfolded => true,
            Some(Goal::Test(test)) => {
                let state = self.value(state)?;
                test.test(self.machine, &state)?
            }
            Some(Goal::State(_)) if self.is_folded => self.key(state.to_vec())? == self.goal,
            Some(Goal::State(_)) => state == self.goal,
            None => false,
        })
    }

    #[inline]
    fn fold(&mut self, state: &[u8], key: &mut Vec<u8>) -> Outcome<bool> {
        let Some(canonical) = self.rules.canonical.as_ref().filter(|_| self.is_folded) else {
            return Ok(false);
        };
        let state = self.value(state)?;
        let value = canonical.value(self.machine, &state)?;
        self.codec.write(&value, key, &mut self.machine.meter).map(|()| true)
    }

    fn merge(&mut self, kept: &[u8], other: &[u8]) -> Outcome<()> {
        if matches!(self.rules.goal, Some(Goal::Test(_)))
            && self.is_goal(other)?
            && !self.is_goal(kept)?
        {
            self.is_misfolded = true;
        }
        Ok(())
    }
}

impl Weighted for CustomSpace<'_> {
    type Cost = Cost;

    fn extend(&mut self, cost: &Cost, from: &[u8], to: &[u8]) -> Outcome<Cost> {
        let Some(rule) = &self.rules.cost else { return cost.plus(&Value::Int(1)) };
        let from = self.value(from)?;
        let to = self.value(to)?;
        cost.after(&rule.cost(self.machine, &from, &to)?)
    }

    fn is_within(cost: &Cost, limit: &Cost) -> bool {
        const ROUNDING: f64 = 1e-11;
        let is_inexact = || [cost, limit].iter().any(|cost| matches!(cost.0, Value::Float(_)));
        let is_close = |(cost, limit): (f64, f64)| cost <= limit * (1.0 + ROUNDING);
        cost <= limit
            || (is_inexact() && cost.0.as_f64().zip(limit.0.as_f64()).is_some_and(is_close))
    }

    fn bound(&mut self, cost: &Cost, state: &[u8]) -> Outcome<Cost> {
        let Some(heuristic) = &self.rules.heuristic else { return Ok(cost.clone()) };
        let state = self.value(state)?;
        cost.plus(&heuristic.estimate(self.machine, &state)?)
    }
}

impl<'a> PathSpace<'a> {
    pub fn new(machine: &'a mut Machine, puzzle: &'a CustomPuzzle) -> Self {
        Self { machine, puzzle, path: Map::default() }
    }
}

impl Deepening for PathSpace<'_> {
    type State = Value;
    type Cost = Cost;
    type Error = Fault;

    fn successors(&mut self, state: &Value) -> Outcome<Vec<Value>> {
        let states: Vec<Value> = match &self.puzzle.rules.moves.successors(self.machine, state)? {
            Value::Map(map) => map.iter().map(|(_, state)| state.clone()).collect(),
            Value::List(list) => list.to_vec(),
            _ => unreachable!("`successors` gives a list or a map"),
        };
        without_repeats(states, &mut self.machine.meter)
    }

    fn is_goal(&mut self, state: &Value) -> Outcome<bool> {
        self.puzzle.is_goal(self.machine, state)
    }

    fn extend(&mut self, cost: &Cost, from: &Value, to: &Value) -> Outcome<Cost> {
        match &self.puzzle.rules.cost {
            Some(rule) => cost.after(&rule.cost(self.machine, from, to)?),
            None => cost.plus(&Value::Int(1)),
        }
    }

    fn bound(&mut self, cost: &Cost, state: &Value) -> Outcome<Cost> {
        let Some(heuristic) = &self.puzzle.rules.heuristic else { return Ok(cost.clone()) };
        cost.plus(&heuristic.estimate(self.machine, state)?)
    }

    fn is_within(cost: &Cost, limit: &Cost) -> bool {
        CustomSpace::is_within(cost, limit)
    }

    fn measure(cost: &Cost) -> f64 {
        cost.0.as_f64().expect("a cost is a number")
    }

    fn is_on_path(&mut self, state: &Value) -> Outcome<bool> {
        Ok(self.path.index_of(state, &mut self.machine.meter)?.is_some())
    }

    fn enter(&mut self, state: &Value) -> Outcome<()> {
        self.path.insert(state.clone(), Value::None, &mut self.machine.meter).map(drop)
    }

    fn leave(&mut self, state: &Value) -> Outcome<()> {
        self.path.remove(state, &mut self.machine.meter)
    }
}

/// Two moves to one state would double the search beyond it.
fn without_repeats(states: Vec<Value>, meter: &mut Meter) -> Outcome<Vec<Value>> {
    let mut seen = Map::default();
    let mut different = Vec::with_capacity(states.len());
    for state in states {
        if seen.insert(state.clone(), Value::None, meter)? {
            different.push(state);
        }
    }
    Ok(different)
}
