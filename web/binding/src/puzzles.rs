//! What a run leaves to be played.

use puzlang::Value;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Core;
use crate::failure::Failure;

/// Names a puzzle or game of the session. The same code gives it the same name in every run.
#[derive(Deserialize, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PuzzleId {
    /// Of those in pictures, from 0.
    Shown {
        number: usize,
    },
    Variable {
        name: String,
    },
    /// The script's last value.
    Last,
}

#[derive(Serialize, Tsify)]
pub struct Puzzle {
    id: PuzzleId,
    description: String,
}

impl Core {
    pub(crate) fn puzzle(&mut self, id: &PuzzleId) -> Result<Value, Failure> {
        let value = match id {
            PuzzleId::Shown { number } => self.session.shown_puzzle(*number),
            PuzzleId::Variable { name } => self.session.variable(name),
            PuzzleId::Last => self.last_value.clone(),
        };
        value.ok_or_else(Failure::puzzle_is_gone)
    }

    /// Those in variables and in the last value, whether or not they were shown.
    pub(crate) fn declared_puzzles(&self) -> Vec<(PuzzleId, Value)> {
        let names = self.session.variables().into_iter().map(|(name, _)| name);
        let variables = names.filter(|name| name != "_").filter_map(|name| {
            let value = self.session.variable(&name)?;
            Some((PuzzleId::Variable { name }, value))
        });
        let last = self.last_value.clone().map(|value| (PuzzleId::Last, value));
        variables.chain(last).filter(|(_, value)| value.is_playable()).collect()
    }
}

impl Puzzle {
    pub fn new(id: PuzzleId, value: &Value) -> Self {
        Self { id, description: value.to_string() }
    }
}
