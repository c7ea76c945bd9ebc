//! A user's game, under the shared verbs.

mod spellings;

use std::any::Any;
use std::rc::Rc;

use super::faults::{CustomFault, note_endless_states};
use super::game_rules::{GameRules, Games, Part, split};
use super::rules::{Held, Step, picture};
use crate::engines::search::{Solver, Strings};
use crate::library::prelude::*;
use crate::library::puzzles::answers::Verdict;
use crate::library::puzzles::{
    IllegalMove, PlayMode, Puzzle, Query, judge_move, no_misere_nimber, same_ending,
};
use crate::picture::{Element, Scene, View};
use crate::runtime::values::Contents;
use crate::runtime::values::display::brief;

#[derive(Clone)]
pub struct CustomGame {
    parts: Vec<Part>,
    /// Whether the state is a list of parts, and a move names its part.
    is_sum: bool,
    is_misere: bool,
}

/// A solver with the meter that it ticks.
struct Analysis<'a> {
    solver: Solver<Games<'a>>,
    meter: Meter,
}

impl Analysis<'_> {
    fn strings(&mut self, game: &CustomGame) -> Outcome<Strings> {
        self.solver.game.strings(&game.parts)
    }

    fn mover_wins(&mut self, game: &CustomGame) -> Outcome<bool> {
        let parts = self.strings(game)?;
        self.solver.mover_wins(&parts, &mut self.meter)
    }

    fn nimber(&mut self, game: &CustomGame) -> Outcome<u32> {
        let parts = self.strings(game)?;
        self.solver.nimber(&parts, &mut self.meter)
    }

    fn winning_move(&mut self, game: &CustomGame) -> Outcome<Option<Value>> {
        if self.mover_wins(game)? {
            for (written, next) in game.results(self.solver.game.machine)? {
                if !self.mover_wins(&next)? {
                    return Ok(Some(written));
                }
            }
        }
        Ok(None)
    }

    fn explain(&mut self, game: &CustomGame) -> Outcome<String> {
        let worth = if game.is_misere {
            String::new()
        } else {
            format!("the nimber is {}, and ", self.nimber(game)?)
        };

        Ok(match self.winning_move(game)? {
            Some(step) => format!(
                "The first player wins: {worth}the move {} leaves a position that the other \
                 player loses.",
                brief(&step)
            ),
            None if self.mover_wins(game)? => {
                "The first player wins: no move is left, so the other player has made the last."
                    .to_owned()
            }
            None if game.results(self.solver.game.machine)?.is_empty() => {
                "The second player wins: no move is left.".to_owned()
            }
            None => format!("The second player wins: {worth}every move has a winning reply."),
        })
    }
}

impl CustomGame {
    pub fn start(
        machine: &mut Machine,
        rules: GameRules,
        state: Value,
        is_misere: bool,
    ) -> Outcome<Value> {
        let is_sum = rules.split.is_some();
        Ok(Value::object(Self {
            parts: split(machine, &Rc::new(rules), state)?,
            is_sum,
            is_misere,
        }))
    }

    fn analyse<T>(
        &self,
        query: &mut Query,
        question: impl FnOnce(&mut Analysis) -> Outcome<T>,
    ) -> Outcome<T> {
        query.budget.set_method(if self.is_misere { "misere search" } else { "sprague-grundy" });
        let answer = query.run(|machine, budget| {
            let solver = Solver::new(Games::new(machine), self.is_misere);
            question(&mut Analysis { solver, meter: budget.meter() })
        });
        answer.map_err(note_endless_states)
    }

    /// The game with this state in place of one part.
    fn with(&self, machine: &mut Machine, index: usize, state: Value) -> Outcome<Self> {
        let new = split(machine, &self.parts[index].rules, state)?;
        let parts = [&self.parts[..index], &new, &self.parts[index + 1..]].concat();
        Ok(Self { parts, ..*self })
    }

