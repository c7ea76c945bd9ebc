//! Calls of the user's functions, and checks of what they return.

use std::cmp::Ordering;

use super::faults::{Call, CustomFault, UnknownMove, Wanted, note_call};
use super::tiles::TilesValue;
use crate::common::stack::with_stack;
use crate::engines::games::Score;
use crate::library::prelude::*;
use crate::picture::{Element, figures};
use crate::runtime::FaultKind;
use crate::runtime::values::compare::equal;
use crate::runtime::values::display::{abbreviated_within, brief, mention, plain};
use crate::runtime::values::indexing::length;
use crate::runtime::values::number;

/// A function, with the name of its field.
pub struct Rule {
    field: &'static str,
    function: Function,
}

pub enum Goal {
    State(Held),
    Test(Rule),
}

pub struct PuzzleRules {
    pub moves: Rule,
    pub goal: Option<Goal>,
    pub cost: Option<Rule>,
    pub heuristic: Option<Rule>,
    pub canonical: Option<Rule>,
    pub draw: Option<Rule>,
}

/// A value inside a puzzle value, which may in turn be inside any number of others.
#[derive(Clone)]
pub struct Held(pub Value);

/// A move: its name, or else the next state again, and the next state.
pub type NamedMove = (Value, Value);

/// Where a written move leads.
pub enum Step {
    To(Value),
    Illegal(UnknownMove),
}

impl Held {
    pub fn text(&self) -> String {
        self.text_within(0)
    }

    /// The text inside the descriptions of `nesting` puzzle values.
    pub fn text_within(&self, nesting: usize) -> String {
        const ROOM: usize = 200;
        with_stack(|| abbreviated_within(&self.0, ROOM, nesting))
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        with_stack(|| self.0 = Value::None);
    }
}

impl PuzzleRules {
    /// Each field as it was given, or `none`. The goal comes last, since only it can be slow to
    /// compare.
    pub fn fields(&self) -> Vec<Value> {
        let goal = self.goal.as_ref().map(|goal| match goal {
            Goal::State(state) => state.0.clone(),
            Goal::Test(test) => test.function(),
        });

        let mut fields = vec![self.moves.function()];
        for rule in [&self.cost, &self.heuristic, &self.canonical, &self.draw] {
            fields.push(rule.as_ref().map(Rule::function).into());
        }
        fields.push(goal.into());
        fields
    }
}

impl Rule {
    pub fn new(field: &'static str, function: Function) -> Self {
        Self { field, function }
    }

    pub fn optional(field: &'static str, function: Option<Function>) -> Option<Self> {
        function.map(|function| Self::new(field, function))
    }

    pub fn function(&self) -> Value {
        self.function.0.clone()
    }

    /// `accept` takes the result, or hands it back if it is not what is `wanted`.
    #[inline]
    fn call<T, const N: usize>(
        &self,
        machine: &mut Machine,
        states: [&Value; N],
        wanted: Wanted,
        accept: impl FnOnce(Value) -> Result<T, Value>,
    ) -> Outcome<T> {
        let refuse = |result: Value| {
            Fault::from(CustomFault::WrongResult {
                field: self.field,
                wanted,
                result: mention(&result),
            })
        };
        let result = machine.call(&self.function, states.map(Value::share));
        result
            .and_then(|result| accept(result).map_err(refuse))
            .map_err(|fault| self.with_states(fault, &states))
    }

    /// Tells which states the function was given, where they may be the cause.
    #[cold]
    fn with_states(&self, mut fault: Fault, states: &[&Value]) -> Fault {
        fault.blame = Default::default();
        if !matches!(fault.kind, FaultKind::Value | FaultKind::Assert | FaultKind::Limit) {
            return fault;
        }

        let text = |&state: &&Value| Held(state.clone()).text();
        note_call(fault, || Call { field: self.field, states: states.iter().map(text).collect() })
    }

    /// Whatever the function returns.
    pub fn value(&self, machine: &mut Machine, state: &Value) -> Outcome<Value> {
        machine
            .call(&self.function, [state.share()])
            .map_err(|fault| self.with_states(fault, &[state]))
    }

    /// Anything but `none`, which comes of a function that lacks its result.
    pub fn key(&self, machine: &mut Machine, state: &Value) -> Outcome<Value> {
        self.call(machine, [state], Wanted::Key, |key| {
            if matches!(key, Value::None) { Err(key) } else { Ok(key) }
        })
    }

    pub fn test(&self, machine: &mut Machine, state: &Value) -> Outcome<bool> {
        self.call(machine, [state], Wanted::Truth, |result| result.as_bool().ok_or(result))
    }

    pub fn cost(&self, machine: &mut Machine, from: &Value, to: &Value) -> Outcome<Value> {
        let is_positive =
            |cost: &Value| number::order(cost, &Value::Int(0)) == Some(Ordering::Greater);
        self.call(machine, [from, to], Wanted::PositiveNumber, |cost| {
            if is_positive(&cost) { Ok(cost) } else { Err(cost) }
        })
    }

