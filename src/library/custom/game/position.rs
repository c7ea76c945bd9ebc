//! A position of a user's game as a value, and the moves from it.

use std::any::Any;
use std::rc::Rc;

use super::faults::{AfterTheEnd, GameFault};
use super::rules::{GameRules, Part};
use crate::engines::games::{Convention, Player, Score};
use crate::library::custom::rules::{Held, Step};
use crate::library::prelude::*;
use crate::library::puzzles::{IllegalMove, same_ending};
use crate::runtime::values::Contents;
use crate::runtime::values::display::brief;

#[derive(Clone)]
pub struct CustomGame {
    pub(super) parts: Vec<Part>,
    /// Those of all its parts, unless it was made with `+`.
    pub(super) rules: Option<Rc<GameRules>>,
    /// In a sum the state is a list of parts, and a move names its part.
    pub(super) convention: Convention,
    pub(super) mover: Player,
}

pub fn player_name(player: Player) -> &'static str {
    match player {
        Player::Left => "Left",
        Player::Right => "Right",
    }
}

impl CustomGame {
    pub(super) fn start(
        machine: &mut Machine,
        rules: GameRules,
        state: Value,
        convention: Convention,
    ) -> Outcome<Self> {
        let rules = Rc::new(rules);
        let parts = rules.parts(machine, state)?;
        Ok(Self { parts, rules: Some(rules), convention, mover: Player::Left })
    }

    /// The same game with another start.
    pub(super) fn at(&self, machine: &mut Machine, state: Value) -> Outcome<Self> {
        let rules =
            self.rules.as_ref().ok_or_else(|| Fault::from(GameFault::StatesOfSum).at("g"))?;
        Ok(self.of_parts(rules.parts(machine, state)?))
    }

    fn of_parts(&self, parts: Vec<Part>) -> Self {
        Self { parts, rules: self.rules.clone(), ..*self }
    }

    pub(super) fn with_mover(&self, mover: Player) -> Self {
        Self { mover, ..self.clone() }
    }

    /// The game after a move that leaves this state in place of one part.
    pub(super) fn after(&self, machine: &mut Machine, index: usize, state: Value) -> Outcome<Self> {
        let new = self.parts[index].rules.parts(machine, state)?;
        let parts = [&self.parts[..index], &new, &self.parts[index + 1..]].concat();
        Ok(Self { mover: self.convention.after(self.mover), ..self.of_parts(parts) })
    }

    fn beside(&self, other: &Self, meter: &Meter) -> Outcome<Self> {
        let (mine, theirs) = (self.convention, other.convention);
        same_ending([mine.is_misere, theirs.is_misere])?;
        if self.has_result_rule() || other.has_result_rule() {
            return Err(GameFault::ResultInSum.into());
        }

        let count = self.parts.len() + other.parts.len();
        meter
            .budget()
            .reserve((count * size_of::<Part>()) as f64, || format!("a sum of {count} games"))?;

        Ok(Self {
            parts: [&self.parts[..], &other.parts].concat(),
            rules: None,
            convention: Convention {
                is_sum: true,
                is_partisan: mine.is_partisan || theirs.is_partisan,
                is_misere: mine.is_misere,
                is_loopy: mine.is_loopy || theirs.is_loopy,
            },
            mover: if mine.is_partisan { self.mover } else { other.mover },
        })
    }

    /// Such a game is never a sum.
    pub(super) fn has_result_rule(&self) -> bool {
        self.rules.as_ref().is_some_and(|rules| rules.result.is_some())
    }

    /// What `result` says of the position.
    pub(super) fn result(&self, machine: &mut Machine) -> Outcome<Option<Score>> {
        if self.has_result_rule() { self.parts[0].result(machine) } else { Ok(None) }
    }

    pub(super) fn whole_state(&self) -> Value {
        if self.convention.is_sum {
            self.parts.iter().map(|part| part.state.0.clone()).collect()
        } else {
            self.parts[0].state.0.clone()
        }
    }