    fn beside(&self, other: &Self, meter: &Meter) -> Outcome<Self> {
        same_ending([self.is_misere, other.is_misere])?;
        let count = self.parts.len() + other.parts.len();
        meter
            .budget()
            .reserve((count * size_of::<Part>()) as f64, || format!("a sum of {count} games"))?;

        Ok(Self { parts: [&self.parts[..], &other.parts].concat(), is_sum: true, ..*self })
    }

    /// One move for each different result.
    fn results(&self, machine: &mut Machine) -> Outcome<Vec<(Value, Self)>> {
        let mut results = Vec::new();
        let mut seen = Map::default();
        for (index, part) in self.parts.iter().enumerate() {
            for (name, state) in part.rules.moves.all_moves(machine, &part.state.0)? {
                machine.meter.poll()?;
                let next = self.with(machine, index, state)?;
                if seen.insert(Value::object(next.clone()), Value::None, &mut machine.meter)? {
                    results.push((self.written_move(index, name), next));
                }
            }
        }
        Ok(results)
    }

    fn written_move(&self, part: usize, name: Value) -> Value {
        if self.is_sum { Value::record([("part", part.into()), ("move", name)]) } else { name }
    }

    /// The part that a move is in, and the move there. With one part, the move alone will do.
    fn locate<'a>(&self, written: &'a Value) -> Outcome<(usize, &'a Value)> {
        if self.is_sum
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
            _ => Err(CustomFault::UnknownPart { part: brief(part), parts }.into()),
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
        let state = Held(self.state().into()).text_within(nesting + 1);
        format!("{}game at {state}", if self.is_misere { "misère " } else { "" })
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other
            .downcast_ref::<Self>()
            .is_some_and(|other| self.is_sum == other.is_sum && self.is_misere == other.is_misere)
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

impl Puzzle for CustomGame {
    fn figure(&self, machine: &mut Machine, _: View) -> Outcome<Scene> {
        let mut elements = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let Some(draw) = &part.rules.draw else { continue };
            if self.is_sum {
                elements.push(Element::Text(vec![format!("part {index}")]));
            }
            elements.push(picture(machine, Some(draw), &part.state.0)?);
        }
        Ok(Scene { caption: self.describe(), elements })
    }

    fn data(&self) -> Option<Value> {
        Some(Value::record([("state", self.state().into())]))
    }

    fn state(&self) -> Option<Value> {
        let mut states = self.parts.iter().map(|part| part.state.0.clone());
        if self.is_sum { Some(states.collect()) } else { states.next() }
    }

    fn play_mode(&self) -> Option<PlayMode> {
        Some(PlayMode::Game)
    }

    fn moves(&self, query: &mut Query) -> Outcome<Vec<Value>> {
        Ok(self.results(query.machine)?.into_iter().map(|(written, _)| written).collect())
    }

    fn play(&self, query: &mut Query, moves: &[Value]) -> Outcome<Value> {
        let mut game = self.clone();
        for (number, written) in moves.iter().enumerate() {
            let (index, inner) = game.locate(written).map_err(|fault| fault.at_item(number))?;
            let Part { rules, state } = &game.parts[index];
            game = match rules.moves.follow(query.machine, &state.0, inner)? {
                Step::To(next) => game.with(query.machine, index, next)?,
                Step::Illegal(rule) => return Err(IllegalMove::at(number, rule)),
            };
        }
        Ok(Value::object(game))
    }

    fn best_move(&self, query: &mut Query) -> Outcome<Value> {
        Ok(self.analyse(query, |analysis| analysis.winning_move(self))?.into())
    }

    fn judge(&self, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
        let meaning = query.run(|machine, _| self.read_answer(answer, machine))?;
        judge_move(self, query, meaning)
    }

    fn explain(&self, query: &mut Query) -> Outcome<String> {
        self.analyse(query, |analysis| analysis.explain(self))
    }

    fn first_player_wins(&self, query: &mut Query) -> Outcome<bool> {
        self.analyse(query, |analysis| analysis.mover_wins(self))
    }

    fn nimber(&self, query: &mut Query) -> Outcome<Value> {
        if self.is_misere {
            return Err(no_misere_nimber());
        }
        Ok(self.analyse(query, |analysis| analysis.nimber(self))?.into())
    }
}