    /// Never below 0, which no cost can beat anyway.
    pub fn estimate(&self, machine: &mut Machine, state: &Value) -> Outcome<Value> {
        self.call(machine, [state], Wanted::Number, |estimate| {
            match number::order(&estimate, &Value::Int(0)) {
                Some(Ordering::Less) => Ok(Value::Int(0)),
                Some(_) => Ok(estimate),
                None => Err(estimate),
            }
        })
    }

    /// The score of the player to move, if the game is over.
    pub fn result(&self, machine: &mut Machine, state: &Value) -> Outcome<Option<Score>> {
        self.call(machine, [state], Wanted::Result, |result| match result.as_str() {
            Some("win") => Ok(Some(Score::Win)),
            Some("loss") => Ok(Some(Score::Loss)),
            Some("draw") => Ok(Some(Score::Draw)),
            None if matches!(result, Value::None) => Ok(None),
            _ => Err(result),
        })
    }

    #[inline]
    pub fn parts(&self, machine: &mut Machine, state: &Value) -> Outcome<Items> {
        let parts = self.call(machine, [state], Wanted::Parts, |parts| {
            if parts.is_listlike() { Ok(parts) } else { Err(parts) }
        })?;
        match parts {
            Value::List(parts) => Ok(parts),
            lazy => Items::from_value(lazy, &mut machine.meter),
        }
    }

    /// Whether its result for a list is its results for the single elements, joined.
    pub fn is_elementwise(&self) -> bool {
        matches!(&self.function.0, Value::Closure(closure) if closure.prototype.is_elementwise)
    }

    /// A list or a map.
    #[inline]
    pub fn successors(&self, machine: &mut Machine, state: &Value) -> Outcome<Value> {
        let accept = |next: Value| {
            if next.is_listlike() || matches!(next, Value::Map(_)) { Ok(next) } else { Err(next) }
        };
        match self.call(machine, [state], Wanted::Successors, accept)? {
            next @ Value::Object(_) => Items::from_value(next, &mut machine.meter).map(Value::List),
            next => Ok(next),
        }
    }

    /// In the order of `successors`, with any repeats.
    pub fn all_moves(&self, machine: &mut Machine, state: &Value) -> Outcome<Vec<NamedMove>> {
        let successors = self.successors(machine, state)?;
        // A move is two values.
        let count = length(&successors, &mut machine.meter)?;
        List::reserve(2.0 * count.to_f64().value(), &machine.meter)?;

        Ok(match successors {
            Value::Map(map) => {
                map.iter().map(|(name, next)| (name.clone(), next.clone())).collect()
            }
            Value::List(list) => list.iter().map(|next| (next.clone(), next.clone())).collect(),
            _ => unreachable!("`successors` gives a list or a map"),
        })
    }

    /// Follows a move that is given by name, or as the state that it leads to.
    pub fn follow(&self, machine: &mut Machine, state: &Value, written: &Value) -> Outcome<Step> {
        let moves = self.all_moves(machine, state)?;
        // Where all names are words, anything else can only mean a state.
        let is_state =
            written.as_str().is_none() && moves.iter().all(|(name, _)| name.as_str().is_some());
        for (name, next) in &moves {
            let known = if is_state { next } else { name };
            if equal(known, written, &mut machine.meter)? {
                return Ok(Step::To(next.clone()));
            }
        }

        let names = moves.iter().map(|(name, _)| name);
        Ok(Step::Illegal(UnknownMove::new(brief(written), state, names).in_field(self.field)))
    }
}

/// What `draw` makes of a state, if there is such a function.
pub fn picture(machine: &mut Machine, draw: Option<&Rule>, state: &Value) -> Outcome<Element> {
    let Some(draw) = draw else { return Ok(Element::Text(vec![Held(state.clone()).text()])) };
    let drawn = draw.value(machine, state)?;
    if let Some(tiles) = drawn.downcast::<TilesValue>() {
        return Ok(tiles.element());
    }

    let meter = &mut machine.meter;
    if !drawn.is_listlike() {
        return Ok(Element::Text(plain(&drawn, meter)?.lines().map(str::to_owned).collect()));
    }

    let rows = Items::from_value(drawn, meter)?;
    let texts = |items: &[Value], meter: &mut Meter| {
        items.iter().map(|item| plain(item, meter)).collect::<Outcome<Vec<String>>>()
    };
    if rows.is_empty() || !rows.iter().all(Value::is_listlike) {
        return Ok(Element::Text(texts(&rows, meter)?));
    }
    let cells = rows.iter().map(|row| texts(&Items::from_value(row.clone(), meter)?, meter));
    let cells = cells.collect::<Outcome<_>>()?;
    Ok(figures::states::grid(cells, meter)?)
}
