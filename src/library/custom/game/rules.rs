//! The functions of a user's game, and the parts that a position is made of.

use std::rc::Rc;

use crate::engines::games::{Player, Score};
use crate::library::custom::rules::{Held, NamedMove, Rule};
use crate::library::prelude::*;

pub struct GameRules {
    pub moves: Moves,
    pub result: Option<Rule>,
    pub split: Option<Rule>,
    pub canonical: Option<Rule>,
    pub draw: Option<Rule>,
}

pub enum Moves {
    Impartial(Rule),
    Partisan { left: Rule, right: Rule },
}

#[derive(Clone)]
pub struct Part {
    pub rules: Rc<GameRules>,
    pub state: Held,
}

impl Moves {
    pub fn of(&self, player: Player) -> &Rule {
        match (self, player) {
            (Self::Impartial(moves), _) => moves,
            (Self::Partisan { left, .. }, Player::Left) => left,
            (Self::Partisan { right, .. }, Player::Right) => right,
        }
    }

    pub fn is_partisan(&self) -> bool {
        matches!(self, Self::Partisan { .. })
    }
}

impl GameRules {
    /// Each field as it was given, or `none`.
    pub fn fields(&self) -> [Value; 6] {
        let (first, second) = match &self.moves {
            Moves::Impartial(moves) => (Some(moves), None),
            Moves::Partisan { left, right } => (Some(left), Some(right)),
        };
        let Self { result, split, canonical, draw, .. } = self;
        [first, second, result.as_ref(), split.as_ref(), canonical.as_ref(), draw.as_ref()]
            .map(|rule| rule.map(Rule::function).into())
    }

    pub fn result(&self, machine: &mut Machine, state: &Value) -> Outcome<Option<Score>> {
        self.result.as_ref().map_or(Ok(None), |result| result.result(machine, state))
    }

    pub fn parts(self: &Rc<Self>, machine: &mut Machine, state: Value) -> Outcome<Vec<Part>> {
        let part = |state: Value| Part { rules: self.clone(), state: Held(state) };
        Ok(match &self.split {
            Some(split) => split.parts(machine, &state)?.iter().cloned().map(part).collect(),
            None => vec![part(state)],
        })
    }
}

impl Part {
    pub fn result(&self, machine: &mut Machine) -> Outcome<Option<Score>> {
        self.rules.result(machine, &self.state.0)
    }

    /// There are none once the game has a result.
    pub fn moves(&self, machine: &mut Machine, player: Player) -> Outcome<Vec<NamedMove>> {
        if self.result(machine)?.is_some() {
            return Ok(Vec::new());
        }
        self.rules.moves.of(player).all_moves(machine, &self.state.0)
    }
}