    /// One move for each different position that can be reached, with that position.
    pub(super) fn options(&self, machine: &mut Machine) -> Outcome<Vec<(Value, Self)>> {
        let mut options = Vec::new();
        let mut seen = Map::default();
        for (index, part) in self.parts.iter().enumerate() {
            for (name, state) in part.moves(machine, self.mover)? {
                machine.meter.poll()?;
                let next = self.after(machine, index, state)?;
                if seen.insert(Value::object(next.clone()), Value::None, &mut machine.meter)? {
                    options.push((self.written_move(index, name), next));
                }
            }
        }
        Ok(options)
    }

    /// Makes a move, which has this place in a list of them.
    pub(super) fn follow(
        &self,
        machine: &mut Machine,
        written: &Value,
        number: usize,
    ) -> Outcome<Self> {
        if let Some(score) = self.result(machine)? {
            let state = brief(&self.whole_state());
            return Err(IllegalMove::at(number, AfterTheEnd { score, state }));
        }

        let (index, inner) = self.locate(written).map_err(|fault| fault.at_item(number))?;
        let Part { rules, state } = &self.parts[index];
        match rules.moves.of(self.mover).follow(machine, &state.0, inner)? {
            Step::To(next) => self.after(machine, index, next),
            Step::Illegal(rule) => Err(IllegalMove::at(number, rule)),
        }
    }

    pub(super) fn written_move(&self, part: usize, name: Value) -> Value {
        if self.convention.is_sum {
            Value::record([("part", part.into()), ("move", name)])
        } else {
            name
        }
    }

    /// The part that a move is in, and the move there. With one part, the move alone will do.
    pub(super) fn locate<'a>(&self, written: &'a Value) -> Outcome<(usize, &'a Value)> {
        if self.convention.is_sum
            && let Value::Map(map) = written
            && let Some((part, inner)) = map.field("part").zip(map.field("move"))
        {
            return Ok((self.index_of(part)?, inner));
        }
        if self.parts.len() == 1 {
            return Ok((0, written));
        }
        Err(Fault::expected("a move such as {part: 0, move: ...}", written))
    }

    fn index_of(&self, part: &Value) -> Outcome<usize> {
        let parts = self.parts.len();
        match part.as_integer().and_then(|index| usize::try_from(index).ok()) {
            Some(index) if index < parts => Ok(index),
            _ => Err(GameFault::UnknownPart { part: brief(part), parts }.into()),
        }
    }
}

impl Object for CustomGame {
    fn type_name(&self) -> &'static str {
        "game"
    }

    fn describe(&self) -> String {
        self.describe_within(0)
    }

    fn describe_within(&self, nesting: usize) -> String {
        let kind = if self.convention.is_misere { "misère game" } else { "game" };
        let state = Held(self.whole_state()).text_within(nesting + 1);
        if self.convention.is_partisan {
            format!("{kind} at {state}, {} to move", player_name(self.mover))
        } else {
            format!("{kind} at {state}")
        }
    }

    /// A "game value" is something else.
    fn mention(&self) -> String {
        "a game".to_owned()
    }

    fn operator_hint(&self) -> Option<&'static str> {
        Some("games can only be added to games; `game_value(g)` has arithmetic and an order")
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other
            .downcast_ref::<Self>()
            .is_some_and(|other| self.convention == other.convention && self.mover == other.mover)
    }

    fn contents(&self) -> Contents {
        Contents {
            setting: self.parts.iter().flat_map(|part| part.rules.fields()).collect(),
            state: self.parts.iter().map(|part| part.state.0.clone()).collect(),
        }
    }

    fn plus(&self, other: &Value, meter: &Meter) -> Option<Outcome<Value>> {
        other.downcast::<Self>().map(|other| self.beside(other, meter).map(Value::object))
    }
}
